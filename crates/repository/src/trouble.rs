//! Why something in a repository can't be read, and what the user is told to do about it.

use model::command::LOG;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    Missing,
    Damaged,
    TooLarge,
    /// A file can't be read any more.
    Changed,
}

/// Why objects may be absent from a repository that has nothing wrong with it.
#[derive(Clone, Debug, PartialEq)]
pub enum Elsewhere {
    PartialClone,
    Alternates,
}

pub const CHANGED: &str =
    "git has changed the repository since it was dropped, or it has been moved. Drop it again.";

/// Ends a sentence that says what can't be read here. `more` has the options and the range.
pub fn instead(more: &str) -> String {
    format!("Run this in it, and drop the file: {LOG} {more} > changes.txt")
}

impl Trouble {
    /// Whole sentences about `what`, such as "Commit 2989a41". `more` is for [`instead`].
    pub fn explain(self, what: &str, elsewhere: Option<&Elsewhere>, more: &str) -> String {
        match (self, elsewhere) {
            (Self::Changed, _) => CHANGED.into(),
            (Self::Missing, Some(Elsewhere::PartialClone)) => format!(
                "{what} can't be read, since this is a partial clone, and only git can fetch what it lacks. {}",
                instead(more)
            ),
            (Self::Missing, Some(Elsewhere::Alternates)) => format!(
                "{what} can't be read, since this clone borrows objects from another folder through its alternates. {}",
                instead(more)
            ),
            (Self::Missing, None) => {
                format!("{what} can't be read, since an object is missing. git fsck says more.")
            }
            (Self::Damaged, _) => {
                format!("{what} can't be read, since an object is damaged. git fsck says more.")
            }
            (Self::TooLarge, _) => format!(
                "{what} can't be read, being past the limit of size. {}",
                instead(more)
            ),
        }
    }
}
