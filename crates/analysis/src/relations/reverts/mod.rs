//! Pairs each revert and reland with the commits that it undoes or brings back.
//!
//! Few commits are reverts, so the work is done in two steps. First, `claim` reads what each revert
//! or reland says about its targets. Then `pairing` goes through the history once. It indexes
//! commits only under the hashes, numbers and titles that some claim uses, finds each claim's
//! targets, and records the outcome in `chains`.

mod chains;
mod claim;
mod index;
mod pairing;
mod quotation;
mod targets;

#[cfg(test)]
mod tests;

use super::{HistoryCommit, keys, mentions, names, title};
use crate::message::Action;

pub use pairing::pair;

pub(super) fn makes_a_claim(commit: &HistoryCommit) -> bool {
    claim::Claim::read(commit).is_some()
}

/// `later` reverts or relands `earlier`. A reland is in two pairs: it reverts the revert, and it
/// relands the original commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub later: u32,
    pub earlier: u32,
    pub action: Action,
}

/// The result of pairing. Every number is an index into the history, and every list is sorted.
#[derive(Debug, Default)]
pub struct Chains {
    pub pairs: Vec<Pair>,
    /// The commits, relands included, whose change is still reverted at the end of the history.
    pub reverted: Vec<u32>,
    /// The commits, reverts included, of whose work nothing is left at the end of the history.
    pub undone: Vec<u32>,
    /// Commits that bring a reverted change back, whatever their subjects say.
    pub relands: Vec<u32>,
    /// Commits that add nothing to the net changes.
    pub cancelled: Vec<u32>,
}
