//! Files in, and what to show out. The engine is synchronous and knows no browser. A long search
//! runs in steps, so that whoever drives it can put a newer request first.

mod allowance;
mod axis;
mod bisection;
mod body;
mod chart;
mod diffs;
mod export;
mod extent;
mod facets;
mod layout;
mod listing;
mod load;
mod marks;
mod missing_diffs;
mod notes;
mod paths;
mod preview;
mod report;
mod roster;
mod row;
mod share;
mod signs;
mod spans;
mod stale;
mod suggestions;
mod summary;
mod suspects;
#[cfg(test)]
mod tests;
mod window;

use std::mem;

use index_vec::IndexSlice;
use model::{Address, SourceId, View, Zone};
use protocol::{
    Showing, Summary, Target, Window,
    link::COMFORTABLE_LENGTH,
    query::{self, Query, QueryError},
};

use crate::{
    search::{self, Guesses, Highlights, Search},
    store::{Source, Store},
    timeline::{self, Timeline},
};
use chart::Chart;
use facets::Listed;
use layout::Layout;
use listing::Listing;
use marks::Marks;
use roster::Roster;
use row::RowMaker;
use stale::{Stage, Stale};
use suspects::Suspects;
use window::Anchor;

pub use export::Export;
pub use load::{Load, Loaded};
pub use marks::StoredEdit;
pub use missing_diffs::MissingDiff;
pub use roster::FileNames;

#[derive(Default)]
pub struct Engine {
    store: Store,
    roster: Roster,
    showing: Showing,
    marks: Marks,
    /// The reader's own, whether or not times are shown in it.
    zone: Zone,
    /// A load or an export is under way, and relies on the commits keeping their indices. The
    /// stages that would change those wait for `settle`.
    is_busy: bool,
    /// Each field below is worked out from those above, and is out of date while its stage is here.
    stale: Stale,
    timeline: Timeline,
    url_data: Option<String>,
    /// The query in force: the view's or, if that has an `error`, its last good one.
    query: Query,
    error: Option<QueryError>,
    search: Search,
    /// They are tried only if the search finds nothing.
    guesses: Guesses,
    suspects: Suspects,
    chart: Chart,
    layout: Layout,
    listing: Listing,
    /// What the facets last showed.
    listed: Listed,
    anchor: Anchor,
}

pub enum Step {
    Idle,
    Working,
    Done(Option<Box<Summary>>, Window),
}

impl Engine {
    pub fn sources(&self) -> &IndexSlice<SourceId, [Source]> {
        &self.store.sources
    }

    /// As the file was read, without any correction.
    pub fn commits_in(&self, source: SourceId) -> usize {
        let commits = self.store.commits_of(source);
        match self.store.sources[source].starts_as_read.is_empty() {
            true => commits.len(),
            false => commits
                .map(|commit| timeline::commits_as_read(self.store.entry(commit)).len())
                .sum(),
        }
    }

    pub fn set_zone(&mut self, zone: Zone) {
        self.zone = zone;
        self.stale.add(&[Stage::Chart, Stage::Layout]);
    }

    fn zone_shown(&self) -> &Zone {
        if self.showing.in_utc {
            Zone::UTC
        } else {
            &self.zone
        }
    }

    pub fn view(&self) -> &View {
        &self.showing.view
    }

    /// Whether a mark at this address would be on a row.
    pub fn holds(&self, address: &Address) -> bool {
        !self.timeline.rows_holding(&self.store, address).is_empty()
    }

    pub fn message(&self, address: &Address) -> Option<&str> {
        let commit = self.timeline.find_or_scan(&self.store, address)?;
        Some(self.store.entry(commit).message())
    }

    /// Ends a run of loads, or an export.
    pub fn settle(&mut self) {
        self.is_busy = false;
        self.refresh_rows();
    }

    /// Makes later searches quicker, for as long as `has_time` allows. Returns whether there is no more to do.
    pub fn index(&mut self, has_time: impl FnMut() -> bool) -> bool {
        self.store.index(has_time)
    }

    pub fn show(&mut self, mut showing: Showing) {
        // A jump that hasn't been answered yet outranks the scrolling that is reported after it.
        let is_jump = |target: &Target| !matches!(target, Target::Same | Target::Item(_));
        if showing.target == Target::Same
            || is_jump(&self.showing.target) && !is_jump(&showing.target)
        {
            showing.target = mem::take(&mut self.showing.target);
        }
        let old = mem::replace(&mut self.showing, showing);
        let (before, view) = (&old.view, &self.showing.view);
        let is_refiltered = before.query != view.query
            || self.error.is_some() && before.last_good_query != view.last_good_query;
        let is_rezoned = old.in_utc != self.showing.in_utc;
        let lets_go = old.holds_facets && !self.showing.holds_facets;
        for (has_changed, stage) in [
            (before.corrections != view.corrections, Stage::Corrections),
            (is_refiltered, Stage::Query),
            (
                old.wants_url_data != self.showing.wants_url_data,
                Stage::UrlData,
            ),
            (before.ranking != view.ranking, Stage::Ranking),
            (before.failure != view.failure, Stage::Chances),
            (
                before.order != view.order || before.grouping != view.grouping || is_rezoned,
                Stage::Layout,
            ),
            (is_rezoned || old.zoom != self.showing.zoom, Stage::Chart),
            (
                before.folded != view.folded || before.commit != view.commit,
                Stage::Listing,
            ),
            (lets_go || old.lists != self.showing.lists, Stage::Summary),
            (true, Stage::Window),
        ] {
            if has_changed {
                self.stale.add(&[stage]);
            }
        }
    }

