//! What can happen to the page, and what it can ask of the browser.

use std::rc::Rc;

use model::{
    Address, Aside, Correction, FileRef, Fingerprint, Grouping, LinkPattern, MarkEdit, MarkList,
    Notice, Order, Style,
};
use protocol::{
    Blob, Destination, List, Request, Zoom,
    query::{Completion, Inclusion, Term},
};

use super::{
    Dialog, DiffAction, FailureAction, NamedView, Navigation, Seen, Switch, UrlAction, Width,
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
    /// As `Toggle`, in a facet. The facets then hold still until the pointer leaves them.
    Choose(Term, Inclusion),
    LeaveFacets,
    /// Chooses a landmark as one end of a range, or gives up choosing.
    PickEnd(Option<String>),
    SetRange(String),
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
    ToggleFolder(String),
    LengthenFolder(String),

    SaveView(String),
    ApplyView(NamedView),
    DeleteView(NamedView),
    SetViews(Rc<Vec<NamedView>>),
    /// Another tab has changed what is stored.
    ViewsChanged(Rc<Vec<NamedView>>),
    Flip(Switch),
    Resized(Width),

    SetOrder(Order),
    SetGrouping(Grouping),
    Fold(String),
    /// The list has been scrolled near to the edge of the rows that it has.
    Scrolled {
        first_in_view: u32,
        screenful: u32,
    },
    Saw(Seen),
    /// The reader has come to rest.
    NotePlace,
    Zoom(Zoom),
    JumpToBar(u8),
    JumpTo(Address),
    PutCursor(Address),
    MoveCursor(i32),
    ToggleRow(Address),
    ToggleAll,
    ShowMore(Address),
    Diff(DiffAction),
    PaneDiff(DiffAction),
    ToggleCursorRow,
    StarCursorRow,
    ReviewCursorRow,
    RuleOutCursorRow,
    NoteCursorRow,
    Mark(Address, MarkEdit),
    /// The text in the note's editor. It is saved when that closes.
    TypeNote(String),
    /// Ticks or unticks every match.
    ReviewMatches(bool),
    Review(Vec<Address>, bool),
    KeepSentMarks,
    HideSentMarks,
    ShowSentMarks(MarkList),
    Correct(Correction),
    UndoCorrection,
    SetRepository(String),
    SetLinkPatterns(Vec<LinkPattern>),

    Failure(FailureAction),

    Open(Dialog),
    CloseDialog,
    ToggleFacets,
    ToggleSharingOwnMarks,
    ToggleSharingSentMarks,
    Escape,

    ToggleInNotes(Aside),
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

impl From<FailureAction> for Action {
    fn from(action: FailureAction) -> Self {
        Self::Failure(action)
    }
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
    Remember(Switch, bool),
    RememberViews(String),
    TimeToast,
}
