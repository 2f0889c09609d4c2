//! The one table of the query's keywords, such as `author:`. Parsing, writing and completing all
//! take their names from here.

use super::{Field, Term, Wanted};

/// What follows a keyword's colon, and so how it is parsed.
#[derive(Clone, Copy)]
pub(super) enum Takes {
    /// A word, a quoted phrase or a `/regular expression/`, to look for in this field.
    Text(Field),
    /// A word or a quoted phrase, from which this function makes the term.
    Value(fn(String) -> Term),
    /// Tags, with commas between them.
    Tags,
    /// Kinds of commit, with commas between them.
    Kinds,
    /// One position, or two with `..` between them.
    Positions,
}

/// Makes the enum and its methods from the table, so that they can't disagree.
macro_rules! keywords {
    ($($variant:ident: $name:literal, $takes:expr, $wanted:expr, $meaning:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Keyword { $($variant),* }

        impl Keyword {
            /// In the order that they are offered.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As it is typed, without the colon.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// A few words on what it finds.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning),* }
            }

            pub(super) fn takes(self) -> Takes {
                use Takes::*;
                match self { $(Self::$variant => $takes),* }
            }

            /// What its value is completed from, if anything.
            pub(super) fn completes(self) -> Option<Wanted> {
                match self { $(Self::$variant => $wanted),* }
            }
        }
    };
}

// Each row has the name, what follows the colon, what completes that, and the meaning.
keywords! {
    Tag:      "tag",      Tags,                  Some(Wanted::Tag),      "That tag";
    Is:       "is",       Kinds,                 Some(Wanted::Kind),     "A kind of commit";
    Subject:  "subject",  Text(Field::Subject),  None,                   "Text in the first line";
    Body:     "body",     Text(Field::Body),     None,                   "Text after the first line";
    Author:   "author",   Text(Field::Author),   Some(Wanted::Author),   "Text in the author's name";
    Reviewer: "reviewer", Text(Field::Reviewer), None,                   "Who approved it";
    Path:     "path",     Text(Field::Path),     Some(Wanted::Path),     "Text in a changed path";
    Note:     "note",     Text(Field::Note),     None,                   "Text in a note";
    Diff:     "diff",     Text(Field::Diff),     None,                   "Text in an added or removed line";
    Added:    "added",    Text(Field::Added),    None,                   "Text in an added line";
    Removed:  "removed",  Text(Field::Removed),  None,                   "Text in a removed line";
    File:     "file",     Value(Term::File),     Some(Wanted::File),     "In that loaded file";
    Only:     "only",     Value(Term::Only),     Some(Wanted::OnlyFile), "In that loaded file and no other";
    Id:       "id",       Value(Term::Id),       None,                   "The start of a hash";
    Ref:      "ref",      Value(Term::Ref),      None,                   "Refers to a review or bug";
    Since:    "since",    Value(Term::Since),    None,                   "Landed then or later, as in since:7d";
    Until:    "until",    Value(Term::Until),    None,                   "Landed then or earlier";
    Range:    "range",    Value(Term::Range),    Some(Wanted::Landmark), "Between two releases or builds";
    After:    "after",    Value(Term::After),    None,                   "Written on that date or later";
    Before:   "before",   Value(Term::Before),   None,                   "Written earlier than that date";
    Row:      "row",      Positions,             None,                   "By position, as in row:10..20";
}

impl Keyword {
    /// The keyword with this name, in any letter case.
    pub(super) fn named(name: &str) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|keyword| keyword.name().eq_ignore_ascii_case(name))
    }

    /// `None` for the whole message, which is searched without a keyword.
    pub(super) fn for_text_in(field: Field) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|keyword| matches!(keyword.takes(), Takes::Text(own) if own == field))
    }
}
