//! Reads the dates in a query.

use std::ops::Range;

use jiff::{Span, Timestamp, ToSpan, civil, tz::TimeZone};
use model::{Date, Precision};

/// The seconds that the text stands for: all of a year, a month, a day or a minute, or one second.
/// It is in UTC unless it ends in an offset, so that a link finds the same commits for everyone.
pub fn period(text: &str) -> Option<Range<i64>> {
    if text.contains(['T', 't', ' ']) {
        let start = Date::parse(text)?.seconds;
        let time = text
            .split(['T', 't', ' '])
            .nth(1)?
            .split(['+', '-'])
            .next()?;
        let has_seconds = time.matches(':').count() != 1;
        return Some(start..start + if has_seconds { 1 } else { 60 });
    }
    let (day, offset) = without_offset(text)?;
    let mut parts = day.splitn(3, ['-', '/', '.']);
    let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
    let length = [1.year(), 1.month(), 1.day()][parts.clone().count()];
    let mut next = || parts.next().map_or(Some(1), |part| part.parse().ok());
    let first = civil::Date::new(year, next()?, next()?).ok()?;
    let seconds =
        |day: civil::Date| Some(Date::from_civil(day.into(), Precision::Day)?.seconds - offset);
    let end = first.checked_add(length).ok().and_then(seconds);
    Some(seconds(first)?..end.unwrap_or(i64::MAX))
}

/// As `period`, but the text can also be an age, such as `7d`, `12h` or `2 weeks`.
pub fn period_or_age(text: &str, now: Timestamp) -> Option<Range<i64>> {
    period(text).or_else(|| {
        let age = text
            .parse::<Span>()
            .ok()
            .filter(|_| text.ends_with(char::is_alphabetic))?;
        let then = now
            .to_zoned(TimeZone::UTC)
            .checked_sub(age.abs())
            .ok()?
            .timestamp()
            .as_second();
        Some(then..then + 1)
    })
}

/// Splits `2021-05-01+02:00` into the day and the offset in seconds.
fn without_offset(text: &str) -> Option<(&str, i64)> {
    let Some((rest, minutes)) = text.split_once(':') else {
        return Some((text, 0));
    };
    let (day, hours) = rest.split_at(rest.rfind(['+', '-'])?);
    let factor = if hours.starts_with('-') { -1 } else { 1 };
    let [hours, minutes] =
        [&hours[1..], minutes].map(|part| part.parse::<u8>().ok().map(i64::from));
    Some((day, factor * (hours? * 3600 + minutes? * 60)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_runs_from_its_first_second_to_the_next_periods() {
        let now = "2021-05-20T12:00:00Z".parse().unwrap();
        for (text, start, end) in [
            ("2021", "2021-01-01T00:00:00Z", "2022-01-01T00:00:00Z"),
            ("2020/2", "2020-02-01T00:00:00Z", "2020-03-01T00:00:00Z"),
            (
                "2021-05-01-05:30",
                "2021-05-01T05:30:00Z",
                "2021-05-02T05:30:00Z",
            ),
            (
                "2021-05-01T14:30+02:00",
                "2021-05-01T12:30:00Z",
                "2021-05-01T12:31:00Z",
            ),
            ("7d", "2021-05-13T12:00:00Z", "2021-05-13T12:00:01Z"),
            (
                "2 months ago",
                "2021-03-20T12:00:00Z",
                "2021-03-20T12:00:01Z",
            ),
            ("1month", "2021-04-20T12:00:00Z", "2021-04-20T12:00:01Z"),
        ] {
            let period = period_or_age(text, now).unwrap();
            let written = |seconds| Timestamp::from_second(seconds).unwrap().to_string();
            assert_eq!(
                [written(period.start), written(period.end)],
                [start, end],
                "{text}"
            );
        }
        for wrong in ["05/01/2021", "2021-02-30", "7", "14:30", "soon"] {
            assert_eq!(period_or_age(wrong, now), None, "{wrong}");
        }
    }
}
