//! What Mercurial prints: `hg log`, with or without `-v`, `-G`, `-p` and `--stat`, and `hg export`.

use std::borrow::Cow;

use model::{Commit, Direction, Landmark, Problem};

use super::{
    dates,
    entry::Entry,
    fields, git,
    head::Head,
    output::{Order, Output},
    parser::{LineParser, Opened},
};

const PATCH_HEADING: &str = "# HG changeset patch";
/// What `-G` draws left of a log. The letters mark a changeset.
const RAILS: &str = " |/\\:~+-_@ox*%";

pub fn open_log(head: &Head) -> Option<Opened> {
    let first = head.find_start(|line| changeset(line).is_some())?;
    let has_user = head
        .texts(first)
        .take(12)
        .any(|line| line.contains("user: "));
    let is_log = has_user && head.is_log_from(first, |line| changeset(line).is_some());
    let order = Order::Usually(Direction::NewestFirst);
    is_log.then(|| Opened::by_line(head.offset(first), order, Log::default()))
}

pub fn open_patches(head: &Head) -> Option<Opened> {
    let first = head.find_start(|line| line == PATCH_HEADING)?;
    let is_patch = first == 0 || (head.heading.is_none() && head.texts(first).any(starts_diff));
    let order = Order::Always(Direction::OldestFirst);
    is_patch.then(|| Opened::by_line(head.offset(first), order, Patches::default()))
}

struct Changeset<'a> {
    rails_width: usize,
    number: Option<u64>,
    hash: &'a str,
}

/// A changeset and its number in the clone. Logs leave out a parent whose number is one less.
pub struct Numbered {
    pub number: u64,
    pub hash: String,
}

impl Numbered {
    /// Its parents if the log names none. `neighbour` is a changeset that is listed next to it.
    pub fn implied_parents(&self, neighbour: Option<&Self>) -> Option<Vec<Cow<'static, str>>> {
        match self.number.checked_sub(1) {
            None => Some(Vec::new()),
            Some(before) => fields::parents(&neighbour.filter(|it| it.number == before)?.hash),
        }
    }
}

/// `changeset:   3:46ac04c81259`. Sapling prints no number, and may say `commit:`.
fn changeset(line: &str) -> Option<Changeset<'_>> {
    let text = line.trim_start_matches(|letter| RAILS.contains(letter));
    let value = text
        .strip_prefix("changeset: ")
        .or_else(|| text.strip_prefix("commit:  "))?;
    let name = value.split_whitespace().next()?;
    let (number, hash) = name.rsplit_once(':').unwrap_or(("", name));
    let number = number.parse().ok();
    let rails_width = line.len() - text.len();
    (hash.len() >= 12 && model::is_hash(hash)).then_some(Changeset {
        rails_width,
        number,
        hash,
    })
}

pub fn starts_diff(line: &str) -> bool {
    line.starts_with("diff -r ") || line.starts_with("diff --git ")
}

#[derive(Default)]
struct Log {
    entry: Entry,
    rails_width: usize,
    in_description: bool,
    /// Blank lines in a row. Two end a description.
    blank_lines: usize,
    /// The changeset that is being read, and the one above it.
    current: Option<Numbered>,
    above: Option<Numbered>,
}

impl Log {
    fn start(&mut self, next: Changeset, out: &mut Output) {
        let below = next.number.map(|number| Numbered {
            number,
            hash: next.hash.to_owned(),
        });
        self.imply_parents(below.as_ref());
        self.above = std::mem::replace(&mut self.current, below);
        let commit = Commit {
            id: fields::owned_id(next.hash),
            ..Commit::default()
        };
        self.entry.start(commit, out);
        (self.rails_width, self.in_description) = (next.rails_width, false);
    }

    fn imply_parents(&mut self, below: Option<&Numbered>) {
        if let (Some(commit), Some(current)) = (&mut self.entry.commit, &self.current)
            && commit.parents.is_none()
        {
            commit.parents = (current.implied_parents(below))
                .or_else(|| current.implied_parents(self.above.as_ref()));
        }
    }

