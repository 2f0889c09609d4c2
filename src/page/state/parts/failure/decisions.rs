//! Ruling out and bisecting. Each decision changes the view, and is stored with its failure.

use model::{Decision, Decisions, Fingerprint, counted};
use protocol::{Decided, Job, Target, link::Link};

use super::{Failure, FailureAction};
use crate::state::{Shared, shared::Activity};

impl Failure {
    /// All the view's decisions are stored along with the new ones, which may build on a sender's.
    pub(super) fn decide(&self, made: Vec<Decision>, shared: &mut Shared) {
        shared.notices.hide_toast();
        apply(&made, shared);
        let log = self.log_in_question(shared);
        // Where only the URL holds the decisions, each is a step, so that Back undoes just one.
        if log.and_then(|log| stored(log, shared)).is_none() {
            shared.step();
        }
        let Some(log) = log else { return };
        let taken_back = made.into_iter().filter(Decision::takes_back);
        let decided = Decided {
            log,
            chosen: shared.view.failure.chosen,
            decisions: taken_back.chain(shared.view.failure.decisions()).collect(),
            ranking: (self.log.is_none()).then(|| self.ranking_to_store(log, shared)),
        };
        shared.submit(Job::KeepDecisions(decided), Activity::Deciding);
    }

    /// Makes the decisions that came in a link or a saved file the reader's own.
    pub(super) fn adopt_decisions(&self, shared: &mut Shared) {
        if !shared.view.failure.decisions().is_empty() {
            self.decide(Vec::new(), shared);
        }
    }

    /// A name for the ranking, and the ranking as a link's fragment.
    fn ranking_to_store(&self, log: Fingerprint, shared: &Shared) -> (String, String) {
        let mut link = Link::default();
        link.view.ranking.clone_from(&shared.view.ranking);
        link.view.failure.chosen = shared.view.failure.chosen;
        link.view.failure.of_log = Some(log);
        link.failure_lines = self.sent_lines();
        let name = match shared.summary.files.first() {
            Some(first) => format!("Suspects in {}", first.file.name),
            None => "Suspects".into(),
        };
        (name, link.to_fragment())
    }

    pub(super) fn undo_trial(&self, shared: &mut Shared) {
        if let Some(last) = shared.view.failure.trials.iter().flatten().last() {
            self.decide(vec![Decision::Withdraw(last.commit.clone())], shared);
        }
    }

    /// Each answer took a build, so this can be undone.
    pub(super) fn stop_bisecting(&self, shared: &mut Shared) {
        let undo = FailureAction::Decide(shared.view.failure.bisection().collect());
        let trials = shared.view.failure.trials.clone().unwrap_or_default();
        let withdrawn = trials
            .iter()
            .map(|it| Decision::Withdraw(it.commit.clone()));
        self.decide(withdrawn.chain([Decision::StopBisecting]).collect(), shared);
        if !trials.is_empty() {
            let answers = counted(trials.len(), "answer");
            let text = format!("Stopped bisecting, and dropped {answers}");
            shared.say(text, Some(undo.into()));
        }
    }

    /// Applies the stored decisions to the view, unless a newer one is still on its way to storage.
    pub fn recall_decisions(&self, shared: &mut Shared) {
        let log = self.log_in_question(shared);
        let log = log.filter(|_| !shared.work.is_deciding());
        let decisions: Vec<_> = (log.and_then(|log| stored(log, shared)).into_iter())
            .flat_map(|all| all.holding_for(shared.view.failure.chosen))
            .filter(|decision| !(decision.takes_back() && self.has_sent_decisions))
            .cloned()
            .collect();
        apply(&decisions, shared);
    }

    /// The log that the view is about, whether the log is here or only its ranking is.
    fn log_in_question(&self, shared: &Shared) -> Option<Fingerprint> {
        match (&self.log, &shared.view.ranking) {
            (Some(log), _) if self.has_log_of_view(shared) => Some(log.file.fingerprint),
            (None, Some(ranking)) => shared.view.failure.of_log.or(Some(ranking.fingerprint())),
            _ => None,
        }
    }
}

pub(super) fn stored(log: Fingerprint, shared: &Shared) -> Option<&Decisions> {
    let kept = shared.kept.iter().find(|kept| kept.file.fingerprint == log);
    Some(&kept?.decisions)
}

fn apply(decisions: &[Decision], shared: &mut Shared) {
    let (before, failure) = (shared.view.failure.clone(), &mut shared.view.failure);
    for decision in decisions {
        failure.apply(decision);
    }
    if *failure != before {
        shared.show(Target::Same);
    }
}
