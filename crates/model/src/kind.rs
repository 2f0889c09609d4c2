//! The `is:` words.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

#[derive(Debug, EnumSetType, Serialize, Deserialize)]
pub enum Kind {
    Nfc,
    Revert,
    Reverted,
    Reland,
    Cancelled,
    Breaking,
    Followup,
    Fixed,
    Picked,
    Unfixed,
    Needed,
    Duplicate,
    Untagged,
    Merge,
    Uncertain,
    Starred,
    Reviewed,
}

impl Kind {
    pub const ALL: Kinds = Kinds::all();
    pub const COUNT: usize = Kinds::variant_count() as usize;

    pub fn word(self) -> &'static str {
        self.described().0
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.word().eq_ignore_ascii_case(word))
    }

    /// Puts this kind into the set if it `holds`, and otherwise takes it out.
    pub fn set_in(self, kinds: &mut Kinds, holds: bool) {
        match holds {
            true => *kinds |= self,
            false => *kinds -= self,
        }
    }

    pub fn meaning(self) -> &'static str {
        self.described().1
    }

    /// What a list of such commits is called.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Nfc => "No functional change",
            Self::Revert => "Reverts",
            Self::Reverted => "Reverted",
            Self::Reland => "Relands",
            Self::Cancelled => "Cancelled out",
            Self::Breaking => "Breaking changes",
            Self::Followup => "Follow-ups",
            Self::Fixed => "Fixed later",
            Self::Picked => "Picked",
            Self::Unfixed => "Fix missing",
            Self::Needed => "Needed fixes",
            Self::Duplicate => "Duplicates",
            Self::Untagged => "Untagged",
            Self::Merge => "Merges",
            Self::Uncertain => "Unsure start or end",
            Self::Starred => "Starred",
            Self::Reviewed => "Reviewed",
        }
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
                "Another file has the same change, and hasn't reverted it",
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

pub type Kinds = EnumSet<Kind>;
