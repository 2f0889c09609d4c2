//! The releases, branch heads and builds of the loaded files, and the commits between two of them.

use std::cmp::Reverse;

use foldhash::HashSet;
use model::{CommitId, Direction, Landmark, LandmarkKind, SourceId, fold};

use super::Timeline;
use crate::store::{CommitIndex, Store};

/// Newest first within each file.
#[derive(Default)]
pub struct Landmarks(pub Vec<Milestone>);

pub struct Milestone {
    pub landmark: Landmark,
    /// The commit that it points at. For a build, that is the last one that it brought.
    pub row: CommitIndex,
}

impl Landmarks {
    pub fn of(store: &Store, timeline: &Timeline) -> Self {
        let (mut seen, mut all) = (HashSet::default(), Vec::new());
        if store.blocks.iter().all(|block| block.landmarks.is_empty()) {
            return Self(all);
        }
        for source in store.sources.indices() {
            for row in oldest_first(store, timeline, source).into_iter().rev() {
                let landmarks = store.entry(row).landmarks().iter();
                let new = landmarks.filter(|&landmark| seen.insert(landmark));
                all.extend(new.cloned().map(|landmark| Milestone { landmark, row }));
            }
        }
        Self(all)
    }

    /// A build can be named without its `#`.
    fn named(&self, name: &str) -> Option<&Milestone> {
        let folded = fold(name);
        let is_like =
            |known: &&Milestone| fold(known.landmark.name.trim_start_matches('#')) == folded;
        let mut all = self.0.iter();
        all.clone()
            .find(|known| known.landmark.name == name)
            .or_else(|| all.find(is_like))
    }
}

impl Timeline {
    /// The row that one end of a `range:` names: a landmark's, or else the one with that id.
    pub fn end_of_range(&self, store: &Store, name: &str) -> Option<CommitIndex> {
        let by_id = || self.find_id(store, CommitId::new(&fold(name)));
        self.landmarks
            .named(name)
            .map(|found| found.row)
            .or_else(by_id)
    }

    /// The rows of a `range:`, which is one landmark or two ends. `None` if a name isn't loaded.
    pub fn rows_in_range(&self, store: &Store, ends: &str) -> Option<Vec<CommitIndex>> {
        match ends.split_once("..") {
            Some((from, to)) => self.between(store, [from, to.trim_start_matches('.')]),
            None => self.new_in(store, ends),
        }
    }

    /// The rows after one end, up to and including the other. An empty end is open.
    fn between(&self, store: &Store, ends: [&str; 2]) -> Option<Vec<CommitIndex>> {
        let mut rows = [None; 2];
        for (row, name) in rows
            .iter_mut()
            .zip(ends)
            .filter(|(_, name)| !name.is_empty())
        {
            *row = Some(self.end_of_range(store, name)?);
        }
        let history = self.history_with(store, rows.into_iter().flatten());
        let just_after = |row| {
            history
                .iter()
                .position(|&other| other == row)
                .map_or(0, |at| at + 1)
        };
        let (from, to) = (
            rows[0].map_or(0, just_after),
            rows[1].map_or(history.len(), just_after),
        );
        Some(history[from.min(to)..from.max(to)].into())
    }

    /// The rows that a build brought, or that a release has and the one before it lacks.
    fn new_in(&self, store: &Store, name: &str) -> Option<Vec<CommitIndex>> {
        let Milestone { landmark, row } = self.landmarks.named(name)?;
        let history = self.history_with(store, [*row].into_iter());
        let landmarks = |row: CommitIndex| store.entry(row).landmarks();
        if landmark.kind == LandmarkKind::Build {
            return Some(
                history
                    .into_iter()
                    .filter(|&row| landmarks(row).contains(landmark))
                    .collect(),
            );
        }
        let is_release = |row| {
            landmarks(row)
                .iter()
                .any(|other| other.kind == LandmarkKind::Tag)
        };
        let backwards = history.into_iter().rev().skip_while(|other| other != row);
        Some(
            backwards
                .take_while(|&other| other == *row || !is_release(other))
                .collect(),
        )
    }

    /// Oldest first, the rows of a file that lists all of these. Another file may be of another
    /// branch, so all the files are taken together only if there is no such file.
    fn history_with(
        &self,
        store: &Store,
        rows: impl Iterator<Item = CommitIndex> + Clone,
    ) -> Vec<CommitIndex> {
        let fitting = store.sources.indices().filter(|&source| {
            rows.clone()
                .all(|row| self.is_listed_by(source, store.entry(row)))
        });
        // A build's file holds only that build, so what came before or after it is in other files.
        let is_one_build = |source: SourceId| {
            let mut builds = store
                .commits_of(source)
                .map(|commit| store.entry(commit).landmarks());
            builds.all(|marks| marks.iter().any(|mark| mark.kind == LandmarkKind::Build))
        };
        match fitting.max_by_key(|&source| store.commits_of(source).len()) {
            Some(source) if !is_one_build(source) => oldest_first(store, self, source),
            _ => self.landing_order.clone(),
        }
    }
}

fn oldest_first(store: &Store, timeline: &Timeline, source: SourceId) -> Vec<CommitIndex> {
    let mut commits: Vec<_> = store
        .commits_of(source)
        .filter(|commit| commit.index() < timeline.row_of.len())
        .collect();
    let source = &store.sources[source];
    match source.direction {
        Direction::OldestFirst => {}
        Direction::NewestFirst => commits.reverse(),
        Direction::Mixed if source.build_starts.is_empty() => {
            commits.sort_by_key(|&commit| store.entry(commit).time().map(|time| time.seconds));
        }
        Direction::Mixed => {
            commits
                .sort_by_key(|&commit| Reverse(source.builds_up_to(store.entry(commit).place())));
        }
    }
    commits
        .iter()
        .map(|commit| timeline.row_of[commit.index()])
        .collect()
}
