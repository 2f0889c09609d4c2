//! changeline's own file: commits, and perhaps a view and marks, as gzipped JSON Lines.
//! A link's data is one of these too. `docs/links.md` has the format.

mod link_data;
mod read;
pub mod upgrade;
mod write;

use std::borrow::Cow;

use model::LandmarkKind;
use serde::{Deserialize, Serialize};

pub use link_data::{from_link_data, list_files};
pub use write::Purpose;

pub(crate) use link_data::{LINK_BYTES, to_link_data};
pub(crate) use read::{Part, Reader};
pub(crate) use write::Writer;

const LANDMARK_KINDS: [(LandmarkKind, &str); 3] = [
    (LandmarkKind::Tag, "tag"),
    (LandmarkKind::Branch, "branch"),
    (LandmarkKind::Build, "build"),
];

const VERSION: u64 = 3;

// These types are the format, so they stay apart from the model's and change only with `VERSION`.

#[derive(Serialize, Deserialize)]
struct Header {
    changeline: u64,
    /// A link's fragment, for the view and the marks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line<'a> {
    File(File),
    /// Whole lines of the next commit's diff. A long one takes several.
    Diff(String),
    Commit(SavedCommit<'a>),
    End,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct File {
    name: String,
    fingerprint: String,
    format: String,
    #[serde(skip_serializing_if = "is_default")]
    newest_first: bool,
    #[serde(skip_serializing_if = "is_default")]
    mixed_order: bool,
    #[serde(skip_serializing_if = "is_default")]
    build_starts: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    guessed: bool,
    #[serde(skip_serializing_if = "is_default")]
    llvm: bool,
    #[serde(skip_serializing_if = "is_default")]
    doubts: Vec<u32>,
    /// Each is a line number and a cause.
    #[serde(skip_serializing_if = "is_default")]
    warnings: Vec<(Option<u64>, String)>,
    /// The same, for the warnings which say that commits are missing.
    #[serde(skip_serializing_if = "is_default")]
    gaps: Vec<(Option<u64>, String)>,
    /// For an excerpt: how many commits the whole list had, and the query that chose these.
    #[serde(skip_serializing_if = "is_default")]
    excerpt: Option<(usize, String)>,
    /// For an excerpt of an excerpt: the queries that made the earlier ones.
    #[serde(skip_serializing_if = "is_default")]
    earlier_queries: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedCommit<'a> {
    place: u32,
    #[serde(skip_serializing_if = "is_default")]
    id: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    parents: Option<Vec<Cow<'a, str>>>,
    #[serde(skip_serializing_if = "is_default")]
    author: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    date: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    landed: Option<String>,
    /// Each is `tag`, `branch` or `build`, and a name.
    #[serde(skip_serializing_if = "is_default")]
    landmarks: Vec<(Cow<'a, str>, String)>,
    #[serde(skip_serializing_if = "is_default")]
    paths: Vec<Cow<'a, str>>,
    /// Lines added, and lines removed.
    #[serde(skip_serializing_if = "is_default")]
    size: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "is_default")]
    repository: Option<Cow<'a, str>>,
    /// The `is:` words that can't be worked out again: `merge` and, in an excerpt, all that held in the whole list.
    #[serde(skip_serializing_if = "is_default")]
    is: Vec<Cow<'a, str>>,
    message: Cow<'a, str>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
