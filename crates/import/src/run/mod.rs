//! A run of a build: the logs of its jobs, and what failed in them compared with an earlier run.
//!
//! ```text
//! a log or a zip → jobs → one failure for what several jobs share → each one's standing
//! ```
//!
//! A run is always one file, so that it is stored and linked as one. Several logs are packed into a zip.

mod archive;
mod baseline;
mod diagnosis;
mod layout;
mod likeness;
mod machine;
mod packer;
mod platform;
mod reader;
mod retries;
mod whereabouts;

#[cfg(test)]
mod tests;

pub use archive::is_zip;
pub use diagnosis::{Diagnosis, RunFailure, Told};
pub use layout::job_name;
pub use packer::Packer;
pub use whereabouts::Only;

pub(crate) use archive::{has_log, unpack};
pub(crate) use reader::LogReader;

use foldhash::HashSet;
use model::{Fingerprint, Problem};

use crate::{
    Copies, Intake, ReadAs, Refusal,
    failure::{Failure, Log, Outcome, Tool, Transcript, is_alarming, is_calm},
    pattern::Pattern,
};
use platform::Platform;

/// A log that no CI system has framed tells in this many lines how it ended, if it does at all.
const LAST_WORDS: usize = 3;

pub struct Run {
    pub fingerprint: Fingerprint,
    pub copies: Copies,
    /// There is at least one.
    pub jobs: Vec<Job>,
    /// What was wrong with the file, though it could be read.
    pub problems: Vec<Problem>,
}

/// One console log or JUnit report.
pub struct Job {
    /// Empty for a lone log.
    pub name: String,
    pub log: Log,
    pub transcript: Transcript,
    platform: Option<Platform>,
    /// The last lines that aren't blank.
    last_words: Vec<String>,
    /// The indexes of the failures whose tests passed when a script ran them again.
    passed_later: HashSet<usize>,
    /// The runner left some tests out, once others had failed.
    stopped_early: bool,
}

impl Run {
    /// Reads a log or a zip that is in memory.
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let mut intake = Intake::new(bytes.len() as u64, ReadAs::Log);
        intake.push_log(bytes)?;
        intake.finish_log()
    }
}

impl Job {
    fn new(name: String, log: Log, transcript: Transcript) -> Self {
        let end = transcript.line_count().saturating_add(1);
        let mut last_words = transcript.lines(end.saturating_sub(4 * LAST_WORDS as u32)..end);
        last_words.retain(|line| !line.trim().is_empty());
        last_words.drain(..last_words.len().saturating_sub(LAST_WORDS));
        Self {
            last_words,
            passed_later: retries::passed_later(&log, &transcript),
            stopped_early: stopped_early(&log, &transcript),
            platform: Platform::of(&name, &transcript),
            name,
            log,
            transcript,
        }
    }

    /// Any log has a last few lines to offer as a guess, so those make a job a failed one only if they complain.
    fn has_failed(&self) -> bool {
        match self.log.outcome {
            Outcome::Failed(_) => true,
            Outcome::Passed => false,
            Outcome::Unsaid => {
                let is_complaint = |line: &String| is_alarming(line) && !is_calm(line);
                self.log.has_errors || self.last_words.iter().any(is_complaint)
            }
        }
    }

    /// It counts as passed, though nothing in it says so.
    fn may_have_failed(&self) -> bool {
        let is_unsaid = self.log.outcome == Outcome::Unsaid && !self.log.failures.is_empty();
        is_unsaid && !self.has_failed() && !self.last_words.iter().any(|line| is_calm(line))
    }

    /// Whether the job got so far that it would have shown this failure. One that didn't compile says
    /// nothing of the tests, nor of the files after the one that it stopped at.
    fn would_show(&self, failure: &Failure) -> bool {
        let ran_such_tests = |own: &Failure| {
            let is_same_runner = own.tool == failure.tool
                || [own.tool, failure.tool]
                    .iter()
                    .any(|tool| matches!(tool, Tool::JUnit | Tool::Tests));
            !own.tests.is_empty()
                && (failure.tests.is_empty() || is_same_runner && !self.stopped_early)
        };
        let is_as_late = |own: &Failure| {
            let is_alike = own.tool == Tool::Linter && failure.tool == Tool::Linter;
            (is_alike || ran_such_tests(own)) && machine::trouble(own, self).is_none()
        };
        !self.has_failed()
            || self.log.left_out == 0
                && !machine::was_cancelled(self)
                && self.log.failures.iter().any(is_as_late)
    }
}

/// A runner says so among its failures, or in the summary just below them.
fn stopped_early(log: &Log, transcript: &Transcript) -> bool {
    const SUMMARY_LINES: u32 = 50;
    static STOPPED: Pattern = Pattern::new(
        r"(?i)errors?\sduring\scollection | ERROR\scollecting | stopping\safter\s\d+\sfail | \[(?:build|setup)\sfailed\] | ^panic:\s
          | test\sfailed,\sto\srerun | cancell?ing\sdue\sto\stest | (?:were|did)\snot\srun | test\ssuite\sfailed\sto\srun | \bbail(?:ing|ed)?\sout\b
          | resume\sthe\sbuild | --(?:bail|fail-?fast)\b",
    );
    let tests = log.failures.iter().filter(|it| !it.tests.is_empty());
    let lines = tests.flat_map(|failure| &failure.lines);
    let Some(end) = lines.clone().map(|line| line.number).max() else {
        return false;
    };
    let below = transcript.lines(end..end.saturating_add(SUMMARY_LINES));
    (lines.map(|line| &line.text).chain(&below)).any(|line| STOPPED.matches(line))
}
