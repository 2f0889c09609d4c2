//! Counts how often a ranking is right, how honest its chances are, and how many builds it saves.

use std::fmt;

use super::{builds, examples::Truth};

const SURE: f64 = 0.7;
const BLAMING: f64 = 0.5;

#[derive(Default)]
pub struct Tally {
    pub first: Mean,
    pub top_three: Mean,
    /// The best chance. If chances are honest, its mean is near that of `first`.
    claimed: Mean,
    pub sure: Mean,
    pub right_when_sure: Mean,
    blamed_without_culprit: Mean,
    pub blamed_for_unrelated: Mean,
    /// How many a bisection takes with the ranking, and how many without.
    builds: Mean,
    unranked_builds: Mean,
}

#[derive(Default)]
pub struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    pub fn value(&self) -> f64 {
        self.sum / f64::from(self.count.max(1))
    }

    fn add(&mut self, value: impl Into<f64>) {
        self.sum += value.into();
        self.count += 1;
    }
}

/// From 1. A tie counts against the ranking.
fn rank(chances: &[f64], position: usize) -> usize {
    chances
        .iter()
        .filter(|chance| **chance >= chances[position])
        .count()
}

impl Tally {
    pub fn add(&mut self, chances: &[f64], truth: Truth) {
        let best = chances.iter().copied().fold(0.0, f64::max);
        match truth {
            Truth::Absent => self.blamed_without_culprit.add(best >= BLAMING),
            Truth::Unrelated => self.blamed_for_unrelated.add(best >= BLAMING),
            Truth::Culprit(culprit) => {
                let rank = rank(chances, culprit);
                self.first.add(rank == 1);
                self.top_three.add(rank <= 3);
                self.claimed.add(best);
                self.builds.add(builds::to_prove(chances, culprit));
                let unranked = vec![0.0; chances.len()];
                self.unranked_builds
                    .add(builds::to_prove(&unranked, culprit));
                self.sure.add(best >= SURE);
                if best >= SURE {
                    self.right_when_sure.add(rank == 1);
                }
            }
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "cases {:3}", self.first.count)?;
        let columns = [
            ("first", &self.first),
            ("top3", &self.top_three),
            ("claimed", &self.claimed),
            ("sure", &self.sure),
            ("right", &self.right_when_sure),
            ("absent", &self.blamed_without_culprit),
            ("unrelated", &self.blamed_for_unrelated),
            ("builds", &self.builds),
            ("unranked", &self.unranked_builds),
        ];
        columns
            .iter()
            .try_for_each(|(name, mean)| write!(out, "  {name} {:.3}", mean.value()))
    }
}
