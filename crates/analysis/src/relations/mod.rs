//! How commits are related: what reverts, relands or fixes what, and which are one change under
//! two hashes. Every number that stands for a commit is its index in the history that was passed in.

pub mod followups;
mod keys;
mod mentions;
mod names;
mod origins;
pub mod picks;
pub mod reverts;
mod title;

use model::{CommitId, SourceId};

use crate::message::Action;
use mentions::Mention;

/// What relating needs to know about a commit.
#[derive(Clone)]
pub struct HistoryCommit<'a> {
    id: Option<CommitId<'a>>,
    message: &'a str,
    action: Option<Action>,
    source: SourceId,
    mentions: Vec<Mention<'a>>,
    /// The same change on another branch. A revert may name that commit and mean this one.
    twin: Option<&'a HistoryCommit<'a>>,
    /// It merges a topic whose commits are known, so a revert of it can cancel them.
    pub merges_topic: bool,
}

impl<'a> HistoryCommit<'a> {
    pub fn new(
        id: Option<CommitId<'a>>,
        message: &'a str,
        action: Option<Action>,
        source: SourceId,
    ) -> Self {
        Self {
            id,
            message,
            action,
            source,
            mentions: mentions::read(message),
            twin: None,
            merges_topic: false,
        }
    }

    pub fn with_twin(&self, twin: Option<&'a Self>) -> Self {
        Self {
            twin,
            ..self.clone()
        }
    }
}
