//! What links and views hold about a failing build.

use serde::{Deserialize, Serialize};

use super::{Address, Choice, FileRef, Fingerprint};

/// A line of a log, without colour codes, timestamps and the prefixes that CI systems add.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogLine {
    /// Counted from 1.
    pub number: u32,
    pub text: String,
    /// The line states an error, where the others give its context.
    pub is_error: bool,
}

/// What came of building a commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Good,
    Bad,
    /// It couldn't be tested, as when it fails for another reason.
    Skipped,
}

impl Choice for Outcome {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Good, "good", "Good"),
        (Self::Bad, "bad", "Bad"),
        (Self::Skipped, "skip", "Skip"),
    ];
}

/// One build of a bisection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub commit: Address,
    pub outcome: Outcome,
}

/// The part of a view that is about a failing build.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FailureView {
    /// The failing run: a log, or a zip of logs.
    pub log: Option<LogSource>,
    /// An earlier run to compare it with. With `None`, it is the one that the run's own URL gives, if any.
    pub baseline: Option<LogSource>,
    /// The reader has removed the baseline that the run's URL gives.
    pub declines_baseline: bool,
    /// Which of the log's failures to explain, counted from 0. `None` is all of them.
    pub chosen: Option<u32>,
    /// The builds of a bisection, in the order made. `None` unless one is under way.
    pub trials: Option<Vec<Trial>>,
    pub ruled_out: Vec<Address>,
    /// The log that these fields and the view's ranking are about, if that is known. It can be
    /// unknown because a link needn't name its log, and a URL can later serve a different one.
    pub of_log: Option<Fingerprint>,
}

impl FailureView {
    /// Where the run and its baseline are.
    pub fn sources_mut(&mut self) -> [&mut Option<LogSource>; 2] {
        [&mut self.log, &mut self.baseline]
    }

    /// The same view, for a reader who isn't to be asked for any log.
    pub fn without_sources(self) -> Self {
        Self {
            log: None,
            baseline: None,
            declines_baseline: false,
            ..self
        }
    }
}

/// Where a link finds a run. No link holds a log itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LogSource {
    /// In this browser's storage.
    Kept(FileRef),
    Url(String),
}
