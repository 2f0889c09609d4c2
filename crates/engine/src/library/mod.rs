//! What is loaded: the files' commits, the timeline that lists them, and the marks on its rows.

mod changes;
mod extent;
mod load;
mod marks;
mod roster;
mod snapshot;
mod storer;

use index_vec::IndexSlice;
use model::{Correction, SourceId};

use crate::{
    memo::{Memo, Revision},
    store::{Source, Store},
    timeline::{self, Timeline},
};
use roster::Roster;

pub use changes::OpenRepository;
pub use extent::{excerpts, what_is_missing};
pub use load::{Load, Loaded, Provenance};
pub use marks::{Marks, RowMarks, StoredEdit};
pub use roster::FileNames;
pub use snapshot::{Restoring, Snapshot, SnapshotError};

#[derive(Default)]
pub struct Library {
    pub(crate) store: Store,
    roster: Roster,
    pub(crate) timeline: Timeline,
    pub marks: Marks,
    repository: Option<OpenRepository>,
    /// A load or an export is under way, and relies on the commits keeping their indices. Correcting
    /// and relating the commits would change those, so both wait until it is over.
    pub(crate) is_busy: bool,
    /// How many of the stored commits must be listed even before they can be related.
    to_list: usize,
    /// Advances when a file is added, removed or moved, or one of several gains a diff.
    files: Revision,
    /// Advances when a correction splits or joins commits.
    boundaries: Revision,
    names: Revision,
    rows: Revision,
    corrected: Memo<(Revision, Vec<Correction>)>,
    related: Memo<(Revision, Revision)>,
}

/// The revisions of what the other parts read from the library.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LibraryRevisions {
    /// The timeline, apart from its marks.
    pub rows: Revision,
    pub marks: Revision,
    /// The files' names.
    pub names: Revision,
}

impl Library {
    pub fn sources(&self) -> &IndexSlice<SourceId, [Source]> {
        &self.store.sources
    }

    pub(crate) fn revisions(&self) -> LibraryRevisions {
        LibraryRevisions {
            rows: self.rows,
            marks: self.marks.revision(),
            names: self.names,
        }
    }

    /// Brings the timeline up to date with the files, the corrections and the marks.
    pub(crate) fn refresh(&mut self, corrections: &[Correction]) {
        if !self.is_busy {
            if self.corrected.update((self.files, corrections.to_vec()))
                && timeline::correct(&mut self.store, corrections)
            {
                self.boundaries.advance();
            }
            if self.related.update((self.files, self.boundaries)) {
                // The old one is dropped first, so that memory never holds both.
                self.timeline = Timeline::default();
                self.timeline = Timeline::of(&mut self.store);
                self.to_list = 0;
                self.rows.advance();
            }
        }
        if self.timeline.kinds.len() < self.to_list.min(self.store.len()) {
            self.timeline.extend(&self.store);
            self.rows.advance();
        }
        self.marks.place(&self.store, &mut self.timeline, self.rows);
    }

    /// Has the next `refresh` list the commits loaded so far. Returns whether any of them is new.
    pub(crate) fn list_progress(&mut self) -> bool {
        // The first rows can't wait for a block to fill: with diffs, that takes many megabytes.
        if self.store.blocks.is_empty() {
            self.store.seal();
        }
        self.to_list = self.store.len();
        self.timeline.kinds.len() < self.to_list
    }

    /// Makes later searches quicker, for as long as `has_time` allows. Returns whether it is done.
    pub fn index(&mut self, has_time: impl FnMut() -> bool) -> bool {
        self.store.index(has_time)
    }

    /// How many commits the file had as it was read, before any correction.
    pub fn commits_as_read_in(&self, source: SourceId) -> usize {
        let commits = self.store.commits_of(source);
        if self.store.sources[source].starts_as_read.is_empty() {
            return commits.len();
        }
        let as_read = |commit| timeline::commits_as_read(self.store.entry(commit)).len();
        commits.map(as_read).sum()
    }

    /// Keeps only these files, in this order.
    pub fn arrange(&mut self, order: &[SourceId]) {
        if !order.iter().copied().eq(self.store.sources.indices()) {
            self.store.arrange(order);
            self.roster = Roster::default();
            self.drop_timeline();
        }
    }

    /// Keeps only the files that `is_kept` says so of.
    pub fn retain(&mut self, is_kept: impl Fn(SourceId, &Source) -> bool) {
        let all = self.store.sources.indices();
        let kept: Vec<_> = all
            .filter(|&id| is_kept(id, &self.store.sources[id]))
            .collect();
        self.arrange(&kept);
    }

    pub fn rename(&mut self, source: SourceId, name: &str) {
        if self.store.sources[source].name != name {
            self.store.sources[source].name = name.into();
            self.roster = Roster::default();
            self.names.advance();
        }
    }

    /// Takes out the files from `first` on, which were begun last.
    fn remove_from(&mut self, first: SourceId) {
        if first == 0 {
            // This also frees the names that the file added to the vocabulary.
            self.store = Store::default();
        }
        self.store.truncate(first);
        self.to_list = self.to_list.min(self.store.len());
        if self.timeline.ranges.next_idx() > first || first == 0 {
            self.drop_timeline();
        }
    }

    /// The timeline holds commits' indices, so it must go at once when those change.
    fn drop_timeline(&mut self) {
        self.store.drop_combined();
        self.timeline = Timeline::default();
        self.to_list = self.store.len();
        self.files.advance();
        self.rows.advance();
    }
}
