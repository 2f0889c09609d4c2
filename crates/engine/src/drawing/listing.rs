//! The list that the user scrolls through: the matching rows in the layout's order, with the signs
//! that belong to them.

use foldhash::HashSet;
use model::BisectRole;

use super::{
    layout::{Category, Layout},
    nesting,
    signs::{Says, Sign},
};
use crate::{findings::Results, store::CommitIndex, timeline::Milestone};

#[derive(Default)]
pub struct Listing {
    /// The listed commits in order, including those under folded headings. Those inside a closed
    /// topic are left out.
    pub commits: Vec<CommitIndex>,
    sections: Vec<Section>,
    /// How many items there are. An item is a sign, or a commit that isn't folded away.
    pub length: usize,
}

/// A listed sign, and the commits from there to the next one.
pub struct Section {
    /// Its position in the layout's signs.
    pub sign: usize,
    /// How many matches the sign covers, whether or not their topics are open. It is `None` if the listing ends
    /// above the last of its rows.
    pub count: Option<usize>,
    pub folded: bool,
    pub starts_folded: bool,
    item: usize,
    first_commit: usize,
}

pub enum Listed<'a> {
    Sign(&'a Section),
    /// A commit, and its position in `commits`.
    Commit(CommitIndex, usize),
}

impl Listing {
    pub fn new(results: Results, layout: &Layout) -> Self {
        Self::above(layout.rows.len(), results, layout)
    }

    /// The part of the list that a search which is under way has decided. It ends above a topic, not inside one.
    pub fn so_far(results: Results, layout: &Layout) -> Self {
        let unsearched = |&row: &CommitIndex| !results.search.has_reached(row);
        let end = layout.rows.iter().position(unsearched);
        let leader = |at: usize| layout.leaders.get(at).map_or(at, |&it| it as usize);
        Self::above(end.map_or(layout.rows.len(), leader), results, layout)
    }

    /// Lists the layout's rows before `end`. The commit that the view names is listed whatever the filter says.
    fn above(end: usize, results: Results, layout: &Layout) -> Self {
        let (store, search, view) = (results.store, results.search, results.view);
        let revealed =
            (view.commit.as_ref()).and_then(|address| results.timeline.row_showing(store, address));
        if search.counts.all == 0 && revealed.is_none() {
            return Self::default();
        }
        // Every row is written, and the position moves on only for a match. That is faster than an
        // `if`, whose outcome the processor can't predict.
        let mut positions = vec![0; search.counts.all + 2];
        let mut listed = 0;
        for (position, &row) in layout.rows[..end].iter().enumerate() {
            positions[listed] = position as u32;
            listed += usize::from(search.matches(row) | (Some(row) == revealed));
        }
        positions.truncate(listed);
        let drawn = (!layout.leaders.is_empty())
            .then(|| nesting::to_draw(results, layout, &positions, revealed));
        let (matches, positions) = (&positions, drawn.as_ref().unwrap_or(&positions));
        let commits: Vec<_> = positions
            .iter()
            .map(|&position| layout.rows[position as usize])
            .collect();
        let revealed_row = revealed;
        let revealed = revealed.and_then(|row| commits.iter().position(|&other| other == row));
        let folded: HashSet<_> = view.folded.iter().collect();
        let is_folded = |category: Category, starts_folded| {
            !folded.is_empty() && folded.contains(&category.key(store))
                || starts_folded && !view.unfolded.contains(&category.key(store))
        };

        let mut listing = Self {
            commits,
            ..Self::default()
        };
        // `above` counts the commits above the current sign. `placed` counts those that have
        // already been made items or folded away.
        let (mut above, mut placed) = (0, 0);
        let signs = layout.signs.iter().take_while(|sign| sign.at <= end);
        for (number, sign) in signs.enumerate() {
            above += count_below(&positions[above..], sign.at);
            let about = match sign.rows.start < sign.at {
                true => count_below(positions, sign.rows.start)..above,
                false => above..above + count_below(&positions[above..], sign.rows.end),
            };
            // With merges, the rows beside a release's marker need not be the release's own.
            let has_match = |release: &Milestone| {
                let is_listed = |row| search.matches(row) || Some(row) == revealed_row;
                is_listed(release.row)
                    || (results.timeline.new_in(store, release))
                        .is_none_or(|mut rows| rows.any(is_listed))
            };
            if about.is_empty()
                || above < placed
                || !sign.release(results.timeline).is_none_or(has_match)
            {
                continue;
            }
            let starts_folded = starts_folded(sign, layout, results);
            let folded = (sign.category()).is_some_and(|it| is_folded(it, starts_folded))
                && !revealed.is_some_and(|at| about.contains(&at));
            listing.length += above - placed;
            listing.sections.push(Section {
                sign: number,
                count: (sign.rows.end <= end).then(|| match drawn {
                    Some(_) => {
                        count_below(matches, sign.rows.end) - count_below(matches, sign.rows.start)
                    }
                    None => about.len(),
                }),
                folded,
                starts_folded,
                item: listing.length,
                first_commit: above,
            });
            listing.length += 1;
            placed = if folded { about.end } else { above };
        }
        listing.length += positions.len() - placed;
        listing
    }

