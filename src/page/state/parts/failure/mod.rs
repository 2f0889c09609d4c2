//! The failing run and its baseline, and the lines that the card shows of it.

mod decisions;
mod listed;
mod questions;
mod runs;

use std::{ops::Range, rc::Rc};

use model::{
    Address, Decision, FailureView, LogLine, LogSource, Order, Outcome, Part, gate, visible,
};
use protocol::{
    Arrangement, Blob, Incoming, Job, LogSummary, Request, Row, RunFile, RunQuestion, RunRole,
    Target,
    link::{Link, MOST_FAILURE_LINES},
};

use super::List;
use crate::state::{FileAction, Shared};

pub use listed::Listed;
pub use questions::Asked;

/// The card is for a glance. The rest is in the list of failures, and in the whole log.
const MOST_LINES: usize = 400;

#[derive(Default)]
pub struct Failure {
    log: Option<Rc<LogSummary>>,
    baseline: Option<RunFile>,
    /// The failures by cause, if they seem to have several.
    parts: Vec<Part>,
    questions: Vec<RunQuestion>,
    /// What the card shows: the lines of the ranked failures or, with no log, those from a link.
    lines: Rc<Vec<LogLine>>,
    /// A job, and the lines of its log that the viewer last asked for.
    viewer_lines: (u32, Rc<Vec<LogLine>>),
    /// The card shows its verdict alone.
    is_folded: bool,
    sent_lines: Vec<LogLine>,
    /// The view's decisions have just come in a link, so they outweigh what the reader took back earlier.
    has_sent_decisions: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FailureAction {
    /// Files' names and contents, to be read as logs whatever they look like.
    Add(Vec<(String, Blob)>, RunRole),
    /// Ends a question, with an answer or without.
    Settle(Box<RunQuestion>, Option<Box<Arrangement>>),
    Remove,
    RemoveBaseline,
    /// One of the run's failures, or those that may be new.
    Choose(Option<u32>),
    /// Asks for this job's lines with these numbers, for the viewer of the whole log.
    ReadLines(u32, Range<u32>),
    ToggleCard,
    RuleOut(Address),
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
        match row.is_ruled_out() {
            true => Self::decide(Decision::RuleIn(row.address.clone())),
            false => Self::RuleOut(row.address.clone()),
        }
    }
}

impl Failure {
    pub fn log(&self) -> Option<&LogSummary> {
        self.log.as_deref()
    }

    pub fn baseline(&self) -> Option<&RunFile> {
        self.baseline.as_ref()
    }

    pub fn lines(&self) -> &Rc<Vec<LogLine>> {
        &self.lines
    }

    pub fn lines_to_share(&self) -> &[LogLine] {
        &self.lines[..self.lines.len().min(MOST_FAILURE_LINES)]
    }

    pub fn viewer_lines(&self, job: u32) -> Rc<Vec<LogLine>> {
        let (of_job, lines) = &self.viewer_lines;
        Some(lines.clone())
            .filter(|_| *of_job == job)
            .unwrap_or_default()
    }

    /// The lines that came in a link stay with the tab until a log takes their place.
    pub fn sent_lines(&self) -> Vec<LogLine> {
        match self.log {
            Some(_) => Vec::new(),
            None => self.sent_lines.clone(),
        }
    }

    pub fn is_folded(&self) -> bool {
        self.is_folded
    }

    /// Whether there is a failure or a bisection, and so a card.
    pub fn is_present(&self, shared: &Shared) -> bool {
        self.log.is_some()
            || !self.lines.is_empty()
            || shared.summary.verdict.is_some()
            || shared.view.ranking.is_some() && shared.is_empty()
    }

    pub fn act(&mut self, action: FailureAction, list: &List, shared: &mut Shared) {
        match action {
            FailureAction::Add(files, role) => {
                let incoming = |(name, blob)| (Incoming { name, url: None }, blob);
                let (files, blobs) = files.into_iter().map(incoming).unzip();
                shared.then(FileAction::Load(Job::LoadLogs(files, role), blobs));
            }
            FailureAction::Settle(question, answer) => {
                self.settle_question(&question, answer.map(|answer| *answer), shared)
            }
            FailureAction::RemoveBaseline => self.remove_baseline(shared),
            FailureAction::Remove => {
                self.sent_lines.clear();
                (shared.view.failure, shared.view.ranking) = Default::default();
                if shared.view.order == Order::Suspects {
                    shared.view.order = Order::File;
                }
                self.step_to(list.same_place(), shared);
                self.follow_log(shared);
            }
            FailureAction::Choose(chosen) if chosen == shared.view.failure.chosen => {}
            FailureAction::Choose(chosen) => {
                shared.view.failure.choose(chosen);
                self.step_to(Target::Top, shared);
                self.recall_decisions(shared);
            }
            FailureAction::ReadLines(job, numbers) => shared.post(Request::LogLines(job, numbers)),
            FailureAction::ToggleCard => self.is_folded ^= true,
            FailureAction::RuleOut(commit) => self.rule_out(commit, shared),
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
            Some(_) => {
                let lines = self.shown(shared).into_iter().flat_map(|it| &it.lines);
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
        self.questions.clear();
        self.has_sent_decisions = !is_revisit && !shared.view.failure.decisions().is_empty();
        self.choose_lines(shared);
    }

    pub fn take_viewer_lines(&mut self, job: u32, lines: Vec<LogLine>) {
        self.viewer_lines = (job, Rc::new(lines));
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
            for source in saved.sources_mut() {
                source.take_if(|source| matches!(source, LogSource::Url(_)));
            }
            shared.view.failure = saved;
            self.adopt_decisions(shared);
            return self.follow_log(shared);
        };
        let is_same_log = saved.of_log == Some(loaded.source.fingerprint());
        if is_same_log && saved.chosen == shared.view.failure.chosen {
            self.decide(saved.decisions(), shared);
        }
    }
}
