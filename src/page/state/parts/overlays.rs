//! What lies over the list: a dialog, the facets on a narrow screen, and the veil for a drop.

use std::{mem, rc::Rc};

use model::{Address, Aside};
use protocol::{Job, Preview, Row, RunRole, ShareData, Target};

use super::{FacetAction, NoteDraft};
use crate::state::{
    Action, Shared, flip,
    shared::{Activity, Gesture},
};

#[derive(Default)]
pub struct Overlays {
    dialog: Option<Dialog>,
    is_dragging: bool,
    shows_facets: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Share(ShareDialog),
    /// In these two, the preview is `None` until the worker has made it.
    Export(Option<Rc<Preview>>),
    ReleaseNotes(Option<Rc<Preview>>),
    Help,
    Repository,
    LinkPatterns,
    SaveView,
    /// Asks for logs, to be taken in this role.
    Failure(RunRole),
    /// A job's whole log, at the line with this number.
    Log {
        job: u32,
        line: u32,
    },
    Note(NoteDraft),
    ForgetEverything,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShareDialog {
    /// The commit that the links open, if they aren't just for the view.
    pub commit: Option<Address>,
    /// `None` until all files have loaded and the worker has packed them.
    pub data: Option<Rc<ShareData>>,
    pub extras: Vec<Extra>,
}

/// What a link may hold besides its view and its commits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extra {
    OwnMarks,
    SentMarks,
    Ranking,
    FailureLines,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OverlayAction {
    Open(Dialog),
    /// A note's editor saves its text when it is closed.
    Close,
    TypeNote(String),
    ToggleExtra(Extra),
    ToggleInNotes(Aside),
    ToggleFacets,
    Dragging(bool),
    Escape,
}

impl From<Dialog> for Action {
    fn from(dialog: Dialog) -> Self {
        OverlayAction::Open(dialog).into()
    }
}

impl Dialog {
    pub fn share(commit: Option<Address>) -> Self {
        Self::Share(ShareDialog {
            commit,
            data: None,
            extras: vec![Extra::Ranking],
        })
    }

    pub fn note(row: &Row) -> Self {
        Self::Note(NoteDraft {
            address: row.address.clone(),
            saved: row.mark.note.clone(),
            typed: row.mark.note.clone(),
        })
    }
}

impl ShareDialog {
    pub fn has(&self, extra: Extra) -> bool {
        self.extras.contains(&extra)
    }
}

impl Overlays {
    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    pub fn shows_facets(&self) -> bool {
        self.shows_facets
    }

    pub fn act(&mut self, action: OverlayAction, shared: &mut Shared) {
        match (action, &mut self.dialog) {
            (OverlayAction::Open(dialog), _) => {
                self.close(shared);
                shared.notices.hide_toast();
                self.dialog = Some(dialog);
                self.fill_dialog(shared);
            }
            (OverlayAction::Close, _) => self.close(shared),
            (OverlayAction::TypeNote(text), Some(Dialog::Note(draft))) => draft.typed = text,
            (OverlayAction::ToggleExtra(extra), Some(Dialog::Share(share))) => {
                flip(&mut share.extras, extra)
            }
            (OverlayAction::TypeNote(_) | OverlayAction::ToggleExtra(_), _) => {}
            (OverlayAction::ToggleInNotes(aside), _) => {
                flip(&mut shared.view.in_notes, aside);
                shared.show(Target::Same);
                self.fill_dialog(shared);
            }
            (OverlayAction::ToggleFacets, _) => {
                self.shows_facets ^= true;
                if self.shows_facets {
                    shared.history.add_spare();
                }
                shared.then(FacetAction::Leave);
            }
            (OverlayAction::Dragging(is_dragging), _) => {
                if mem::replace(&mut self.is_dragging, is_dragging) == is_dragging {
                    shared.skip_drawing();
                }
            }
            (OverlayAction::Escape, _) => {
                self.shows_facets = false;
                shared.notices.hide_toast();
                if shared.range_end().is_some() {
                    shared.gesture = Gesture::None;
                }
            }
        }
    }

    /// Returns whether they were open.
    pub fn close_facets(&mut self) -> bool {
        mem::take(&mut self.shows_facets)
    }

    pub fn close(&mut self, shared: &mut Shared) {
        if let Some(Dialog::Note(draft)) = self.dialog.take() {
            draft.save(shared);
        }
    }

    /// Asks the worker for what the dialog shows. While files are loading, that must wait until they have.
    pub fn fill_dialog(&self, shared: &mut Shared) {
        match self.dialog {
            _ if shared.is_loading() => {}
            Some(Dialog::Share(_)) => shared.submit(Job::Share, Activity::Other),
            Some(Dialog::Export(_) | Dialog::ReleaseNotes(_)) => {
                shared.submit(Job::Preview, Activity::Other)
            }
            _ => {}
        }
    }

    pub fn set_share_data(&mut self, data: Option<ShareData>) {
        if let Some(Dialog::Share(share)) = &mut self.dialog {
            share.data = data.map(Rc::new);
        }
    }

    pub fn set_preview(&mut self, preview: Preview) {
        if let Some(Dialog::Export(shown) | Dialog::ReleaseNotes(shown)) = &mut self.dialog {
            *shown = Some(Rc::new(preview));
        }
    }
}
