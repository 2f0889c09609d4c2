//! The records in the browser's storage. These types are the format, which `docs/links.md` describes.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::storage::{Key, Table, Write};
use crate::model::{Correction, Mark, Place};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileRecord {
    pub fingerprint: String,
    pub name: String,
    pub commits: usize,
    /// Tells it from other files of its name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// The file is a build's log, and has no commits.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_log: bool,
    /// Seconds since 1970.
    pub opened: i64,
    /// The blob is the file itself, and not a copy of its commits.
    pub original: bool,
    /// Where a copy came from. A record without it may have corrections made in its copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copied_from: Option<Origin>,
    /// Each is an address, and whether a commit starts there.
    pub corrections: Vec<(String, bool)>,
    pub repository: String,
}

/// Where a file's blob came from. The later ones hold more: a link has no e-mail addresses or diffs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Link,
    SavedFile,
    Original,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MarkRecord {
    pub address: String,
    pub starred: bool,
    pub reviewed: bool,
    pub note: String,
    /// The fingerprints of the files that its commit is in. It is forgotten with the last of them.
    pub files: Vec<String>,
}

pub trait Record: Serialize + DeserializeOwned {
    const TABLE: Table;

    fn id(&self) -> &str;

    fn key(id: impl ToString) -> Key {
        (Self::TABLE, id.to_string())
    }

    fn parse(json: Option<String>) -> Option<Self> {
        serde_json::from_str(&json?).ok()
    }

    fn put(&self) -> Write {
        let json = serde_json::to_string(self).expect("a record is plain data");
        Write::Put(Self::key(self.id()), json)
    }
}

impl Record for FileRecord {
    const TABLE: Table = Table::Files;

    fn id(&self) -> &str {
        &self.fingerprint
    }
}

impl Record for MarkRecord {
    const TABLE: Table = Table::Marks;

    fn id(&self) -> &str {
        &self.address
    }
}

impl FileRecord {
    pub fn origin(&self) -> Option<Origin> {
        if self.original {
            Some(Origin::Original)
        } else {
            self.copied_from
        }
    }

    pub fn set_origin(&mut self, origin: Origin) {
        self.original = origin == Origin::Original;
        self.copied_from = Some(origin).filter(|_| !self.original);
    }

    pub fn corrections(&self) -> impl Iterator<Item = Correction> {
        let read = |(at, starts): &(String, bool)| {
            Some(Correction {
                at: Place::parse(at)?,
                starts: *starts,
            })
        };
        self.corrections.iter().filter_map(read)
    }
}

impl MarkRecord {
    pub fn mark(&self) -> Mark {
        Mark {
            starred: self.starred,
            reviewed: self.reviewed,
            note: self.note.clone(),
        }
    }

    pub fn set_mark(&mut self, mark: Mark) {
        (self.starred, self.reviewed, self.note) = (mark.starred, mark.reviewed, mark.note);
    }

    pub fn add_files(&mut self, files: impl IntoIterator<Item = impl ToString>) {
        self.files
            .extend(files.into_iter().map(|file| file.to_string()));
        self.files.sort_unstable();
        self.files.dedup();
    }
}
