//! What a reader has said about a commit.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub starred: bool,
    pub reviewed: bool,
    pub note: String,
}

/// A change to one part of a mark, so that two tabs editing one commit keep each other's work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MarkEdit {
    Star(bool),
    Review(bool),
    Note(String),
    /// Takes in another's mark without replacing anything.
    Add(Mark),
}

impl Mark {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn apply(&mut self, edit: &MarkEdit) {
        match edit {
            MarkEdit::Star(starred) => self.starred = *starred,
            MarkEdit::Review(reviewed) => self.reviewed = *reviewed,
            MarkEdit::Note(note) => self.note.clone_from(note),
            MarkEdit::Add(other) => {
                self.starred |= other.starred;
                self.reviewed |= other.reviewed;
                if self.note.is_empty() {
                    self.note.clone_from(&other.note);
                } else if !self.note.contains(&other.note) {
                    self.note = format!("{} · {}", self.note, other.note);
                }
            }
        }
    }
}
