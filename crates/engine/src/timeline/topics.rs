//! Which merged pull request or topic each row belongs to.
//!
//! Topics don't nest. A pull request that was merged into another's branch is a topic of its own,
//! and any other merge on that branch is just one of its commits.

use std::ops::Range;

use analysis::message::{Merged, numbered};
use foldhash::HashMap;
use model::LandmarkKind;
use serde::{Deserialize, Serialize};

use super::History;
use crate::store::{CommitIndex, Store};

#[derive(Default, Serialize, Deserialize)]
pub struct Topics {
    /// By merge. Each list is oldest first.
    commits: HashMap<CommitIndex, Vec<CommitIndex>>,
    /// By commit. It is empty if there are no topics.
    merges: Vec<Option<CommitIndex>>,
}

impl Topics {
    pub fn of(store: &Store, history: &History) -> Self {
        let mut topics = Self::default();
        if history.merges.is_empty() {
            return topics;
        }
        let is_tagged = |&at: &u32| {
            let entry = store.entry(history.row(at));
            entry.landmark(LandmarkKind::Tag).is_some()
        };
        let tags: Vec<_> = (0..history.rows.len() as u32).filter(is_tagged).collect();
        let mut merges = history.merges.iter().rev().peekable();
        // The topics that the walk is inside, innermost last, each with its commits so far.
        let mut open = Vec::<(&Range<u32>, Vec<CommitIndex>)>::new();
        for (at, &row) in history.rows.iter().enumerate().rev() {
            let brought = merges.next_if(|brought| brought.end == at as u32);
            let topic = brought.filter(|brought| {
                let first_tag = tags.get(tags.partition_point(|&tag| tag < brought.start));
                let merged = Merged::read(store.entry(row).message());
                // A release inside would be hidden, and would cut the topic in two.
                first_tag.is_none_or(|tag| !brought.contains(tag))
                    && !merged.is_sync
                    && (merged.number.is_some() || open.is_empty())
            });
            match (topic, open.last_mut()) {
                (Some(brought), _) => open.push((brought, Vec::new())),
                (None, Some((_, commits))) => commits.push(row),
                (None, None) => {}
            }
            while let Some((brought, commits)) = open.pop_if(|it| it.0.start == at as u32) {
                topics.add(store, history.row(brought.end), commits);
            }
        }
        topics
    }

    /// `commits` is newest first.
    fn add(&mut self, store: &Store, merge: CommitIndex, mut commits: Vec<CommitIndex>) {
        // A branch that collects squashed pull requests, such as `develop`, is not one change.
        let mut numbers: Vec<_> = (commits.iter())
            .filter_map(|&row| Some(numbered(store.entry(row).subject())?.1))
            .collect();
        numbers.sort_unstable();
        numbers.dedup();
        if commits.is_empty() || numbers.len() > (commits.len() / 2).max(1) {
            return;
        }
        self.merges.resize(store.len(), None);
        (commits.iter()).for_each(|row| self.merges[row.index()] = Some(merge));
        commits.reverse();
        self.commits.insert(merge, commits);
    }

    pub fn is_empty(&self) -> bool {
        self.merges.is_empty()
    }

    /// The merge of the topic that this row is inside.
    pub fn merge_of(&self, row: CommitIndex) -> Option<CommitIndex> {
        *self.merges.get(row.index())?
    }

    /// Oldest first. It is empty unless the row is a topic's merge.
    pub fn commits_of(&self, merge: CommitIndex) -> &[CommitIndex] {
        self.commits.get(&merge).map_or(&[], Vec::as_slice)
    }
}
