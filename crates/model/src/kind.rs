//! The `is:` words.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Nfc,
    Revert,
    Reverted,
    Reland,
    Cancelled,
    Duplicate,
    Untagged,
    Merge,
    Uncertain,
    Starred,
    Reviewed,
    Breaking,
    Followup,
    Fixed,
    Picked,
    Unfixed,
    Needed,
}

impl Kind {
    pub const ALL: [Self; 17] = [
        Self::Nfc,
        Self::Revert,
        Self::Reverted,
        Self::Reland,
        Self::Cancelled,
        Self::Breaking,
        Self::Followup,
        Self::Fixed,
        Self::Picked,
        Self::Unfixed,
        Self::Needed,
        Self::Duplicate,
        Self::Untagged,
        Self::Merge,
        Self::Uncertain,
        Self::Starred,
        Self::Reviewed,
    ];

    pub fn word(self) -> &'static str {
        self.described().0
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.word().eq_ignore_ascii_case(word))
    }

    pub fn meaning(self) -> &'static str {
        self.described().1
    }

    fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Nfc => ("nfc", "No functional change"),
            Self::Revert => ("revert", "Undoes an earlier commit"),
            Self::Reverted => ("reverted", "Reverted, and still out at the end of the list"),
            Self::Reland => ("reland", "Brings back a reverted commit"),
            Self::Cancelled => ("cancelled", "Cancels out with another commit in the list"),
            Self::Breaking => ("breaking", "Says that it is a breaking change"),
            Self::Followup => ("followup", "Fixes or follows up an earlier commit"),
            Self::Fixed => ("fixed", "A later commit fixes it or follows it up"),
            Self::Picked => (
                "picked",
                "Another file has the same change under another hash",
            ),
            Self::Unfixed => ("unfixed", "Its file lacks a fix that another file has"),
            Self::Needed => (
                "needed",
                "Another file lacks this fix, and has what it fixes",
            ),
            Self::Duplicate => ("duplicate", "A later copy of the same text"),
            Self::Untagged => ("untagged", "Has no tag"),
            Self::Merge => ("merge", "A merge commit"),
            Self::Uncertain => ("uncertain", "Where it starts or ends was a close call"),
            Self::Starred => ("starred", "Has a star"),
            Self::Reviewed => ("reviewed", "Ticked as reviewed"),
        }
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kinds(u32);

impl Kinds {
    pub fn has(self, kind: Kind) -> bool {
        self.0 & (1 << kind as u32) != 0
    }

    pub fn set(&mut self, kind: Kind, holds: bool) {
        self.0 = self.0 & !(1 << kind as u32) | u32::from(holds) << kind as u32;
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }

    /// A number that no other set has.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self(
            kinds
                .into_iter()
                .fold(0, |set, kind| set | 1 << kind as u32),
        )
    }
}
