//! The reader's time zone, as the moments at which its offset from UTC changes.

use super::{Date, Precision};

/// The default is UTC.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Zone(Vec<Change>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Change {
    at: i64,
    offset: i64,
}

impl Zone {
    pub const UTC: &Self = &Self(Vec::new());

    /// Browsers tell only the offset at a given moment, so the changes up to `end` are searched for.
    /// All values are in seconds.
    pub fn sampled(end: i64, offset_at: impl Fn(i64) -> i64) -> Self {
        const STEP: i64 = 21 * Date::DAY;
        let mut offset = offset_at(0);
        let mut changes = vec![Change {
            at: i64::MIN,
            offset,
        }];
        for start in (0..end).step_by(STEP as usize) {
            let (mut before, mut after) = (start, start + STEP);
            let next = offset_at(after);
            if next == offset {
                continue;
            }
            while after - before > 1 {
                let middle = before.midpoint(after);
                match offset_at(middle) == offset {
                    true => before = middle,
                    false => after = middle,
                }
            }
            offset = next;
            changes.push(Change { at: after, offset });
        }
        Self(changes)
    }

    pub fn is_utc(&self) -> bool {
        self.0.iter().all(|change| change.offset == 0)
    }

    pub fn offset_at(&self, seconds: i64) -> i64 {
        let passed = self.0.partition_point(|change| change.at <= seconds);
        passed.checked_sub(1).map_or(0, |last| self.0[last].offset)
    }

    /// The offset that is in force when the clocks show this time.
    pub fn offset_on_clock(&self, shown: i64) -> i64 {
        self.offset_at(shown - self.offset_at(shown))
    }

    /// The offset when the clock shows this time, as a date in a query ends in it. For UTC that is nothing.
    pub fn written_offset(&self, shown: i64) -> String {
        let minutes = self.offset_on_clock(shown) / 60;
        let (sign, length) = (if minutes < 0 { '-' } else { '+' }, minutes.abs());
        match minutes {
            0 => String::new(),
            _ => format!("{sign}{:02}:{:02}", length / 60, length % 60),
        }
    }

    /// The date in the user's time zone. A date whose file gave no zone stays as it was written.
    pub fn on_clock(&self, date: Date) -> Date {
        match date.precision {
            Precision::Instant => Date {
                seconds: date.seconds + self.offset_at(date.seconds),
                precision: Precision::Local,
            },
            Precision::Local | Precision::Day => date,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summer_time_is_found_to_the_second() {
        let summer = 7_261_200..25_405_200;
        let zone = Zone::sampled(40_000_000, |at| {
            3600 + 3600 * i64::from(summer.contains(&at))
        });
        let offsets =
            [-5, 7_261_199, 7_261_200, 25_405_199, 25_405_200].map(|at| zone.offset_at(at));
        assert_eq!(offsets, [3600, 3600, 7200, 7200, 3600]);
    }
}
