//! Ranks the copies of one file by how much they hold. In memory and in storage, a copy is replaced
//! only by a fuller one.

use serde::{Deserialize, Serialize};

/// Copies are compared by these fields, from the first to the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fullness {
    /// How many of its commits came with a diff.
    pub diffs: usize,
    pub origin: Origin,
}

/// Where a copy came from. Only the file itself is sure to have e-mail addresses, and nothing masked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    #[default]
    Link,
    SavedFile,
    Original,
}
