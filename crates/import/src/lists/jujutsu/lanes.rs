//! Follows the lines of `jj log`, from each commit down to its parents.
//!
//! Lanes stand in every second column, and only the row right under a node changes them. The drawing
//! doesn't say which parent is the first, so the one in the commit's own lane is taken for it.
//!
//! ```text
//! │ ○      a node
//! ╭─┼─╮    its lane goes on, and has lines to two others
//! │ │ ~    revisions that the log leaves out
//! ```

use crate::lists::drawing::{Drawing, Edge};

/// Strokes that bring the node's line into their lane, or keep it in its own.
const TURNS_DOWN: &str = "├┤┬┼╭╮┌┐";
/// Strokes at which a lane leaves its column.
const TURNS_AWAY: &str = "┴╯╰┘└";
/// The root's id. Like any hash of zeros, it is left out of a commit's parents.
const ROOT: &str = "0";

#[derive(Default)]
pub struct Lanes {
    /// The lines in each lane, from left to right.
    lanes: Vec<Vec<Edge>>,
    /// The lane of the node in the row above.
    node: Option<usize>,
}

impl Lanes {
    /// Takes a commit's first line, or with `None` the root's. The commit above must have been handed on.
    pub fn commit(&mut self, rails: &str, id: Option<&str>, drawing: &mut Drawing) {
        let own = node_column(rails).unwrap_or(0) / 2;
        self.lose_broken(rails, Some(own), drawing);
        let arriving = std::mem::take(self.lane(own));
        match id {
            Some(_) => self.lane(own).push(drawing.add_mark(id, arriving)),
            None => (arriving.into_iter()).for_each(|edge| drawing.arrive(edge, ROOT)),
        }
        self.node = Some(own);
    }

    /// Takes any other line.
    pub fn row(&mut self, rails: &str, drawing: &mut Drawing) {
        match self.node.take() {
            Some(own) if rails.contains('─') => self.link(own, rails, drawing),
            _ => {
                self.lose_broken(rails, None, drawing);
                self.node = cells(rails).position(|stroke| stroke == '~');
            }
        }
    }

    fn link(&mut self, own: usize, rails: &str, drawing: &mut Drawing) {
        let first = self.lane(own).pop();
        let mut targets = Vec::new();
        for (index, stroke) in cells(rails).enumerate() {
            if TURNS_DOWN.contains(stroke) {
                targets.push(index);
            } else if TURNS_AWAY.contains(stroke) {
                // A lane to the node's only parent moves over, into the node's own.
                let moved = std::mem::take(self.lane(index));
                self.lane(own).extend(moved);
            }
        }
        targets.sort_by_key(|&index| index != own);
        let Some(first) = first else { return };
        for (nth, index) in targets.into_iter().enumerate() {
            let edge = if nth == 0 { first } else { drawing.fork(first) };
            self.lane(index).push(edge);
        }
    }

    /// Only a solid stroke leads on to a parent. A dotted one, or `~`, passes over revisions.
    fn lose_broken(&mut self, rails: &str, node: Option<usize>, drawing: &mut Drawing) {
        let mut strokes = cells(rails);
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            if strokes.next() != Some('│') && Some(index) != node {
                lane.drain(..).for_each(|edge| drawing.lose(edge));
            }
        }
    }

    fn lane(&mut self, index: usize) -> &mut Vec<Edge> {
        if self.lanes.len() <= index {
            self.lanes.resize_with(index + 1, Vec::new);
        }
        &mut self.lanes[index]
    }
}

/// Where the first character is that isn't a lane passing by.
pub fn node_column(line: &str) -> Option<usize> {
    line.chars().position(|stroke| !" │╷|".contains(stroke))
}

fn cells(rails: &str) -> impl Iterator<Item = char> {
    rails.chars().step_by(2)
}
