//! Makes each merged pull request or topic one row of the list, which opens to its commits.

use super::layout::{Grouped, Layout};
use crate::{findings::Results, store::CommitIndex, timeline::Topics};

impl Grouped {
    /// Moves each topic's commits to just below their merge. They keep their order.
    pub(super) fn nest(&mut self, topics: &Topics, commits: usize) {
        let mut positions = vec![0; commits];
        for (position, row) in self.rows.iter().enumerate() {
            positions[row.index()] = position as u32;
        }
        let mut rows = Vec::with_capacity(self.rows.len());
        for group in &mut self.groups {
            let start = rows.len();
            let own = self.rows[group.rows.clone()].iter();
            for &row in own.filter(|&&row| topics.merge_of(row).is_none()) {
                rows.push(row);
                let first_inside = rows.len();
                rows.extend(topics.commits_of(row));
                rows[first_inside..].sort_unstable_by_key(|it| positions[it.index()]);
                self.leaders.resize(rows.len(), first_inside as u32 - 1);
            }
            group.rows = start..rows.len();
        }
        self.rows = rows;
    }

    /// The position of the merge that the row at this position stands under, or else its own.
    pub fn leader_of(&self, position: usize) -> usize {
        self.leaders
            .get(position)
            .map_or(position, |&at| at as usize)
    }
}

/// The positions of the rows to draw, given those of the matches. A topic that matches as a whole
/// stays closed. If only a part of it does, that part is drawn under its merge.
pub fn to_draw(
    results: Results,
    layout: &Layout,
    matches: &[u32],
    revealed: Option<CommitIndex>,
) -> Vec<u32> {
    let (view, topics) = (results.view, &results.timeline.topics);
    let mut toggled: Vec<_> = view
        .toggled
        .iter()
        .filter_map(|it| results.row_at(it))
        .collect();
    toggled.sort_unstable();
    let leader = |at: &u32| layout.leaders[*at as usize];
    let mut drawn = Vec::with_capacity(matches.len());
    for matches in matches.chunk_by(|above, below| leader(above) == leader(below)) {
        let start = leader(&matches[0]);
        drawn.push(start);
        if layout.leaders.get(start as usize + 1) != Some(&start) {
            continue;
        }
        let merge = layout.rows[start as usize];
        let inside = start + 1..start + 1 + topics.commits_of(merge).len() as u32;
        let is_toggled = toggled.binary_search(&merge).is_ok();
        // A suspect must not be hidden.
        let is_spread = view.all_open && !is_toggled || results.suspects.is_ranked();
        let matching = matches.iter().filter(|at| inside.contains(at));
        if is_toggled && !view.all_open {
            drawn.extend(inside);
        } else if is_spread || matches.len() <= inside.len() {
            drawn.extend(matching);
        } else {
            drawn.extend(matching.filter(|&&at| Some(layout.rows[at as usize]) == revealed));
        }
    }
    drawn
}
