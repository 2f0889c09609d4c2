//! What a user does in one step of a run, and how often.

use proptest::{collection::vec, prelude::*, sample::Index};

#[derive(Clone, Debug)]
pub enum Step {
    Add(Index),
    Reopen(Index),
    Remove(Index),
    Filter(Index),
    Star(Index),
    AddToNote(Index),
    /// Joins the paragraph to the commit above it, or starts a commit there.
    Correct(Index, Index),
    Undo,
    Send {
        kind: Index,
        with_marks: bool,
        to: usize,
    },
    Keep,
    Go(isize),
    Reload,
    Restart,
    /// Forgets each of these kept files, and perhaps undoes all that.
    Forget(Vec<Index>, bool),
    /// Opens one of two overlapping files by itself, stars a row, and forgets the file.
    PassThrough(Index, Index),
    /// Drops in a saved file, which is a poorer copy of one of the files.
    AddCopy(Index),
    /// Gives a log in place of the run.
    ReplaceLog(Index),
    /// Drops a log, and perhaps answers the question about it.
    DropLog(Index, Option<Index>),
    RemoveBaseline,
    /// On a row, as `Decisions::decide` does.
    Decide(Index, Option<Index>),
}

pub fn any_step() -> impl Strategy<Value = Step> {
    let index = any::<Index>;
    prop_oneof![
        4 => index().prop_map(Step::Add),
        1 => index().prop_map(Step::Reopen),
        1 => index().prop_map(Step::Remove),
        3 => index().prop_map(Step::Filter),
        3 => index().prop_map(Step::Star),
        2 => index().prop_map(Step::AddToNote),
        3 => (index(), index()).prop_map(|(file, paragraph)| Step::Correct(file, paragraph)),
        1 => Just(Step::Undo),
        5 => (index(), any::<bool>(), 0..3usize).prop_map(|(kind, with_marks, to)| Step::Send { kind, with_marks, to }),
        2 => Just(Step::Keep),
        2 => Just(Step::Go(-1)),
        1 => Just(Step::Go(1)),
        1 => Just(Step::Reload),
        1 => Just(Step::Restart),
        3 => (vec(index(), 1..3), any::<bool>()).prop_map(|(files, undoes)| Step::Forget(files, undoes)),
        2 => (index(), index()).prop_map(|(file, row)| Step::PassThrough(file, row)),
        2 => index().prop_map(Step::AddCopy),
        2 => index().prop_map(Step::ReplaceLog),
        4 => (index(), any::<Option<Index>>()).prop_map(|(log, answer)| Step::DropLog(log, answer)),
        1 => Just(Step::RemoveBaseline),
        8 => (index(), any::<Option<Index>>()).prop_map(|(row, outcome)| Step::Decide(row, outcome)),
    ]
}
