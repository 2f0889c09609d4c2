//! Bisecting: good and bad builds narrow down the commits of a graph, until one is proved guilty.
//!
//! Narrowing assumes that the ancestors of a good commit are good too. A proof assumes nothing: the
//! commit itself was seen to fail, and each of its parents was seen to pass.

mod choice;
#[cfg(test)]
mod tests;

use model::Outcome;

use crate::graph::Graph;

/// What is known of one commit of the graph.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    /// Its chance before any build, from 0 to 1. With no ranking, it is the same for all.
    pub chance: f32,
    pub ruled_out: bool,
    pub outcome: Option<Outcome>,
}

/// How far a bisection has got. Commits are positions in the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Try {
        next: u32,
        /// The chance that `next` turns out bad.
        chance_bad: f32,
    },
    /// A bad commit is the only one left, and its proof needs a build of this parent.
    TryParent(Parent),
    /// This commit failed, and all its parents passed.
    Proved(u32),
    /// A parent that is not in the graph fails too.
    ParentFails(Parent),
    /// A bad commit is the only one left, but this parent can't be tested.
    ParentSkipped(Parent),
    /// This bad commit is the only one left, but its parents aren't known.
    ParentsUnknown(u32),
    /// Every commit whose build would tell more has been skipped.
    Stuck,
    /// A good commit descends from a bad one.
    Contradiction { good: u32, bad: u32 },
    /// Every commit that has no child is good.
    AllGood,
}

/// One of a commit's parents. It need not be in the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parent {
    pub child: u32,
    /// Its place among the child's parents, from 0.
    pub index: usize,
}

pub struct Progress {
    pub standing: Standing,
    /// The commits that could still be the first bad one, oldest first. There are none if the
    /// outcomes show that the culprit isn't in the graph, or can't all be true.
    pub left: Vec<u32>,
}

/// `parent_outcomes` gives the outcome of each of a commit's parents, whether or not that parent is
/// in the graph. It gives `None` if the parents aren't known.
pub fn progress(
    graph: &Graph,
    candidates: &[Candidate],
    parent_outcomes: impl Fn(u32) -> Option<Vec<Option<Outcome>>>,
) -> Progress {
    let all = || 0..graph.len() as u32;
    let seen = |outcome| all().filter(move |&at| candidates[at as usize].outcome == Some(outcome));
    let with_none_left = |standing| Progress {
        standing,
        left: Vec::new(),
    };
    let is_cleared = graph.ancestors(seen(Outcome::Good));
    if let Some(bad) = seen(Outcome::Bad).find(|&bad| is_cleared[bad as usize]) {
        let good = seen(Outcome::Good).find(|&good| graph.ancestors([good])[bad as usize]);
        let good = good.expect("only a good descendant clears a commit");
        return with_none_left(Standing::Contradiction { good, bad });
    }

    // Two branches may each have a culprit, so only one bad commit is followed. The oldest has no
    // bad ancestor, which puts a first bad commit at or below it.
    let ending = |bad| ending_at(bad, parent_outcomes(bad));
    let proved = seen(Outcome::Bad).find(|&bad| ending(bad) == Standing::Proved(bad));
    let bad = proved.or_else(|| seen(Outcome::Bad).next());
    let is_below_bad = bad.map(|bad| graph.ancestors([bad]));
    let is_left = |&at: &u32| {
        !is_cleared[at as usize] && is_below_bad.as_ref().is_none_or(|it| it[at as usize])
    };
    let left: Vec<u32> = proved.map_or_else(|| all().filter(is_left).collect(), |it| vec![it]);
    let standing = match (bad.map(ending), left.len()) {
        (Some(standing @ Standing::ParentFails(_)), _) => return with_none_left(standing),
        (Some(standing), 1) => standing,
        (None, 0) => Standing::AllGood,
        _ => match choice::next_build(graph, candidates, &left) {
            Some((next, chance_bad)) => Standing::Try { next, chance_bad },
            None => Standing::Stuck,
        },
    };
    Progress { standing, left }
}

/// Where the proof against a bad commit stands, given its parents' outcomes.
fn ending_at(child: u32, parents: Option<Vec<Option<Outcome>>>) -> Standing {
    let Some(parents) = parents else {
        return Standing::ParentsUnknown(child);
    };
    let with = |outcome| {
        let index = parents.iter().position(|it| *it == outcome)?;
        Some(Parent { child, index })
    };
    (with(Some(Outcome::Bad)).map(Standing::ParentFails))
        .or(with(None).map(Standing::TryParent))
        .or(with(Some(Outcome::Skipped)).map(Standing::ParentSkipped))
        .unwrap_or(Standing::Proved(child))
}
