//! A mailed patch's subject and body, taken apart as `git am` would, but without losing an author's
//! own `[tags]` or a `---` line in the message.

use std::borrow::Cow;

use model::{
    Commit,
    diff::Size,
    text::{AnyOf, strip_prefix_any_case},
};

use super::{
    diff::DiffReader,
    paths::{stat_path, stat_size},
};
use crate::lists::{
    fields::{is_number, plain_spaces},
    output::Output,
};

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
            // Mercurial writes `[PATCH 0 of 2]`.
            let number = number.or_else(|| {
                inner.split_once(" of ").and_then(|(before, all)| {
                    Some((
                        before.rsplit(' ').next().filter(|index| is_number(index))?,
                        all,
                    ))
                })
            });
            let says_patch =
                words().any(|word| word.contains("PATCH") || word.eq_ignore_ascii_case("patch"));
            // Patchwork drops the word, as in `[v2,1/3]`.
            let is_version = |word: &str| word.strip_prefix(['v', 'V']).is_some_and(is_number);
            let is_series = is_first
                && !rest.starts_with("[PATCH")
                && (number.is_some() || words().any(|word| word == "RFC" || is_version(word)));
            if says_patch || is_series {
                found.text = rest
                    .strip_prefix(':')
                    .or(rest.strip_prefix("- "))
                    .map_or(rest, str::trim_start);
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
    strip_prefix_any_case(subject, "re:").is_some()
}

pub struct Body {
    /// Lines at the top that override the mail's header.
    fields: Vec<String>,
    pub message: String,
    stat_paths: Vec<Cow<'static, str>>,
    stat_size: Option<Size>,
    diff: DiffReader,
    /// How many lines that aren't blank have come since the last `-- `.
    lines_under_dashes: Option<usize>,
}

impl Body {
    /// `from_git`: git wrote it, and nobody has added remarks under a `---`.
    pub fn of(text: &str, from_git: bool) -> Self {
        let raw = text
            .split_terminator('\n')
            .skip_while(|line| line.trim_end().is_empty());
        let tidied: Vec<Cow<str>> = raw.clone().map(tidy).collect();
        let mut lines: Vec<&str> = tidied.iter().map(|line| &**line).collect();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        let overrides = lines
            .first()
            .is_some_and(|line| line.starts_with("From: ") && line.contains(['<', '@']));
        let is_field =
            |line: &&&str| overrides && line.starts_with_any(&["From: ", "Date: ", "Subject: "]);
        let count = lines.iter().take_while(is_field).count();
        let fields = lines.drain(..count).map(str::to_owned).collect();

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

        let statistics = &lines[below..diff.unwrap_or(lines.len())];
        let stat_paths = statistics.iter().filter_map(|line| stat_path(line));
        let mut body = Self {
            fields,
            message: lines[..end].join("\n"),
            stat_paths: stat_paths.map(Into::into).collect(),
            stat_size: statistics.iter().find_map(|line| stat_size(line)),
            diff: DiffReader::default(),
            lines_under_dashes: signature.map(|_| 1),
        };
        if let Some(start) = diff {
            raw.skip(count + start).for_each(|line| body.push(line));
        }
        body
    }

    /// Takes a further line of a body whose diff has begun.
    pub fn push(&mut self, line: &str) {
        self.diff.push(line);
        self.lines_under_dashes = match line.trim_end() {
            "" => self.lines_under_dashes,
            "--" => Some(0),
            _ => self.lines_under_dashes.map(|count| count + 1),
        };
    }

    pub fn field(&self, key: &str) -> Option<&str> {
        self.fields.iter().find_map(|line| line.strip_prefix(key))
    }

    pub fn has_diff(&self) -> bool {
        self.diff.has_begun()
    }

    pub fn has_statistics(&self) -> bool {
        !self.stat_paths.is_empty()
    }

    pub fn has_signature(&self) -> bool {
        self.lines_under_dashes == Some(1)
    }

    /// Gives the commit its paths, its size and its diff. Returns false if the diff seems cut short:
    /// the statistics name more files than it has.
    pub fn move_into(mut self, commit: &mut Commit, out: &mut Output) -> bool {
        let is_signed = self.has_signature();
        (commit.paths, commit.size) = (self.stat_paths, self.stat_size);
        let Some(built) = self.diff.finish(out) else {
            return is_signed || commit.paths.is_empty();
        };
        let size = built.size();
        let mut paths: Vec<_> = built
            .files
            .into_iter()
            .map(|file| Cow::from(file.path))
            .collect();
        // A file that changes its type has two diffs.
        paths.dedup();
        commit.diff = Some(built.diff);
        let is_whole = is_signed || paths.len() >= commit.paths.len();
        if is_whole {
            (commit.paths, commit.size) = (paths, Some(size));
        }
        is_whole
    }
}

/// A body's line without trailing white space. Within a line of prose, a no-break space is the
/// author's own; in statistics and a diff's header it stands for a space.
pub fn tidy(line: &str) -> Cow<'_, str> {
    let line = line.trim_end();
    let plain = plain_spaces(line);
    match plain.starts_with(' ') || plain.starts_with("diff ") {
        true => plain,
        false => line.into(),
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
        is_version || line.starts_with_any(&["changes in v", "changes since v", "changes from v"])
    })
}
