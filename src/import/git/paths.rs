//! The changed paths in what git prints under a message: lists, statistics and diffs.
//! A rename counts once, under its new name, as in `--name-only`.

use std::borrow::Cow;

use crate::import::fields::is_number;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Listing {
    #[default]
    None,
    /// It shortens long paths, so any other listing is better.
    Stat,
    Names,
    Diff,
    Numbers,
    Status,
}

/// The paths of one commit. Of several listings it keeps the best.
#[derive(Default)]
pub struct Paths {
    paths: Vec<Cow<'static, str>>,
    listing: Listing,
    in_diff: bool,
}

impl Paths {
    pub fn take(&mut self) -> Vec<Cow<'static, str>> {
        std::mem::take(self).paths
    }

    pub fn in_diff(&self) -> bool {
        self.in_diff
    }

    /// Returns whether the line is one that git prints.
    pub fn line(&mut self, line: &str) -> bool {
        if let Some(path) = diff_path(line) {
            self.in_diff = true;
            self.add(Listing::Diff, path);
        } else if self.in_diff {
            let renamed = line
                .strip_prefix("rename to ")
                .or_else(|| line.strip_prefix("copy to "));
            if let (Some(path), Some(last)) = (renamed, self.paths.last_mut())
                && self.listing == Listing::Diff
            {
                *last = unquote(path).into();
            }
        } else if line.starts_with([' ', '\t']) {
            if let Some(path) = stat_path(line) {
                self.add(Listing::Stat, path);
            }
        } else if let Some((columns, rest)) = line.split_once('\t') {
            return self.columns(columns, rest);
        } else if is_prose(line) {
            return false;
        } else if !is_furniture(line) {
            self.add(Listing::Names, unquote(line));
        }
        true
    }

    fn columns(&mut self, first: &str, rest: &str) -> bool {
        let status = first.rsplit(' ').next().unwrap_or_default();
        if is_number(first) || first == "-" {
            let Some((_, path)) = rest.split_once('\t') else {
                return false;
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

/// Words with spaces between them, unlike a path even with spaces in it.
pub fn is_prose(line: &str) -> bool {
    if !line.contains(' ') || line.contains('\t') || is_furniture(line) || line.starts_with('"') {
        return false;
    }
    let last_word = line.rsplit(' ').next().unwrap_or_default();
    let has_extension = last_word.rsplit_once('.').is_some_and(|(_, ending)| {
        (1..=10).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_alphanumeric())
    });
    let in_folder = line
        .split(' ')
        .next()
        .is_some_and(|word| word.contains('/'));
    line.contains(": ")
        || line.starts_with(['[', '$'])
        || !(has_extension || in_folder || line.matches(' ').count() == 1)
}

/// Git's own separators and headings, a pager's or a shell's prompt, and a code fence.
pub fn is_furniture(line: &str) -> bool {
    matches!(line, "---" | "(END)" | "..." | "```")
        || line.ends_with([':', '$', '>', '%', '#'])
        || (line.starts_with(':') && line.ends_with(|letter: char| letter.is_ascii_digit()))
}

fn diff_path(line: &str) -> Option<String> {
    let rest = line.strip_prefix("diff --")?;
    if let Some(path) = rest
        .strip_prefix("cc ")
        .or_else(|| rest.strip_prefix("combined "))
    {
        return Some(unquote(path));
    }
    let both = rest.strip_prefix("git ")?;
    let new = second_path(both);
    let path = unquote(new);
    // Under `--no-prefix` both sides are the same; else each starts with a letter and a slash.
    match path.split_at_checked(2) {
        Some((prefix, bare)) if prefix.ends_with('/') && !both.starts_with(new) => {
            Some(bare.into())
        }
        _ => Some(path),
    }
}

/// Of two paths with a space between them. Either may hold spaces; as a rule, equally many.
fn second_path(both: &str) -> &str {
    let space = match both.ends_with('"') {
        true => both.rfind(" \""),
        false => both
            .match_indices(' ')
            .nth(both.matches(' ').count() / 2)
            .map(|(at, _)| at),
    };
    space.map_or(both, |at| &both[at + 1..])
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

/// Of `old => new` or `src/{old => new}/a.c`.
fn new_name(path: &str) -> String {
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

/// git quotes an unusual path as C does, with the bytes of UTF-8 in octal.
fn unquote(path: &str) -> String {
    let Some(quoted) = path
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    else {
        return path.to_owned();
    };
    let mut bytes = Vec::with_capacity(quoted.len());
    let mut rest = quoted.as_bytes();
    while let [first, tail @ ..] = rest {
        let (byte, tail) = match (first, tail) {
            (
                b'\\',
                [
                    high @ b'0'..=b'3',
                    middle @ b'0'..=b'7',
                    low @ b'0'..=b'7',
                    tail @ ..,
                ],
            ) => (
                (high - b'0') * 64 + (middle - b'0') * 8 + (low - b'0'),
                tail,
            ),
            (b'\\', [letter, tail @ ..]) => {
                let control = b"abtnvfr".iter().position(|name| name == letter);
                (control.map_or(*letter, |index| 7 + index as u8), tail)
            }
            _ => (*first, tail),
        };
        bytes.push(byte);
        rest = tail;
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
