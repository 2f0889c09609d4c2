//! What goes into the reducer, and what comes out of it.

use protocol::{Blob, Request, Target};

use super::{FileAction, LinkAction, NoticeAction, WorkerAction, parts::*};

macro_rules! actions {
    ($($part:ident($action:ty),)*) => {
        /// An action of any part. Each part's own enum converts into it.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Action {
            $($part($action),)*
        }

        $(impl From<$action> for Action {
            fn from(action: $action) -> Self {
                Self::$part(action)
            }
        })*
    };
}

actions! {
    Diff(DiffAction),
    Export(ExportAction),
    Facet(FacetAction),
    Failure(FailureAction),
    File(FileAction),
    Filter(FilterAction),
    Layout(LayoutAction),
    Link(LinkAction),
    List(ListAction),
    Mark(MarkAction),
    Notice(NoticeAction),
    Overlay(OverlayAction),
    Preference(PreferenceAction),
    Repository(RepositoryAction),
    Row(RowAction),
    Setting(SettingAction),
    Url(UrlAction),
    Worker(WorkerAction),
}

/// What the reducer asks of the browser.
#[derive(Debug, PartialEq)]
pub enum Effect {
    Post(Request, Vec<Blob>),
    /// Posts `State::show_request`, which gathers what every part wants shown.
    Show(Target),
    RestartWorker,
    /// Answered by `WorkerAction::Painted`.
    AwaitPaint,
    /// Answered by `LinkAction::Navigated`.
    ReadLocation,
    /// Does what the browser's Back button does.
    GoBack,
    /// Answered by `LinkAction::NotePlace`, once the reader has stopped moving through the list.
    AwaitRest,
    /// A key has been typed. If more follow quickly, the URL is written only after the last.
    AwaitPauseInTyping,
    /// Answered by `UrlAction::Fetched`, unless it is aborted.
    Fetch(String),
    AbortFetch,
    ChooseFiles,
    ChooseFolder,
    FillFilterBox(String),
    /// Text for the clipboard will come from the worker. Some browsers must be told during the click.
    ExpectCopy,
    Copy {
        text: String,
        name: String,
    },
    Download(String, Blob),
    /// Asks the browser not to clear this site's storage of its own accord.
    PersistStorage,
    /// Stores a preference under its key.
    Remember(&'static str, String),
    /// Answered by `NoticeAction::HideToast` after this many milliseconds.
    TimeToast(u32),
}
