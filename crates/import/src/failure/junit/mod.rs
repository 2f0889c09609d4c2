//! Reads the failing tests of a JUnit XML report.

mod markup;

use std::{collections::VecDeque, mem::take};

use model::text::start_of;

use super::{assembler::Assembler, found::Tool};
use crate::pattern::Pattern;
use markup::{Markup, Piece, Tag};

/// A long failure keeps this many lines of each end, since some languages put the exception first and some last.
const LINES_AT_AN_END: usize = 60;
/// How many of the last lines that a test printed go with a failure that has a text of its own.
const PRINTED_LINES: usize = 15;
const LONGEST_LINE: usize = 4096;
/// This many of a suite's failures wait to see whether a retry passes.
const MOST_WAITING: usize = 100;

/// pytest heads what it has captured, even if that is nothing.
static CAPTURE_HEADING: Pattern = Pattern::new(r"^-+\sCaptured\s\w+\s-+$");

/// A line of text, with its number in the report.
type Line = (u32, String);

pub fn is_report(head: &str) -> bool {
    let head = head.trim_start_matches('\u{feff}').trim_start();
    head.starts_with('<') && head.contains("<testsuite")
}

#[derive(Default)]
pub struct JUnit {
    markup: Markup,
    suite: Suite,
}

impl JUnit {
    pub fn push(&mut self, text: &str, assembler: &mut Assembler) {
        let suite = &mut self.suite;
        (self.markup).push(text, &mut |line, piece| suite.take(line, piece, assembler));
    }

    /// Returns the number of lines. A report that is cut short gives what it has.
    pub fn finish(mut self, assembler: &mut Assembler) -> u32 {
        self.suite.end(assembler);
        self.markup.finish()
    }
}

/// The cases since a suite last began or ended.
#[derive(Default)]
struct Suite {
    /// `None` for cases that are in no suite.
    name: Option<String>,
    case: Option<Case>,
    failed: VecDeque<Case>,
    /// What was printed, in a report that doesn't say by which case.
    printed: Text,
    within: Within,
}

/// The element whose text is being read.
#[derive(Default)]
enum Within {
    Failure,
    Output,
    /// Surefire's record of another run of the same case. Only the case's own failure counts.
    OtherRun,
    #[default]
    Other,
}

#[derive(Default)]
struct Case {
    line: u32,
    name: String,
    file: Option<String>,
    has_failed: bool,
    is_skipped: bool,
    was_retried: bool,
    message: Vec<Line>,
    failure: Text,
    printed: Text,
}

impl Suite {
    fn take(&mut self, line: u32, piece: Piece, assembler: &mut Assembler) {
        let is_other_run = |name: &str| name.starts_with("flaky") || name.starts_with("rerun");
        match (piece, &self.within) {
            (Piece::Close(name), Within::OtherRun) if is_other_run(name) => {
                self.within = Within::Other;
            }
            (_, Within::OtherRun) => {}
            (Piece::Open(tag), _) if is_other_run(tag.name) => {
                self.within = Within::OtherRun;
                self.case
                    .iter_mut()
                    .for_each(|case| case.was_retried = true);
            }
            (Piece::Open(tag), _) => self.open(line, tag, assembler),
            (Piece::Close("testcase"), _) => self.end_case(assembler),
            (Piece::Close("testsuite"), _) => self.end(assembler),
            (Piece::Close("failure" | "error" | "system-out" | "system-err"), _) => {
                self.text().into_iter().for_each(Text::end_line);
                self.within = Within::Other;
            }
            (Piece::Close(_), _) => {}
            (Piece::Text(text), _) => self.text().into_iter().for_each(|it| it.push(line, text)),
        }
    }

    fn open(&mut self, line: u32, tag: &Tag, assembler: &mut Assembler) {
        match (tag.name, &mut self.case) {
            ("testsuite", _) => {
                self.end(assembler);
                self.name = Some(tag.attribute("name").unwrap_or_default());
            }
            ("testcase", _) => {
                self.end_case(assembler);
                self.case = Some(Case {
                    line,
                    name: self.name_of(tag),
                    file: tag.attribute("file"),
                    ..Case::default()
                });
            }
            ("failure" | "error", Some(case)) => {
                if !std::mem::replace(&mut case.has_failed, true) {
                    let message = tag.attribute("message").unwrap_or_default();
                    case.message = message.lines().map(|text| (line, text.into())).collect();
                }
                self.within = Within::Failure;
            }
            ("skipped", Some(case)) => case.is_skipped = true,
            ("system-out" | "system-err", _) => self.within = Within::Output,
            _ => {}
        }
    }

