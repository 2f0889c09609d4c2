//! Ruling out and bisecting. Each decision changes the view, and is stored with its log. A bisection that
//! has no log is stored with the list.

use model::{Address, Decision, Decisions, FailureView, Fingerprint, Outcome, Trial, counted};
use protocol::{Decided, Job, Target, link::Link};

use super::{Failure, FailureAction};
use crate::state::{Shared, shared::Activity};

impl Failure {
    /// All the view's decisions are stored along with the new ones, which may build on a sender's.
    pub(super) fn decide(&self, made: Vec<Decision>, shared: &mut Shared) {
        shared.notices.hide_toast();
        apply(&made, shared);
        let file = self.file_for_decisions(shared);
        // Where only the URL holds the decisions, each is a step, so that Back undoes just one.
        if file.and_then(|file| stored(file, shared)).is_none() {
            shared.step();
        }
        let Some(file) = file else { return };
        let taken_back = made.into_iter().filter(Decision::takes_back);
        let has_only_ranking = self.log.is_none() && shared.view.ranking.is_some();
        let decided = Decided {
            file,
            chosen: shared.view.failure.chosen,
            decisions: taken_back.chain(shared.view.failure.decisions()).collect(),
            ranking: has_only_ranking.then(|| self.ranking_to_store(file, shared)),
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

    /// The row goes under a folded heading, so a toast offers the way back.
    pub(super) fn rule_out(&self, commit: Address, shared: &mut Shared) {
        self.decide(vec![Decision::RuleOut(commit.clone())], shared);
        let undo = FailureAction::decide(Decision::RuleIn(commit));
        shared.say("Ruled out", Some(undo.into()));
    }

    /// The card goes on asking about a commit until the worker replies. A second press in that time
    /// is ignored.
    pub(super) fn answer(&self, commit: Address, outcome: Outcome, shared: &mut Shared) {
        let mut trials = shared.view.failure.trials.iter().flatten();
        if !trials.any(|trial| trial.commit.is_same(&commit)) {
            self.decide(vec![Decision::Record(commit, outcome)], shared);
        }
    }

    pub(super) fn undo_trial(&self, shared: &mut Shared) {
        if let Some(last) = shared.view.failure.trials.iter().flatten().last() {
            self.decide(vec![Decision::Withdraw(last.commit.clone())], shared);
        }
    }

    /// Each answer took a build, so this can be undone.
    pub(super) fn stop_bisecting(&self, shared: &mut Shared) {
        let failure = shared.view.failure.clone();
        let trials = failure.trials.as_deref().unwrap_or_default();
        let withdraw = |trial: &Trial| Decision::Withdraw(trial.commit.clone());
        let mut made: Vec<_> = trials.iter().map(withdraw).collect();
        let mut undo = failure.bisection().collect();
        // With nothing to rank by, rule-outs could no longer be seen or taken back, so they go too.
        if self.has_no_failure(shared) {
            made.extend(failure.ruled_out.iter().cloned().map(Decision::RuleIn));
            undo = failure.decisions();
        }
        made.push(Decision::StopBisecting);
        self.decide(made, shared);
        if !trials.is_empty() {
            let answers = counted(trials.len(), "answer");
            let text = format!("Stopped bisecting, and dropped {answers}");
            shared.say(text, Some(FailureAction::Decide(undo).into()));
        }
    }

    /// Applies the stored decisions to the view, unless a newer one is still on its way to storage.
    pub fn recall_decisions(&self, shared: &mut Shared) {
        let file = self.file_for_decisions(shared);
        let file = file.filter(|_| !shared.work.is_deciding());
        let decisions: Vec<_> = (file.and_then(|file| stored(file, shared)).into_iter())
            .flat_map(|all| all.holding_for(shared.view.failure.chosen))
            .filter(|decision| !(decision.takes_back() && self.has_sent_decisions))
            .cloned()
            .collect();
        apply(&decisions, shared);
    }

    /// The log that the view is about, even if only its ranking is here. With no log, it is a list.
    fn file_for_decisions(&self, shared: &Shared) -> Option<Fingerprint> {
        match (&self.log, &shared.view.ranking) {
            (Some(log), _) if self.has_log_of_view(shared) => Some(log.source.fingerprint()),
            (None, Some(ranking)) => shared.view.failure.of_log.or(Some(ranking.fingerprint())),
            // During a load, the files that are listed may be those of the view that is being left.
            _ if self.has_no_failure(shared) && !shared.is_loading() => list_for_decisions(shared),
            _ => None,
        }
    }

    fn has_no_failure(&self, shared: &Shared) -> bool {
        self.has_log_of_view(shared) && self.log.is_none() && shared.view.ranking.is_none()
    }
}

/// The loaded file that has a bisection under way, or else one that has had one, or else the first.
/// So a bisection is found again in whatever order its files are opened.
fn list_for_decisions(shared: &Shared) -> Option<Fingerprint> {
    let files = || shared.summary.files.iter().map(|it| it.file.fingerprint);
    let decisions = |&file: &Fingerprint| {
        stored(file, shared)
            .into_iter()
            .flat_map(|it| it.holding_for(None))
    };
    let is_bisecting = |file: &Fingerprint| {
        let mut failure = FailureView::default();
        decisions(file).for_each(|decision| failure.apply(decision));
        failure.trials.is_some()
    };
    (files().find(is_bisecting))
        .or_else(|| files().find(|file| decisions(file).next().is_some()))
        .or_else(|| files().next())
}

pub(super) fn stored(file: Fingerprint, shared: &Shared) -> Option<&Decisions> {
    let kept = shared
        .kept
        .iter()
        .find(|kept| kept.file.fingerprint == file);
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
