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
        Kind::Nfc.set_in(&mut kinds, is_nfc(folded));
        Kind::Revert.set_in(&mut kinds, subject.action == Some(Action::Revert));
        Kind::Reland.set_in(&mut kinds, subject.action == Some(Action::Reland));
        Kind::Breaking.set_in(&mut kinds, subject.breaking || body_says_breaking(folded));
        let is_merge = match &commit.parents {
            Some(parents) => parents.len() > 1,
            None => subject.merge,
        };
        Kind::Merge.set_in(&mut kinds, commit.merge || is_merge);
        Kind::Untagged.set_in(&mut kinds, subject.tags.is_empty());
        Described {
            commit,
            tags: &subject.tags,
            kinds,
        }
    }
}
