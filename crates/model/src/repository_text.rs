//! The words of the text that is written of a dropped repository. It is stored, so they can't change.
//!
//! ```text
//! Read by changeline from a git repository
//! range v1..v2
//! url https://github.com/curl/curl
//!
//! commit HASH PARENT… (tag: v2)
//! author NAME <ADDRESS> SECONDS ZONE
//! committer <> SECONDS ZONE
//!
//!     MESSAGE
//! gap Why some commits are missing.
//! ```
//!
//! What commits changed is read later, and is a text of its own. That has the title, and under each `commit` line
//! what `git log --name-status` or `git log -p` prints. A `warning` line says what couldn't be read.

/// The format's name, as the user sees it and as a saved file records it.
pub const FORMAT: &str = "git repository";

pub const TITLE: &str = "Read by changeline from a git repository";
pub const RANGE: &str = "range ";
pub const URL: &str = "url ";
pub const GAP: &str = "gap ";
pub const WARNING: &str = "warning ";
