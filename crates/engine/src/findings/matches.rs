//! The search for a view's query. It starts again when the query or the library changes.

use std::mem;

use model::View;
use protocol::query::{self, Query, QueryError};

use crate::{
    library::{Library, LibraryRevisions},
    memo::Revision,
    search::{Guesses, Search},
};

#[derive(Default)]
pub struct Matches {
    /// The state of the library that is being searched.
    library: Option<LibraryRevisions>,
    typed: String,
    pub error: Option<QueryError>,
    /// The text that is searched for: what was typed or, if that has an error, the last good query.
    pub in_force: String,
    pub query: Query,
    pub(super) search: Search,
    /// The queries that may have been meant. They are tried only if the search finds nothing.
    pub guesses: Guesses,
    /// Advances each time that a search starts.
    pub revision: Revision,
}

impl Matches {
    /// Searches for as long as `has_time` allows, and returns whether the search is over.
    pub fn refresh(
        &mut self,
        library: &Library,
        view: &View,
        mut has_time: impl FnMut() -> bool,
    ) -> bool {
        let is_same_library = self.library == Some(library.revisions());
        let is_same_query = self.typed == view.query
            && (self.error.is_none() || self.in_force == view.last_good_query);
        if !(is_same_library && is_same_query) {
            let last = mem::replace(self, Self::start(library, view));
            if is_same_library && self.query.narrows(&last.query) {
                self.search.start_from(last.search);
            }
            self.revision.advance();
        }
        let (store, timeline) = (&library.store, &library.timeline);
        self.search.run(store, timeline, &mut has_time);
        self.search.is_done()
            && (self.search.counts.all > 0 || self.guesses.run(store, timeline, has_time))
    }

    fn start(library: &Library, view: &View) -> Self {
        let (store, timeline) = (&library.store, &library.timeline);
        let start = |text: &str| {
            let query = query::parse(text)?;
            Search::new(&query, store, timeline).map(|search| (query, search))
        };
        let asked = start(&view.query);
        let error = asked.as_ref().err().cloned();
        let (query, search) = (asked.or_else(|_| start(&view.last_good_query)))
            .unwrap_or_else(|_| (Query::default(), Search::for_everything(timeline)));
        let (in_force, guesses) = match error {
            None => (
                &view.query,
                Guesses::new(&view.query, &query, store, timeline),
            ),
            Some(_) => (&view.last_good_query, Guesses::default()),
        };
        Self {
            library: Some(library.revisions()),
            typed: view.query.clone(),
            error,
            in_force: in_force.clone(),
            query,
            search,
            guesses,
            revision: Revision::default(),
        }
    }
}
