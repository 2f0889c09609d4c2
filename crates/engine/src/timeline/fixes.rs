//! Records what fixes what, and which files have a commit but lack its fix.
//!
//! Every copy of a fix repeats what it fixes. So the work is done once for each change that fixes
//! another, and not once for each pair of their copies.

use analysis::relations::followups::Followup;
use foldhash::{HashMap, HashSet};
use model::{Kind, SourceId};
use protocol::Role;

use super::{Timeline, branches::Branches};
use crate::store::{CommitIndex, Store};

#[derive(Clone, Copy)]
struct Fix {
    fix: CommitIndex,
    target: CommitIndex,
}

/// What a row has in common with all its copies, and with no other row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity {
    Change(u32),
    /// A row that has no copies, or that squashes several changes.
    Row(CommitIndex),
}

#[derive(Default)]
struct Found {
    /// A file has both commits, or nothing shows that it needs the fix.
    applied: Vec<Fix>,
    /// A file has the target, and lacks the fix.
    needed: Vec<Fix>,
}

struct Finder<'a> {
    store: &'a Store,
    timeline: &'a Timeline,
    branches: &'a Branches,
}

impl Timeline {
    /// The reverts and picks must have been recorded, and sorted.
    pub(super) fn add_fixes(
        &mut self,
        store: &Store,
        branches: &Branches,
        followups: Vec<Followup>,
    ) {
        let claims = self.mark_followups(followups);
        let finder = Finder {
            store,
            timeline: self,
            branches,
        };
        let Found { applied, needed } = finder.on_every_branch(claims);
        let reverts = finder.missing_reverts(&needed);
        for (fixes, role) in [(&applied, Role::Fixes), (&needed, Role::NeededBy)] {
            for &Fix { fix, target } in fixes {
                self.kinds[fix.index()].insert(Kind::Followup);
                self.kinds[target.index()].insert(Kind::Fixed);
                self.link(fix, role, target);
            }
        }
        for &Fix { fix, target } in &reverts {
            self.link(fix, Role::NeededBy, target);
        }
        for Fix { fix, target } in needed.into_iter().chain(reverts) {
            self.kinds[fix.index()].insert(Kind::Needed);
            self.kinds[target.index()].insert(Kind::Unfixed);
        }
    }

    /// Returns what each follow-up says that it fixes.
    fn mark_followups(&mut self, followups: Vec<Followup>) -> Vec<Fix> {
        let mut claims = Vec::new();
        for followup in followups {
            let fix = self.history.row(followup.commit);
            if followup.has_absent_target {
                self.follow_absent.insert(fix);
            }
            // A reland may say that it "fixes the crash in abc1234". That doesn't make it a
            // follow-up to the commit that it relands.
            let is_relanded = |target: CommitIndex| {
                let mut relanded = self.others(fix, Role::Relands);
                relanded.any(|row| self.identity(row) == self.identity(target))
            };
            let targets = followup.targets.iter().map(|&at| self.history.row(at));
            let known = claims.len();
            claims.extend(
                targets
                    .filter(|&target| !is_relanded(target))
                    .map(|target| Fix { fix, target }),
            );
            if followup.targets.is_empty() || claims.len() > known {
                self.kinds[fix.index()].insert(Kind::Followup);
            }
        }
        claims
    }

