//! Finds every relation between the rows, and records each at both of its ends.

use analysis::relations::{HistoryCommit, followups, reverts};
use foldhash::HashSet;
use protocol::Role;

use super::{Related, Timeline, branches::Branches, picks::Changes, run};
use crate::store::{CommitIndex, Store};

impl Timeline {
    pub(super) fn relate(&mut self, store: &Store) {
        let order = self.history.rows.clone();
        let entry = |at: u32| store.entry(order[at as usize]);
        let history: Vec<_> = order
            .iter()
            .map(|&row| self.to_relate(store.entry(row)))
            .collect();
        let has_other_files = store.sources.len() > 1;
        let together = reverts::pair(&history);
        if has_other_files {
            self.changes = Changes::of(store, self, &together);
        }
        let mut branches = Branches::of(store, self, &together);
        if branches.count() > 1 {
            self.pair_each_branch(store, &mut branches, &history);
            self.mark_picked(store, &branches);
        } else {
            // The files are parts of one branch, so what looked like picks are relands.
            self.changes = Changes::default();
            branches.set_undone(0, self.undone(&order, &together.undone));
            self.add_chains(&order, together);
        }
        self.sort_relations();
        let followups = followups::find(&history, |at| has_other_files.then(|| entry(at).folded()));
        self.add_fixes(store, &branches, followups);
        self.sort_relations();
    }

    /// Pairs the reverts of each branch separately, since a revert on one undoes nothing on another.
    fn pair_each_branch(
        &mut self,
        store: &Store,
        branches: &mut Branches,
        history: &[HistoryCommit],
    ) {
        for (branch, order) in branches.rows(store, self).into_iter().enumerate() {
            let commit = |row| Some(&history[self.history.position(row)? as usize]);
            let with_twin = |&row: &CommitIndex| {
                let twin = self.twin_of(row).and_then(commit);
                Some(commit(row)?.with_twin(twin))
            };
            let chains = reverts::pair(&order.iter().filter_map(with_twin).collect::<Vec<_>>());
            branches.set_undone(branch, self.undone(&order, &chains.undone));
            self.add_chains(&order, chains);
        }
    }

    /// The rows at these positions of `order`, with what the merges among them brought. A merge no
    /// longer stands whole once one of its commits is undone, so it is included too.
    fn undone(&self, order: &[CommitIndex], positions: &[u32]) -> HashSet<CommitIndex> {
        let mut rows = self.with_merged(order, positions);
        let merges = rows.iter().filter_map(|&row| self.topics.merge_of(row));
        rows.extend(merges.collect::<Vec<_>>());
        rows
    }

    /// The row's relations to others, its picks last.
    pub fn relations_of(&self, row: CommitIndex) -> impl Iterator<Item = (Role, CommitIndex)> {
        self.links_of(row).chain(self.picks_of(row))
    }

    /// The rows at the other end of this row's reverts, relands or fixes that have this role.
    pub fn others(&self, row: CommitIndex, wanted: Role) -> impl Iterator<Item = CommitIndex> {
        let with_role = run(&self.by_role, (row, wanted), |it| (it.row, it.role));
        with_role.iter().map(|related| related.other)
    }

    fn links_of(&self, row: CommitIndex) -> impl Iterator<Item = (Role, CommitIndex)> {
        let links = run(&self.relations, row, |related| related.row);
        links.iter().map(|related| (related.role, related.other))
    }

    pub(super) fn link(&mut self, row: CommitIndex, role: Role, other: CommitIndex) {
        let ends = [(row, role, other), (other, role.opposite(), row)];
        self.relations
            .extend(ends.map(|(row, role, other)| Related { row, role, other }));
    }

    /// It also drops repeats, since two branches may both find a relation in the history they share.
    fn sort_relations(&mut self) {
        let mut seen = HashSet::default();
        self.relations
            .retain(|related| seen.insert((related.row, related.role, related.other)));
        self.relations.sort_by_key(|related| related.row);
        self.by_role.clone_from(&self.relations);
        self.by_role
            .sort_by_key(|related| (related.row, related.role));
    }
}
