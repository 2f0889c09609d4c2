//! The reader's marks, which the worker holds, and a sender's, which stay with the tab until kept.

use std::mem;

use super::{Action, Dialog, State};
use crate::{
    model::{Address, MarkEdit, MarkList, counted},
    protocol::{MOST_TICKED_AT_ONCE, Request},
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

    pub(super) fn review_matches(&mut self, is_reviewed: bool) {
        if is_reviewed && self.summary.matches > MOST_TICKED_AT_ONCE {
            let most = counted(MOST_TICKED_AT_ONCE, "commit");
            return self.say(
                format!("At most {most} can be ticked at once. Narrow the filter."),
                None,
            );
        }
        self.post(Request::ReviewMatches(is_reviewed));
    }

    /// Undo gives back just these, so a commit that was ticked before stays ticked.
    pub(super) fn offer_to_undo_review(&mut self, commits: Vec<Address>, is_reviewed: bool) {
        let done = if is_reviewed { "Ticked" } else { "Unticked" };
        let text = format!("{done} {}", counted(commits.len(), "commit"));
        self.say(text, Some(Action::Review(commits, !is_reviewed)));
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
