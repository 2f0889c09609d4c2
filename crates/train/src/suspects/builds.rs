//! Counts the builds that a bisection takes to prove a case's culprit.

use analysis::{
    bisect::{self, Candidate, Standing},
    graph::Graph,
};
use model::Outcome;

/// The commits are a line, newest first. Every build counts, those of the range's two ends too.
pub fn to_prove(chances: &[f64], culprit: usize) -> u32 {
    let culprit = (chances.len() - 1 - culprit) as u32;
    let mut line = Graph::default();
    (0..chances.len() as u32).for_each(|at| line.push(at.checked_sub(1)));
    let candidate = |&chance: &f64| Candidate {
        chance: chance as f32,
        ..Candidate::default()
    };
    let mut candidates: Vec<_> = chances.iter().rev().map(candidate).collect();
    let (mut good_end, mut builds) = (None, 0);
    loop {
        let parent_outcomes = |at: u32| {
            let parent = at.checked_sub(1).map(|it| candidates[it as usize]);
            Some(vec![parent.map_or(good_end, |it| it.outcome)])
        };
        match bisect::progress(&line, &candidates, parent_outcomes).standing {
            Standing::Try { next, .. } => {
                let outcome = if next < culprit {
                    Outcome::Good
                } else {
                    Outcome::Bad
                };
                candidates[next as usize].outcome = Some(outcome);
            }
            // On a line, any other parent has been built by the time that its child is the last one left.
            Standing::TryParent(_) => good_end = Some(Outcome::Good),
            ending => {
                assert_eq!(ending, Standing::Proved(culprit));
                return builds;
            }
        }
        builds += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::to_prove;

    #[test]
    fn a_build_of_either_end_counts() {
        let builds = [0, 1, 2, 3].map(|culprit| to_prove(&[0.25; 4], culprit));
        assert_eq!(builds, [3, 2, 2, 3]);
    }
}
