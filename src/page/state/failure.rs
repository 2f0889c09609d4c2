//! The failing build's log, and the lines that the panel shows of it.

use std::{ops::Range, rc::Rc};

use model::{
    Decision, Decisions, FailureView, Grouping, LogLine, LogSource, Order, Problem, Severity, gate,
    visible,
};
use protocol::{
    Blob, Incoming, Job, LogArrival, LogSummary, Request, Row, Target,
    link::{Link, MOST_FAILURE_LINES},
};

use super::{Effect, Navigation, State, work::Activity};

#[derive(Clone, Debug, PartialEq)]
pub enum FailureAction {
    /// A file's name and contents, to be read as a log whatever they look like.
    Add(String, Blob),
    Remove,
    /// One of the log's failures, or all of them.
    Choose(Option<u32>),
    TogglePanel,
    CopyReport,
    ToggleSharingRanking,
    ToggleSharingLines,
    /// Asks for the lines with these numbers, for the viewer of the whole log.
    ReadLines(Range<u32>),

    Decide(Vec<Decision>),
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

#[derive(Default)]
pub struct FailureState {
    pub log: Option<Rc<LogSummary>>,
    /// What the panel shows: the lines of the chosen failures or, with no log, those from a link.
    pub lines: Rc<Vec<LogLine>>,
    pub viewer_lines: Rc<Vec<LogLine>>,
    pub is_hidden: bool,
    sent_lines: Vec<LogLine>,
    /// The view's decisions have just come in a link. What the reader took back on an earlier day doesn't
    /// undo them.
    pub(super) has_sent_decisions: bool,
}

/// The panel is for a glance. The rest is in the menu of failures, and in the whole log.
const MOST_LINES: usize = 400;

impl FailureState {
    /// The lines that came in a link stay with the tab until a log takes their place.
    pub fn sent_lines(&self) -> Vec<LogLine> {
        match self.log {
            Some(_) => Vec::new(),
            None => self.sent_lines.clone(),
        }
    }

    pub fn lines_to_share(&self) -> &[LogLine] {
        &self.lines[..self.lines.len().min(MOST_FAILURE_LINES)]
    }

