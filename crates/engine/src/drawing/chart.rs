//! Where each row is counted in the overview, and the counts of a search's matches there.

use std::{cmp::Reverse, ops::Range, rc::Rc};

use model::{Kind, Landmark, LandmarkKind, Precision, Version, WORTH_LISTING, Zone};
use protocol::{Axis, Bar, Chip, FileSpan, Overview, Zoom};

use super::{axis, layers::Layers};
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
    /// The layers that are components, each with its number.
    guessed: Vec<(usize, Chip)>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    bar: Option<u8>,
    layer: Option<u8>,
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

        let layers = Layers::of(store, timeline);
        let mut cells = vec![Cell::default(); timeline.kinds.len()];
        let mut totals = vec![Bar::default(); stretches.len()];
        let mut bar = 0;
        for ((&row, value), layer) in rows.iter().zip(&values).zip(layers.of_rows()) {
            // A row is usually in the same bar as the row before, so that bar is tried first.
            let is_in = |bar: usize| {
                stretches
                    .get(bar)
                    .is_some_and(|stretch| stretch.values.contains(value))
            };
            if !is_in(bar) {
                bar = stretches.partition_point(|stretch| stretch.values.end <= *value);
            }
            cells[row.index()] = Cell {
                bar: is_in(bar).then_some(bar as u8),
                layer,
            };
            if let Some(bar) = cells[row.index()].count_in(&mut totals) {
                bar.reverts += u32::from(timeline.kinds[row.index()].contains(Kind::Revert));
            }
        }

        let axis = Axis {
            by_time,
            is_zoomed: zoomed.is_some(),
            landmarks: landmarks(timeline, &cells),
            files: match by_time {
                true => Vec::new(),
                false => files(store, timeline, span),
            },
            whole,
            stretches,
            totals,
            layers: layers.named,
        };
        Self {
            axis: Rc::new(axis),
            cells,
            guessed: layers.guessed,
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

    /// The commonest guessed components, each with how many of these rows have it.
    pub fn components_of(&self, rows: &[CommitIndex]) -> Vec<(&Chip, usize)> {
        if self.guessed.is_empty() {
            return Vec::new();
        }
        let mut counts = [0; Axis::MOST_LAYERS];
        for layer in rows.iter().filter_map(|row| self.cells[row.index()].layer) {
            counts[usize::from(layer)] += 1;
        }
        (self.guessed.iter())
            .map(|(layer, chip)| (chip, counts[*layer]))
            .collect()
    }

    pub fn bar_of(&self, row: CommitIndex) -> Option<u8> {
        self.cells[row.index()].bar
    }
}

impl Cell {
    fn count_in(self, bars: &mut [Bar]) -> Option<&mut Bar> {
        let bar = &mut bars[usize::from(self.bar?)];
        bar.commits += 1;
        if let Some(layer) = self.layer {
            bar.layers[usize::from(layer)] += 1;
        }
        Some(bar)
    }
}

/// `None` if the zoom leaves out nothing, or everything.
fn part_of(whole: &Range<i64>, zoom: &Range<i64>) -> Option<Range<i64>> {
    let part = zoom.start.max(whole.start)..zoom.end.min(whole.end);
    (!part.is_empty() && part != *whole).then_some(part)
}

/// The releases and builds in the bars, most important first: `v2.0.0`, `v2.1.0`, `v2.1.1`, `v2.2.0-beta.1`,
/// and then the releases of other packages. Among equals the newest is first.
fn landmarks(timeline: &Timeline, cells: &[Cell]) -> Vec<(Landmark, u8)> {
    let all = timeline.landmarks.all.iter();
    let mut named: Vec<_> = all
        .filter(|it| it.landmark.kind != LandmarkKind::Branch)
        .filter_map(|it| Some((&it.landmark, cells[it.row.index()].bar?)))
        .collect();
    named.sort_by_cached_key(|(Landmark { kind, name }, _)| {
        let version = Version::read(name);
        let stage = version.map(|it| (!it.package.is_empty(), it.is_preview()));
        let zeros = name.rsplit('.').take_while(|part| *part == "0").count();
        (*kind, stage.is_none(), stage, Reverse(zeros))
    });
    let mut in_bar = [0; 1 << u8::BITS];
    named.retain(|&(_, bar)| {
        in_bar[usize::from(bar)] += 1;
        in_bar[usize::from(bar)] <= LANDMARKS_IN_A_BAR
    });
    named
        .into_iter()
        .map(|(it, bar)| (it.clone(), bar))
        .collect()
}

fn files(store: &Store, timeline: &Timeline, span: &Range<i64>) -> Vec<FileSpan> {
    let all = store.sources.iter().zip(&timeline.ranges);
    let spans = all.map(|(source, rows)| FileSpan {
        name: source.name.clone(),
        values: span.start.max(rows.start as i64)..span.end.min(rows.end as i64),
    });
    let is_shown = |file: &FileSpan| store.sources.len() > 1 && !file.values.is_empty();
    spans.filter(is_shown).collect()
}
