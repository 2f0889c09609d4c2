//! The rails that `--graph` draws left of a log.

use super::lanes::Lanes;
use crate::lists::fields::NO_BREAK_SPACE;

/// `*` is a commit; the others are its forms under `--boundary`, `--left-right` and `--cherry-mark`.
const MARKS: &[u8] = b"*o<>=";
const RAILS: &[u8] = b" |/\\_-.";

/// git pads all the lines of a commit to the same width, which its first line shows.
pub struct Graph {
    /// `None` in a log with no graph.
    width: Option<usize>,
}

/// A line, parted from its rails.
#[derive(Clone, Copy)]
pub struct Stripped<'a> {
    pub rails: &'a str,
    pub text: &'a str,
    /// The rails allow a commit to start on this line.
    pub may_start: bool,
}

impl Graph {
    pub fn starting(first_line: &str) -> Self {
        Self {
            width: commit_rails(first_line, None),
        }
    }

    pub fn is_drawn(&self) -> bool {
        self.width.is_some()
    }

    /// What follows the rails to each commit's parents, for a log that doesn't name them.
    pub fn lanes(&self, names_parents: bool) -> Option<Lanes> {
        (self.is_drawn() && !names_parents).then(Lanes::default)
    }

    /// The rest of a line, if it belongs to the current commit.
    pub fn beside_rails<'a>(&self, line: &'a str) -> &'a str {
        let mut letters = line.chars();
        for _ in 0..self.width.unwrap_or(0) {
            let is_rail = |letter: char| {
                letter == NO_BREAK_SPACE || (letter.is_ascii() && RAILS.contains(&(letter as u8)))
            };
            if !letters.as_str().starts_with(is_rail) {
                break;
            }
            letters.next();
        }
        letters.as_str()
    }

    pub fn strip<'a>(&mut self, line: &'a str) -> Stripped<'a> {
        let Some(width) = self.width else {
            return Stripped {
                rails: "",
                text: line,
                may_start: true,
            };
        };
        if let Some(width) = commit_rails(line, Some(width)) {
            self.width = Some(width);
            return Stripped {
                rails: &line[..width],
                text: &line[width..],
                may_start: true,
            };
        }
        let rest = self.beside_rails(line);
        // The rails that spread before a merge of many branches are wider than the commit above.
        let spreads =
            !rest.starts_with("    ") && rest.bytes().all(|byte| b" |/\\".contains(&byte));
        Stripped {
            rails: &line[..line.len() - rest.len()],
            text: if spreads { "" } else { rest },
            may_start: false,
        }
    }
}

/// The width of the rails on a commit's first line. Its mark is at most one column right of the
/// rails above; a mark further out is a bullet in a message or a diff.
fn commit_rails(line: &str, width_above: Option<usize>) -> Option<usize> {
    let bytes = line.as_bytes();
    let mark = bytes.iter().position(|byte| !b" |".contains(byte))?;
    let is_mark = MARKS.contains(&bytes[mark]) && matches!(bytes.get(mark + 1), Some(b' ' | b'-'));
    if !is_mark || width_above.is_some_and(|width| mark > width) {
        return None;
    }
    let rails = bytes[mark + 1..]
        .iter()
        .position(|byte| !RAILS.contains(byte))?;
    Some(mark + 1 + rails)
}

/// A log's first line without its rails.
pub fn without_rails(first_line: &str) -> &str {
    &first_line[commit_rails(first_line, None).unwrap_or(0)..]
}
