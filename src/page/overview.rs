//! The overview's shapes, and what a drag or a zoom on it means.

use std::{fmt::Write, ops::RangeInclusive};

use model::{counted, thousands, visible};
use protocol::{Axis, Bar, Overview, Zoom};

/// A lane's drawing is this many units high, and each bar this many wide.
pub const HEIGHT: u32 = 100;
pub const BAR_WIDTH: usize = 10;
/// With this few bars there is nothing finer to see.
const FEWEST_BARS: usize = 12;
/// One step of the zoom shows this many times as much, or as little.
const ZOOM: i64 = 3;

/// An SVG path with a bar for each count.
pub fn shape(counts: impl Iterator<Item = u32>, tallest: u32) -> String {
    let mut path = String::new();
    for (index, count) in counts.enumerate().filter(|&(_, count)| count > 0) {
        // On a square-root scale a lone match can be seen beside a thousand commits. The scale goes to
        // at least two, so that bars of one commit each don't fill the lane.
        let share = (count as f32 / tallest.max(2) as f32).sqrt().max(0.25);
        let (left, top) = (index * BAR_WIDTH, HEIGHT - (share * HEIGHT as f32) as u32);
        _ = write!(path, "M{left} {HEIGHT}h{}V{top}H{left}z", BAR_WIDTH - 1);
    }
    path
}

pub fn range_query(axis: &Axis, first: usize, last: usize) -> Option<String> {
    let (start, end) = (
        &axis.stretches.get(first)?.start,
        &axis.stretches.get(last)?.end,
    );
    Some(match axis.by_time {
        true => format!("since:{start} until:{end}"),
        false => format!("row:{start}..{end}"),
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    In,
    Out,
    Back,
    On,
}

pub fn can_move(axis: &Axis, way: Move) -> bool {
    let (start, end) = ends(axis);
    match way {
        Move::In => axis.stretches.len() > FEWEST_BARS,
        Move::Out => axis.is_zoomed,
        Move::Back => start > axis.whole.start,
        Move::On => end < axis.whole.end,
    }
}

/// `bar` is the one to zoom in on.
pub fn moved(axis: &Axis, way: Move, bar: usize) -> Zoom {
    let (start, end) = ends(axis);
    let (middle, length) = (start.midpoint(end), end - start);
    let (middle, length) = match way {
        Move::In => {
            let values = &axis.stretches[bar].values;
            (values.start.midpoint(values.end), length / ZOOM)
        }
        Move::Out => (middle, (length + ZOOM) * ZOOM),
        Move::Back => (middle - length / 2, length),
        Move::On => (middle + length / 2, length),
    };
    let start = (middle - length / 2)
        .min(axis.whole.end - length)
        .max(axis.whole.start);
    Zoom {
        by_time: axis.by_time,
        values: start..start + length,
    }
}

fn ends(axis: &Axis) -> (i64, i64) {
    let ends = axis.stretches.first().zip(axis.stretches.last());
    ends.map_or((0, 0), |(first, last)| {
        (first.values.start, last.values.end)
    })
}

/// What some bars cover, and what is in them.
pub fn describe(overview: &Overview, bars: RangeInclusive<usize>) -> (String, String) {
    let axis = &overview.axis;
    let stretches = &axis.stretches[bars.clone()];
    let sum = |all: &[Bar], count: &dyn Fn(&Bar) -> u32| {
        all[bars.clone()].iter().map(count).sum::<u32>() as usize
    };
    let matches = |count: &dyn Fn(&Bar) -> u32| sum(&overview.bars, count);
    let (start, end) = (&stretches[0].first, &stretches[stretches.len() - 1].last);
    let place = match (axis.by_time, start == end) {
        (true, true) => start.clone(),
        (true, false) => format!("{start} to {end}"),
        (false, true) => format!("Row {start}"),
        (false, false) => format!("Rows {start} to {end}"),
    };
    let mut facts = vec![match (
        matches(&|bar| bar.commits),
        sum(&axis.totals, &|bar| bar.commits),
    ) {
        (found, total) if found == total => counted(total, "commit"),
        (found, total) => format!("{} of {}", thousands(found), counted(total, "commit")),
    }];
    let in_lanes = axis
        .lanes
        .iter()
        .enumerate()
        .map(|(lane, (tag, _))| (tag, matches(&|bar| bar.lanes[lane])));
    let in_lanes = in_lanes.filter(|&(_, count)| count > 0).take(3);
    facts.extend(in_lanes.map(|(tag, count)| format!("{} {}", visible(tag), thousands(count))));
    for (count, noun) in [
        (matches(&|bar| bar.reverts), "revert"),
        (matches(&|bar| bar.stars), "star"),
        (matches(&|bar| bar.suspects), "suspect"),
    ] {
        facts.extend((count > 0).then(|| counted(count, noun)));
    }
    let landmarks = stretches
        .iter()
        .flat_map(|stretch| &stretch.landmarks)
        .take(3);
    facts.extend(landmarks.map(|name| format!("◆ {name}")));
    (place, facts.join(" · "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use protocol::Stretch;

    #[test]
    fn a_quarter_of_the_count_is_half_of_the_height() {
        assert_eq!(
            shape([16, 0, 4].into_iter(), 16),
            "M0 100h9V0H0zM20 100h9V50H20z"
        );
    }

    #[test]
    fn a_zoom_stays_within_what_is_loaded() {
        let stretch = |start| Stretch {
            values: start..start + 10,
            ..Stretch::default()
        };
        let axis = Axis {
            whole: 0..330,
            stretches: (0..300).step_by(10).map(stretch).collect(),
            ..Axis::default()
        };
        assert_eq!(moved(&axis, Move::In, 15).values, 105..205);
        assert_eq!(moved(&axis, Move::In, 0).values, 0..100);
        assert_eq!(moved(&axis, Move::On, 0).values, 30..330);
        assert_eq!(
            [Move::Back, Move::On].map(|way| can_move(&axis, way)),
            [false, true]
        );
    }
}
