//! What the page draws of a view's findings: the summary beside the list, and the window of rows.

mod allowance;
mod axis;
mod body;
mod chart;
mod diffs;
mod facets;
mod gist;
mod layers;
mod layout;
mod listing;
mod merge_title;
mod nesting;
mod paths;
mod releases;
mod row;
mod signs;
mod spans;
mod suggestions;
mod summary;
mod window;

use std::mem;

use model::{Address, Grouping, Order, Zone};
use protocol::{List, ListOptions, Showing, Summary, Target, Window, Zoom};

use crate::{
    findings::Results,
    memo::{Memo, Revision, Tracked},
    search::Highlights,
    store::CommitIndex,
};
use chart::Chart;
use facets::Facets;
use layout::Layout;
use listing::Listing;
use row::RowMaker;
use summary::summary;
use window::{Anchor, SHORT_LIST, window};

pub use suggestions::suggest;
pub use summary::description;

#[derive(Default)]
pub struct Drawing {
    /// The user's time zone. It is kept even while times are shown in UTC.
    pub zone: Tracked<Zone>,
    /// Where in the list the next window is wanted.
    target: Target,
    anchor: Anchor,
    chart: Memo<ChartInputs, Chart>,
    layout: Memo<LayoutInputs, Layout>,
    listing: Memo<ListingInputs, Listing>,
    facets: Facets,
    /// What the page's summary was made from.
    summary: Memo<SummaryInputs>,
    /// What the page's window was made from: the showing and the listing.
    window: Memo<(Revision, Revision)>,
}

#[derive(PartialEq)]
struct ChartInputs {
    rows: Revision,
    names: Revision,
    zone: Revision,
    in_utc: bool,
    zoom: Option<Zoom>,
}

#[derive(PartialEq)]
struct LayoutInputs {
    rows: Revision,
    /// Only if the rows are in the order of the suspects.
    suspects: Option<Revision>,
    zone: Revision,
    in_utc: bool,
    order: Order,
    grouping: Grouping,
}

#[derive(PartialEq)]
struct ListingInputs {
    layout: Revision,
    matches: Revision,
    folded: Vec<String>,
    unfolded: Vec<String>,
    /// A filter opens a ranking's folds, even if it matches every commit.
    has_filter: bool,
    revealed: Option<Address>,
    /// What opens topics or a ranking's headings, if there are any: "open all", the rows toggled, and a ranking.
    opened: Option<(bool, Vec<Address>, bool)>,
}

#[derive(PartialEq)]
struct SummaryInputs {
    matches: Revision,
    suspects: Revision,
    unread: Revision,
    chart: Revision,
    url_data: Revision,
    lists: [ListOptions; List::ALL.len()],
    /// It decides which host the suspects' diffs can be fetched from.
    repository: String,
}

impl Drawing {
    /// A jump that hasn't been answered yet outranks any scrolling that is reported after it.
    pub fn aim_at(&mut self, target: Target) {
        let is_jump = |target: &Target| !matches!(target, Target::Same | Target::Item(_));
        if is_jump(&target) || target != Target::Same && !is_jump(&self.target) {
            self.target = target;
        }
    }

    /// What the page lacks: a window, and a summary if that has changed too. The search must be over.
    pub fn draw(
        &mut self,
        results: Results,
        showing: &Tracked<Showing>,
        url_data: (Revision, Option<&str>),
    ) -> Option<(Option<Box<Summary>>, Window)> {
        self.refresh_listing(results, showing);
        self.refresh_chart(results, showing);
        let summary = self.new_summary(results, showing, url_data);
        let has_moved = self
            .window
            .update((showing.revision(), self.listing.revision()));
        (has_moved || summary.is_some()).then(|| (summary, self.new_window(results, showing, None)))
    }

    /// The window at the top of the list, if that is wanted, and the search has come far enough to decide it.
    /// A ranking needs the whole search.
    pub fn first_rows(&mut self, results: Results, showing: &Showing) -> Option<Window> {
        let has_enough = |count: usize| count > SHORT_LIST.max(showing.screenful as usize);
        if self.target != Target::Top
            || results.diagnosis.is_some()
            || !has_enough(results.search.counts.all)
        {
            return None;
        }
        self.refresh_layout(results, showing);
        self.refresh_chart(results, showing);
        let listing = Listing::so_far(results, &self.layout);
        has_enough(listing.length).then(|| self.new_window(results, showing, Some(&listing)))
    }

