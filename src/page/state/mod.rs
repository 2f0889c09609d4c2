//! The reducer: all that the page knows, and the actions that change it. It never touches the browser,
//! and asks for that with effects. It has three layers, each of which uses only those before it:
//!
//! - `shared` is what every part needs, such as the view and the worker's jobs.
//! - Each of the `parts` owns its fields and its actions. It reads another part only if `route` passes
//!   that in, and changes one only by asking for its action with `Shared::then`.
//! - The `flows`, such as opening a link, take several parts through their steps in order.

mod action;
mod flows;
mod parts;
mod remote;
mod shared;
#[cfg(test)]
mod tests;

use std::ops::Deref;

use protocol::{Blob, List as Facet, Reply, Request, Showing, Target};

pub use action::{Action, Effect};
pub use flows::{FileAction, LinkAction, WorkerAction};
pub use parts::*;
pub use remote::{Access, Remote};
pub use shared::{Location, Navigation, NoticeAction, Shared, Toast};

#[derive(Default)]
pub struct State {
    shared: Shared,
    pub facets: Facets,
    pub failure: Failure,
    pub filter: Filter,
    pub layout: Layout,
    pub list: List,
    pub marks: Marks,
    pub opening: Opening,
    pub overlays: Overlays,
    pub preferences: Preferences,
    pub repository: Repository,
    pub rows: Rows,
    pub urls: Urls,
}

/// Components may read what the parts share, but not change it.
impl Deref for State {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.shared
    }
}

impl State {
    /// `base` is the page's own URL, without a fragment.
    pub fn new(base: String, preferences: Preferences, width: Width) -> Self {
        Self {
            shared: Shared::new(base),
            layout: Layout::new(width),
            preferences,
            ..Self::default()
        }
    }

    /// Carries out the action and those that it leads to. Returns whether the page must be drawn again.
    pub fn act(&mut self, action: impl Into<Action>) -> bool {
        self.route(action.into());
        self.follow_up()
    }

    /// As `act`, for a reply from the worker.
    pub fn hear(&mut self, reply: Reply, blobs: Vec<Blob>) -> bool {
        self.take_reply(reply, blobs);
        self.follow_up()
    }

    /// Lets the parts that depend on others catch up, and goes on to the next action if one was asked for.
    fn follow_up(&mut self) -> bool {
        let shared = &mut self.shared;
        let must_draw = shared.take_must_draw();
        if shared.take_has_stepped() {
            self.opening.move_on(shared);
        }
        if shared.is_loading() {
            self.overlays.set_share_data(None);
        }
        self.filter.follow_view(shared);
        self.layout
            .follow_cursor(&self.list, &self.preferences, shared);
        match shared.next_action() {
            Some(next) => self.act(next) || must_draw,
            None => {
                self.repository.follow_needs(&self.list, shared);
                must_draw
            }
        }
    }

    fn route(&mut self, action: Action) {
        let shared = &mut self.shared;
        match action {
            Action::Diff(show @ DiffAction::Show(..)) if self.list.window().pane.is_some() => {
                shared.then(LayoutAction::PaneDiff(show))
            }
            Action::Diff(action) => self.rows.act_on_diff(action, &self.list, shared),
            Action::Export(action) => action.act(shared),
            Action::Facet(action) => self.facets.act(action, shared),
            Action::Failure(action) => self.failure.act(action, &self.list, shared),
            Action::File(action) => self.act_on_files(action),
            Action::Filter(action) => self.filter.act(action, &self.list, shared),
            Action::Layout(action) => self.layout.act(action, &self.list, shared),
            Action::Link(action) => self.act_on_link(action),
            Action::List(action) => self.list.act(action, shared),
            Action::Mark(action) => self.marks.act(action, shared),
            Action::Notice(action) => action.act(shared),
            Action::Overlay(action) => self.overlays.act(action, shared),
            Action::Preference(action) => self.preferences.act(action, &self.list, shared),
            Action::Repository(action) => self.repository.act(action, shared),
            Action::Row(action) => self.rows.act(action, &self.list, shared),
            Action::Setting(action) => action.act(shared),
            Action::Url(action) => self.urls.act(action, shared),
            Action::Worker(action) => self.act_on_worker(action),
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.shared.take_effects()
    }

    /// What to post to the worker for `Effect::Show`.
    pub fn show_request(&self, target: Target) -> Request {
        Request::Show(Box::new(Showing {
            view: self.view.clone(),
            lists: Facet::ALL.map(|facet| self.facets.options(facet).clone()),
            target,
            screenful: self.list.screenful(),
            lengthened: self.rows.lengthened().into(),
            open_files: self.rows.open_files().into(),
            in_utc: !self.preferences.is_on(Switch::LocalTime),
            zoom: self.rows.zoom().cloned(),
            wants_url_data: self.preferences.is_on(Switch::TextInUrl),
            holds_facets: self.gesture == shared::Gesture::ChoosingFacets,
            pane: self.layout.pane(&self.preferences).cloned(),
        }))
    }
}

/// Takes the member out of the set if it is there, and otherwise puts it in.
fn flip<T: PartialEq>(set: &mut Vec<T>, member: T) {
    match set.iter().position(|other| *other == member) {
        Some(index) => _ = set.remove(index),
        None => set.push(member),
    }
}
