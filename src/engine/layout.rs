//! All the rows in the order and under the headings that a view asks for, before any filter.

use std::{cmp::Reverse, ops::Range};

use foldhash::HashMap;

use crate::{
    model::{Date, Direction, Grouping, Order, Precision},
    protocol::Colour,
    store::{CommitIndex, Store},
    timeline::Timeline,
};

pub struct Layout {
    pub order: Order,
    pub grouping: Grouping,
    pub rows: Vec<CommitIndex>,
    /// What each group's rows have in common, and where they are in `rows`.
    pub groups: Vec<(Topic, Range<usize>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    File(usize),
    Day(Option<i64>),
    /// A commit's first; 0 for none.
    Tag(u32),
    Author(u32),
}

impl Layout {
    pub fn new(order: Order, grouping: Grouping, store: &Store, timeline: &Timeline) -> Self {
        let (mut rows, mut groups) = (Vec::with_capacity(timeline.rows.len()), Vec::new());
        for (source, is_turned) in file_order(order == Order::Reversed, store, timeline) {
            let start = rows.len();
            rows.extend(&timeline.rows[timeline.stretches[source].clone()]);
            if is_turned {
                rows[start..].reverse();
            }
            groups.push((Topic::File(source), start..rows.len()));
        }
        let mut layout = Self {
            order,
            grouping,
            rows,
            groups,
        };
        if order.is_by_date() {
            let sign = if order == Order::Newest { -1 } else { 1 };
            let time = |&row: &CommitIndex| {
                store
                    .entry(row)
                    .date()
                    .map_or(i64::MAX, |date| sign * date.seconds)
            };
            layout.rows.sort_by_cached_key(time);
        }
        if order.is_by_date() || grouping != Grouping::File {
            layout.regroup(store, timeline);
        }
        layout
    }

    fn regroup(&mut self, store: &Store, timeline: &Timeline) {
        let topic = |row: CommitIndex| {
            let entry = store.entry(row);
            match self.grouping {
                Grouping::File => Topic::File(timeline.sources_of(entry).min().unwrap_or_default()),
                Grouping::Day => Topic::Day(entry.date().map(|date| date.day().seconds)),
                Grouping::Tag => Topic::Tag(entry.tags().next().unwrap_or(0)),
                Grouping::Author => Topic::Author(entry.block.authors[entry.index]),
            }
        };
        let (mut numbers, mut groups) =
            (HashMap::default(), Vec::<(Topic, Vec<CommitIndex>)>::new());
        for &row in &self.rows {
            let topic = topic(row);
            let number = *numbers.entry(topic).or_insert(groups.len());
            if number == groups.len() {
                groups.push((topic, Vec::new()));
            }
            groups[number].1.push(row);
        }
        let dates = || {
            self.rows
                .iter()
                .filter_map(|&row| store.entry(row).date())
                .map(|date| date.seconds)
        };
        let sign = if dates().next() > dates().next_back() {
            -1
        } else {
            1
        };
        groups.sort_by_key(|(topic, rows)| match *topic {
            Topic::File(_) => (0, Reverse(0)),
            Topic::Day(day) => (day.map_or(i64::MAX, |day| sign * day), Reverse(0)),
            Topic::Tag(number) | Topic::Author(number) => {
                (i64::from(number == 0), Reverse(rows.len()))
            }
        });
        self.rows.clear();
        self.groups.clear();
        for (topic, rows) in groups {
            self.groups
                .push((topic, self.rows.len()..self.rows.len() + rows.len()));
            self.rows.extend(rows);
        }
    }
}

/// Each file, and whether to turn it round. Files that run in different directions all take the
/// first one's, and follow each other by date where they can, so that time runs one way.
fn file_order(reversed: bool, store: &Store, timeline: &Timeline) -> Vec<(usize, bool)> {
    let sources =
        (0..timeline.stretches.len()).filter(|&source| !timeline.stretches[source].is_empty());
    let direction = |source: usize| store.sources[source].direction;
    let has_direction = |&source: &usize| {
        timeline.stretches[source].len() > 1 && direction(source) != Direction::Mixed
    };
    let lead = sources.clone().find(has_direction).map(direction);
    let is_against = |source: usize| has_direction(&source) && Some(direction(source)) != lead;
    let mut files: Vec<_> = sources.map(|source| (source, is_against(source))).collect();
    let time = |source: usize| {
        let stretch = &timeline.stretches[source];
        store
            .entry(timeline.rows[stretch.start + stretch.len() / 2])
            .date()
            .map(|date| date.seconds)
    };
    if files.iter().any(|file| file.1) && files.iter().all(|file| time(file.0).is_some()) {
        let sign = if lead == Some(Direction::NewestFirst) {
            -1
        } else {
            1
        };
        files.sort_by_key(|file| time(file.0).map(|time| sign * time));
    }
    if reversed {
        files.reverse();
        files.iter_mut().for_each(|file| file.1 = !file.1);
    }
    files
}

impl Topic {
    /// Names the group in a view, whatever else is loaded.
    pub fn key(self, store: &Store) -> String {
        match self {
            Self::File(source) => format!("file:{}", store.sources[source].name),
            Self::Day(day) => format!("day:{}", day.map(written_day).unwrap_or_default()),
            Self::Tag(tag) => format!("tag:{}", store.words.tags.get(tag)),
            Self::Author(author) => format!("author:{}", store.words.authors.get(author)),
        }
    }

    pub fn label(self, store: &Store, timeline: &Timeline) -> (String, Option<Colour>) {
        match self {
            Self::File(source) => (store.sources[source].name.clone(), None),
            Self::Day(day) => (day.map_or("No date".into(), written_day), None),
            Self::Tag(0) => ("No tag".into(), None),
            Self::Tag(tag) => (
                timeline.palette.name(store, tag).into(),
                Some(timeline.palette.colour(tag)),
            ),
            Self::Author(0) => ("No author".into(), None),
            Self::Author(author) => (store.words.authors.get(author).into(), None),
        }
    }
}

fn written_day(seconds: i64) -> String {
    Date {
        seconds,
        precision: Precision::Day,
    }
    .to_string()
}
