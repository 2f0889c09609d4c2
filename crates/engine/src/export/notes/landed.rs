//! Decides which merges of one release are pull requests or topics, and which commits each stands for.
//!
//! The timeline's topics go by the merge that first brought a commit. A topic can also be merged into
//! a maintenance branch that is released sooner, and there it belongs to that other merge.

use analysis::message::{Merged, is_release, numbered};
use foldhash::{HashMap, HashSet};
use model::Kind;

use super::caveat::Caveat;
use crate::{findings::Results, store::CommitIndex};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    #[default]
    Alone,
    /// It is the merge of a pull request or a topic.
    Topic,
    /// It is one of the commits of this merge's topic.
    Inside(CommitIndex),
}

#[derive(Default)]
pub struct Landed {
    /// Any other row is `Place::Alone`.
    places: HashMap<CommitIndex, Place>,
    /// For the topics whose commits aren't known.
    caveats: HashMap<CommitIndex, Caveat>,
}

impl Landed {
    /// `rows` is a release, oldest first.
    pub fn among(results: Results, rows: &[CommitIndex]) -> Self {
        let Results {
            store, timeline, ..
        } = results;
        let mut landed = Self::default();
        let is_merge = |row: &&CommitIndex| store.entry(**row).shows(Kind::Merge);
        let merges: Vec<_> = rows.iter().filter(is_merge).copied().collect();
        if merges.is_empty() {
            return landed;
        }
        let release: HashSet<_> = rows.iter().copied().collect();
        let is_merged_here = |row| (timeline.topics.merge_of(row)).map(|it| release.contains(&it));
        let is_exact = timeline.history.is_exact();
        for merge in merges {
            let merged = Merged::read(store.entry(merge).message());
            if merged.is_sync || is_merged_here(merge) == Some(true) || landed.has(merge) {
                continue;
            }
            let own = timeline.topics.commits_of(merge);
            let mut commits = match own {
                [] => timeline.history.brought_by(merge),
                _ => own.to_vec(),
            };
            let was_released =
                !commits.is_empty() && !commits.iter().any(|it| release.contains(it));
            commits.retain(|&row| {
                let is_free = !own.is_empty() || is_merged_here(row) == Some(false);
                is_free && release.contains(&row) && !landed.has(row)
            });
            let is_topic = match commits[..] {
                [] if was_released => false,
                [] => landed.is_topic_without_commits(results, merge, &merged, is_exact),
                // A branch that holds only merges is another way to sync.
                _ => merged.number.is_some() || !commits.iter().all(|row| is_merge(&row)),
            };
            if !is_topic {
                continue;
            }
            landed.places.insert(merge, Place::Topic);
            // A pull request that was squashed into the topic's branch keeps its own item.
            let is_other_pull = |&row: &CommitIndex| {
                let number = numbered(store.entry(row).subject()).map(|(_, number)| number);
                number.is_some() && number != merged.number
            };
            if commits.len() > 1 {
                commits.retain(|row| !is_other_pull(row));
            }
            let inside = commits.into_iter().map(|row| (row, Place::Inside(merge)));
            landed.places.extend(inside);
        }
        landed
    }

    fn is_topic_without_commits(
        &mut self,
        results: Results,
        merge: CommitIndex,
        merged: &Merged,
        is_exact: bool,
    ) -> bool {
        let (store, timeline) = (results.store, results.timeline);
        let tip = store.entry(merge).parents().and_then(|mut ids| ids.nth(1));
        let is_tip_listed = tip.map(|tip| timeline.find_id(store, tip).is_some());
        let is_pull = merged.number.is_some();
        let (is_topic, caveat) = match is_tip_listed {
            // Other topics have their commits, so this one's came before the list starts.
            Some(false) if !timeline.topics.is_empty() => return is_pull,
            // A release's pull request is often merged after its tag, where a range starts.
            Some(false) if merged.title.is_some_and(is_release) => return is_pull,
            Some(false) => (true, Caveat::TopicsUnlisted),
            Some(true) if is_exact => return is_pull,
            Some(true) => (is_pull || merged.title.is_some(), Caveat::TopicsUnknown),
            None => (true, Caveat::TopicsUnknown),
        };
        self.caveats.extend(is_topic.then_some((merge, caveat)));
        is_topic
    }

    fn has(&self, row: CommitIndex) -> bool {
        self.places.contains_key(&row)
    }

    pub fn place(&self, row: CommitIndex) -> Place {
        self.places.get(&row).copied().unwrap_or_default()
    }

    /// The merge of the topic that the row is inside, or else the row itself.
    pub fn item_of(&self, row: CommitIndex) -> CommitIndex {
        match self.place(row) {
            Place::Inside(merge) => merge,
            Place::Alone | Place::Topic => row,
        }
    }

    pub fn caveat(&self, row: CommitIndex) -> Option<Caveat> {
        self.caveats.get(&row).copied()
    }
}
