//! Keeps the run and the baseline that the worker holds in step with those that the view names.

use std::{mem, rc::Rc};

use model::{Decision, Decisions, FailureView, Grouping, LogSource, Order, Problem, Severity};
use protocol::{
    Arrangement, Decided, Job, LoadedLogs, LogArrival, LogSummary, RunFile, RunRole, Target,
};

use super::{Failure, decisions};
use crate::state::{FileAction, Shared, shared::Activity};

impl Failure {
    pub fn has_log_of_view(&self, shared: &Shared) -> bool {
        let loaded = self.log().map(|log| &log.source);
        is_same(loaded, shared.view.failure.log.as_ref())
    }

    pub fn has_baseline_of_view(&self, shared: &Shared) -> bool {
        is_same(self.baseline(), self.baseline_of_view(shared).as_ref())
    }

    /// Whether what a link's URL would give in this role is loaded already.
    pub fn has_of_view(&self, role: RunRole, shared: &Shared) -> bool {
        match role {
            RunRole::Baseline => self.has_baseline_of_view(shared),
            _ => self.has_log_of_view(shared),
        }
    }

    fn baseline_of_view(&self, shared: &Shared) -> Option<LogSource> {
        let failure = &shared.view.failure;
        let takes_own = !failure.declines_baseline && self.has_log_of_view(shared);
        let own = self.log().filter(|_| takes_own).and_then(own_baseline);
        failure.baseline.clone().or(own)
    }

    /// Has the worker hold the run and the baseline that the view names. One that is still to be fetched
    /// comes later.
    pub fn follow_log(&self, shared: &mut Shared) {
        let file_of = |wanted: Option<LogSource>, loaded: Option<&RunFile>| match wanted? {
            LogSource::Kept(file) => Some(RunFile::kept(file)),
            url => loaded.filter(|loaded| loaded.is_from(&url)).cloned(),
        };
        let loaded = self.log().map(|log| &log.source);
        let wanted = Arrangement {
            run: Vec::from_iter(file_of(shared.view.failure.log.clone(), loaded)),
            baseline: file_of(self.baseline_of_view(shared), self.baseline()),
            arrival: LogArrival::Reopened,
        };
        let (job, held) = with_held_blobs(wanted, shared);
        shared.submit_with(job, held, Activity::Tidying);
    }

    /// Asks for a change that the user has chosen, as a step of the history.
    pub(super) fn arrange(wanted: Arrangement, shared: &mut Shared) {
        let (job, held) = with_held_blobs(wanted, shared);
        shared.then(FileAction::Load(job, held));
    }

    pub(super) fn remove_baseline(&self, shared: &mut Shared) {
        let wanted = Arrangement {
            run: Vec::from_iter(self.log().map(|log| log.source.clone())),
            baseline: None,
            arrival: LogArrival::Added,
        };
        Self::arrange(wanted, shared);
    }

    pub fn take_logs(&mut self, loaded: LoadedLogs, shared: &mut Shared) {
        let earlier = mem::replace(&mut self.log, loaded.run.map(Rc::new));
        let had_baseline = mem::replace(&mut self.baseline, loaded.baseline).is_some();
        match (self.log.clone(), loaded.arrival) {
            (Some(log), LogArrival::Added | LogArrival::Regrouped) => {
                let before = shared.view.failure.clone();
                self.rank_by(&log, shared);
                // A baseline that a link names is still waited for once its run has been given.
                if had_baseline || self.baseline.is_some() {
                    self.name_baseline(shared);
                }
                match earlier {
                    Some(earlier) if loaded.arrival == LogArrival::Regrouped => {
                        self.carry_decisions(&earlier, &log, before, shared)
                    }
                    Some(_) => {}
                    None => self.adopt_decisions(shared),
                }
            }
            (_, LogArrival::Reopened) => {}
            _ => self.take_fetched(shared),
        }
        self.say_what_is_missing(shared);
        self.drop_outdated_questions();
        (self.viewer_lines, self.parts) = Default::default();
        self.choose_lines(shared);
        self.recall_decisions(shared);
    }

    /// Turns to a run that the reader has given. Decisions about another run don't hold for it.
    fn rank_by(&mut self, log: &LogSummary, shared: &mut Shared) {
        let fingerprint = log.source.fingerprint();
        if shared.view.failure.of_log != Some(fingerprint) {
            shared.view.failure = FailureView {
                of_log: Some(fingerprint),
                chosen: decisions::stored(fingerprint, shared).and_then(Decisions::last_chosen),
                ..FailureView::default()
            };
        }
        let view = &mut shared.view;
        view.failure.log = Some(log.source.source());
        (view.order, view.grouping, view.ranking) = (Order::Suspects, Grouping::File, None);
        self.is_folded = false;
        shared.show(Target::Top);
    }

