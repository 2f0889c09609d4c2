//! The single conditions that a query is made of, and how each is written.

use std::fmt;

use model::Kind;

/// Each `word:` that the language knows, and what it looks at.
pub const FIELDS: [(&str, &str); 21] = [
    ("tag", "That tag"),
    ("is", "A kind of commit"),
    ("subject", "Text in the first line"),
    ("body", "Text after the first line"),
    ("author", "Text in the author's name"),
    ("reviewer", "Who approved it"),
    ("path", "Text in a changed path"),
    ("note", "Text in a note"),
    ("diff", "Text in an added or removed line"),
    ("added", "Text in an added line"),
    ("removed", "Text in a removed line"),
    ("file", "In that loaded file"),
    ("only", "In that loaded file and no other"),
    ("id", "The start of a hash"),
    ("ref", "Refers to a review or bug"),
    ("since", "Landed then or later, as in since:7d"),
    ("until", "Landed then or earlier"),
    ("range", "Between two releases or builds"),
    ("after", "Written on that date or later"),
    ("before", "Written earlier than that date"),
    ("row", "By position, as in row:10..20"),
];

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
pub enum Pattern {
    /// A space in it matches any run of white space, including a line break.
    Literal(String),
    Regex(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Text(Field, Pattern),
    Tag(String),
    TagPrefix(String),
    /// The author's whole name, so `author:=Ann` doesn't find Anne.
    Author(String),
    /// The start of a changed path, as in `path:^src/`.
    PathPrefix(String),
    /// A whole path, as in `path:=README`.
    Path(String),
    /// A path with `*` or `?` in it, and with its `^` if it has one.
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
}

impl Term {
    pub fn facet(&self) -> Option<Facet> {
        match self {
            Self::Tag(_) | Self::TagPrefix(_) => Some(Facet::Tags),
            Self::Author(_) | Self::Text(Field::Author, _) => Some(Facet::Authors),
            Self::PathPrefix(_) | Self::Path(_) => Some(Facet::Paths),
            Self::File(_) => Some(Facet::Files),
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
        match self {
            Self::Text(field, pattern) => {
                out.write_str(match field {
                    Field::Message => "",
                    Field::Subject => "subject:",
                    Field::Body => "body:",
                    Field::Author => "author:",
                    Field::Reviewer => "reviewer:",
                    Field::Path => "path:",
                    Field::Diff => "diff:",
                    Field::Added => "added:",
                    Field::Removed => "removed:",
                    Field::Note => "note:",
                })?;
                match pattern {
                    Pattern::Literal(text) => write!(out, "{}", Value(text)),
                    Pattern::Regex(source) => write!(out, "/{source}/"),
                }
            }
            Self::Tag(name) if name.contains(['[', ']', ',', '/', '*', '"']) => {
                write!(out, "tag:{}", Value(name))
            }
            Self::Tag(name) => write!(out, "[{name}]"),
            Self::TagPrefix(start) => write!(out, "[{start}*]"),
            Self::Author(name) => write!(out, "author:={}", Value(name)),
            Self::PathPrefix(start) => write!(out, "path:^{}", Value(start)),
            Self::Path(path) => write!(out, "path:={}", Value(path)),
            Self::PathGlob(glob) => write!(out, "path:{glob}"),
            Self::File(name) => write!(out, "file:{}", Value(name)),
            Self::Only(name) => write!(out, "only:{}", Value(name)),
            Self::Id(start) => write!(out, "id:{}", Value(start)),
            Self::Ref(name) => write!(out, "ref:{}", Value(name)),
            Self::Is(kind) => write!(out, "is:{}", kind.word()),
            Self::After(date) => write!(out, "after:{date}"),
            Self::Before(date) => write!(out, "before:{date}"),
            Self::Since(date) => write!(out, "since:{date}"),
            Self::Until(date) => write!(out, "until:{date}"),
            Self::Range(ends) => write!(out, "range:{}", Value(ends)),
            Self::Rows(first, last) => write!(out, "row:{first}..{last}"),
        }
    }
}

/// Text, in quotes unless it is sure to be read as it stands.
struct Value<'a>(&'a str);

impl fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_plain = |letter: char| letter.is_alphanumeric() || "._-/#+@".contains(letter);
        let text = self.0;
        if text.chars().all(is_plain) && !text.starts_with(['-', '/']) && text != "OR" {
            out.write_str(text)
        } else {
            write!(out, "\"{}\"", text.replace('"', "\"\""))
        }
    }
}
