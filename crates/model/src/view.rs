//! Everything about how a set of files is being looked at. A link is a view and its files.

use serde::{Deserialize, Serialize};

use super::{Address, Aside, FailureView, LinkPattern, LogSource, Place, SentRanking};
use crate::gate;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub query: String,
    /// The filter in force while `query` is half typed, or has some other error.
    pub last_good_query: String,
    pub order: Order,
    pub grouping: Grouping,
    pub all_open: bool,
    /// The rows that are open although `all_open` is false, or closed although it is true.
    pub toggled: Vec<Address>,
    /// The keys of folded headings.
    pub folded: Vec<String>,
    /// The keys of headings that have been opened, of those that start folded.
    pub unfolded: Vec<String>,
    /// In the order made, so that the last can be undone.
    pub corrections: Vec<Correction>,
    /// The URL of the repository, for commits whose files name none.
    pub repository: String,
    pub link_patterns: Vec<LinkPattern>,
    /// What release notes would leave out, and has been switched back on.
    pub in_notes: Vec<Aside>,
    /// A commit that is listed even if the filter hides it.
    pub commit: Option<Address>,
    pub failure: FailureView,
    /// A ranking that came in a link or a saved file. It is shown while there is no log to rank by.
    pub ranking: Option<SentRanking>,
}

impl View {
    /// The keys of a ranking's headings that start folded.
    pub const UNLIKELY: &str = "rank:unlikely";
    pub const CLEARED: &str = "rank:cleared";

    /// Opens those headings, if the list is a ranking.
    pub fn unfold_ranking(&mut self) {
        if self.order == Order::Suspects {
            self.unfolded = vec![Self::UNLIKELY.into(), Self::CLEARED.into()];
        }
    }

    /// Fills in each of this view's fields that has its default with the value from `under`.
    pub fn over(self, under: Self) -> Self {
        fn either<T: Default + PartialEq>(over: T, under: T) -> T {
            if over == T::default() { under } else { over }
        }
        Self {
            query: either(self.query, under.query),
            last_good_query: either(self.last_good_query, under.last_good_query),
            order: either(self.order, under.order),
            grouping: either(self.grouping, under.grouping),
            all_open: self.all_open || under.all_open,
            toggled: either(self.toggled, under.toggled),
            folded: either(self.folded, under.folded),
            unfolded: either(self.unfolded, under.unfolded),
            corrections: either(self.corrections, under.corrections),
            repository: either(self.repository, under.repository),
            link_patterns: either(self.link_patterns, under.link_patterns),
            in_notes: either(self.in_notes, under.in_notes),
            commit: self.commit.or(under.commit),
            // Rule-outs and answers go with the ranking that they are about.
            failure: match self.ranking.is_none() && self.failure == FailureView::default() {
                true => under.failure.without_sources(),
                false => self.failure,
            },
            ranking: self.ranking.or(under.ranking),
        }
    }

    /// The view for the address bar, a link or a saved file. It needs `last_good_query` only if the
    /// query has an error.
    pub fn to_share(&self, query_has_error: bool) -> Self {
        let mut view = self.clone();
        if !query_has_error {
            view.last_good_query.clear();
        }
        let is_secret = |log: &mut _| matches!(log, LogSource::Url(url) if gate::holds_secret(url));
        for source in view.failure.sources_mut() {
            source.take_if(is_secret);
        }
        view
    }

    pub fn is_open(&self, address: &Address, has_body: bool) -> bool {
        (self.all_open && has_body) != self.toggled.contains(address)
    }
}

/// A person's decision that a commit does, or doesn't, start at a paragraph.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub at: Place,
    pub starts: bool,
}

/// One of a few options, with a word for links and a label for people.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &[(Self, &str, &str)];

    fn word(self) -> &'static str {
        let row = Self::ALL.iter().find(|row| row.0 == self);
        row.map_or("", |row| row.1)
    }

    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|row| row.1 == word).map(|row| row.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    #[default]
    File,
    Reversed,
    Newest,
    Oldest,
    /// The likeliest culprit first. Without a ranking, it is the same as `File`.
    Suspects,
}

impl Order {
    pub fn is_by_date(self) -> bool {
        matches!(self, Self::Newest | Self::Oldest)
    }
}

impl Choice for Order {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::File, "file", "As in file"),
        (Self::Reversed, "reversed", "Reversed"),
        (Self::Newest, "newest", "Newest first"),
        (Self::Oldest, "oldest", "Oldest first"),
        (Self::Suspects, "suspects", "Likeliest first"),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Grouping {
    #[default]
    File,
    Day,
    Tag,
    Author,
}

impl Choice for Grouping {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::File, "file", "File"),
        (Self::Day, "day", "Day"),
        (Self::Tag, "tag", "Tag"),
        (Self::Author, "author", "Author"),
    ];
}
