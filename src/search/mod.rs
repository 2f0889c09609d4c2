//! A query run against the store, in steps, counting the facets as it goes.

mod caveat;
mod counts;
mod dates;
mod diffs;
mod filter;
mod guesses;
mod highlight;
mod matcher;
#[cfg(test)]
mod tests;

pub use caveat::caveat;
use counts::Counts;
use filter::{Binder, Cost, Filter};
pub use guesses::Guesses;
pub use highlight::Highlights;

use crate::{
    query::{Facet, Query, QueryError},
    store::{Block, CommitIndex, Store},
    timeline::{OtherListing, Timeline},
};

/// With a slow filter, the search can pause after this many commits and not only between blocks.
const SLOW_STRIDE: usize = 128;

const FACETS: [Facet; 4] = [Facet::Tags, Facet::Authors, Facet::Paths, Facet::Files];

/// A commit's standing has the bit of each facet that counts it, and this one if it matches.
const MATCHES: u8 = 1 << FACETS.len();
const EVERYWHERE: u8 = 2 * MATCHES - 1;

fn bit(facet: Facet) -> u8 {
    1 << facet as u8
}

pub struct Search {
    /// The query without its `choices`.
    filter: Filter,
    /// For each facet, the clause that a click on one of its values would add to.
    choices: Vec<(Facet, Filter)>,
    /// The first commit not yet looked at.
    next: usize,
    /// By commit.
    standings: Vec<u8>,
    /// The matches so far, in the store's order.
    pub found: Vec<CommitIndex>,
    pub counts: Counts,
}

impl Search {
    pub fn new(query: &Query, store: &Store, timeline: &Timeline) -> Result<Self, QueryError> {
        let mut binder = Binder::new(store, timeline);
        let (mut choices, mut others) = (Vec::new(), Vec::new());
        for clause in &query.0 {
            let is_first = |facet: &Facet| choices.iter().all(|(other, _)| other != facet);
            match clause.facet().filter(is_first) {
                Some(facet) => choices.push((facet, binder.bind(clause)?)),
                None => others.push(clause),
            }
        }
        Ok(Self {
            filter: binder.all(others)?,
            choices,
            ..Self::for_everything(timeline)
        })
    }

    pub fn for_everything(timeline: &Timeline) -> Self {
        Self {
            filter: Filter::All(Vec::new()),
            choices: Vec::new(),
            next: 0,
            standings: vec![0; timeline.kinds.len()],
            found: Vec::new(),
            counts: Counts::new(timeline),
        }
    }

    pub fn is_done(&self) -> bool {
        self.next == self.standings.len()
    }

    pub fn matches(&self, commit: CommitIndex) -> bool {
        self.standings[commit.index()] & MATCHES != 0
    }

    /// Whether the commit would match if the query made no choice in this facet.
    pub fn counts_in(&self, facet: Facet, commit: CommitIndex) -> bool {
        self.standings
            .get(commit.index())
            .is_some_and(|standing| standing & bit(facet) != 0)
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
            if timeline.rows.len() < self.standings.len() {
                commits.retain(|&index| timeline.is_row(CommitIndex(block.first + index)));
            }
            self.filter.narrow(store, timeline, block, &mut commits);
            self.apply_choices(store, timeline, block, &commits);
            self.count(store, timeline, block, &commits);
            self.next += length;
            if self.is_done() {
                for &OtherListing { row, source } in &timeline.other_listings {
                    self.counts.sources[source] += u32::from(self.counts_in(Facet::Files, row));
                }
            } else if !has_time() {
                return;
            }
        }
    }

    /// A commit that fails a facet's choice can still count in that facet, but nowhere else.
    fn apply_choices(
        &mut self,
        store: &Store,
        timeline: &Timeline,
        block: &Block,
        commits: &[u32],
    ) {
        let standings = &mut self.standings[block.first as usize..];
        commits
            .iter()
            .for_each(|&offset| standings[offset as usize] = EVERYWHERE);
        for (facet, choice) in &self.choices {
            let mut chosen = commits.to_vec();
            choice.narrow(store, timeline, block, &mut chosen);
            let mut chosen = chosen.iter().peekable();
            for &offset in commits
                .iter()
                .filter(|offset| chosen.next_if_eq(offset).is_none())
            {
                standings[offset as usize] &= bit(*facet);
            }
        }
    }

    fn count(&mut self, store: &Store, timeline: &Timeline, block: &Block, commits: &[u32]) {
        let (standings, has_choices) = (
            &self.standings[block.first as usize..],
            !self.choices.is_empty(),
        );
        let with = |bit: u8| match has_choices {
            true => commits
                .iter()
                .copied()
                .filter(|&offset| standings[offset as usize] & bit != 0)
                .collect(),
            false => std::borrow::Cow::Borrowed(commits),
        };
        let matches = with(MATCHES);
        self.found.extend(
            matches
                .iter()
                .map(|offset| CommitIndex(block.first + offset)),
        );
        self.counts.add_matches(timeline, block, &matches);
        for facet in FACETS {
            self.counts
                .add_to(facet, store, timeline, block, &with(bit(facet)));
        }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::for_everything(&Timeline::default())
    }
}
