//! What the dialogs for exports and release notes show before anything is exported.

use model::Aside;
use serde::{Deserialize, Serialize};

use super::Span;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// `None` if there are too many commits.
    pub notes: Option<NotesPreview>,
    pub cherry_pick: Result<CherryPick, NoCherryPick>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NotesPreview {
    pub lines: Vec<NotesLine>,
    pub more_lines: usize,
    /// How many commits there are of each sort that can be left out.
    pub asides: Vec<(Aside, usize)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NotesLine {
    pub shape: NotesShape,
    /// The bold words at its start.
    pub scope: String,
    pub spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NotesShape {
    Heading,
    Subheading,
    Paragraph,
    Item,
    /// A paragraph under an item.
    Detail,
    Code,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CherryPick {
    pub command: PickCommand,
    /// How many matches have no hash, or are merges that can't be picked whole.
    pub left_out: usize,
    /// The subjects of the fixes that the matches need and don't include.
    pub fixes: Vec<String>,
    pub command_with_fixes: PickCommand,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PickCommand {
    pub line: String,
    /// The text of the file that `line` reads its hashes from, if they don't fit in it.
    pub list: Option<String>,
    pub commits: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoCherryPick {
    TooMany {
        most: usize,
    },
    /// Every match is left out.
    NothingToPick,
}
