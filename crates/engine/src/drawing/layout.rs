//! Puts all the rows in the order and under the headings that a view asks for. The filter is
//! applied later, by the listing.

use std::{cmp::Reverse, ops::Range};

use foldhash::HashMap;
use model::{
    AuthorId, Date, Direction, Grouping, Order, Precision, SourceId, TagId, View, WORTH_LISTING,
    Zone,
};

use super::signs::{self, Sign};
use crate::{
    findings::{Results, Suspects},
    store::{CommitIndex, Store},
    timeline::Timeline,
};

#[derive(Default)]
pub struct Layout {
    pub rows: Vec<CommitIndex>,
    /// In order. The first stands above the first row.
    pub signs: Vec<Sign>,
    /// As in `Grouped`.
    pub leaders: Vec<u32>,
}

/// The rows in order, and in the groups that the view asks for.
pub struct Grouped {
    pub rows: Vec<CommitIndex>,
    pub groups: Vec<Group>,
    /// By position: that of the merge that the row stands under, or else its own. It is empty if no
    /// row stands under another.
    pub leaders: Vec<u32>,
}

pub struct Group {
    /// What its rows have in common.
    pub category: Category,
    pub rows: Range<usize>,
    /// Which way time runs through its rows. It is `None` if they aren't in order of time, and then
    /// it gets no day headings or landmarks.
    pub flow: Option<Direction>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Category {
    File(SourceId),
    Day(Option<i64>),
    /// A commit's first tag.
    Tag(Option<TagId>),
    Author(Option<AuthorId>),
    Suspects,
    Unlikely,
    /// Ruled out, reverted, or cleared by a bisection.
    Cleared,
}

impl Layout {
    pub fn new(results: Results, zone: &Zone) -> Self {
        let grouped = Grouped::new(results, zone);
        Self {
            signs: signs::place(&grouped, results.store, results.timeline, zone),
            rows: grouped.rows,
            leaders: grouped.leaders,
        }
    }
}

impl Grouped {
    fn new(results: Results, zone: &Zone) -> Self {
        let (store, timeline, suspects) = (results.store, results.timeline, results.suspects);
        let (order, grouping) = (results.view.order, results.view.grouping);
        let (mut rows, mut groups) = (Vec::with_capacity(timeline.rows.len()), Vec::new());
        for (source, is_turned) in file_order(order == Order::Reversed, store, timeline) {
            let start = rows.len();
            rows.extend(&timeline.rows[timeline.ranges[source].clone()]);
            if is_turned {
                rows[start..].reverse();
            }
            let flow = match (store.sources[source].direction, is_turned) {
                (Direction::NewestFirst, true) => Direction::OldestFirst,
                (Direction::OldestFirst, true) => Direction::NewestFirst,
                (direction, _) => direction,
            };
            groups.push(Group {
                category: Category::File(source),
                rows: start..rows.len(),
                flow: Some(flow),
            });
        }
        let mut layout = Self {
            rows,
            groups,
            leaders: Vec::new(),
        };
        if order.is_by_date() {
            let factor = if order == Order::Newest { -1 } else { 1 };
            let time = |&row: &CommitIndex| Some(factor * store.entry(row).time()?.seconds);
            (layout.rows).sort_by_cached_key(|row| time(row).unwrap_or(i64::MAX));
        }
        if order == Order::Suspects && suspects.is_ranked() {
            layout.rank(suspects);
        }
        if order.is_by_date() || grouping != Grouping::File {
            let flow = match order {
                Order::Newest => Some(Direction::NewestFirst),
                Order::Oldest => Some(Direction::OldestFirst),
                Order::Suspects if suspects.is_ranked() => None,
                _ => layout.groups.first().and_then(|group| group.flow),
            };
            layout.regroup(results, flow, zone);
        }
        // A group of one tag, author or rank is no place for the other commits of a topic.
        if !timeline.topics.is_empty() && layout.groups.iter().all(|group| group.flow.is_some()) {
            layout.nest(&timeline.topics, timeline.kinds.len());
        }
        layout
    }

    /// Sorts the rows by chance, and groups them as suspects, unlikely and cleared in place of by
    /// file.
    fn rank(&mut self, suspects: &Suspects) {
        suspects.sort(&mut self.rows);
        let likely = self
            .rows
            .partition_point(|&row| suspects.chance(row) >= WORTH_LISTING);
        let left = self
            .rows
            .partition_point(|&row| suspects.cleared(row).is_none());
        let groups = [
            (Category::Suspects, 0..likely),
            (Category::Unlikely, likely..left),
            (Category::Cleared, left..self.rows.len()),
        ];
        self.groups = groups
            .map(|(category, rows)| Group {
                category,
                rows,
                flow: None,
            })
            .into();
    }

