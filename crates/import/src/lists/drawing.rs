//! Commits whose parents are given only by the lines of a drawn graph.
//!
//! A line leads down from a commit to its parent, so the commit waits here until all its lines have
//! arrived. Those under it wait too, which keeps the file's order. A graph has no line to a parent that
//! the log leaves out, so a commit with no line is not known to be a root, and its parents stay unknown.
//! A merge may be left with just one.

use std::collections::VecDeque;

use model::Commit;

use super::fields;

/// How many commits wait to learn whether the drawing can be trusted. Past that, they go without parents.
const MOST_UNTRUSTED: usize = 10_000;

/// The line from a commit to one of its parents.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The commit's number in the drawing, from the top.
    child: usize,
    /// Which of its parents the line leads to, from 0.
    parent: usize,
}

#[derive(Default)]
pub struct Drawing {
    waiting: VecDeque<Node>,
    /// How many commits have left.
    released: usize,
    /// The marks are known to be a graph in which a commit's line leads to its parent. That isn't so of
    /// bullets, or of `--oneline --no-merges`, where a line may end right above an unrelated commit.
    pub is_trusted: bool,
    /// How many commits under the first have no line to them, by whether they have a tag or a branch.
    named_tips: usize,
    unnamed_tips: usize,
    has_ended: bool,
}

struct Node {
    /// `None` until the parser has read all of it.
    commit: Option<Commit<'static>>,
    /// An id for each line that has arrived.
    parents: Vec<Option<String>>,
    has_lost_edge: bool,
    is_tip: bool,
}

impl Drawing {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Notes a commit's mark, with the lines that arrive at it. Returns the line to its first parent.
    pub fn add_mark(&mut self, id: Option<&str>, arriving: Vec<Edge>) -> Edge {
        let is_tip = arriving.is_empty() && self.released + self.waiting.len() > 0;
        for edge in arriving {
            match id {
                Some(id) => self.arrive(edge, id),
                None => self.lose(edge),
            }
        }
        self.waiting.push_back(Node {
            commit: None,
            parents: vec![None],
            has_lost_edge: false,
            is_tip,
        });
        Edge {
            child: self.released + self.waiting.len() - 1,
            parent: 0,
        }
    }

    /// Returns a line to one more parent of the commit that `edge` comes from.
    pub fn fork(&mut self, edge: Edge) -> Edge {
        let parent = self.node(edge).map_or(0, |node| {
            node.parents.push(None);
            node.parents.len() - 1
        });
        Edge { parent, ..edge }
    }

    pub fn arrive(&mut self, edge: Edge, id: &str) {
        if let Some(node) = self.node(edge) {
            node.parents[edge.parent] = Some(id.to_owned());
        }
    }

    /// For a line that stops, or can't be followed.
    pub fn lose(&mut self, edge: Edge) {
        if let Some(node) = self.node(edge) {
            node.has_lost_edge = true;
        }
    }

    /// `None` if the commit has left, as one does that names its own parents.
    fn node(&mut self, edge: Edge) -> Option<&mut Node> {
        self.waiting.get_mut(edge.child.checked_sub(self.released)?)
    }

    /// Takes the commit that the last mark stands for.
    pub fn hold(&mut self, commit: Commit<'static>) {
        match self.waiting.back_mut() {
            Some(node) if node.commit.is_none() => {
                let is_named = !commit.landmarks.is_empty();
                self.named_tips += usize::from(node.is_tip && is_named);
                self.unnamed_tips += usize::from(node.is_tip && !is_named);
                node.commit = Some(commit);
            }
            _ => self.waiting.push_back(Node {
                commit: Some(commit),
                parents: Vec::new(),
                has_lost_edge: true,
                is_tip: false,
            }),
        }
    }

    /// Ends the file. The lines that are still open lead to commits that it doesn't list.
    pub fn end(&mut self) {
        self.waiting.retain(|node| node.commit.is_some());
        // Tips that all have names are branches. A filter would leave tips that have none.
        self.is_trusted |= self.named_tips > 0 && self.unnamed_tips == 0;
        self.has_ended = true;
    }

    /// The topmost commit, if it has nothing more to wait for.
    pub fn release(&mut self) -> Option<Commit<'static>> {
        let node = self.waiting.front()?;
        let names_parents = node.commit.as_ref()?.parents.is_some();
        let is_settled = match self.is_trusted {
            true => node.parents.iter().all(Option::is_some),
            false => self.waiting.len() > MOST_UNTRUSTED,
        };
        if !(names_parents || node.has_lost_edge || is_settled || self.has_ended) {
            return None;
        }
        let node = self.waiting.pop_front()?;
        self.released += 1;
        let mut commit = node.commit?;
        commit.merge |= node.parents.len() > 1;
        let lines = node.parents.len();
        let ids: Vec<String> = node.parents.into_iter().flatten().collect();
        // A merge with one parent plainly lacks another. A longer part of a list would pass for the whole.
        let is_clear = !node.has_lost_edge && (ids.len() == 1 || ids.len() == lines);
        if self.is_trusted && !names_parents && is_clear {
            commit.parents = fields::parents(&ids.join(" "));
        }
        Some(commit)
    }
}
