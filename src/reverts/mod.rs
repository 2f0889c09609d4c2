//! What undid what. The few commits that claim to revert or reland are read first; then one pass over
//! the history indexes only the names that they use, and keeps a ledger of which changes are in.

mod claim;
mod index;
mod ledger;
mod names;
mod pairing;
mod quotation;
mod targets;
mod title;

#[cfg(test)]
mod tests;

use crate::message::Action;

pub use pairing::pair;

pub struct Landed<'a> {
    pub id: Option<&'a str>,
    pub message: &'a str,
    pub action: Option<Action>,
    /// The number of its file.
    pub source: u32,
}

/// `later` reverts or relands `earlier`. A reland has both pairs: it reverts the revert,
/// and relands the change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub later: u32,
    pub earlier: u32,
    pub action: Action,
}

/// All numbers are indices into the history, and the lists of them rise.
#[derive(Debug, Default)]
pub struct Chains {
    pub pairs: Vec<Pair>,
    /// Every landing of a change that is out at the end.
    pub reverted: Vec<u32>,
    /// Commits that bring a reverted change back, whatever their subjects say.
    pub relands: Vec<u32>,
    /// Commits that add nothing to the net changes.
    pub cancelled: Vec<u32>,
}
