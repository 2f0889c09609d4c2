//! The parents in a list with a line for each commit, as `--oneline --parents`, `%p` and `%P` print them.
//!
//! They are known by naming the list's other commits. They are cut out of each line before the rest is
//! read, since their number differs from line to line.

use std::{borrow::Cow, ops::Range};

use model::CommitId;

use super::{
    decorations,
    relatives::{self, Listed},
};
use crate::lists::fields;

/// A space comes last, since it also stands between the hashes in a cell.
const DELIMITERS: [char; 6] = ['\t', '\x1f', '|', ';', ',', ' '];
const BRACKETS: [(char, char); 5] = [('[', ']'), ('(', ')'), ('<', '>'), ('{', '}'), ('"', '"')];
const MOST_CELLS: usize = 8;
const MOST_LINES: usize = 200;
/// git lengthens a short hash that would be ambiguous, though hardly ever by more than this.
const MOST_EXTRA_DIGITS: usize = 4;

#[derive(Clone, Copy)]
pub struct ParentColumn {
    delimiter: char,
    cell: Cell,
    /// The fewest digits that a parent's hash has.
    digits: usize,
    /// A date in seconds follows, which looks like one more hash.
    precedes_seconds: bool,
    holds_children: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    /// Counted from 0.
    Nth(usize),
    Last,
}

/// A line in two parts.
pub struct Parted<'a> {
    pub parents: Option<Vec<Cow<'static, str>>>,
    pub rest: Cow<'a, str>,
}

impl<'a> Parted<'a> {
    pub fn by(column: Option<ParentColumn>, line: &'a str) -> Self {
        let Some(Found { hashes, span }) = column.and_then(|column| column.locate(line)) else {
            return Self {
                parents: None,
                rest: line.into(),
            };
        };
        let ids = hashes.iter().map(|hash| hash.to_ascii_lowercase().into());
        Self {
            parents: (column.is_some_and(ParentColumn::holds_parents)).then(|| ids.collect()),
            rest: [&line[..span.start], &line[span.end..]].concat().into(),
        }
    }
}

/// The column on one line.
struct Found<'a> {
    hashes: Vec<&'a str>,
    /// With the delimiter before it.
    span: Range<usize>,
}

impl ParentColumn {
    /// `lines` are the first commits' lines, without rails or bullets.
    pub fn find(lines: &[&str]) -> Option<Self> {
        let lines = &lines[..lines.len().min(MOST_LINES)];
        let cells = (1..MOST_CELLS).map(Cell::Nth).chain([Cell::Last]);
        DELIMITERS
            .into_iter()
            .flat_map(|delimiter| cells.clone().map(move |cell| (delimiter, cell)))
            .find_map(|(delimiter, cell)| {
                let guess = Self {
                    delimiter,
                    cell,
                    digits: 0,
                    precedes_seconds: false,
                    holds_children: false,
                };
                guess.measured(lines)?.confirmed(lines)
            })
    }

    /// Whether it is where `--oneline --parents` has it.
    fn follows_hash(self) -> bool {
        self.delimiter == ' ' && self.cell == Cell::Nth(1)
    }

    pub fn holds_parents(self) -> bool {
        !self.holds_children
    }

    /// Learns how the hashes look. `None` unless at least half the lines have one here.
    fn measured(mut self, lines: &[&str]) -> Option<Self> {
        let cells: Vec<Vec<&str>> = (lines.iter())
            .filter_map(|line| Some(self.locate(line)?.hashes))
            .filter(|hashes| !hashes.is_empty())
            .collect();
        let mut lengths: Vec<usize> = cells.iter().map(|hashes| hashes[0].len()).collect();
        lengths.sort_unstable();
        let usual = *lengths.get(lengths.len() / 2)?;
        let own_lengths = lines.iter().filter_map(|line| Some(own_hash(line)?.len()));
        self.digits = (own_lengths.chain(lengths))
            .filter(|length| length + MOST_EXTRA_DIGITS >= usual)
            .min()?;
        let dated = (cells.iter()).filter(|hashes| hashes.iter().any(|word| is_seconds(word)));
        self.precedes_seconds = dated.count() * 2 > cells.len();
        (cells.len() * 2 >= lines.len()).then_some(self)
    }

    fn confirmed(mut self, lines: &[&str]) -> Option<Self> {
        let commits: Vec<Listed> = (lines.iter())
            .filter_map(|line| {
                let Found { hashes, span } = self.locate(line)?;
                let after = line[span.end..].trim_start();
                let decoration = decorations::at_start(after);
                let subject = decoration.as_ref().map_or(after, |found| found.rest);
                Some(Listed {
                    id: own_hash(&line[..span.start])?,
                    relatives: hashes,
                    is_merge: relatives::is_merges_subject(subject).then_some(true),
                    seconds: None,
                    is_head: decoration.is_some_and(|found| found.names.starts_with("HEAD")),
                })
            })
            .collect();
        let names_another = |(place, commit): (usize, &Listed)| {
            let first = commit.relatives.first();
            first.is_some_and(|id| relatives::place_of(id, &commits).is_some_and(|at| at != place))
        };
        // No parent need be listed if there is one commit, or a filter. `--parents` still shows, by a
        // second hash as long as the first. A tree's hash would too, but then the parents come next.
        let has_second_hash = |commit: &Listed| match commit.relatives[..] {
            [] => false,
            [first, ..] => first.len().abs_diff(commit.id.len()) <= 1 && !is_seconds(first),
        };
        let is_evident = self.follows_hash()
            && commits.iter().all(has_second_hash)
            && (commits.iter()).all(|commit| {
                let second = commit.relatives.get(1);
                commit.is_merge.is_some()
                    || second.is_none_or(|id| relatives::place_of(id, &commits).is_none())
            });
        let is_column = commits.len() >= lines.len() - lines.len() / 10
            && (is_evident || commits.iter().enumerate().any(names_another));
        self.holds_children = is_column && relatives::are_children(&commits);
        is_column.then_some(self)
    }

