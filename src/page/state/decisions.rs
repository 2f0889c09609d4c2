//! Ruling out and bisecting. Each decision changes the view, and is stored with its failure.

use super::{FailureAction, State, work::Activity};
use crate::{
    model::{Decision, Decisions, Fingerprint, Scope, counted},
    protocol::{Job, Target},
};

impl State {
    pub(super) fn decide(&mut self, made: Vec<Decision>) {
        self.overlays.toast = None;
        self.apply_decisions(&made);
        let home = self.home_of_decisions();
        // Where only the URL holds them, going back past one must undo just that one.
        if home
            .as_ref()
            .is_none_or(|(file, _)| self.kept_decisions(*file).is_none())
        {
            self.step();
        }
        if let Some((file, scope)) = home {
            self.submit(Job::KeepDecisions(file, scope, made), Activity::Deciding);
        }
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
        let Some((file, scope)) = self
            .home_of_decisions()
            .filter(|_| !self.work.is_deciding())
        else {
            return;
        };
        let stored = self
            .kept_decisions(file)
            .into_iter()
            .flat_map(|all| all.holding_for(&scope));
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
        if failure.decisions().is_empty() {
            failure.clear_decisions();
        } else if let Some(log) = &self.failure.log {
            failure.decided_on = Some(log.file.fingerprint);
        }
        if *failure != before {
            self.show(Target::Same);
        }
    }

    /// The kept file that decisions are stored with: the log or, for a ranking that came without one, the
    /// first list of commits.
    fn home_of_decisions(&self) -> Option<(Fingerprint, Scope)> {
        match (&self.failure.log, &self.view.ranking) {
            (Some(log), _) if self.has_log_of_view() => {
                let scope = self.view.failure.chosen.map_or(Scope::Log, Scope::Failure);
                Some((log.file.fingerprint, scope))
            }
            (None, Some(ranking)) if !self.is_loading() => {
                let first = self.summary.files.first()?;
                Some((first.file.fingerprint, Scope::Ranking(ranking.key())))
            }
            _ => None,
        }
    }
}