    /// The matches in the order that the page lists them. The search must be over.
    pub fn listed(&mut self, results: Results, showing: &Showing) -> Vec<CommitIndex> {
        self.refresh_listing(results, showing);
        results.matches_among(&self.layout.rows)
    }

    fn refresh_layout(&mut self, results: Results, showing: &Showing) {
        let (view, zone) = (results.view, zone_shown(&self.zone, showing));
        let inputs = LayoutInputs {
            rows: results.revisions.rows,
            suspects: (view.order == Order::Suspects).then(|| results.suspects.revision()),
            zone: self.zone.revision(),
            in_utc: showing.in_utc,
            order: view.order,
            grouping: view.grouping,
        };
        self.layout.refresh(inputs, || Layout::new(results, zone));
    }

    fn refresh_listing(&mut self, results: Results, showing: &Showing) {
        self.refresh_layout(results, showing);
        let view = results.view;
        let inputs = ListingInputs {
            layout: self.layout.revision(),
            matches: results.matches.revision,
            folded: view.folded.clone(),
            unfolded: view.unfolded.clone(),
            has_filter: results.has_filter(),
            revealed: view.commit.clone(),
            opened: (!self.layout.leaders.is_empty() || results.suspects.is_ranked()).then(|| {
                (
                    view.all_open,
                    view.toggled.clone(),
                    results.suspects.is_ranked(),
                )
            }),
        };
        self.listing
            .refresh(inputs, || Listing::new(results, &self.layout));
    }

    fn refresh_chart(&mut self, results: Results, showing: &Showing) {
        let inputs = ChartInputs {
            rows: results.revisions.rows,
            names: results.revisions.names,
            zone: self.zone.revision(),
            in_utc: showing.in_utc,
            zoom: showing.zoom.clone(),
        };
        let (zone, zoom) = (zone_shown(&self.zone, showing), showing.zoom.as_ref());
        self.chart.refresh(inputs, || {
            Chart::new(results.store, results.timeline, zone, zoom)
        });
    }

    /// `None` if the page's summary still holds.
    fn new_summary(
        &mut self,
        results: Results,
        showing: &Showing,
        (url_data_revision, url_data): (Revision, Option<&str>),
    ) -> Option<Box<Summary>> {
        let has_changed = self.summary.update(SummaryInputs {
            matches: results.matches.revision,
            suspects: results.suspects.revision(),
            unread: results.unread.revision(),
            chart: self.chart.revision(),
            url_data: url_data_revision,
            lists: showing.lists.clone(),
            repository: results.view.repository.clone(),
        });
        let is_let_go = self.facets.are_held && !showing.holds_facets;
        (has_changed || is_let_go).then(|| {
            self.facets = self.facets.next(results, showing);
            let gist = gist::gist(results, &self.chart, zone_shown(&self.zone, showing));
            summary(
                results,
                &self.facets,
                &self.chart,
                gist,
                &self.zone,
                url_data,
            )
            .into()
        })
    }

    /// `so_far` stands in for the whole listing while a search goes on.
    fn new_window(
        &mut self,
        results: Results,
        showing: &Showing,
        so_far: Option<&Listing>,
    ) -> Window {
        let maker = RowMaker {
            results,
            highlights: &Highlights::of(results.search),
            chart: &self.chart,
            zone: zone_shown(&self.zone, showing),
            open_files: &showing.open_files,
            showing,
            is_nested: !self.layout.leaders.is_empty(),
        };
        let target = mem::take(&mut self.target);
        window(
            &maker,
            &self.layout,
            so_far.unwrap_or(&self.listing),
            &target,
            &mut self.anchor,
        )
    }
}

fn zone_shown<'a>(own: &'a Zone, showing: &Showing) -> &'a Zone {
    if showing.in_utc { Zone::UTC } else { own }
}
