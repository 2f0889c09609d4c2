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
use title::Title;

/// What relating needs to know about a commit. All that is asked of every commit is read at once,
/// since fetching a message from memory again costs more than reading it.
#[derive(Clone)]
pub struct HistoryCommit<'a> {
    id: Option<CommitId<'a>>,
    message: &'a str,
    action: Option<Action>,
    source: SourceId,
    title: Title<'a>,
    mentions: Vec<Mention<'a>>,
    /// Its Subversion revision, as its id or in a mirror's note.
    revision: Option<u32>,
    says_revert_or_reland: bool,
    /// Its subject starts with `fixup!` or the like.
    is_to_squash: bool,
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
        let mut commit = Self {
            id,
            message,
            action,
            source,
            title: Title::of(message),
            mentions: mentions::read(message),
            revision: keys::revision_of(id, message),
            says_revert_or_reland: false,
            is_to_squash: followups::squashed_into(message).is_some(),
            twin: None,
            merges_topic: false,
        };
        commit.says_revert_or_reland = reverts::makes_a_claim(&commit);
        commit
    }

    pub fn with_twin(&self, twin: Option<&'a Self>) -> Self {
        Self {
            twin,
            ..self.clone()
        }
    }
}
