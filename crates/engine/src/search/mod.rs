//! A query run against the store, in steps, counting the facets as it goes.

mod caveat;
mod counts;
mod dates;
mod diffs;
mod filter;
mod guesses;
mod highlight;
mod matcher;
mod needed;
mod needle;
mod pass;
#[cfg(test)]
mod tests;
mod walk;

pub use caveat::caveat;

use protocol::query::{Facet, Query, QueryError};

use crate::{
    store::{Block, CommitIndex, Store},
    timeline::{OtherListing, Timeline},
};
use counts::Counts;
use filter::{Binder, Filter};
use pass::{Pass, Paused, Progress};

pub use guesses::Guesses;
pub use highlight::Highlights;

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
    /// The first commit of the block that is being searched.
    next: usize,
    progress: Progress,
    /// By commit, the standings in a wider search. What had none there needn't be looked at.
    wider: Option<Vec<u8>>,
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
            progress: Progress::default(),
            wider: None,
            standings: vec![0; timeline.kinds.len()],
            found: Vec::new(),
            counts: Counts::new(timeline),
        }
    }

    /// Spares this search the commits that another, of the same rows, has ruled out. This one's query
    /// must narrow the other's.
    pub fn start_from(&mut self, wider: Self) {
        self.wider = if wider.is_done() {
            Some(wider.standings)
        } else {
            wider.wider
        };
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
        let mut commits = Vec::new();
        while !self.is_done() {
            let block = store.entry(CommitIndex(self.next as u32)).block;
            commits.clear();
            commits.extend(0..block.len() as u32);
            if let Some(wider) = &self.wider {
                commits.retain(|&offset| wider[self.next + offset as usize] != 0);
            } else if timeline.rows.len() < self.standings.len() {
                commits.retain(|&offset| timeline.is_row(CommitIndex(block.first + offset)));
            }
            if self
                .search_block(store, timeline, block, &mut commits, &mut has_time)
                .is_err()
            {
                return;
            }
            self.progress = Progress::default();
            self.count(store, timeline, block, &commits);
            self.next += block.len();
            if self.is_done() {
                for &OtherListing { row, source } in &timeline.other_listings {
                    self.counts.sources[source] += u32::from(self.counts_in(Facet::Files, row));
                }
            } else if !has_time() {
                return;
            }
        }
    }

    /// Gives the commits their standings. One that fails a facet's choice can still count in that
    /// facet, but nowhere else.
    fn search_block(
        &mut self,
        store: &Store,
        timeline: &Timeline,
        block: &Block,
        commits: &mut Vec<u32>,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<(), Paused> {
        let pass = &mut Pass::new(&mut self.progress, has_time);
        self.filter.narrow(store, timeline, block, commits, pass)?;
        let standings = &mut self.standings[block.first as usize..];
        commits
            .iter()
            .for_each(|&offset| standings[offset as usize] = EVERYWHERE);
        for (facet, choice) in &self.choices {
            let mut chosen = commits.to_vec();
            choice.narrow(store, timeline, block, &mut chosen, pass)?;
            let mut chosen = chosen.iter().peekable();
            for &offset in commits
                .iter()
                .filter(|offset| chosen.next_if_eq(offset).is_none())
            {
                standings[offset as usize] &= bit(*facet);
            }
        }
        Ok(())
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
