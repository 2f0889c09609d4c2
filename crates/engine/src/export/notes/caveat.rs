//! What the notes can't say because of how the commits were listed.

use std::fmt;

use crate::timeline::GIVES_PARENTS;

/// From the slightest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caveat {
    /// As in a log made with `--first-parent`.
    TopicsUnlisted,
    TopicsUnknown,
    ReleasesUnknown,
}

impl fmt::Display for Caveat {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let missing = match self {
            Self::ReleasesUnknown => {
                "The list has merges but not every commit's parents, so it doesn't show which release a commit is in."
            }
            Self::TopicsUnknown => {
                "The list has merges but not every commit's parents, so it doesn't show which commits a pull request has, or who wrote it."
            }
            Self::TopicsUnlisted => {
                "The list lacks the commits that some merges brought, and so their authors and breaking changes."
            }
        };
        write!(out, "{missing} {GIVES_PARENTS}")
    }
}
