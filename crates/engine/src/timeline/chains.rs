//! Records what undid what. Whatever befalls a merge befalls the commits that it brought.

use analysis::{
    message::Action,
    relations::{
        HistoryCommit,
        reverts::{self, Chains},
    },
};
use foldhash::HashSet;
use model::Kind;
use protocol::Role;

use super::Timeline;
use crate::store::{CommitIndex, Entry, Store};

impl Timeline {
    pub(super) fn to_relate<'a>(&self, entry: Entry<'a>) -> HistoryCommit<'a> {
        let revert = entry.shows(Kind::Revert).then_some(Action::Revert);
        let action = revert.or(entry.shows(Kind::Reland).then_some(Action::Reland));
        let mut commit =
            HistoryCommit::new(entry.id(), entry.message(), action, entry.block.source);
        commit.merges_topic =
            entry.shows(Kind::Merge) && !self.topics.commits_of(entry.index()).is_empty();
        commit
    }

    /// `chains` names commits by their positions in `order`.
    pub(super) fn add_chains(&mut self, order: &[CommitIndex], chains: Chains) {
        for (kind, members) in [
            (Kind::Reverted, self.with_merged(order, &chains.reverted)),
            (
                Kind::Reland,
                chains
                    .relands
                    .iter()
                    .map(|&at| order[at as usize])
                    .collect(),
            ),
            (
                Kind::Cancelled,
                self.all_cancelled(order, &chains.cancelled),
            ),
        ] {
            members
                .iter()
                .for_each(|row| self.kinds[row.index()] |= kind);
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

    /// Those of the rows that would cancel out if no others were loaded. `rows` is oldest first.
    pub fn cancelled_among(&self, store: &Store, rows: &[CommitIndex]) -> HashSet<CommitIndex> {
        let history: Vec<_> = rows
            .iter()
            .map(|&row| self.to_relate(store.entry(row)))
            .collect();
        self.all_cancelled(rows, &reverts::pair(&history).cancelled)
    }

    /// The rows at these positions of `order`, and what the merges among them brought.
    pub(super) fn with_merged(
        &self,
        order: &[CommitIndex],
        positions: &[u32],
    ) -> HashSet<CommitIndex> {
        let mut rows = HashSet::default();
        // Newest first, so that a merge inside another isn't walked again.
        for row in positions.iter().rev().map(|&at| order[at as usize]) {
            if rows.insert(row) && self.kinds[row.index()].contains(Kind::Merge) {
                rows.extend(self.history.brought_by(row));
            }
        }
        rows
    }

    /// As `with_merged`, and also the merge of each topic whose commits all cancel out, such as a
    /// pull request that holds only a revert.
    fn all_cancelled(&self, order: &[CommitIndex], positions: &[u32]) -> HashSet<CommitIndex> {
        let mut rows = self.with_merged(order, positions);
        let mut merges: HashSet<_> = (rows.iter())
            .filter_map(|&row| self.topics.merge_of(row))
            .collect();
        merges.retain(|&merge| {
            self.topics
                .commits_of(merge)
                .iter()
                .all(|row| rows.contains(row))
        });
        rows.extend(merges);
        rows
    }
}