    fn text(&mut self) -> Option<&mut Text> {
        match (&self.within, &mut self.case) {
            (Within::Failure, Some(case)) => Some(&mut case.failure),
            (Within::Output, Some(case)) => Some(&mut case.printed),
            (Within::Output, None) => Some(&mut self.printed),
            _ => None,
        }
    }

    fn name_of(&self, case: &Tag) -> String {
        let name = case
            .attribute("name")
            .unwrap_or("A test with no name".into());
        // Node gives every case the class "test", so there the suite tells two of one name apart.
        let class = case.attribute("classname").filter(|class| class != "test");
        match class.as_ref().or(self.name.as_ref()) {
            Some(group) if !group.is_empty() && *group != name => format!("{group}.{name}"),
            _ => name,
        }
    }

    fn end_case(&mut self, assembler: &mut Assembler) {
        self.within = Within::Other;
        // Node reports a test that is still to do as both skipped and failed.
        let Some(case) = self.case.take().filter(|case| !case.is_skipped) else {
            return;
        };
        if case.has_failed {
            self.failed.push_back(case);
        } else {
            // In another suite, or in none, a case that has failed could be a namesake.
            let waiting = self.failed.len();
            let is_other = |it: &Case| it.name != case.name || it.file != case.file;
            self.failed.retain(|it| self.name.is_none() || is_other(it));
            if case.was_retried || self.failed.len() < waiting {
                let text = case.name.replace(['\n', '\r'], " ");
                assembler.note_retry(Tool::JUnit, Some(case.name), case.line, &text);
            }
        }
        if self.failed.len() > MOST_WAITING
            && let Some(oldest) = self.failed.pop_front()
        {
            oldest.report(&[], assembler);
        }
    }

    fn end(&mut self, assembler: &mut Assembler) {
        self.end_case(assembler);
        let suite = take(self);
        let printed = suite.printed.into_lines();
        for case in suite.failed {
            case.report(&printed, assembler);
        }
    }
}

impl Case {
    /// What the whole suite printed is used only if the case has no text, as in Bazel's reports.
    fn report(self, printed_by_suite: &[Line], assembler: &mut Assembler) {
        let (failure, mut printed) = (self.failure.into_lines(), self.printed.into_lines());
        if !failure.is_empty() {
            printed.drain(..printed.len().saturating_sub(PRINTED_LINES));
        } else if printed.is_empty() {
            printed = printed_by_suite.to_vec();
        }
        let is_repeated = |(_, said): &Line| failure.iter().any(|it| it.1.contains(said.trim()));
        let mut lines = vec![(self.line, self.name.replace(['\n', '\r'], " "))];
        if !self.message.first().is_some_and(is_repeated) {
            lines.extend(self.message);
        }
        lines.extend(failure.into_iter().chain(printed));
        let lines = lines.iter().map(|(number, text)| (*number, &**text));
        assembler.push_test(self.name, lines);
    }
}

/// The first and last lines of a text of any length.
#[derive(Default)]
struct Text {
    lines: VecDeque<Line>,
    open: Option<Line>,
}

impl Text {
    fn push(&mut self, number: u32, text: &str) {
        for part in text.split_inclusive('\n') {
            let (_, open) = self.open.get_or_insert((number, String::new()));
            open.push_str(start_of(part, LONGEST_LINE - open.len()));
            if part.ends_with('\n') {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let Some((number, mut text)) = self.open.take() else {
            return;
        };
        text.truncate(text.trim_end().len());
        let is_gap = text.is_empty() && self.lines.back().is_none_or(|last| last.1.is_empty());
        if is_gap || CAPTURE_HEADING.matches(&text) {
            return;
        }
        if self.lines.len() == 2 * LINES_AT_AN_END {
            self.lines.remove(LINES_AT_AN_END);
        }
        self.lines.push_back((number, text));
    }

    fn into_lines(mut self) -> Vec<Line> {
        self.end_line();
        let mut lines = Vec::from(self.lines);
        lines.pop_if(|last| last.1.is_empty());
        lines
    }
}
