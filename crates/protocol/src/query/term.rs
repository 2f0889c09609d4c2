//! The single conditions that a query is made of, and how each is written.

use std::fmt;

use model::Kind;

use super::Keyword;
use crate::repository::Detail;

/// The part of a commit that text is looked for in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Message,
    Subject,
    Body,
    Author,
    Reviewer,
    Path,
    Diff,
    Added,
    Removed,
    Note,
}

impl Field {
    pub fn is_in_diff(self) -> bool {
        matches!(self, Self::Diff | Self::Added | Self::Removed)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum SearchText {
    /// A space in it matches any run of white space, including a line break.
    Literal(String),
    Regex(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Text(Field, SearchText),
    Tag(String),
    TagPrefix(String),
    /// The author's whole name, so `author:=Ann` doesn't find Anne.
    Author(String),
    /// The start of a changed path, as in `path:^src/`.
    PathPrefix(String),
    /// A whole path, as in `path:=README`.
    Path(String),
    /// A path with `*`, `?` or `[` in it, as it was typed.
    PathGlob(String),
    File(String),
    Only(String),
    Id(String),
    Ref(String),
    Is(Kind),
    /// The date as it was typed. The search reads it, as it does a regular expression.
    After(String),
    Before(String),
    Since(String),
    Until(String),
    /// A landmark, or two with `..` between them.
    Range(String),
    /// Counted from 1, both ends included.
    Rows(u32, u32),
}

/// The lists beside the timeline in which a click on a second value widens the query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facet {
    Tags,
    Authors,
    Paths,
    Files,
    Releases,
}

impl Term {
    /// `None` unless it looks at a commit's paths or its diff.
    pub fn detail_needed(&self) -> Option<Detail> {
        match self {
            Self::Text(field, _) if field.is_in_diff() => Some(Detail::Diffs),
            Self::Text(Field::Path, _)
            | Self::PathPrefix(_)
            | Self::Path(_)
            | Self::PathGlob(_) => Some(Detail::Paths),
            _ => None,
        }
    }

    /// `None` for text that is looked for in the whole message.
    pub fn keyword(&self) -> Option<Keyword> {
        self.written().0
    }

    /// Its keyword, and what follows the colon.
    fn written(&self) -> (Option<Keyword>, String) {
        let (keyword, value) = match self {
            Self::Text(field, SearchText::Literal(text)) => {
                return (Keyword::for_text_in(*field), quoted(text));
            }
            Self::Text(field, SearchText::Regex(source)) => {
                return (Keyword::for_text_in(*field), format!("/{source}/"));
            }
            Self::Tag(name) => (Keyword::Tag, quoted(name)),
            Self::TagPrefix(start) => (Keyword::Tag, format!("{start}*")),
            Self::Author(name) => (Keyword::Author, format!("={}", quoted(name))),
            Self::PathPrefix(start) => (Keyword::Path, format!("^{}", quoted(start))),
            Self::Path(path) => (Keyword::Path, format!("={}", quoted(path))),
            Self::PathGlob(glob) => (Keyword::Path, glob.clone()),
            Self::File(name) => (Keyword::File, quoted(name)),
            Self::Only(name) => (Keyword::Only, quoted(name)),
            Self::Id(start) => (Keyword::Id, quoted(start)),
            Self::Ref(name) => (Keyword::Ref, quoted(name)),
            Self::Is(kind) => (Keyword::Is, kind.word().into()),
            Self::After(date) => (Keyword::After, quoted(date)),
            Self::Before(date) => (Keyword::Before, quoted(date)),
            Self::Since(date) => (Keyword::Since, quoted(date)),
            Self::Until(date) => (Keyword::Until, quoted(date)),
            Self::Range(ends) => (Keyword::Range, quoted(ends)),
            Self::Rows(first, last) => (Keyword::Row, format!("{first}..{last}")),
        };
        (Some(keyword), value)
    }

    pub fn facet(&self) -> Option<Facet> {
        match self {
            Self::Tag(_) | Self::TagPrefix(_) => Some(Facet::Tags),
            Self::Author(_) | Self::Text(Field::Author, _) => Some(Facet::Authors),
            Self::PathPrefix(_) | Self::Path(_) => Some(Facet::Paths),
            Self::File(_) => Some(Facet::Files),
            Self::Range(_) => Some(Facet::Releases),
            _ => None,
        }
    }

    /// Whether it chooses a stretch of the timeline.
    pub fn is_stretch(&self) -> bool {
        matches!(
            self,
            Self::After(_)
                | Self::Before(_)
                | Self::Since(_)
                | Self::Until(_)
                | Self::Range(_)
                | Self::Rows(..)
        )
    }
}

/// Written so that it reads back as the same term.
impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self, self.written()) {
            (Self::Tag(name), _) if !name.contains(['[', ']', ',', '/', '*', '"']) => {
                write!(out, "[{name}]")
            }
            (Self::TagPrefix(_), (_, value)) => write!(out, "[{value}]"),
            (_, (Some(keyword), value)) => write!(out, "{}:{value}", keyword.name()),
            (_, (None, value)) => out.write_str(&value),
        }
    }
}

/// The text, in quotes unless it is sure to be read as it stands.
fn quoted(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "._-/#+@".contains(letter);
    match text.chars().all(is_plain) && !text.starts_with(['-', '/']) && text != "OR" {
        true => text.into(),
        false => format!("\"{}\"", text.replace('"', "\"\"")),
    }
}
