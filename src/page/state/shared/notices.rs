//! What the page has to say. Notices stay until they are dismissed, and a toast goes by itself.

use std::rc::Rc;

use model::{Notice, WayOut};

use super::Shared;
use crate::state::{Action, Effect};

const TOAST_MILLISECONDS: u32 = 6000;
const UNDO_MILLISECONDS: u32 = 15_000;

#[derive(Default)]
pub struct Notices {
    all: Rc<Vec<Notice>>,
    toast: Option<Toast>,
}

#[derive(Clone)]
pub struct Toast {
    pub text: String,
    pub undo: Option<Action>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NoticeAction {
    Add(Notice),
    Dismiss(Notice),
    /// All but the questions.
    DismissAll,
    Say(String),
    HideToast,
    /// The toast's button has been pressed.
    Undo,
}

impl NoticeAction {
    pub fn act(self, shared: &mut Shared) {
        let notices = &mut shared.notices;
        match self {
            Self::Add(notice) => notices.add(notice),
            Self::Dismiss(notice) => notices.withdraw(|other| *other == notice),
            Self::DismissAll => notices.withdraw(|it| it.problem.way_out != Some(WayOut::SayWhich)),
            Self::Say(text) => shared.say(text, None),
            Self::HideToast => notices.hide_toast(),
            Self::Undo => shared
                .actions
                .extend(notices.toast.take().and_then(|toast| toast.undo)),
        }
    }
}

impl Notices {
    pub fn all(&self) -> &Rc<Vec<Notice>> {
        &self.all
    }

    pub fn toast(&self) -> Option<&Toast> {
        self.toast.as_ref()
    }

    pub fn add(&mut self, notice: Notice) {
        if !self.all.contains(&notice) {
            Rc::make_mut(&mut self.all).push(notice);
        }
    }

    pub fn withdraw(&mut self, is_outdated: impl Fn(&Notice) -> bool) {
        Rc::make_mut(&mut self.all).retain(|notice| !is_outdated(notice));
    }

    pub fn withdraw_about(&mut self, topic: impl Into<model::Topic>) {
        let about = topic.into();
        self.withdraw(|notice| notice.about == about);
    }

    pub fn clear(&mut self) {
        self.all = Rc::default();
    }

    pub fn hide_toast(&mut self) {
        self.toast = None;
    }
}

impl Shared {
    /// Shows a toast.
    pub fn say(&mut self, text: impl Into<String>, undo: Option<Action>) {
        self.effect(Effect::TimeToast(match undo {
            Some(_) => UNDO_MILLISECONDS,
            None => TOAST_MILLISECONDS,
        }));
        let text = text.into();
        self.notices.toast = Some(Toast { text, undo });
    }
}
