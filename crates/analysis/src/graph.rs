//! Commits and their parents. A commit is known by its position, and the oldest is at 0.

use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

/// A parent always stands before its child. Parents that aren't listed are left out.
#[derive(Default, Serialize, Deserialize)]
pub struct Graph {
    parents: Vec<u32>,
    /// For each commit, where its parents end in `parents`.
    ends: Vec<u32>,
}

impl Graph {
    /// Adds the next commit. Its parents must have been added.
    pub fn push(&mut self, parents: impl IntoIterator<Item = u32>) {
        self.parents.extend(parents);
        self.ends.push(self.parents.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn parents(&self, at: u32) -> &[u32] {
        let start = at.checked_sub(1).map_or(0, |at| self.ends[at as usize]);
        &self.parents[start as usize..self.ends[at as usize] as usize]
    }

    /// For each commit, whether it is one of the tips or an ancestor of one.
    pub fn ancestors(&self, tips: impl IntoIterator<Item = u32>) -> Vec<bool> {
        let mut reached = vec![false; self.len()];
        tips.into_iter().for_each(|at| reached[at as usize] = true);
        for at in (0..self.len()).rev() {
            if reached[at] {
                for &parent in self.parents(at as u32) {
                    reached[parent as usize] = true;
                }
            }
        }
        reached
    }

    /// For each commit, whether it is this one or descends from it.
    pub fn descendants(&self, start: u32) -> Vec<bool> {
        let mut descends = vec![false; self.len()];
        for at in start..self.len() as u32 {
            let mut parents = self.parents(at).iter();
            descends[at as usize] = at == start || parents.any(|&it| descends[it as usize]);
        }
        descends
    }

    /// Goes back from the tips, newest first, as `git log` does. Each commit comes with whether it
    /// is inside the range. One that `is_end` holds of is outside, and so are those of `ends` and
    /// the ancestors of either. The walk stops when nothing more can be inside, so a short range
    /// of a long history is quick.
    pub fn walk(
        &self,
        tips: &[u32],
        ends: &[u32],
        is_end: impl Fn(u32) -> bool,
    ) -> impl Iterator<Item = (u32, bool)> {
        let (inside, outside) = (tips.iter().copied(), ends.iter().copied());
        let mut inside: BinaryHeap<_> = inside.collect();
        let mut outside: BinaryHeap<_> = outside.collect();
        std::iter::from_fn(move || {
            let at = *inside.peek()?.max(outside.peek().unwrap_or(&0));
            let is_inside = outside.peek() != Some(&at) && !is_end(at);
            for queue in [&mut inside, &mut outside] {
                while queue.peek() == Some(&at) {
                    queue.pop();
                }
            }
            let queue = if is_inside { &mut inside } else { &mut outside };
            self.parents(at).iter().for_each(|&it| queue.push(it));
            Some((at, is_inside))
        })
    }
}
