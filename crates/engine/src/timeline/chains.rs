//! Puts the rows of all files in the order that they landed, and records what undid what.

use analysis::{
    message::Action,
    relations::{
        HistoryCommit,
        reverts::{self, Chains},
    },
};
use model::{Direction, Kind};
use protocol::Role;

use super::Timeline;
use crate::store::{CommitIndex, Entry, Store};

pub fn landed(entry: Entry) -> HistoryCommit {
    let revert = entry.shows(Kind::Revert).then_some(Action::Revert);
    let action = revert.or(entry.shows(Kind::Reland).then_some(Action::Reland));
    HistoryCommit::new(entry.id(), entry.message(), action, entry.block.source)
}

impl Timeline {
    /// `chains` names commits by their positions in `order`.
    pub(super) fn add_chains(&mut self, order: &[CommitIndex], chains: Chains) {
        for (kind, members) in [
            (Kind::Reverted, chains.reverted),
            (Kind::Reland, chains.relands),
            (Kind::Cancelled, chains.cancelled),
        ] {
            members
                .iter()
                .for_each(|&member| self.kinds[order[member as usize].index()] |= kind);
        }
        for pair in chains.pairs {
            let (later, earlier) = (order[pair.later as usize], order[pair.earlier as usize]);
            // A commit whose body has git's own "This reverts commit" is a revert, whatever its subject
            // says.
            let kinds = &mut self.kinds[later.index()];
            if pair.action == Action::Revert && !kinds.contains(Kind::Reland) {
                kinds.insert(Kind::Revert);
            }
            let role = match pair.action {
                Action::Revert => Role::Reverts,
                Action::Reland => Role::Relands,
            };
            self.link(later, role, earlier);
        }
    }
}

/// Those of the rows that would cancel out if no others were loaded. `rows` is oldest first.
pub fn cancelled_among(store: &Store, rows: &[CommitIndex]) -> Vec<CommitIndex> {
    let history: Vec<_> = rows.iter().map(|&row| landed(store.entry(row))).collect();
    let cancelled = reverts::pair(&history).cancelled;
    cancelled.iter().map(|&at| rows[at as usize]).collect()
}

/// Each file oldest first. Files are woven together by date if all have dates, and otherwise
/// follow each other as they were loaded.
pub(super) fn landing_order(store: &Store, timeline: &Timeline) -> Vec<CommitIndex> {
    let mut timed = Vec::with_capacity(store.len());
    let mut all_dated = true;
    for (id, source) in store.sources.iter_enumerated() {
        let start = timed.len();
        let mut commits: Vec<CommitIndex> = store.commits_of(id).collect();
        let date = |commit: &CommitIndex| {
            store
                .entry(timeline.row_of[commit.index()])
                .date()
                .map(|date| date.seconds)
        };
        match source.direction {
            Direction::OldestFirst => {}
            Direction::NewestFirst => commits.reverse(),
            Direction::Mixed if commits.iter().all(|commit| date(commit).is_some()) => {
                commits.sort_by_key(date)
            }
            // A job's page may have no dates, but its builds are listed newest first.
            Direction::Mixed => commits.sort_by_key(|&commit| {
                std::cmp::Reverse(source.builds_up_to(store.entry(commit).place()))
            }),
        }
        timed.extend(
            commits
                .iter()
                .map(|commit| (0, timeline.row_of[commit.index()])),
        );
        // Authors' dates can run backwards, but a commit can't have landed before an earlier one
        // was written. So the latest date so far stands for when it landed.
        let mut latest = i64::MIN;
        for (time, row) in &mut timed[start..] {
            latest = store
                .entry(*row)
                .date()
                .map_or(latest, |date| latest.max(date.seconds));
            *time = latest;
        }
        all_dated &= latest > i64::MIN || timed.len() == start;
    }
    if all_dated {
        timed.sort_by_key(|&(time, _)| time);
    }
    let mut seen = vec![false; store.len()];
    let is_new = |row: &CommitIndex| !std::mem::replace(&mut seen[row.index()], true);
    timed
        .into_iter()
        .map(|(_, row)| row)
        .filter(is_new)
        .collect()
}