    /// If a URL holds a secret, its logs come without it and the view drops it too.
    fn take_fetched(&self, shared: &mut Shared) {
        let failure = &mut shared.view.failure;
        if let (Some(log), Some(LogSource::Url(_))) = (&self.log, &failure.log) {
            failure.log = Some(log.source.source());
            let before = failure.of_log.replace(log.source.fingerprint());
            if before.is_some_and(|other| other != log.source.fingerprint()) {
                failure.clear_decisions();
            }
        }
        if self.baseline.is_some() {
            self.name_baseline(shared);
        }
        shared.show(Target::Same);
    }

    /// Makes the view name the loaded baseline, unless the run's URL gives that anyway.
    fn name_baseline(&self, shared: &mut Shared) {
        let (failure, own) = (&mut shared.view.failure, self.log().and_then(own_baseline));
        let other = (self.baseline()).filter(|&loaded| !is_same(Some(loaded), own.as_ref()));
        failure.baseline = other.map(RunFile::source);
        failure.declines_baseline = own.is_some() && self.baseline.is_none();
    }

    fn say_what_is_missing(&self, shared: &mut Shared) {
        let (view, notices) = (&shared.view, &mut shared.notices);
        let lacked = match (&self.log, &self.baseline) {
            (None, _) if view.ranking.is_none() => Some((&view.failure.log, LACKS_LOG)),
            (Some(_), None) => Some((&view.failure.baseline, LACKS_BASELINE)),
            _ => None,
        };
        notices.withdraw(|notice| [LACKS_LOG, LACKS_BASELINE].contains(&&*notice.problem.cause));
        if let Some((Some(LogSource::Kept(file)), cause)) = lacked {
            notices.add(Problem::new(Severity::Info, cause).about(&file.name));
        }
    }

    /// Jobs that join a run change its fingerprint, and may renumber its failures. What was decided
    /// about a failure goes to the one of the same title.
    fn carry_decisions(
        &self,
        earlier: &LogSummary,
        log: &LogSummary,
        before: FailureView,
        shared: &mut Shared,
    ) {
        let renumbered = |chosen: Option<u32>| match chosen {
            None => Some(None),
            Some(index) => {
                let title = &earlier.failures.get(index as usize)?.title;
                let found = log.failures.iter().position(|it| it.title == *title)?;
                Some(Some(found as u32))
            }
        };
        let stored = decisions::stored(earlier.source.fingerprint(), shared).cloned();
        let stored = stored.unwrap_or_default().0;
        for alike in stored.chunk_by(|one, other| one.0 == other.0) {
            if let Some(chosen) = renumbered(alike[0].0) {
                let decided = Decided {
                    file: log.source.fingerprint(),
                    chosen,
                    decisions: alike.iter().map(|(_, it)| it.clone()).collect(),
                    ranking: None,
                };
                shared.submit(Job::KeepDecisions(decided), Activity::Deciding);
            }
        }
        let chosen = renumbered(before.chosen);
        shared.view.failure.chosen = chosen.flatten();
        let mut carried = before.decisions();
        carried.retain(|it| chosen.is_some() || matches!(it, Decision::RuleOut(_)));
        if !carried.is_empty() {
            self.decide(carried, shared);
        }
    }
}

const LACKS_LOG: &str = "This browser doesn't have the log that the link was made with. Drop it here to rank the commits.";
const LACKS_BASELINE: &str = "This browser doesn't have the baseline that the link was made with, so old failures count too. Drop it here.";

/// The baseline that fetching the run's URL again would bring.
fn own_baseline(log: &LogSummary) -> Option<LogSource> {
    let own = log.source.own_baseline.clone();
    own.filter(|_| log.source.url.is_some())
        .map(LogSource::Kept)
}

fn is_same(loaded: Option<&RunFile>, wanted: Option<&LogSource>) -> bool {
    match (loaded, wanted) {
        (Some(loaded), Some(wanted)) => loaded.is_from(wanted),
        (loaded, wanted) => loaded.is_none() && wanted.is_none(),
    }
}

fn with_held_blobs(wanted: Arrangement, shared: &Shared) -> (Job, Vec<protocol::Blob>) {
    let files = wanted.run.iter().chain(&wanted.baseline);
    let held = |file| Some((file, shared.held.get(&file)?.clone()));
    let (files, blobs) = files.map(RunFile::fingerprint).filter_map(held).unzip();
    (Job::Arrange(Box::new(wanted), files), blobs)
}
