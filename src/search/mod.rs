//! A query run against the store, in steps, counting the facets as it goes.

mod caveat;
mod diffs;
mod filter;
mod highlight;
mod matcher;
#[cfg(test)]
mod tests;

pub use caveat::caveat;
pub use diffs::DiffHint;
use filter::{Cost, Filter};
pub use highlight::Highlights;

use index_vec::{Idx, IndexVec};

use crate::{
    model::{AuthorId, FolderId, Kind, Kinds, SourceId, TagId},
    protocol::Colour,
    query::{Query, QueryError},
    store::{Block, CommitIndex, Store},
    timeline::{Cell, OtherListing, Timeline},
};

/// With a slow filter, the search can pause after this many commits and not only between blocks.
const SLOW_STRIDE: usize = 128;

pub struct Search {
    filter: Filter,
    /// The first commit not yet looked at.
    next: usize,
    /// For each stored commit, whether it matches.
    matched: Vec<bool>,
    pub counts: Counts,
}

/// How many matches each value of each facet has.
pub struct Counts {
    pub all: usize,
    by_kinds: Vec<u32>,
    pub tags: IndexVec<TagId, u32>,
    pub authors: IndexVec<AuthorId, u32>,
    pub folders: IndexVec<FolderId, u32>,
    pub sources: IndexVec<SourceId, u32>,
    /// The matches that no other file has.
    pub unshared: IndexVec<SourceId, u32>,
    pub bars: Vec<[u32; Colour::COUNT + 1]>,
}

impl Counts {
    pub fn of_kind(&self, kind: Kind) -> usize {
        let sets = self.by_kinds.iter().enumerate();
        sets.filter(|&(set, _)| Kinds::from_index(set).has(kind))
            .map(|(_, &count)| count as usize)
            .sum()
    }
}

impl Search {
    pub fn new(query: &Query, store: &Store, timeline: &Timeline) -> Result<Self, QueryError> {
        Filter::new(query, store).map(|filter| Self::with(filter, timeline))
    }

    pub fn for_everything(timeline: &Timeline) -> Self {
        Self::with(Filter::All(Vec::new()), timeline)
    }

    fn with(filter: Filter, timeline: &Timeline) -> Self {
        let totals = &timeline.totals;
        Self {
            filter,
            next: 0,
            matched: vec![false; timeline.kinds.len()],
            counts: Counts {
                all: 0,
                by_kinds: vec![0; Kinds::SETS],
                tags: zeros(&timeline.palette.totals),
                authors: zeros(&totals.authors),
                folders: zeros(&totals.folders),
                sources: zeros(&totals.sources),
                unshared: zeros(&totals.sources),
                bars: vec![Default::default(); totals.bars.len()],
            },
        }
    }

    pub fn is_done(&self) -> bool {
        self.next == self.matched.len()
    }

    pub fn matches(&self, commit: CommitIndex) -> bool {
        self.matched[commit.index()]
    }

    /// Goes on to the end, or until `has_time` says no.
    pub fn run(&mut self, store: &Store, timeline: &Timeline, mut has_time: impl FnMut() -> bool) {
        let stride = if self.filter.cost() >= Cost::Slow {
            SLOW_STRIDE
        } else {
            usize::MAX
        };
        let mut commits = Vec::new();
        while !self.is_done() {
            let first = store.entry(CommitIndex(self.next as u32));
            let (block, length) = (first.block, stride.min(first.block.len() - first.offset));
            commits.clear();
            commits.extend(first.offset as u32..(first.offset + length) as u32);
            if timeline.rows.len() < self.matched.len() {
                commits.retain(|&index| timeline.is_row(CommitIndex(block.first + index)));
            }
            self.filter.narrow(store, timeline, block, &mut commits);
            self.count(store, timeline, block, &commits);
            self.next += length;
            if self.is_done() {
                for &OtherListing { row, source } in &timeline.other_listings {
                    self.counts.sources[source] += u32::from(self.matched[row.index()]);
                }
            } else if !has_time() {
                return;
            }
        }
    }

    fn count(&mut self, store: &Store, timeline: &Timeline, block: &Block, matches: &[u32]) {
        let counts = &mut self.counts;
        let mut unshared = 0;
        for index in matches.iter().map(|&index| index as usize) {
            let number = block.first as usize + index;
            self.matched[number] = true;
            counts.by_kinds[timeline.kinds[number].index()] += 1;
            if let Some(author) = block.authors[index] {
                counts.authors[author] += 1;
            }
            for &spelling in block.spellings.get(index) {
                counts.tags[store.words.tag_of(spelling)] += 1;
            }
            block
                .folders
                .get(index)
                .iter()
                .for_each(|&folder| counts.folders[folder] += 1);
            let Cell { bar, layer } = timeline.cells[number];
            counts.bars[usize::from(bar)][usize::from(layer)] += 1;
            unshared += u32::from(!timeline.shared[number]);
        }
        counts.all += matches.len();
        counts.sources[block.source] += matches.len() as u32;
        counts.unshared[block.source] += unshared;
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::for_everything(&Timeline::default())
    }
}

fn zeros<Id: Idx>(totals: &IndexVec<Id, u32>) -> IndexVec<Id, u32> {
    IndexVec::from_vec(vec![0; totals.len()])
}
