//! `git log` with a line for each commit: `--oneline`, and the formats oneline and reference.

use model::{Commit, Direction, Problem, text::AnyOf};

use super::{
    decorations::{self, Decorations},
    graph::{Graph, Stripped, without_rails},
    lanes::Lanes,
    parent_column::{ParentColumn, Parted},
    relatives::is_merges_subject,
};
use crate::lists::{
    dates,
    entry::Entry,
    fields::{self, SHORT_HASH},
    head::Head,
    output::{Order, Output},
    parser::{LineParser, Opened},
};

/// Under `--show-signature` the verdict follows the hash, and the subject is on a later line.
pub fn open_signed(head: &Head) -> Option<Opened> {
    open(head).filter(|_| {
        head.texts(0).any(|line| {
            split(without_rails(line), SHORT_HASH).is_some_and(|line| starts_signature(line.rest))
        })
    })
}

pub fn open(head: &Head) -> Option<Opened> {
    let (first, length) = head.starts().find_map(|index| {
        let HashLine { hash, .. } = split(without_rails(&head.lines[index].text), 4)?;
        // A short number is no hash, since a title may start with a year.
        (hash.len() >= SHORT_HASH || index == 0 && !fields::is_number(hash))
            .then_some((index, hash.len()))
    })?;
    let shortest = length.min(SHORT_HASH);
    let line = &head.lines[first];
    let mut graph = Graph::starting(&line.text);
    let mut has_diffs = false;
    let stripped = head.texts(first).map(|line| graph.strip(line));
    let lines: Vec<&str> = stripped
        .filter_map(
            |Stripped {
                 text, may_start, ..
             }| {
                has_diffs |= text.starts_with("diff --");
                let is_code = has_diffs && text.starts_with(['+', '-']);
                split(text, shortest).filter(|_| may_start && !is_code)?;
                Some(without_side(text))
            },
        )
        .collect();
    let parents = ParentColumn::find(&lines);
    let lines: Vec<Parted> = (lines.iter().map(|line| Parted::by(parents, line))).collect();
    let entries: Vec<HashLine> = (lines.iter())
        .filter_map(|line| split(&line.rest, shortest))
        .collect();

    // Words such as "defaced" and numbers such as 20210511 are hexadecimal too.
    let has = |wanted: fn(&u8) -> bool| {
        entries
            .iter()
            .any(|line| line.hash.as_bytes().iter().any(wanted))
    };
    // One short hash in thirty has no letter, so a few in a row may lack one, but not many.
    let may_lack_letters = length == SHORT_HASH && entries.len() <= 5;
    let are_hashes = has(u8::is_ascii_digit) && (has(u8::is_ascii_alphabetic) || may_lack_letters);
    let enough = if first > 0 || length < SHORT_HASH {
        2
    } else {
        1
    };
    let prose = super::prose_lines(head, first, |line| split(line, shortest).is_some());
    let signed = entries
        .iter()
        .filter(|line| starts_signature(line.rest))
        .count();
    let prose = prose.saturating_sub(signed);
    let is_page = head.heading.is_some()
        && (prose > 0
            || head
                .lines
                .iter()
                .skip(first + 1)
                .any(|line| line.after_blank));
    if !are_hashes || entries.len() < enough || (prose + first / 4) * 3 > entries.len() || is_page {
        return None;
    }

    let graph = Graph::starting(&line.text);
    let order = match graph.is_drawn() {
        true => Order::Always(Direction::NewestFirst),
        false => Order::Usually(Direction::NewestFirst),
    };
    // The last line is left out, since it may be cut.
    let whole_entries = &entries[..entries.len().max(2) - 1];
    let log = Oneline {
        lanes: graph.lanes(parents.is_some_and(ParentColumn::holds_parents)),
        graph,
        parents,
        shortest,
        coloured: line.raw.contains('\x1b'),
        reference: whole_entries
            .iter()
            .all(|line| reference(line.rest).is_some()),
        decorations: Decorations::of(
            entries
                .iter()
                .filter_map(|line| Some(decorations::at_start(line.rest)?.names)),
        ),
        awaits_subject: false,
        entry: Entry::default(),
    };
    Some(Opened::by_line(line.start, order, log))
}

/// Of GnuPG's lines only the first counts, since a subject may start with "gpg:" too.
fn starts_signature(rest: &str) -> bool {
    let rest = decorations::at_start(rest).map_or(rest, |found| found.rest);
    super::is_signature(rest)
        && rest
            .strip_prefix("gpg: ")
            .is_none_or(|verdict| verdict.starts_with("Signature made"))
}

/// A commit's line.
struct HashLine<'a> {
    hash: &'a str,
    rest: &'a str,
    is_merge: bool,
}

/// Takes off the mark of `--left-right`, `--cherry-mark` or `--boundary`.
fn without_side(line: &str) -> &str {
    line.strip_any_prefix(&["< ", "> ", "= ", "+ ", "- "])
        .unwrap_or(line)
}

