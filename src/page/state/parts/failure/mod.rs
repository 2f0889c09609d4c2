//! The failing build's log, and the lines that the panel shows of it.

mod decisions;

use std::{mem, ops::Range, rc::Rc};

use model::{
    Address, Decision, Decisions, FailureView, Grouping, LogLine, LogSource, Order, Outcome,
    Problem, Severity, gate, visible,
};
use protocol::{
    Blob, Incoming, Job, LogArrival, LogSummary, Request, Row, Target,
    link::{Link, MOST_FAILURE_LINES},
};

use super::List;
use crate::state::{FileAction, Shared, shared::Activity};

/// The panel is for a glance. The rest is in the menu of failures, and in the whole log.
const MOST_LINES: usize = 400;

#[derive(Default)]
pub struct Failure {
    log: Option<Rc<LogSummary>>,
    /// What the panel shows: the lines of the chosen failures or, with no log, those from a link.
    lines: Rc<Vec<LogLine>>,
    viewer_lines: Rc<Vec<LogLine>>,
    is_hidden: bool,
    sent_lines: Vec<LogLine>,
    /// The view's decisions have just come in a link, so they outweigh what the reader took back earlier.
    has_sent_decisions: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FailureAction {
    /// A file's name and contents, to be read as a log whatever they look like.
    Add(String, Blob),
    Remove,
    /// One of the log's failures, or all of them.
    Choose(Option<u32>),
    TogglePanel,
    /// Asks for the lines with these numbers, for the viewer of the whole log.
    ReadLines(Range<u32>),
    Decide(Vec<Decision>),
    /// The outcome of the build that the bisection has asked for.
    Answer(Address, Outcome),
    UndoTrial,
    StopBisecting,
}

impl FailureAction {
    pub fn decide(decision: Decision) -> Self {
        Self::Decide(vec![decision])
    }

    pub fn flip_ruling(row: &Row) -> Self {
        Self::decide(match row.is_ruled_out() {
            true => Decision::RuleIn(row.address.clone()),
            false => Decision::RuleOut(row.address.clone()),
        })
    }
}

impl Failure {
    pub fn log(&self) -> Option<&LogSummary> {
        self.log.as_deref()
    }

    pub fn lines(&self) -> &Rc<Vec<LogLine>> {
        &self.lines
    }

    pub fn lines_to_share(&self) -> &[LogLine] {
        &self.lines[..self.lines.len().min(MOST_FAILURE_LINES)]
    }

    pub fn viewer_lines(&self) -> &Rc<Vec<LogLine>> {
        &self.viewer_lines
    }

    /// The lines that came in a link stay with the tab until a log takes their place.
    pub fn sent_lines(&self) -> Vec<LogLine> {
        match self.log {
            Some(_) => Vec::new(),
            None => self.sent_lines.clone(),
        }
    }

    /// `None` if there is nothing for the panel to show.
    pub fn is_panel_open(&self, shared: &Shared) -> Option<bool> {
        let has_panel = self.log.is_some()
            || !self.lines.is_empty()
            || shared.summary.verdict.is_some()
            || shared.view.ranking.is_some() && shared.is_empty();
        has_panel.then_some(!self.is_hidden)
    }

    pub fn has_log_of_view(&self, shared: &Shared) -> bool {
        match (&shared.view.failure.log, self.log()) {
            (Some(LogSource::Kept(file)), Some(log)) => log.file.fingerprint == file.fingerprint,
            (Some(LogSource::Url(url)), Some(log)) => log.url.as_ref() == Some(url),
            (wanted, loaded) => wanted.is_none() && loaded.is_none(),
        }
    }

    pub fn act(&mut self, action: FailureAction, list: &List, shared: &mut Shared) {
        match action {
            FailureAction::Add(name, blob) => {
                let job = Job::LoadLog(Incoming::named(&name), LogArrival::Added);
                shared.then(FileAction::Load(job, vec![blob]));
            }
            FailureAction::Remove => {
                self.sent_lines.clear();
                (shared.view.failure, shared.view.ranking) = Default::default();
                if shared.view.order == Order::Suspects {
                    shared.view.order = Order::File;
                }
                self.step_to(list.same_place(), shared);
                self.follow_log(shared);
            }
            FailureAction::Choose(chosen) => {
                shared.view.failure.choose(chosen);
                self.step_to(Target::Top, shared);
                self.recall_decisions(shared);
            }
            FailureAction::TogglePanel => self.is_hidden ^= true,
            FailureAction::ReadLines(numbers) => shared.post(Request::LogLines(numbers)),
            FailureAction::Decide(decisions) => self.decide(decisions, shared),
            FailureAction::Answer(commit, outcome) => self.answer(commit, outcome, shared),
            FailureAction::UndoTrial => self.undo_trial(shared),
            FailureAction::StopBisecting => self.stop_bisecting(shared),
        }
    }

    /// Shows a change of the view's failure, as a step of the history.
    fn step_to(&mut self, target: Target, shared: &mut Shared) {
        shared.step();
        self.choose_lines(shared);
        shared.show(target);
    }

