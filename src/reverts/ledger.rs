//! Which changes are in and which are out, and which commits still count towards the net result.
//!
//! A change is what a commit, its reverts and its relands have in common. At most one of those commits
//! stands for it at a time, and the next one that turns it around cancels that one.

use foldhash::HashMap;

use super::{Chains, Pair, names::MOST_TARGETS};
use crate::message::Action;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChangeId(usize);

#[derive(Default)]
pub struct Change {
    /// Empty while its commit is absent.
    pub landings: Vec<u32>,
    pub last_revert: Option<u32>,
    pub out: bool,
    standing: Option<u32>,
}

/// A commit that has a part in some chain.
#[derive(Default)]
struct Part {
    changes: Vec<ChangeId>,
    takes_out: bool,
    /// How many of its effects nothing has cancelled.
    effects: u32,
}

#[derive(Default)]
pub struct Ledger {
    changes: Vec<Change>,
    parts: HashMap<u32, Part>,
    pairs: Vec<Pair>,
    relands: Vec<u32>,
}

impl Ledger {
    pub fn change(&self, id: ChangeId) -> &Change {
        &self.changes[id.0]
    }

    pub fn knows(&self, commit: u32) -> bool {
        self.parts.contains_key(&commit)
    }

    pub fn takes_out(&self, commit: u32) -> bool {
        self.parts.get(&commit).is_some_and(|part| part.takes_out)
    }

    /// Whether all that the commit did has been turned around.
    pub fn is_undone(&self, commit: u32) -> bool {
        self.parts.get(&commit).is_some_and(|part| {
            !part.changes.is_empty()
                && part
                    .changes
                    .iter()
                    .all(|&id| self.change(id).out != part.takes_out)
        })
    }

    /// The changes that a commit brings in or takes out. An ordinary commit is a change of its own.
    pub fn changes_of(&mut self, commit: u32) -> Vec<ChangeId> {
        if self
            .parts
            .get(&commit)
            .is_none_or(|part| part.changes.is_empty())
        {
            let id = self.open(true);
            self.turn(id, commit, false);
        }
        self.parts[&commit].changes.clone()
    }

    /// A change that was in, or `out`, before the list began.
    pub fn open(&mut self, out: bool) -> ChangeId {
        self.changes.push(Change {
            out,
            ..Change::default()
        });
        ChangeId(self.changes.len() - 1)
    }

    /// Records that `commit` takes the change `out`, or brings it in.
    pub fn turn(&mut self, id: ChangeId, commit: u32, out: bool) {
        let change = &mut self.changes[id.0];
        let turns = change.out != out;
        let cancelled = if turns { change.standing.take() } else { None };
        // A second revert in a row undoes something that the list doesn't show, so it stays.
        if cancelled.is_none() && (turns || !out) {
            change.standing = Some(commit);
        }
        if turns && !out && change.last_revert.is_some() {
            self.relands.push(commit);
        }
        change.out = out;
        if out {
            change.last_revert = Some(commit);
        } else {
            change.landings.push(commit);
        }
        self.join(id, commit, out, cancelled);
    }

    /// Records the commit that a revert wanted, when it comes after that revert in the list.
    pub fn land_late(&mut self, id: ChangeId, commit: u32) {
        let change = &mut self.changes[id.0];
        change.landings.insert(0, commit);
        let cancelled = change.standing.take();
        if cancelled.is_none() {
            change.standing = Some(commit);
        }
        self.join(id, commit, false, cancelled);
    }

    fn join(&mut self, id: ChangeId, commit: u32, takes_out: bool, cancelled: Option<u32>) {
        let part = self.parts.entry(commit).or_default();
        part.takes_out = takes_out;
        if part.changes.len() < MOST_TARGETS {
            part.changes.push(id);
        }
        match cancelled {
            Some(other) => self.parts.entry(other).or_default().effects -= 1,
            None => part.effects += 1,
        }
    }

    /// The commit does more than the ledger knows of, and so is never cancelled.
    pub fn keep(&mut self, commit: u32) {
        self.parts.entry(commit).or_default().effects += 1;
    }

    /// The commit is a copy of the change's last revert, which is counted already.
    pub fn discount(&mut self, id: ChangeId, commit: u32) {
        let part = self.parts.entry(commit).or_default();
        part.changes.push(id);
        part.takes_out = true;
    }

    /// The commit is a copy of one of the change's landings.
    pub fn add_copy(&mut self, id: ChangeId, commit: u32) {
        self.changes[id.0].landings.insert(0, commit);
        self.parts.entry(commit).or_default().changes.push(id);
    }

    pub fn link(&mut self, later: u32, earlier: u32, action: Action) {
        if later != earlier {
            self.pairs.push(Pair {
                later,
                earlier,
                action,
            });
        }
    }

    pub fn close(mut self) -> Chains {
        let rising = |mut commits: Vec<u32>| {
            commits.sort_unstable();
            commits.dedup();
            commits
        };
        self.pairs.sort_by_key(|pair| (pair.later, pair.earlier));
        self.pairs.dedup_by_key(|pair| (pair.later, pair.earlier));
        let out = self.changes.iter().filter(|change| change.out);
        let spent = self.parts.iter().filter(|(_, part)| part.effects == 0);
        Chains {
            reverted: rising(out.flat_map(|change| &change.landings).copied().collect()),
            cancelled: rising(spent.map(|(&commit, _)| commit).collect()),
            relands: rising(self.relands),
            pairs: self.pairs,
        }
    }
}
