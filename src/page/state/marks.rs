//! The reader's marks, which the worker holds, and a sender's, which stay with the tab until kept.

use std::mem;

use model::{Address, MarkEdit, MarkList, NOTE_LIMIT, counted};
use protocol::{MOST_TICKED_AT_ONCE, Request};

use super::{Action, Dialog, State};

/// A note in its editor.
#[derive(Clone, Debug, PartialEq)]
pub struct NoteDraft {
    pub address: Address,
    /// The note as it was when the editor opened.
    pub saved: String,
    pub typed: String,
}

impl NoteDraft {
    pub fn length(&self) -> usize {
        self.typed.trim().chars().count()
    }

    /// A note that was joined from two can be over the limit already, and may stay as long as it is.
    pub fn limit(&self) -> usize {
        NOTE_LIMIT.max(self.saved.chars().count())
    }

    pub fn excess(&self) -> usize {
        self.length().saturating_sub(self.limit())
    }
}

impl State {
    pub(super) fn mark(&mut self, address: Address, edit: MarkEdit) {
        if let MarkEdit::Note { .. } = edit {
            self.overlays.toast = None;
        }
        self.post(Request::Mark(address, edit));
    }

    pub(super) fn type_note(&mut self, text: String) {
        if let Some(Dialog::Note(draft)) = &mut self.overlays.dialog {
            draft.typed = text;
        }
    }

    /// However its editor is closed, what was typed is saved.
    pub(super) fn save_note(&mut self, draft: NoteDraft) {
        if draft.excess() > 0 {
            let reopen = Action::Open(Dialog::Note(draft));
            return self.say("Closed the note, which is too long to save", Some(reopen));
        }
        let NoteDraft {
            address,
            saved,
            typed,
        } = draft;
        let typed = typed.trim();
        if typed != saved {
            self.mark(address.clone(), MarkEdit::note(&saved, typed));
            let done = if typed.is_empty() {
                "Removed the note"
            } else {
                "Saved the note"
            };
            self.say(
                done,
                Some(Action::Mark(address, MarkEdit::note(typed, &saved))),
            );
        }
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

    /// Those that came with the open link. Once they are kept or hidden, Back and a reload don't bring them again.
    pub(super) fn add_marks_of_link(&mut self, mut marks: MarkList) {
        marks.retain(|mark| !self.sent_marks.contains(mark));
        if !marks.is_empty() && !self.history.has_settled_marks() {
            self.set_sent_marks([self.sent_marks.clone(), marks].concat());
        }
    }

    pub(super) fn set_sent_marks(&mut self, marks: MarkList) {
        if !marks.is_empty() {
            self.history.settle_marks(false);
        }
        self.sent_marks.clone_from(&marks);
        self.post(Request::SetSentMarks(marks));
    }

    pub(super) fn keep_sent_marks(&mut self) {
        self.sent_marks.clear();
        self.history.settle_marks(true);
        self.post(Request::KeepSentMarks);
        self.say("The marks are now yours too", None);
    }

    pub(super) fn hide_sent_marks(&mut self) {
        let hidden = mem::take(&mut self.sent_marks);
        self.history.settle_marks(true);
        self.set_sent_marks(Vec::new());
        self.say(
            "Hid the sender's marks",
            Some(Action::ShowSentMarks(hidden)),
        );
    }
}
