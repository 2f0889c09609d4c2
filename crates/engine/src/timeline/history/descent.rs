//! Finds each row's parents: those that its file names, or else those that the file's order implies.

use std::{cell::LazyCell, cmp::Reverse, ops::Range};

use foldhash::HashSet;
use model::{Kind, LandmarkKind};
use serde::{Deserialize, Serialize};

use super::listed::{self, Files};
use crate::{
    store::{CommitIndex, Store},
    timeline::Timeline,
};

/// What a row's parents in the graph are.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Known {
    /// All those that are listed.
    All,
    /// The same, but its first parent is not among them.
    AllButFirst,
    /// Some of them, or none. Any older row of its file may be an ancestor too.
    Some,
    /// They are unknown, and all the older rows of its file stand in for them. That holds of the
    /// newest merge of a log, since a log lists nothing but the ancestors of its top.
    Ancestors,
}

#[derive(Clone)]
struct Node {
    /// In `Descent::parents`.
    parents: Range<u32>,
    known: Known,
    /// Its parents are named, and all are listed.
    is_stated: bool,
    /// A file has settled its parents, so no smaller file is asked.
    is_settled: bool,
    /// Its place among the other rows comes from its file's order.
    keeps_place: bool,
}

pub struct Descent {
    /// By commit.
    nodes: Vec<Node>,
    parents: Vec<CommitIndex>,
}

impl Descent {
    pub fn of(store: &Store, timeline: &Timeline, files: &Files) -> Self {
        let root = Node {
            parents: 0..0,
            known: Known::All,
            is_stated: false,
            is_settled: false,
            keeps_place: false,
        };
        let mut descent = Self {
            nodes: vec![root; store.len()],
            parents: Vec::with_capacity(timeline.rows.len()),
        };
        descent.find_named(store, timeline);
        let mut has_child = vec![false; store.len()];
        (descent.parents.iter()).for_each(|parent| has_child[parent.index()] = true);
        let (whole, mut others): (Vec<_>, Vec<_>) =
            (files.iter()).partition(|rows| descent.is_whole_graph(store, rows, &has_child));
        for row in whole.into_iter().flatten() {
            descent.nodes[row.index()].is_settled = true;
        }
        // A smaller file may be a selection from a larger one, and so knows less about what follows what.
        others.sort_by_key(|rows| Reverse(rows.len()));
        others.iter().for_each(|rows| descent.imply(store, rows));
        descent.chain_builds(store, files);
        descent
    }

    pub fn parents(&self, row: CommitIndex) -> &[CommitIndex] {
        let range = &self.nodes[row.index()].parents;
        &self.parents[range.start as usize..range.end as usize]
    }

    pub fn known(&self, row: CommitIndex) -> Known {
        self.nodes[row.index()].known
    }

    /// By commit: whether it is on the line of first parents from some tip. Any other row came in
    /// with a merge.
    pub fn trunk(&self) -> Vec<bool> {
        let mut is_start = vec![true; self.nodes.len()];
        for parent in &self.parents {
            is_start[parent.index()] = self.nodes[parent.index()].keeps_place;
        }
        let mut is_trunk = vec![false; self.nodes.len()];
        for start in (0..self.nodes.len()).filter(|&at| is_start[at]) {
            let mut next = Some(CommitIndex(start as u32));
            while let Some(row) = next.filter(|row| !is_trunk[row.index()]) {
                is_trunk[row.index()] = true;
                let first = self.parents(row).first().copied();
                next = first.filter(|_| self.known(row) != Known::AllButFirst);
            }
        }
        is_trunk
    }

    fn set(&mut self, row: CommitIndex, parents: &[CommitIndex], known: Known) {
        let start = self.parents.len() as u32;
        self.parents.extend(parents);
        let node = &mut self.nodes[row.index()];
        (node.parents, node.known) = (start..self.parents.len() as u32, known);
    }

    fn find_named(&mut self, store: &Store, timeline: &Timeline) {
        let rows = &timeline.rows;
        let id_of = |row: CommitIndex| store.entry(row).id();
        let mut found = Vec::new();
        for (at, &row) in rows.iter().enumerate() {
            let Some(ids) = store.entry(row).parents() else {
                continue;
            };
            // Most parents are in the next row or the one before, and that is much quicker to check.
            let neighbours = [at + 1, at.wrapping_sub(1)].map(|at| rows.get(at).copied());
            let (mut known, mut is_stated) = (Known::All, true);
            found.clear();
            for (number, id) in ids.enumerate() {
                let beside = (neighbours.into_iter().flatten()).find(|&it| id_of(it) == Some(id));
                match beside.or_else(|| timeline.find_id(store, id)) {
                    Some(parent) => found.push(parent),
                    None if number == 0 => (known, is_stated) = (Known::AllButFirst, false),
                    None => is_stated = false,
                }
            }
            self.set(row, &found, known);
            self.nodes[row.index()].is_stated = is_stated;
        }
    }

