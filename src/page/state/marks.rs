//! The reader's marks, which the worker holds, and a sender's, which stay with the tab until kept.

use std::mem;

use super::{Action, Dialog, State};
use crate::{
    model::{Address, MarkEdit, MarkList},
    protocol::Request,
};

impl State {
    pub(super) fn mark(&mut self, address: Address, edit: MarkEdit) {
        if let MarkEdit::Note(new) = &edit {
            self.overlays.toast = None;
            if let Some(Dialog::Note { note: old, .. }) = self.overlays.dialog.take()
                && new.is_empty()
                && !old.is_empty()
            {
                self.say(
                    "Removed the note",
                    Some(Action::Mark(address.clone(), MarkEdit::Note(old))),
                );
            }
        }
        self.post(Request::Mark(address, edit));
    }

    pub(super) fn set_sent_marks(&mut self, marks: MarkList) {
        self.sent_marks.clone_from(&marks);
        self.post(Request::SetSentMarks(marks));
    }

    pub(super) fn keep_sent_marks(&mut self) {
        self.sent_marks.clear();
        self.post(Request::KeepSentMarks);
        self.say("The marks are now yours too", None);
    }

    pub(super) fn hide_sent_marks(&mut self) {
        let hidden = mem::take(&mut self.sent_marks);
        self.set_sent_marks(Vec::new());
        self.say(
            "Hid the sender's marks",
            Some(Action::ShowSentMarks(hidden)),
        );
    }
}
