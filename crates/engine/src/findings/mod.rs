//! What a view finds in the library: the commits that match its query, and the suspects for a failure.

mod bisection;
mod matches;
mod missing_diffs;
mod suspects;
mod unread;

use std::{mem, rc::Rc};

use import::run::Diagnosis;
use model::{Address, View};
use protocol::query::QueryError;

use crate::{
    library::{Library, LibraryRevisions, Marks, OpenRepository, what_is_missing},
    memo::{Memo, Revision, Tracked},
    search::{self, Search},
    store::{CommitIndex, Store},
    timeline::Timeline,
};
use matches::Matches;
use unread::Unread;

pub use missing_diffs::{MissingDiff, diffs_to_fetch, missing_diffs};
pub use suspects::{Blame, Suspects, key_failure};

#[derive(Default)]
pub struct Findings {
    pub matches: Matches,
    /// `None` if no log is loaded.
    pub diagnosis: Tracked<Option<Rc<Diagnosis>>>,
    /// Kept for as long as the library's rows stay the same.
    pub suspects: Memo<Revision, Suspects>,
    /// Made from the matches and the diagnosis.
    pub unread: Memo<(Revision, Revision), Unread>,
}

/// The findings, with the library and the view that they are about. Drawing and exporting read this.
#[derive(Clone, Copy)]
pub struct Results<'a> {
    pub store: &'a Store,
    pub timeline: &'a Timeline,
    pub marks: &'a Marks,
    pub revisions: LibraryRevisions,
    pub view: &'a View,
    pub matches: &'a Matches,
    pub search: &'a Search,
    /// `None` if no log is loaded.
    pub diagnosis: Option<&'a Diagnosis>,
    pub suspects: &'a Suspects,
    pub repository: Option<&'a OpenRepository>,
    pub unread: &'a Memo<(Revision, Revision), Unread>,
}

impl Findings {
    /// Ranks for as long as `has_time` allows.
    pub fn rank(&mut self, library: &Library, view: &View, has_time: impl FnMut() -> bool) {
        self.suspects
            .refresh_ranking(library, &self.diagnosis, view, has_time);
    }

    /// The search must have been started.
    pub fn find_unread(&mut self, library: &Library, view: &View) {
        let (inputs, mut unread) = (
            (self.matches.revision, self.diagnosis.revision()),
            mem::take(&mut self.unread),
        );
        unread.refresh(inputs, || Unread::of(self.results(library, view)));
        self.unread = unread;
    }

    pub fn results<'a>(&'a self, library: &'a Library, view: &'a View) -> Results<'a> {
        Results {
            store: &library.store,
            timeline: &library.timeline,
            marks: &library.marks,
            revisions: library.revisions(),
            view,
            matches: &self.matches,
            search: &self.matches.search,
            diagnosis: self.diagnosis.as_deref(),
            suspects: &self.suspects,
            repository: library.open_repository(),
            unread: &self.unread,
        }
    }
}

impl Results<'_> {
    /// The row that has this commit, even while its file is still being loaded.
    pub fn row_at(self, address: &Address) -> Option<CommitIndex> {
        self.timeline.find_or_scan(self.store, address)
    }

    pub fn has_filter(self) -> bool {
        !self.matches.in_force.trim().is_empty()
    }

    /// Those of the rows that match, in the same order.
    pub fn matches_among(self, rows: &[CommitIndex]) -> Vec<CommitIndex> {
        let rows = rows.iter().copied();
        rows.filter(|&row| self.search.matches(row)).collect()
    }

    pub fn addresses_of_matches(self, is_wanted: impl Fn(CommitIndex) -> bool) -> Vec<Address> {
        let rows = self.search.found.iter().filter(|&&row| is_wanted(row));
        rows.map(|&row| self.store.entry(row).address()).collect()
    }

    /// All the rows, whether or not they match.
    pub fn likeliest_first(self) -> Vec<CommitIndex> {
        let mut rows = self.timeline.rows.clone();
        self.suspects.sort(&mut rows);
        rows
    }

    /// Why an export may lack commits, in a sentence or two for each reason.
    pub fn what_is_missing(self) -> Vec<String> {
        let mut reasons = what_is_missing(self.store, self.timeline);
        reasons.extend(self.unread.gap());
        reasons
    }

    pub fn caveat(self) -> Option<String> {
        (self.unread.caveat(self))
            .or_else(|| search::caveat(&self.matches.query, self.store, self.timeline))
    }

    /// The query's error, or else a better query to try, or else its caveat.
    pub fn check_query(self) -> Result<Option<String>, QueryError> {
        if let Some(error) = &self.matches.error {
            return Err(error.clone());
        }
        let guess = self.matches.guesses.good.first();
        let guess = guess.map(|it| format!("{} Try {}", it.reading.explanation(), it.query));
        Ok(match (self.caveat(), guess) {
            (Some(why), Some(guess)) if self.search.is_undecided => Some(format!("{why} {guess}")),
            (caveat, guess) => guess.or(caveat),
        })
    }
}
