//! The reader's marks and a sender's, and which loaded commits they are on.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::{
    model::{Address, Kind, Mark, MarkEdit},
    store::{CommitIndex, Store},
    timeline::Timeline,
};

#[derive(Default)]
pub struct Marks {
    pub own: BTreeMap<Address, Mark>,
    pub sent: Vec<(Address, Mark)>,
    placed: HashMap<CommitIndex, Placed>,
}

#[derive(Clone, Default)]
pub struct Placed {
    pub own: Mark,
    pub sent: Mark,
    /// Where the reader's mark is stored. A commit that was marked under a short hash keeps that.
    pub addresses: Vec<Address>,
}

impl Placed {
    pub fn together(&self) -> Mark {
        let mut mark = self.own.clone();
        mark.apply(&MarkEdit::Add(self.sent.clone()));
        mark
    }
}

impl Marks {
    /// Finds each mark's commit, so that `is:starred` and `is:reviewed` hold for it.
    pub fn place(&mut self, store: &Store, timeline: &mut Timeline) {
        for commit in self.placed.drain().map(|(commit, _)| commit) {
            if let Some(kinds) = timeline.kinds.get_mut(commit.index()) {
                kinds.set(Kind::Starred, false);
                kinds.set(Kind::Reviewed, false);
            }
        }
        let own = self.own.iter().map(|(address, mark)| (address, mark, true));
        for (address, mark, is_own) in own.chain(
            self.sent
                .iter()
                .map(|(address, mark)| (address, mark, false)),
        ) {
            let Some(commit) = timeline.find_holder(store, address) else {
                continue;
            };
            let placed = self.placed.entry(commit).or_default();
            if is_own {
                placed.addresses.push(address.clone());
            }
            let side = if is_own {
                &mut placed.own
            } else {
                &mut placed.sent
            };
            side.apply(&MarkEdit::Add(mark.clone()));
            let kinds = &mut timeline.kinds[commit.index()];
            kinds.set(Kind::Starred, placed.own.starred || placed.sent.starred);
            kinds.set(Kind::Reviewed, placed.own.reviewed || placed.sent.reviewed);
        }
    }

    pub fn on(&self, commit: CommitIndex) -> Option<&Placed> {
        self.placed.get(&commit)
    }

    /// In the store's order.
    pub fn all_placed(&self) -> Vec<(CommitIndex, &Placed)> {
        let mut all: Vec<_> = self
            .placed
            .iter()
            .map(|(&commit, placed)| (commit, placed))
            .collect();
        all.sort_by_key(|&(commit, _)| commit);
        all
    }

    pub fn edit(&mut self, address: &Address, edit: &MarkEdit) {
        let mark = self.own.entry(address.clone()).or_default();
        mark.apply(edit);
        if mark.is_empty() {
            self.own.remove(address);
        }
    }
}
