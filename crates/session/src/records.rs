//! The records in the browser's storage. These types are the format, which `docs/links.md` describes.

use std::fmt::Display;

use engine::saved::upgrade;
use model::{
    Address, Choice, Correction, Decision, Decisions, FileRef, Fingerprint, Fullness, LinkPattern,
    Mark, Origin, Outcome, Place,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::storage::{Key, Table, Write};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileRecord {
    pub fingerprint: String,
    pub name: String,
    pub commits: usize,
    /// A line that tells the file from others of the same name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// The file is a build's log, and has no commits.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_log: bool,
    /// For a run, the fingerprint of the baseline that it last had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
    /// Seconds since 1970.
    pub opened: i64,
    /// Where the blob came from, if there is one and that is known.
    pub origin: Option<Origin>,
    /// How many of the blob's commits have a diff.
    pub diffs: usize,
    /// The names of the texts in which its commits' paths or diffs came later. Each has a blob.
    #[serde(rename = "fetched_diffs", skip_serializing_if = "Vec::is_empty")]
    pub later_changes: Vec<String>,
    /// Commits are known to be missing from it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub incomplete: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub excerpt: bool,
    /// Each is an address, and whether a commit starts there.
    pub corrections: Vec<(String, bool)>,
    pub repository: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub link_patterns: Vec<String>,
    /// Oldest first. Each is the chosen failure's index, a word for what was decided, and a commit's address.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<(Option<u32>, String, String)>,
    /// A link's fragment, for a log of which only a ranking has come. It then has no blob.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ranking: Option<String>,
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

    fn parse(json: Option<String>) -> Option<Self> {
        let mut fields = serde_json::from_str(&json?).ok()?;
        upgrade::file_record(&mut fields);
        serde_json::from_value(serde_json::Value::Object(fields)).ok()
    }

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
    pub fn file(&self) -> Option<FileRef> {
        Some(FileRef {
            name: self.name.clone(),
            fingerprint: Fingerprint::parse(&self.fingerprint)?,
        })
    }

    /// `None` for a copy of unknown origin, which any other is better than.
    pub fn fullness(&self) -> Option<Fullness> {
        Some(Fullness {
            diffs: self.diffs,
            origin: self.origin?,
        })
    }

    pub fn set_fullness(&mut self, Fullness { diffs, origin }: Fullness) {
        (self.origin, self.diffs) = (Some(origin), diffs);
    }

    pub fn change_key(file: impl Display, name: &str) -> String {
        format!("{file}/{name}")
    }

    pub fn change_keys(&self) -> Vec<String> {
        let key = |name: &String| Self::change_key(&self.fingerprint, name);
        self.later_changes.iter().map(key).collect()
    }

    pub fn blob_keys(&self) -> Vec<String> {
        [vec![self.fingerprint.clone()], self.change_keys()].concat()
    }

    /// Adds the user's work from an earlier record of the same file. Where the two disagree, this one wins.
    pub fn add_work_of(&mut self, earlier: &Self) {
        fn join<T: Clone + PartialEq>(own: &mut Vec<T>, earlier: &[T]) {
            let others: Vec<_> = earlier
                .iter()
                .filter(|it| !own.contains(it))
                .cloned()
                .collect();
            own.splice(..0, others);
        }
        join(&mut self.corrections, &earlier.corrections);
        join(&mut self.decisions, &earlier.decisions);
        join(&mut self.later_changes, &earlier.later_changes);
        join(&mut self.link_patterns, &earlier.link_patterns);
        self.baseline = self.baseline.take().or(earlier.baseline.clone());
        if self.repository.is_empty() {
            self.repository.clone_from(&earlier.repository);
        }
    }

    pub fn link_patterns(&self) -> Vec<LinkPattern> {
        let read = |pattern: &String| LinkPattern::parse(pattern).ok();
        self.link_patterns.iter().filter_map(read).collect()
    }

    pub fn decisions(&self) -> Decisions {
        let read = |(chosen, word, commit): &(Option<u32>, String, String)| {
            let commit = Address::parse(commit);
            let decision = match &word[..] {
                "out" => Decision::RuleOut(commit),
                "in" => Decision::RuleIn(commit),
                "start" => Decision::StartBisecting,
                "stop" => Decision::StopBisecting,
                "withdrawn" => Decision::Withdraw(commit),
                word => Decision::Record(commit, Outcome::from_word(word)?),
            };
            Some((*chosen, decision))
        };
        Decisions(self.decisions.iter().filter_map(read).collect())
    }

    pub fn set_decisions(&mut self, decisions: Decisions) {
        let write = |(chosen, decision)| {
            let (word, commit) = match decision {
                Decision::RuleOut(commit) => ("out", commit),
                Decision::RuleIn(commit) => ("in", commit),
                Decision::StartBisecting => ("start", Address::default()),
                Decision::StopBisecting => ("stop", Address::default()),
                Decision::Withdraw(commit) => ("withdrawn", commit),
                Decision::Record(commit, outcome) => (outcome.word(), commit),
            };
            (chosen, word.into(), commit.to_string())
        };
        self.decisions = decisions.0.into_iter().map(write).collect();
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
