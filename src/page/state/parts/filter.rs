//! The filter: what is typed into its box, and the clicks elsewhere that edit its text.

use std::rc::Rc;

use model::{Address, Kind};
use protocol::{
    Request, Suggestion, Target,
    query::{self, Completion, Inclusion, SelectedTerms, Term},
};

use super::{List, ListAction};
use crate::state::{Effect, Shared, shared::Gesture};

#[derive(Default)]
pub struct Filter {
    text_in_box: String,
    /// The terms that the query plainly includes or excludes, for the facets to show.
    selected: Rc<SelectedTerms>,
    suggestions: Option<Rc<(Completion, Vec<Suggestion>)>>,
    /// The commit that was being read when the filter was last empty.
    place_before: Option<Address>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FilterAction {
    /// The box's text, and what could be completed at the caret.
    Type(String, Option<Completion>),
    StopTyping,
    Set(String),
    Toggle(Term, Inclusion),
    /// As `Toggle`, for a click in a facet.
    Choose(Term, Inclusion),
    /// Chooses a landmark as one end of a range. Choosing the same one again cancels the range.
    PickEnd(String),
    /// Narrows to the stretch of history that these terms name, in place of any other stretch.
    Narrow(String),
    /// Puts this `since:` term in place of any other. An empty text just takes that away.
    Since(String),
    /// Compares the files by these terms, in place of any other terms about files or picks.
    Compare(String),
}

impl FilterAction {
    pub fn range(range: String) -> Self {
        Self::Narrow(Term::Range(range).to_string())
    }
}

impl Filter {
    pub fn selected(&self) -> &Rc<SelectedTerms> {
        &self.selected
    }

    pub fn suggestions(&self) -> Option<Rc<(Completion, Vec<Suggestion>)>> {
        self.suggestions.clone()
    }

    pub fn act(&mut self, action: FilterAction, list: &List, shared: &mut Shared) {
        match action {
            FilterAction::Type(text, completion) => {
                if !shared.is_typing() {
                    shared.step();
                }
                shared.gesture = Gesture::Typing;
                self.text_in_box.clone_from(&text);
                let takes_back = shared.view.query.starts_with(&text);
                self.search(text, takes_back, list, shared);
                match completion {
                    Some(completion) => shared.post(Request::Complete(completion)),
                    None => self.suggestions = None,
                }
                shared.effect(Effect::AwaitPauseInTyping);
                // The box shows the key by itself, and the rest is drawn once, with the results.
                shared.skip_drawing();
            }
            FilterAction::StopTyping => {
                self.suggestions = None;
                if shared.is_typing() {
                    shared.gesture = Gesture::None;
                }
            }
            FilterAction::Set(query) => {
                shared.step();
                self.search(query, false, list, shared);
            }
            FilterAction::Toggle(term, inclusion) => {
                self.edit(|query| query::toggle(query, &term, inclusion), list, shared)
            }
            FilterAction::Choose(term, inclusion) => {
                self.act(FilterAction::Toggle(term, inclusion), list, shared);
                shared.gesture = Gesture::ChoosingFacets;
            }
            FilterAction::PickEnd(end) => match shared.range_end() {
                None => shared.gesture = Gesture::ChoosingRange(end),
                Some(first) if first == end => shared.gesture = Gesture::None,
                Some(first) => shared.then(FilterAction::range(format!("{first}..{end}"))),
            },
            FilterAction::Narrow(terms) => self.replace(Term::is_stretch, &terms, list, shared),
            FilterAction::Since(term) => {
                self.replace(|it| matches!(it, Term::Since(_)), &term, list, shared)
            }
            FilterAction::Compare(terms) => {
                let is_on_files = |term: &Term| {
                    matches!(term, Term::File(_) | Term::Only(_) | Term::Is(Kind::Picked))
                };
                self.replace(is_on_files, &terms, list, shared)
            }
        }
    }

    pub fn suggest(&mut self, asked: Completion, found: Vec<Suggestion>, shared: &mut Shared) {
        let is_wanted = shared.is_typing() && !found.is_empty();
        if !is_wanted && self.suggestions.is_none() {
            shared.skip_drawing();
        }
        self.suggestions = is_wanted.then(|| Rc::new((asked, found)));
    }

    /// Catches up with the view's query, which other parts change too.
    pub fn follow_view(&mut self, shared: &mut Shared) {
        let selected = SelectedTerms::of(&shared.view.query);
        if selected != *self.selected {
            self.selected = Rc::new(selected);
        }
        if self.text_in_box != shared.view.query {
            self.text_in_box.clone_from(&shared.view.query);
            shared.effect(Effect::FillFilterBox(self.text_in_box.clone()));
        }
    }

    /// A new search starts at its first match. Taking a search back leaves the reader where they are or,
    /// if they chose nothing among its matches, returns them to where they were.
    fn search(&mut self, query: String, takes_back: bool, list: &List, shared: &mut Shared) {
        let place = match query.trim() {
            "" => list.place().or(self.place_before.clone()),
            _ => list.place().filter(|_| takes_back),
        };
        self.set_query(query, shared.query_in_force().into(), list, shared);
        match shared.query_has_error() {
            true => shared.show(Target::Same),
            false => shared.then(ListAction::Search(place)),
        }
    }

    fn replace(&mut self, old: fn(&Term) -> bool, new: &str, list: &List, shared: &mut Shared) {
        self.edit(|query| query::replace(query, old, new), list, shared)
    }

    /// A click takes effect beside a half-typed term too, and leaves that term there to be finished.
    fn edit(&mut self, edit: impl Fn(&str) -> String, list: &List, shared: &mut Shared) {
        shared.step();
        let query = edit(&shared.view.query);
        let last_good = match query::parse(&query) {
            Ok(_) => edit(shared.query_in_force()),
            Err(_) => query::readable_part(&query).into(),
        };
        self.set_query(query, last_good, list, shared);
        shared.show(list.same_place());
    }

    fn set_query(&mut self, query: String, last_good: String, list: &List, shared: &mut Shared) {
        let view = &mut shared.view;
        if view.query.trim().is_empty() {
            self.place_before = list.place();
        }
        (view.query, view.last_good_query, view.commit) = (query, last_good, None);
    }
}
