//! A run and its baseline: which files they are, and what the worker tells the page of them.

use model::{FileRef, Fingerprint, LogLine, LogSource, Standing};
use serde::{Deserialize, Serialize};

/// A run's one file: a log, or a zip of logs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunFile {
    pub file: FileRef,
    pub url: Option<String>,
    /// The baseline that was fetched along with it.
    pub own_baseline: Option<FileRef>,
}

impl RunFile {
    pub fn kept(file: FileRef) -> Self {
        Self {
            file,
            url: None,
            own_baseline: None,
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.file.fingerprint
    }

    /// How a view names it.
    pub fn source(&self) -> LogSource {
        let kept = || LogSource::Kept(self.file.clone());
        self.url.clone().map_or_else(kept, LogSource::Url)
    }

    pub fn is_from(&self, source: &LogSource) -> bool {
        match source {
            LogSource::Kept(file) => file.fingerprint == self.fingerprint(),
            LogSource::Url(url) => self.url.as_ref() == Some(url),
        }
    }
}

/// What the user has said that some logs are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RunRole {
    #[default]
    Unsaid,
    /// More jobs of the loaded run.
    Part,
    Baseline,
    /// The run, in place of the loaded one.
    Replacement,
}

/// Which files are to be the run and its baseline. The worker has read each of them before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    /// Several are packed into one.
    pub run: Vec<RunFile>,
    pub baseline: Option<RunFile>,
    pub arrival: LogArrival,
}

/// Why the run or its baseline is changing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LogArrival {
    /// The user has given it, so it is stored, and the view turns to it.
    Added,
    /// As `Added`, but it is the same run with more jobs or fewer, so what was decided about it holds.
    Regrouped,
    /// It has been fetched for a link that was just followed, and is stored.
    Linked,
    /// It has been fetched again, after Back or a reload.
    Refetched,
    /// The view already names it.
    Reopened,
}

/// Logs have come, and only the user knows what they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunQuestion {
    /// `added` has joined the run, but may have been meant as something else.
    Joined {
        earlier: RunFile,
        added: RunFile,
        together: Fingerprint,
    },
    /// This has come while a run is loaded.
    Another(RunFile),
    /// Each of `runs` could be the baseline. `loose` came with them, and goes with the failing one.
    WhichBaseline {
        runs: Vec<RunFile>,
        loose: Option<RunFile>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoadedLogs {
    pub run: Option<LogSummary>,
    pub baseline: Option<RunFile>,
    pub arrival: LogArrival,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogSummary {
    pub source: RunFile,
    /// The logs that the viewer can show.
    pub jobs: Vec<ShownJob>,
    pub failures: Vec<ShownFailure>,
    /// The failures to show while none is chosen: those that are ranked, or else those that say why none is.
    pub in_focus: Vec<u32>,
    /// How many more failures the run has.
    pub left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownJob {
    pub name: String,
    /// How many lines the viewer can show.
    pub line_count: u32,
    /// The line to open it at: its first error, or else its end.
    pub start: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownFailure {
    pub title: String,
    /// Its title is a test's name, whose end says the most.
    pub is_test: bool,
    /// No reader knew the output for sure.
    pub is_guess: bool,
    /// The one line that best says what went wrong.
    pub key_line: Option<LogLine>,
    /// Its excerpt.
    pub lines: Vec<LogLine>,
    /// The job whose lines those are.
    pub job: u32,
    pub standing: Standing,
    /// As in "only on Windows".
    pub whereabouts: Option<String>,
}
