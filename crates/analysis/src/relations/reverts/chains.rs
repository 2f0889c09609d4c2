//! Records which changes are applied and which are reverted, and builds the [`Chains`] from that.
//!
//! A change is the piece of work that a commit, its reverts and its relands share. At most one of
//! those commits counts towards the net result at a time. When a later commit flips the change's
//! state, the two cancel each other.

use foldhash::HashMap;

use super::{Chains, Pair, names::MOST_TARGETS};
use crate::message::Action;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChangeId(usize);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    #[default]
    Applied,
    Reverted,
}

#[derive(Default)]
pub struct Change {
    /// The commits that applied the change. There are none if only its revert is loaded.
    pub landings: Vec<u32>,
    pub last_revert: Option<u32>,
    pub state: State,
    /// The commit that counts towards the net result, unless all have cancelled each other.
    net_commit: Option<u32>,
}

impl Change {
    pub fn is_reverted(&self) -> bool {
        self.state == State::Reverted
    }
}

/// A commit that belongs to at least one chain.
#[derive(Default)]
struct Member {
    changes: Vec<ChangeId>,
    /// The state in which the commit left those changes.
    state: State,
    /// How many of its effects no other commit has cancelled. At zero, the commit is cancelled.
    effects: u32,
}

#[derive(Default)]
pub struct ChainBuilder {
    changes: Vec<Change>,
    members: HashMap<u32, Member>,
    pairs: Vec<Pair>,
    relands: Vec<u32>,
}

impl ChainBuilder {
    pub fn change(&self, id: ChangeId) -> &Change {
        &self.changes[id.0]
    }

    pub fn contains(&self, commit: u32) -> bool {
        self.members.contains_key(&commit)
    }

    /// The state that results from reverting the commit. Reverting a revert applies its change again.
    pub fn state_after_reverting(&self, commit: u32) -> State {
        match self.members.get(&commit).map(|member| member.state) {
            Some(State::Reverted) => State::Applied,
            _ => State::Reverted,
        }
    }

    /// Whether later commits have undone everything that this one did.
    pub fn is_undone(&self, commit: u32) -> bool {
        self.members.get(&commit).is_some_and(|member| {
            let has_flipped = |&id| self.change(id).state != member.state;
            !member.changes.is_empty() && member.changes.iter().all(has_flipped)
        })
    }

    /// Whether the commit belongs to a change that is reverted at present.
    pub fn is_left_reverted(&self, commit: u32) -> bool {
        let mut changes = self
            .members
            .get(&commit)
            .into_iter()
            .flat_map(|member| &member.changes);
        changes.any(|&id| self.change(id).is_reverted())
    }

    /// The changes that a commit applies or reverts. A commit that has none yet becomes a new change.
    pub fn changes_of(&mut self, commit: u32) -> Vec<ChangeId> {
        if self
            .members
            .get(&commit)
            .is_none_or(|member| member.changes.is_empty())
        {
            let id = self.add_change(State::Reverted);
            self.set_state(id, commit, State::Applied);
        }
        self.members[&commit].changes.clone()
    }

    /// `state` is the change's state before the first loaded commit.
    pub fn add_change(&mut self, state: State) -> ChangeId {
        self.changes.push(Change {
            state,
            ..Change::default()
        });
        ChangeId(self.changes.len() - 1)
    }

    /// Records that `commit` applies or reverts the change.
    pub fn set_state(&mut self, id: ChangeId, commit: u32, state: State) {
        let change = &mut self.changes[id.0];
        let flips = change.state != state;
        let applies = state == State::Applied;
        let cancelled = if flips {
            change.net_commit.take()
        } else {
            None
        };
        // A second revert in a row must be undoing a reland that isn't loaded. It doesn't become
        // the net commit, so nothing can cancel it.
        if cancelled.is_none() && (flips || applies) {
            change.net_commit = Some(commit);
        }
        if flips && applies && change.last_revert.is_some() {
            self.relands.push(commit);
        }
        change.state = state;
        match state {
            State::Applied => change.landings.push(commit),
            State::Reverted => change.last_revert = Some(commit),
        }
        self.add_member(id, commit, state, cancelled);
    }

    /// Records a revert's target that is listed after the revert, because files were loaded out
    /// of order.
    pub fn add_late_target(&mut self, id: ChangeId, commit: u32) {
        let change = &mut self.changes[id.0];
        change.landings.insert(0, commit);
        let cancelled = change.net_commit.take();
        if cancelled.is_none() {
            change.net_commit = Some(commit);
        }
        self.add_member(id, commit, State::Applied, cancelled);
    }

    fn add_member(&mut self, id: ChangeId, commit: u32, state: State, cancelled: Option<u32>) {
        let member = self.members.entry(commit).or_default();
        member.state = state;
        if member.changes.len() < MOST_TARGETS {
            member.changes.push(id);
        }
        match cancelled {
            Some(other) => self.members.entry(other).or_default().effects -= 1,
            None => member.effects += 1,
        }
    }

    /// Keeps a commit in the net result, because it does more than the reverts recorded here.
    pub fn never_cancel(&mut self, commit: u32) {
        self.members.entry(commit).or_default().effects += 1;
    }

    /// Records another file's copy of the change's last revert. A copy has no effect of its own.
    pub fn add_revert_copy(&mut self, id: ChangeId, commit: u32) {
        let member = self.members.entry(commit).or_default();
        member.changes.push(id);
        member.state = State::Reverted;
    }

    /// Records another file's copy of a commit that applied the change.
    pub fn add_landing_copy(&mut self, id: ChangeId, commit: u32) {
        self.changes[id.0].landings.insert(0, commit);
        self.members.entry(commit).or_default().changes.push(id);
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

    pub fn finish(mut self) -> Chains {
        let sorted = |mut commits: Vec<u32>| {
            commits.sort_unstable();
            commits.dedup();
            commits
        };
        self.pairs.sort_by_key(|pair| (pair.later, pair.earlier));
        self.pairs.dedup_by_key(|pair| (pair.later, pair.earlier));
        let reverted = self.changes.iter().filter(|change| change.is_reverted());
        let cancelled = self
            .members
            .iter()
            .filter(|(_, member)| member.effects == 0);
        let members = self.members.keys().copied();
        Chains {
            undone: sorted(members.filter(|&commit| self.is_undone(commit)).collect()),
            reverted: sorted(
                reverted
                    .flat_map(|change| &change.landings)
                    .copied()
                    .collect(),
            ),
            cancelled: sorted(cancelled.map(|(&commit, _)| commit).collect()),
            relands: sorted(self.relands),
            pairs: self.pairs,
        }
    }
}
