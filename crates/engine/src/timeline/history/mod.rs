//! What came first, what is an ancestor of what, and what lies between two commits.
//!
//! Parents decide all three. A list that names none is taken as a line down to its newest merge.
//! Below that, branches may be mixed in any way, and a question that depends on how has no answer.

mod descent;
mod listed;

use std::ops::Range;

use analysis::graph::Graph;
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::Timeline;
use crate::store::{CommitIndex, Store};
use descent::{Descent, Known};

/// Says how to get a list for which `History` has every answer.
pub const GIVES_PARENTS: &str =
    "Load the output of `git log --parents --format=fuller --decorate`.";

const UNPLACED: u32 = u32::MAX;

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    /// As they landed, oldest first. A merge comes just after the commits that it brought.
    pub rows: Vec<CommitIndex>,
    /// Its commits are positions in `rows`.
    pub graph: Graph,
    /// By commit: where it is in `rows`.
    positions: Vec<u32>,
    /// By position.
    known: Vec<Known>,
    /// Each merge's position, rising, is the end of a range. The range holds what landed with it.
    pub(super) merges: Vec<Range<u32>>,
}

/// A set of rows, as runs of positions. Most sets are a single run.
#[derive(Default)]
pub struct RowSet(Vec<Range<u32>>);

impl History {
    pub fn of(store: &Store, timeline: &Timeline) -> Self {
        let files = listed::oldest_first(store, timeline);
        let descent = Descent::of(store, timeline, &files);
        let mut history = Self {
            positions: vec![UNPLACED; store.len()],
            ..Self::default()
        };
        let woven = listed::woven(store, &files);
        let mut path = Vec::new();
        let is_trunk = descent.trunk();
        // The second round finds only rows whose parents form a circle, as in a damaged file.
        for wants_trunk in [true, false] {
            for &row in woven
                .iter()
                .filter(|row| is_trunk[row.index()] == wants_trunk)
            {
                history.land(row, &descent, &mut path);
            }
        }
        history
    }

    /// Adds the row after its ancestors, those of its first parent first.
    fn land(&mut self, row: CommitIndex, descent: &Descent, path: &mut Vec<Visit>) {
        const VISITING: u32 = UNPLACED - 1;
        let mut next = Some(row);
        loop {
            if let Some(row) = next.filter(|row| self.positions[row.index()] == UNPLACED) {
                self.positions[row.index()] = VISITING;
                path.push(Visit {
                    row,
                    parents_done: 0,
                    start: self.rows.len() as u32,
                });
            }
            let Some(visit) = path.last_mut() else { return };
            let (row, end) = (visit.row, self.rows.len() as u32);
            let (parents, known) = (descent.parents(row), descent.known(row));
            if visit.parents_done == 1 && known != Known::AllButFirst {
                visit.start = end;
            }
            next = parents.get(visit.parents_done).copied();
            visit.parents_done += 1;
            if next.is_none() {
                if visit.start < end && known != Known::Ancestors {
                    self.merges.push(visit.start..end);
                }
                let parents = parents.iter().map(|it| self.positions[it.index()]);
                self.graph.push(parents.filter(|&at| at < end));
                self.positions[row.index()] = end;
                self.rows.push(row);
                self.known.push(known);
                path.pop();
            }
        }
    }

    /// `None` for a row of a file that is still loading.
    pub fn position(&self, row: CommitIndex) -> Option<u32> {
        let position = self.positions.get(row.index());
        position.copied().filter(|&at| at != UNPLACED)
    }

    pub fn row(&self, at: u32) -> CommitIndex {
        self.rows[at as usize]
    }

    /// Whether `graph` has every row's listed parents, and nothing else.
    pub fn is_exact(&self) -> bool {
        let is_vague = |known: &Known| matches!(known, Known::Ancestors | Known::Some);
        !self.known.iter().any(is_vague)
    }

    /// The rows that the merge has and its first parent lacks, oldest first.
    pub fn brought_by(&self, merge: CommitIndex) -> Vec<CommitIndex> {
        let Some(at) = self.position(merge) else {
            return Vec::new();
        };
        let parents = self.graph.parents(at);
        let (first, others) = match self.known[at as usize] {
            Known::All => parents.split_at(parents.len().min(1)),
            Known::AllButFirst => parents.split_at(0),
            Known::Ancestors | Known::Some => return Vec::new(),
        };
        let brought = self.between(others, first, |_| false).unwrap_or_default();
        self.rows_of(&brought).collect()
    }

    /// The tips and their ancestors, without the ends and theirs. An ancestor that `is_end` holds
    /// of is an end too. It is `None` if the answer depends on parents that no file names.
    pub fn between(
        &self,
        tips: &[u32],
        ends: &[u32],
        is_end: impl Fn(u32) -> bool,
    ) -> Option<RowSet> {
        let mut inside = Vec::new();
        let (mut has_all_below, mut may_exclude_more) = (false, false);
        for (at, is_inside) in self.graph.walk(tips, ends, is_end) {
            let known = self.known[at as usize];
            if !is_inside {
                may_exclude_more |= known == Known::Some;
                continue;
            }
            has_all_below |= known == Known::Ancestors;
            if may_exclude_more || known == Known::Some && !has_all_below {
                return None;
            }
            inside.push(at);
        }
        Some(RowSet::of(inside.into_iter().rev()))
    }

    /// Oldest first.
    pub fn rows_of(&self, set: &RowSet) -> impl Iterator<Item = CommitIndex> {
        let run = |run: &Range<u32>| &self.rows[run.start as usize..run.end as usize];
        set.0.iter().flat_map(run).copied()
    }

    /// Whether the two have an ancestor in common, be it only a parent that isn't listed.
    pub fn are_connected(&self, store: &Store, one: u32, other: u32) -> bool {
        let ancestors = |tip| {
            let reached = self.rows.iter().zip(self.graph.ancestors([tip]));
            reached.filter_map(|(&row, is_reached)| is_reached.then_some(row))
        };
        let parents = |row| store.entry(row).parents().into_iter().flatten();
        let rows: HashSet<_> = ancestors(one).collect();
        let named: HashSet<_> = rows.iter().flat_map(|&row| parents(row)).collect();
        ancestors(other)
            .any(|row| rows.contains(&row) || parents(row).any(|id| named.contains(&id)))
    }
}

/// A row whose ancestors are being added.
struct Visit {
    row: CommitIndex,
    parents_done: usize,
    /// Where the rows start that its later parents bring.
    start: u32,
}

impl RowSet {
    /// The positions must rise.
    pub fn of(positions: impl Iterator<Item = u32>) -> Self {
        let mut runs = Vec::<Range<u32>>::new();
        for at in positions {
            match runs.last_mut() {
                Some(run) if run.end == at => run.end += 1,
                _ => runs.push(at..at + 1),
            }
        }
        Self(runs)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
