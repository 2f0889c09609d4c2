//! A commit's note while it is in its editor.

use model::{Address, MarkEdit, NOTE_LIMIT};
use protocol::Request;

use super::{Dialog, MarkAction};
use crate::state::Shared;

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

    /// A note that was joined from two can be over the limit already, and may keep its length.
    pub fn limit(&self) -> usize {
        NOTE_LIMIT.max(self.saved.chars().count())
    }

    pub fn excess(&self) -> usize {
        self.length().saturating_sub(self.limit())
    }

    pub(super) fn save(self, shared: &mut Shared) {
        if self.excess() > 0 {
            let reopen = Dialog::Note(self).into();
            return shared.say("Closed the note, which is too long to save", Some(reopen));
        }
        let (saved, typed) = (self.saved.as_str(), self.typed.trim());
        let undo = MarkAction::Edit(self.address.clone(), MarkEdit::note(typed, saved));
        if typed != saved {
            let done = if typed.is_empty() { "Removed" } else { "Saved" };
            shared.post(Request::Mark(self.address, MarkEdit::note(saved, typed)));
            shared.say(format!("{done} the note"), Some(undo.into()));
        }
    }
}
