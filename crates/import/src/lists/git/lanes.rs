//! Follows the lines that `--graph` draws, from each commit down to its parents.
//!
//! git gives each parent that is still to come a lane, in every second column. Under a commit it draws
//! one row in which a merge's lane forks, then rows in which lanes slant left until they join or
//! close up, then straight rows.
//!
//! ```text
//! | | *       a commit, in the third lane
//! | | |\      it forks
//! | |_|/      its second parent crosses two lanes, and joins the first
//! |/| |
//! ```

use super::graph::Stripped;
use crate::lists::drawing::{Drawing, Edge};

#[derive(Default)]
pub struct Lanes {
    /// From left to right.
    lanes: Vec<Lane>,
    stage: Stage,
}

struct Lane {
    column: usize,
    /// It was drawn as `/`, so it doesn't stay in its column.
    is_slanting: bool,
    /// The lines that run in it, all to the same commit.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    /// The row above has a commit, in this lane.
    UnderCommit(usize),
    Slanting,
    /// Nothing changes before the next commit.
    #[default]
    Straight,
}

impl Lanes {
    /// Takes a commit's first line. The commit above must have been handed on.
    pub fn commit(&mut self, rails: &str, id: Option<&str>, drawing: &mut Drawing) {
        let mark = rails.find(|letter| !" |".contains(letter)).unwrap_or(0);
        let own = strokes(&rails[..mark]).count();
        let count = strokes(rails).count() + 1;
        self.close_up();
        self.notice_end_of_last_lane(count, drawing);
        let is_new_tip = own == self.lanes.len() && count == own + 1;
        // Newer versions of git indent a commit to show that it is no parent of the one above.
        if mark != 2 * own || !(is_new_tip || count == self.lanes.len()) {
            self.lose_all(drawing);
        }
        for index in self.lanes.len()..count {
            self.lanes.push(Lane::at(2 * index, Vec::new()));
        }
        let edges = &mut self.lanes[own].edges;
        *edges = vec![drawing.add_mark(id, std::mem::take(edges))];
        self.stage = Stage::UnderCommit(own);
        if mark != 2 * own {
            self.lose_all(drawing);
        }
    }

    /// Takes any other line.
    pub fn row(&mut self, line: Stripped, drawing: &mut Drawing) {
        let rails = line.rails;
        let count = strokes(rails).count();
        match self.stage {
            // A mark that starts no commit that could be read.
            _ if line.may_start => self.lose_all(drawing),
            Stage::Straight => {}
            Stage::UnderCommit(own) if count > self.lanes.len() => self.fork(own, rails, drawing),
            _ if rails.contains(['/', '_']) => self.slant(rails.as_bytes(), drawing),
            stage => {
                drawing.is_trusted |= matches!(stage, Stage::UnderCommit(_)) && count > 0;
                self.close_up();
                self.notice_end_of_last_lane(count, drawing);
                self.stage = Stage::Straight;
            }
        }
    }

    /// Reads the row under a merge, which has a stroke for each parent and for each other lane.
    fn fork(&mut self, own: usize, rails: &str, drawing: &mut Drawing) {
        let first_parent = self.lanes[own].edges[0];
        let more = strokes(rails).count() - self.lanes.len();
        let forks = (0..more).map(|_| Lane::at(0, vec![drawing.fork(first_parent)]));
        self.lanes.splice(own + 1..own + 1, forks);
        for (lane, (column, stroke)) in self.lanes.iter_mut().zip(strokes(rails)) {
            lane.is_slanting = stroke == '/';
            lane.column = match stroke {
                '\\' => column + 1,
                '/' => rails.find('_').unwrap_or(column),
                _ => column,
            };
        }
        self.join_by(|column| column);
        self.stage = Stage::Slanting;
        drawing.is_trusted = true;
    }

    /// Reads a row in which lanes move left: by one column, by two to cross a lane, or, for the first
    /// that moves, along a run of `_`.
    fn slant(&mut self, row: &[u8], drawing: &mut Drawing) {
        let at = |column: Option<usize>| column.and_then(|column| row.get(column).copied());
        let mut taken = vec![false; row.len()];
        let mut run_start = None;
        for mut lane in std::mem::take(&mut self.lanes) {
            let [left, beyond] = [1, 2].map(|step| lane.column.checked_sub(step));
            let is_taken = |column: Option<usize>| {
                column.is_some_and(|column| taken.get(column) == Some(&true))
            };
            let stays = !lane.is_slanting && at(Some(lane.column)) == Some(b'|');
            let crosses = is_taken(left)
                && !is_taken(beyond)
                && (at(beyond) == Some(b'/') || (at(beyond) == Some(b'_') && run_start.is_some()));
            let next = match () {
                () if stays => Some(lane.column),
                () if crosses => beyond,
                () => left,
            };
            let Some(mut column) = next.filter(|_| matches!(at(next), Some(b'|' | b'/' | b'_')))
            else {
                lane.end(drawing);
                continue;
            };
            let joins = std::mem::replace(&mut taken[column], true);
            if row[column] == b'_' {
                // git draws a second lane to the same commit as a part of the run.
                column = run_start.unwrap_or(column);
            } else if !stays && !joins && run_start.is_none() {
                let run = row[..column].iter().position(|&stroke| stroke == b'_');
                column = run.unwrap_or(column);
                run_start = Some(column);
            }
            (lane.column, lane.is_slanting) = (column, row[column] != b'|');
            self.lanes.push(lane);
        }
        self.join_by(|column| column);
        self.stage = Stage::Slanting;
    }

    /// Takes the last step, which git doesn't draw: a lane just right of a lane's column moves into it.
    fn close_up(&mut self) {
        self.join_by(|column| column / 2);
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            (lane.column, lane.is_slanting) = (2 * index, false);
        }
    }

    fn join_by(&mut self, place: impl Fn(usize) -> usize) {
        self.lanes.sort_by_key(|lane| lane.column);
        self.lanes.dedup_by(|right, left| {
            let joins = place(right.column) == place(left.column);
            if joins {
                left.edges.append(&mut right.edges);
            }
            joins
        });
    }

    /// No row shows the rightmost lane ending at its commit. The next one just has a lane fewer.
    fn notice_end_of_last_lane(&mut self, count: usize, drawing: &mut Drawing) {
        if matches!(self.stage, Stage::UnderCommit(own) if own == count && own + 1 == self.lanes.len())
            && let Some(lane) = self.lanes.pop()
        {
            lane.end(drawing);
        }
    }

    fn lose_all(&mut self, drawing: &mut Drawing) {
        for lane in std::mem::take(&mut self.lanes) {
            lane.end(drawing);
        }
        self.stage = Stage::Straight;
    }
}

impl Lane {
    fn end(self, drawing: &mut Drawing) {
        self.edges.into_iter().for_each(|edge| drawing.lose(edge));
    }

    fn at(column: usize, edges: Vec<Edge>) -> Self {
        Self {
            column,
            is_slanting: false,
            edges,
        }
    }
}

/// The strokes that each stand for a lane, with their columns.
fn strokes(rails: &str) -> impl Iterator<Item = (usize, char)> {
    let columns = rails.chars().enumerate();
    columns.filter(|(_, stroke)| matches!(stroke, '|' | '/' | '\\'))
}
