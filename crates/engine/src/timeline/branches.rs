//! Sorts the files into branches, and knows which rows each branch has undone.
//!
//! Files are parts of one branch, such as the lists of consecutive builds, unless one has picks from
//! the other.

use analysis::{message::Action, relations::reverts::Chains};
use fixedbitset::FixedBitSet;
use foldhash::HashSet;
use index_vec::IndexVec;
use model::SourceId;

use super::{Timeline, picks::Holder};
use crate::store::{CommitIndex, Entry, Store};

pub struct Branches {
    branch_of: IndexVec<SourceId, usize>,
    /// By branch.
    undone: Vec<HashSet<CommitIndex>>,
}

impl Branches {
    /// Each file joins the first branch with whose files it shares no pick.
    pub fn of(store: &Store, timeline: &Timeline, together: &Chains) -> Self {
        let copied_in = files_with_copies(store, timeline, together);
        let are_rivals = |one: SourceId, other: SourceId| {
            copied_in[one].contains(other.index()) && copied_in[other].contains(one.index())
        };
        let mut branches: Vec<Vec<SourceId>> = vec![Vec::new()];
        let mut branch_of = IndexVec::new();
        for source in store.sources.indices() {
            let fits = |files: &Vec<_>| !files.iter().any(|&other| are_rivals(source, other));
            let branch = branches.iter().position(fits).unwrap_or(branches.len());
            branches.resize(branches.len().max(branch + 1), Vec::new());
            branches[branch].push(source);
            branch_of.push(branch);
        }
        Self {
            branch_of,
            undone: vec![HashSet::default(); branches.len()],
        }
    }

    pub fn count(&self) -> usize {
        self.undone.len()
    }

    /// The rows of each branch, oldest first.
    pub fn rows(&self, store: &Store, timeline: &Timeline) -> Vec<Vec<CommitIndex>> {
        let mut branches = vec![Vec::new(); self.count()];
        for &row in &timeline.history.rows {
            for file in timeline.sources_of(store.entry(row)) {
                let rows = &mut branches[self.branch_of[file]];
                if rows.last() != Some(&row) {
                    rows.push(row);
                }
            }
        }
        branches
    }

    pub fn set_undone(&mut self, branch: usize, rows: HashSet<CommitIndex>) {
        self.undone[branch] = rows;
    }

    /// Whether the row's work is still there at the end of this file's branch.
    pub fn stands_in(&self, file: SourceId, row: CommitIndex) -> bool {
        !self.undone[self.branch_of[file]].contains(&row)
    }

    /// Whether the row stands in some file that lists it.
    pub fn stands(&self, timeline: &Timeline, row: Entry) -> bool {
        let mut files = timeline.sources_of(row);
        files.any(|file| self.stands_in(file, row.index()))
    }
}

/// For each file, the files that have a copy of one of its rows and don't list that row.
fn files_with_copies(
    store: &Store,
    timeline: &Timeline,
    together: &Chains,
) -> IndexVec<SourceId, FixedBitSet> {
    let no_files = FixedBitSet::with_capacity(store.sources.len());
    let mut copied_in: IndexVec<_, _> = store.sources.iter().map(|_| no_files.clone()).collect();
    let (changes, history) = (&timeline.changes, &timeline.history);
    // A reland looks like a pick of the commit that it brings back, so it counts as one only if it
    // says that it was picked.
    let mut mere_relands = HashSet::default();
    for pair in (together.pairs.iter()).filter(|pair| pair.action == Action::Reland) {
        let (reland, original) = (history.row(pair.later), history.row(pair.earlier));
        if changes.origins(reland).next().is_none() {
            let held = changes.held_by(original).iter();
            mere_relands.extend(held.map(|holder| (reland, holder.change)));
        }
    }
    let is_copy = |holder: &&Holder| !mere_relands.contains(&(holder.row, holder.change));
    for holders in changes.all() {
        let mut files = no_files.clone();
        files.extend(holders.iter().filter(is_copy).map(|it| it.source.index()));
        for holder in holders.iter().filter(is_copy) {
            let mut others = files.clone();
            for file in timeline.sources_of(store.entry(holder.row)) {
                others.remove(file.index());
            }
            copied_in[holder.source].union_with(&others);
        }
    }
    copied_in
}
