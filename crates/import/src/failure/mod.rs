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
mod pattern;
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
pub(crate) use lines::cut;
pub(crate) use recognise::{is_console, is_log};

use assembler::Assembler;
use junit::JUnit;
use lines::Splitter;

/// This much of the text decides whether it is a JUnit report.
const HEAD: usize = 4096;

/// Text to failures. The result doesn't depend on where the pieces are cut.
#[derive(Default)]
struct Scanner {
    head: String,
    form: Option<Form>,
    assembler: Assembler,
}

enum Form {
    Console(Splitter),
    Report(JUnit),
}

impl Scanner {
    fn push(&mut self, text: &str) {
        let assembler = &mut self.assembler;
        match &mut self.form {
            Some(Form::Console(splitter)) => {
                splitter.push(text, &mut |number, line| assembler.push(number, line));
            }
            Some(Form::Report(report)) => report.push(text, assembler),
            None => {
                self.head.push_str(text);
                if self.head.len() >= HEAD {
                    self.choose_form();
                }
            }
        }
    }

    fn finish(mut self) -> Log {
        if self.form.is_none() {
            self.choose_form();
        }
        let mut assembler = self.assembler;
        let line_count = match self.form {
            Some(Form::Console(splitter)) => {
                splitter.finish(&mut |number, line| assembler.push(number, line))
            }
            Some(Form::Report(report)) => report.finish(&mut assembler),
            None => 0,
        };
        Log {
            line_count,
            ..assembler.finish()
        }
    }

    fn choose_form(&mut self) {
        let head = std::mem::take(&mut self.head);
        let text = head.trim_start_matches('\u{feff}');
        self.form = Some(if junit::is_report(cut(&head, HEAD)) {
            Form::Report(JUnit::default())
        } else {
            Form::Console(Splitter::default())
        });
        self.push(text);
    }
}

/// The failures of a log that is at hand as a whole.
pub fn read(text: &str) -> Log {
    let mut scanner = Scanner::default();
    scanner.push(text);
    scanner.finish()
}
