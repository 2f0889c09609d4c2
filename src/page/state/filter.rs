//! The filter and the facets, whose clicks all edit the filter's text.

use std::rc::Rc;

use super::State;
use crate::{
    model::View,
    page::overview,
    protocol::{List, ListOptions, Suggestion, Target},
    query::{self, Completion, SelectedTerms, Term},
};

/// How many values "Show more" adds to a facet.
const MORE_VALUES: usize = 40;

#[derive(Default)]
pub struct FilterState {
    /// The terms that the query plainly includes or excludes, for the facets to show.
    pub selected: Rc<SelectedTerms>,
    /// In the order of `List::ALL`.
    pub facets: [ListOptions; 3],
    pub suggestions: Option<Rc<(Completion, Vec<Suggestion>)>>,
    /// More typing belongs to the same step of the history.
    pub(super) is_typing: bool,
}

impl FilterState {
    pub(super) fn follow(&mut self, query: &str) {
        let selected = SelectedTerms::of(query);
        if selected != *self.selected {
            self.selected = Rc::new(selected);
        }
    }

    pub(super) fn stop_typing(&mut self) {
        (self.is_typing, self.suggestions) = (false, None);
    }

    pub(super) fn suggest(&mut self, completion: Completion, suggestions: Vec<Suggestion>) {
        let is_wanted = self.is_typing && !suggestions.is_empty();
        self.suggestions = is_wanted.then(|| Rc::new((completion, suggestions)));
    }
}

impl State {
    /// The page finds errors of syntax itself. Those in dates and expressions come from the worker.
    pub fn query_has_error(&self) -> bool {
        let is_answered = self.summary.query == self.view.query;
        is_answered && self.summary.error.is_some() || query::parse(&self.view.query).is_err()
    }

    /// The query whose matches are shown.
    pub fn query_in_force(&self) -> &str {
        match self.query_has_error() {
            true => &self.view.last_good_query,
            false => &self.view.query,
        }
    }

    pub fn view_to_share(&self) -> View {
        self.view.to_share(self.query_has_error())
    }

    pub(super) fn type_query(&mut self, query: String) {
        if !self.filter.is_typing {
            self.step();
        }
        self.filter.is_typing = true;
        self.filter_by(query);
    }

    pub(super) fn set_query(&mut self, query: String) {
        self.step();
        self.overlays.dialog = None;
        self.filter_by(query);
    }

    fn filter_by(&mut self, query: String) {
        self.view.last_good_query = self.query_in_force().into();
        self.view.query = query;
        self.view.commit = None;
        self.show(if self.query_has_error() {
            Target::Same
        } else {
            Target::Top
        });
    }

    pub(super) fn compare(&mut self, file: String, only_here: bool) {
        let (only, within) = (Term::Only(file.clone()), Term::File(file));
        let terms = if only_here {
            only.to_string()
        } else {
            format!("{within} -{only}")
        };
        let is_on_files = |term: &Term| matches!(term, Term::File(_) | Term::Only(_));
        self.set_query(query::replace(&self.view.query, is_on_files, &terms));
    }

    pub(super) fn narrow(&mut self, first: usize, last: usize) {
        let range = overview::range_query(&self.summary.overview, first, last).unwrap_or_default();
        let is_range =
            |term: &Term| matches!(term, Term::After(_) | Term::Before(_) | Term::Rows(..));
        self.set_query(query::replace(&self.view.query, is_range, &range));
    }

    pub(super) fn search_facet(&mut self, list: List, search: String) {
        self.filter.facets[list as usize] = ListOptions { search, more: 0 };
        self.show(Target::Same);
    }

    pub(super) fn lengthen_facet(&mut self, list: List) {
        self.filter.facets[list as usize].more += MORE_VALUES;
        self.show(Target::Same);
    }
}
