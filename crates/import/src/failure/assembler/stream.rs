//! Gathers one program's lines into failures: each error with what leads to it and what follows it.

use std::collections::VecDeque;

use super::open::{LONG_TAIL, Open};
use crate::failure::{
    draft::{Draft, Strength},
    found::Tool,
    frame::Cleaned,
    held::{Held, Recognition},
    places,
    readers::{LineRole, Reading},
    routine::{Routine, Shape},
};

/// How many unknown lines above an error are kept when it doesn't name its own place.
const CONTEXT: usize = 8;
const MOST_WAITING: usize = 60;

#[derive(Default)]
pub struct Stream {
    /// The failures that can grow no more, for the caller to take.
    pub closed: Vec<Draft>,
    open: Option<Open>,
    /// The lines since the last noise that no failure has taken. The next one may.
    waiting: VecDeque<Held>,
    /// Some of the waiting lines announce an error.
    leading: bool,
    /// The line that began the test that is running.
    running: Option<Held>,
    /// The heading of the list of tests that is being read.
    heading: Option<Reading>,
}

impl Stream {
    /// Some lines mean what their rule says only in some places.
    pub fn in_context(&self, reading: Reading, number: u32, line: Cleaned) -> Option<Reading> {
        let is_in_diff = || {
            self.open
                .as_ref()
                .is_some_and(|open| open.is_in_diff(number))
        };
        match reading.line_role {
            // A shell's trace starts its line, so an indented plus belongs to a test's diff.
            _ if line.text.starts_with([' ', '\t'])
                && line.text.trim_ascii_start().starts_with('+') =>
            {
                None
            }
            LineRole::Command if line.text.starts_with('+') && is_in_diff() => None,
            LineRole::Noise | LineRole::Command if line.is_marked => None,
            LineRole::Numbered if self.is_under(LineRole::FailuresHeading) => {
                Some(reading.with_role(LineRole::Test))
            }
            LineRole::Numbered => None,
            _ => Some(reading),
        }
    }

    /// Whether the line is in a list of flaky tests. A blank line or a verdict ends the list.
    pub fn lists_flaky(&mut self, text: &str, reading: Option<Reading>) -> bool {
        if !self.is_under(LineRole::FlakyHeading) {
            return false;
        }
        if text.is_empty() || reading.is_some_and(|it| it.line_role == LineRole::Verdict) {
            self.heading = None;
        }
        self.heading.is_some()
    }

    pub fn is_inside_failure(&self, number: u32) -> bool {
        self.leading
            || self
                .open
                .as_ref()
                .is_some_and(|it| it.takes_unknown(number))
    }

    /// Takes a line that neither starts a failure nor proves that one goes on.
    pub fn push_other(&mut self, line: Held) {
        match &mut self.open {
            Some(open) if !self.leading && open.takes_unknown(line.number) => {
                // A test's message lasts for as long as it is indented.
                if open.draft.opener == LineRole::Test && line.text.starts_with([' ', '\t']) {
                    open.last_known = line.number;
                }
                open.last = line.number;
                open.draft.push(line);
            }
            _ => {
                if self.waiting.len() == MOST_WAITING {
                    self.waiting.pop_front();
                    self.leading = self.waiting.iter().any(is_lead);
                }
                self.waiting.push_back(line);
            }
        }
    }

    /// Takes a known line that is no part of any failure.
    pub fn push_other_known(&mut self, number: u32, text: &str, reading: Reading) {
        let near = self.near(number);
        match reading.line_role {
            LineRole::Noise | LineRole::Begins | LineRole::Passed | LineRole::Ticked
                if near.is_some_and(Open::is_quoting) && !text.contains("::") => {}
            LineRole::Command if near.is_some_and(Open::is_container) => {}
            LineRole::Ticked => {
                if let Some(open) = self.open.as_mut().filter(|open| open.is_stray_stack()) {
                    open.draft.strength = Strength::Excused;
                    self.close();
                }
                self.interrupt();
            }
            LineRole::FailuresHeading | LineRole::FlakyHeading | LineRole::OtherHeading => {
                self.interrupt();
                self.close();
                self.heading = Some(reading);
            }
            LineRole::Verdict | LineRole::Passed => {
                self.interrupt();
                self.end_test(reading.line_role == LineRole::Passed);
            }
            LineRole::Begins | LineRole::Recovered => {
                self.interrupt();
                self.close();
                let begins = || Held::new(number, text, Recognition::Known(reading));
                self.running = (reading.line_role == LineRole::Begins).then(begins);
            }
            _ => self.interrupt(),
        }
    }

    /// Takes a known line that may be part of a failure.
    pub fn push_telling(&mut self, line: Held, reading: Reading, routine: &mut Routine) {
        let near = self.near(line.number);
        match reading.line_role {
            LineRole::Lead => {
                self.leading = true;
                self.push_other(line);
            }
            LineRole::Test => {
                if near.is_some_and(|open| open.is_named_by(&line, reading)) {
                    self.extend(line, reading);
                } else {
                    self.start(line, reading, None);
                }
                self.name_test(reading);
            }
            LineRole::Step | LineRole::Listed => {
                self.end_test(false);
                self.start(line, reading, None);
            }
            LineRole::Error | LineRole::Vague | LineRole::Warning => {
                let file = places::first_file(&line.text);
                if near.is_some_and(|open| open.continues_with(reading, file)) {
                    self.extend(line, reading);
                } else {
                    if reading.line_role == LineRole::Warning {
                        routine.count(Shape::of(&line.text), false);
                    }
                    let file = file.map(str::to_owned);
                    self.start(line, reading, file);
                }
            }
            _ if near.is_some() => self.extend(line, reading),
            LineRole::Frame => self.start(line, reading, None),
            _ => self.push_other(line),
        }
    }

