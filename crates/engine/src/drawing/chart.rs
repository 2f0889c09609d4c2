//! Where each row is counted in the overview, and the counts of a search's matches there.

use std::{ops::Range, rc::Rc};

use model::{Kind, LandmarkKind, Precision, WORTH_LISTING, Zone, visible};
use protocol::{Axis, Bar, Overview, Zoom};

use super::axis;
use crate::{
    findings::Results,
    store::{CommitIndex, Store},
    timeline::Timeline,
};

const LANDMARKS_IN_A_BAR: usize = 3;

#[derive(Default)]
pub struct Chart {
    axis: Rc<Axis>,
    /// By commit.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    bar: Option<u8>,
    /// Bit n is set if the row has the tag of lane n.
    lanes: u16,
}

impl Chart {
    pub fn new(store: &Store, timeline: &Timeline, zone: &Zone, zoom: Option<&Zoom>) -> Self {
        let rows = &timeline.rows;
        let mut only_days = false;
        let time = |&row: &CommitIndex| {
            let time = zone.on_clock(store.entry(row).time()?);
            only_days |= time.precision == Precision::Day;
            Some(time.seconds)
        };
        let times: Option<Vec<_>> = rows.iter().map(time).collect();
        let times = times.filter(|times| times.iter().any(|&time| time != times[0]));
        let by_time = times.is_some();
        let values = times.unwrap_or_else(|| (0..rows.len() as i64).collect());
        let whole = values.iter().min().map_or(0, |&first| first)
            ..values.iter().max().map_or(0, |last| last + 1);
        let zoomed = zoom
            .filter(|zoom| zoom.by_time == by_time)
            .and_then(|zoom| part_of(&whole, &zoom.values));
        let span = zoomed.as_ref().unwrap_or(&whole);
        let stretches = match by_time {
            true if timeline.totals.has_instants => {
                axis::by_time(span, rows.len(), only_days, zone)
            }
            true => axis::by_time(span, rows.len(), only_days, Zone::UTC),
            false => axis::by_position(span),
        };

        let palette = &timeline.palette;
        let lanes: Vec<_> = palette
            .leading
            .iter()
            .copied()
            .filter(|&tag| palette.totals[tag] > 1)
            .collect();
        let mut cells = vec![Cell::default(); timeline.kinds.len()];
        let mut totals = vec![Bar::default(); stretches.len()];
        let mut bar = 0;
        for (&row, value) in rows.iter().zip(&values) {
            // A row is usually in the same bar as the row before, so that bar is tried first.
            let is_in = |bar: usize| {
                stretches
                    .get(bar)
                    .is_some_and(|stretch| stretch.values.contains(value))
            };
            if !is_in(bar) {
                bar = stretches.partition_point(|stretch| stretch.values.end <= *value);
            }
            let in_lanes = store
                .entry(row)
                .tags()
                .filter_map(|tag| lanes.iter().position(|&other| other == tag));
            cells[row.index()] = Cell {
                bar: is_in(bar).then_some(bar as u8),
                lanes: in_lanes.fold(0, |bits, lane| bits | 1 << lane),
            };
            if let Some(bar) = cells[row.index()].count_in(&mut totals) {
                bar.reverts += u32::from(timeline.kinds[row.index()].contains(Kind::Revert));
            }
        }

        let mut axis = Axis {
            by_time,
            is_zoomed: zoomed.is_some(),
            whole,
            stretches,
            totals,
            lanes: lanes
                .iter()
                .map(|&tag| (palette.name(store, tag).into(), palette.colour(tag)))
                .collect(),
        };
        for (name, row) in landmarks(store, timeline, by_time) {
            let names = cells[row.index()]
                .bar
                .map(|bar| &mut axis.stretches[usize::from(bar)].landmarks);
            if let Some(names) = names.filter(|names| names.len() < LANDMARKS_IN_A_BAR) {
                names.push(visible(name).into());
            }
        }
        Self {
            axis: Rc::new(axis),
            cells,
        }
    }

    /// The matches, counted in their bars.
    pub fn overview(&self, results: Results) -> Overview {
        let mut bars = vec![Bar::default(); self.axis.totals.len()];
        let is_ranked = results.suspects.is_ranked();
        for &row in &results.search.found {
            if let Some(bar) = self.cells[row.index()].count_in(&mut bars) {
                let kinds = results.timeline.kinds[row.index()];
                bar.reverts += u32::from(kinds.contains(Kind::Revert));
                bar.stars += u32::from(kinds.contains(Kind::Starred));
                bar.suspects +=
                    u32::from(is_ranked && results.suspects.chance(row) >= WORTH_LISTING);
            }
        }
        Overview {
            axis: self.axis.clone(),
            bars,
        }
    }

    pub fn bar_of(&self, row: CommitIndex) -> Option<u8> {
        self.cells[row.index()].bar
    }
}

impl Cell {
    fn count_in(self, bars: &mut [Bar]) -> Option<&mut Bar> {
        let (bar, mut lanes) = (&mut bars[usize::from(self.bar?)], self.lanes);
        bar.commits += 1;
        while lanes != 0 {
            bar.lanes[lanes.trailing_zeros() as usize] += 1;
            lanes &= lanes - 1;
        }
        Some(bar)
    }
}

/// `None` if the zoom leaves out nothing, or everything.
fn part_of(whole: &Range<i64>, zoom: &Range<i64>) -> Option<Range<i64>> {
    let part = zoom.start.max(whole.start)..zoom.end.min(whole.end);
    (!part.is_empty() && part != *whole).then_some(part)
}

/// The names to show in the bars, most important first: releases before branches and builds, and
/// `v2.0` before `v2.0-beta.1`. If the bars are by position, each file's first row is named too.
fn landmarks<'a>(
    store: &'a Store,
    timeline: &'a Timeline,
    by_time: bool,
) -> Vec<(&'a str, CommitIndex)> {
    let mut named: Vec<_> = timeline.landmarks.all.iter().collect();
    named.sort_by_key(|found| {
        (
            found.landmark.kind != LandmarkKind::Tag,
            found.landmark.name.len(),
        )
    });
    let files = store
        .sources
        .iter()
        .zip(&timeline.ranges)
        .filter(|(_, rows)| !rows.is_empty());
    let files = files.filter(|_| !by_time && store.sources.len() > 1);
    let named = named
        .into_iter()
        .map(|found| (found.landmark.name.as_str(), found.row));
    named
        .chain(files.map(|(source, rows)| (source.name.as_str(), timeline.rows[rows.start])))
        .collect()
}
