//! Loads commits and logs from a URL. `plan` makes the API calls, through the `Http` trait and with no browser
//! types. When a call fails, `refusal` explains why, and `commands` gives the commands that get the same
//! data in a terminal.

mod commands;
mod plan;
mod refusal;
mod terminal;
#[cfg(test)]
mod tests;

use model::remote::{NetworkError, Response};

pub use plan::{
    Changes, Content, Download, Failure, Locked, LogFiles, LogLocation, Logs, Nothing, Range,
    baseline, changes, commit_with_diff, logs,
};
pub use refusal::Context;
pub use terminal::Terminal;

pub trait Http {
    /// A downloaded body. It stays opaque so that a large file needn't be copied into memory.
    type Body;

    async fn get(&self, url: &str) -> Result<Response<Self::Body>, NetworkError>;

    async fn bytes(&self, body: &Self::Body) -> Result<Vec<u8>, NetworkError>;

    /// Whether requests carry the user's login, so that a plan may ask for what needs one, such as a job's log.
    /// `get` must then follow a redirect to the host that stores the log.
    fn is_logged_in(&self) -> bool {
        false
    }

    /// Called after each page of a list of commits.
    fn progress(&self, commits: usize, total: Option<usize>);
}
