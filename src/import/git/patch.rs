//! A mailed patch's subject and body, taken apart as `git am` would, but without losing an author's
//! own `[tags]` or a `---` line in the message.

use std::borrow::Cow;

use super::paths::{Paths, stat_path};
use crate::import::fields::is_number;

pub struct Subject<'a> {
    pub text: &'a str,
    /// It had `[PATCH …]`.
    pub is_marked: bool,
    pub is_cover_letter: bool,
    pub is_reply: bool,
}

impl<'a> Subject<'a> {
    pub fn of(subject: &'a str) -> Self {
        let subject = subject.trim();
        let mut found = Self {
            text: subject,
            is_marked: false,
            is_cover_letter: false,
            is_reply: is_reply(subject),
        };
        // A list's name may come before the mark. What comes after it is the author's.
        let mut rest = subject;
        while let Some((inner, after)) =
            rest.strip_prefix('[').and_then(|rest| rest.split_once(']'))
        {
            let is_first = rest.len() == subject.len();
            rest = after.trim_start();
            let words = || inner.split([' ', ',']);
            let number = words().find_map(|word| {
                word.split_once('/')
                    .filter(|(index, all)| is_number(index) && is_number(all))
            });
            let says_patch =
                words().any(|word| word.contains("PATCH") || word.eq_ignore_ascii_case("patch"));
            // Patchwork drops the word, as in `[v2,1/3]`.
            let is_version = |word: &str| word.strip_prefix(['v', 'V']).is_some_and(is_number);
            let is_series = is_first
                && !rest.starts_with("[PATCH")
                && (number.is_some() || words().any(|word| word == "RFC" || is_version(word)));
            if says_patch || is_series {
                found.text = rest;
                found.is_marked = true;
                found.is_cover_letter =
                    number.is_some_and(|(index, _)| index.bytes().all(|digit| digit == b'0'));
                break;
            }
            found.is_reply |= is_reply(rest);
        }
        found
    }
}

fn is_reply(subject: &str) -> bool {
    subject
        .get(..3)
        .is_some_and(|start| start.eq_ignore_ascii_case("re:"))
}

pub struct Body<'a> {
    /// Lines at the top that override the mail's header.
    fields: Vec<&'a str>,
    pub message: String,
    pub paths: Vec<Cow<'static, str>>,
    pub has_diff: bool,
    pub has_signature: bool,
    /// The statistics name more files than there are diffs.
    pub lacks_diffs: bool,
}

impl<'a> Body<'a> {
    /// `from_git`: git wrote it, and nobody has added remarks under a `---`.
    pub fn of(text: &'a str, from_git: bool) -> Self {
        let mut lines: Vec<&str> = text.lines().collect();
        let overrides = lines
            .first()
            .is_some_and(|line| line.starts_with("From: ") && line.contains(['<', '@']));
        let is_field = |line: &&&str| {
            overrides
                && ["From: ", "Date: ", "Subject: "]
                    .iter()
                    .any(|key| line.starts_with(key))
        };
        let count = lines.iter().take_while(is_field).count();
        let fields = lines.drain(..count).collect();

        // git signs with `-- ` and its version, which may be followed by blank lines only.
        let signature = lines.len().checked_sub(2).filter(|&at| lines[at] == "--");
        lines.truncate(signature.unwrap_or(lines.len()));

        let stat = diffstat(&lines);
        let diff = (stat.unwrap_or(0)..lines.len()).find(|&at| starts_diff(&lines[at..]));
        let below = stat.or(diff).unwrap_or(lines.len());
        let rule = lines[..below].iter().rposition(|line| *line == "---");
        let is_bare = |rule: &usize| lines[rule + 1..below].iter().all(|line| line.is_empty());
        let mut end = rule
            .filter(|rule| stat.is_some() || !from_git || is_bare(rule))
            .unwrap_or(below);
        if let Some(earlier) = (0..end)
            .rfind(|&at| lines[at] == "---")
            .filter(|&at| is_revision_log(&lines[at + 1..end]))
        {
            end = earlier;
        }

        let in_stat = lines[below..diff.unwrap_or(lines.len())]
            .iter()
            .filter_map(|line| stat_path(line));
        let in_stat: Vec<Cow<str>> = in_stat.map(Into::into).collect();
        let in_diff = diff.map(|at| diff_paths(&lines[at..])).unwrap_or_default();
        let lacks_diffs = in_diff.len() < in_stat.len() && signature.is_none();
        Self {
            fields,
            message: lines[..end].join("\n"),
            paths: if lacks_diffs || in_diff.is_empty() {
                in_stat
            } else {
                in_diff
            },
            has_diff: diff.is_some(),
            has_signature: signature.is_some(),
            lacks_diffs,
        }
    }

    pub fn field(&self, key: &str) -> Option<&'a str> {
        self.fields.iter().find_map(|line| line.strip_prefix(key))
    }
}

/// Where the statistics start: the first block of them that has a `---` above and no more message below.
fn diffstat(lines: &[&str]) -> Option<usize> {
    let mut at = lines.iter().position(|line| *line == "---")?;
    loop {
        let start = (at..lines.len()).find(|&at| stat_path(lines[at]).is_some())?;
        let in_block = |line: &&&str| line.is_empty() || line.starts_with(' ');
        at = start + lines[start..].iter().take_while(in_block).count();
        let under_rule = lines[start - 1] == "---"
            || lines[start - 1].is_empty()
            || !lines[start - 1].starts_with(['@', '+', '-', ' ']);
        if under_rule && (at == lines.len() || starts_diff(&lines[at..])) {
            return Some(start);
        }
    }
}

fn starts_diff(lines: &[&str]) -> bool {
    match lines {
        [first, ..] if first.starts_with("diff --git ") => true,
        [first, second, ..] if first.starts_with("Index: ") => second.starts_with("==="),
        [first, second, ..] if first.starts_with("diff -") => second.starts_with("--- "),
        [first, second, ..] => first.starts_with("--- ") && second.starts_with("+++ "),
        _ => false,
    }
}

/// "Changes in v2: …", which people put between two rules.
fn is_revision_log(lines: &[&str]) -> bool {
    let first = lines
        .iter()
        .find(|line| !line.is_empty())
        .map(|line| line.trim().to_lowercase());
    first.is_some_and(|line| {
        let is_version = line
            .strip_prefix('v')
            .is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
        is_version
            || ["changes in v", "changes since v", "changes from v"]
                .iter()
                .any(|start| line.starts_with(start))
    })
}

fn diff_paths(lines: &[&str]) -> Vec<Cow<'static, str>> {
    if let Some(first) = lines
        .iter()
        .position(|line| line.starts_with("diff --git "))
    {
        let mut paths = Paths::default();
        for line in &lines[first..] {
            paths.line(line);
        }
        return paths.take();
    }
    // Other tools' diffs name a file only above its hunks.
    let named = lines.windows(2).filter_map(|pair| {
        let (old, new) = (pair[0].strip_prefix("--- ")?, pair[1].strip_prefix("+++ ")?);
        let path = if new.starts_with("/dev/null") {
            old
        } else {
            new
        }
        .split('\t')
        .next()?;
        Some(
            path.split_once('/')
                .map_or(path, |(_, path)| path)
                .to_owned()
                .into(),
        )
    });
    named.collect()
}
