//! Works out what is being typed at the caret, so that it can be completed.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    Field,
    Kind,
    Tag,
    /// A tag after `tag:a,`, where only its name is written.
    ListedTag,
    Author,
    File,
    OnlyFile,
    Path,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Completion {
    pub wanted: Wanted,
    /// What has been typed of the value.
    pub typed: String,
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
        span: caret - replaced.len()..caret,
    };
    if term.starts_with('[') {
        let open = &term[term.rfind('[')?..];
        return (!open.contains(']')).then(|| found(Wanted::Tag, &open[1..], open));
    }
    let Some((field, value)) = term.split_once(':') else {
        return (term.len() >= 2).then(|| found(Wanted::Field, term, term));
    };
    let wanted = match field.to_ascii_lowercase().as_str() {
        "tag" => match value.rsplit_once(',') {
            Some((_, last)) => return Some(found(Wanted::ListedTag, last, last)),
            None => Wanted::Tag,
        },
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