    /// Opens the failure of a test whose output came earlier.
    pub fn start_after(&mut self, printed: Vec<Held>, name: Held, reading: Reading) {
        self.interrupt();
        self.running = None;
        self.waiting = printed.into();
        self.start_with_waiting(name, reading, None);
    }

    fn is_under(&self, heading: LineRole) -> bool {
        self.heading.is_some_and(|it| it.line_role == heading)
    }

    /// The open failure, if a line with this number could still belong to it.
    fn near(&self, number: u32) -> Option<&Open> {
        let open = self.open.as_ref();
        open.filter(|open| open.under_test || open.is_near(number, self.waiting.len()))
    }

    pub fn interrupt(&mut self) {
        if let Some(open) = &mut self.open {
            // A lead with no error after it is the end of a message that was cut short.
            if self.leading && !open.interrupted && open.draft.opener != LineRole::Listed {
                let lines = self.waiting.drain(..).take(LONG_TAIL as usize);
                lines.for_each(|line| open.draft.push(line));
            }
            open.interrupted = true;
        }
        self.waiting.clear();
        self.leading = false;
    }

    /// Ends the running test, if there is one.
    fn end_test(&mut self, passed: bool) {
        self.running = None;
        if let Some(open) = self.open.as_mut().filter(|open| open.under_test) {
            if passed {
                open.draft.strength = Strength::Excused;
                let lines = &mut open.draft.lines;
                lines.retain(|line| line.line_role() != Some(LineRole::Begins));
            }
            self.close();
        }
    }

    /// The open failure has just been given the line that names its test.
    fn name_test(&mut self, reading: Reading) {
        self.running = None;
        let Some(open) = &mut self.open else {
            return;
        };
        // Tests that run side by side don't end in the order in which they began.
        let lines = &mut open.draft.lines;
        lines.retain(|line| line.line_role() != Some(LineRole::Begins));
        if open.draft.tool != Tool::Lit {
            // A numbered list is in the language of its heading.
            let heading = self.heading.filter(|_| reading.tool == Tool::Tests);
            open.draft.tool = heading.unwrap_or(reading).tool;
            // GoogleTest names a failing test after its output, where the others do so before.
            open.interrupted = reading.tool == Tool::GoogleTest;
        }
        open.draft.opener = LineRole::Test;
        open.under_test = false;
    }

    fn start(&mut self, line: Held, reading: Reading, file: Option<String>) {
        let under_test = self.running.is_some();
        let needs_context = match reading.line_role {
            LineRole::Error | LineRole::Vague => file.is_none() || reading.tool == Tool::Crash,
            line_role => line_role == LineRole::Frame,
        };
        let waiting = self.waiting.len();
        let lead = self.waiting.iter().position(is_lead).unwrap_or(waiting);
        let names_place = |line: &&Held| places::first_file(&line.text).is_some();
        let context = if under_test {
            waiting
        } else if needs_context {
            CONTEXT
        } else {
            // This is the end of a lead that was wrapped, or cut short.
            usize::from(self.waiting.back().filter(names_place).is_some())
        };
        let first = lead.min(waiting.saturating_sub(context));
        self.waiting.drain(..first);
        self.start_with_waiting(line, reading, file);
    }

    /// Opens a failure with all the lines that wait.
    fn start_with_waiting(&mut self, line: Held, reading: Reading, file: Option<String>) {
        self.close();
        let mut draft = Draft::new(reading.tool, reading.line_role, strength(reading.line_role));
        draft.file = file;
        let under_test = self.running.is_some();
        draft.lines.extend(self.running.take().map(Held::shortened));
        self.open = Some(Open {
            draft,
            last_known: line.number,
            last: line.number,
            interrupted: false,
            under_test,
        });
        self.extend(line, reading);
    }

    /// Adds a known line to the open failure, after the lines that wait above it.
    fn extend(&mut self, line: Held, reading: Reading) {
        let Some(open) = &mut self.open else {
            return;
        };
        let draft = &mut open.draft;
        let gained = match reading.line_role {
            LineRole::Detail | LineRole::Frame if draft.strength == Strength::Warning => {
                Strength::Warning
            }
            line_role => strength(line_role),
        };
        // The line with the strongest evidence decides which tool failed, except that a stack's
        // frames decide its language.
        let says_more = gained > draft.strength && draft.opener != LineRole::Test;
        let is_unsure = match draft.tool {
            Tool::Unknown => true,
            Tool::Python => draft.opener == LineRole::Error && reading.tool == Tool::JavaScript,
            _ => false,
        };
        let tells_tool = !matches!(
            reading.line_role,
            LineRole::Excerpt | LineRole::Note | LineRole::Vague
        );
        if tells_tool && (says_more || is_unsure) {
            draft.tool = reading.tool;
        }
        draft.strength = draft.strength.max(gained);
        (open.last, open.last_known) = (line.number, line.number);
        open.interrupted = false;
        self.leading = false;
        for line in self.waiting.drain(..).chain([line]) {
            draft.push(line);
        }
    }

    pub fn close(&mut self) {
        self.closed.extend(self.open.take().map(|open| open.draft));
    }
}

fn is_lead(line: &Held) -> bool {
    line.line_role() == Some(LineRole::Lead)
}

fn strength(line_role: LineRole) -> Strength {
    match line_role {
        LineRole::Error
        | LineRole::Test
        | LineRole::Listed
        | LineRole::Frame
        | LineRole::Detail => Strength::Error,
        LineRole::Step => Strength::Step,
        LineRole::Vague => Strength::Vague,
        _ => Strength::Warning,
    }
}
