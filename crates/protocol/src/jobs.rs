//! The requests that take time, and how each ended. The worker does them one at a time, in order,
//! so an export never sees half of a load.

use model::{
    Address, Correction, Decision, FileRef, Fingerprint, LinkPattern, MarkList, Place, Style, View,
    gate, remote::Refusal,
};
use serde::{Deserialize, Serialize};

use super::{
    Arrangement, RunRole,
    repository::{Folder, Range, Scope},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// Adds the user's own files, one for each blob.
    Load(Vec<Incoming>),
    Paste {
        text: String,
        html: String,
    },
    LoadExample(Example),
    /// Adds the file of this name, which was refused as no list of changes, or could be a log.
    ReadAnyway(String),
    /// Takes as the log the file of this name, which could have been a list too.
    ReadAsLog(String),
    OpenKept(FileRef),
    /// Replaces the loaded files with a link's.
    Open(LinkFiles),
    LoadUrl(UrlJob),
    FetchDiffs(DiffsJob),
    /// Opens a repository, with a blob for each of its files, and lists its current branch.
    OpenRepository(Folder),
    /// Lists these ranges of the open repository, in place of those that are loaded.
    ListRanges(Vec<Range>),
    /// Reads paths or diffs from the open repository.
    ReadChanges(Scope),
    /// Stops waiting for the files that the open link lacks.
    GoWithout,
    Remove(FileRef),
    /// Takes the blobs as logs, whatever they look like.
    LoadLogs(Vec<Incoming>, RunRole),
    /// Opens, closes or regroups the run and its baseline. The blobs are of the files that the page still has.
    Arrange(Box<Arrangement>, Vec<Fingerprint>),

    KeepSettings(Settings),
    KeepDecisions(Decided),
    Forget(Fingerprint),
    /// Undoes the latest `Forget` that hasn't been undone.
    Unforget,
    ForgetEverything,

    Share,
    /// Copies the failure and its suspects as Markdown.
    Report,
    Preview,
    Export(Style, Destination),
    Save {
        with_diffs: bool,
    },
}

impl Job {
    /// Whether it writes out what is loaded.
    pub fn is_export(&self) -> bool {
        matches!(
            self,
            Self::Share | Self::Report | Self::Preview | Self::Export(..) | Self::Save { .. }
        )
    }
}

/// The first screen has one for each job.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Example {
    Timeline,
    RedBuild,
    Branches,
    ReleaseNotes,
}

impl Example {
    /// The name of the file to pick from, in `Branches`.
    pub const UPSTREAM: &str = "made-up upstream";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Incoming {
    pub name: String,
    pub url: Option<String>,
}

impl Incoming {
    /// A URL that holds a secret is forgotten here, so that it reaches no link and not the address bar.
    /// Its file is then shared and reopened as a dropped one is.
    pub fn fetched(name: String, url: &str) -> Self {
        Self {
            name: gate::masked(name),
            url: (!gate::holds_secret(url)).then(|| url.into()),
        }
    }
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            url: None,
        }
    }
}

/// A URL to load. The user has approved the host that this contacts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UrlJob {
    pub url: String,
    pub wanted: UrlContent,
    /// What its logs are to be.
    pub role: RunRole,
    pub page_origin: String,
    /// The open link names the URL. Otherwise the user has added it.
    pub is_for_link: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum UrlContent {
    /// The changes and, if the URL is of a failed build, its log.
    All,
    Changes,
    /// Whatever the URL gives is read as a log.
    Log,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffsJob {
    /// `None` stands for the top suspects.
    pub commit: Option<Address>,
    /// The host that the user has approved. Diffs on any other are not fetched.
    pub host: String,
    pub page_origin: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refused {
    pub refusal: Refusal,
    /// The job for "Try again", if that could help.
    pub retry: Option<Job>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkFiles {
    pub files: Vec<FileRef>,
    pub data: Option<String>,
    /// The corrections in the link's view. They are needed to upgrade the data of an older link.
    pub corrections: Vec<Correction>,
    /// The link's URLs. Files that were loaded from them stay, and each other URL gets a job of its own.
    pub urls: Vec<String>,
    /// The files whose blobs come with the job, in case storage doesn't have them.
    pub held: Vec<Fingerprint>,
    /// False for Back, Forward and a reload, which must not store a file that has been forgotten.
    pub is_first_visit: bool,
}

/// What to store with a log or, for a bisection that has no log, with a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decided {
    pub file: Fingerprint,
    pub chosen: Option<u32>,
    pub decisions: Vec<Decision>,
    /// For a ranking that came without its log: a name for it, and the ranking as a link's fragment. It is kept
    /// in the log's place until that comes.
    pub ranking: Option<(String, String)>,
}

/// What to store of the view with the loaded files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The places whose stored corrections are replaced by those in `corrections`.
    pub places: Vec<Place>,
    pub corrections: Vec<Correction>,
    pub repository: String,
    pub link_patterns: Vec<LinkPattern>,
    /// Otherwise the repository and the patterns go only to files that have none.
    pub replaces_links: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Destination {
    Clipboard,
    File,
}

/// How a job ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Some file couldn't be read, and a notice has said why.
    pub failed: bool,
    /// It made way for the jobs behind it, and can be asked for again.
    pub is_unfinished: bool,
    /// A host didn't give all that was asked for.
    pub refused: Option<Refused>,
    /// `None` if the open link lacks no file.
    pub missing: Option<Missing>,
    /// The view in a saved file that was loaded.
    pub saved_view: Option<View>,
    /// Marks from a saved file that are not the user's own.
    pub sent_marks: MarkList,
    /// What was stored with the files that the user has added.
    pub kept_corrections: Vec<Correction>,
    pub kept_repository: Option<String>,
    pub kept_link_patterns: Vec<LinkPattern>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Missing {
    /// The link's files that this browser lacks.
    pub files: Vec<FileRef>,
    /// All the link's files, in its order.
    pub of: Vec<FileRef>,
}
