//! What a reader has said about a commit.

use serde::{Deserialize, Serialize};

use super::Address;
use crate::gate;

/// The most characters that can be typed into a note. Joining two notes can give more.
pub const NOTE_LIMIT: usize = 10_000;
/// Stands between the parts of a note that was joined from several.
const BETWEEN_NOTES: &str = " · ";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub starred: bool,
    pub reviewed: bool,
    pub note: String,
}

pub type MarkList = Vec<(Address, Mark)>;

/// A change to one part of a mark, so that two tabs editing one commit keep each other's work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MarkEdit {
    Star(bool),
    Review(bool),
    /// `from` is the note that was edited. Whatever has been added to it since is kept beside `to`.
    Note {
        from: String,
        to: String,
    },
    /// Takes in another mark, as `Mark::add` does.
    Add(Mark),
}

impl MarkEdit {
    pub fn note(from: &str, to: &str) -> Self {
        Self::Note {
            from: from.into(),
            to: to.into(),
        }
    }
}

impl Mark {
    pub fn noted(note: &str) -> Self {
        Self {
            note: note.into(),
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn masked(self) -> Self {
        Self {
            note: gate::masked(self.note),
            ..self
        }
    }

    pub fn apply(&mut self, edit: &MarkEdit) {
        match edit {
            MarkEdit::Star(starred) => self.starred = *starred,
            MarkEdit::Review(reviewed) => self.reviewed = *reviewed,
            MarkEdit::Note { from, to } => {
                let added_since = Self::noted(&self.note).without(&Self::noted(from));
                self.note.clone_from(to);
                self.add(&added_since);
            }
            MarkEdit::Add(other) => self.add(other),
        }
    }

    /// Merges another mark into this one, and replaces nothing. Adding it again changes nothing.
    pub fn add(&mut self, other: &Mark) {
        let new = other.without(self);
        self.starred |= new.starred;
        self.reviewed |= new.reviewed;
        if !self.note.is_empty() && !new.note.is_empty() {
            self.note.push_str(BETWEEN_NOTES);
        }
        self.note.push_str(&new.note);
    }

    /// What this mark says and `known` doesn't. Notes are compared by whole parts, so "ok" is not
    /// lost in "looks ok".
    pub fn without(&self, known: &Mark) -> Mark {
        Mark {
            starred: self.starred && !known.starred,
            reviewed: self.reviewed && !known.reviewed,
            note: self.note_parts(|part| !known.has_note_part(part)),
        }
    }

    /// The parts of this mark's note that the other's has too.
    pub fn note_in_common(&self, other: &Mark) -> String {
        self.note_parts(|part| other.has_note_part(part))
    }

    fn note_parts(&self, is_wanted: impl Fn(&str) -> bool) -> String {
        let parts = self.note.split(BETWEEN_NOTES);
        let wanted = parts.filter(|part| !part.is_empty() && is_wanted(part));
        wanted.collect::<Vec<_>>().join(BETWEEN_NOTES)
    }

    fn has_note_part(&self, part: &str) -> bool {
        let enclosed = |text: &str| [BETWEEN_NOTES, text, BETWEEN_NOTES].concat();
        enclosed(&self.note).contains(&enclosed(part))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use testing::seeded;

    fn joined(mine: &str, theirs: &str) -> String {
        let mut mark = Mark::noted(mine);
        mark.add(&Mark::noted(theirs));
        mark.note
    }

    #[test]
    fn a_note_that_is_only_a_piece_of_mine_is_still_added() {
        assert_eq!(
            joined("not the culprit", "the culprit"),
            "not the culprit · the culprit"
        );
    }

    #[test]
    fn a_note_that_goes_back_and_forth_repeats_nothing() {
        assert_eq!(joined("b", "a"), "b · a");
        assert_eq!(joined("a", "b · a"), "a · b");
        assert_eq!(joined("b · a", "a · b"), "b · a");
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn adding_twice_equals_adding_once_and_loses_no_text(mine in "[ab ·]{0,9}", theirs in "[ab ·]{0,9}") {
            let once = joined(&mine, &theirs);
            prop_assert_eq!(&joined(&once, &theirs), &once);
            prop_assert!(once.starts_with(&mine));
            prop_assert!(theirs.split(BETWEEN_NOTES).all(|part| once.contains(part)));
        }
    }
}
