//! Dates as git, mail and web APIs write them. What doesn't name one day for sure is no date.

use jiff::civil;
use model::{Date, Precision};

use super::fields::is_number;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

pub fn parse(text: &str) -> Option<Date> {
    let (digits, after) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    // TeamCity writes ISO 8601 without dashes and colons.
    if digits.len() == 8 && after.starts_with('T') {
        return Date::parse(text);
    }
    // Mercurial's templates put a fraction and an offset straight after the seconds.
    if digits.len() > 8 && after.starts_with(".0") {
        return from_epoch(digits.parse().ok()?);
    }
    let mut parts = Parts::default();
    let mut words = text.split_ascii_whitespace().peekable();
    // Nine digits or more are seconds since 1970; fewer could be a date with no dashes.
    if let Some(first) = words
        .peek()
        .filter(|word| word.len() > 8 && is_number(word))
    {
        return from_epoch(first.parse().ok()?);
    }
    words.try_for_each(|word| parts.take(word.strip_suffix(',').unwrap_or(word)))?;
    parts.date()
}

/// For the header of a commit as git stores it. There even a short number is seconds since 1970, and no date without dashes.
pub fn parse_raw(text: &str) -> Option<Date> {
    let seconds = text
        .split_ascii_whitespace()
        .next()
        .filter(|it| is_number(it));
    seconds.map_or_else(|| parse(text), |it| from_epoch(it.parse().ok()?))
}

/// Seconds or milliseconds since 1970. A count that would be past the year 5138 in seconds is
/// taken for milliseconds.
pub fn from_epoch(count: i64) -> Option<Date> {
    from_seconds(if count < 100_000_000_000 {
        count
    } else {
        count / 1000
    })
}

pub fn from_seconds(seconds: i64) -> Option<Date> {
    Date::new(seconds, Precision::Instant)
}

struct Clock {
    hour: i8,
    minute: i8,
    second: i8,
}

impl Clock {
    /// Whatever follows the seconds is a fraction of one.
    fn parse(text: &str) -> Option<Self> {
        let number = |digits: &[u8]| {
            let add = |sum: i8, digit: &u8| {
                sum.checked_mul(10)?
                    .checked_add(char::from(*digit).to_digit(10)? as i8)
            };
            digits
                .iter()
                .try_fold(0, add)
                .filter(|_| !digits.is_empty())
        };
        let mut numbers = text
            .as_bytes()
            .split(|byte| matches!(byte, b':' | b'.' | b','))
            .map(number);
        Some(Self {
            hour: numbers.next()??,
            minute: numbers.next()??,
            second: numbers.next().unwrap_or(Some(0))?,
        })
    }
}

#[derive(Default)]
struct Parts {
    year: Option<i16>,
    month: Option<i8>,
    day: Option<i8>,
    time: Option<Clock>,
    /// Seconds east of UTC.
    offset: Option<i64>,
}

impl Parts {
    fn take(&mut self, word: &str) -> Option<()> {
        match word.as_bytes() {
            // Old Jenkins servers write two offsets, of which the first holds.
            [b'+' | b'-', ..] => self.offset = self.offset.or(Some(offset(word)?)),
            [b'0'..=b'9', _, _, _, b'-' | b'/' | b'.', ..] => self.take_iso(word)?,
            [b'0'..=b'9', b':', ..] | [b'0'..=b'9', _, b':', ..] => self.take_time(word)?,
            [b'0'..=b'9', _, _, _] => self.year = Some(word.parse().ok()?),
            [b'0'..=b'9', ..] => self.day = Some(word.parse().ok()?),
            b"Z" | b"UTC" | b"GMT" => self.offset = self.offset.or(Some(0)),
            [half @ (b'A' | b'a' | b'P' | b'p'), b'M' | b'm'] => {
                let hour = &mut self.time.as_mut()?.hour;
                *hour = *hour % 12 + if matches!(half, b'P' | b'p') { 12 } else { 0 };
            }
            [_, _, _, ..] if self.month.is_none() => {
                let initial = word.as_bytes()[0].to_ascii_lowercase();
                let is_start = |month: &&str| {
                    month.as_bytes()[0] == initial
                        && month
                            .get(..word.len())
                            .is_some_and(|start| start.eq_ignore_ascii_case(word))
                };
                self.month = MONTHS
                    .iter()
                    .position(is_start)
                    .map(|index| index as i8 + 1);
            }
            _ => {}
        }
        Some(())
    }

