//! The stored commits as one list: repeats merged, relations found, tags coloured.

mod branches;
mod chains;
mod combine;
mod corrections;
mod fixes;
mod guesses;
mod history;
mod landmarks;
mod lookup;
mod palette;
mod picks;
mod ranges;
mod relate;
mod releases;
mod repeats;
mod topics;

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use index_vec::IndexVec;
use model::{AuthorId, FolderId, Kind, Kinds, Precision, SourceId};
use protocol::{Role, repository::Detail};
use serde::{Deserialize, Serialize};

use crate::store::{CommitIndex, Entry, Source, Store};

pub use corrections::{commits_as_read, correct, replace};
pub use history::{GIVES_PARENTS, History, RowSet};
pub use landmarks::{Landmarks, Milestone, package_of};
pub use palette::Palette;
pub use ranges::NoRange;
pub use releases::Release;
pub use topics::Topics;

/// The kinds that depend on the other commits of a list. An excerpt lacks those, so it records these.
const RELATIVE_KINDS: [Kind; 11] = [
    Kind::Revert,
    Kind::Reverted,
    Kind::Reland,
    Kind::Cancelled,
    Kind::Followup,
    Kind::Fixed,
    Kind::Picked,
    Kind::Unfixed,
    Kind::Needed,
    Kind::Duplicate,
    Kind::Uncertain,
];

/// A commit that several files list has one row. A vector that is "by commit" has a value for each
/// stored commit that has been listed so far.
#[derive(Default, Serialize, Deserialize)]
pub struct Timeline {
    /// In input order.
    pub rows: Vec<CommitIndex>,
    /// The part of `rows` that each file was the first to list.
    pub ranges: IndexVec<SourceId, Range<usize>>,
    /// By commit: the row that stands for it.
    pub row_of: Vec<CommitIndex>,
    /// By commit: where it is in `rows`, if it is a row.
    pub positions: Vec<Option<u32>>,
    /// By commit.
    pub kinds: Vec<Kinds>,
    /// By commit: another file has the same id or, where there is none, the same text.
    pub shared: Vec<bool>,
    /// Sorted by row.
    pub other_listings: Vec<OtherListing>,
    /// The user's and the sender's notes on each row, with letter case folded, for `note:`.
    #[serde(skip)]
    pub notes: HashMap<CommitIndex, String>,
    /// The reverts, relands and fixes, sorted by row.
    relations: Vec<Related>,
    /// The same, sorted by row and role, since one row can have any number of them.
    by_role: Vec<Related>,
    changes: picks::Changes,
    /// The rows that follow up a commit that isn't loaded.
    pub follow_absent: HashSet<CommitIndex>,
    /// It lacks the rows of a file that is loading.
    pub history: History,
    pub topics: Topics,
    /// The rows that have ids, sorted by id, each with its id's start.
    by_id: Vec<(u64, CommitIndex)>,
    /// How many of `rows` have been related to each other. The rest are of a file that is loading.
    related: usize,
    pub palette: Palette,
    guesses: Option<guesses::Guesses>,
    pub landmarks: Landmarks,
    pub totals: Totals,
}

/// A file that lists a row, besides the file that holds the row's text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OtherListing {
    pub row: CommitIndex,
    pub source: SourceId,
}

/// A row's part in a relation, and the commit at the other end.
#[derive(Clone, Serialize, Deserialize)]
struct Related {
    row: CommitIndex,
    role: Role,
    other: CommitIndex,
}

/// How many rows there are of each sort, whatever the filter.
#[derive(Default, Serialize, Deserialize)]
pub struct Totals {
    pub authors: IndexVec<AuthorId, u32>,
    pub folders: IndexVec<FolderId, u32>,
    pub sources: IndexVec<SourceId, u32>,
    /// The rows that no other file has.
    pub unshared: IndexVec<SourceId, u32>,
    pub untagged: usize,
    pub has_ids: bool,
    pub has_dates: bool,
    /// Some row has a time of day.
    pub has_times: bool,
    /// Some row has a time of day in a known zone.
    pub has_instants: bool,
    pub lacks_repository: bool,
    /// The rows from a repository whose paths, or whose diffs, haven't been read.
    pub unread_paths: usize,
    pub unread_diffs: usize,
}

impl Timeline {
    pub fn of(store: &mut Store) -> Self {
        store.drop_combined();
        let mut timeline = Self::default();
        repeats::merge_ids(store, &mut timeline);
        timeline.list_new_rows(store);
        repeats::find_copies(store, &mut timeline);
        timeline.history = History::of(store, &timeline);
        timeline.topics = Topics::of(store, &timeline.history);
        timeline.relate(store);
        timeline.add_what_files_know(store);
        timeline.count_totals(store);
        timeline.landmarks = Landmarks::of(store, &timeline.history);
        timeline.related = timeline.rows.len();
        timeline
    }

    /// Lists the commits that have arrived since, without relating them to any other.
    pub fn extend(&mut self, store: &Store) {
        self.row_of
            .extend((self.row_of.len()..store.len()).map(|number| CommitIndex(number as u32)));
        self.list_new_rows(store);
        self.count_totals(store);
    }

