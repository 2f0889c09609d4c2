//! Finds the commits that hold one change under different hashes, in different files.
//!
//! `named` finds the backports that say where they came from, and `alike` those that only look like
//! another commit. Each sign of sameness gives a group of commits, and `changes` joins the groups.
//! Nothing is kept for a pair of commits unless one names the other, so the work grows with the
//! number of commits, however many branches hold a change.

mod alike;
mod backport;
mod changes;
mod named;
mod patch;
mod pulls;

use model::{
    CommitId, Date, Kind, SourceId,
    diff::{Diff, Size},
};

pub struct Picks {
    /// Sorted by commit. A backport that squashes several changes holds each of them.
    pub holdings: Vec<Holding>,
    /// Sorted.
    pub stated: Vec<Stated>,
}

/// Says that a commit holds a change. Changes are numbered from zero.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Holding {
    pub commit: u32,
    pub change: u32,
}

/// A backport, and a commit that it names as its origin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stated {
    pub backport: u32,
    pub original: u32,
}

/// A commit that may be a pick. It is asked for each field only if that is needed.
pub trait Candidate<'a>: Copy {
    fn source(self) -> SourceId;
    fn id(self) -> Option<CommitId<'a>>;
    fn message(self) -> &'a str;
    /// The message, case-folded.
    fn folded(self) -> &'a str;
    fn author(self) -> Option<&'a str>;
    fn date(self) -> Option<Date>;
    fn repository(self) -> Option<&'a str>;
    fn diff(self) -> Option<&'a Diff>;
    fn size(self) -> Option<Size>;
    fn paths(self) -> impl Iterator<Item = &'a str>;
    /// Whether it is of that kind by itself, whatever else is loaded.
    fn shows(self, kind: Kind) -> bool;
}

/// The commits of all the files, by their positions in the order of landing.
pub trait Logs<'a> {
    fn commit(&self, at: u32) -> impl Candidate<'a>;
    /// Whether no file lists both.
    fn are_apart(&self, one: u32, other: u32) -> bool;
    /// Whether the commit brings back a change that was reverted.
    fn is_reland(&self, at: u32) -> bool;
    /// The commits of the pull request that this commit merged, if they are loaded.
    fn merged_by(&self, at: u32) -> Vec<u32>;
}

pub fn find<'a>(logs: &impl Logs<'a>, count: u32) -> Picks {
    // Without ids, a commit that two files list can't be told from a pick.
    let all: Vec<_> = (0..count)
        .filter(|&at| logs.commit(at).id().is_some())
        .collect();
    let mut groups = changes::Groups::default();
    let stated = named::find(logs, &all, &mut groups);
    alike::find(logs, &all, &mut groups);
    Picks {
        holdings: groups.into_changes(),
        stated,
    }
}
