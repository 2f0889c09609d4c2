//! Works out what is being typed at the caret, so that it can be completed.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    Field,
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
    let Some((field, value)) = term.split_once(':') else {
        return (term.len() >= 2).then(|| found(Wanted::Field, term, term));
    };
    let following = |wanted, earlier: &str, typed| Completion {
        earlier: earlier.into(),
        ..found(wanted, typed, term)
    };
    let wanted = match field.to_ascii_lowercase().as_str() {
        "tag" => match value.rsplit_once(',').filter(|_| !value.starts_with('"')) {
            Some((earlier, last)) => return Some(following(Wanted::Tag, earlier, last)),
            None => Wanted::Tag,
        },
        "range" => {
            let value = value.trim_start_matches('"');
            let (earlier, last) = value.split_at(value.rfind("..").map_or(0, |dots| dots + 2));
            return Some(following(Wanted::Landmark, earlier, last));
        }
        "is" => Wanted::Kind,
        "author" => Wanted::Author,
        "file" => Wanted::File,
        "only" => Wanted::OnlyFile,
        "path" => Wanted::Path,
        _ => return None,
    };
    Some(found(
        wanted,
        value.trim_start_matches(['"', '^', '=']),
        term,
    ))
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
