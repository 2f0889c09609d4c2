//! How many commits each value of each facet has.

use index_vec::{Idx, IndexVec};
use model::{AuthorId, FolderId, Kind, SourceId, TagId};
use protocol::query::Facet;

use super::check::Searched;
use crate::{store::Block, timeline::Timeline};

/// A facet is counted as if the query made no choice in it, so that a second value can be added.
pub struct Counts {
    pub all: usize,
    kinds: [u32; Kind::COUNT],
    pub tags: IndexVec<TagId, u32>,
    pub authors: IndexVec<AuthorId, u32>,
    pub folders: IndexVec<FolderId, u32>,
    pub sources: IndexVec<SourceId, u32>,
    /// Those that no other file has.
    pub unshared: IndexVec<SourceId, u32>,
    /// Those that no other file has, not even as a pick.
    pub unpicked: IndexVec<SourceId, u32>,
}

impl Counts {
    pub fn new(timeline: &Timeline) -> Self {
        let totals = &timeline.totals;
        Self {
            all: 0,
            kinds: [0; Kind::COUNT],
            tags: zeros(&timeline.palette.totals),
            authors: zeros(&totals.authors),
            folders: zeros(&totals.folders),
            sources: zeros(&totals.sources),
            unshared: zeros(&totals.sources),
            unpicked: zeros(&totals.sources),
        }
    }

    pub fn of_kind(&self, kind: Kind) -> usize {
        self.kinds[kind as usize] as usize
    }

    /// `matches` are offsets in the block.
    pub(super) fn add_matches(&mut self, timeline: &Timeline, block: &Block, matches: &[u32]) {
        self.all += matches.len();
        for &offset in matches {
            for kind in timeline.kinds[(block.first + offset) as usize] {
                self.kinds[kind as usize] += 1;
            }
        }
    }

    pub(super) fn add_to(&mut self, facet: Facet, within: Searched, offsets: &[u32]) {
        let (words, block) = (&within.store.words, within.block);
        let each = offsets.iter().map(|&offset| offset as usize);
        match facet {
            Facet::Tags => {
                let spellings = each.flat_map(|offset| block.spellings.get(offset));
                spellings.for_each(|&spelling| self.tags[words.tag_of(spelling)] += 1);
            }
            Facet::Authors if !self.authors.is_empty() => {
                let authors = each.filter_map(|offset| block.authors[offset]);
                authors.for_each(|author| self.authors[words.authors.any_case(author)] += 1);
            }
            Facet::Paths if !self.folders.is_empty() => {
                let folders = each.flat_map(|offset| block.folders.get(offset));
                folders.for_each(|&folder| self.folders[folder] += 1);
            }
            Facet::Authors | Facet::Paths | Facet::Releases => {}
            Facet::Files => {
                let shared = &within.timeline.shared[block.first as usize..];
                self.sources[block.source] += offsets.len() as u32;
                let kinds = &within.timeline.kinds[block.first as usize..];
                let (mut unshared, mut picked) = (0, 0);
                for offset in each.filter(|&offset| !shared[offset]) {
                    unshared += 1;
                    picked += u32::from(kinds[offset].contains(Kind::Picked));
                }
                self.unshared[block.source] += unshared;
                self.unpicked[block.source] += unshared - picked;
            }
        }
    }
}

fn zeros<Id: Idx>(totals: &IndexVec<Id, u32>) -> IndexVec<Id, u32> {
    IndexVec::from_vec(vec![0; totals.len()])
}
