//! Why a bisection couldn't start, or had to stop.

use std::{io, process::ExitStatus};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("git can't be run: {0}")]
    NoGit(io::Error),
    /// Holds git's own words.
    #[error("{0}")]
    Git(String),
    #[error("Give the range as GOOD..BAD, such as v1.0..main.")]
    NotARange,
    #[error("{0} names no commit of this repository.")]
    UnknownCommit(String),
    #[error("{0} has no commits. The good commit comes first, and then the bad one.")]
    EmptyRange(String),
    #[error("A {0} is in progress. Finish it or abort it first.")]
    InProgress(&'static str),
    #[error("The work tree has uncommitted changes, as in {0}. Commit or stash them first.")]
    Dirty(String),
    #[error("{0} is marked assume-unchanged, so a change to it could be lost. Unmark it first.")]
    AssumedUnchanged(String),
    #[error("Checking out {commit} would overwrite the untracked {path}. Move that away first.")]
    InTheWay { commit: String, path: String },
    #[error(
        "The checkout couldn't be put back: {cause} To do that, run: git checkout --force {start}"
    )]
    NotPutBack { start: String, cause: Box<Error> },
    #[error("The command couldn't be run: {0}")]
    Command(io::Error),
    #[error(
        "The command can't be found or run, even on the good commit. If it is a tracked script, \
         copy it out of the repository. If it is a line for a shell, put sh -c before it."
    )]
    NeverRuns,
    #[error("Stopped, since the command ended with {0}.")]
    Aborted(ExitStatus),
    /// Holds the signal's number.
    #[error("Interrupted.")]
    Interrupted(u8),
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}
