//! What the page and the worker say to each other. Both come from one build, so none of it is
//! versioned.

mod rows;
mod summary;
#[cfg(feature = "browser")]
pub mod wire;

use serde::{Deserialize, Serialize};

pub use rows::*;
pub use summary::*;

use crate::{
    model::{Address, Correction, FileRef, Fingerprint, Mark, MarkEdit, Notice, Style, View},
    query::Completion,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Adds the blobs, one for each entry.
    Load(Vec<Incoming>),
    Paste {
        text: String,
        html: String,
    },
    LoadExample,
    /// Replaces the loaded files with a link's. `held` names the blobs that come with it.
    Open {
        files: Vec<FileRef>,
        data: Option<String>,
        held: Vec<Fingerprint>,
    },
    OpenKept(FileRef),

    Remove(FileRef),
    CancelLoading,
    Show(Box<Showing>),
    Complete(Completion),
    Mark(Address, MarkEdit),
    SetSentMarks(Vec<(Address, Mark)>),
    KeepSentMarks,
    /// Stores a choice that the user made, with the files that it is about.
    Keep(Setting),
    /// One kept file, or everything.
    Forget(Option<Fingerprint>),
    Share,
    Export(Style, Destination),
    CopyMessage(Address),
    Save,
}

impl Request {
    /// Each of these is counted in `Summary::changes_done` when it is over.
    pub fn changes_files(&self) -> bool {
        use Request::*;
        matches!(
            self,
            Load(_) | Paste { .. } | LoadExample | Open { .. } | OpenKept(_) | Remove(_)
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Setting {
    Correct(Correction),
    Undo(Correction),
    Repository(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Incoming {
    pub name: String,
    pub url: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Destination {
    Clipboard,
    File,
}

/// All that decides what the page is shown. The newest one wins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Showing {
    pub view: View,
    pub lists: [ListOptions; 3],
    pub target: Target,
    /// How many items to send on each side of the target.
    pub reach: u32,
    /// A row once for each press of its "Show more".
    pub longer: Vec<Address>,
}

/// Where in the list to look.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// The same commit as before, wherever it is now.
    #[default]
    Same,
    Top,
    /// An item that the list was scrolled to.
    Item(u32),
    /// The first match in a bar of the overview.
    Bar(u8),
    /// The commit so many rows from this one, which takes the keyboard's focus.
    Step(Option<Address>, i32),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The summary is left out if it hasn't changed.
    Shown(Option<Box<Summary>>, Window),
    Progress(Progress),
    Notice(Notice),
    /// These files, one blob each, for the page to hand back if this worker dies.
    Hold(Vec<Fingerprint>),
    /// Files of a link that this browser doesn't have.
    Missing(Vec<FileRef>),
    /// A link's data couldn't be read, so nothing was changed.
    LinkRefused(Notice),
    /// The view in a saved file.
    Restore(Box<View>),
    /// What was kept with the files that were just added.
    Settings {
        corrections: Vec<Correction>,
        repository: String,
    },
    Kept(Vec<KeptFile>),
    Suggestions(Completion, Vec<Suggestion>),
    Offer(Offer),
    /// Text for the clipboard, and what to call it.
    Copy(String, String),
    /// A name for the blob.
    Download(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub name: String,
    pub percent: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptFile {
    pub file: FileRef,
    pub commits: usize,
    pub day: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub text: String,
    pub detail: String,
}

/// The makings of each kind of link. Data that no link could hold is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub all: Option<String>,
    pub matching: Option<String>,
    /// Each mark on a loaded commit, and whether that commit matches.
    pub marks: Vec<(Address, Mark, bool)>,
}
