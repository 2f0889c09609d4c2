//! The filter and the facets, whose clicks all edit the filter's text.

use std::{mem, rc::Rc};

use model::{Address, View};
use protocol::{
    List, ListOptions, Suggestion, Target,
    query::{self, Completion, Inclusion, SelectedTerms, Term},
};

use super::State;
use crate::overview;

/// How many values "Show more" adds to a facet.
const MORE_VALUES: usize = 40;

#[derive(Default)]
pub struct FilterState {
    /// The terms that the query plainly includes or excludes, for the facets to show.
    pub selected: Rc<SelectedTerms>,
    /// In the order of `List::ALL`.
    pub facets: [ListOptions; 3],
    pub suggestions: Option<Rc<(Completion, Vec<Suggestion>)>>,
    /// The landmark that has been chosen as one end of a range, until the other is.
    pub range_end: Option<String>,
    pub(super) holds_facets: bool,
    /// What was being read when the filter was last empty.
    place_before: Option<Address>,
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
        let takes_back = self.view.query.starts_with(&query);
        self.search(query, takes_back);
    }

    pub(super) fn set_query(&mut self, query: String) {
        self.step();
        self.overlays.dialog = None;
        self.search(query, false);
    }

    /// A new search starts at its first match. Taking a search back leaves the reader where they are or,
    /// if they chose nothing among its matches, returns them to where they were.
    fn search(&mut self, query: String, takes_back: bool) {
        let place = match query.trim() {
            "" => self.reading().or(self.filter.place_before.clone()),
            _ => self.reading().filter(|_| takes_back),
        };
        let in_force = self.query_in_force().into();
        self.filter_by(query, in_force);
        self.show(match place {
            _ if self.query_has_error() => Target::Same,
            Some(place) => Target::Near(place),
            None => Target::Top,
        });
    }

    fn filter_by(&mut self, query: String, last_good_query: String) {
        if self.view.query.trim().is_empty() {
            self.filter.place_before = self.reading();
        }
        (self.view.query, self.view.last_good_query) = (query, last_good_query);
        self.view.commit = None;
    }

    /// A click takes effect beside a half-typed term too, and leaves that term there to be finished.
    fn edit_query(&mut self, edit: impl Fn(&str) -> String) {
        self.step();
        let query = edit(&self.view.query);
        let in_force = match query::parse(&query) {
            Ok(_) => edit(self.query_in_force()),
            Err(_) => query::readable_part(&query).into(),
        };
        self.filter_by(query, in_force);
    }

    pub(super) fn toggle(&mut self, term: &Term, inclusion: Inclusion) {
        self.edit_query(|query| query::toggle(query, term, inclusion));
        self.show(self.same_place());
    }

    pub(super) fn choose(&mut self, term: &Term, inclusion: Inclusion) {
        self.edit_query(|query| query::toggle(query, term, inclusion));
        self.filter.holds_facets = true;
        self.show(self.same_place());
    }

    pub(super) fn leave_facets(&mut self) {
        if mem::take(&mut self.filter.holds_facets) {
            self.show(Target::Same);
        }
    }

    fn replace_terms(&mut self, outdated: fn(&Term) -> bool, with: &str) {
        self.edit_query(|query| query::replace(query, outdated, with));
        self.show(self.same_place());
    }

    pub(super) fn compare(&mut self, file: String, only_here: bool) {
        let (only, within) = (Term::Only(file.clone()), Term::File(file));
        let terms = if only_here {
            only.to_string()
        } else {
            format!("{within} -{only}")
        };
        let is_on_files = |term: &Term| matches!(term, Term::File(_) | Term::Only(_));
        self.replace_terms(is_on_files, &terms);
    }

    pub(super) fn narrow(&mut self, first: usize, last: usize) {
        if let Some(terms) = overview::range_query(&self.summary.overview.axis, first, last) {
            self.set_stretch(&terms);
        }
    }

    /// Narrows to one stretch of the history, in place of any other.
    pub(super) fn set_stretch(&mut self, terms: &str) {
        self.replace_terms(Term::is_stretch, terms);
    }

    pub(super) fn pick_end(&mut self, name: Option<String>) {
        match (self.filter.range_end.take(), name) {
            (None, first) => self.filter.range_end = first,
            (Some(first), Some(second)) if first != second => {
                self.set_stretch(&Term::Range(format!("{first}..{second}")).to_string())
            }
            _ => {}
        }
    }

    pub(super) fn search_facet(&mut self, list: List, search: String) {
        let options = &mut self.filter.facets[list as usize];
        (options.search, options.more) = (search, 0);
        self.show(Target::Same);
    }

    pub(super) fn toggle_folder(&mut self, folder: String) {
        let open = &mut self.filter.facets[List::Paths as usize].open;
        match open.iter().position(|(name, _)| *name == folder) {
            Some(index) => _ = open.remove(index),
            None => open.push((folder, 0)),
        }
        self.show(Target::Same);
    }

    pub(super) fn lengthen_folder(&mut self, folder: &str) {
        let open = &mut self.filter.facets[List::Paths as usize].open;
        if let Some((_, more)) = open.iter_mut().find(|(name, _)| name == folder) {
            *more += MORE_VALUES;
        }
        self.show(Target::Same);
    }

    pub(super) fn lengthen_facet(&mut self, list: List) {
        self.filter.facets[list as usize].more += MORE_VALUES;
        self.show(Target::Same);
    }
}
