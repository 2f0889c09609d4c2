//! Reads from a commit's message what the store keeps in columns: its tags and its kinds.

use analysis::message::{Action, Subject, body_says_breaking, is_nfc};
use model::{Commit, Kind, Kinds, fold_into};

use super::Described;

/// Holds buffers that are used again for each commit.
#[derive(Default)]
pub struct Describer {
    subject: Subject,
    folded: String,
}

impl Describer {
    /// The message of the commit that was described last, with its letter case folded.
    pub fn folded(&self) -> &str {
        &self.folded
    }

    pub fn describe<'a>(&'a mut self, commit: &'a Commit) -> Described<'a> {
        let Self { subject, folded } = self;
        subject.read(commit.subject());
        folded.clear();
        fold_into(&commit.message, folded);
        let mut kinds = Kinds::default();
        kinds.set(Kind::Nfc, is_nfc(folded));
        kinds.set(Kind::Revert, subject.action == Some(Action::Revert));
        kinds.set(Kind::Reland, subject.action == Some(Action::Reland));
        kinds.set(
            Kind::Breaking,
            subject.breaking || body_says_breaking(folded),
        );
        kinds.set(Kind::Merge, commit.merge || subject.merge);
        kinds.set(Kind::Untagged, subject.tags.is_empty());
        Described {
            commit,
            tags: &subject.tags,
            kinds,
        }
    }
}
