//! Files in, and what to show out. The engine is synchronous and knows no browser; a long search
//! runs in steps, so that whoever drives it can put a newer request first.

mod body;
mod facets;
mod layout;
mod listing;
mod load;
mod marks;
mod output;
mod row;
mod spans;
#[cfg(test)]
mod tests;
mod window;

use std::mem;

use layout::Layout;
use listing::Listing;
pub use load::{Load, Loaded};
use marks::Marks;
use row::RowMaker;
use window::Anchor;

use crate::{
    link::COMFORTABLE_LENGTH,
    model::{Address, Fingerprint, Mark, MarkEdit, Problem, View},
    protocol::{Incoming, Showing, Summary, Target, Window},
    query::{self, Query, QueryError},
    search::{self, Highlights, Search},
    store::{Source, Store},
    timeline::Timeline,
};

/// Each `Option` is worked out when it is next needed, and dropped when what it rests on changes.
#[derive(Default)]
pub struct Engine {
    store: Store,
    timeline: Timeline,
    /// Commits have arrived that the timeline hasn't related to the others.
    unsettled: bool,
    marks: Marks,
    address_data: Option<String>,
    showing: Showing,
    /// The last one that had no error.
    query: Query,
    error: Option<QueryError>,
    search: Option<Search>,
    layout: Option<Layout>,
    listing: Option<Listing>,
    anchor: Anchor,
    owes_summary: bool,
    owes_window: bool,
}

pub enum Step {
    Idle,
    Working,
    Done(Option<Box<Summary>>, Window),
}

/// An edit to make in storage too, and the files that the commit is in.
pub struct StoredEdit {
    pub address: Address,
    pub edit: MarkEdit,
    pub files: Vec<Fingerprint>,
}

impl Engine {
    pub fn sources(&self) -> &[Source] {
        &self.store.sources
    }

    pub fn commits_in(&self, source: usize) -> usize {
        self.store.commits_of(source).len()
    }

    pub fn view(&self) -> &View {
        &self.showing.view
    }

    pub fn begin(&mut self, incoming: Incoming, size: u64) -> Load {
        Load::new(incoming, size, &self.store)
    }

    pub fn feed(&mut self, load: &mut Load, bytes: &[u8]) -> Result<(), Problem> {
        load.push(bytes, &mut self.store)
    }

    /// Call `settle` once the last of several files is finished.
    pub fn finish(&mut self, load: Load, reading: Result<(), Problem>) -> Loaded {
        let was_shown = self.timeline.stretches.len() > load.first_source;
        let loaded = load.finish(reading, &mut self.store);
        self.unsettled = true;
        if loaded.removed_files && (was_shown || self.store.sources.is_empty()) {
            self.relist();
        }
        loaded
    }

    pub fn rename(&mut self, source: usize, name: &str) {
        self.store
            .sources
            .get_mut(source)
            .into_iter()
            .for_each(|source| source.name = name.into());
    }

    pub fn remove(&mut self, source: usize) {
        self.store.remove(source);
        self.relist();
    }

    /// The commits' numbers have changed. They are listed anew when the page next asks, or at `settle`.
    fn relist(&mut self) {
        self.store.drop_combined();
        self.timeline = Timeline::default();
        self.unsettled = true;
        self.rebuilt();
        self.owes_window = false;
    }

    /// Lists what has arrived of a file that is still loading, unless a search is under way.
    pub fn show_progress(&mut self) -> bool {
        let is_searching = self.search.as_ref().is_some_and(|search| !search.is_done());
        let shows = !is_searching && self.timeline.kinds.len() < self.store.len();
        if shows {
            self.timeline.extend(&self.store);
            self.rebuilt();
        }
        shows
    }

    /// Relates all the loaded commits to each other.
    pub fn settle(&mut self) {
        if self.store.correct(&self.showing.view.corrections) | mem::take(&mut self.unsettled) {
            // The old one goes first, to make room.
            self.timeline = Timeline::default();
            self.timeline = Timeline::of(&mut self.store);
            self.address_data = self.link_data(COMFORTABLE_LENGTH);
        }
        self.rebuilt();
    }

    fn rebuilt(&mut self) {
        self.layout = None;
        self.marks_changed();
    }

    fn marks_changed(&mut self) {
        self.marks.place(&self.store, &mut self.timeline);
        self.search_again();
    }

    fn search_again(&mut self) {
        (self.search, self.listing) = (None, None);
        (self.owes_summary, self.owes_window) = (true, true);
    }

