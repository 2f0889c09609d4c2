//! Finds the lines that say what failed in a build's log, among any amount of noise.
//!
//! ```text
//! text → lines → frame → steps → readers → assembler → candidates → scorer → select → failures
//! ```
//!
//! The log is read once, in pieces, and only a bounded number of its lines is held.

mod assembler;
mod candidates;
mod draft;
mod drafts;
mod excerpt;
mod found;
mod frame;
mod held;
mod junit;
mod key_line;
mod lines;
mod look;
mod output;
mod places;
mod readers;
mod recognise;
mod routine;
mod scorer;
mod select;
mod steps;
mod transcript;

#[cfg(test)]
mod tests;

pub use found::{Failure, GAP, Line, Log, Outcome, Place, Role, Tool};
pub use scorer::{Values, Weights};
pub use transcript::Transcript;

pub(crate) use lines::Splitter;
pub(crate) use look::{is_alarming, is_calm};
pub(crate) use places::{may_share_a_file, test_files};
pub(crate) use recognise::{Seems, is_console, is_log, seems};
pub(crate) use transcript::Recorder;

use model::text::start_of;

use frame::{Frame, Joiner};
use junit::JUnit;
use steps::{Found, Steps};

/// This much of the text decides whether it is a JUnit report.
const HEAD: usize = 4096;

/// Text to failures. The result doesn't depend on where the pieces are cut.
pub(crate) struct Scanner {
    form: Form,
    steps: Steps,
}

enum Form {
    Console(Splitter, Joiner, Frame),
    Report(Box<JUnit>),
}

impl Scanner {
    /// For a log that starts like this. The start is still to be pushed.
    pub fn new(start: &str) -> Self {
        let form = match junit::is_report(start_of(start, HEAD)) {
            true => Form::Report(Box::default()),
            false => Form::Console(Splitter::default(), Joiner::default(), Frame::default()),
        };
        let steps = Steps::default();
        Self { form, steps }
    }

    fn of_whole(text: &str) -> Self {
        let mut scanner = Self::new(text);
        scanner.push(text.trim_start_matches('\u{feff}'));
        scanner
    }

    pub fn push(&mut self, text: &str) {
        let steps = &mut self.steps;
        match &mut self.form {
            Form::Console(splitter, joiner, frame) => {
                let sink = &mut |number, line: &str| frame.push(number, line, steps);
                splitter.push(text, &mut |number, line| joiner.push(number, line, sink))
            }
            Form::Report(report) => report.push(text, &mut steps.assembler),
        }
    }

    /// The candidates, and the number of lines.
    fn into_found(self) -> (Found, u32) {
        let mut steps = self.steps;
        let line_count = match self.form {
            Form::Console(splitter, mut joiner, mut frame) => {
                let sink = &mut |number, line: &str| frame.push(number, line, &mut steps);
                let count = splitter.finish(&mut |number, line| joiner.push(number, line, sink));
                joiner.flush(sink);
                count
            }
            Form::Report(report) => report.finish(&mut steps.assembler),
        };
        (steps.finish(), line_count)
    }

    pub fn finish(self) -> Log {
        let is_report = matches!(self.form, Form::Report(_));
        let (found, line_count) = self.into_found();
        Log {
            line_count,
            is_report,
            ..select::failures(found)
        }
    }
}

/// The failures of a log that is at hand as a whole.
pub fn read(text: &str) -> Log {
    Scanner::of_whole(text).finish()
}

/// For the trainer: all that could be a log's first failure, each with what the scorer sees of it.
pub fn contenders(text: &str) -> Vec<(Failure, Values)> {
    let (found, _) = Scanner::of_whole(text).into_found();
    let leading = found.candidates.into_iter().filter(|it| it.may_lead);
    let described = leading.map(|it| (it.draft.into_failure(&it.excerpt), it.values));
    described.collect()
}
