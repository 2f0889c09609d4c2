//! The clue that a failure shows in only some jobs, such as those on Windows: a commit that touches
//! code for those is likelier to have caused it.

use import::run::Only;
use model::{
    HunkRef, Reason,
    diff::{self, LineKind},
};
use regex::Regex;

use super::{examine::Change, files::FilePath};

/// How much such a commit's odds are raised. `docs/suspects.md` says where the number comes from.
pub const ODDS: f64 = 3.0;

pub struct Variant {
    name: String,
    /// Finds one of its words, also as a part of a name such as `_WIN32` or `isWindows`.
    words: Regex,
}

impl Variant {
    pub fn new(only: &Only) -> Option<Self> {
        let spelling = |word: &String| {
            let mut letters = word.chars();
            let capital = letters.next().into_iter().flat_map(char::to_uppercase);
            let in_camel_case = regex::escape(&capital.chain(letters).collect::<String>());
            format!(
                "(?:^|[^A-Za-z0-9.])(?i-u:{})|[a-z]{in_camel_case}",
                regex::escape(word)
            )
        };
        let spellings: Vec<_> = only.words.iter().map(spelling).collect();
        let words = Regex::new(&format!("(?:{})(?:$|[^a-z0-9])", spellings.join("|"))).ok()?;
        let name = only.name.replace('`', "'");
        Some(Self { name, words })
    }

    pub fn reason(&self, change: &Change) -> Option<Reason> {
        let is_code = |path: &str| !FilePath::new(path).is_prose();
        let mut paths = change.paths.iter().flatten();
        let by_path = paths.find(|path| is_code(path) && self.words.is_match(path));
        let in_diff = || {
            let text = change
                .diff
                .as_deref()
                .filter(|it| self.words.is_match(it))?;
            let mut files = diff::files(text).filter(|file| is_code(&file.change.path));
            files.find_map(|file| {
                // A line that is changed may stand under a condition that isn't.
                let names_it =
                    |hunk: &diff::Hunk| hunk.lines().any(|it| self.words.is_match(it.text));
                let hunk = file.hunks().find(names_it)?;
                let changed = hunk.lines().find(|line| line.kind == LineKind::Added);
                let line = changed.and_then(|line| line.new).or(Some(hunk.new_start));
                Some((file.change.path, line))
            })
        };
        let place = by_path.map(|&path| (path.into(), None)).or_else(in_diff);
        let subject = change.message.lines().next().unwrap_or_default();
        let what = match place {
            Some(_) => "changed code for",
            None if self.words.is_match(subject) => "is about",
            None => return None,
        };
        Some(Reason {
            text: format!("{what} `{}`, and the failure is only there", self.name),
            hunk: place.map(|(path, line)| HunkRef { path, line }),
            log_line: None,
            job: 0,
        })
    }
}
