//! What is said about a diff, in the types that the page and the engine share.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// How many lines a commit, or one of its files, adds and removes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub added: u32,
    pub removed: u32,
}

impl Size {
    pub fn count(&mut self, line: LineKind) {
        *self += Self {
            added: u32::from(line == LineKind::Added),
            removed: u32::from(line == LineKind::Removed),
        };
    }
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Self) {
        self.added = self.added.saturating_add(other.added);
        self.removed = self.removed.saturating_add(other.removed);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineKind {
    Context,
    Added,
    Removed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChangeKind {
    #[default]
    Modified,
    Added,
    Deleted,
    Renamed,
    Copied,
}

/// What a commit did to one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileChange {
    /// The path after the commit, unquoted and without `b/`. A deleted file has the one that it had.
    pub path: String,
    /// Where a renamed or copied file came from.
    pub old_path: Option<String>,
    pub kind: ChangeKind,
    /// As git writes it, such as `100755`. Only a deleted file or a change of mode has one.
    pub old_mode: Option<String>,
    /// Only an added file or a change of mode has one.
    pub new_mode: Option<String>,
    pub binary: bool,
    /// It is a merge's diff against all of its parents at once.
    pub combined: bool,
    pub size: Size,
}
