//! What the worker gives the Share dialog.

use model::{Address, Mark, SentRanking};
use serde::{Deserialize, Serialize};

/// What the Share dialog makes its links from. Data that no link could hold is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShareData {
    pub all: Option<LinkData>,
    pub matching: Option<LinkData>,
    pub marks: Vec<SharedMark>,
    /// For the link's `View::ranking`.
    pub ranking: Option<SentRanking>,
    /// The matches that a bisection has cleared, if an excerpt would lack one of the commits that it built.
    pub cleared_from_outside: Vec<Address>,
    /// Some diffs were fetched one by one, so the files' URLs don't give them.
    pub has_fetched_diffs: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkData {
    pub data: String,
    /// How many commits the filter finds in this data, if they are not the ones that it finds here.
    pub other_matches: Option<usize>,
}

/// A mark on a loaded commit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedMark {
    pub address: Address,
    pub mark: Mark,
    /// It came in someone else's link, and hasn't been kept.
    pub is_sent: bool,
    /// The row that shows it, which is another commit's if its own has been joined to that.
    pub row: Address,
    pub matches: bool,
}

impl SharedMark {
    /// An excerpt holds joined commits as one, so there the mark goes by its row.
    pub fn for_link(&self, is_excerpt: bool) -> (Address, Mark) {
        let address = if is_excerpt { &self.row } else { &self.address };
        (address.clone(), self.mark.clone())
    }
}
