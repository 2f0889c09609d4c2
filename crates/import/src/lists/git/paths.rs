//! What git prints under a message: lists of paths, statistics and diffs.
//! A rename counts once, under its new name, as in `--name-only`.

use std::borrow::Cow;

use model::{
    Commit,
    diff::{Size, second_path, unquote},
};

use super::diff::{DiffReader, starts_git_diff};
use crate::lists::{fields::is_number, head::is_prompt, output::Output};

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Listing {
    #[default]
    None,
    /// `--stat` shortens long paths, so any other listing is better.
    Stat,
    Names,
    Diff,
    Numbers,
    Status,
}

/// What one commit changed. Of several listings of its paths it keeps the best.
#[derive(Default)]
pub struct Changes {
    paths: Vec<Cow<'static, str>>,
    listing: Listing,
    size: Option<Size>,
    diff: DiffReader,
}

impl Changes {
    /// Gives the commit its paths, its size and its diff, and starts afresh.
    pub fn move_into(&mut self, commit: &mut Commit, out: &mut Output) {
        if let Some(built) = self.diff.finish(out) {
            self.size = Some(built.size());
            for file in built.files {
                self.add(Listing::Diff, file.path);
            }
            commit.diff = Some(built.diff);
        }
        commit.paths = std::mem::take(&mut self.paths);
        commit.size = self.size.take();
        self.listing = Listing::None;
    }

    pub fn in_diff(&self) -> bool {
        self.diff.has_begun()
    }

    /// Takes a line that starts a diff or goes on with a hunk, and returns whether it was one.
    /// White space counts in a diff, so the line comes as the file has it.
    pub fn take_diff_line(&mut self, line: &str) -> bool {
        let is_diff = self.diff.continues_with(line) || starts_git_diff(line);
        if is_diff {
            self.diff.push(line);
        }
        is_diff
    }

    /// Takes a line that is known to be a diff's, from git or from another tool.
    pub fn push_diff_line(&mut self, line: &str) {
        self.diff.push(line);
    }

    /// Takes any other line, trimmed. Returns whether it is one that git prints.
    pub fn line(&mut self, line: &str) -> bool {
        if self.in_diff() {
            self.diff.push(line);
        } else if line.starts_with([' ', '\t']) {
            if let Some(path) = stat_path(line) {
                self.add(Listing::Stat, path);
            } else if let Some(size) = stat_size(line) {
                self.size = Some(size);
            }
        } else if let Some((columns, rest)) = line.split_once('\t') {
            return self.columns(columns, rest);
        } else if is_prose(line) && !is_path_with_spaces(line) {
            return false;
        } else if !is_furniture(line) {
            self.add(Listing::Names, unquote(line));
        }
        true
    }

    fn columns(&mut self, first: &str, rest: &str) -> bool {
        let status = first.rsplit(' ').next().unwrap_or_default();
        if is_number(first) || first == "-" {
            let Some((removed, path)) = rest.split_once('\t') else {
                return false;
            };
            // A binary file has dashes for numbers.
            *self.size.get_or_insert_default() += Size {
                added: first.parse().unwrap_or(0),
                removed: removed.parse().unwrap_or(0),
            };
            self.add(Listing::Numbers, new_name(path));
        } else if status.starts_with(|letter| "ACDMRTUXB".contains(letter))
            && status
                .bytes()
                .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
        {
            let two_paths = status.starts_with(['R', 'C']) && is_number(&status[1..]);
            let path = match rest.rsplit_once('\t') {
                Some((_, new)) => new,
                // JGit parts the two with a space.
                None if two_paths => second_path(rest),
                None => rest,
            };
            self.add(Listing::Status, unquote(path));
        } else {
            return false;
        }
        true
    }

    fn add(&mut self, listing: Listing, path: String) {
        if listing > self.listing {
            self.listing = listing;
            self.paths.clear();
        }
        // A file that changes its type has two diffs.
        if listing == self.listing
            && !path.is_empty()
            && self.paths.last().is_none_or(|last| *last != path)
        {
            self.paths.push(path.into());
        }
    }
}

/// Whether a line reads as words, and not as a path, which may have spaces in it too.
pub fn is_prose(line: &str) -> bool {
    if !line.contains(' ') || line.contains('\t') || is_furniture(line) || line.starts_with('"') {
        return false;
    }
    let last_word = line.rsplit(' ').next().unwrap_or_default();
    let in_folder = line
        .split(' ')
        .next()
        .is_some_and(|word| word.contains('/'));
    line.contains(": ")
        || line.starts_with(['[', '$'])
        || !(has_extension(last_word) || in_folder || line.matches(' ').count() == 1)
}

/// Among paths, a line that has a folder or ends like a file's name is one too.
fn is_path_with_spaces(line: &str) -> bool {
    let name = line.rsplit('/').next().unwrap_or(line);
    let is_in_folder =
        name.len() < line.len() && name.split(' ').count() <= 2 && !line.ends_with('.');
    // git's own warnings start with a word and a colon.
    let is_remark = line
        .split(' ')
        .next()
        .is_some_and(|word| word.ends_with(':'))
        || line.contains("://")
        || line.contains(" /");
    (has_extension(name) || is_in_folder) && !is_remark
}

fn has_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| {
        (1..=10).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

/// Whether a line is one of git's own separators and headings, a prompt or a code fence.
pub fn is_furniture(line: &str) -> bool {
    matches!(line, "---" | "...")
        || is_prompt(line)
        || (line.ends_with([':', '$', '>', '%', '#']) && !line.contains('/'))
        || (line.starts_with("Notes") && line.ends_with(':'))
        || (line.starts_with(':') && line.ends_with(|letter: char| letter.is_ascii_digit()))
}

/// ` 2 files changed, 10 insertions(+), 1 deletion(-)`
pub fn stat_size(line: &str) -> Option<Size> {
    let mut parts = line.trim().split(", ");
    let (files, words) = parts.next()?.split_once(' ')?;
    if !is_number(files) || !matches!(words, "file changed" | "files changed") {
        return None;
    }
    let mut size = Size::default();
    for part in parts {
        let (count, words) = part.split_once(' ')?;
        match words.ends_with("(+)") {
            true => size.added = count.parse().ok()?,
            false => size.removed = count.parse().ok()?,
        }
    }
    Some(size)
}

/// ` src/a.c | 12 ++--`
pub fn stat_path(line: &str) -> Option<String> {
    let (path, change) = line.strip_prefix(' ')?.rsplit_once(" | ")?;
    let amount = change.split_whitespace().next()?;
    if path.starts_with(' ') || !(is_number(amount) || amount == "Bin") {
        return None;
    }
    let path = path.trim_end();
    let summaries = [
        "new)", "gone)", "new +x)", "new +l)", "mode +x)", "mode -x)", "mode +l)", "mode -l)",
    ];
    let summarised = path
        .rsplit_once(" (")
        .filter(|(_, note)| summaries.contains(note));
    Some(new_name(summarised.map_or(path, |(path, _)| path)))
}

/// The path after a rename that is written as `old => new` or `src/{old => new}/a.c`.
pub fn new_name(path: &str) -> String {
    let Some((old, new)) = path.split_once(" => ") else {
        return unquote(path);
    };
    match (old.rsplit_once('{'), new.split_once('}')) {
        (Some((before, _)), Some(("", after))) => {
            format!("{before}{}", after.trim_start_matches('/'))
        }
        (Some((before, _)), Some((middle, after))) => format!("{before}{middle}{after}"),
        _ => unquote(new),
    }
}
