//! Where a value starts and ends in a line, quoted or not.

use super::leading;

/// Only so much of a name or a value is looked at to judge it, which keeps the work linear.
pub const LOOK_BYTES: usize = 256;
pub const QUOTES: [char; 3] = ['"', '\'', '`'];

/// What follows a name and its separator.
pub struct Value<'a> {
    /// From its first character to the end of the text.
    pub start: &'a str,
    pub quote: Option<char>,
}

impl<'a> Value<'a> {
    pub fn at(text: &'a str) -> Self {
        // JSON that is quoted in JSON has a backslash before each quote.
        let unescaped = text.trim_start_matches('\\');
        // Python marks bytes with a letter before the quote.
        let unescaped = unescaped.strip_prefix('b').unwrap_or(unescaped);
        match unescaped.strip_prefix(QUOTES) {
            Some(start) => Self {
                start,
                quote: unescaped.chars().next(),
            },
            None => Self {
                start: text,
                quote: None,
            },
        }
    }

    pub fn sample(&self) -> &'a str {
        self.within(&self.start[..boundary(self.start, LOOK_BYTES)])
    }

    pub fn whole(&self) -> &'a str {
        self.within(self.start)
    }

    fn within(&self, text: &'a str) -> &'a str {
        if let Some(quote) = self.quote {
            return leading(text, |letter| !['\n', '\r', quote].contains(&letter))
                .trim_end_matches('\\');
        }
        // A password may have any of these in it, so they end it only where another name follows.
        let starts_pair = |rest: &str| rest[leading(rest, is_in_name).len()..].starts_with('=');
        let ends = |&(at, letter): &(usize, char)| {
            letter.is_whitespace()
                || QUOTES.contains(&letter)
                || "&;,".contains(letter) && starts_pair(&text[at + 1..])
        };
        let word = &text[..text
            .char_indices()
            .find(ends)
            .map_or(text.len(), |(at, _)| at)];
        match word.find([']', '}']) {
            Some(close) if word.starts_with('[') => &word[..=close],
            _ => word.trim_end_matches([',', ';', '.', ':', ')', '}', '\\']),
        }
    }

    /// In `password: required but not given`, the words go on, and the first is no value.
    pub fn ends_line(&self) -> bool {
        let sample = self.sample();
        let after = self.start[sample.len()..].trim_start_matches(' ');
        (after.is_empty() || after.starts_with(['\n', '\r'])) && !sample.contains(['(', '<', '['])
    }
}

/// The start of the character at this byte, or the end of a shorter text.
pub fn boundary(text: &str, at: usize) -> usize {
    let mut places = (0..=at.min(text.len())).rev();
    places.find(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-' | '.')
}
