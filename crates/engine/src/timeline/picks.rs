//! Which rows hold one change under different hashes, and which of them count as picked.

use analysis::relations::{
    picks::{self, Candidate, Logs},
    reverts::Chains,
};
use foldhash::HashSet;
use model::{Kind, SourceId};
use protocol::Role;
use serde::{Deserialize, Serialize};

use super::{Timeline, branches::Branches, run};
use crate::store::{CommitIndex, Store};

/// The changes that several rows hold. Two rows that only look alike have no record of their own, so
/// the size doesn't grow with the square of the number of branches.
#[derive(Default, Serialize, Deserialize)]
pub struct Changes {
    /// Sorted by change, and then oldest first.
    by_change: Vec<Holder>,
    /// Sorted by row.
    by_row: Vec<Holder>,
    /// Each backport with a row that it names, sorted.
    origins: Vec<(CommitIndex, CommitIndex)>,
    /// The same pairs, turned round and sorted.
    backports: Vec<(CommitIndex, CommitIndex)>,
}

/// A row that holds a change.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Holder {
    pub change: u32,
    pub row: CommitIndex,
    /// The file that has the row's text.
    pub source: SourceId,
}

impl Changes {
    /// `together` is the result of pairing the reverts of all files as if they were one branch.
    pub fn of(store: &Store, timeline: &Timeline, together: &Chains) -> Self {
        let logs = LoadedLogs {
            store,
            timeline,
            relands: &together.relands,
        };
        let found = picks::find(&logs, timeline.history.rows.len() as u32);
        let row = |at| timeline.history.row(at);
        let holders = found.holdings.iter().map(|holding| Holder {
            change: holding.change,
            row: row(holding.commit),
            source: store.entry(row(holding.commit)).block.source,
        });
        let mut by_change: Vec<_> = holders.collect();
        let mut by_row = by_change.clone();
        by_change.sort_by_key(|holder| holder.change);
        by_row.sort_by_key(|holder| holder.row);
        let stated = found.stated.iter();
        let (mut origins, mut backports): (Vec<_>, Vec<_>) = stated
            .map(|pick| (row(pick.backport), row(pick.original)))
            .map(|(backport, original)| ((backport, original), (original, backport)))
            .unzip();
        origins.sort_unstable();
        backports.sort_unstable();
        Self {
            by_change,
            by_row,
            origins,
            backports,
        }
    }

    /// The holders of each change, oldest first.
    pub fn all(&self) -> impl Iterator<Item = &[Holder]> {
        self.by_change
            .chunk_by(|one, next| one.change == next.change)
    }

    /// Oldest first.
    pub fn holders(&self, change: u32) -> &[Holder] {
        run(&self.by_change, change, |holder| holder.change)
    }

    /// The row as the holder of each of its changes.
    pub fn held_by(&self, row: CommitIndex) -> &[Holder] {
        run(&self.by_row, row, |holder| holder.row)
    }

    /// The change that the row holds, unless it holds none or squashes several.
    pub fn only_change(&self, row: CommitIndex) -> Option<u32> {
        match self.held_by(row) {
            [only] => Some(only.change),
            _ => None,
        }
    }

    /// The rows that this one says it was picked from.
    pub fn origins(&self, row: CommitIndex) -> impl Iterator<Item = CommitIndex> {
        run(&self.origins, row, |pair| pair.0)
            .iter()
            .map(|pair| pair.1)
    }

    /// The rows that say they were picked from this one.
    pub fn backports(&self, row: CommitIndex) -> impl Iterator<Item = CommitIndex> {
        run(&self.backports, row, |pair| pair.0)
            .iter()
            .map(|pair| pair.1)
    }
}

