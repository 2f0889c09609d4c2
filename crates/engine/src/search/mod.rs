//! Runs a query against the store, in steps, and counts the facets as it goes. `bind` turns the
//! query into a `filter`, which is then run on one block after another.

mod bind;
mod caveat;
mod check;
mod counts;
mod dates;
mod diffs;
mod error;
mod filter;
mod glob;
mod guesses;
mod highlight;
mod matcher;
mod needed;
mod needle;
mod pass;
#[cfg(test)]
mod tests;
mod walk;

pub use bind::Binder;
pub use caveat::caveat;

use enumset::{EnumSet, EnumSetType};
use protocol::query::{Facet, Query, QueryError};

use crate::{
    store::{CommitIndex, Store},
    timeline::{OtherListing, Timeline},
};
use check::Searched;
use counts::Counts;
use filter::Filter;
use pass::{Pass, Paused, Progress};

pub use guesses::Guesses;
pub use highlight::Highlights;

const FACETS: [Facet; 4] = [Facet::Tags, Facet::Authors, Facet::Paths, Facet::Files];

/// Somewhere that a commit can be counted. One that fails only a facet's choice is still counted
/// in that facet, which shows what a click on another of its values would add.
#[derive(EnumSetType)]
enum Tally {
    Matches,
    Tags,
    Authors,
    Paths,
    Files,
    Releases,
}

impl From<Facet> for Tally {
    fn from(facet: Facet) -> Self {
        match facet {
            Facet::Tags => Self::Tags,
            Facet::Authors => Self::Authors,
            Facet::Paths => Self::Paths,
            Facet::Files => Self::Files,
            Facet::Releases => Self::Releases,
        }
    }
}

pub struct Search {
    /// The query without its `choices`.
    filter: Filter,
    /// For each facet, the clause that a click on one of its values would add to.
    choices: Vec<(Facet, Filter)>,
    /// The first commit of the block that is being searched.
    next: usize,
    progress: Progress,
    /// The tallies of an earlier, wider search. A commit that was in none of them is skipped.
    wider: Option<Vec<EnumSet<Tally>>>,
    /// By commit.
    tallies: Vec<EnumSet<Tally>>,
    /// The matches so far, in the store's order.
    pub found: Vec<CommitIndex>,
    pub counts: Counts,
    /// A `range:` has no answer. Nothing then matches, even if that term is negated.
    pub is_undecided: bool,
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
        let filter = binder.all(others)?;
        Ok(Self {
            filter: match binder.is_undecided {
                true => Filter::Any(Vec::new()),
                false => filter,
            },
            is_undecided: binder.is_undecided,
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
            tallies: vec![EnumSet::empty(); timeline.kinds.len()],
            found: Vec::new(),
            counts: Counts::new(timeline),
            is_undecided: false,
        }
    }

    /// Has this search skip the commits that an earlier one ruled out. Both must be of the same
    /// rows, and this one's query must narrow the other's.
    pub fn start_from(&mut self, wider: Self) {
        self.wider = if wider.is_done() {
            Some(wider.tallies)
        } else {
            wider.wider
        };
    }

    /// Whether the query chooses among this facet's values.
    pub fn chooses_in(&self, facet: Facet) -> bool {
        self.choices.iter().any(|choice| choice.0 == facet)
    }

    pub fn is_done(&self) -> bool {
        self.next == self.tallies.len()
    }

    /// Whether it has been decided if the commit matches.
    pub fn has_reached(&self, commit: CommitIndex) -> bool {
        commit.index() < self.next
    }

    pub fn matches(&self, commit: CommitIndex) -> bool {
        self.tallies[commit.index()].contains(Tally::Matches)
    }

    /// Whether the commit would match if the query made no choice in this facet.
    pub fn counts_in(&self, facet: Facet, commit: CommitIndex) -> bool {
        self.tallies
            .get(commit.index())
            .is_some_and(|tallies| tallies.contains(facet.into()))
    }

    /// Goes on to the end, or until `has_time` says no.
    pub fn run(&mut self, store: &Store, timeline: &Timeline, mut has_time: impl FnMut() -> bool) {
        let mut commits = Vec::new();
        while !self.is_done() {
            let block = store.entry(CommitIndex(self.next as u32)).block;
            commits.clear();
            commits.extend(0..block.len() as u32);
            if let Some(wider) = &self.wider {
                commits.retain(|&offset| !wider[self.next + offset as usize].is_empty());
            } else if timeline.rows.len() < self.tallies.len() {
                commits.retain(|&offset| timeline.is_row(CommitIndex(block.first + offset)));
            }
            let within = Searched {
                store,
                timeline,
                block,
            };
            if self
                .search_block(within, &mut commits, &mut has_time)
                .is_err()
            {
                return;
            }
            self.progress = Progress::default();
            self.count(within, &commits);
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

    /// Works out each commit's tallies, and drops the commits that fail the filter.
    fn search_block(
        &mut self,
        within: Searched,
        commits: &mut Vec<u32>,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<(), Paused> {
        let pass = &mut Pass::new(&mut self.progress, has_time);
        self.filter.narrow(within, commits, pass)?;
        let tallies = &mut self.tallies[within.block.first as usize..];
        commits
            .iter()
            .for_each(|&offset| tallies[offset as usize] = EnumSet::all());
        for (facet, choice) in &self.choices {
            let mut chosen = commits.to_vec();
            choice.narrow(within, &mut chosen, pass)?;
            let mut chosen = chosen.iter().peekable();
            for &offset in commits
                .iter()
                .filter(|offset| chosen.next_if_eq(offset).is_none())
            {
                tallies[offset as usize] &= Tally::from(*facet);
            }
        }
        Ok(())
    }

    fn count(&mut self, within: Searched, commits: &[u32]) {
        let (timeline, block) = (within.timeline, within.block);
        let tallies = &self.tallies[block.first as usize..];
        let with = |tally: Tally| match self.choices.is_empty() {
            false => commits
                .iter()
                .copied()
                .filter(|&offset| tallies[offset as usize].contains(tally))
                .collect(),
            true => std::borrow::Cow::Borrowed(commits),
        };
        let matches = with(Tally::Matches);
        let commit = |offset| CommitIndex(block.first + offset);
        self.found.extend(matches.iter().map(commit));
        self.counts.add_matches(timeline, block, &matches);
        for facet in FACETS {
            self.counts.add_to(facet, within, &with(facet.into()));
        }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::for_everything(&Timeline::default())
    }
}
