//! Whether there is an overview, and what a drag or a zoom on it means.

pub mod geometry;

use std::ops::RangeInclusive;

use model::{Order, counted, thousands, visible};
use protocol::{Axis, Bar, Colour, Overview, Summary, Zoom};

/// A shorter list is soon scrolled through.
const FEWEST_DATED: usize = 50;
/// Without dates the chart says less, so it takes a longer list.
const FEWEST_UNDATED: usize = 300;
/// Commits that fall in fewer bars than this make no shape.
const FEWEST_FILLED_BARS: usize = 5;
/// With this few bars there is nothing finer to see.
const FEWEST_BARS: usize = 12;
/// One step of the zoom shows this many times as much, or as little.
const ZOOM: i64 = 3;

/// It doesn't depend on the filter, so that the list never moves as a query is typed.
pub fn is_worth_showing(summary: &Summary, order: Order) -> bool {
    let axis = &summary.overview.axis;
    let filled = axis.totals.iter().filter(|bar| bar.commits > 0).count();
    let names_something =
        !(axis.layers.is_empty() && axis.landmarks.is_empty() && axis.files.is_empty());
    let (fewest, has_shape) = match axis.by_time {
        true => (FEWEST_DATED, filled >= FEWEST_FILLED_BARS),
        false => (FEWEST_UNDATED, names_something),
    };
    order != Order::Suspects && summary.total >= fewest && (has_shape || axis.is_zoomed)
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

pub fn ends(axis: &Axis) -> (i64, i64) {
    let ends = axis.stretches.first().zip(axis.stretches.last());
    ends.map_or((0, 0), |(first, last)| {
        (first.values.start, last.values.end)
    })
}

/// What some bars cover, and what is in them.
pub struct Readout {
    pub place: String,
    pub facts: Vec<(String, Option<Colour>)>,
}

pub fn describe(overview: &Overview, bars: RangeInclusive<usize>) -> Readout {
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
    let commits = match (
        matches(&|bar| bar.commits),
        sum(&axis.totals, &|bar| bar.commits),
    ) {
        (found, total) if found == total => counted(total, "commit"),
        (found, total) => format!("{} of {}", thousands(found), counted(total, "commit")),
    };
    let mut facts = vec![(commits, None)];
    for (layer, (name, colour)) in axis.layers.iter().enumerate() {
        let count = matches(&|bar| bar.layers[layer]);
        let fact = format!("{} {}", visible(name), thousands(count));
        facts.extend((count > 0).then_some((fact, Some(*colour))));
    }
    for (count, noun) in [
        (matches(&|bar| bar.reverts), "revert"),
        (matches(&|bar| bar.stars), "star"),
        (matches(&|bar| bar.suspects), "suspect"),
    ] {
        facts.extend((count > 0).then(|| (counted(count, noun), None)));
    }
    let landmarks = (axis.landmarks.iter()).filter(|(_, bar)| bars.contains(&usize::from(*bar)));
    let names = Vec::from_iter(landmarks.take(3).map(|(it, _)| visible(&it.name)));
    facts.extend((!names.is_empty()).then(|| (format!("◆ {}", names.join(", ")), None)));
    Readout { place, facts }
}

#[cfg(test)]
mod tests {
    use super::*;
    use protocol::Stretch;

    /// The commits are spread evenly over the bars.
    fn summary(total: usize, bars: usize, axis: Axis) -> Summary {
        let bar = Bar {
            commits: (total / bars) as u32,
            ..Bar::default()
        };
        let axis = Axis {
            totals: vec![bar; bars],
            ..axis
        };
        let overview = Overview {
            axis: axis.into(),
            bars: Vec::new(),
        };
        Summary {
            total,
            overview: overview.into(),
            ..Summary::default()
        }
    }

    #[test]
    fn only_a_long_list_with_something_to_show_has_an_overview() {
        let dated = || Axis {
            by_time: true,
            ..Axis::default()
        };
        let tagged = || Axis {
            layers: vec![("X86".into(), Colour::default())],
            ..Axis::default()
        };
        let zoomed = Axis {
            is_zoomed: true,
            ..dated()
        };
        for (summary, expected) in [
            (summary(50, 25, dated()), true),
            (summary(49, 25, dated()), false),
            (summary(500, 4, dated()), false),
            (summary(500, 4, zoomed), true),
            (summary(300, 30, tagged()), true),
            (summary(90, 30, tagged()), false),
            (summary(3000, 30, Axis::default()), false),
        ] {
            assert_eq!(is_worth_showing(&summary, Order::default()), expected);
            assert!(!is_worth_showing(&summary, Order::Suspects));
        }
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
