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
