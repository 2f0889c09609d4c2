//! The stored commits as one list: repeats merged, reverts paired, tags coloured.

mod chains;
mod lookup;
mod palette;
mod repeats;
mod scale;

use std::ops::Range;

use crate::{
    model::{Kind, Kinds},
    protocol::{Colour, Role},
    store::{CommitIndex, Entry, Store},
};
pub use palette::Palette;
pub use scale::Scale;

/// What a commit is only in the light of the rest of its list.
const RELATIVE_KINDS: [Kind; 6] = [
    Kind::Revert,
    Kind::Reverted,
    Kind::Reland,
    Kind::Cancelled,
    Kind::Duplicate,
    Kind::Uncertain,
];

/// A vector marked "by commit" has a value for every stored commit that the timeline has taken in.
#[derive(Default)]
pub struct Timeline {
    /// In input order.
    pub rows: Vec<CommitIndex>,
    /// By source: the stretch of `rows` that it was the first to list.
    pub stretches: Vec<Range<usize>>,
    /// By commit: the row that stands for it.
    pub row_of: Vec<CommitIndex>,
    /// By commit: where its row is in `rows`.
    pub positions: Vec<u32>,
    /// By commit.
    pub kinds: Vec<Kinds>,
    /// By commit: another file has the same id or, where there is none, the same text.
    pub shared: Vec<bool>,
    /// Sorted: a row, and each file that lists it besides the one that holds its text.
    pub copies: Vec<(CommitIndex, u32)>,
    /// Sorted: a row, its part in a revert or reland, and the other end.
    relations: Vec<(CommitIndex, Role, CommitIndex)>,
    /// The rows that have ids, sorted by id.
    by_id: Vec<CommitIndex>,
    /// How many rows have been related; those after them are still arriving.
    settled: usize,
    pub palette: Palette,
    pub scale: Scale,
    /// By commit: its bar in the overview, and its layer in that bar.
    pub cells: Vec<(u8, u8)>,
    pub totals: Totals,
}

/// What the rows hold, whatever the filter.
#[derive(Default)]
pub struct Totals {
    pub authors: Vec<u32>,
    pub folders: Vec<u32>,
    pub bars: Vec<u32>,
    /// Rows, by source.
    pub sources: Vec<u32>,
    /// By source: the rows that no other file has.
    pub unshared: Vec<u32>,
    pub has_ids: bool,
    pub has_dates: bool,
    pub lacks_repository: bool,
}

impl Timeline {
    pub fn of(store: &mut Store) -> Self {
        store.drop_combined();
        let mut timeline = Self::default();
        (timeline.row_of, timeline.by_id) = repeats::merge_ids(store);
        timeline.take_in(store);
        repeats::find_copies(store, &mut timeline);
        chains::relate(store, &mut timeline);
        timeline.add_what_files_know(store);
        timeline.survey(store);
        timeline.settled = timeline.rows.len();
        timeline
    }

    /// Lists the commits that have arrived since, without relating them to any other.
    pub fn extend(&mut self, store: &Store) {
        self.row_of
            .extend((self.row_of.len()..store.len()).map(|number| CommitIndex(number as u32)));
        self.take_in(store);
        self.survey(store);
    }

    fn take_in(&mut self, store: &Store) {
        const UNLISTED: u32 = u32::MAX;
        let known = self.kinds.len();
        self.positions.resize(store.len(), UNLISTED);
        self.shared.resize(store.len(), false);
        self.stretches.resize(store.sources.len(), 0..0);
        for block in store
            .blocks
            .iter()
            .filter(|block| block.first as usize >= known)
        {
            self.kinds.extend(&block.kinds);
            if block.combined {
                continue;
            }
            let stretch = &mut self.stretches[block.source as usize];
            if Range::is_empty(stretch) {
                stretch.start = self.rows.len();
            }
            for &row in &self.row_of[block.first as usize..][..block.len()] {
                if self.positions[row.index()] == UNLISTED {
                    self.positions[row.index()] = self.rows.len() as u32;
                    self.rows.push(row);
                }
            }
            stretch.end = self.rows.len();
        }
    }

    fn add_what_files_know(&mut self, store: &Store) {
        for (number, source) in store.sources.iter().enumerate() {
            let doubts = source
                .doubts
                .iter()
                .filter(|&&place| source.is_doubtful(place));
            for entry in doubts.filter_map(|&place| store.at_place(number, place)) {
                self.kinds[entry.number().index()].set(Kind::Uncertain, true);
            }
            for (commit, known) in store.commits_of(number).zip(&source.known_kinds) {
                let kinds = &mut self.kinds[self.row_of[commit.index()].index()];
                RELATIVE_KINDS
                    .iter()
                    .for_each(|&kind| kinds.set(kind, known.has(kind)));
            }
        }
    }

    fn survey(&mut self, store: &Store) {
        self.palette = Palette::of(store, &self.rows);
        self.scale = Scale::of(store, &self.rows);
        self.cells.resize(store.len(), (0, 0));
        let mut totals = Totals {
            authors: vec![0; store.words.authors.len()],
            folders: vec![0; store.words.folders.len()],
            bars: vec![0; self.scale.bars()],
            sources: vec![0; store.sources.len()],
            unshared: vec![0; store.sources.len()],
            ..Totals::default()
        };
        let mut bar = 0;
        for (position, &row) in self.rows.iter().enumerate() {
            let entry @ Entry { block, index, .. } = store.entry(row);
            bar = self.scale.bar(entry, position, bar);
            let colour = entry.tags().next().map(|tag| self.palette.colour(tag));
            let layer = colour.map_or(Colour::COUNT as u8, |colour| colour.index);
            self.cells[row.index()] = (bar, layer);
            totals.bars[usize::from(bar)] += 1;
            totals.authors[block.authors[index] as usize] += 1;
            block
                .folders
                .get(index)
                .iter()
                .for_each(|&folder| totals.folders[folder as usize] += 1);
            totals.sources[block.source as usize] += 1;
            totals.unshared[block.source as usize] += u32::from(!self.shared[row.index()]);
            totals.has_ids = totals.has_ids || entry.id().is_some();
            totals.has_dates |= entry.date().is_some();
            totals.lacks_repository |= block.repositories[index] == 0;
        }
        self.copies
            .iter()
            .for_each(|&(_, source)| totals.sources[source as usize] += 1);
        self.totals = totals;
    }

    /// Those of the commit's row.
    pub fn kinds_of(&self, commit: CommitIndex) -> Kinds {
        let row = self.row_of.get(commit.index());
        row.map_or(Kinds::default(), |row| self.kinds[row.index()])
    }

    pub fn is_row(&self, commit: CommitIndex) -> bool {
        self.row_of[commit.index()] == commit
    }

    /// The numbers of the files that list a row, in no order.
    pub fn sources_of(&self, row: Entry) -> impl Iterator<Item = usize> + use<'_> {
        let others = run(&self.copies, row.number(), |copy| copy.0)
            .iter()
            .map(|copy| copy.1);
        others
            .chain([row.block.source])
            .map(|source| source as usize)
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

    pub fn relations_of(&self, row: CommitIndex) -> impl Iterator<Item = (Role, CommitIndex)> {
        let relations = run(&self.relations, row, |relation| relation.0);
        relations.iter().map(|&(_, role, other)| (role, other))
    }
}

/// The items of a sorted slice that have this key.
fn run<T>(sorted: &[T], wanted: CommitIndex, key: impl Fn(&T) -> CommitIndex) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| key(item) < wanted)..];
    &rest[..rest.partition_point(|item| key(item) == wanted)]
}
