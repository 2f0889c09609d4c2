//! The list as it is scrolled through: the matches of a layout, under headings that can fold.

use super::layout::{Layout, Topic};
use crate::{
    search::Search,
    store::{CommitIndex, Store},
};

#[derive(Default)]
pub struct Listing {
    /// The listed commits in order, including those under folded headings.
    pub commits: Vec<CommitIndex>,
    sections: Vec<Section>,
    /// How many items there are. An item is a heading, or a commit that isn't folded away.
    pub length: usize,
}

pub struct Section {
    pub topic: Topic,
    pub count: usize,
    pub folded: bool,
    heading: usize,
    first_commit: usize,
}

pub enum Listed<'a> {
    Heading(&'a Section),
    /// A commit, and its position in `commits`.
    Commit(CommitIndex, usize),
}

impl Listing {
    /// `revealed` is listed whatever the filter says.
    pub fn new(
        layout: &Layout,
        search: &Search,
        folded: &[String],
        revealed: Option<CommitIndex>,
        store: &Store,
    ) -> Self {
        let mut listing = Self::default();
        // Every row is written, and the position moves on only for a match. That is faster than an
        // `if`, whose outcome the processor can't predict.
        listing
            .commits
            .resize(search.counts.all + 2, CommitIndex(0));
        let mut listed = 0;
        for (topic, range) in &layout.groups {
            let first_commit = listed;
            for &row in &layout.rows[range.clone()] {
                listing.commits[listed] = row;
                listed += usize::from(search.matches(row) | (Some(row) == revealed));
            }
            let count = listed - first_commit;
            if count > 0 {
                let folded = !folded.is_empty() && folded.contains(&topic.key(store));
                let holds_revealed = |row| listing.commits[first_commit..listed].contains(&row);
                let folded = folded && !revealed.is_some_and(holds_revealed);
                let heading = listing.length;
                listing.sections.push(Section {
                    topic: *topic,
                    count,
                    folded,
                    heading,
                    first_commit,
                });
                listing.length += 1 + if folded { 0 } else { count };
            }
        }
        listing.commits.truncate(listed);
        listing
    }

    pub fn get(&self, item: usize) -> Listed<'_> {
        let section = &self.sections[self
            .sections
            .partition_point(|section| section.heading <= item)
            - 1];
        match (item - section.heading).checked_sub(1) {
            None => Listed::Heading(section),
            Some(offset) => Listed::Commit(
                self.commits[section.first_commit + offset],
                section.first_commit + offset,
            ),
        }
    }

    pub fn commit_at(&self, item: usize) -> Option<CommitIndex> {
        match (item < self.length).then(|| self.get(item))? {
            Listed::Commit(commit, _) => Some(commit),
            Listed::Heading(_) => None,
        }
    }

    /// The item that shows `commits[position]`: its heading, if that is folded.
    pub fn item_of(&self, position: usize) -> usize {
        let section = &self.sections[self
            .sections
            .partition_point(|section| section.first_commit <= position)
            - 1];
        section.heading
            + if section.folded {
                0
            } else {
                1 + position - section.first_commit
            }
    }

    pub fn find(&self, commit: CommitIndex) -> Option<usize> {
        self.commits
            .iter()
            .position(|&other| other == commit)
            .map(|position| self.item_of(position))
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