fn split(line: &str, shortest: usize) -> Option<HashLine<'_>> {
    let line = without_side(line);
    let (hash, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    // Under `-m`, a merge is listed once for each parent.
    let parent = rest
        .strip_prefix("(from ")
        .and_then(|rest| rest.split_once(") "))
        .filter(|(parent, _)| model::is_hash(parent));
    let rest = parent.map_or(rest, |(_, rest)| rest);
    let is_lower = !hash.bytes().any(|byte| byte.is_ascii_uppercase());
    (hash.len() >= shortest && model::is_hash(hash) && is_lower).then_some(HashLine {
        hash,
        rest,
        is_merge: parent.is_some(),
    })
}

struct Reference<'a> {
    subject: &'a str,
    date: &'a str,
}

/// `(Subject, 2021-05-11)`. A date in another style may hold a comma.
fn reference(rest: &str) -> Option<Reference<'_>> {
    let inner = rest.strip_prefix('(')?.strip_suffix(')')?;
    let (mut subject, date) = inner.rsplit_once(", ")?;
    if let Some((shorter, part)) = subject.rsplit_once(", ") {
        let is_weekday = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].contains(&part);
        let is_years = part
            .split_once(' ')
            .is_some_and(|(count, unit)| fields::is_number(count) && unit.starts_with("year"));
        if (is_weekday && date.contains(':')) || (is_years && date.contains(" month")) {
            subject = shorter;
        }
    }
    let date = &inner[subject.len() + 2..];
    let is_numbers = date.len() >= 8 && date.split(['/', '.', '-']).all(fields::is_number);
    (dates::parse(date).is_some() || is_numbers || date.ends_with(" ago") || date.contains(':'))
        .then_some(Reference { subject, date })
}

struct Oneline {
    graph: Graph,
    lanes: Option<Lanes>,
    parents: Option<ParentColumn>,
    shortest: usize,
    coloured: bool,
    reference: bool,
    decorations: Decorations,
    entry: Entry,
    /// The commit's line had a signature's verdict in place of the subject.
    awaits_subject: bool,
}

impl Oneline {
    fn other_line(&mut self, line: Stripped, out: &mut Output) {
        if let Some(lanes) = &mut self.lanes {
            lanes.row(line, &mut out.tally.drawing);
        }
        if line.text.is_empty() {
            return;
        }
        if !self.awaits_subject {
            if !self.entry.changes.line(line.text) {
                super::report_stray(out);
            }
        } else if !super::is_signature(line.text) {
            self.entry.message = line.text.to_owned();
            self.awaits_subject = false;
        }
    }
}

impl LineParser for Oneline {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = if self.coloured || raw.starts_with('\x1b') {
            fields::colourless(raw)
        } else {
            raw.into()
        };
        if self
            .entry
            .changes
            .take_diff_line(self.graph.beside_rails(&line))
        {
            return;
        }
        let line = fields::plain_spaces(line.trim_end());
        let stripped = self.graph.strip(&line);
        let text = stripped.text;
        // In a diff, `+ ` and `- ` start lines of code.
        let is_code = self.entry.changes.in_diff() && text.starts_with(['+', '-']);
        let may_start = stripped.may_start && !is_code && !self.awaits_subject;
        let parted = Parted::by(self.parents.filter(|_| may_start), without_side(text));
        let Some(HashLine {
            hash,
            rest,
            is_merge,
        }) = split(&parted.rest, self.shortest).filter(|_| may_start)
        else {
            return self.other_line(stripped, out);
        };
        self.entry.emit(out);
        if let Some(lanes) = &mut self.lanes {
            lanes.commit(stripped.rails, Some(hash), &mut out.tally.drawing);
        }
        let (mut subject, mut date, mut landmarks) = (rest, None, Vec::new());
        if let Some(reference) = reference(rest).filter(|_| self.reference) {
            (subject, date) = (reference.subject, dates::parse(reference.date));
        } else if let Some(found) = decorations::at_start(rest) {
            // In a log with colours, git paints a decoration and never a subject.
            let is_decoration = if self.coloured {
                raw.contains("(\x1b")
            } else {
                self.decorations.accepts(found.names)
            };
            if is_decoration {
                (subject, landmarks) = (found.rest, decorations::landmarks(found.names));
            }
        }
        self.awaits_subject = starts_signature(subject);
        if self.reference && date.is_none() {
            super::report_vague_date(out);
        }
        self.entry.message = subject.to_owned();
        self.entry.commit = Some(Commit {
            id: Some(hash.to_owned().into()),
            date,
            landmarks,
            // A graph leaves out the line to a parent that isn't listed, and then only the subject shows the merge.
            merge: is_merge || (self.lanes.is_some() && is_merges_subject(subject)),
            parents: parted.parents,
            ..Commit::default()
        });
    }

    fn end(self, open_line: bool, out: &mut Output) -> Result<(), Problem> {
        self.entry.end(open_line, out)
    }
}
