//! What Mercurial prints: `hg log`, with or without `-v`, `-G`, `-p` and `--stat`, and `hg export`.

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
    hash: &'a str,
}

/// `changeset:   3:46ac04c81259`. Sapling prints no number, and may say `commit:`.
fn changeset(line: &str) -> Option<Changeset<'_>> {
    let text = line.trim_start_matches(|letter| RAILS.contains(letter));
    let value = text
        .strip_prefix("changeset: ")
        .or_else(|| text.strip_prefix("commit:  "))?;
    let hash = value.split_whitespace().next()?.rsplit(':').next()?;
    let rails_width = line.len() - text.len();
    (hash.len() >= 12 && model::is_hash(hash)).then_some(Changeset { rails_width, hash })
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
    parents: usize,
}

impl Log {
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
            // `--debug` prints a missing parent as revision -1.
            "parent" if !value.starts_with('-') => {
                self.parents += 1;
                commit.merge = self.parents > 1;
            }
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
            let commit = Commit {
                id: fields::owned_id(next.hash),
                ..Commit::default()
            };
            self.entry.start(commit, out);
            (self.rails_width, self.in_description, self.parents) = (next.rails_width, false, 0);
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

    fn end(self, open_line: bool, out: &mut Output) -> Result<(), Problem> {
        self.entry.end(open_line, out)
    }
}

#[derive(Default)]
struct Patches {
    entry: Entry,
    in_header: bool,
    parents: usize,
}

/// For a mailed patch whose text starts with Mercurial's own header, which then overrides the mail's.
pub fn take_patch_header(text: &str, commit: &mut Commit) {
    let Some(rest) = text.trim_start().strip_prefix(PATCH_HEADING) else {
        return;
    };
    let mut lines = rest.lines().skip(1).peekable();
    let mut parents = 0;
    while let Some(line) = lines.next_if(|line| line.starts_with("# ")) {
        patch_header(line, commit, &mut parents);
    }
    commit.message = fields::message(lines.collect::<Vec<_>>().join("\n"));
}

fn patch_header(line: &str, commit: &mut Commit, parents: &mut usize) {
    if let Some(person) = line.strip_prefix("# User ") {
        commit.author = fields::owned_author(person);
    } else if let Some(date) = line.strip_prefix("# Date ") {
        commit.date = dates::parse(date);
    } else if let Some(hash) = line.strip_prefix("# Node ID ") {
        commit.id = fields::owned_id(hash);
    } else if line.starts_with("# Parent ") {
        *parents += 1;
        commit.merge = *parents > 1;
    }
}

impl LineParser for Patches {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = fields::colourless(raw);
        let line = fields::plain_spaces(line.trim_end());
        if line == PATCH_HEADING {
            (self.in_header, self.parents) = (true, 0);
            return self.entry.start(Commit::default(), out);
        }
        self.in_header &= line.starts_with("# ") || line.is_empty();
        match &mut self.entry.commit {
            Some(commit) if self.in_header => patch_header(&line, commit, &mut self.parents),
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
