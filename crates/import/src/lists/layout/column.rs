//! The columns that stand before and after a subject, and how one is taken off a line.

use std::sync::LazyLock;

use crate::{
    lists::{
        fields,
        git::decorations::{self, Decorated},
    },
    pattern::Pattern,
};

/// No date, name or other column is looked for further than this many bytes from a line's edge.
const WIDEST: usize = 200;
/// Words that join columns, as in `Fix it by @author in https://…`.
const JOINING_WORDS: [&str; 4] = ["by", "in", "on", "at"];

/// Columns are taken off both ends of a line, and what is left is the subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Start,
    End,
}

/// A line in two parts.
#[derive(Clone, Copy)]
pub struct Cut<'a> {
    pub edge: &'a str,
    pub rest: &'a str,
}

impl Side {
    /// Tabs stay, since they part columns.
    pub fn trim(self, text: &str) -> &str {
        match self {
            Self::Start => text.trim_start_matches(' '),
            Self::End => text.trim_end_matches(' '),
        }
    }

    fn cut(self, text: &str, length: usize) -> Cut<'_> {
        let (edge, rest) = match self {
            Self::Start => text.split_at(length),
            Self::End => (&text[text.len() - length..], &text[..text.len() - length]),
        };
        Cut { edge, rest }
    }

    pub fn cut_while(self, text: &str, wanted: impl Fn(char) -> bool) -> Cut<'_> {
        let rest = match self {
            Self::Start => text.trim_start_matches(wanted),
            Self::End => text.trim_end_matches(wanted),
        };
        self.cut(text, text.len() - rest.len())
    }

    fn strip<'a>(self, text: &'a str, literal: &str) -> Option<&'a str> {
        match self {
            Self::Start => text.strip_prefix(literal),
            Self::End => text.strip_suffix(literal),
        }
    }

    pub fn letter(self, text: &str) -> Option<char> {
        match self {
            Self::Start => text.chars().next(),
            Self::End => text.chars().next_back(),
        }
    }

    /// Cuts before the nearest `literal`. The brackets in a name such as `renovate[bot]` don't count.
    fn cut_before<'a>(self, text: &'a str, literal: &str) -> Option<Cut<'a>> {
        let counts = |&(at, _): &(usize, &str)| {
            !text[at..].starts_with("[bot]") && !text[..at + literal.len()].ends_with("[bot]")
        };
        let length = match self {
            Self::Start => text.match_indices(literal).find(counts)?.0,
            Self::End => text.len() - text.rmatch_indices(literal).find(counts)?.0 - literal.len(),
        };
        (length <= WIDEST).then(|| self.cut(text, length))
    }

    pub fn decoration(self, text: &str) -> Option<Decorated<'_>> {
        match self {
            Self::Start => decorations::at_start(self.trim(text)),
            Self::End => decorations::at_end(self.trim(text)),
        }
    }
}

/// A word processor turns some hyphens into dashes, and leaves others.
const DASHES: [&str; 3] = ["-", "–", "—"];

/// The punctuation between two columns, in the order in which it is met from the line's edge.
/// Each part is a mark, a tab, a run of spaces or a joining word.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gap(pub Vec<String>);

impl Gap {
    /// All the punctuation at the edge of `text`.
    pub fn at(side: Side, mut text: &str) -> Self {
        let mut parts = Vec::new();
        while let Some(letter) = side.letter(text).filter(|_| parts.len() < 8) {
            let cut = match letter {
                ' ' => side.cut_while(text, |letter| letter == ' '),
                _ if letter.is_alphanumeric() => side.cut_while(text, char::is_alphanumeric),
                _ => side.cut(text, letter.len_utf8()),
            };
            if letter.is_alphanumeric() && !JOINING_WORDS.contains(&cut.edge) {
                break;
            }
            parts.push(cut.edge.to_owned());
            text = cut.rest;
        }
        Self(parts)
    }

    /// Spaces are skipped however many there are, since columns may be padded.
    pub fn strip<'a>(&self, side: Side, mut text: &'a str) -> Option<&'a str> {
        for part in self.marks() {
            let mut forms = [part]
                .into_iter()
                .chain(DASHES.into_iter().filter(|_| DASHES.contains(&part)));
            text = forms.find_map(|form| side.strip(side.trim(text), form))?;
            if JOINING_WORDS.contains(&part) && side.letter(text).is_some_and(char::is_alphanumeric)
            {
                return None;
            }
        }
        Some(side.trim(text))
    }

    pub fn marks(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0
            .iter()
            .map(String::as_str)
            .filter(|part| !part.starts_with(' '))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Date,
    Hash,
    /// Subversion's `r123`.
    Revision,
    Email,
    Link,
    /// `@name`.
    Handle,
    /// A person's name of several words.
    Name(Until),
    /// A short name that only its place shows to be a person's.
    Login(Until),
    /// Tags and branches, as `%D` prints them.
    Refs(Until),
    /// Anything else, which is skipped.
    Other(Until),
}

/// Where a column of free text ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    Mark(&'static str),
    /// At the date, hash or e-mail address that follows it.
    NextValue,
    TwoWords,
}

impl Content {
    /// The kinds that are known by their look alone. A link may end in a hash, and seconds since
    /// 1970 look like one, so those are tried first.
    pub const EVIDENT: [Self; 6] = [
        Self::Link,
        Self::Date,
        Self::Hash,
        Self::Revision,
        Self::Email,
        Self::Handle,
    ];