    fn regroup(&mut self, results: Results, flow: Option<Direction>, zone: &Zone) {
        let (store, timeline) = (results.store, results.timeline);
        let category = |row: CommitIndex| {
            let entry = store.entry(row);
            match results.view.grouping {
                Grouping::File => {
                    Category::File(timeline.sources_of(entry).min().unwrap_or_default())
                }
                Grouping::Day => {
                    Category::Day(entry.time().map(|time| zone.on_clock(time).day().seconds))
                }
                Grouping::Tag => Category::Tag(entry.tags().next()),
                Grouping::Author => Category::Author(entry.author_id()),
            }
        };
        let (mut numbers, mut groups) = (
            HashMap::default(),
            Vec::<(Category, Vec<CommitIndex>)>::new(),
        );
        for &row in &self.rows {
            let category = category(row);
            let number = *numbers.entry(category).or_insert(groups.len());
            if number == groups.len() {
                groups.push((category, Vec::new()));
            }
            groups[number].1.push(row);
        }
        let time = |&row: &CommitIndex| Some(store.entry(row).time()?.seconds);
        let is_falling = self.rows.iter().find_map(time) > self.rows.iter().rev().find_map(time);
        let factor = if is_falling { -1 } else { 1 };
        groups.sort_by_key(|(category, rows)| match *category {
            Category::File(_) | Category::Suspects | Category::Unlikely | Category::Cleared => {
                (0, Reverse(0))
            }
            Category::Day(day) => (day.map_or(i64::MAX, |day| factor * day), Reverse(0)),
            Category::Tag(None) | Category::Author(None) => (1, Reverse(0)),
            Category::Tag(_) | Category::Author(_) => (0, Reverse(rows.len())),
        });
        self.rows.clear();
        self.groups.clear();
        for (category, rows) in groups {
            self.groups.push(Group {
                category,
                rows: self.rows.len()..self.rows.len() + rows.len(),
                flow: flow.filter(|_| matches!(category, Category::File(_) | Category::Day(_))),
            });
            self.rows.extend(rows);
        }
    }
}

/// Each file, and whether to turn it round. Files that run in different directions all take the
/// first one's, and follow each other by date where they can, so that time runs one way.
fn file_order(reversed: bool, store: &Store, timeline: &Timeline) -> Vec<(SourceId, bool)> {
    let sources = timeline
        .ranges
        .indices()
        .filter(|&source| !timeline.ranges[source].is_empty());
    let direction = |source: SourceId| store.sources[source].direction;
    let has_direction = |&source: &SourceId| {
        timeline.ranges[source].len() > 1 && direction(source) != Direction::Mixed
    };
    let lead = sources.clone().find(has_direction).map(direction);
    let is_against = |source: SourceId| has_direction(&source) && Some(direction(source)) != lead;
    let mut files: Vec<_> = sources.map(|source| (source, is_against(source))).collect();
    let time = |source: SourceId| {
        let range = &timeline.ranges[source];
        store
            .entry(timeline.rows[range.start + range.len() / 2])
            .date()
            .map(|date| date.seconds)
    };
    if files.iter().any(|file| file.1) && files.iter().all(|file| time(file.0).is_some()) {
        let factor = if lead == Some(Direction::NewestFirst) {
            -1
        } else {
            1
        };
        files.sort_by_key(|file| time(file.0).map(|time| factor * time));
    }
    if reversed {
        files.reverse();
        files.iter_mut().for_each(|file| file.1 = !file.1);
    }
    files
}

impl Category {
    /// The name under which a view records that this group is folded. It doesn't depend on what
    /// else is loaded.
    pub fn key(self, store: &Store) -> String {
        match self {
            Self::Suspects => "rank:suspects".into(),
            Self::Unlikely => View::UNLIKELY.into(),
            Self::Cleared => View::CLEARED.into(),
            Self::File(source) => format!("file:{}", store.sources[source].name),
            Self::Day(day) => format!(
                "day:{}",
                day.map(|day| written_day(day, "%Y-%m-%d"))
                    .unwrap_or_default()
            ),
            Self::Tag(tag) => format!("tag:{}", tag.map_or("", |tag| store.words.tags.get(tag))),
            Self::Author(author) => format!(
                "author:{}",
                author.map_or("", |author| store.words.authors.get(author))
            ),
        }
    }

    pub fn label(self, store: &Store, timeline: &Timeline) -> String {
        match self {
            Self::Suspects => "Suspects".into(),
            Self::Unlikely => "Unlikely".into(),
            Self::Cleared => "Cleared".into(),
            Self::File(source) => store.sources[source].name.clone(),
            Self::Day(None) => "No date".into(),
            Self::Day(Some(day)) => written_day(day, "%A %-d %B %Y"),
            Self::Tag(None) => "No tag".into(),
            Self::Tag(Some(tag)) => timeline.palette.name(store, tag).into(),
            Self::Author(None) => "No author".into(),
            Self::Author(Some(author)) => store.words.authors.get(author).into(),
        }
    }
}

fn written_day(seconds: i64, format: &str) -> String {
    Date {
        seconds,
        precision: Precision::Day,
    }
    .written(format)
}
