//! What every part of the reducer may use: the view, what the worker has said of it, and the ways to ask
//! for something of the worker, the browser or another part.

mod history;
mod notices;
mod work;

use std::{
    collections::{HashMap, VecDeque},
    mem,
    rc::Rc,
};

use model::{Fingerprint, View};
use protocol::{Blob, Job, KeptFile, Request, Summary, Target, query};

use super::{Action, Effect};
use history::History;
use notices::Notices;
use work::Work;

pub use history::{Location, Navigation};
pub use notices::{NoticeAction, Toast};
pub use work::Activity;

#[derive(Default)]
pub struct Shared {
    /// The page's own URL, without a fragment.
    pub base: String,
    pub view: View,
    /// The worker's latest answer about the whole list.
    pub summary: Rc<Summary>,
    /// The files in the browser's storage.
    pub kept: Rc<Vec<KeptFile>>,
    /// Files to give the worker again after Back or a crash, in case storage doesn't have them.
    pub held: HashMap<Fingerprint, Blob>,
    pub gesture: Gesture,
    pub history: History,
    pub notices: Notices,
    pub work: Work,
    effects: Vec<Effect>,
    actions: VecDeque<Action>,
    skips_drawing: bool,
    has_stepped: bool,
}

/// What the reader is in the middle of. The next step of the history ends it.
#[derive(Default, PartialEq)]
pub enum Gesture {
    #[default]
    None,
    /// More typing in the filter belongs to the same step.
    Typing,
    /// The facets hold still until the pointer leaves them.
    ChoosingFacets,
    /// This landmark is one end of a range, and the other has yet to be chosen.
    ChoosingRange(String),
}

impl Shared {
    pub fn new(base: String) -> Self {
        Self {
            base,
            ..Self::default()
        }
    }

    pub fn is_loading(&self) -> bool {
        self.work.is_loading()
    }

    /// Paths or diffs are being read, and the matches or the ranking depend on them.
    pub fn is_reading_for_results(&self) -> bool {
        self.work.is_reading() && self.summary.to_read.affects_results()
    }

    pub fn is_empty(&self) -> bool {
        self.summary.files.is_empty()
    }

    pub fn is_typing(&self) -> bool {
        self.gesture == Gesture::Typing
    }

    pub fn range_end(&self) -> Option<&str> {
        match &self.gesture {
            Gesture::ChoosingRange(end) => Some(end),
            _ => None,
        }
    }

    /// Whether the summary and the rows are for the query that is in the view now.
    pub fn is_answered(&self) -> bool {
        self.summary.query == self.view.query
    }

    /// The page finds errors of syntax itself. Those in dates and expressions come from the worker.
    pub fn query_has_error(&self) -> bool {
        self.is_answered() && self.summary.error.is_some()
            || query::parse(&self.view.query).is_err()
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

    /// Makes the next change of the URL one that Back undoes.
    pub fn step(&mut self) {
        self.history.step();
        (self.gesture, self.has_stepped) = (Gesture::None, true);
    }

    /// Asks for another part's action, which is carried out after the current one.
    pub fn then(&mut self, action: impl Into<Action>) {
        self.actions.push_back(action.into());
    }

    /// Says that the current action has changed nothing that needs drawing now.
    pub fn skip_drawing(&mut self) {
        self.skips_drawing = true;
    }

    pub fn effect(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn post(&mut self, request: Request) {
        self.effect(Effect::Post(request, Vec::new()));
    }

    /// Asks the worker for the view's rows.
    pub fn show(&mut self, target: Target) {
        self.effect(Effect::Show(target));
    }

    pub fn submit(&mut self, job: Job, activity: Activity) {
        self.submit_with(job, Vec::new(), activity);
    }

    pub fn submit_with(&mut self, job: Job, blobs: Vec<Blob>, activity: Activity) {
        self.work.begin(activity);
        self.effect(Effect::Post(Request::Job(job), blobs));
    }

    pub(super) fn next_action(&mut self) -> Option<Action> {
        self.actions.pop_front()
    }

    pub(super) fn take_must_draw(&mut self) -> bool {
        !mem::take(&mut self.skips_drawing)
    }

    pub(super) fn take_has_stepped(&mut self) -> bool {
        mem::take(&mut self.has_stepped)
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        mem::take(&mut self.effects)
    }
}
