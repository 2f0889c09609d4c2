//! Everything about how a set of files is being looked at. A link is a view and its files.

use serde::{Deserialize, Serialize};

use super::Address;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub query: String,
    pub order: Order,
    pub grouping: Grouping,
    pub all_open: bool,
    /// The rows that differ from `all_open`.
    pub toggled: Vec<Address>,
    /// The keys of folded headings.
    pub folded: Vec<String>,
    /// In the order made, so that the last can be undone.
    pub corrections: Vec<Correction>,
    /// A web address for the commits whose files name none.
    pub repository: String,
    /// A commit that is listed even if the filter hides it.
    pub commit: Option<Address>,
}

impl View {
    pub fn is_open(&self, address: &Address, has_body: bool) -> bool {
        (self.all_open && has_body) != self.toggled.contains(address)
    }
}

/// A person's word on whether a commit starts at a paragraph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub at: Address,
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
