//! A commit's date, with no more precision than its file gave.

use std::fmt;

use jiff::{Timestamp, civil, tz::Offset};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Date {
    /// Since 1970, in UTC. A date with no zone is counted as if it were in UTC.
    pub seconds: i64,
    pub precision: Precision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Precision {
    Instant,
    /// A time of day in an unknown zone.
    Local,
    Day,
}

impl Date {
    pub const DAY: i64 = 86_400;

    /// `None` outside the years 0 to 9999, which ISO 8601 can't write plainly.
    pub fn new(seconds: i64, precision: Precision) -> Option<Self> {
        (-62_167_219_200..=Timestamp::MAX.as_second())
            .contains(&seconds)
            .then_some(Self { seconds, precision })
    }

    pub fn from_civil(time: civil::DateTime, precision: Precision) -> Option<Self> {
        Self::new(Offset::UTC.to_timestamp(time).ok()?.as_second(), precision)
    }

    /// Reads what `Display` writes, and other ISO 8601 forms.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(instant) = text.parse::<Timestamp>() {
            return Self::new(instant.as_second(), Precision::Instant);
        }
        let precision = if text.contains(':') {
            Precision::Local
        } else {
            Precision::Day
        };
        Self::from_civil(text.parse().ok()?, precision)
    }

    pub fn civil(self) -> civil::DateTime {
        Offset::UTC.to_datetime(Timestamp::from_second(self.seconds).unwrap_or_default())
    }

    /// `format` is as for `strftime`.
    pub fn written(self, format: &str) -> String {
        self.civil().strftime(format).to_string()
    }

    pub fn day(self) -> Self {
        Self {
            seconds: self.seconds - self.seconds.rem_euclid(Self::DAY),
            precision: Precision::Day,
        }
    }
}

/// ISO 8601: `2021-05-11T09:30:00Z`, without the `Z` or the time where they are unknown.
impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.precision {
            Precision::Instant => write!(out, "{}Z", self.civil()),
            Precision::Local => write!(out, "{}", self.civil()),
            Precision::Day => write!(out, "{}", self.civil().date()),
        }
    }
}
