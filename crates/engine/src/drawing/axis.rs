//! Divides the rows into the overview's bars: by time if all have dates, and by position otherwise.

use std::ops::Range;

use jiff::civil;
use model::{Date, Precision, Zone, thousands};
use protocol::Stretch;

const MOST_BARS: i64 = 120;
/// By time, a list gets at most one bar for each commit, but even the shortest may have this many.
const FEWEST_BARS: i64 = 40;
/// By position, a bar of fewer commits than this would show only chance.
const COMMITS_IN_A_BAR: i64 = 25;
const MOST_LABELS: usize = 10;

const HOUR: i64 = 3600;
const DAY: i64 = Date::DAY;
/// 1 January 1970 was a Thursday.
const FIRST_MONDAY: i64 = 4 * DAY;

/// A length of time for a bar, or for the distance between labels. Both start at round times.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Unit {
    Seconds(i64),
    Months(i64),
}

const UNITS: [Unit; 19] = {
    use Unit::*;
    [
        Seconds(60),
        Seconds(300),
        Seconds(900),
        Seconds(HOUR),
        Seconds(3 * HOUR),
        Seconds(6 * HOUR),
        Seconds(12 * HOUR),
        Seconds(DAY),
        Seconds(2 * DAY),
        Seconds(7 * DAY),
        Seconds(14 * DAY),
        Months(1),
        Months(3),
        Months(6),
        Months(12),
        Months(24),
        Months(60),
        Months(120),
        Months(1500),
    ]
};

impl Unit {
    /// The number of the unit that a time falls in.
    fn index(self, seconds: i64) -> i64 {
        match self {
            Self::Seconds(length) => (seconds - FIRST_MONDAY).div_euclid(length),
            Self::Months(length) => {
                let time = on_clock(seconds).civil();
                (i64::from(time.year()) * 12 + i64::from(time.month()) - 1).div_euclid(length)
            }
        }
    }

    fn start(self, index: i64) -> i64 {
        match self {
            Self::Seconds(length) => index * length + FIRST_MONDAY,
            Self::Months(length) => {
                let month = index * length;
                let day = civil::Date::new((month / 12) as i16, (month % 12 + 1) as i8, 1).ok();
                let start = day.and_then(|day| Date::from_civil(day.into(), Precision::Day));
                start.map_or(jiff::Timestamp::MAX.as_second(), |start| start.seconds)
            }
        }
    }

    fn count_in(self, span: &Range<i64>) -> i64 {
        self.index(span.end - 1) - self.index(span.start) + 1
    }

    fn label(self, seconds: i64) -> String {
        on_clock(seconds).written(match self {
            Self::Seconds(..DAY) if seconds % DAY != 0 => "%H:%M",
            Self::Seconds(_) => "%-d %b",
            Self::Months(..12) => "%b %Y",
            Self::Months(_) => "%Y",
        })
    }
}

fn on_clock(seconds: i64) -> Date {
    Date {
        seconds,
        precision: Precision::Local,
    }
}

/// `span` is in seconds as the user's clock shows them. `only_days` says that some rows have no
/// time of day, so no bar may be shorter than a day.
pub fn by_time(span: &Range<i64>, rows: usize, only_days: bool, zone: &Zone) -> Vec<Stretch> {
    let most = (rows as i64).clamp(FEWEST_BARS, MOST_BARS);
    let shortest = Unit::Seconds(if only_days { DAY } else { 0 });
    let fitting = |shortest: Unit, most: i64| {
        let mut units = UNITS.into_iter().filter(|&unit| unit >= shortest);
        units
            .find(|unit| unit.count_in(span) <= most)
            .unwrap_or(UNITS[UNITS.len() - 1])
    };
    let unit = fitting(shortest, most);
    let labelled = fitting(unit, MOST_LABELS as i64);
    let (in_query, to_show) = match unit {
        Unit::Seconds(..DAY) => ("%Y-%m-%dT%H:%M", "%a %-d %b %Y, %H:%M"),
        Unit::Seconds(_) => ("%Y-%m-%d", "%a %-d %b %Y"),
        Unit::Months(_) => ("%Y-%m-%d", "%b %Y"),
    };
    let with_offset = |seconds| on_clock(seconds).written(in_query) + &zone.written_offset(seconds);
    let stretch = |index| {
        let (start, last) = (unit.start(index), unit.start(index + 1) - 1);
        let round_time = labelled.start(labelled.index(last));
        Stretch {
            values: start..last + 1,
            start: with_offset(start),
            end: with_offset(last),
            first: on_clock(start).written(to_show),
            last: on_clock(last).written(to_show),
            label: (round_time >= start).then(|| labelled.label(round_time)),
        }
    };
    (unit.index(span.start)..=unit.index(span.end - 1))
        .map(stretch)
        .collect()
}

/// `span` counts positions from 0.
pub fn by_position(span: &Range<i64>) -> Vec<Stretch> {
    let length = span.end - span.start;
    let bars = length.min((length / COMMITS_IN_A_BAR).clamp(FEWEST_BARS, MOST_BARS));
    let round_numbers = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
    let step = round_numbers
        .into_iter()
        .find(|step| length / step < MOST_LABELS as i64)
        .unwrap_or(length);
    let stretch = |bar| {
        let [start, end] = [bar, bar + 1].map(|edge| span.start + edge * length / bars);
        let round_number = end / step * step;
        Stretch {
            values: start..end,
            start: (start + 1).to_string(),
            end: end.to_string(),
            first: thousands(start as usize + 1),
            last: thousands(end as usize),
            label: (round_number > start).then(|| thousands(round_number as usize)),
        }
    };
    (0..bars).map(stretch).collect()
}
