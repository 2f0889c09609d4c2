//! `git log` with a line for each commit: `--oneline`, and the formats oneline and reference.

use std::collections::BTreeMap;

use super::graph::{Graph, without_rails};
use super::paths::Changes;
use crate::import::head::Head;
use crate::import::output::{Order, Output};
use crate::import::parser::{LineParser, Opened};
use crate::import::{dates, fields};
use crate::model::{Commit, Direction, Problem};

/// git's shortest hash, unless it is asked for less.
const USUAL_LENGTH: usize = 7;

pub fn open(head: &Head) -> Option<Opened> {
    let (first, length) = head.starts().find_map(|index| {
        let (hash, _) = split(without_rails(&head.lines[index].text), 4)?;
        // A title may start with a year.
        (hash.len() >= USUAL_LENGTH || index == 0 && !fields::is_number(hash))
            .then_some((index, hash.len()))
    })?;
    let shortest = length.min(USUAL_LENGTH);
    let line = &head.lines[first];
    let mut graph = Graph::starting(&line.text);
    let mut has_diffs = false;
    let stripped = head.texts(first).map(|line| graph.strip(line));
    let entries: Vec<(&str, &str)> = stripped
        .filter_map(|(text, may_start)| {
            has_diffs |= text.starts_with("diff --");
            split(text, shortest)
                .filter(|_| may_start && !(has_diffs && text.starts_with(['+', '-'])))
        })
        .collect();

    // Words such as "defaced" and numbers such as 20210511 are hexadecimal too.
    let has = |wanted: fn(&u8) -> bool| {
        entries
            .iter()
            .any(|(hash, _)| hash.as_bytes().iter().any(wanted))
    };
    let are_hashes =
        has(u8::is_ascii_digit) && (has(u8::is_ascii_alphabetic) || length == USUAL_LENGTH);
    let enough = if first > 0 || length < USUAL_LENGTH {
        2
    } else {
        1
    };
    let prose = super::prose_lines(head, first, |line| split(line, shortest).is_some());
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
    // The last line may be cut.
    let whole_entries = &entries[..entries.len().max(2) - 1];
    let log = Oneline {
        graph,
        shortest,
        coloured: line.raw.contains('\x1b'),
        reference: whole_entries
            .iter()
            .all(|(_, rest)| reference(rest).is_some()),
        decorations: Decorations::of(&entries),
        commit: None,
        changes: Changes::default(),
    };
    Some(Opened::by_line(line.start, order, log))
}

