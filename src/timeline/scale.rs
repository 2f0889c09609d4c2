//! Divides the rows into the overview's bars: by time if all have dates, by position otherwise.

use std::rc::Rc;

use jiff::civil;

use crate::{
    model::{Date, Precision, thousands},
    protocol::Stretch,
    store::{CommitIndex, Entry, Store},
};

const MOST_BARS: i64 = 96;
/// A short list gets about one bar for each commit. By time, it may always have this many.
const FEWEST_BARS: i64 = 32;
const HOUR: i64 = 3600;
/// Bars start at round times, so that a dragged range reads well as a query.
const SECONDS: [i64; 9] = [
    60,
    300,
    900,
    HOUR,
    3 * HOUR,
    6 * HOUR,
    Date::DAY,
    2 * Date::DAY,
    7 * Date::DAY,
];
const MONTHS: [i64; 8] = [1, 2, 3, 6, 12, 24, 120, 1500];

#[derive(Default)]
pub struct Scale {
    pub by_time: bool,
    /// Where each bar starts, and where the last ends.
    edges: Vec<i64>,
    pub stretches: Rc<Vec<Stretch>>,
}

impl Scale {
    pub fn of(store: &Store, rows: &[CommitIndex]) -> Self {
        let span = rows
            .iter()
            .try_fold((i64::MAX, i64::MIN, 0), |(first, last, finest), &row| {
                let date = store.entry(row).date()?;
                let step = if date.precision == Precision::Day {
                    Date::DAY
                } else {
                    0
                };
                Some((
                    first.min(date.seconds),
                    last.max(date.seconds),
                    finest.max(step),
                ))
            });
        let times = span.filter(|(first, last, _)| first < last);
        match times.and_then(|(first, last, finest)| {
            time_edges(
                first,
                last,
                finest,
                (rows.len() as i64).clamp(FEWEST_BARS, MOST_BARS),
            )
        }) {
            Some(edges) => Self::new(true, edges),
            None => {
                let count = rows.len() as i64;
                let bars = count.clamp(1, MOST_BARS);
                let edges = (0..=bars).map(|bar| bar * count / bars).collect();
                Self::new(false, edges)
            }
        }
    }

    fn new(by_time: bool, edges: Vec<i64>) -> Self {
        let in_days = edges.iter().all(|edge| edge % Date::DAY == 0);
        let written = |seconds, precision| Date { seconds, precision }.to_string();
        let minute = |seconds| {
            written(seconds, Precision::Local)
                .chars()
                .take(16)
                .collect::<String>()
        };
        let stretch = |edges: &[i64]| {
            let (from, to) = (edges[0], edges[1]);
            let [start, end, first, last] = match (by_time, in_days) {
                (true, true) => [from, to, from, to - 1].map(|edge| written(edge, Precision::Day)),
                (true, false) => [
                    minute(from),
                    minute(to),
                    minute(from).replace('T', " "),
                    minute(to).replace('T', " "),
                ],
                (false, _) => [
                    (from + 1).to_string(),
                    to.to_string(),
                    thousands(from as usize + 1),
                    thousands(to as usize),
                ],
            };
            Stretch {
                start,
                end,
                first,
                last,
            }
        };
        let stretches = Rc::new(edges.windows(2).map(stretch).collect());
        Self {
            by_time,
            edges,
            stretches,
        }
    }

    pub fn bars(&self) -> usize {
        self.edges.len().saturating_sub(1)
    }

    /// `likely` is tried first, since neighbours mostly share a bar.
    pub fn bar(&self, entry: Entry, position: usize, likely: u8) -> u8 {
        let time = entry.date().filter(|_| self.by_time);
        let value = time.map_or(position as i64, |date| date.seconds);
        if (self.edges[usize::from(likely)]..self.edges[usize::from(likely) + 1]).contains(&value) {
            return likely;
        }
        self.edges
            .partition_point(|&edge| edge <= value)
            .saturating_sub(1) as u8
    }
}

fn time_edges(first: i64, last: i64, finest: i64, most: i64) -> Option<Vec<i64>> {
    let steps = |first: i64, last: i64, step: i64| {
        let (first, last) = (first.div_euclid(step), last.div_euclid(step));
        (last - first < most).then(|| (first..=last + 1).map(move |index| index * step))
    };
    let mut usable = SECONDS.into_iter().filter(|&step| step >= finest);
    if let Some(edges) = usable.find_map(|step| steps(first, last, step)) {
        return Some(edges.collect());
    }
    let month = |seconds| {
        let time = Date::new(seconds, Precision::Instant)?.civil();
        Some(i64::from(time.year()) * 12 + i64::from(time.month()) - 1)
    };
    let (first, last) = (month(first)?, month(last)?);
    let start = |month: i64| {
        let day = civil::Date::new((month / 12) as i16, (month % 12 + 1) as i8, 1).ok()?;
        Some(Date::from_civil(day.into(), Precision::Day)?.seconds)
    };
    MONTHS
        .into_iter()
        .find_map(|step| steps(first, last, step))?
        .map(start)
        .collect()
}
