//! Loads commits from a URL: a page of GitHub, GitLab, Jenkins or Buildbot, or any file.
//!
//! `target` works out what a URL shows from the URL alone, so the page can name the host and ask
//! for approval before anything is sent. `plan` then makes the API calls, through the [`Http`]
//! trait and with no browser types. When a call fails, `refusal` explains why, and `commands` gives
//! the commands that get the same data in a terminal.

mod http;
mod target;
mod url;

#[cfg(feature = "engine")]
mod commands;
#[cfg(feature = "engine")]
mod plan;
#[cfg(feature = "engine")]
mod refusal;

#[cfg(all(test, feature = "engine"))]
mod tests;

use serde::{Deserialize, Serialize};

pub use http::{Head, Http, NetworkError, Response};
#[cfg(feature = "engine")]
pub use plan::{
    Content, FETCHED_KEY, Failure, LogLocation, changes, commit_with_diff, console_log,
};
#[cfg(feature = "engine")]
pub use refusal::Context;
pub use target::{Forge, Project, Target};
pub use url::{Url, typed_urls};

/// What the user is told when a host doesn't give what was asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    /// What was being loaded, which is usually a URL.
    pub about: String,
    pub cause: String,
    pub commands: Vec<Command>,
}

/// A shell command that saves a file, which can then be dropped on the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// A few words that say what it gets, or where to run it.
    pub purpose: String,
    pub line: String,
}
