//! Finds every relation between the rows, and records each at both of its ends.

use analysis::relations::{
    HistoryCommit, followups,
    picks::{self, Pick},
    reverts::{self, Chains},
};
use foldhash::HashSet;
use model::{Kind, SourceId};
use protocol::Role;

use super::{Related, Timeline, chains};
use crate::store::{CommitIndex, Entry, Store};

impl Timeline {
    pub(super) fn relate(&mut self, store: &Store) {
        let order = self.history.rows.clone();
        let entry = |at: u32| store.entry(order[at as usize]);
        let history: Vec<_> = order
            .iter()
            .map(|&row| chains::landed(store.entry(row)))
            .collect();
        let has_other_files = store.sources.len() > 1;
        let together = reverts::pair(&history);
        let mut picks = Vec::new();
        if has_other_files {
            let entries: Vec<_> = order.iter().map(|&row| store.entry(row)).collect();
            picks = picks::find(&entries, |one, other| {
                self.are_apart(entry(one), entry(other))
            });
        }
        let rivals = rivals(&picks, &together, |at| entry(at).block.source);
        if rivals.is_empty() {
            self.add_chains(&order, together);
        } else {
            for branch in branches(store, &rivals) {
                self.pair_branch(store, &branch, &order, &history);
            }
            for Pick {
                original,
                copy,
                is_stated,
            } in picks
            {
                let (original, copy) = (order[original as usize], order[copy as usize]);
                self.link(
                    copy,
                    if is_stated {
                        Role::PickedFrom
                    } else {
                        Role::SameAs
                    },
                    original,
                );
                self.kinds[original.index()].insert(Kind::Picked);
                self.kinds[copy.index()].insert(Kind::Picked);
            }
        }
        self.sort_relations();
        let followups = followups::find(&history, |at| has_other_files.then(|| entry(at).folded()));
        self.add_fixes(store, &order, followups);
        self.sort_relations();
    }

    /// Whether no file lists both.
    fn are_apart(&self, one: Entry, other: Entry) -> bool {
        !self
            .sources_of(one)
            .any(|source| self.is_listed_by(source, other))
    }

    pub fn is_listed_by(&self, source: SourceId, row: Entry) -> bool {
        self.sources_of(row).any(|other| other == source)
    }

    /// Pairs the reverts within one branch's files, since a revert on one branch undoes nothing on
    /// another. `files` must be sorted.
    fn pair_branch(
        &mut self,
        store: &Store,
        files: &[SourceId],
        order: &[CommitIndex],
        history: &[HistoryCommit],
    ) {
        let is_on_it = |row: CommitIndex| {
            self.sources_of(store.entry(row))
                .any(|source| files.binary_search(&source).is_ok())
        };
        let on_it = order.iter().zip(history).filter(|(row, _)| is_on_it(**row));
        let (order, history): (Vec<_>, Vec<_>) =
            on_it.map(|(&row, commit)| (row, commit.clone())).unzip();
        self.add_chains(&order, reverts::pair(&history));
    }

    pub(super) fn link(&mut self, row: CommitIndex, role: Role, other: CommitIndex) {
        let ends = [(row, role, other), (other, role.opposite(), row)];
        self.relations
            .extend(ends.map(|(row, role, other)| Related { row, role, other }));
    }

    /// Two branches may both have found a relation in the history that they share.
    fn sort_relations(&mut self) {
        let mut seen = HashSet::default();
        self.relations
            .retain(|related| seen.insert((related.row, related.role, related.other)));
        self.relations.sort_by_key(|related| related.row);
    }
}

/// The pairs of files that hold different branches, judged by the picks between them. A reland
/// looks like a pick of its original, so it counts only if it says that it was picked.
fn rivals(
    picks: &[Pick],
    together: &Chains,
    source: impl Fn(u32) -> SourceId,
) -> HashSet<(SourceId, SourceId)> {
    let relands: HashSet<_> = together
        .pairs
        .iter()
        .map(|pair| (pair.later, pair.earlier))
        .collect();
    let true_picks = picks
        .iter()
        .filter(|pick| pick.is_stated || !relands.contains(&(pick.copy, pick.original)));
    true_picks
        .map(|pick| (source(pick.original), source(pick.copy)))
        .flat_map(|(one, other)| [(one, other), (other, one)])
        .collect()
}

/// Each file joins the first branch that has none of its rivals.
fn branches(store: &Store, rivals: &HashSet<(SourceId, SourceId)>) -> Vec<Vec<SourceId>> {
    let mut branches: Vec<Vec<SourceId>> = Vec::new();
    for source in store.sources.indices() {
        let fits = |branch: &&mut Vec<SourceId>| {
            branch
                .iter()
                .all(|&other| !rivals.contains(&(source, other)))
        };
        match branches.iter_mut().find(fits) {
            Some(branch) => branch.push(source),
            None => branches.push(vec![source]),
        }
    }
    branches
}