    fn identity(&self, row: CommitIndex) -> Identity {
        let change = self.changes.only_change(row);
        change.map_or(Identity::Row(row), Identity::Change)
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

impl Finder<'_> {
    fn on_every_branch(&self, mut claims: Vec<Fix>) -> Found {
        let timeline = self.timeline;
        let (mut found, mut done) = (Found::default(), HashSet::default());
        // A squash repeats the claims of its parts, which are more exact, so those go first.
        claims.sort_by_cached_key(|claim| timeline.changes.held_by(claim.fix).len() > 1);
        for claim in claims {
            let (fix, target) = (
                timeline.identity(claim.fix),
                timeline.identity(claim.target),
            );
            if !self.are_apart(claim.fix, claim.target) {
                found.applied.push(claim);
            }
            let mut parts = timeline.changes.held_by(claim.fix).iter();
            if fix != target
                && !parts.any(|part| done.contains(&(Identity::Change(part.change), target)))
                && done.insert((fix, target))
            {
                self.add_copies(claim, &mut found);
            }
        }
        found
    }

    /// Each copy of the target is fixed by the copy of the fix in its own file, or else lacks it.
    fn add_copies(&self, Fix { fix, target }: Fix, found: &mut Found) {
        let (fixes, needed) = (self.copy_in_each_file(fix), self.to_pick(fix));
        for copy in self.copies(target) {
            for file in self.files(copy) {
                let own = fixes.get(&file).copied();
                let has_fix = own.is_some_and(|own| self.branches.stands_in(file, own));
                // Without ids, the fix may be there unrecognised.
                let needs_fix =
                    !has_fix && self.has_id(copy) && self.branches.stands_in(file, copy);
                let needed = needed.filter(|_| needs_fix);
                let named = (copy == target && needed.is_none()).then_some(fix);
                let to_copy = |fix| Fix { fix, target: copy };
                found.needed.extend(needed.map(to_copy));
                (found.applied).extend(own.or(named).filter(|&it| it != copy).map(to_copy));
            }
        }
    }

    /// The copy of a fix that a branch without it should pick. There is none if the fix was
    /// reverted where it came from.
    fn to_pick(&self, fix: CommitIndex) -> Option<CommitIndex> {
        let changes = &self.timeline.changes;
        let copies = self.copies(fix);
        let is_backport = |row: &CommitIndex| changes.origins(*row).next().is_some();
        let is_named = |row: &CommitIndex| changes.backports(*row).next().is_some();
        let original = copies.iter().find(|row| is_named(row) && !is_backport(row));
        let candidates = original.map_or(&copies[..], std::slice::from_ref);
        let stands = |row| self.branches.stands(self.timeline, self.store.entry(row));
        (candidates.iter().copied()).find(|&row| self.has_id(row) && stands(row))
    }

    /// Finds each commit that was reverted on one branch while another still has its copy. That
    /// branch needs the revert, unless the copy is itself a fix that is `needed`.
    fn missing_reverts(&self, needed: &[Fix]) -> Vec<Fix> {
        let timeline = self.timeline;
        let is = |row: CommitIndex, kind| timeline.kinds[row.index()].contains(kind);
        let needed: HashSet<_> = needed.iter().map(|needed| needed.fix).collect();
        let mut missing = Vec::new();
        for holders in timeline.changes.all() {
            let last_revert = |target| {
                let mut reverts = timeline.others(target, Role::RevertedBy);
                let fix = reverts.find(|&it| timeline.others(it, Role::RevertedBy).count() == 0)?;
                Some(Fix { fix, target })
            };
            let rows = holders.iter().map(|holder| holder.row);
            let reverted = (rows.clone())
                .filter(|&row| is(row, Kind::Reverted) && timeline.changes.held_by(row).len() == 1);
            // If several branches have reverted it, the revert nearest to its origin speaks for all.
            let nearness = |revert: &Fix| {
                let is_backport = timeline.changes.origins(revert.target).next().is_some();
                (is_backport, self.time(revert.target))
            };
            let Some(Fix { fix, target }) = reverted.filter_map(last_revert).min_by_key(nearness)
            else {
                continue;
            };
            let reverts = self.copy_in_each_file(fix);
            let keeps_it = |&copy: &CommitIndex| {
                self.are_apart(copy, target)
                    && !is(copy, Kind::Cancelled)
                    && !needed.contains(&copy)
                    && !self.is_original_of(copy, target)
                    && self.files(copy).any(|file| !reverts.contains_key(&file))
            };
            missing.extend(rows.filter(keeps_it).map(|target| Fix { fix, target }));
        }
        missing
    }

    /// Whether `copy` was picked from `row`. If so, reverting the copy doesn't mean that the
    /// original needs reverting.
    fn is_original_of(&self, row: CommitIndex, copy: CommitIndex) -> bool {
        let times = self.time(row).zip(self.time(copy));
        self.timeline.changes.origins(copy).any(|it| it == row)
            || times.is_some_and(|(first, second)| first < second)
    }

    /// The row and the same change in other files, oldest first.
    fn copies(&self, row: CommitIndex) -> Vec<CommitIndex> {
        let Identity::Change(change) = self.timeline.identity(row) else {
            return vec![row];
        };
        let holders = self.timeline.changes.holders(change).iter();
        let rows = holders.map(|holder| holder.row);
        rows.filter(|&it| it == row || self.are_apart(it, row))
            .collect()
    }

    /// Each file's copy of the row. Where a file has several, it is one that stands, if any does.
    fn copy_in_each_file(&self, row: CommitIndex) -> HashMap<SourceId, CommitIndex> {
        let changes = &self.timeline.changes;
        let held = changes.held_by(row).iter();
        let holders = held.flat_map(|own| changes.holders(own.change));
        let mut copies = HashMap::default();
        for copy in [row].into_iter().chain(holders.map(|holder| holder.row)) {
            for file in self.files(copy) {
                let kept = copies.entry(file).or_insert(copy);
                if !self.branches.stands_in(file, *kept) {
                    *kept = copy;
                }
            }
        }
        copies
    }

    fn files(&self, row: CommitIndex) -> impl Iterator<Item = SourceId> {
        self.timeline.sources_of(self.store.entry(row))
    }

    fn are_apart(&self, one: CommitIndex, other: CommitIndex) -> bool {
        let listed = |row| (row, self.store.entry(row).block.source);
        self.timeline.share_no_file(listed(one), listed(other))
    }

    fn has_id(&self, row: CommitIndex) -> bool {
        self.store.entry(row).id().is_some()
    }

    fn time(&self, row: CommitIndex) -> Option<i64> {
        self.store.entry(row).time().map(|date| date.seconds)
    }
}