    fn choose_lines(&mut self, chosen: Option<u32>) {
        let lines = match &self.log {
            None => {
                let shown = |line: &LogLine| LogLine {
                    text: visible(&gate::mask_log(&line.text)).into(),
                    ..*line
                };
                self.sent_lines.iter().take(MOST_LINES).map(shown).collect()
            }
            Some(log) => {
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
}

impl State {
    pub fn has_failure_panel(&self) -> bool {
        self.failure.log.is_some()
            || !self.failure.lines.is_empty()
            || self.summary.verdict.is_some()
            || self.view.ranking.is_some() && self.is_empty()
    }

    pub(super) fn act_on_failure(&mut self, action: FailureAction) {
        match action {
            FailureAction::Add(name, blob) => {
                self.overlays.dialog = None;
                self.add_files(
                    Job::LoadLog(Incoming::named(&name), LogArrival::Added),
                    vec![blob],
                );
            }
            FailureAction::Remove => {
                self.failure.sent_lines.clear();
                self.view.ranking = None;
                if self.view.order == Order::Suspects {
                    self.view.order = Order::File;
                }
                self.edit_failure(self.same_place(), |failure| {
                    *failure = FailureView::default()
                });
                self.follow_log();
            }
            FailureAction::Choose(chosen) => {
                self.edit_failure(Target::Top, |failure| failure.choose(chosen));
                self.recall_decisions();
            }
            FailureAction::TogglePanel => self.failure.is_hidden ^= true,
            FailureAction::CopyReport => {
                self.effects.push(Effect::ExpectCopy);
                self.submit(Job::Report, Activity::Other);
            }
            FailureAction::ToggleSharingRanking => self
                .overlays
                .edit_share(|share| share.without_ranking ^= true),
            FailureAction::ToggleSharingLines => self
                .overlays
                .edit_share(|share| share.with_failure_lines ^= true),
            FailureAction::ReadLines(numbers) => self.post(Request::LogLines(numbers)),

            FailureAction::Decide(decisions) => self.decide(decisions),
            FailureAction::UndoTrial => self.undo_trial(),
            FailureAction::StopBisecting => self.stop_bisecting(),
        }
    }

    fn edit_failure(&mut self, target: Target, edit: impl FnOnce(&mut FailureView)) {
        self.step();
        edit(&mut self.view.failure);
        self.failure.choose_lines(self.view.failure.chosen);
        self.show(target);
    }

    /// Goes to a link, and shows the failing lines that it carries.
    pub(super) fn navigate_with_log(&mut self, mut navigation: Navigation) {
        if let Ok(link) = &mut navigation.link {
            self.failure.sent_lines = std::mem::take(&mut link.failure_lines);
            self.failure.has_sent_decisions =
                !navigation.is_revisit && !link.view.failure.decisions().is_empty();
        }
        self.navigate(navigation);
        self.recall_decisions();
        self.failure.choose_lines(self.view.failure.chosen);
    }

    fn has_log_from(&self, url: Option<&str>) -> bool {
        url.is_some()
            && self
                .failure
                .log
                .as_ref()
                .is_some_and(|log| log.url.as_deref() == url)
    }

    pub(super) fn has_log_of_view(&self) -> bool {
        let loaded = self.failure.log.as_ref().map(|log| log.file.fingerprint);
        match &self.view.failure.log {
            Some(LogSource::Kept(file)) => loaded == Some(file.fingerprint),
            Some(LogSource::Url(url)) => self.has_log_from(Some(url)),
            None => loaded.is_none(),
        }
    }

    /// Has the worker hold the log that the view names. One that is still to be fetched comes later.
    pub(super) fn follow_log(&mut self) {
        let loaded = self.failure.log.as_ref().map(|log| log.file.clone());
        let wanted = match &self.view.failure.log {
            Some(LogSource::Kept(file)) => Some(file.clone()),
            Some(LogSource::Url(_)) => loaded.filter(|_| self.has_log_of_view()),
            None => None,
        };
        let held = wanted
            .iter()
            .filter_map(|file| self.work.held.get(&file.fingerprint));
        let held = held.cloned().collect();
        self.submit_with(Job::OpenLog(wanted), held, Activity::Tidying);
    }

    pub(super) fn take_log(&mut self, log: Option<LogSummary>, arrival: LogArrival) {
        match (&log, &self.view.failure.log) {
            (Some(log), _) if arrival == LogArrival::Added => self.turn_to(log),
            (Some(log), Some(LogSource::Url(_))) => {
                // A URL with a secret in it is not kept.
                self.view.failure.log = Some(source_of(log));
                let before = self.view.failure.of_log.replace(log.file.fingerprint);
                if before.is_some_and(|other| other != log.file.fingerprint) {
                    self.view.failure.clear_decisions();
                    self.show(Target::Same);
                }
            }
            (None, Some(LogSource::Kept(file))) if self.view.ranking.is_none() => {
                let cause = "This browser doesn't have the log that the link was made with. Drop it here to rank the commits.";
                self.notify(Problem::new(Severity::Info, cause).about(file.name.clone()));
            }
            _ => {}
        }
        let completes_link = arrival == LogArrival::Added && self.failure.log.is_none();
        self.failure.log = log.map(Rc::new);
        if completes_link {
            self.adopt_decisions();
        }
        self.failure.viewer_lines = Rc::default();
        self.failure.choose_lines(self.view.failure.chosen);
        self.recall_decisions();
    }

    /// Ranks by a log that the reader has given. Nothing that was decided about another holds for it.
    fn turn_to(&mut self, log: &LogSummary) {
        let fingerprint = log.file.fingerprint;
        if self.view.failure.of_log != Some(fingerprint) {
            self.view.failure = FailureView {
                of_log: Some(fingerprint),
                chosen: self
                    .kept_decisions(fingerprint)
                    .and_then(Decisions::last_chosen),
                ..FailureView::default()
            };
        }
        self.view.failure.log = Some(source_of(log));
        (self.view.order, self.view.ranking) = (Order::Suspects, None);
        self.view.grouping = Grouping::File;
        self.failure.is_hidden = false;
        self.show(Target::Top);
    }

    /// Shows a ranking that is kept in place of its log.
    pub(super) fn open_kept_ranking(&mut self, fragment: &str) {
        let Link {
            view,
            failure_lines,
            ..
        } = Link::from_fragment(fragment).unwrap_or_default();
        (self.view.ranking, self.view.order) = (view.ranking, Order::Suspects);
        self.failure.sent_lines = failure_lines;
        self.edit_failure(Target::Top, |failure| *failure = view.failure);
        self.follow_log();
    }

    /// A saved file's rule-outs and answers come back with its ranking, unless another log is loaded.
    pub(super) fn take_saved_failure(&mut self, mut saved: FailureView) {
        let Some(loaded) = &self.failure.log else {
            // Opening a file doesn't contact a host.
            saved.log.take_if(|log| matches!(log, LogSource::Url(_)));
            self.view.failure = saved;
            self.adopt_decisions();
            return self.follow_log();
        };
        if saved.of_log == Some(loaded.file.fingerprint) && saved.chosen == self.view.failure.chosen
        {
            self.decide(saved.decisions());
        }
    }
}

fn source_of(log: &LogSummary) -> LogSource {
    let kept = || LogSource::Kept(log.file.clone());
    log.url.clone().map_or_else(kept, LogSource::Url)
}
