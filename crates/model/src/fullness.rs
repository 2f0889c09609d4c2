//! The one order among copies of a file, in memory and in storage. A copy gives way only to a fuller one.

use serde::{Deserialize, Serialize};

/// The fields count in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
