//! What can happen to the page, and what it can ask of the browser.

use web_sys::Blob;

use crate::{
    link::Link,
    model::{
        Address, Correction, FileRef, Fingerprint, Grouping, MarkEdit, Notice, Order, Problem,
        Style,
    },
    protocol::{Destination, List, Request},
    query::{Completion, Stance, Term},
};

#[derive(Clone)]
pub enum Action {
    /// The address has changed: its link, and the link's URLs resolved.
    Navigated(Box<Result<Link, Problem>>, Vec<Remote>),
    ChooseFiles,
    AddFiles(Vec<(String, Blob)>),
    Paste {
        text: String,
        html: String,
    },
    TryExample,
    OpenKept(FileRef),
    Forget(Option<Fingerprint>),
    Remove(FileRef),
    CancelLoading,
    ApproveHost(String),
    Fetched(Remote, Result<Blob, Problem>),
    /// Stops waiting for a link's files.
    GoWithout,
    Dragging(bool),

    Type(String),
    StopTyping,
    Complete(Option<Completion>),
    SetQuery(String),
    Toggle(Term, Stance),
    /// A file's commits that no other file has (`true`), or that another has too.
    Compare(String, bool),
    /// Only the first and last of these bars of the overview, and all between.
    Narrow(usize, usize),
    SearchList(List, String),
    LengthenList(List),
    SetOrder(Order),
    SetGrouping(Grouping),
    Fold(String),
    SetRepository(String),

    /// The list is near the edge of its window: the first item in view, and how many fit.
    Scrolled {
        item: u32,
        reach: u32,
    },
    Saw(Option<(u8, u8)>),
    JumpToBar(u8),
    JumpTo(Address),
    PutCursor(Address),
    MoveCursor(i32),
    ToggleRow(Address),
    ToggleAll,
    ShowMore(Address),
    Mark(Address, MarkEdit),
    /// One of these for the row under the cursor.
    ToggleCursorRow,
    StarCursorRow,
    ReviewCursorRow,
    NoteCursorRow,
    KeepSentMarks,
    DropSentMarks,
    Correct(Correction),
    Undo,

    Open(Dialog),
    CloseDialog,
    ToggleFacets,
    ToggleSharingMarks,
    Escape,
    ToggleTextInAddress,
    Export(Style, Destination),
    Save,
    /// The text, and what to call it.
    Copy(String, String),
    CopyMessage(Address),
    Say(String),
    HideToast,
    Notify(Notice),
    /// One notice, or all.
    Dismiss(Option<usize>),
    WorkerDied,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    /// The view, or one commit in it.
    Share(Option<Address>),
    Export,
    Help,
    Repository,
    /// The commit, and its note so far.
    Note(Address, String),
}

/// A change file on the web.
#[derive(Clone, Debug, PartialEq)]
pub struct Remote {
    pub url: String,
    pub name: String,
    /// `None` unless the URL is `http` or `https`.
    pub host: Option<String>,
    pub is_same_origin: bool,
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Post(Request, Vec<Blob>),
    RestartWorker,
    Fetch(Remote),
    AbortFetch,
    ChooseFiles,
    Copy(String, String),
    Download(String, Blob),
    RememberTextInAddress(bool),
    TimeToast,
}
