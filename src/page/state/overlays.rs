//! What lies over the list: a dialog, a toast, the facets on a narrow screen, the veil for a drop.

use std::rc::Rc;

use model::{Address, Aside, Style};
use protocol::{Destination, Job, Preview, Row, ShareData, Target};

use super::{Action, Effect, NoteDraft, State, work::Activity};

#[derive(Default)]
pub struct Overlays {
    pub dialog: Option<Dialog>,
    pub toast: Option<Toast>,
    /// For the Export dialog. It is `None` until the worker has made it.
    pub preview: Option<Rc<Preview>>,
    pub is_dragging: bool,
    pub shows_facets: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Share(ShareDialog),
    Export,
    Help,
    Repository,
    LinkPatterns,
    SaveView,
    /// Asks for a log.
    Failure,
    /// The whole log, at the line with this number.
    Log(u32),
    Note(NoteDraft),
    ForgetEverything,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShareDialog {
    /// The commit that the links are to open, if they aren't just for the view.
    pub commit: Option<Address>,
    /// `None` until all files have loaded and the worker has packed them.
    pub data: Option<Rc<ShareData>>,
    pub with_own_marks: bool,
    pub with_sent_marks: bool,
    pub without_ranking: bool,
    pub with_failure_lines: bool,
}

#[derive(Clone, PartialEq)]
pub struct Toast {
    pub text: String,
    pub undo: Option<Action>,
}

impl Dialog {
    pub fn share(commit: Option<Address>) -> Self {
        Self::Share(ShareDialog {
            commit,
            ..ShareDialog::default()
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

impl Overlays {
    pub(super) fn edit_share(&mut self, edit: impl FnOnce(&mut ShareDialog)) {
        if let Some(Dialog::Share(share)) = &mut self.dialog {
            edit(share);
        }
    }
}

impl State {
    pub(super) fn open_dialog(&mut self, dialog: Dialog) {
        self.close_dialog();
        self.overlays.toast = None;
        self.overlays.dialog = Some(dialog);
        self.overlays.preview = None;
        self.fill_dialog();
    }

    pub(super) fn close_dialog(&mut self) {
        if let Some(Dialog::Note(draft)) = self.overlays.dialog.take() {
            self.save_note(draft);
        }
    }

    /// While files are loading this does nothing, and it is called again when they have loaded.
    pub(super) fn fill_dialog(&mut self) {
        match self.overlays.dialog {
            _ if self.is_loading() => {}
            Some(Dialog::Share(_)) => self.submit(Job::Share, Activity::Other),
            Some(Dialog::Export) => self.submit(Job::Preview, Activity::Other),
            _ => {}
        }
    }

    pub(super) fn toggle_in_notes(&mut self, aside: Aside) {
        let included = &mut self.view.in_notes;
        match included.iter().position(|&other| other == aside) {
            Some(at) => _ = included.remove(at),
            None => included.push(aside),
        }
        self.show(Target::Same);
        self.fill_dialog();
    }

    pub(super) fn take_share_data(&mut self, data: ShareData) {
        let data = (!self.is_loading()).then(|| Rc::new(data));
        self.overlays.edit_share(|share| share.data = data);
    }

    pub(super) fn export(&mut self, style: Style, destination: Destination) {
        if destination == Destination::Clipboard {
            self.effects.push(Effect::ExpectCopy);
        }
        self.submit(Job::Export(style, destination), Activity::Exporting);
    }

    pub(super) fn say(&mut self, text: impl Into<String>, undo: Option<Action>) {
        self.overlays.toast = Some(Toast {
            text: text.into(),
            undo,
        });
        self.effects.push(Effect::TimeToast);
    }
}
