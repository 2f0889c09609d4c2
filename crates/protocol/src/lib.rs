//! What the page and the engine both speak: a `query`, a `link`, and the requests and replies that pass
//! between page and worker. Page and worker come from one build, so only links need a version.

mod blob;
mod diff;
mod failure;
mod jobs;
pub mod link;
mod overview;
mod preview;
pub mod query;
pub mod repository;
mod rows;
mod share;
mod summary;
#[cfg(feature = "wire")]
pub mod wire;

use model::{
    Address, Decisions, FileRef, Fingerprint, LogLine, MarkEdit, MarkList, Notice, View,
    remote::{Head, NetworkError},
};
use serde::{Deserialize, Serialize};

use crate::query::Completion;

pub use blob::Blob;
pub use diff::{ChangedFile, DiffRow, DiffWindow, FileOf, MatchingChange, OpenFile, Pointer, Run};
pub use failure::{
    Arrangement, LoadedLogs, LogArrival, LogSummary, RunFile, RunQuestion, RunRole, ShownFailure,
    ShownJob,
};
pub use jobs::{
    Decided, Destination, DiffsJob, Example, Incoming, Job, LinkFiles, Missing, Refused, Report,
    Settings, UrlContent, UrlJob,
};
pub use overview::{Axis, Bar, FileSpan, Overview, Stretch, Zoom};
pub use preview::{
    CherryPick, NoCherryPick, NotesLine, NotesPreview, NotesShape, PickCommand, Preview,
};
pub use rows::{
    Arc, Body, BodyBlock, Chip, Colour, Content, Heading, Href, Item, Marker, Nesting, Relation,
    Role, Row, Scroll, Shape, Span, Split, When, Window,
};
pub use share::{LinkData, ShareData, SharedMark};
pub use summary::{
    DiffsToFetch, Extent, FacetList, FacetValue, FileSummary, Gist, Guess, Lately, List,
    ListOptions, Reading, Reviewed, Summary,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Each is answered by one `Reply::Done`, even if it is cancelled.
    Job(Job),
    /// Gives up the loads and exports that have been asked for so far.
    Cancel,
    /// The page is empty, so the worker has time to get ready for a load.
    WarmUp,
    /// Answers `Reply::AwaitingPaint`.
    Painted,
    /// Answers `Reply::Get`. The blob is the body.
    Got {
        url: String,
        head: Result<Head, NetworkError>,
    },
    Show(Box<Showing>),
    Complete(Completion),
    Mark(Address, MarkEdit),
    /// Ticks or unticks all the matches. It is answered by `Reply::Reviewed`.
    ReviewMatches(bool),
    Review(Vec<Address>, bool),
    SetSentMarks(MarkList),
    KeepSentMarks,
    CopyMessage(Address),
    /// Asks for the lines of this job's log that have these numbers.
    LogLines(u32, std::ops::Range<u32>),
}

/// Ticking is limited because each tick is a record in storage, which every visit reads.
pub const MOST_TICKED_AT_ONCE: usize = 10_000;

/// Everything that decides which rows and counts the page is sent. A newer one replaces an older one,
/// even if that hasn't been answered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Showing {
    pub view: View,
    pub lists: [ListOptions; List::ALL.len()],
    pub target: Target,
    /// How many items fit in the list's frame.
    pub screenful: u32,
    /// The rows on which "Show more" has been pressed, once for each press.
    pub lengthened: Vec<Address>,
    pub open_files: Vec<OpenFile>,
    /// Times are shown in UTC, and not in the user's time zone.
    pub in_utc: bool,
    pub zoom: Option<Zoom>,
    /// The user has chosen to keep the commits in the page's URL.
    pub wants_url_data: bool,
    /// The user is pointing at the facets, so each keeps the values that it has, in their order.
    pub holds_facets: bool,
    /// `None` while there is no side pane.
    pub pane: Option<Pane>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pane {
    /// The commit to show. If it isn't listed, the pane shows the list's first commit.
    pub commit: Option<Address>,
    /// The commit whose files the user last opened or closed. Any other has its first few open.
    pub open_files: Option<(Address, Vec<OpenFile>)>,
}

/// Where in the list to look.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// The same commit as before, wherever it is now.
    #[default]
    Same,
    Top,
    /// This commit, which is being read, or else the nearest one that is listed.
    Near(Address),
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
    /// The top of the list, while the search of the rest goes on.
    FirstRows(Window),
    /// The oldest job is over, and its result has been shown.
    Done(Box<Report>),
    Progress(Progress),
    /// A long load pauses until the page has painted its first rows.
    AwaitingPaint,
    /// A load needs this URL, whose host the user has approved.
    Get(String),
    /// Any notices about the file of this name no longer hold, as when it has been fetched again.
    Outdated(String),
    Notice(Notice),
    /// These files, one blob each, for the page to hand back after Back, or if this worker dies.
    Hold(Vec<Fingerprint>),
    Kept(Vec<KeptFile>),
    /// The repository that the worker can now read, if any.
    Repository(Option<repository::Repository>),
    /// A mark has been stored, for the first time since the page was opened.
    MarkStored,
    /// These commits have been ticked, or unticked.
    Reviewed(Vec<Address>, bool),

    /// The latest forgotten file that can be brought back, and how many marks were forgotten with it.
    Forgot {
        name: String,
        marks: usize,
    },
    Suggestions(Completion, Vec<Suggestion>),
    ShareData(ShareData),
    Preview(Preview),
    /// The run and the baseline that the worker now holds.
    Log(Box<LoadedLogs>),
    Ask(Box<RunQuestion>),
    /// A job, and some lines of its log.
    LogLines(u32, Vec<LogLine>),
    /// `name` says what the text is, as in "Markdown".
    Copy {
        text: String,
        name: String,
    },
    /// The blob, to be saved under this name.
    Download(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// As in "Reading changes.txt".
    pub label: String,
    pub percent: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptFile {
    pub file: FileRef,
    pub commits: usize,
    pub is_log: bool,
    /// It is the file itself, and no copy from a link or a saved file.
    pub is_original: bool,
    pub extent: Extent,
    pub decisions: Decisions,
    /// A link's fragment, if all that is kept of a log is a ranking that came without it.
    pub ranking: Option<String>,
    /// A line that tells the file from others of the same name.
    pub description: String,
    pub day: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub text: String,
    pub detail: String,
}
