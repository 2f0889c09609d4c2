//! All that the page knows, and the actions that change it. Nothing here touches the browser: what
//! has to happen out there is left in `effects`. Each part of the state has a file with its actions.

mod action;
mod decisions;
mod diffs;
mod dispatch;
mod failure;
mod files;
mod filter;
mod history;
mod list;
mod marks;
mod opening;
mod overlays;
mod pane;
mod place;
mod preferences;
mod settings;
#[cfg(test)]
mod tests;
mod urls;
mod work;

use std::rc::Rc;

use model::{MarkList, Notice, View};
use protocol::{KeptFile, Pane, Request, Showing, Summary, Target};

use failure::FailureState;
use filter::FilterState;
use history::History;
use list::ListState;
use overlays::Overlays;
use urls::Urls;
use work::Work;

pub use action::{Action, Effect};
pub use diffs::DiffAction;
pub use failure::FailureAction;
pub use history::{Location, Navigation};
pub use marks::NoteDraft;
pub use opening::{Opening, Stop};
pub use overlays::{Dialog, ShareDialog, Toast};
pub use pane::Width;
pub use place::Seen;
pub use preferences::{NamedView, Preferences, Switch};
pub use urls::{Access, Remote, UrlAction};

#[derive(Default)]
pub struct State {
    pub view: View,
    /// The worker's latest answer about the whole list.
    pub summary: Rc<Summary>,
    pub filter: FilterState,
    pub list: ListState,
    pane: Pane,
    pub width: Width,
    pub preferences: Preferences,
    pub failure: FailureState,
    pub work: Work,
    pub opening: Opening,
    pub urls: Urls,
    pub history: History,
    pub overlays: Overlays,
    /// Marks that came in a link, and haven't been kept.
    sent_marks: MarkList,
    pub notices: Rc<Vec<Notice>>,
    pub kept: Rc<Vec<KeptFile>>,
    pub effects: Vec<Effect>,
}

impl State {
    /// `base` is the page's own URL, without a fragment.
    pub fn new(base: String, preferences: Preferences) -> Self {
        Self {
            history: History::new(base),
            preferences,
            ..Self::default()
        }
    }

    pub fn is_loading(&self) -> bool {
        self.work.is_loading()
    }

    pub fn is_empty(&self) -> bool {
        self.summary.files.is_empty()
    }

    fn post(&mut self, request: Request) {
        self.effects.push(Effect::Post(request, Vec::new()));
    }

    /// Asks the worker for the rows of the view as it is now.
    fn show(&mut self, target: Target) {
        self.filter.follow(&self.view.query);
        self.post(Request::Show(Box::new(Showing {
            view: self.view.clone(),
            lists: self.filter.facets.clone(),
            target,
            screenful: self.list.screenful,
            lengthened: self.list.lengthened.clone(),
            open_files: self.list.open_files.clone(),
            in_utc: !self.preferences.is_on(Switch::LocalTime),
            zoom: self.list.zoom.clone(),
            wants_url_data: self.preferences.is_on(Switch::TextInUrl),
            holds_facets: self.filter.holds_facets,
            pane: self.has_pane().then(|| self.pane.clone()),
        })));
    }

    /// For when their cause has gone.
    fn drop_notices(&mut self, is_about: impl Fn(&str) -> bool) {
        Rc::make_mut(&mut self.notices).retain(|notice| !is_about(&notice.about));
    }

    fn notify(&mut self, notice: Notice) {
        if !self.notices.contains(&notice) {
            Rc::make_mut(&mut self.notices).push(notice);
        }
    }
}

fn flip<T: PartialEq>(set: &mut Vec<T>, member: T) {
    match set.iter().position(|other| *other == member) {
        Some(index) => _ = set.remove(index),
        None => set.push(member),
    }
}