    fn choose_lines(&mut self, shared: &Shared) {
        let lines = match &self.log {
            None => {
                let shown = |line: &LogLine| LogLine {
                    text: visible(&gate::mask_log(&line.text)).into(),
                    ..*line
                };
                self.sent_lines.iter().take(MOST_LINES).map(shown).collect()
            }
            Some(log) => {
                let chosen = shared.view.failure.chosen;
                let one = chosen.and_then(|chosen| log.failures.get(chosen as usize));
                let failures = one.map_or(&log.failures[..], std::slice::from_ref);
                let lines = failures.iter().flat_map(|failure| &failure.lines);
                lines.take(MOST_LINES).cloned().collect()
            }
        };
        if lines != *self.lines {
            self.lines = Rc::new(lines);
        }
    }

    /// Takes a link's failing lines, once its view is in place.
    pub fn arrive(&mut self, sent_lines: Vec<LogLine>, is_revisit: bool, shared: &Shared) {
        self.sent_lines = sent_lines;
        self.has_sent_decisions = !is_revisit && !shared.view.failure.decisions().is_empty();
        self.choose_lines(shared);
    }

    /// Has the worker hold the log that the view names. One that is still to be fetched comes later.
    pub fn follow_log(&self, shared: &mut Shared) {
        let wanted = match &shared.view.failure.log {
            Some(LogSource::Kept(file)) => Some(file),
            _ => self
                .log()
                .filter(|_| self.has_log_of_view(shared))
                .map(|log| &log.file),
        };
        let held = wanted.and_then(|file| shared.held.get(&file.fingerprint));
        let (job, held) = (Job::OpenLog(wanted.cloned()), held.cloned());
        shared.submit_with(job, held.into_iter().collect(), Activity::Tidying);
    }

    pub fn take_log(
        &mut self,
        log: Option<Rc<LogSummary>>,
        arrival: LogArrival,
        shared: &mut Shared,
    ) {
        let failure = &mut shared.view.failure;
        match (&log, &failure.log) {
            (Some(log), _) if arrival == LogArrival::Added => self.rank_by(log, shared),
            (Some(log), Some(LogSource::Url(_))) => {
                // If the URL holds a secret, the log comes without it and the view drops it too.
                failure.log = Some(source_of(log));
                let before = failure.of_log.replace(log.file.fingerprint);
                if before.is_some_and(|other| other != log.file.fingerprint) {
                    failure.clear_decisions();
                    shared.show(Target::Same);
                }
            }
            (None, Some(LogSource::Kept(file))) if shared.view.ranking.is_none() => {
                let cause = "This browser doesn't have the log that the link was made with. Drop it here to rank the commits.";
                let notice = Problem::new(Severity::Info, cause).about(&file.name);
                shared.notices.add(notice);
            }
            _ => {}
        }
        let had_no_log = mem::replace(&mut self.log, log).is_none();
        if arrival == LogArrival::Added && had_no_log {
            self.adopt_decisions(shared);
        }
        self.viewer_lines = Rc::default();
        self.choose_lines(shared);
        self.recall_decisions(shared);
    }

    pub fn take_viewer_lines(&mut self, lines: Vec<LogLine>) {
        self.viewer_lines = Rc::new(lines);
    }

    /// Turns to a log that the reader has given. Decisions about another log don't hold for it.
    fn rank_by(&mut self, log: &LogSummary, shared: &mut Shared) {
        let fingerprint = log.file.fingerprint;
        if shared.view.failure.of_log != Some(fingerprint) {
            shared.view.failure = FailureView {
                of_log: Some(fingerprint),
                chosen: decisions::stored(fingerprint, shared).and_then(Decisions::last_chosen),
                ..FailureView::default()
            };
        }
        let view = &mut shared.view;
        view.failure.log = Some(source_of(log));
        (view.order, view.grouping, view.ranking) = (Order::Suspects, Grouping::File, None);
        self.is_hidden = false;
        shared.show(Target::Top);
    }

    /// Shows a ranking that is stored in place of its log.
    pub fn open_kept_ranking(&mut self, fragment: &str, shared: &mut Shared) {
        let link = Link::from_fragment(fragment).unwrap_or_default();
        let view = &mut shared.view;
        (view.failure, view.ranking) = (link.view.failure, link.view.ranking);
        (view.order, self.sent_lines) = (Order::Suspects, link.failure_lines);
        self.step_to(Target::Top, shared);
        self.follow_log(shared);
    }

    /// A saved file's rule-outs and answers come back with its ranking, unless another log is loaded.
    pub fn take_saved(&mut self, mut saved: FailureView, shared: &mut Shared) {
        let Some(loaded) = &self.log else {
            // Opening a file must not contact a host.
            saved.log.take_if(|log| matches!(log, LogSource::Url(_)));
            shared.view.failure = saved;
            self.adopt_decisions(shared);
            return self.follow_log(shared);
        };
        let is_same_log = saved.of_log == Some(loaded.file.fingerprint);
        if is_same_log && saved.chosen == shared.view.failure.chosen {
            self.decide(saved.decisions(), shared);
        }
    }
}

fn source_of(log: &LogSummary) -> LogSource {
    let kept = || LogSource::Kept(log.file.clone());
    log.url.clone().map_or_else(kept, LogSource::Url)
}
