//! Works out what is being typed at the caret, so that it can be completed.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Keyword;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    Keyword,
    Kind,
    Tag,
    Author,
    File,
    OnlyFile,
    Path,
    Landmark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Completion {
    pub wanted: Wanted,
    /// What has been typed of the value.
    pub typed: String,
    /// The values before it in the same term: `a,b` in `tag:a,b,c`, or `v1..` in `range:v1..v2`.
    pub earlier: String,
    /// The text that a chosen suggestion replaces.
    pub span: Range<usize>,
}

pub fn completion_at(text: &str, caret: usize) -> Option<Completion> {
    let (before, after) = text.split_at_checked(caret)?;
    if after.starts_with(|next: char| !next.is_whitespace() && next != ')') {
        return None;
    }
    let term = last_term(before).trim_start_matches(['(', '-']);
    let found = |wanted, typed: &str, replaced: &str| Completion {
        wanted,
        typed: typed.into(),
        earlier: String::new(),
        span: caret - replaced.len()..caret,
    };
    if term.starts_with('[') {
        let open = &term[term.rfind('[')?..];
        return (!open.contains(']')).then(|| found(Wanted::Tag, &open[1..], open));
    }
    let Some((name, value)) = term.split_once(':') else {
        return (term.len() >= 2).then(|| found(Wanted::Keyword, term, term));
    };
    let following = |wanted, earlier: &str, typed| Completion {
        earlier: earlier.into(),
        ..found(wanted, typed, term)
    };
    let wanted = Keyword::named(name)?.completes()?;
    Some(match (wanted, value.rsplit_once(',')) {
        (Wanted::Tag, Some((earlier, last))) if !value.starts_with('"') => {
            following(wanted, earlier, last)
        }
        (Wanted::Landmark, _) => {
            let value = value.trim_start_matches('"');
            let (earlier, last) = value.split_at(value.rfind("..").map_or(0, |dots| dots + 2));
            following(wanted, earlier, last)
        }
        _ => found(wanted, value.trim_start_matches(['"', '^', '=']), term),
    })
}

/// The text after the last space that is outside quotes and brackets.
fn last_term(text: &str) -> &str {
    let (mut start, mut quoted, mut bracketed) = (0, false, false);
    for (at, letter) in text.char_indices() {
        match letter {
            '"' => quoted = !quoted,
            '[' | ']' if !quoted => bracketed = letter == '[',
            ' ' if !quoted && !bracketed => start = at + 1,
            _ => {}
        }
    }
    &text[start..]
}