    /// Works towards what the page hasn't been sent, for as long as `has_time` allows.
    pub fn step(&mut self, mut has_time: impl FnMut() -> bool) -> Step {
        if !self.refresh_search(&mut has_time) {
            return Step::Working;
        }
        self.refresh_ranking(has_time);
        if self.suspects.is_awaited() {
            return Step::Working;
        }
        self.refresh_listing();
        if self.stale.take(Stage::Chart) {
            self.chart = Chart::new(
                &self.store,
                &self.timeline,
                self.zone_shown(),
                self.showing.zoom.as_ref(),
            );
            self.stale.add(&[Stage::Summary]);
        }
        let summary = self
            .stale
            .take(Stage::Summary)
            .then(|| Box::new(self.summary()));
        if !self.stale.take(Stage::Window) && summary.is_none() {
            return if self.is_ranking() {
                Step::Working
            } else {
                Step::Idle
            };
        }
        let target = mem::take(&mut self.showing.target);
        let maker = RowMaker {
            store: &self.store,
            timeline: &self.timeline,
            search: &self.search,
            highlights: &Highlights::of(&self.search),
            chart: &self.chart,
            zone: if self.showing.in_utc {
                Zone::UTC
            } else {
                &self.zone
            },
            open_files: &self.showing.open_files,
            marks: &self.marks,
            suspects: &self.suspects,
            showing: &self.showing,
        };
        let window = window::window(
            &maker,
            &self.layout,
            &self.listing,
            &target,
            &mut self.anchor,
        );
        Step::Done(summary, window)
    }

    /// The query's error, or else any caveat.
    pub fn check_query(&mut self) -> Result<Option<String>, QueryError> {
        self.finish_search();
        let guess = self.guesses.good.first();
        let hint =
            guess.map(|guess| format!("{} Try {}", guess.reading.explanation(), guess.query));
        let caveat =
            || Ok(hint.or_else(|| search::caveat(&self.query, &self.store, &self.timeline)));
        self.error.clone().map_or_else(caveat, Err)
    }

    fn refresh_rows(&mut self) {
        use Stage::*;
        if !self.is_busy {
            let corrections = &self.showing.view.corrections;
            if self.stale.take(Corrections) && timeline::correct(&mut self.store, corrections) {
                self.stale.add(&[Relations]);
            }
            if self.stale.take(Relations) {
                // The old one is dropped first, so that memory never holds both.
                self.timeline = Timeline::default();
                self.timeline = Timeline::of(&mut self.store);
                self.stale.take(NewRows);
                self.suspects.forget_ranking();
                self.stale.add(&[UrlData, Marks, Ranking, Chart, Layout]);
            }
            if self.stale.take(UrlData) {
                let is_wanted = self.showing.wants_url_data;
                self.url_data = is_wanted
                    .then(|| self.link_data(COMFORTABLE_LENGTH))
                    .flatten();
                self.stale.add(&[Summary]);
            }
        }
        if self.stale.take(NewRows) {
            self.timeline.extend(&self.store);
            self.suspects.forget_ranking();
            self.stale.add(&[Marks, Ranking, Chart, Layout]);
        }
        if self.stale.take(Marks) {
            self.marks.place(&self.store, &mut self.timeline);
            self.stale.add(&[Search, Chances]);
        }
    }

    /// Returns whether the search is over.
    fn refresh_search(&mut self, mut has_time: impl FnMut() -> bool) -> bool {
        self.refresh_rows();
        let (store, timeline, view) = (&self.store, &self.timeline, &self.showing.view);
        let has_same_rows = !self.stale.take(Stage::Search);
        if self.stale.take(Stage::Query) || !has_same_rows {
            let start = |text: &str| {
                let query = query::parse(text)?;
                Search::new(&query, store, timeline).map(|search| (query, search))
            };
            let asked = start(&view.query);
            self.error = asked.as_ref().err().cloned();
            let (query, mut search) = (asked.or_else(|_| start(&view.last_good_query)))
                .unwrap_or_else(|_| (Query::default(), Search::for_everything(timeline)));
            if has_same_rows && query.narrows(&self.query) {
                search.start_from(mem::take(&mut self.search));
            }
            (self.query, self.search) = (query, search);
            self.guesses = match self.error {
                None => Guesses::new(&view.query, &self.query, store, timeline),
                Some(_) => Guesses::default(),
            };
            self.stale.add(&[Stage::Listing, Stage::Summary]);
        }
        self.search.run(store, timeline, &mut has_time);
        self.search.is_done()
            && (self.search.counts.all > 0 || self.guesses.run(store, timeline, has_time))
    }

    fn finish_search(&mut self) {
        self.refresh_search(|| true);
    }

    /// The search must be over.
    fn refresh_listing(&mut self) {
        let (store, timeline, view) = (&self.store, &self.timeline, &self.showing.view);
        if self.stale.take(Stage::Layout) {
            self.layout = Layout::new(
                view.order,
                view.grouping,
                store,
                timeline,
                &self.suspects,
                self.zone_shown(),
            );
            self.stale.add(&[Stage::Listing]);
        }
        if self.stale.take(Stage::Listing) {
            let revealed = view
                .commit
                .as_ref()
                .and_then(|address| timeline.find(store, address));
            self.listing = Listing::new(&self.layout, &self.search, &view.folded, revealed, store);
            self.stale.add(&[Stage::Window]);
        }
    }
}
