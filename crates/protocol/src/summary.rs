//! What a search says about the whole list: counts, facets and the overview.

use std::rc::Rc;

use model::{Excerpt, FileRef, Kind, Problem, Verdict, counted};
use serde::{Deserialize, Serialize};

use super::{Chip, Colour, Overview};
use crate::{query::QueryError, repository::ToRead};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The text that was asked for. If it has an error, the counts are those of the last good one.
    pub query: String,
    pub error: Option<QueryError>,
    /// Why a query with no error may still not find what its writer wants.
    pub caveat: Option<String>,
    /// If nothing matches: other readings of the query, which find something.
    pub guesses: Vec<Guess>,
    pub matches: usize,
    pub total: usize,
    pub gist: Gist,
    pub reviewed: Reviewed,
    /// How many rows have a mark that came in a link.
    pub sent_marks: usize,
    /// The ranking's conclusion, while there is a failure or a ranking from a link.
    pub verdict: Option<Verdict>,
    pub diffs_to_fetch: Option<DiffsToFetch>,
    pub to_read: ToRead,
    pub has_dates: bool,
    /// Some times would read differently in UTC.
    pub has_local_times: bool,
    pub has_authors: bool,
    pub has_diffs: bool,
    /// Some file names no repository.
    pub wants_repository: bool,
    pub files: Rc<Vec<FileSummary>>,
    /// The kinds to list, with their counts.
    pub kinds: Vec<(Kind, usize)>,
    /// In the order of `List::ALL`.
    pub lists: [Rc<FacetList>; List::ALL.len()],
    pub overview: Rc<Overview>,
    /// The loaded excerpts, each with its number of rows.
    pub excerpts: Vec<(Excerpt, usize)>,
    /// How many commits the user has marked, in any file.
    pub own_marks: usize,
    /// All the commits as a link's data, if they are wanted in the page's URL and few enough for it.
    pub data: Option<String>,
}

/// What the matches are, in one line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gist {
    /// As in "2 to 5 Mar 2026".
    pub span: Option<String>,
    pub lately: Vec<Lately>,
    /// The commonest, first.
    pub tags: Vec<FacetValue>,
    /// The commonest guesses for untagged commits, where there are too few leading tags.
    pub components: Vec<Chip>,
    /// The kinds that deserve a look, such as reverts, with their counts.
    pub notable: Vec<(Kind, usize)>,
    /// Some would be hidden by "Net changes".
    pub has_cancelled: bool,
}

/// A stretch at the end of the matches' span, and the term that narrows to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lately {
    pub label: String,
    pub term: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    pub reading: Reading,
    pub query: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reading {
    BracketsAsText,
    EitherPath,
    InPaths,
    InDiffs,
    RowsBetween,
}

impl Reading {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::BracketsAsText => {
                "Square brackets name a tag, and no commit has that one. In quotes they are text."
            }
            Self::EitherPath => "A comma is a part of a path. For either path, use OR.",
            Self::InPaths => "No message matches, but changed paths do.",
            Self::InDiffs => "No message matches, but diffs do.",
            Self::RowsBetween => {
                "The rows between its ends can be listed, but may differ from git's range."
            }
        }
    }
}

/// How many commits the user has ticked. A sender's ticks don't count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reviewed {
    pub ticked: usize,
    pub of: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileSummary {
    pub file: FileRef,
    pub url: Option<String>,
    pub format: String,
    /// A line that tells it apart, if another loaded file came under the same name.
    pub description: Option<String>,
    pub total: usize,
    pub matches: usize,
    /// The matches that no other file has.
    pub only_here: usize,
    /// Those of them that no other file has under another hash either.
    pub unpicked: usize,
    pub excerpt: Option<Excerpt>,
    /// Why commits are missing from it.
    pub gap: Option<Problem>,
}

impl FileSummary {
    pub fn extent(&self) -> Extent {
        Extent::of(self.gap.is_some(), self.excerpt.is_some())
    }
}

/// Whether a list is all there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Extent {
    Whole,
    Excerpt,
    Incomplete,
    IncompleteExcerpt,
}

impl Extent {
    pub fn of(has_gap: bool, is_excerpt: bool) -> Self {
        match (has_gap, is_excerpt) {
            (false, false) => Self::Whole,
            (false, true) => Self::Excerpt,
            (true, false) => Self::Incomplete,
            (true, true) => Self::IncompleteExcerpt,
        }
    }

    pub fn has_gap(self) -> bool {
        matches!(self, Self::Incomplete | Self::IncompleteExcerpt)
    }

    pub fn is_excerpt(self) -> bool {
        matches!(self, Self::Excerpt | Self::IncompleteExcerpt)
    }

    pub fn word(self) -> Option<&'static str> {
        match self {
            Self::Whole => None,
            Self::Excerpt => Some("excerpt"),
            Self::Incomplete => Some("incomplete"),
            Self::IncompleteExcerpt => Some("incomplete excerpt"),
        }
    }

    /// As in "100 commits, incomplete".
    pub fn count(self, commits: usize) -> String {
        let word = self.word().map(|word| format!(", {word}"));
        counted(commits, "commit") + &word.unwrap_or_default()
    }
}

/// The facets that can be too long to show whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Tags,
    Authors,
    Paths,
    Releases,
}

impl List {
    pub const ALL: [Self; 4] = [Self::Tags, Self::Authors, Self::Paths, Self::Releases];

    pub fn term(self, name: &str) -> crate::query::Term {
        use crate::query::Term;
        match self {
            Self::Tags => Term::Tag(name.into()),
            Self::Authors => Term::Author(name.into()),
            Self::Paths if name.ends_with('/') => Term::PathPrefix(name.into()),
            Self::Paths => Term::Path(name.into()),
            Self::Releases => Term::Range(name.into()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListOptions {
    pub search: String,
    /// How many values to show beyond the first few.
    pub more: usize,
    /// The folders that are open in the tree of paths, each with its own `more`.
    pub open: Vec<(String, usize)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FacetList {
    pub values: Vec<FacetValue>,
    /// How many more values match the text in the facet's search box.
    pub unlisted: usize,
    pub distinct: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FacetValue {
    pub name: String,
    /// `None` for a release whose commits the files don't decide.
    pub count: Option<usize>,
    pub colour: Option<Colour>,
    /// What an open folder holds.
    pub inside: Option<FacetList>,
}

/// How many of the top suspects have no diff, and the host that could give theirs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffsToFetch {
    pub host: String,
    pub count: usize,
}
