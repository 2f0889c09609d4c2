//! changeline's own file: commits, and perhaps a view and marks, as gzipped JSON Lines.
//! A link's data is one of these too. `docs/links.md` has the format.

mod read;
mod write;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub use read::{Reader, list_files, starts_saved_file};
pub use write::{Contents, from_link_data, to_file, to_link_data};

const VERSION: u32 = 1;
/// What a link's data may inflate to; far more than the longest link holds of real messages.
pub const LINK_BYTES: u64 = 32 << 20;

// These types are the format, so they stay apart from the model's and change only with `VERSION`.

#[derive(Serialize, Deserialize)]
struct Header {
    changeline: u32,
    /// A link's fragment, for the view and the marks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line<'a> {
    File(File),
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
    guessed: bool,
    #[serde(skip_serializing_if = "is_default")]
    llvm: bool,
    #[serde(skip_serializing_if = "is_default")]
    doubts: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    warnings: Vec<(Option<u64>, String)>,
    /// How many commits the whole list had, and the query.
    #[serde(skip_serializing_if = "is_default")]
    excerpt: Option<(usize, String)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedCommit<'a> {
    place: u32,
    #[serde(skip_serializing_if = "is_default")]
    id: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    author: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    date: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    paths: Vec<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    repository: Option<Cow<'a, str>>,
    /// `merge`, and in an excerpt all that held in the whole list.
    #[serde(skip_serializing_if = "is_default")]
    is: Vec<Cow<'a, str>>,
    message: Cow<'a, str>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