    pub fn show(&mut self, mut showing: Showing) {
        let is_deliberate = |target: &Target| !matches!(target, Target::Same | Target::Item(_));
        if showing.target == Target::Same
            || is_deliberate(&self.showing.target) && !is_deliberate(&showing.target)
        {
            showing.target = mem::take(&mut self.showing.target);
        }
        let old = mem::replace(&mut self.showing, showing);
        let (before, view) = (&old.view, &self.showing.view);
        self.owes_window = true;
        self.owes_summary |= old.lists != self.showing.lists;
        if (
            before.order,
            before.grouping,
            &before.folded,
            &before.commit,
        ) != (view.order, view.grouping, &view.folded, &view.commit)
        {
            self.listing = None;
        }
        let (is_corrected, is_refiltered) = (
            before.corrections != view.corrections,
            before.query != view.query,
        );
        if is_corrected {
            self.settle();
        } else if is_refiltered {
            self.search_again();
        }
    }

    /// Works towards what the page is owed, for as long as `has_time` allows.
    pub fn step(&mut self, has_time: impl FnMut() -> bool) -> Step {
        if !self.owes_window {
            return Step::Idle;
        }
        if !self.run_search(has_time).is_done() {
            return Step::Working;
        }
        self.list();
        let (Some(search), Some(listing)) = (&self.search, &self.listing) else {
            unreachable!("both were just made");
        };
        let summary = mem::take(&mut self.owes_summary).then(|| Box::new(self.summary(search)));
        let target = mem::take(&mut self.showing.target);
        let maker = RowMaker {
            store: &self.store,
            timeline: &self.timeline,
            search,
            highlights: Highlights::of(search),
            marks: &self.marks,
            showing: &self.showing,
        };
        self.owes_window = false;
        Step::Done(
            summary,
            window::window(&maker, listing, &target, &mut self.anchor),
        )
    }

    fn run_search(&mut self, has_time: impl FnMut() -> bool) -> &Search {
        if self.timeline.kinds.is_empty() && self.search.is_none() {
            self.timeline.extend(&self.store);
            self.layout = None;
        }
        let (store, timeline) = (&self.store, &self.timeline);
        let search = self.search.get_or_insert_with(|| {
            let start =
                |query: Query| Search::new(&query, store, timeline).map(|search| (query, search));
            let asked = query::parse(&self.showing.view.query).and_then(start);
            self.error = asked.as_ref().err().cloned();
            let (query, search) = (asked.or_else(|_| start(self.query.clone())))
                .unwrap_or_else(|_| (Query::default(), Search::for_everything(timeline)));
            self.query = query;
            search
        });
        search.run(store, timeline, has_time);
        search
    }

    fn finish_search(&mut self) -> &Search {
        self.run_search(|| true)
    }

    /// The query's error, or else any caveat.
    pub fn check_query(&mut self) -> Result<Option<String>, QueryError> {
        self.finish_search();
        self.error.clone().map_or(
            Ok(search::caveat(&self.query, &self.store, &self.timeline)),
            Err,
        )
    }

    fn list(&mut self) {
        let (store, timeline, view) = (&self.store, &self.timeline, &self.showing.view);
        self.layout
            .take_if(|layout| (layout.order, layout.grouping) != (view.order, view.grouping));
        let layout = self
            .layout
            .get_or_insert_with(|| Layout::new(view.order, view.grouping, store, timeline));
        if let (Some(search), None) = (&self.search, &self.listing) {
            let revealed = view
                .commit
                .as_ref()
                .and_then(|address| timeline.find(store, address));
            self.listing = Some(Listing::new(layout, search, &view.folded, revealed, store));
        }
    }

    pub fn set_own_marks(&mut self, marks: impl IntoIterator<Item = (Address, Mark)>) {
        let marks = marks.into_iter().collect();
        if self.marks.own != marks {
            self.marks.own = marks;
            self.marks_changed();
        }
    }

    pub fn set_sent_marks(&mut self, marks: Vec<(Address, Mark)>) {
        self.marks.sent = marks;
        self.marks_changed();
    }

    pub fn keep_sent_marks(&mut self) -> Vec<StoredEdit> {
        let sent = mem::take(&mut self.marks.sent).into_iter();
        self.edit_marks(sent.map(|(address, mark)| (address, MarkEdit::Add(mark))))
    }

    pub fn edit_marks(
        &mut self,
        edits: impl IntoIterator<Item = (Address, MarkEdit)>,
    ) -> Vec<StoredEdit> {
        let mut stored = Vec::new();
        for (address, edit) in edits {
            let commit = self.timeline.find_holder(&self.store, &address);
            let sources = commit
                .iter()
                .flat_map(|&commit| self.timeline.sources_of(self.store.entry(commit)));
            let files: Vec<_> = sources
                .map(|source| self.store.sources[source].fingerprint)
                .collect();
            let existing = commit
                .and_then(|commit| self.marks.on(commit))
                .map(|placed| placed.addresses.clone());
            for address in existing
                .filter(|addresses| !addresses.is_empty())
                .unwrap_or(vec![address])
            {
                self.marks.edit(&address, &edit);
                stored.push(StoredEdit {
                    address,
                    edit: edit.clone(),
                    files: files.clone(),
                });
            }
        }
        self.marks_changed();
        stored
    }
}
