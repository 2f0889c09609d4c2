//! Reads the value of a `range:`, and finds its rows.

use std::ops::RangeInclusive;

use model::{CommitId, Direction, Kind, LandmarkKind, fold};

use super::{RowSet, Timeline};
use crate::store::{CommitIndex, Store};

/// Why a range has no rows to give.
#[derive(Debug, PartialEq)]
pub enum NoRange<'a> {
    UnknownName(&'a str),
    /// The answer depends on parents that no file names.
    Undecided,
}

#[derive(Clone, Copy)]
struct End {
    /// In the history.
    at: u32,
    is_build: bool,
}

impl Timeline {
    /// The value is `NAME`, `A..B` or `A...B`. Either of two ends can be left out.
    pub fn rows_in_range<'a>(
        &self,
        store: &Store,
        value: &'a str,
    ) -> Result<Vec<CommitIndex>, NoRange<'a>> {
        let Some((from, to)) = value.split_once("..") else {
            return self.rows_named(store, value);
        };
        let is_symmetric = to.starts_with('.');
        let ends = [
            self.end(store, from)?,
            self.end(store, to.trim_start_matches('.'))?,
        ];
        let rows = |[from, to]: [Option<End>; 2]| self.between(store, from, to);
        let forwards = rows(ends).ok_or(NoRange::Undecided)?;
        // Two landmarks can be clicked in either order, so ends that are the wrong way round are swapped.
        let backwards = match ends {
            [Some(_), Some(_)] if is_symmetric || forwards.is_empty() => {
                rows([ends[1], ends[0]]).ok_or(NoRange::Undecided)?
            }
            _ => RowSet::default(),
        };
        let rows = self.history.rows_of(&forwards);
        Ok(rows.chain(self.history.rows_of(&backwards)).collect())
    }

    fn rows_named<'a>(
        &self,
        store: &Store,
        name: &'a str,
    ) -> Result<Vec<CommitIndex>, NoRange<'a>> {
        match self.landmarks.named(name) {
            Some(milestone) => Ok(self
                .new_in(store, milestone)
                .ok_or(NoRange::Undecided)?
                .collect()),
            // What is new in a commit is itself and, if it is a merge, what it brought.
            None => {
                let row = self.find_id(store, CommitId::new(&fold(name)));
                let row = row.ok_or(NoRange::UnknownName(name))?;
                if store.entry(row).shows(Kind::Merge) && !self.history.is_exact() {
                    return Err(NoRange::Undecided);
                }
                Ok([self.history.brought_by(row), vec![row]].concat())
            }
        }
    }

    /// The landmark or else the commit with this name. No name stands for an open end.
    fn end<'a>(&self, store: &Store, name: &'a str) -> Result<Option<End>, NoRange<'a>> {
        if name.is_empty() {
            return Ok(None);
        }
        let milestone = self.landmarks.named(name);
        let by_id = || self.find_id(store, CommitId::new(&fold(name)));
        let row = milestone.map(|found| found.row).or_else(by_id);
        let at = row.and_then(|row| self.history.position(row));
        Ok(Some(End {
            at: at.ok_or(NoRange::UnknownName(name))?,
            is_build: milestone.is_some_and(|found| found.landmark.kind == LandmarkKind::Build),
        }))
    }

    fn between(&self, store: &Store, from: Option<End>, to: Option<End>) -> Option<RowSet> {
        let history = &self.history;
        let share_a_file = |one, other| {
            let listed = |at| (history.row(at), store.entry(history.row(at)).block.source);
            !self.share_no_file(listed(one), listed(other))
        };
        let tips = match (from, to) {
            (_, Some(to)) => vec![to.at],
            (Some(from), None) => {
                let descends = history.graph.descendants(from.at);
                let all = 0..history.rows.len() as u32;
                all.filter(|&at| descends[at as usize] || share_a_file(from.at, at))
                    .collect()
            }
            (None, None) => return Some(RowSet::of(0..history.rows.len() as u32)),
        };
        let are_joined = |(from, to): (End, End)| {
            share_a_file(from.at, to.at) || history.are_connected(store, from.at, to.at)
        };
        let ends = Vec::from_iter(from.map(|end| end.at));
        let by_parents = history.between(&tips, &ends, |_| false);
        let by_parents = by_parents.filter(|_| from.zip(to).is_none_or(are_joined));
        // Builds follow each other, whatever their commits' parents are.
        let are_builds = [from, to].iter().flatten().all(|end| end.is_build);
        let after = |end: End| end.at + 1;
        let by_order = from.map_or(0, after)..to.map_or(history.rows.len() as u32, after);
        let is_built = |&at: &u32| {
            let entry = store.entry(history.row(at));
            entry.landmark(LandmarkKind::Build).is_some()
        };
        by_parents.or_else(|| are_builds.then(|| RowSet::of(by_order.filter(is_built))))
    }

    /// The rows that stand between a range's ends in their file, as `row:` counts them.
    pub fn listed_between(&self, store: &Store, value: &str) -> Option<RangeInclusive<u32>> {
        let end = |name| Some(self.history.row(self.end(store, name).ok()??.at));
        let (from, to) = match value.split_once("..") {
            Some((from, to)) => (end(from), end(to.trim_start_matches('.'))),
            None => {
                let milestone = self.landmarks.named(value)?;
                (self.release_before(milestone), Some(milestone.row))
            }
        };
        let position = |row: CommitIndex| Some(self.positions[row.index()]? as usize);
        let (from, to) = (from.and_then(position), to.and_then(position));
        let (file, rows) = (self.ranges.iter_enumerated())
            .find(|(_, rows)| from.iter().chain(&to).all(|at| rows.contains(at)))?;
        let [top, bottom] = match store.sources[file].direction {
            Direction::NewestFirst => [to.unwrap_or(rows.start), from.unwrap_or(rows.end)],
            _ => [
                from.map_or(rows.start, |at| at + 1),
                to.map_or(rows.end, |at| at + 1),
            ],
        };
        Some(top.min(bottom) as u32 + 1..=top.max(bottom) as u32)
    }
}