    fn take_iso(&mut self, word: &str) -> Option<()> {
        let (day, time) = word.split_once(['T', 't', '_']).unwrap_or((word, ""));
        let mut numbers = day.split(['-', '/', '.']);
        self.year = Some(numbers.next()?.parse().ok()?);
        self.month = Some(numbers.next()?.parse().ok()?);
        self.day = Some(numbers.next()?.parse().ok()?);
        if time.is_empty() {
            Some(())
        } else {
            self.take_time(time)
        }
    }

    fn take_time(&mut self, word: &str) -> Option<()> {
        let zone = word
            .bytes()
            .position(|byte| matches!(byte, b'Z' | b'z' | b'+' | b'-'));
        let (clock, zone) = word.split_at(zone.unwrap_or(word.len()));
        self.time = Some(Clock::parse(clock)?);
        self.offset = match zone {
            "" => self.offset,
            "Z" | "z" => Some(0),
            _ => Some(offset(zone)?),
        };
        Some(())
    }

    fn date(self) -> Option<Date> {
        let day = civil::Date::new(self.year?, self.month?, self.day?).ok()?;
        let Some(Clock {
            hour,
            minute,
            second,
        }) = self.time
        else {
            return Date::from_civil(day.into(), Precision::Day);
        };
        // A leap second is the second before it.
        let time = civil::Time::new(hour, minute, second - i8::from(second == 60), 0).ok()?;
        let local = Date::from_civil(day.to_datetime(time), Precision::Local)?;
        self.offset
            .map_or(Some(local), |offset| from_seconds(local.seconds - offset))
    }
}

/// `+02`, `+0200` or `+02:00`, in seconds.
fn offset(word: &str) -> Option<i64> {
    let hours: u8 = word.get(1..3)?.parse().ok()?;
    let minutes: u8 = match word[3..].trim_start_matches(':') {
        "" => 0,
        minutes if minutes.len() == 2 => minutes.parse().ok()?,
        _ => return None,
    };
    let seconds = i64::from(hours) * 3600 + i64::from(minutes) * 60;
    Some(if word.starts_with('-') {
        -seconds
    } else {
        seconds
    })
}

#[cfg(test)]
mod tests {
    fn iso(text: &str) -> Option<String> {
        super::parse(text).map(|date| date.to_string())
    }

    #[test]
    fn every_spelling_of_an_instant_gives_that_instant() {
        for text in [
            "Thu Apr 7 15:13:13 2005 -0700",
            "Thu, 7 Apr 2005 15:13:13 -0700 (PDT)",
            "2005-04-07 15:13:13 -0700",
            "2005-04-08T03:43:13+05:30",
            "2005-04-07T23:13:13+0100",
            "2005-04-07T22:13:13.664887Z",
            "2005-04-07T22:13:13+0000 -0500",
            "April 7, 2005 10:13:13 PM UTC",
            "1112911993 -0700",
            "1112911993",
            "1112911993500",
            "1112911993.025200",
            "20050407T231313+0100",
        ] {
            assert_eq!(iso(text).as_deref(), Some("2005-04-07T22:13:13Z"), "{text}");
        }
    }

    #[test]
    fn a_date_is_no_more_precise_than_its_text() {
        assert_eq!(
            iso("Thu Apr 7 15:13:13 2005").unwrap(),
            "2005-04-07T15:13:13"
        );
        assert_eq!(iso("2005-04-07T15:13").unwrap(), "2005-04-07T15:13:00");
        assert_eq!(iso("2005-04-07").unwrap(), "2005-04-07");
        assert_eq!(iso("Apr 7 2005").unwrap(), "2005-04-07");
    }

    #[test]
    fn a_relative_ambiguous_or_impossible_date_is_no_date() {
        for text in [
            "3 days ago",
            "2 years, 1 month ago",
            "Thu Apr 7 15:13",
            "01/02/2024",
            "2005-02-30",
            "",
        ] {
            assert_eq!(iso(text), None, "{text}");
        }
    }
}