    fn field(&mut self, line: &str, out: &mut Output) {
        let (key, value) = line
            .split_once(':')
            .filter(|_| !line.starts_with(' '))
            .unwrap_or_default();
        let value = value.trim();
        let Some(commit) = &mut self.entry.commit else {
            return;
        };
        match key {
            "user" => commit.author = fields::owned_author(value),
            "date" => commit.date = dates::parse(value),
            "tag" if value != "tip" => commit.landmarks.push(Landmark::tag(value)),
            "bookmark" => commit.landmarks.push(Landmark::branch(value)),
            "parent" => add_parent(value, commit),
            "files" | "files+" | "files-" => commit
                .paths
                .extend(value.split_whitespace().map(|path| path.to_owned().into())),
            "summary" => self.entry.add_line(value),
            "description" => self.in_description = true,
            "" if line.starts_with(' ') => _ = self.entry.changes.line(line),
            "" if !super::head::is_prompt(line) => git::report_stray(out),
            _ => {}
        }
    }
}

impl LineParser for Log {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = fields::colourless(raw);
        let line = fields::plain_indent(&line);
        let rails = line
            .bytes()
            .take(self.rails_width)
            .take_while(|&byte| RAILS.as_bytes().contains(&byte))
            .count();
        let plain = fields::plain_spaces(line.trim_end());
        let text = line[rails..].trim_end();
        // A description may quote a log, but as a rule indents it.
        let next = changeset(&plain).filter(|next| {
            !self.in_description
                || (self.blank_lines > 0 && (next.rails_width == 0 || self.rails_width > 0))
        });
        let changes = &mut self.entry.changes;
        if changes.in_diff() && changes.take_diff_line(&line[rails..]) {
            // A hunk has as many lines as its heading says, whatever they look like.
        } else if let Some(next) = next {
            self.start(next, out);
        } else if self.entry.changes.in_diff() || (self.blank_lines > 0 && starts_diff(text)) {
            self.in_description = false;
            self.entry.changes.push_diff_line(&line[rails..]);
        } else if self.in_description
            && !(self.blank_lines > 1
                && (text.starts_with(' ') && text.contains(" | ") || super::head::is_prompt(text)))
        {
            self.entry.add_line(text);
        } else if !text.is_empty() {
            self.in_description = false;
            self.field(&fields::plain_spaces(text), out);
        }
        self.blank_lines = if text.is_empty() {
            self.blank_lines + 1
        } else {
            0
        };
    }

    fn end(mut self, open_line: bool, out: &mut Output) -> Result<(), Problem> {
        self.imply_parents(None);
        self.entry.end(open_line, out)
    }
}

#[derive(Default)]
struct Patches {
    entry: Entry,
    in_header: bool,
}

/// For a mailed patch whose text starts with Mercurial's own header, which then overrides the mail's.
pub fn take_patch_header(text: &str, commit: &mut Commit) {
    let Some(rest) = text.trim_start().strip_prefix(PATCH_HEADING) else {
        return;
    };
    let mut lines = rest.lines().skip(1).peekable();
    while let Some(line) = lines.next_if(|line| line.starts_with("# ")) {
        patch_header(line, commit);
    }
    commit.message = fields::message(lines.collect::<Vec<_>>().join("\n"));
}

fn patch_header(line: &str, commit: &mut Commit) {
    if let Some(person) = line.strip_prefix("# User ") {
        commit.author = fields::owned_author(person);
    } else if let Some(date) = line.strip_prefix("# Date ") {
        commit.date = dates::parse(date);
    } else if let Some(hash) = line.strip_prefix("# Node ID ") {
        commit.id = fields::owned_id(hash);
    } else if let Some(parent) = line.strip_prefix("# Parent ") {
        add_parent(parent, commit);
    }
}

fn add_parent(name: &str, commit: &mut Commit) {
    if let Some(ids) = fields::parents(name) {
        commit.parents.get_or_insert_default().extend(ids);
    }
}

impl LineParser for Patches {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = fields::colourless(raw);
        let line = fields::plain_spaces(line.trim_end());
        if line == PATCH_HEADING {
            self.in_header = true;
            return self.entry.start(Commit::default(), out);
        }
        self.in_header &= line.starts_with("# ") || line.is_empty();
        match &mut self.entry.commit {
            Some(commit) if self.in_header => patch_header(&line, commit),
            _ if self.entry.changes.in_diff() || starts_diff(&line) => {
                self.entry.changes.push_diff_line(raw)
            }
            _ => self.entry.add_line(&fields::plain_indent(raw)),
        }
    }

    fn end(self, open_line: bool, out: &mut Output) -> Result<(), Problem> {
        self.entry.end(open_line || self.in_header, out)
    }
}
