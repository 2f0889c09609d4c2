//! The lines that start a commit in `git log`, and where in a file the first of them is.

use model::{CommitId, text::AnyOf};

use super::{
    graph::{Graph, Stripped, without_rails},
    paths::is_prose,
    relatives::Listed,
};
use crate::lists::{dates, fields, head::Head};

/// The line of the first commit, if the file is a log.
pub fn first_commit(head: &Head) -> Option<usize> {
    let starts_commit = |line: &str| commit_line(line).is_some();
    let at_top = head.starts().find(|&index| {
        let line = without_rails(&head.lines[index].text);
        starts_commit(line)
            || (lost_first_word(line).is_some()
                && head.texts(index + 1).next().is_some_and(is_header))
    });
    let first = at_top.or_else(|| {
        head.texts(0)
            .position(starts_commit)
            .filter(|&first| is_rest_of_commit(head, first))
    })?;
    let mut graph = Graph::starting(&head.lines[first].text);
    let lines: Vec<&str> = head
        .texts(first)
        .map(|line| graph.strip(line).text)
        .collect();
    // A header that is cut short still counts, so that the notice can say so.
    let has_header = lines.iter().skip(1).take(12).any(|line| is_header(line))
        || (first == 0 && lines.len() <= 2 && commit_line(lines[0])?.hash.len() >= 40);
    let commits = 1 + lines
        .iter()
        .skip(1)
        .filter(|line| starts_commit(line))
        .count();
    let title = if at_top.is_some() { first / 4 } else { 0 };
    let stands_alone = first == 0
        || (super::prose_lines(head, first, |line| starts_commit(line) || line == lines[0])
            + title)
            * 2
            <= commits;
    (has_header && stands_alone).then_some(first)
}

/// Whether the lines above `first` are the end of a commit. The very first may be cut anywhere.
pub fn is_rest_of_commit(head: &Head, first: usize) -> bool {
    let is_gits = |line: &str| {
        is_header(line)
            || line.starts_with([' ', '+', '-', '@', '\\'])
            || line.starts_with("diff --")
            || line.starts_with("index ")
    };
    let above = || head.texts(0).take(first);
    // There may be a title or a prompt above the cut, too.
    head.heading.is_none()
        && above().any(is_gits)
        && above()
            .skip(1)
            .all(|line| is_gits(line) || !is_prose(line) || line.contains(" mode "))
}

/// Text that is selected with the mouse often lacks the start of its first line. This puts `commit` back.
pub fn lost_first_word(line: &str) -> Option<String> {
    let rest = (1..="commit ".len()).find_map(|lost| line.strip_prefix(&"commit "[lost..]))?;
    (fields::hex_length(rest) >= 40).then(|| format!("commit {rest}"))
}

/// A commit's first line, as in `commit 1a2b3c 4d5e6f (HEAD -> main)`.
pub struct CommitLine<'a> {
    pub hash: &'a str,
    after: &'a str,
}

impl<'a> CommitLine<'a> {
    /// The hashes that `--parents` or `--children` add.
    pub fn relatives(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut rest = self.after;
        std::iter::from_fn(move || {
            let text = rest.strip_prefix(' ')?;
            let hash;
            (hash, rest) = text.split_at(fields::hex_length(text));
            (hash.len() >= CommitId::SHORTEST_HASH).then_some(hash)
        })
    }
}

pub fn commit_line(line: &str) -> Option<CommitLine<'_>> {
    let rest = line
        .strip_prefix("commit ")?
        .trim_start_matches(['<', '>', '-', '+', '=', ' ']);
    let length = fields::hex_length(rest);
    let (hash, after) = rest.split_at(length);
    let ends_well = match after.strip_prefix(' ') {
        Some(more) => {
            let (relative, after) = more.split_at(fields::hex_length(more));
            more.starts_with('(')
                || ((length.min(7)..=64).contains(&relative.len())
                    && (after.is_empty() || after.starts_with([' ', '\t'])))
        }
        None => after.is_empty() || after.starts_with('\t'),
    };
    ((4..=64).contains(&length) && ends_well).then_some(CommitLine { hash, after })
}

/// What the headers say of the commits in a file's start, from the one on line `first`.
pub fn first_commits<'a>(head: &'a Head, first: usize) -> Vec<Listed<'a>> {
    let mut graph = Graph::starting(&head.lines[first].text);
    let mut commits: Vec<Listed> = Vec::new();
    for line in head.texts(first) {
        let Stripped {
            text, may_start, ..
        } = graph.strip(line);
        if let Some(line) = commit_line(text).filter(|_| may_start) {
            commits.push(Listed {
                id: line.hash,
                relatives: line.relatives().collect(),
                is_head: line.after.contains("(HEAD"),
                ..Listed::default()
            });
        } else if let Some(commit) = commits.last_mut() {
            match text.split_once(':') {
                Some(("Merge", _)) => commit.is_merge = Some(true),
                Some(("Author", _)) => _ = commit.is_merge.get_or_insert(false),
                Some(("Date" | "CommitDate", date)) => {
                    commit.seconds = dates::parse(date).map(|date| date.seconds);
                }
                _ => {}
            }
        }
    }
    commits
}

pub fn is_header(line: &str) -> bool {
    let keys = [
        "Author:",
        "Date:",
        "Merge:",
        "AuthorDate:",
        "Commit:",
        "CommitDate:",
        "Reflog",
        "gpg:",
        "tree ",
        "parent ",
        "author ",
        "committer ",
    ];
    line.starts_with_any(&keys)
}