    /// Whether the file names parents, and leaves out nothing between two of its rows. A row
    /// that is nobody's parent shows such a hole, unless it is the file's top or has a name.
    fn is_whole_graph(&self, store: &Store, rows: &[CommitIndex], has_child: &[bool]) -> bool {
        if !names_parents(store, rows) {
            return false;
        }
        // Under `--no-merges`, a tagged commit loses its child like any other.
        let has_merges =
            LazyCell::new(|| rows.iter().any(|&it| store.entry(it).shows(Kind::Merge)));
        let is_named = |row: CommitIndex| {
            store
                .entry(row)
                .landmarks()
                .iter()
                .any(|mark| match mark.kind {
                    LandmarkKind::Branch => true,
                    LandmarkKind::Tag => *has_merges,
                    LandmarkKind::Build => false,
                })
        };
        let mut tips = rows.iter().filter(|row| !has_child[row.index()]);
        tips.clone().count() <= 1
            || tips.all(|&row| is_named(row))
            || rows.iter().all(|row| self.nodes[row.index()].is_stated)
    }

    /// Whether some row is a merge, has a listed parent other than the row before, or shares an
    /// unlisted parent with another.
    fn shows_a_fork(&self, store: &Store, rows: &[CommitIndex]) -> bool {
        let mut unlisted = HashSet::default();
        rows.iter().enumerate().any(|(at, &row)| {
            let (entry, before) = (store.entry(row), rows[..at].last());
            let mut named = entry.parents().into_iter().flatten();
            match self.parents(row) {
                _ if before.is_some() && entry.shows(Kind::Merge) => true,
                [] => named.any(|id| !unlisted.insert(id)),
                parents => before.is_some_and(|before| parents != [*before]),
            }
        })
    }

    /// Takes the rows as a line, from the newest down to the first that forks.
    fn imply(&mut self, store: &Store, rows: &[CommitIndex]) {
        let is_merge = |row: CommitIndex| store.entry(row).shows(Kind::Merge);
        let has_forks = self.shows_a_fork(store, rows);
        // A file that names parents gets here only if it has holes, and its top may be missing too.
        let has_top = !names_parents(store, rows);
        let mut is_line = true;
        for (at, &row) in rows.iter().enumerate().rev() {
            self.nodes[row.index()].keeps_place = true;
            let Some(&below) = rows[..at].last().filter(|&&below| below != row) else {
                continue;
            };
            let names_none = store.entry(row).parents().is_none();
            let goes_on =
                self.parents(row) == [below] || !has_forks || names_none && !is_merge(row);
            let node = &mut self.nodes[row.index()];
            let is_settled = std::mem::replace(&mut node.is_settled, true);
            match (is_line, goes_on) {
                _ if is_settled => {}
                (true, true) if node.parents.is_empty() => self.set(row, &[below], Known::All),
                (true, true) => {}
                (true, false) if has_top => self.set(row, &rows[..at], Known::Ancestors),
                _ if node.is_stated => {}
                _ => node.known = Known::Some,
            }
            is_line &= goes_on;
        }
    }

    /// Has each list of a build go on from the one before. Other files may be of other branches, so
    /// only their parents and the commits that they share join them.
    fn chain_builds(&mut self, store: &Store, files: &Files) {
        let is_of_build = |&row: &CommitIndex| {
            let entry = store.entry(row);
            entry.id().is_none() || entry.landmark(LandmarkKind::Build).is_some()
        };
        let mut builds: Vec<_> = (files.iter())
            .filter(|rows| !rows.is_empty() && rows.iter().all(is_of_build))
            .collect();
        if builds
            .iter()
            .all(|rows| listed::start_of(store, rows).is_some())
        {
            builds
                .sort_by_cached_key(|rows| rows.iter().map(|&it| listed::seconds(store, it)).max());
        }
        for pair in builds.windows(2) {
            let (last, first) = (pair[0][pair[0].len() - 1], pair[1][0]);
            let is_loose = self.parents(first).is_empty() && store.entry(first).parents().is_none();
            if is_loose && !pair[1].contains(&last) {
                self.set(first, &[last], Known::All);
            }
        }
    }
}

/// Whether the file names the parents of ordinary commits, and not just those of merges. It may still
/// name none for its oldest commits, as a drawn graph or a shallow clone does.
fn names_parents(store: &Store, rows: &[CommitIndex]) -> bool {
    let mut entries = rows.iter().map(|&row| store.entry(row));
    entries.any(|entry| entry.parents().is_some() && !entry.shows(Kind::Merge))
}