    /// The sections from the one that has this item back to the first.
    pub fn sections_from(&self, item: usize) -> impl Iterator<Item = &Section> {
        let is_above = |section: &Section| section.item <= item;
        let above = &self.sections[..self.sections.partition_point(is_above)];
        above.iter().rev()
    }

    /// The nearest heading at or above this item.
    pub fn heading_of(&self, item: usize, layout: &Layout) -> Option<&Section> {
        self.sections_from(item)
            .find(|section| !matches!(layout.signs[section.sign].says, Says::Marker(_)))
    }

    pub fn get(&self, item: usize) -> Listed<'_> {
        let section = self
            .sections_from(item)
            .next()
            .expect("the first item is a sign");
        match (item - section.item).checked_sub(1) {
            None => Listed::Sign(section),
            Some(offset) => Listed::Commit(
                self.commits[section.first_commit + offset],
                section.first_commit + offset,
            ),
        }
    }

    pub fn commit_at(&self, item: usize) -> Option<CommitIndex> {
        match (item < self.length).then(|| self.get(item))? {
            Listed::Commit(commit, _) => Some(commit),
            Listed::Sign(_) => None,
        }
    }

    /// The item that shows `commits[position]`: its heading, if that is folded.
    pub fn item_of(&self, position: usize) -> usize {
        let is_above = |section: &Section| section.first_commit <= position;
        let section = &self.sections[self.sections.partition_point(is_above) - 1];
        match section.folded {
            true => section.item,
            false => section.item + 1 + position - section.first_commit,
        }
    }

    /// The item of this commit or, if it is inside a closed topic, of its merge.
    pub fn find(&self, commit: CommitIndex, results: Results) -> Option<usize> {
        let position = |row| self.commits.iter().position(|&other| other == row);
        let merge = results.timeline.topics.merge_of(commit);
        let of_merge = || position(merge.filter(|_| results.search.matches(commit))?);
        Some(self.item_of(position(commit).or_else(of_merge)?))
    }

    /// The item of this commit or, if it isn't listed, of the match that the layout has nearest to it.
    pub fn find_nearest(
        &self,
        commit: CommitIndex,
        layout: &Layout,
        results: Results,
    ) -> Option<usize> {
        self.find(commit, results).or_else(|| {
            let position = layout.rows.iter().position(|&row| row == commit)?;
            let (above, below) = layout.rows.split_at(position);
            let is_match = |(_, row): &(usize, &CommitIndex)| results.search.matches(**row);
            let nearest = [
                below.iter().enumerate().find(is_match),
                (1..).zip(above.iter().rev()).find(is_match),
            ];
            let (_, &row) = nearest.into_iter().flatten().min_by_key(|found| found.0)?;
            self.find(row, results)
        })
    }

    /// The item of the commit that is `steps` commits on, or the furthest there is.
    pub fn step(&self, from: usize, steps: i32) -> usize {
        let is_commit = |&item: &usize| self.commit_at(item).is_some();
        let count = steps.unsigned_abs() as usize;
        let reached = match steps {
            i32::MAX => (from..self.length).rfind(is_commit),
            i32::MIN => (0..from).find(is_commit),
            0.. => (from + 1..self.length).filter(is_commit).take(count).last(),
            _ => (0..from).rev().filter(is_commit).take(count).last(),
        };
        reached.unwrap_or(from)
    }
}

/// A ranking's unlikely and cleared commits are out of the way, unless they are the first that it
/// has, there is a filter, or one of them is open or to be built next.
fn starts_folded(sign: &Sign, layout: &Layout, results: Results) -> bool {
    let (suspects, toggled) = (results.suspects, &results.view.toggled);
    // A suspect that is ruled out while it is open still goes out of the way.
    let is_wanted = |&row: &CommitIndex| {
        suspects.role(row) == Some(BisectRole::Next)
            || !toggled.is_empty()
                && suspects.cleared(row).is_none()
                && toggled.contains(&results.store.entry(row).address())
    };
    matches!(
        sign.category(),
        Some(Category::Unlikely | Category::Cleared)
    ) && sign.at > 0
        && !results.has_filter()
        && !results.view.all_open
        && !layout.rows[sign.rows.clone()].iter().any(is_wanted)
}

/// How many of the sorted positions are below `end`. The answer is usually small, so the search
/// starts at the front and doubles its reach.
fn count_below(positions: &[u32], end: usize) -> usize {
    let mut reach = 1;
    while reach < positions.len() && (positions[reach - 1] as usize) < end {
        reach *= 2;
    }
    positions[..reach.min(positions.len())].partition_point(|&position| (position as usize) < end)
}
