//! Records what fixes what, and which files have a commit but lack its fix.

use analysis::relations::followups::Followup;
use foldhash::HashSet;
use model::{Kind, SourceId};
use protocol::Role;

use super::Timeline;
use crate::store::{CommitIndex, Store};

/// A row's part in a relation, and the row at the other end.
type FixRelation = (CommitIndex, Role, CommitIndex);

impl Timeline {
    /// The reverts and picks must have been recorded, and sorted.
    pub(super) fn add_fixes(
        &mut self,
        store: &Store,
        order: &[CommitIndex],
        followups: Vec<Followup>,
    ) {
        let mut links = Vec::new();
        for followup in followups {
            let fix = order[followup.commit as usize];
            self.kinds[fix.index()].insert(Kind::Followup);
            if followup.has_absent_target {
                self.follow_absent.insert(fix);
            }
            let named = followup
                .targets
                .iter()
                .map(|&target| order[target as usize]);
            // A reland may say that it "fixes the crash in abc1234". That doesn't make it a
            // follow-up to the commit that it relands.
            let (relanded, named): (Vec<_>, Vec<_>) =
                named.partition(|&target| self.others(fix, Role::Relands).any(|row| row == target));
            if !relanded.is_empty() && named.is_empty() {
                self.kinds[fix.index()].remove(Kind::Followup);
            }
            for target in named {
                links.extend(self.links_for_fix(store, fix, target));
            }
        }
        if store.sources.len() > 1 {
            links.extend(self.missing_reverts(store));
        }
        for (fix, role, target) in links {
            let is_missing = role == Role::NeededBy;
            // A revert that a branch lacks is marked as needed, but not as a follow-up.
            if !is_missing || self.kinds[fix.index()].contains(Kind::Followup) {
                self.kinds[fix.index()].insert(Kind::Followup);
                self.kinds[target.index()].insert(Kind::Fixed);
            }
            if is_missing {
                self.kinds[fix.index()].insert(Kind::Needed);
                self.kinds[target.index()].insert(Kind::Unfixed);
            }
            self.link(fix, role, target);
        }
    }

    /// Each copy of the target is fixed by the copy of the fix in its own file, or else lacks it.
    fn links_for_fix(
        &self,
        store: &Store,
        fix: CommitIndex,
        target: CommitIndex,
    ) -> Vec<FixRelation> {
        let fixes: Vec<_> = self.copies(fix).collect();
        let mut links = Vec::new();
        for copy in self.copies(target).filter(|copy| !fixes.contains(copy)) {
            for file in self.sources_of(store.entry(copy)) {
                match self.copy_in(store, file, fix) {
                    Some(own) => links.push((own, Role::Fixes, copy)),
                    None if self.is_wanted(store, fix, copy) => {
                        links.push((self.original(fix), Role::NeededBy, copy))
                    }
                    None if copy == target => links.push((fix, Role::Fixes, copy)),
                    None => {}
                }
            }
        }
        links
    }

    /// Finds each commit that was reverted on one branch while another still has its copy. That
    /// branch needs the revert.
    fn missing_reverts(&self, store: &Store) -> Vec<FixRelation> {
        let is = |row: CommitIndex, kind| self.kinds[row.index()].contains(kind);
        let reverts = (self.relations.iter())
            .filter(|related| related.role == Role::Reverts && is(related.other, Kind::Reverted));
        let mut links = Vec::new();
        for (revert, target) in reverts.map(|related| (related.row, related.other)) {
            let is_last = self.others(revert, Role::RevertedBy).next().is_none();
            let lacks_it = |copy: &CommitIndex| {
                self.sources_of(store.entry(*copy))
                    .any(|file| self.copy_in(store, file, revert).is_none())
            };
            let kept = self.copies(target).filter(|&copy| {
                is_last && !is(copy, Kind::Cancelled) && !self.is_original_of(store, copy, target)
            });
            links.extend(
                kept.filter(lacks_it)
                    .map(|copy| (revert, Role::NeededBy, copy)),
            );
        }
        links
    }

    /// Whether `copy` was picked from `row`. If so, reverting the copy doesn't mean that the
    /// original needs reverting.
    fn is_original_of(&self, store: &Store, row: CommitIndex, copy: CommitIndex) -> bool {
        let landed = |row| store.entry(row).landed().map(|date| date.seconds);
        self.original(copy) == row
            || landed(row)
                .zip(landed(copy))
                .is_some_and(|(first, second)| first < second)
    }

    /// Whether a missing fix is worth reporting. It isn't if either commit was reverted, or if
    /// either has no id, since the fix may then be there unrecognised.
    fn is_wanted(&self, store: &Store, fix: CommitIndex, target: CommitIndex) -> bool {
        let stands = |row: CommitIndex| {
            store.entry(row).id().is_some() && !self.kinds[row.index()].contains(Kind::Reverted)
        };
        stands(fix) && stands(target)
    }

    /// The row, and the same change in other files.
    fn copies(&self, row: CommitIndex) -> impl Iterator<Item = CommitIndex> {
        let picks = self.relations_of(row).filter(|(role, _)| role.is_pick());
        [row].into_iter().chain(picks.map(|(_, other)| other))
    }

    fn original(&self, row: CommitIndex) -> CommitIndex {
        self.others(row, Role::PickedFrom).next().unwrap_or(row)
    }

    fn copy_in(&self, store: &Store, file: SourceId, row: CommitIndex) -> Option<CommitIndex> {
        self.copies(row)
            .find(|&copy| self.is_listed_by(file, store.entry(copy)))
    }

    /// The rows at the other end of this row's relations that have this role.
    pub fn others(&self, row: CommitIndex, wanted: Role) -> impl Iterator<Item = CommitIndex> {
        let with_role = self
            .relations_of(row)
            .filter(move |&(role, _)| role == wanted);
        with_role.map(|(_, other)| other)
    }

    /// The fixes that these rows need and don't include, and the fixes of those in turn. A fix that
    /// was reverted is not needed, nor is one that another file has picked already.
    pub fn fixes_for(&self, rows: &[CommitIndex]) -> HashSet<CommitIndex> {
        let mut seen: HashSet<_> = rows.iter().copied().collect();
        let (mut pending, mut fixes) = (rows.to_vec(), HashSet::default());
        while let Some(row) = pending.pop() {
            for fix in self.others(row, Role::FixedBy) {
                let kinds = self.kinds[fix.index()];
                let is_there =
                    kinds.contains(Kind::Picked) && !self.kinds[row.index()].contains(Kind::Picked);
                if !kinds.contains(Kind::Reverted) && !is_there && seen.insert(fix) {
                    fixes.insert(fix);
                    pending.push(fix);
                }
            }
        }
        fixes
    }
}
