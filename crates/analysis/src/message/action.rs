//! Recognises the words with which a message says that it reverts, relands or merges.

use model::text::AnyOf;

use super::words::{Lowered, is_hex, is_identifier, leading, strip_prefix_any_case};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Revert,
    Reland,
}

/// A phrase such as `Revert`, `Partially back out` or `This relands` at the start of a text.
#[derive(Clone, Copy, Debug)]
pub struct Verb<'a> {
    pub action: Action,
    /// The phrase has a word such as "partially", so it covers only a part of a commit.
    pub partial: bool,
    /// The text after the phrase.
    pub rest: &'a str,
}

impl<'a> Verb<'a> {
    pub fn read(text: &'a str) -> Option<Self> {
        const MOST_WORDS: usize = 5;
        let mut partial = false;
        let mut text = text;
        for _ in 0..MOST_WORDS {
            let (word, mut rest) = split_word(text);
            let action = match Lowered::new(word).get() {
                b"revert" | b"reverts" | b"reverted" | b"reverting" | b"re-revert" | b"backout" => {
                    Action::Revert
                }
                b"back" | b"backs" | b"backed" | b"backing" => {
                    rest = after_word(rest, "out")?;
                    Action::Revert
                }
                // Databases also roll back and editors also undo, so these verbs count only when
                // they are followed by a commit's name or a quoted subject.
                b"roll" | b"rolls" | b"rolled" | b"rolling" => {
                    rest = after_word(rest, "back").filter(|rest| names_a_commit(rest))?;
                    Action::Revert
                }
                b"rollback" | b"undo" if names_a_commit(rest) => Action::Revert,
                b"unrevert" | b"un-revert" => Action::Reland,
                b"partial" | b"partially" | b"partly" | b"mostly" | b"largely" => {
                    partial = true;
                    text = rest.strip_prefix(' ')?;
                    continue;
                }
                b"this" | b"commit" | b"patch" | b"change" | b"also" | b"temporarily"
                | b"temporary" | b"speculatively" | b"speculative" | b"tentatively"
                | b"manually" | b"fully" | b"completely" => {
                    text = rest.strip_prefix(' ')?;
                    continue;
                }
                [b'r', b'e', b'-', stem @ ..] | [b'r', b'e', stem @ ..] if is_landing(stem) => {
                    Action::Reland
                }
                _ => return None,
            };
            // In `revert.c`, `revert_all`, `revert()` and `revert/cherry-pick` the word is part of
            // a name, not a verb.
            let is_name = match rest.as_bytes() {
                [b'.', next, ..] => next.is_ascii_alphanumeric(),
                [b'(', b')', ..] | [b':', b':', ..] | [b'_' | b'/' | b'0'..=b'9', ..] => true,
                _ => false,
            };
            return (!is_name).then_some(Self {
                action,
                partial,
                rest,
            });
        }
        None
    }

    /// The verb of a remark such as `(reverts abc1234)` or `(reland of #12)` at a subject's end.
    pub fn in_last_remark(subject: &'a str) -> Option<Self> {
        let (before, remark) = subject.strip_suffix(')')?.rsplit_once('(')?;
        // The forge may have added the pull request's number after the remark.
        let remark = match remark.starts_with('#') {
            true => before.strip_suffix(") ")?.rsplit_once('(')?.1,
            false => remark,
        };
        Self::read(remark).filter(|verb| names_a_commit(verb.rest))
    }
}

fn is_landing(stem: &[u8]) -> bool {
    matches!(
        stem,
        b"land"
            | b"lands"
            | b"landed"
            | b"landing"
            | b"apply"
            | b"applies"
            | b"applied"
            | b"applying"
            | b"commit"
            | b"commits"
            | b"committed"
            | b"committing"
            | b"commiting"
            | b"submit"
            | b"submits"
            | b"submitted"
            | b"submitting"
    )
}

/// Splits the text after its first word.
fn split_word(text: &str) -> (&str, &str) {
    text.split_at(leading(text, |byte| byte.is_ascii_alphabetic() || byte == b'-').len())
}

fn after_word<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    let (word, rest) = split_word(text.strip_prefix(' ')?);
    word.eq_ignore_ascii_case(wanted).then_some(rest)
}

fn names_a_commit(text: &str) -> bool {
    let text = text.trim_start_matches([' ', ':']);
    let text = text.strip_prefix("of ").unwrap_or(text);
    let text = text.strip_prefix("commit ").unwrap_or(text);
    text.starts_with(['"', '“'])
        || is_identifier(leading(text, |byte| {
            byte.is_ascii_alphanumeric() || byte == b'#'
        }))
}

/// Whether the subject is one that git or a code host such as GitHub writes for a merge.
pub fn is_merge(subject: &str) -> bool {
    if subject.starts_with_any(&["Auto merge of #", "Rollup merge of #"]) {
        return true;
    }
    if let Some(rest) = subject.strip_prefix("Merged ") {
        return rest.starts_with("in ") && rest.contains("(pull request #");
    }
    let Some(rest) = strip_prefix_any_case(subject, "merge ") else {
        return false;
    };
    let mut words = rest.split(' ');
    let [first, second, third] = [(); 3].map(|()| words.next().unwrap_or_default());
    let is_branch = |word: &str| {
        matches!(
            word.trim_matches('\''),
            "master" | "main" | "trunk" | "develop" | "upstream"
        ) || word.starts_with_any(&["origin/", "upstream/", "refs/"])
            || (word.len() >= 7 && is_hex(word))
    };
    match first {
        "pull" => second == "request",
        "remote-tracking" | "remote" => second.starts_with("branch"),
        "branch" | "branches" | "tag" | "tags" | "commit" => {
            second.starts_with(['\'', '"'])
                || is_branch(second)
                || (first == "branch" && third == "into" && second.contains(['/', '-']))
        }
        "PR" => is_identifier(second.trim_end_matches(':')),
        "changes" => second == "from" && third == "topic",
        // Gerrit writes `Merge "Subject"`, sometimes followed by `into BRANCH`.
        _ if first.starts_with('"') => matches!(
            rest.split('"').collect::<Vec<_>>()[..],
            [_, _, after] if after.is_empty() || after.starts_with(" into ")
        ),
        _ => {
            (first.starts_with('#') && is_identifier(first.trim_end_matches(':')))
                || first.contains("://")
                || (is_branch(first) && matches!(second, "" | "into" | "branch"))
                || (second == "(PR" && third.starts_with('#'))
        }
    }
}
