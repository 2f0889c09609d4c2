//! A commit as a file describes it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Date, Landmark};
use crate::{
    diff::{Diff, Size},
    gate,
};

/// One commit on its way into or out of the store. What the file doesn't say is `None` or empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Commit<'a> {
    /// A lower-case hash, whole or short, or a revision number.
    pub id: Option<Cow<'a, str>>,
    /// Lines end in `\n` and have no trailing white space; the first and last are not blank.
    pub message: Cow<'a, str>,
    /// The name, never the e-mail address.
    pub author: Option<Cow<'a, str>>,
    /// It only goes into the store, where it shows which names are one person's. It is never written out.
    pub author_email: Option<Cow<'a, str>>,
    /// When it was written: the author's date, where a file has two.
    pub date: Option<Date>,
    /// When it was committed, which for a rebased or mailed commit is later.
    pub landed: Option<Date>,
    /// Its tags, the branches whose head it is, and the build that it came in.
    pub landmarks: Vec<Landmark>,
    pub paths: Vec<Cow<'a, str>>,
    /// From the diff, or else from the file's statistics.
    pub size: Option<Size>,
    pub diff: Option<Diff>,
    /// The ids of its parents, the first one first. It is empty for a root commit, and `None` if
    /// the file doesn't say.
    pub parents: Option<Vec<Cow<'a, str>>>,
    /// The file shows that it is a merge, whether or not it names the parents. A drawn graph may
    /// show just one of a merge's parents, if it doesn't list the other.
    pub merge: bool,
    /// The repository's web address, as in `https://github.com/llvm/circt`.
    pub repository: Option<Cow<'a, str>>,
    /// The commit's index in its file. In text with no separators it is the number of non-blank
    /// lines above the commit instead, so that it stays the same when the boundary model is trained
    /// again.
    pub place: u32,
    /// The places of paragraphs whose boundary was a close call. `place` itself is a doubtful start.
    pub doubts: Vec<u32>,
}

impl Commit<'_> {
    pub fn subject(&self) -> &str {
        self.message.split('\n').next().unwrap_or_default()
    }

    /// Its parents, unless some are known to be missing.
    pub fn all_parents(&self) -> Option<&[Cow<'_, str>]> {
        let parents = self.parents.as_deref();
        parents.filter(|ids| !self.merge || ids.len() > 1)
    }

    /// The date that lists show: when it landed or, if the file doesn't say, when it was written.
    pub fn time(&self) -> Option<Date> {
        self.landed.or(self.date)
    }

    /// The commit with its secrets masked, ready to be shared. The diff is packed, so whoever
    /// unpacks it must mask it.
    pub fn masked(mut self) -> Self {
        for landmark in &mut self.landmarks {
            landmark.name = gate::masked(std::mem::take(&mut landmark.name));
        }
        Self {
            message: gate::masked(self.message),
            author: self.author.map(gate::masked),
            ..self
        }
    }

    pub fn into_owned(self) -> Commit<'static> {
        let own = |text: Cow<str>| Cow::Owned(text.into_owned());
        Commit {
            id: self.id.map(own),
            message: own(self.message),
            author: self.author.map(own),
            author_email: self.author_email.map(own),
            paths: self.paths.into_iter().map(own).collect(),
            repository: self.repository.map(own),
            parents: (self.parents).map(|parents| parents.into_iter().map(own).collect()),
            size: self.size,
            diff: self.diff,
            date: self.date,
            landed: self.landed,
            landmarks: self.landmarks,
            merge: self.merge,
            place: self.place,
            doubts: self.doubts,
        }
    }
}

/// The order in which a file lists its commits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    #[default]
    OldestFirst,
    NewestFirst,
    /// Both ways, as in a Jenkins job's builds; the dates or the builds say what landed first.
    Mixed,
}
