//! Ruling out and bisecting. Each decision changes the view, and is stored with its failure.

use model::{Decision, Decisions, FailureView, Fingerprint, View, counted};
use protocol::{Decided, Job, Target, link::Link};

use super::{FailureAction, State, work::Activity};

impl State {
    /// All that the view holds is stored with these, since they may build on a sender's.
    pub(super) fn decide(&mut self, made: Vec<Decision>) {
        self.overlays.toast = None;
        self.apply_decisions(&made);
        let log = self.log_in_question();
        // Where only the URL holds them, going back past one must undo just that one.
        if log.and_then(|log| self.kept_decisions(log)).is_none() {
            self.step();
        }
        let Some(log) = log else { return };
        let taken_back = made.into_iter().filter(Decision::takes_back);
        let decided = Decided {
            log,
            chosen: self.view.failure.chosen,
            decisions: taken_back.chain(self.view.failure.decisions()).collect(),
            ranking: self
                .failure
                .log
                .is_none()
                .then(|| self.ranking_to_keep(log)),
        };
        self.submit(Job::KeepDecisions(decided), Activity::Deciding);
    }

    /// Makes the decisions that came in a link or a saved file the reader's own.
    pub(super) fn adopt_decisions(&mut self) {
        if !self.view.failure.decisions().is_empty() {
            self.decide(Vec::new());
        }
    }

    fn ranking_to_keep(&self, log: Fingerprint) -> (String, String) {
        let view = View {
            ranking: self.view.ranking.clone(),
            failure: FailureView {
                chosen: self.view.failure.chosen,
                of_log: Some(log),
                ..FailureView::default()
            },
            ..View::default()
        };
        let link = Link {
            view,
            failure_lines: self.failure.sent_lines(),
            ..Link::default()
        };
        let first = self.summary.files.first();
        let name = first.map_or("Suspects".into(), |first| {
            format!("Suspects in {}", first.file.name)
        });
        (name, link.to_fragment())
    }

    pub(super) fn undo_trial(&mut self) {
        if let Some(last) = self.view.failure.trials.iter().flatten().last() {
            self.decide(vec![Decision::Withdraw(last.commit.clone())]);
        }
    }

    /// Each answer took a build, so this can be undone.
    pub(super) fn stop_bisecting(&mut self) {
        let undo = FailureAction::Decide(self.view.failure.bisection().collect());
        let trials = self.view.failure.trials.clone().unwrap_or_default();
        let count = trials.len();
        let withdrawn = trials
            .into_iter()
            .map(|trial| Decision::Withdraw(trial.commit));
        self.decide(withdrawn.chain([Decision::StopBisecting]).collect());
        if count > 0 {
            let text = format!(
                "Stopped bisecting, and dropped {}",
                counted(count, "answer")
            );
            self.say(text, Some(undo.into()));
        }
    }

    /// Lays what is stored for the failure over the view.
    pub(super) fn recall_decisions(&mut self) {
        let Some(log) = self.log_in_question().filter(|_| !self.work.is_deciding()) else {
            return;
        };
        let stored = self
            .kept_decisions(log)
            .into_iter()
            .flat_map(|all| all.holding_for(self.view.failure.chosen));
        let stored =
            stored.filter(|decision| !(decision.takes_back() && self.failure.has_sent_decisions));
        self.apply_decisions(&stored.cloned().collect::<Vec<_>>());
    }

    pub(super) fn kept_decisions(&self, file: Fingerprint) -> Option<&Decisions> {
        let kept = self
            .kept
            .iter()
            .find(|kept| kept.file.fingerprint == file)?;
        Some(&kept.decisions)
    }

    fn apply_decisions(&mut self, decisions: &[Decision]) {
        let (before, failure) = (self.view.failure.clone(), &mut self.view.failure);
        decisions
            .iter()
            .for_each(|decision| failure.apply(decision));
        if *failure != before {
            self.show(Target::Same);
        }
    }

    /// The log that the view is about, whether that is here or only its ranking is.
    fn log_in_question(&self) -> Option<Fingerprint> {
        match (&self.failure.log, &self.view.ranking) {
            (Some(log), _) if self.has_log_of_view() => Some(log.file.fingerprint),
            (None, Some(ranking)) => self.view.failure.of_log.or(Some(ranking.fingerprint())),
            _ => None,
        }
    }
}