    fn list_new_rows(&mut self, store: &Store) {
        let known = self.kinds.len();
        self.positions.resize(store.len(), None);
        self.shared.resize(store.len(), false);
        self.ranges.resize(store.sources.len(), 0..0);
        for block in store
            .blocks
            .iter()
            .filter(|block| block.first as usize >= known)
        {
            self.kinds.extend(&block.kinds);
            if block.combined {
                continue;
            }
            let range = &mut self.ranges[block.source];
            if Range::is_empty(range) {
                range.start = self.rows.len();
            }
            for &row in &self.row_of[block.first as usize..][..block.len()] {
                if self.positions[row.index()].is_none() {
                    self.positions[row.index()] = Some(self.rows.len() as u32);
                    self.rows.push(row);
                }
            }
            range.end = self.rows.len();
        }
    }

    fn add_what_files_know(&mut self, store: &Store) {
        for (id, source) in store.sources.iter_enumerated() {
            let doubts = source
                .doubts
                .iter()
                .filter(|&&place| source.is_doubtful(place));
            // One long message can have thousands of doubts, and is read only for the first.
            let mut last = None;
            let is_first = |&&place: &&u32| {
                let commit = store.last_starting_by(id, place).map(Entry::index);
                std::mem::replace(&mut last, commit) != commit
            };
            for entry in doubts
                .filter(is_first)
                .filter_map(|&place| store.holding(id, place))
            {
                self.kinds[entry.index().index()].insert(Kind::Uncertain);
            }
            for (commit, known) in store.commits_of(id).zip(&source.known_kinds) {
                let kinds = &mut self.kinds[self.row_of[commit.index()].index()];
                RELATIVE_KINDS
                    .iter()
                    .for_each(|&kind| kind.set_in(kinds, known.contains(kind)));
            }
        }
    }

    pub fn count_totals(&mut self, store: &Store) {
        self.palette = Palette::of(store, &self.rows);

        let mut totals = Totals {
            authors: store.words.authors.zeros(),
            folders: store.words.folders.zeros(),
            sources: store.sources.iter().map(|_| 0).collect(),
            unshared: store.sources.iter().map(|_| 0).collect(),
            ..Totals::default()
        };
        let has_repository = store.sources.iter().any(Source::is_from_repository);
        for &row in &self.rows {
            let entry @ Entry { block, offset, .. } = store.entry(row);
            entry
                .author_id()
                .into_iter()
                .for_each(|author| totals.authors[author] += 1);
            entry
                .folders()
                .iter()
                .for_each(|&folder| totals.folders[folder] += 1);
            totals.sources[block.source] += 1;
            totals.unshared[block.source] += u32::from(!self.shared[row.index()]);
            totals.untagged += usize::from(self.kinds[row.index()].contains(Kind::Untagged));
            totals.has_ids = totals.has_ids || entry.id().is_some();
            let precision = entry.time().map(|time| time.precision);
            totals.has_dates |= precision.is_some();
            totals.has_times |= precision.is_some_and(|precision| precision != Precision::Day);
            totals.has_instants |= precision == Some(Precision::Instant);
            totals.lacks_repository |= block.repositories[offset].is_none();
            if has_repository {
                totals.unread_paths += usize::from(self.is_unread(entry, Detail::Paths));
                totals.unread_diffs += usize::from(self.is_unread(entry, Detail::Diffs));
            }
        }
        for listing in &self.other_listings {
            totals.sources[listing.source] += 1;
        }
        self.totals = totals;
        self.guesses = guesses::Guesses::of(store, self);
    }

    /// Whether a repository's paths have been read, but for a few commits that may be damaged.
    pub fn knows_paths(&self) -> bool {
        self.totals.unread_paths <= 1 + self.rows.len() / 100
    }

    /// The kinds of the commit's row.
    pub fn kinds_of(&self, commit: CommitIndex) -> Kinds {
        let row = self.row_of.get(commit.index());
        row.map_or(Kinds::default(), |row| self.kinds[row.index()])
    }

    /// Whether no row is of a file that is still loading.
    pub fn is_settled(&self) -> bool {
        self.related == self.rows.len()
    }

    pub fn is_row(&self, commit: CommitIndex) -> bool {
        self.row_of[commit.index()] == commit
    }

    /// The files that list a row, in no order.
    pub fn sources_of(&self, row: Entry) -> impl Iterator<Item = SourceId> + use<'_> {
        let others = run(&self.other_listings, row.index(), |listing| listing.row);
        others
            .iter()
            .map(|listing| listing.source)
            .chain([row.block.source])
    }

    /// Whether the row is from a repository, which has this of it, and that hasn't been read.
    pub fn is_unread(&self, row: Entry, detail: Detail) -> bool {
        let lacks = match row.paths().next() {
            Some(_) => detail == Detail::Diffs && row.diff().is_none(),
            // A commit that changes nothing is known by its size.
            None => row.size().is_none(),
        };
        // git shows no changes for a merge, and can't for a commit whose parents are unknown.
        lacks
            && row.parents().is_some_and(|parents| parents.count() < 2)
            && (self.sources_of(row)).any(|source| row.store.sources[source].is_from_repository())
    }

    /// The names of the files that list a row, in the order loaded.
    pub fn file_names<'a>(&self, row: Entry<'a>) -> Vec<&'a str> {
        let mut sources: Vec<_> = self.sources_of(row).collect();
        sources.sort_unstable();
        sources
            .iter()
            .map(|&source| row.store.sources[source].name.as_str())
            .collect()
    }
}

/// The items of a sorted slice that have this key.
fn run<T, K: Ord>(sorted: &[T], wanted: K, key: impl Fn(&T) -> K) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| key(item) < wanted)..];
    &rest[..rest.partition_point(|item| key(item) == wanted)]
}