/// A commit's line as its hash and the rest.
fn split(line: &str, shortest: usize) -> Option<(&str, &str)> {
    let line = ["< ", "> ", "= ", "+ ", "- "]
        .iter()
        .find_map(|mark| line.strip_prefix(mark))
        .unwrap_or(line);
    let (hash, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    // Under `-m`, a merge is listed once for each parent.
    let parent = rest
        .strip_prefix("(from ")
        .and_then(|rest| rest.split_once(") "));
    let rest = parent
        .filter(|(parent, _)| fields::is_hash(parent))
        .map_or(rest, |(_, rest)| rest);
    let is_lower = !hash.bytes().any(|byte| byte.is_ascii_uppercase());
    (hash.len() >= shortest && fields::is_hash(hash) && is_lower).then_some((hash, rest))
}

/// The subject and date in `(Subject, 2021-05-11)`. A date in another style may hold a comma.
fn reference(rest: &str) -> Option<(&str, &str)> {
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
        .then_some((subject, date))
}

/// Tells `(HEAD -> main, tag: v1) Subject` from a subject that starts with a bracket.
struct Decorations {
    /// Some line has a decoration beyond doubt, so `(name)` is likely a branch.
    shown: bool,
    /// A branch points at one commit, so what starts two subjects isn't one.
    repeated: Vec<String>,
}

impl Decorations {
    fn of(entries: &[(&str, &str)]) -> Self {
        let mut counts = BTreeMap::new();
        for (names, _) in entries.iter().filter_map(|(_, rest)| Self::split(rest)) {
            *counts.entry(names).or_insert(0) += 1;
        }
        Self {
            shown: counts.keys().any(|names| Self::is_sure(names)),
            repeated: counts
                .iter()
                .filter(|(_, count)| **count > 1)
                .map(|(names, _)| names.to_string())
                .collect(),
        }
    }

    fn split(rest: &str) -> Option<(&str, &str)> {
        let inner = rest.strip_prefix('(')?;
        let (names, subject) = inner
            .split_once(") ")
            .or_else(|| Some((inner.strip_suffix(')')?, "")))?;
        let is_name = |name: &str| {
            let name = name
                .trim_start_matches("HEAD -> ")
                .trim_start_matches("tag: ");
            !name.is_empty() && !name.contains([' ', ':', '~', '^', '?', '*', '['])
        };
        names.split(", ").all(is_name).then_some((names, subject))
    }

    fn is_sure(names: &str) -> bool {
        names.split(", ").any(|name| {
            ["HEAD", "main", "master", "grafted"].contains(&name)
                || ["HEAD -> ", "tag: ", "origin/", "upstream/", "refs/"]
                    .iter()
                    .any(|start| name.starts_with(start))
        })
    }

    /// `painted`: whether colour marks a decoration on this line, in a log that has colour.
    fn strip<'a>(&mut self, rest: &'a str, painted: Option<bool>) -> &'a str {
        let Some((names, subject)) = Self::split(rest) else {
            return rest;
        };
        let sure = Self::is_sure(names);
        self.shown |= sure;
        let is_acronym = names.bytes().all(|byte| byte.is_ascii_uppercase());
        let likely = self.shown
            && !is_acronym
            && !names.starts_with('#')
            && !self.repeated.iter().any(|seen| seen == names);
        if painted.unwrap_or(sure || likely) {
            subject
        } else {
            rest
        }
    }
}

struct Oneline {
    graph: Graph,
    shortest: usize,
    coloured: bool,
    reference: bool,
    decorations: Decorations,
    commit: Option<Commit<'static>>,
    changes: Changes,
}

impl Oneline {
    fn emit(&mut self, out: &mut Output) {
        if let Some(mut commit) = self.commit.take() {
            self.changes.move_into(&mut commit, out);
            out.commit(commit);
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
        if self.changes.take_diff_line(self.graph.beside_rails(&line)) {
            return;
        }
        let line = fields::plain_spaces(line.trim_end());
        let (text, may_start) = self.graph.strip(&line);
        // In a diff, `+ ` and `- ` start lines of code.
        let is_code = self.changes.in_diff() && text.starts_with(['+', '-']);
        let Some((hash, rest)) = split(text, self.shortest).filter(|_| may_start && !is_code)
        else {
            if !text.is_empty() && !self.changes.line(text) {
                super::report_stray(out);
            }
            return;
        };
        self.emit(out);
        let (subject, date) = match reference(rest).filter(|_| self.reference) {
            Some((subject, date)) => (subject, dates::parse(date)),
            None => (
                self.decorations
                    .strip(rest, self.coloured.then(|| raw.contains("(\x1b"))),
                None,
            ),
        };
        if self.reference && date.is_none() {
            super::report_vague_date(out);
        }
        self.commit = Some(Commit {
            id: Some(hash.to_owned().into()),
            message: fields::message(subject.to_owned()),
            date,
            ..Commit::default()
        });
    }

    fn end(mut self, open_line: bool, out: &mut Output) -> Result<(), Problem> {
        if open_line
            && self
                .commit
                .as_ref()
                .is_some_and(|commit| commit.message.is_empty())
        {
            return out.cut_short(out.tally.line);
        }
        self.emit(out);
        if open_line {
            out.maybe_cut_short();
        }
        Ok(())
    }
}
