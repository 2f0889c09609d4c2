//! Subjects in groups under headings: `git shortlog`, by author, and the logs of submodules that
//! `git diff --submodule=log` and `git submodule summary` print.

use model::{Commit, Direction, Problem};

use crate::lists::{
    entry::Entry,
    fields,
    head::{Head, is_prompt},
    output::{Order, Output},
    parser::{LineParser, Opened},
};

pub fn open_shortlog(head: &Head) -> Option<Opened> {
    let starts_group = |index: &usize| {
        author_heading(&head.lines[*index].text).is_some()
            && head
                .texts(index + 1)
                .next()
                .is_some_and(|line| line.starts_with("  "))
    };
    // `git request-pull` puts a shortlog under a letter of any length.
    let is_pull_request = head
        .texts(0)
        .take(40)
        .any(|line| line.starts_with("The following changes since commit "));
    let first = if is_pull_request {
        0..head.lines.len()
    } else {
        head.starts()
    }
    .find(starts_group)?;
    let is_shortlog = is_pull_request
        || head.has_only(first, |line| {
            line.starts_with(' ') || author_heading(line).is_some()
        });
    let order = Order::Always(Direction::OldestFirst);
    is_shortlog.then(|| Opened::by_line(head.offset(first), order, Shortlog::default()))
}

pub fn open_submodules(head: &Head) -> Option<Opened> {
    let first = head.find_start(is_submodule_heading)?;
    let is_own = |line: &str| {
        is_submodule_heading(line)
            || line.starts_with("Submodule ")
            || submodule_entry(line).is_some()
    };
    let is_log = head
        .texts(first)
        .any(|line| submodule_entry(line).is_some())
        && head.has_only(first, is_own);
    let order = Order::Always(Direction::NewestFirst);
    is_log.then(|| Opened::by_line(head.offset(first), order, Submodules))
}

struct AuthorHeading<'a> {
    person: &'a str,
    commits: usize,
}

/// `A. Author (2):`
fn author_heading(line: &str) -> Option<AuthorHeading<'_>> {
    let (person, count) = line.strip_suffix("):")?.rsplit_once(" (")?;
    let commits = count.parse().ok()?;
    (!line.starts_with([' ', '*'])).then_some(AuthorHeading { person, commits })
}

#[derive(Default)]
struct Shortlog {
    entry: Entry,
    author: Option<String>,
    /// How many of the heading's commits are still to come.
    commits_left: usize,
    /// The indent of the first subject. Under `-w` the rest of a long one is indented further.
    indent: Option<usize>,
}

impl LineParser for Shortlog {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = fields::plain_spaces(raw.trim_end());
        let text = line.trim_start();
        let indent = line.len() - text.len();
        if let Some(heading) = author_heading(&line) {
            self.author = fields::author(heading.person).map(str::to_owned);
            self.commits_left = heading.commits;
        } else if text.is_empty() || is_prompt(text) {
        } else if indent > *self.indent.get_or_insert(indent) {
            self.entry.message.extend([" ", text]);
        } else if self.commits_left > 0 && indent > 0 {
            self.commits_left -= 1;
            // `--format='%h %s'` puts a hash first.
            let is_hash = |word: &str| {
                fields::is_long_hash(word) && word.contains(|letter: char| letter.is_ascii_digit())
            };
            let (hash, subject) = text
                .split_once(' ')
                .filter(|(word, _)| is_hash(word))
                .unwrap_or(("", text));
            let commit = Commit {
                id: fields::owned_id(hash),
                author: self.author.clone().map(Into::into),
                ..Commit::default()
            };
            self.entry.start(commit, out);
            self.entry.message.push_str(subject);
        } else {
            self.entry.emit(out);
            super::report_stray(out);
        }
    }

    fn end(mut self, _: bool, out: &mut Output) -> Result<(), Problem> {
        self.entry.emit(out);
        if self.commits_left > 0 {
            return out.cut_short(out.tally.line);
        }
        Ok(())
    }
}

/// `Submodule lib/a 1a2b3c4..5d6e7f8:` or `* lib/a 1a2b3c4...5d6e7f8 (4):`
fn is_submodule_heading(line: &str) -> bool {
    let is_range = |word: &str| {
        word.split_once("..").is_some_and(|(from, to)| {
            model::is_hash(from) && model::is_hash(to.trim_matches(['.', ':']))
        })
    };
    (line.starts_with("Submodule ") || line.starts_with("* "))
        && line.ends_with(':')
        && line.split(' ').any(is_range)
}

enum SubmoduleEntry<'a> {
    Added(&'a str),
    /// The submodule was moved back past this commit.
    Removed,
}

fn submodule_entry(line: &str) -> Option<SubmoduleEntry<'_>> {
    match line.trim_start().split_at_checked(2)? {
        ("> ", subject) => Some(SubmoduleEntry::Added(subject)),
        ("< ", _) => Some(SubmoduleEntry::Removed),
        _ => None,
    }
}

struct Submodules;

impl LineParser for Submodules {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = fields::colourless(raw);
        let line = fields::plain_spaces(line.trim_end());
        match submodule_entry(&line) {
            Some(SubmoduleEntry::Added(subject)) => out.commit(Commit {
                message: fields::message(subject),
                ..Commit::default()
            }),
            Some(SubmoduleEntry::Removed) => out.warn_at(
                out.tally.line,
                "Commits that a submodule no longer has, marked “<”, were left out.",
            ),
            None if line.is_empty()
                || line.starts_with("Submodule ")
                || is_submodule_heading(&line)
                || is_prompt(&line) => {}
            None => super::report_stray(out),
        }
    }
}
