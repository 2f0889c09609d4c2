//! What the worker tells the page of a build's log.

use model::{FileRef, LogLine};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogSummary {
    pub file: FileRef,
    pub url: Option<String>,
    /// How many lines the viewer can show.
    pub line_count: u32,
    pub failures: Vec<ShownFailure>,
    /// How many more failures the log has.
    pub left_out: usize,
}

/// Why a log is being loaded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LogArrival {
    /// The user has given it, so it is stored, and the view turns to it.
    Added,
    /// It has been fetched for a link that was just followed, and is stored.
    Linked,
    /// The view already names it.
    Reopened,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownFailure {
    pub title: String,
    /// No reader knew the output for sure.
    pub is_guess: bool,
    /// Its excerpt.
    pub lines: Vec<LogLine>,
}
