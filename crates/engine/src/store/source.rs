//! A loaded file, apart from its commits.

use std::collections::BTreeMap;

use model::{Direction, Excerpt, FileRef, Fingerprint, Fullness, Kinds, Place, Problem};
use protocol::repository::Range;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub url: Option<String>,
    pub fingerprint: Fingerprint,
    /// What its commits' places are addressed by: the fingerprint's head or, if an earlier file has
    /// the same one, the next free number. The store sets it.
    pub head: u64,
    pub format: String,
    pub direction: Direction,
    /// In a file of several builds, newest first, the place of each build's first commit.
    pub build_starts: Vec<u32>,
    /// Nothing in the file says where commits start, so people may correct that.
    pub guessed_boundaries: bool,
    pub mentions_llvm: bool,
    /// The places where the boundary was a close call, rising.
    pub doubts: Vec<u32>,
    /// For each place that has been corrected, whether a commit started there as the file was read.
    pub starts_as_read: BTreeMap<u32, bool>,
    /// They are saved and shared with the commits, so that whoever gets an incomplete list is told
    /// so.
    pub warnings: Vec<Problem>,
    /// What else the user was told of the file when it was read. It is neither saved nor shared.
    pub remarks: Vec<Problem>,
    /// How full a copy it was when it was read. Diffs that are fetched later don't count.
    pub fullness: Fullness,
    pub has_fetched_diffs: bool,
    /// The command line ran git for it, and so has already marked where a shallow clone is cut off.
    pub is_from_git: bool,
    pub excerpt: Option<Excerpt>,
    /// For each commit of an excerpt, the kinds that it had in the whole list.
    pub known_kinds: Vec<Kinds>,
}

impl Source {
    pub fn file(&self) -> FileRef {
        FileRef {
            name: self.name.clone(),
            fingerprint: self.fingerprint,
        }
    }

    /// It was read from a dropped repository, and so has paths and diffs only for the commits that needed them.
    pub fn is_from_repository(&self) -> bool {
        self.format == model::repository_text::FORMAT
    }

    /// The range that it lists, if it came from a repository of this name.
    pub fn range_in(&self, repository: &str) -> Option<Range> {
        Range::of_source(&self.name, repository).filter(|_| self.is_from_repository())
    }

    /// Why commits are missing from it, if any are known to be.
    pub fn gap(&self) -> Option<&Problem> {
        self.warnings.iter().find(|warning| warning.leaves_gap)
    }

    pub fn is_whole(&self) -> bool {
        self.gap().is_none() && self.excerpt.is_none()
    }

    pub fn place(&self, number: u32) -> Place {
        Place {
            head: self.head,
            number,
        }
    }

    /// How many of the file's builds start at or before a place. It is higher for an older build.
    pub fn builds_up_to(&self, place: u32) -> usize {
        self.build_starts.partition_point(|&start| start <= place)
    }

    /// Whether the boundary here was a close call that no person has settled.
    pub fn is_doubtful(&self, place: u32) -> bool {
        self.doubts.binary_search(&place).is_ok() && !self.starts_as_read.contains_key(&place)
    }

    /// Whether a place means the same commit in both: they are copies or excerpts of one file.
    pub fn shares_places_with(&self, other: &Source) -> bool {
        self.fingerprint == other.fingerprint
            || self.fingerprint.head == other.fingerprint.head
                && (self.excerpt.is_some() || other.excerpt.is_some())
    }
}
