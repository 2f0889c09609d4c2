//! The sorts of commit that release notes leave out, unless they are switched back on.

use serde::{Deserialize, Serialize};

use super::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Aside {
    /// A change and its revert, both in one release.
    Cancelled,
    /// A fix to a commit of the same release, which is folded into that commit's item.
    Followups,
    /// A commit with the same subject as another, which shares that one's item.
    Repeats,
    Merges,
    Nfc,
    Bumps,
    Releases,
}

impl Aside {
    /// The noun that follows a count of such commits, as in "3 merges".
    pub fn noun(self, count: usize) -> &'static str {
        let (one, many) = match self {
            Self::Cancelled => ("commit that cancels out", "commits that cancel out"),
            Self::Followups => ("fix to a change above", "fixes to changes above"),
            Self::Repeats => ("repeated subject", "repeated subjects"),
            Self::Merges => ("merge", "merges"),
            Self::Nfc => (
                "commit with no functional change",
                "commits with no functional change",
            ),
            Self::Bumps => ("dependency bump", "dependency bumps"),
            Self::Releases => ("release commit", "release commits"),
        };
        if count == 1 { one } else { many }
    }
}

impl Choice for Aside {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Cancelled, "cancelled", "Reverted changes"),
        (Self::Followups, "followups", "Fixes within the release"),
        (Self::Repeats, "repeats", "Repeated subjects"),
        (Self::Merges, "merges", "Merges"),
        (Self::Nfc, "nfc", "No functional change"),
        (Self::Bumps, "bumps", "Dependency bumps"),
        (Self::Releases, "releases", "Release commits"),
    ];
}
