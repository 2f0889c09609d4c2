//! All that the page knows, and the actions that change it. Nothing here touches the browser:
//! what has to happen out there is left in `effects`.

mod action;
mod actions;
mod links;
mod replies;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub use action::{Action, Dialog, Effect, Remote};
pub use links::Location;
use web_sys::Blob;

use crate::{
    model::{Address, FileRef, Fingerprint, Mark, Notice, Severity, View},
    protocol::{
        KeptFile, ListOptions, Offer, Progress, Request, Row, Showing, Suggestion, Summary, Target,
        Window,
    },
    query::{Completion, Stances},
};

#[derive(Default)]
pub struct State {
    /// The page's own URL, without a fragment.
    pub base: String,
    pub view: View,
    pub stances: Rc<Stances>,
    pub lists: [ListOptions; 3],
    longer: Vec<Address>,
    reach: u32,

    pub summary: Rc<Summary>,
    pub window: Rc<Window>,
    /// Counts the windows and the moves of the cursor, each of which the list acts on once.
    pub arrivals: u32,
    /// The row that keys act on.
    pub cursor: Option<Address>,
    /// The first and last bar of the overview that the rows in view fall in.
    pub bars_in_view: Option<(u8, u8)>,
    pub suggestions: Option<Rc<(Completion, Vec<Suggestion>)>>,

    changes_asked: u32,
    pub progress: Option<Progress>,
    pub notices: Rc<Vec<Notice>>,
    pub kept: Rc<Vec<KeptFile>>,
    /// Files to give the worker again, after Back or a crash, should storage not have them.
    held: Vec<(Fingerprint, Blob)>,
    /// The files as they were when nothing was last loading.
    settled_files: Vec<FileRef>,
    crashes: u32,

    /// Files that the open link names and this browser lacks.
    pub missing: Rc<Vec<FileRef>>,
    /// URLs of the open link that wait for the user's word.
    pub unapproved: Rc<Vec<Remote>>,
    fetching: Vec<Remote>,
    sent_marks: Vec<(Address, Mark)>,
    /// The view names a commit, to be scrolled to once its file is there.
    awaits_commit: bool,
    /// The open link couldn't be followed. Its address stays, for a reload or a closer look.
    keeps_address: bool,
    /// The open link names files by URL, so a file that fails is a failure of the link.
    follows_urls: bool,
    pub text_in_address: bool,
    /// More typing belongs to the same step of the history.
    is_typing: bool,
    next_address_is_a_step: bool,

    pub dialog: Option<Dialog>,
    pub offer: Option<Rc<Offer>>,
    pub shares_marks: bool,
    pub toast: Option<Toast>,
    pub is_dragging: bool,
    pub shows_facets: bool,

    pub effects: Vec<Effect>,
}

#[derive(Clone, PartialEq)]
pub struct Toast {
    pub text: String,
    pub offers_undo: bool,
}

impl State {
    pub fn new(base: String, text_in_address: bool) -> Self {
        Self {
            base,
            text_in_address,
            reach: 30,
            ..Self::default()
        }
    }

    pub fn is_loading(&self) -> bool {
        self.summary.changes_done != self.changes_asked || !self.fetching.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.summary.files.is_empty()
    }

    pub fn row(&self, address: &Address) -> Option<&Rc<Row>> {
        self.window
            .items
            .iter()
            .filter_map(|item| item.row())
            .find(|row| row.address == *address)
    }

    fn post(&mut self, request: Request) {
        self.post_with(request, Vec::new());
    }

    fn post_with(&mut self, request: Request, blobs: Vec<Blob>) {
        self.changes_asked += u32::from(request.changes_files());
        self.effects.push(Effect::Post(request, blobs));
    }

    fn show(&mut self, target: Target) {
        let stances = Stances::of(&self.view.query);
        if stances != *self.stances {
            self.stances = Rc::new(stances);
        }
        self.post(Request::Show(Box::new(Showing {
            view: self.view.clone(),
            lists: self.lists.clone(),
            target,
            reach: self.reach,
            longer: self.longer.clone(),
        })));
    }

    /// Makes the next change of address one that Back undoes.
    fn step(&mut self) {
        self.next_address_is_a_step = true;
        self.is_typing = false;
        (self.keeps_address, self.follows_urls) = (false, false);
    }

    fn notify(&mut self, notice: Notice) {
        self.keeps_address |= self.follows_urls && notice.problem.severity == Severity::Error;
        if !self.notices.contains(&notice) {
            Rc::make_mut(&mut self.notices).push(notice);
        }
    }

    fn say(&mut self, text: impl Into<String>, offers_undo: bool) {
        self.toast = Some(Toast {
            text: text.into(),
            offers_undo,
        });
        self.effects.push(Effect::TimeToast);
    }
}
