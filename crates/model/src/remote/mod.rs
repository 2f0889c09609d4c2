//! What a URL shows: a page of GitHub, GitLab, Jenkins or Buildbot, or any file. That is worked out from
//! the URL alone, so the page can name the host and ask for approval before anything is sent.

mod http;
mod target;
mod url;

use serde::{Deserialize, Serialize};

pub use http::{Head, NetworkError, Response};
pub use target::{
    BuildbotBuild, BuildbotRequest, Forge, JenkinsJob, Project, RepositoryFile, Resource, RunPage,
    Selection, Target, readings,
};
pub use url::{Url, decode, encode, typed_urls};

/// What the user is told when a host doesn't give what was asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    /// What was being loaded, which is usually a URL.
    pub about: String,
    pub cause: String,
    /// Nothing has gone wrong: the host never gives this without a login.
    pub is_expected: bool,
    /// Where the user can download it, if their browser is logged in.
    pub download: Option<String>,
    pub commands: Vec<Command>,
}

/// A shell command that saves a file, which can then be dropped on the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// A few words that say what it gets, or where to run it.
    pub purpose: String,
    pub line: String,
}
