//! Finds the lines that say what failed in a build's log, among any amount of noise.
//!
//! ```text
//! text → lines → clean → readers → assembler → select → failures
//! ```
//!
//! The log is read once, in pieces, and only a bounded number of its lines is held.

mod assembler;
mod clean;
mod draft;
mod file;
mod found;
mod junit;
mod leftovers;
mod lines;
mod places;
mod readers;
mod recognise;
mod routine;
mod select;
mod transcript;

#[cfg(test)]
mod tests;

pub use file::LogFile;
pub use found::{Failure, Line, Log, Place, Role, Tool};

pub(crate) use file::LogReader;

pub(crate) use recognise::{is_console, is_log};

use model::text::start_of;

use assembler::Assembler;
use junit::JUnit;
use lines::Splitter;

/// This much of the text decides whether it is a JUnit report.
const HEAD: usize = 4096;

/// Text to failures. The result doesn't depend on where the pieces are cut.
struct Scanner {
    form: Form,
    assembler: Assembler,
}

enum Form {
    Console(Splitter),
    Report(JUnit),
}

impl Scanner {
    /// For a log that starts like this. The start is still to be pushed.
    fn new(start: &str) -> Self {
        let form = match junit::is_report(start_of(start, HEAD)) {
            true => Form::Report(JUnit::default()),
            false => Form::Console(Splitter::default()),
        };
        let assembler = Assembler::default();
        Self { form, assembler }
    }

    fn push(&mut self, text: &str) {
        let assembler = &mut self.assembler;
        match &mut self.form {
            Form::Console(splitter) => {
                splitter.push(text, &mut |number, line| assembler.push(number, line))
            }
            Form::Report(report) => report.push(text, assembler),
        }
    }

    fn finish(self) -> Log {
        let mut assembler = self.assembler;
        let line_count = match self.form {
            Form::Console(splitter) => {
                splitter.finish(&mut |number, line| assembler.push(number, line))
            }
            Form::Report(report) => report.finish(&mut assembler),
        };
        Log {
            line_count,
            ..assembler.finish()
        }
    }
}

/// The failures of a log that is at hand as a whole.
pub fn read(text: &str) -> Log {
    let mut scanner = Scanner::new(text);
    scanner.push(text.trim_start_matches('\u{feff}'));
    scanner.finish()
}
