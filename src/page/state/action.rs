//! What can happen to the page, and what it can ask of the browser.

use super::{Dialog, DiffAction, FailureAction, Navigation, UrlAction};
use crate::{
    model::{
        Address, Correction, FileRef, Fingerprint, Grouping, MarkEdit, MarkList, Notice, Order,
        Style,
    },
    protocol::{Blob, Destination, List, Request},
    query::{Completion, Inclusion, Term},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Navigated(Box<Navigation>),
    ApproveHost(String),
    /// Stops waiting for a link's files or hosts.
    GoWithout,
    RetryLink,
    Url(UrlAction),

    ChooseFiles,
    /// Each file's name and contents.
    AddFiles(Vec<(String, Blob)>),
    Paste {
        text: String,
        html: String,
    },
    TryExample,
    /// Reads the refused file of this name.
    ReadAnyway(String),
    OpenKept(FileRef),
    Remove(FileRef),
    Forget(Fingerprint),
    Unforget,
    ForgetEverything,
    /// Gives up whatever is being loaded or exported.
    Cancel,
    Dragging(bool),
    Painted,
    WorkerDied,

    Type(String),
    StopTyping,
    Complete(Option<Completion>),
    SetQuery(String),
    Toggle(Term, Inclusion),
    /// Shows the commits of a file that no other file has, or else those that another has too.
    Compare {
        file: String,
        only_here: bool,
    },
    /// Shows only these bars of the overview.
    Narrow {
        first: usize,
        last: usize,
    },
    SearchList(List, String),
    LengthenList(List),

    SetOrder(Order),
    SetGrouping(Grouping),
    Fold(String),
    /// The list has been scrolled near to the edge of the rows that it has.
    Scrolled {
        first_in_view: u32,
        screenful: u32,
    },
    /// The rows in view fall in these bars of the overview.
    Saw(Option<(u8, u8)>),
    JumpToBar(u8),
    JumpTo(Address),
    PutCursor(Address),
    MoveCursor(i32),
    ToggleRow(Address),
    ToggleAll,
    ShowMore(Address),
    Diff(DiffAction),
    ToggleCursorRow,
    StarCursorRow,
    ReviewCursorRow,
    NoteCursorRow,

    Mark(Address, MarkEdit),
    KeepSentMarks,
    HideSentMarks,
    ShowSentMarks(MarkList),
    Correct(Correction),
    UndoCorrection,
    SetRepository(String),

    Failure(FailureAction),

    Open(Dialog),
    CloseDialog,
    ToggleFacets,
    ToggleSharingOwnMarks,
    ToggleSharingSentMarks,
    Escape,
    ToggleTextInUrl,
    Export(Style, Destination),
    Save {
        with_diffs: bool,
    },
    /// `name` says what the text is, as in "Link".
    Copy {
        text: String,
        name: String,
    },
    CopyMessage(Address),
    Say(String),
    HideToast,
    Notify(Notice),
    /// One notice, or all.
    Dismiss(Option<usize>),
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Post(Request, Vec<Blob>),
    RestartWorker,
    /// Answered by `Action::Painted`.
    AwaitPaint,
    /// Answered by `Action::Navigated`.
    ReadLocation,
    /// Answered by `UrlAction::Fetched`, unless it is aborted.
    Fetch(String),
    AbortFetch,
    ChooseFiles,
    /// Text for the clipboard will come from the worker. Some browsers must be told during the click.
    ExpectCopy,
    Copy {
        text: String,
        name: String,
    },
    Download(String, Blob),
    /// Asks the browser not to clear this site's storage of its own accord.
    PersistStorage,
    RememberTextInUrl(bool),
    TimeToast,
}