impl Timeline {
    /// A row is picked if another branch still has its change. If the row's own branch has undone it,
    /// nothing is lacking elsewhere, and any copy will do.
    pub(super) fn mark_picked(&mut self, store: &Store, branches: &Branches) {
        let mut picked = Vec::new();
        for holders in self.changes.all() {
            let stands = |holder: &Holder| branches.stands(self, store.entry(holder.row));
            let standing = self.one_for_each_file(holders.iter().copied().filter(stands));
            let all = self.one_for_each_file(holders.iter().copied());
            let has_copy = |holder: &&Holder| {
                let copies = if stands(holder) { &standing } else { &all };
                copies.iter().any(|&copy| self.are_apart(**holder, copy))
            };
            picked.extend(holders.iter().filter(has_copy).map(|holder| holder.row));
        }
        for row in picked {
            self.kinds[row.index()].insert(Kind::Picked);
        }
    }

    /// Of the holders that only one file lists, keeps one for each file.
    fn one_for_each_file(&self, holders: impl Iterator<Item = Holder>) -> Vec<Holder> {
        let key = |it: &Holder| (it.source, self.shared[it.row.index()].then_some(it.row));
        let mut holders: Vec<_> = holders.collect();
        holders.sort_unstable_by_key(key);
        holders.dedup_by_key(|holder| key(holder));
        holders
    }

    /// The rows of other files that hold one of this row's changes. Those that it names, or that name
    /// it, come first.
    pub(super) fn picks_of(&self, row: CommitIndex) -> impl Iterator<Item = (Role, CommitIndex)> {
        let changes = &self.changes;
        let origins = changes.origins(row).map(|it| (Role::PickedFrom, it));
        let backports = changes.backports(row).map(|it| (Role::PickedAs, it));
        let alike = self.copies_of(row).map(|it| (Role::SameAs, it));
        let mut seen = HashSet::default();
        (origins.chain(backports).chain(alike)).filter(move |&(_, other)| seen.insert(other))
    }

    /// The row of another branch that is most likely to be named in place of this one.
    pub(super) fn twin_of(&self, row: CommitIndex) -> Option<CommitIndex> {
        self.changes.only_change(row)?;
        self.changes.origins(row).chain(self.copies_of(row)).next()
    }

    fn copies_of(&self, row: CommitIndex) -> impl Iterator<Item = CommitIndex> {
        self.changes.held_by(row).iter().flat_map(move |&own| {
            let holders = self.changes.holders(own.change).iter();
            let apart = holders.filter(move |&&other| self.are_apart(own, other));
            apart.map(|other| other.row)
        })
    }

    fn are_apart(&self, one: Holder, other: Holder) -> bool {
        self.share_no_file((one.row, one.source), (other.row, other.source))
    }

    /// Each row comes with the file that has its text.
    pub(super) fn share_no_file(
        &self,
        one: (CommitIndex, SourceId),
        other: (CommitIndex, SourceId),
    ) -> bool {
        let files = |(row, source): (CommitIndex, SourceId)| {
            let others = run(&self.other_listings, row, |listing| listing.row);
            others.iter().map(|it| it.source).chain([source])
        };
        !files(one).any(|file| files(other).any(|it| it == file))
    }
}

struct LoadedLogs<'a> {
    store: &'a Store,
    timeline: &'a Timeline,
    /// Sorted positions.
    relands: &'a [u32],
}

impl<'a> Logs<'a> for LoadedLogs<'a> {
    fn commit(&self, at: u32) -> impl Candidate<'a> {
        self.store.entry(self.timeline.history.row(at))
    }

    fn are_apart(&self, one: u32, other: u32) -> bool {
        let listed = |at| (self.timeline.history.row(at), self.commit(at).source());
        self.timeline.share_no_file(listed(one), listed(other))
    }

    fn is_reland(&self, at: u32) -> bool {
        self.relands.binary_search(&at).is_ok()
    }

    fn merged_by(&self, at: u32) -> Vec<u32> {
        let Timeline {
            history, topics, ..
        } = self.timeline;
        let commits = topics.commits_of(history.row(at)).iter();
        commits.filter_map(|&row| history.position(row)).collect()
    }
}