    fn locate(self, line: &str) -> Option<Found<'_>> {
        let is_word = self.delimiter == ' ';
        let start = match self.cell {
            // An empty last cell has been trimmed off, with its tab.
            Cell::Nth(count)
                if self.delimiter == '\t' && line.matches('\t').count() + 1 == count =>
            {
                return Some(Found {
                    hashes: Vec::new(),
                    span: line.len()..line.len(),
                });
            }
            Cell::Nth(count) => line.match_indices(self.delimiter).nth(count - 1)?.0,
            Cell::Last if is_word => self.start_of_last_words(line)?,
            Cell::Last => line.rfind(self.delimiter)?,
        };
        // `%d` may stand between a hash and its parents.
        let decorated = decorations::at_start(&line[start + 1..])
            .filter(|found| is_word && !self.is_hash(found.names) && !found.rest.is_empty())
            .and_then(|found| self.read_cell(line, line.len() - found.rest.len() - 1))
            .filter(|found| !found.span.is_empty());
        decorated.or_else(|| self.read_cell(line, start))
    }

    fn start_of_last_words(self, line: &str) -> Option<usize> {
        let bracket = BRACKETS.iter().find(|(_, close)| line.ends_with(*close));
        if let Some((open, _)) = bracket {
            return line.rfind(&format!(" {open}"));
        }
        let hashes = line.rsplit(' ').take_while(|word| self.is_hash(word));
        let length: usize = hashes.map(|hash| hash.len() + 1).sum();
        line.len().checked_sub(length).filter(|_| length > 0)
    }

    /// `start` is where the delimiter before the cell is.
    fn read_cell(self, line: &str, start: usize) -> Option<Found<'_>> {
        let is_word = self.delimiter == ' ';
        let mut rest = line[start..].strip_prefix(self.delimiter)?;
        if !is_word {
            rest = rest.trim_start_matches(' ');
        }
        let is_blank = rest.is_empty() || rest.starts_with(self.delimiter);
        let bracket = BRACKETS.iter().find(|(open, _)| rest.starts_with(*open));
        rest = &rest[usize::from(bracket.is_some())..];
        let mut hashes = Vec::new();
        let mut next = Some(rest);
        while let Some(text) = next {
            let (hash, after) = text.split_at(fields::hex_length(text));
            let ends_word = after.chars().next().is_none_or(|letter| {
                [' ', '\t', self.delimiter].contains(&letter)
                    || bracket.is_some_and(|(_, close)| letter == *close)
            });
            if !ends_word || !self.is_hash(hash) {
                break;
            }
            hashes.push(hash);
            (rest, next) = (after, after.strip_prefix(' '));
        }
        let closed = bracket.map_or(Some(rest), |(_, close)| rest.strip_prefix(*close));
        let is_whole = |rest: &&str| match is_word {
            true => is_blank || bracket.is_some() || !hashes.is_empty(),
            false => (rest.trim_start_matches(' ').chars().next())
                .is_none_or(|letter| letter == self.delimiter),
        };
        let (hashes, end) = match closed.filter(is_whole) {
            Some(rest) => (hashes, line.len() - rest.len()),
            // `--parents` prints nothing at all for a root.
            None if self.follows_hash() => (Vec::new(), start),
            None => return None,
        };
        let span = start..end;
        Some(Found { hashes, span })
    }

    fn is_hash(self, word: &str) -> bool {
        let fits = match self.digits {
            0 => word.len() >= CommitId::SHORTEST_HASH,
            digits => (digits..=digits + MOST_EXTRA_DIGITS).contains(&word.len()),
        };
        fits && fields::hex_length(word) == word.len()
            && word.len() <= 64
            && !(self.precedes_seconds && is_seconds(word))
    }
}

/// The first hash on a line. One that is shorter than usual counts only as the first word.
fn own_hash(line: &str) -> Option<&str> {
    let words = line.split(|letter: char| !letter.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty());
    let long = (words.clone()).find(|word| fields::is_long_hash(word) && !is_seconds(word));
    long.or_else(|| words.next().filter(|word| model::is_hash(word)))
}

/// As `%at` and `%ct` print a date.
fn is_seconds(word: &str) -> bool {
    word.len() == 10 && word.starts_with('1') && fields::is_number(word)
}
