//! What stands between the rows of a layout: headings for groups and days, and markers for landmarks.

use std::ops::Range;

use model::{Date, Direction, Landmark, LandmarkKind, Zone};

use super::layout::{Group, Grouped, Topic};
use crate::{
    store::{CommitIndex, Store},
    timeline::Timeline,
};

pub struct Sign {
    /// The position of the row that it stands above.
    pub at: usize,
    pub says: Says,
    /// The rows that it covers. The sign is listed if any of them is.
    pub rows: Range<usize>,
}

pub enum Says {
    Heading(Topic),
    /// A day within a file.
    Day(i64),
    Marker(Vec<Landmark>),
}

impl Sign {
    pub fn topic(&self) -> Option<Topic> {
        match self.says {
            Says::Heading(topic) => Some(topic),
            Says::Day(day) => Some(Topic::Day(Some(day))),
            Says::Marker(_) => None,
        }
    }
}

pub fn place(grouped: &Grouped, store: &Store, timeline: &Timeline, zone: &Zone) -> Vec<Sign> {
    let mut signs = Vec::new();
    for group in grouped.groups.iter().filter(|group| !group.rows.is_empty()) {
        let is_file = matches!(group.topic, Topic::File(_));
        let days = is_file
            .then(|| days(group, &grouped.rows, store, zone))
            .flatten();
        // A single file that has day headings needs no heading of its own.
        if days.is_none() || grouped.groups.len() > 1 {
            signs.push(Sign {
                at: group.rows.start,
                says: Says::Heading(group.topic),
                rows: group.rows.clone(),
            });
        }
        signs.extend(days.into_iter().flatten());
    }
    if !timeline.landmarks.0.is_empty() {
        // A release goes on from one day to the next, but not from one file to the next.
        let are_days = |above: &Group, below: &Group| {
            matches!((above.topic, below.topic), (Topic::Day(_), Topic::Day(_)))
        };
        for run in grouped.groups.chunk_by(are_days) {
            let rows = run[0].rows.start..run[run.len() - 1].rows.end;
            if let Some(flow) = run[0].flow {
                signs.extend(releases(rows.clone(), flow, &grouped.rows, store));
                signs.extend(builds(rows, &grouped.rows, store));
            }
        }
        // A marker that follows its commit comes before the next heading.
        signs.sort_by_key(|sign| (sign.at, sign.at < sign.rows.end));
    }
    signs
}

/// `None` if a row has no date, or the dates don't follow the order of the rows.
fn days(group: &Group, rows: &[CommitIndex], store: &Store, zone: &Zone) -> Option<Vec<Sign>> {
    let is_newest_first =
        group.flow.filter(|&flow| flow != Direction::Mixed)? == Direction::NewestFirst;
    let day = |&row: &CommitIndex| Some(zone.on_clock(store.entry(row).time()?).day().seconds);
    let mut days: Vec<_> = rows[group.rows.clone()]
        .iter()
        .map(day)
        .collect::<Option<_>>()?;
    let oldest_first = |days: &mut Vec<i64>| is_newest_first.then(|| days.reverse());
    oldest_first(&mut days);
    let moved = make_rising(&mut days);
    oldest_first(&mut days);
    let mut at = group.rows.start;
    let sign = |same: &[i64]| {
        let rows = at..at + same.len();
        at = rows.end;
        Sign {
            at: rows.start,
            says: Says::Day(same[0]),
            rows,
        }
    };
    (moved * 4 <= days.len() * 3).then(|| days.chunk_by(PartialEq::eq).map(sign).collect())
}

/// Makes the days, given oldest first, never fall. An author's date can be earlier than that of the
/// commit before, but a commit can't have landed earlier, so it gets the latest day so far. Returns
/// how many days were changed.
fn make_rising(days: &mut [i64]) -> usize {
    /// A date is taken to come from a wrong clock if it is over a week later than this many
    /// following dates.
    const WITNESSES: usize = 50;
    let (mut latest, mut moved) = (None, 0);
    for at in 0..days.len() {
        let (day, following) = (days[at], days.get(at + 1..=at + WITNESSES));
        let is_far_ahead =
            |following: &[i64]| following.iter().all(|&next| next + 7 * Date::DAY < day);
        if Some(day) > latest && !following.is_some_and(is_far_ahead) {
            latest = Some(day);
        }
        days[at] = latest.or(days.get(at + 1).copied()).unwrap_or(day);
        latest = Some(days[at]);
        moved += usize::from(days[at] != day);
    }
    moved
}

/// Marks each tag and branch head on the newer side of its commit. The marker covers the rows from
/// there back to the release before.
fn releases(
    within: Range<usize>,
    flow: Direction,
    rows: &[CommitIndex],
    store: &Store,
) -> Vec<Sign> {
    let is_newest_first = flow == Direction::NewestFirst;
    let marked = within.clone().filter_map(|at| {
        let landmarks = store.entry(rows[at]).landmarks().iter();
        let mut names: Vec<_> = landmarks
            .filter(|mark| mark.kind != LandmarkKind::Build)
            .cloned()
            .collect();
        names.sort_by_key(|mark| mark.kind);
        (!names.is_empty()).then_some((at + usize::from(!is_newest_first), names))
    });
    let mut marked: Vec<_> = marked.collect();
    let mut last_release = within.start;
    if is_newest_first {
        marked.reverse();
        last_release = within.end;
    }
    let sign = |(at, names): (usize, Vec<Landmark>)| {
        let rows = at.min(last_release)..at.max(last_release);
        if names[0].kind == LandmarkKind::Tag {
            last_release = at;
        }
        Sign {
            at,
            says: Says::Marker(names),
            rows,
        }
    };
    marked.into_iter().map(sign).collect()
}

/// A build is marked above the commits that it brought.
fn builds(within: Range<usize>, rows: &[CommitIndex], store: &Store) -> Vec<Sign> {
    let build = |row: &CommitIndex| {
        store
            .entry(*row)
            .landmarks()
            .iter()
            .find(|mark| mark.kind == LandmarkKind::Build)
    };
    let mut at = within.start;
    let sign = |same: &[CommitIndex]| {
        let rows = at..at + same.len();
        at = rows.end;
        Some(Sign {
            at: rows.start,
            says: Says::Marker(vec![build(&same[0])?.clone()]),
            rows,
        })
    };
    rows[within]
        .chunk_by(|above, below| build(above) == build(below))
        .filter_map(sign)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_from_a_wrong_clock_moves_no_other_commit() {
        let mut days: Vec<_> = (0..100).map(|day| day * Date::DAY).collect();
        days[10] = 9000 * Date::DAY;
        days[20] = 0;
        assert_eq!(make_rising(&mut days), 2);
        assert_eq!(
            [10, 11, 20, 99].map(|at| days[at] / Date::DAY),
            [9, 11, 19, 99]
        );
    }
}
