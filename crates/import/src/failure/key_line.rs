//! Chooses the one line that best says what went wrong in a failure.

use std::cmp::Reverse;

use super::{
    Failure, Line,
    look::{COMPARISON, LABELLED, PLACE, SUMMARY, is_alarming},
    places::without_folders,
};

/// A line that ends in a colon is shown with at most this many of those that follow it.
const MOST_JOINED: usize = 3;

impl Failure {
    /// The best of the key lines, without its indent and its folders, for where there is room for only one.
    pub fn key_line(&self) -> Option<Line> {
        let best = (self.key_lines.iter()).min_by_key(|line| Reverse(merits(line)));
        let best = best.or(self.lines.first())?;
        let mut parts = vec![without_margin(&best.text)];
        if parts[0].ends_with([':', '|', '-']) {
            let below = self.lines.iter().filter(|line| line.number > best.number);
            let below = below.map(|line| without_margin(&line.text));
            parts.extend(below.take_while(|it| !it.is_empty()).take(MOST_JOINED));
        }
        let words = Vec::from_iter(parts.iter().flat_map(|part| part.split_whitespace()));
        Some(Line {
            text: without_folders(&words.join(" ")),
            ..*best
        })
    }
}

/// The weightiest first.
fn merits(line: &Line) -> [bool; 4] {
    let text = without_margin(&line.text);
    let is_source = text.starts_with('>');
    [
        has_message(text),
        line.is_error,
        !is_source && LABELLED.matches(text),
        !is_source && (is_alarming(text) || COMPARISON.matches(text)),
    ]
}

/// Whether it says more than where something failed, or that it did.
fn has_message(text: &str) -> bool {
    let words = Vec::from_iter(text.split_whitespace());
    let is_place = |word: &&str| PLACE.matches(word);
    let only_points = words.len() <= 3 && words.last().is_some_and(is_place)
        || words.len() <= 2 && words.first().is_some_and(is_place);
    !only_points && !text.starts_with("FAILED") && !SUMMARY.matches(text)
}

/// pytest puts an `E` before each line of an error.
fn without_margin(text: &str) -> &str {
    text.strip_prefix("E  ").unwrap_or(text).trim()
}
