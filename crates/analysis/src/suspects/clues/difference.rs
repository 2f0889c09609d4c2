//! Finds what an assertion expected and didn't get, and what it got and didn't expect.
//!
//! Where nothing labels the sides, the left of a comparison and the `+` of a diff are taken as received.

use std::sync::LazyLock;

use foldhash::HashMap;
use import::failure::Failure;
use regex::Regex;

use super::text::{pattern, unescaped};
use crate::suspects::words::tokens;

pattern!(
    LABEL,
    r"(?i)\b(?:(expected|expecting|want|wanted|right)|actual|received|got|but was|left|obtained)\b"
);
pattern!(
    COMPARISON,
    r"(?:AssertionError: assert|assert|AssertionError:) (.+?) (?:==|!=|is|in|not in|not found in) (.+)"
);
pattern!(
    ABOUT_THE_DIFF,
    r"^(?:[-+]{3}|[-+] (?i:expected|received|actual)\b|\+ +(?:where|and) )"
);
pattern!(SOURCE, r"^>|^\d+ \|");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Expected,
    Received,
}

/// A token that one side has more often than the other.
pub struct Difference {
    pub token: String,
    pub side: Side,
    pub log_line: u32,
}

pub fn differences(failure: &Failure) -> Vec<Difference> {
    let mut sides = Sides::default();
    // A value of several lines goes on below its label.
    let mut open = None;
    for line in &failure.lines {
        let text = unescaped(line.text.strip_prefix("E ").unwrap_or(&line.text));
        let text = text.trim();
        let mut add = |side, text: &str| sides.add(side, text, line.number);
        let names_place = (failure.places.iter())
            .any(|place| place.log_line == line.number && place.line.is_some());
        if names_place || SOURCE.is_match(text) || ABOUT_THE_DIFF.is_match(text) {
            open = None;
        }
        if SOURCE.is_match(text) || ABOUT_THE_DIFF.is_match(text) {
            continue;
        }
        if let Some(rest) = text.strip_prefix(['-', '+']).filter(|_| open.is_none()) {
            // A diff may have lines on one side only.
            let (removed, added) = if text.starts_with('-') {
                (rest, "")
            } else {
                ("", rest)
            };
            add(Side::Expected, removed);
            add(Side::Received, added);
        } else if let Some(parts) = COMPARISON.captures(text).filter(|_| line.is_error) {
            add(Side::Received, &parts[1]);
            add(Side::Expected, &parts[2]);
        } else {
            let mut start = 0;
            for label in LABEL.captures_iter(text) {
                let whole = label.get_match();
                if let Some(side) = open.filter(|_| start > 0) {
                    add(side, &text[start..whole.start()]);
                }
                open = Some(label.get(1).map_or(Side::Received, |_| Side::Expected));
                start = whole.end();
            }
            if let Some(side) = open {
                add(side, &text[start..]);
            }
            let rest = text[start..]
                .trim_start_matches(|letter: char| letter.is_alphabetic() || letter == ' ');
            let goes_on = rest.strip_prefix(':').is_some_and(|value| {
                value.trim().is_empty() || value.matches('"').count() % 2 == 1
            });
            open = open.filter(|_| start == 0 || goes_on);
        }
    }
    sides.into_differences()
}

#[derive(Default)]
struct Sides {
    /// For each token, how many more times it was received than expected, and its first line.
    surplus: HashMap<String, (i32, u32)>,
    /// By side, whether the failure gives it. A word such as "got" may be only a part of a sentence.
    is_given: [bool; 2],
}

impl Sides {
    fn add(&mut self, side: Side, text: &str, log_line: u32) {
        self.is_given[side as usize] = true;
        for token in tokens(text) {
            let entry = self.surplus.entry(token.to_owned());
            entry.or_insert((0, log_line)).0 += if side == Side::Received { 1 } else { -1 };
        }
    }

    fn into_differences(self) -> Vec<Difference> {
        if self.is_given.contains(&false) {
            return Vec::new();
        }
        let uneven = self
            .surplus
            .into_iter()
            .filter(|(_, (count, _))| *count != 0);
        let mut all: Vec<_> = uneven
            .map(|(token, (count, log_line))| Difference {
                token,
                side: if count > 0 {
                    Side::Received
                } else {
                    Side::Expected
                },
                log_line,
            })
            .collect();
        all.sort_by(|one, other| (one.log_line, &one.token).cmp(&(other.log_line, &other.token)));
        all
    }
}

#[cfg(test)]
mod tests {
    use super::{Side, differences};

    #[test]
    fn each_runners_layout_gives_what_only_one_side_has() {
        let outputs = [
            "--- FAIL: TestSum (0.00s)\n    a_test.go:9: got \"sum\\nseven\", want \"sum\\nfive\"\n",
            "  ● sum\n\n    Expected: \"sum five\"\n    Received: \"sum seven\"\n\n    > 9 | expect(eight)\n",
            "____ test_sum ____\nE   AssertionError: assert 'sum seven' == 'sum five'\n",
            "____ test_sum ____\nE     - five\nE     + seven\nE    +  where eight = sum()\n",
            "---- sum stdout ----\n  left: \"sum seven\"\n right: \"sum five\"\n",
        ];
        for output in outputs {
            let found = differences(&import::failure::read(output).failures[0]);
            let mut found: Vec<_> = found.iter().map(|it| (&*it.token, it.side)).collect();
            found.sort_by_key(|it| it.0);
            assert_eq!(
                found,
                [("five", Side::Expected), ("seven", Side::Received)],
                "{output}"
            );
        }
    }

    #[test]
    fn a_sentence_with_got_in_it_is_no_comparison() {
        let output = "____ test_sum ____\nE   TypeError: pay() got an odd argument\n";
        assert!(differences(&import::failure::read(output).failures[0]).is_empty());
    }
}