    pub fn cut(self, side: Side, text: &str) -> Option<Cut<'_>> {
        let word = || side.cut_while(text, |letter| letter.is_alphanumeric() || letter == '_');
        match self {
            Self::Date => cut_date(side, text),
            Self::Hash => Some(word()).filter(|cut| fields::is_long_hash(cut.edge)),
            Self::Revision => {
                Some(word()).filter(|cut| cut.edge.strip_prefix('r').is_some_and(fields::is_number))
            }
            Self::Email => Some(cut_account(side, text)).filter(|cut| {
                let parts = cut.edge.split_once('@');
                parts.is_some_and(|(user, host)| {
                    !user.is_empty() && host.starts_with(char::is_alphabetic)
                })
            }),
            Self::Handle => Some(cut_account(side, text))
                .filter(|cut| cut.edge.len() > 1 && cut.edge.starts_with('@')),
            Self::Link => {
                let cut = side.cut_while(text, |letter| {
                    !letter.is_whitespace() && !"()<>[]|\",;".contains(letter)
                });
                (cut.edge.starts_with("https://") || cut.edge.starts_with("http://")).then_some(cut)
            }
            Self::Name(until) | Self::Login(until) | Self::Refs(until) | Self::Other(until) => {
                until.cut(side, text)
            }
        }
    }
}

/// An e-mail address or a handle. That of a bot has `[bot]` in it.
fn cut_account(side: Side, text: &str) -> Cut<'_> {
    let after_word = |text| {
        side.cut_while(text, |letter| {
            letter.is_alphanumeric() || "@.-_+".contains(letter)
        })
        .rest
    };
    let rest = after_word(text);
    let rest = side.strip(rest, "[bot]").map_or(rest, after_word);
    side.cut(text, text.len() - rest.len())
}

impl Until {
    fn cut(self, side: Side, text: &str) -> Option<Cut<'_>> {
        let after_word = |text| side.cut_while(side.trim(text), |letter| letter != ' ').rest;
        let rest = match self {
            // A spreadsheet quotes just those cells that hold its separator.
            Self::Mark("," | ";" | "\t") if side.letter(text) == Some('"') => {
                side.strip(side.cut_before(side.strip(text, "\"")?, "\"")?.rest, "\"")?
            }
            Self::Mark(mark) => side.cut_before(text, mark)?.rest,
            Self::TwoWords => after_word(after_word(text)),
            Self::NextValue => {
                std::iter::successors(Some(after_word(text)), |&rest| Some(after_word(rest)))
                    .take(5)
                    .find(|rest| {
                        [Content::Date, Content::Email, Content::Hash]
                            .iter()
                            .any(|kind| kind.cut(side, side.trim(rest)).is_some())
                    })?
            }
        };
        Some(side.cut(text, text.len() - rest.len()))
    }
}

/// A date in any of git's styles or as a spreadsheet shows it. What it means is `dates`' job.
fn cut_date(side: Side, text: &str) -> Option<Cut<'_>> {
    static DATE: LazyLock<String> = LazyLock::new(|| {
        let weekday = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? ";
        let month = "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
        let time = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?";
        let zone = r"(?:z| ?[+-]\d\d:?\d\d| utc| gmt)?";
        let days = [
            r"\d{4}[-/.]\d\d?[-/.]\d\d?".to_owned(),
            r"(?:\d\d?[-/]\d\d?[-/]|\d\d\.\d\d\.)\d\d(?:\d\d)?".to_owned(),
            format!(r"(?:{weekday})?\d\d?[ -]{month}[ -]\d\d(?:\d\d)?"),
            format!(r"(?:{weekday})?{month} +\d\d?(?: {time})?(?:,? \d{{4}})?"),
        ]
        .join("|");
        let ago = r"(?:\d+ (?:second|minute|hour|day|week|month|year)s?,? ){1,2}ago";
        format!(
            r"(?:(?:{days})(?:(?:,? |[t_]){time})?{zone}|{weekday}{time}{zone}|{ago}|1\d{{9}}(?: [+-]\d{{4}})?)"
        )
    });
    static AT_START: LazyLock<Pattern> =
        LazyLock::new(|| Pattern::new(format!(r"(?i-x)^{}\b", *DATE).leak()));
    static AT_END: LazyLock<Pattern> =
        LazyLock::new(|| Pattern::new(format!(r"(?i-x)\b{}$", *DATE).leak()));
    let pattern = if side == Side::Start {
        &AT_START
    } else {
        &AT_END
    };
    Some(side.cut(text, pattern.find(text)?.len()))
}

#[derive(Clone, Debug)]
pub struct Column {
    /// What stands between the column and the line's edge, or the column before it.
    pub gap: Gap,
    pub kind: Content,
}

/// A column's value on one line.
pub struct Taken<'a> {
    pub value: &'a str,
    /// The decoration that stood next to it, as `%d` prints one on some lines only.
    pub refs: Option<&'a str>,
    pub rest: &'a str,
}

impl Column {
    pub fn take<'a>(&self, side: Side, text: &'a str) -> Option<Taken<'a>> {
        let taken = |refs, text| {
            let cut = self.kind.cut(side, text)?;
            Some(Taken {
                value: cut.edge.trim(),
                refs,
                rest: cut.rest,
            })
        };
        let before_gap = || {
            let found = side.decoration(text)?;
            taken(Some(found.names), self.gap.strip(side, found.rest)?)
        };
        let Some(inner) = self.gap.strip(side, text) else {
            return before_gap();
        };
        match side.decoration(inner) {
            Some(found) => taken(Some(found.names), side.trim(found.rest)),
            None => taken(None, inner).or_else(before_gap),
        }
    }
}
