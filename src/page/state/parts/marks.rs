//! The reader's marks, which the worker holds, and a sender's, which stay with the tab until they are kept.

use std::mem;

use model::{Address, MarkEdit, MarkList, counted};
use protocol::{MOST_TICKED_AT_ONCE, Request};

use crate::state::Shared;

#[derive(Default)]
pub struct Marks {
    sent: MarkList,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MarkAction {
    Edit(Address, MarkEdit),
    /// Ticks or unticks every match.
    ReviewMatches(bool),
    Review(Vec<Address>, bool),
    KeepSent,
    HideSent,
    SetSent(MarkList),
}

impl Marks {
    pub fn sent(&self) -> &MarkList {
        &self.sent
    }

    pub fn act(&mut self, action: MarkAction, shared: &mut Shared) {
        match action {
            MarkAction::Edit(address, edit) => shared.post(Request::Mark(address, edit)),
            MarkAction::ReviewMatches(true) if shared.summary.matches > MOST_TICKED_AT_ONCE => {
                let most = counted(MOST_TICKED_AT_ONCE, "commit");
                let text = format!("At most {most} can be ticked at once. Narrow the filter.");
                shared.say(text, None);
            }
            MarkAction::ReviewMatches(ticks) => shared.post(Request::ReviewMatches(ticks)),
            MarkAction::Review(commits, ticks) => shared.post(Request::Review(commits, ticks)),
            MarkAction::KeepSent => {
                self.sent.clear();
                shared.history.settle_marks(true);
                shared.post(Request::KeepSentMarks);
                shared.say("The marks are now yours too", None);
            }
            MarkAction::HideSent => {
                let undo = MarkAction::SetSent(mem::take(&mut self.sent));
                shared.history.settle_marks(true);
                self.set_sent(Vec::new(), shared);
                shared.say("Hid the sender's marks", Some(undo.into()));
            }
            MarkAction::SetSent(marks) => self.set_sent(marks, shared),
        }
    }

    /// Undo covers only the commits that changed, so one that was ticked before stays ticked.
    pub fn offer_to_undo_review(commits: Vec<Address>, ticked: bool, shared: &mut Shared) {
        let done = if ticked { "Ticked" } else { "Unticked" };
        let text = format!("{done} {}", counted(commits.len(), "commit"));
        shared.say(text, Some(MarkAction::Review(commits, !ticked).into()));
    }

    /// Once a link's marks have been kept or hidden, Back and a reload don't bring them again.
    pub fn add_from_link(&mut self, mut marks: MarkList, shared: &mut Shared) {
        marks.retain(|mark| !self.sent.contains(mark) && !shared.history.has_settled_marks());
        self.add_sent(marks, shared);
    }

    pub fn add_sent(&mut self, marks: MarkList, shared: &mut Shared) {
        if !marks.is_empty() {
            self.set_sent([self.sent.clone(), marks].concat(), shared);
        }
    }

    pub fn set_sent(&mut self, marks: MarkList, shared: &mut Shared) {
        if !marks.is_empty() {
            shared.history.settle_marks(false);
        }
        self.sent.clone_from(&marks);
        shared.post(Request::SetSentMarks(marks));
    }
}
