//! What stands between the rows of a layout: headings for groups and days, and markers for landmarks.

use std::ops::Range;

use foldhash::HashMap;
use model::{Date, Direction, Landmark, LandmarkKind, Zone};

use super::layout::{Category, Group, Grouped};
use crate::{
    store::Store,
    timeline::{Milestone, Timeline, package_of},
};

pub struct Sign {
    /// The position of the row that it stands above.
    pub at: usize,
    pub says: Says,
    /// The rows that it covers. The sign is listed if any of them is.
    pub rows: Range<usize>,
}

pub enum Says {
    Heading(Category),
    /// A day within a file.
    Day(i64),
    Marker(Vec<Landmark>),
}

impl Sign {
    pub fn category(&self) -> Option<Category> {
        match self.says {
            Says::Heading(category) => Some(category),
            Says::Day(day) => Some(Category::Day(Some(day))),
            Says::Marker(_) => None,
        }
    }

    /// The release that a marker counts the commits of.
    pub fn release<'a>(&self, timeline: &'a Timeline) -> Option<&'a Milestone> {
        let Says::Marker(landmarks) = &self.says else {
            return None;
        };
        let tag = landmarks.first().filter(|it| it.kind == LandmarkKind::Tag);
        timeline.landmarks.get(tag?)
    }
}

pub fn place(grouped: &Grouped, store: &Store, timeline: &Timeline, zone: &Zone) -> Vec<Sign> {
    let mut signs = Vec::new();
    for group in grouped.groups.iter().filter(|group| !group.rows.is_empty()) {
        let is_file = matches!(group.category, Category::File(_));
        let days = is_file.then(|| days(group, grouped, store, zone)).flatten();
        // A single file that has day headings needs no heading of its own.
        if days.is_none() || grouped.groups.len() > 1 {
            signs.push(Sign {
                at: group.rows.start,
                says: Says::Heading(group.category),
                rows: group.rows.clone(),
            });
        }
        signs.extend(days.into_iter().flatten());
    }
    if !timeline.landmarks.all.is_empty() {
        // A release goes on from one day to the next, but not from one file to the next.
        let are_days = |above: &Group, below: &Group| {
            matches!(
                (above.category, below.category),
                (Category::Day(_), Category::Day(_))
            )
        };
        for run in grouped.groups.chunk_by(are_days) {
            let rows = run[0].rows.start..run[run.len() - 1].rows.end;
            if let Some(flow) = run[0].flow {
                signs.extend(releases(rows.clone(), flow, grouped, store));
                signs.extend(builds(rows, grouped, store));
            }
        }
        // A marker that follows its commit comes before the next heading.
        signs.sort_by_key(|sign| (sign.at, sign.at < sign.rows.end));
    }
    signs
}

/// `None` if a row has no date, or the dates don't follow the order of the rows.
fn days(group: &Group, grouped: &Grouped, store: &Store, zone: &Zone) -> Option<Vec<Sign>> {
    let is_newest_first =
        group.flow.filter(|&flow| flow != Direction::Mixed)? == Direction::NewestFirst;
    let time = |at| store.entry(grouped.rows[grouped.leader_of(at)]).time();
    let day = |at| Some(zone.on_clock(time(at)?).day().seconds);
    let mut days: Vec<_> = group.rows.clone().map(day).collect::<Option<_>>()?;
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
/// there back to its package's release before. A branch's head inside a topic gets no marker.
fn releases(within: Range<usize>, flow: Direction, grouped: &Grouped, store: &Store) -> Vec<Sign> {
    let is_newest_first = flow == Direction::NewestFirst;
    let leaders = within.clone().filter(|&at| grouped.leader_of(at) == at);
    let marked = leaders.filter_map(|at| {
        let landmarks = store.entry(grouped.rows[at]).landmarks().iter();
        let mut names: Vec<_> = landmarks
            .filter(|mark| mark.kind != LandmarkKind::Build)
            .collect();
        names.sort_by_key(|mark| (mark.kind, package_of(mark) != Some("")));
        let next = || (at..within.end).find(|&below| grouped.leader_of(below) != at);
        (!names.is_empty()).then(|| match is_newest_first {
            true => (at, names),
            false => (next().unwrap_or(within.end), names),
        })
    });
    let mut marked: Vec<_> = marked.collect();
    let mut oldest = within.start;
    if is_newest_first {
        marked.reverse();
        oldest = within.end;
    }
    // By package. The key `None` has the last release of any.
    let mut last_releases = HashMap::<Option<&str>, usize>::default();
    let mut signs = Vec::new();
    for (at, names) in marked {
        let last = *last_releases.get(&package_of(names[0])).unwrap_or(&oldest);
        for &tag in names.iter().filter(|mark| mark.kind == LandmarkKind::Tag) {
            last_releases.extend([(package_of(tag), at), (None, at)]);
        }
        signs.push(Sign {
            at,
            says: Says::Marker(names.into_iter().cloned().collect()),
            rows: at.min(last)..at.max(last),
        });
    }
    signs
}

/// A build is marked above the commits that it brought.
fn builds(within: Range<usize>, grouped: &Grouped, store: &Store) -> Vec<Sign> {
    let build = |at| {
        let leader = store.entry(grouped.rows[grouped.leader_of(at)]);
        leader.landmark(LandmarkKind::Build)
    };
    let builds: Vec<_> = within.clone().map(build).collect();
    let mut at = within.start;
    let sign = |same: &[Option<&Landmark>]| {
        let rows = at..at + same.len();
        at = rows.end;
        Some(Sign {
            at: rows.start,
            says: Says::Marker(vec![same[0]?.clone()]),
            rows,
        })
    };
    builds.chunk_by(PartialEq::eq).filter_map(sign).collect()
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
