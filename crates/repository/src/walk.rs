//! Walks a range in the order of `git log`: of the commits that have been reached, the newest comes next.
//! gitoxide's walk would end at the first commit that can't be read.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, VecDeque},
};

use foldhash::HashMap;
use gix_hash::ObjectId;

use crate::{commit::Commit, repository::Repository, trouble::Trouble};

/// Once only hidden commits are left to visit, this many more are, in case clocks were wrong. git visits five.
const SLOP: u32 = 100;

pub enum Step {
    Listed(Commit),
    /// It has visited a commit that isn't listed, or can't be yet.
    Working,
    Over,
}

/// A commit that has been reached.
#[derive(Default)]
struct Seen {
    /// The range's `from` has it.
    is_hidden: bool,
    is_waiting: bool,
    /// Known once it has been visited, and kept only for a range with a `from`.
    parents: Box<[ObjectId]>,
}

#[derive(Default)]
pub struct Walk {
    seen: HashMap<ObjectId, Seen>,
    /// By date and then in the order reached, which is also the key in `waiting`.
    queue: BinaryHeap<(i64, Reverse<usize>)>,
    waiting: HashMap<usize, Commit>,
    /// How many of the waiting commits aren't hidden.
    unhidden: usize,
    /// `None` if the range has no `from`, so that each commit can be listed as it is visited.
    limit: Option<Limit>,
    /// Each with whether its parents are known all the same.
    unreadable: BTreeMap<ObjectId, (Trouble, bool)>,
}

struct Limit {
    /// The commits that weren't hidden when they were visited. Some may be since.
    found: VecDeque<ObjectId>,
    /// The date of the last of those.
    seconds: i64,
    slop: u32,
}

impl Walk {
    pub fn new(to: Commit, from: Option<Commit>) -> Self {
        let mut walk = Self::default();
        walk.add(to.id, Some(to));
        if let Some(from) = from {
            walk.limit = Some(Limit {
                found: VecDeque::new(),
                seconds: i64::MAX,
                slop: SLOP,
            });
            let id = from.id;
            if !walk.seen.contains_key(&id) {
                walk.add(id, Some(from));
            }
            walk.hide(id);
        }
        walk
    }

    /// A commit that couldn't be read, and whether the walk got past it. If there is one that it didn't, it is that.
    /// A hidden one counts only then, since what it would have hidden may be listed.
    pub fn unreadable(&self) -> Option<(ObjectId, Trouble, bool)> {
        let all = self
            .unreadable
            .iter()
            .map(|(&id, &(trouble, is_passed))| (id, trouble, is_passed));
        let that_count = all.filter(|(id, _, is_passed)| !(*is_passed && self.seen[id].is_hidden));
        that_count.min_by_key(|&(.., is_passed)| is_passed)
    }

    pub fn step(&mut self, repository: &mut Repository) -> Step {
        let next = match &mut self.limit {
            None => self.visit(repository).map(Some),
            Some(limit) if limit.slop > 0 => {
                self.narrow(repository);
                return Step::Working;
            }
            Some(limit) => limit
                .found
                .pop_front()
                .map(|id| match self.seen[&id].is_hidden {
                    true => None,
                    false => self.read(id, 0, repository),
                }),
        };
        match next {
            None => Step::Over,
            Some(Some(commit)) if !self.unreadable.contains_key(&commit.id) => Step::Listed(commit),
            Some(_) => Step::Working,
        }
    }

    /// Visits one more commit, to find which the range has.
    fn narrow(&mut self, repository: &mut Repository) {
        let visited = self.visit(repository);
        let Some(limit) = &mut self.limit else { return };
        if let Some(commit) = visited.filter(|commit| !self.seen[&commit.id].is_hidden) {
            limit.found.push_back(commit.id);
            limit.seconds = commit.seconds;
        }
        limit.slop = match self.queue.peek() {
            None => 0,
            Some(&(next, _)) if self.unhidden > 0 || next >= limit.seconds => SLOP,
            Some(_) => limit.slop - 1,
        };
    }

    fn visit(&mut self, repository: &mut Repository) -> Option<Commit> {
        let (_, Reverse(number)) = self.queue.pop()?;
        let commit = self.waiting.remove(&number)?;
        let seen = self.seen.get_mut(&commit.id)?;
        let is_hidden = seen.is_hidden;
        seen.is_waiting = false;
        self.unhidden -= usize::from(!is_hidden);
        if self.limit.is_some() {
            seen.parents = commit.parents[..].into();
        }
        for &parent in &commit.parents {
            if !self.seen.contains_key(&parent) {
                let read = self.read(parent, commit.seconds, repository);
                self.add(parent, read);
            }
            if is_hidden {
                self.hide(parent);
            }
        }
        Some(commit)
    }

    /// `commit` is `None` if the history can't be followed through it.
    fn add(&mut self, id: ObjectId, commit: Option<Commit>) {
        let (number, is_waiting) = (self.seen.len(), commit.is_some());
        if let Some(commit) = commit {
            self.queue.push((commit.seconds, Reverse(number)));
            self.waiting.insert(number, commit);
            self.unhidden += 1;
        }
        let seen = Seen {
            is_waiting,
            ..Seen::default()
        };
        self.seen.insert(id, seen);
    }

    /// `seconds` is the date of its child, which stands in if its own is lost.
    fn read(&mut self, id: ObjectId, seconds: i64, repository: &mut Repository) -> Option<Commit> {
        let trouble = match repository.commit(id) {
            Ok(commit) => return Some(commit),
            Err(trouble) => trouble,
        };
        let remains = repository.damaged_commit(id, seconds);
        self.unreadable.insert(id, (trouble, remains.is_some()));
        remains
    }

    /// Hides a commit, and those of its ancestors that have been reached.
    fn hide(&mut self, id: ObjectId) {
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            if let Some(seen) = self.seen.get_mut(&id).filter(|seen| !seen.is_hidden) {
                seen.is_hidden = true;
                self.unhidden -= usize::from(seen.is_waiting);
                pending.extend(&seen.parents);
            }
        }
    }
}
