//! The lines that start a commit in `git log`, and where in a file the first of them is.

use model::text::AnyOf;

use super::{
    graph::{Graph, without_rails},
    paths::is_prose,
};
use crate::lists::{fields, head::Head};

/// The line of the first commit, if the file is a log.
pub fn first_commit(head: &Head) -> Option<usize> {
    let starts_commit = |line: &str| hash_of(line).is_some();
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
        || (first == 0 && lines.len() <= 2 && hash_of(lines[0])?.len() >= 40);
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

/// The hash in `commit 1a2b3c (HEAD -> main)`.
pub fn hash_of(line: &str) -> Option<&str> {
    let rest = line
        .strip_prefix("commit ")?
        .trim_start_matches(['<', '>', '-', '+', '=', ' ']);
    let length = fields::hex_length(rest);
    let (hash, after) = rest.split_at(length);
    let ends_well = match after.strip_prefix(' ') {
        Some(more) => {
            more.starts_with('(')
                || more
                    .split(' ')
                    .next()
                    .is_some_and(|word| word.len() >= length.min(7) && model::is_hash(word))
        }
        None => after.is_empty() || after.starts_with('\t'),
    };
    ((4..=64).contains(&length) && ends_well).then_some(hash)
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
