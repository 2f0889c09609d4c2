//! Bisecting: good and bad builds narrow a range, and the next commit to try is the one that halves
//! the chance that is left. With a likely suspect, that takes fewer builds than halving the count.
//!
//! The commits are taken as one line of history, oldest first, whose newest commit is known to fail.

#[cfg(test)]
mod tests;

use std::ops::Range;

use model::Outcome;

/// A ranking can be wrong, so this much chance is shared evenly among all the commits that aren't
/// ruled out.
const DOUBT: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    /// From 0 to 1. With no ranking, it is 0 for all.
    pub chance: f32,
    pub ruled_out: bool,
    pub outcome: Option<Outcome>,
}

/// How far a bisection has got. Each number is an index into the candidates.
#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Try {
        range: Range<usize>,
        next: usize,
        /// The chance that `next` turns out bad.
        chance_bad: f32,
    },
    /// The first bad commit.
    Found(usize),
    /// Every commit that would narrow the range has been skipped.
    Stuck(Range<usize>),
    /// A good commit is newer than a bad one.
    Contradiction { good: usize, bad: usize },
    /// The newest commit is good, so the culprit isn't among these.
    AllGood,
}

/// The commits that could still be the first bad one. It is empty if the outcomes leave none.
pub fn range(candidates: &[Candidate]) -> Range<usize> {
    let is = |outcome| move |candidate: &Candidate| candidate.outcome == Some(outcome);
    let last_good = candidates.iter().rposition(is(Outcome::Good));
    let first_bad = candidates.iter().position(is(Outcome::Bad));
    last_good.map_or(0, |good| good + 1)..first_bad.map_or(candidates.len(), |bad| bad + 1)
}

pub fn standing(candidates: &[Candidate]) -> Standing {
    let range = range(candidates);
    if range.start > range.end {
        return Standing::Contradiction {
            good: range.start - 1,
            bad: range.end - 1,
        };
    }
    match range.len() {
        0 => return Standing::AllGood,
        1 => return Standing::Found(range.start),
        _ => {}
    }
    let weights = weights(&candidates[range.clone()]);
    let total: f64 = weights.iter().sum();
    let shares = weights.iter().scan(0.0, |sum, weight| {
        *sum += weight;
        Some(*sum / total)
    });
    // The range's last commit is known to be bad, so building it would tell nothing.
    let untried = (range.start..range.end - 1).zip(shares);
    let untried = untried.filter(|&(at, _)| candidates[at].outcome.is_none());
    match untried.min_by(|(_, a), (_, b)| (a - 0.5).abs().total_cmp(&(b - 0.5).abs())) {
        Some((next, share)) => Standing::Try {
            range,
            next,
            chance_bad: share as f32,
        },
        None => Standing::Stuck(range),
    }
}

/// A commit that was ruled out keeps a trace of weight, so that builds can still prove it guilty.
fn weights(candidates: &[Candidate]) -> Vec<f64> {
    let count = candidates.len() as f64;
    let standing = candidates.iter().filter(|candidate| !candidate.ruled_out);
    let ranked: f64 = standing.map(|candidate| f64::from(candidate.chance)).sum();
    let even_share = (1.0 - ranked).max(DOUBT) / count;
    let weight = |candidate: &Candidate| match candidate.ruled_out {
        true => even_share / 1000.0,
        false => f64::from(candidate.chance) + even_share,
    };
    candidates.iter().map(weight).collect()
}
