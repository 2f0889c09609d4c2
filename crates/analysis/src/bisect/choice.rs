//! Chooses the next commit to build: the one that best halves the chance that is left. With a likely
//! suspect, that takes fewer builds than halving the count.
//!
//! A commit fails if the culprit is among its ancestors, itself included. So its chance of failing is
//! its load, the sum of their weights, over the weight of all the commits that are left.

use model::Outcome;

use super::Candidate;
use crate::graph::Graph;

/// A ranking can be wrong, so at least this much chance is shared evenly among all the commits.
const DOUBT: f64 = 0.05;
/// A commit that is ruled out keeps this part of an even share, so builds can still prove it guilty.
const RULED_OUT: f64 = 0.001;
/// The weight of a chance of 1. Weights are whole numbers, so that equal loads compare as equal.
const CERTAIN: f64 = (1u64 << 50) as f64;
/// One pass over the graph finds the loads of this many commits, with a bit for each.
const BATCH: usize = u64::BITS as usize;
/// Real histories need only a few passes. After this many, the best commit so far is taken.
const MOST_PASSES: usize = 16;
/// Fewer skips than this may well have nothing to do with each other.
const SKIPS_OF_A_RUN: usize = 4;

/// The commit, and its chance of failing. It is `None` if all that are left have an outcome.
pub fn next_build(graph: &Graph, candidates: &[Candidate], left: &[u32]) -> Option<(u32, f32)> {
    let weights = weights(candidates, left);
    let total: u64 = weights.iter().sum();
    let lighter_side = |load: u64| load.min(total - load);

    // Finding every load would take quadratic time. So each pass measures a sample of the contenders,
    // and drops those that the sample shows to be no better than the best.
    let mut contenders = worth_building(candidates, left);
    let mut bounds = Bounds::new(graph.len(), total);
    let mut best: Option<(u32, u64)> = None;
    for _ in 0..MOST_PASSES {
        if contenders.is_empty() {
            break;
        }
        let stride = contenders.len().div_ceil(BATCH);
        let sample: Vec<u32> = contenders.iter().copied().step_by(stride).collect();
        for (&at, load) in sample.iter().zip(loads(graph, &weights, &sample)) {
            (bounds.least[at as usize], bounds.most[at as usize]) = (load, load);
            if best.is_none_or(|(_, best)| lighter_side(load) > lighter_side(best)) {
                best = Some((at, load));
            }
        }
        bounds.tighten(graph, &weights);
        let to_beat = lighter_side(best?.1);
        contenders.retain(|&at| {
            bounds.most[at as usize] > to_beat && total - bounds.least[at as usize] > to_beat
        });
    }
    best.map(|(at, load)| (at, (load as f64 / total as f64) as f32))
}

/// By position. A commit that isn't left weighs nothing.
fn weights(candidates: &[Candidate], left: &[u32]) -> Vec<u64> {
    let suspects = candidates.iter().filter(|candidate| !candidate.ruled_out);
    let ranked: f64 = suspects.map(|candidate| f64::from(candidate.chance)).sum();
    let even_share = (1.0 - ranked).max(DOUBT) / candidates.len() as f64;
    let mut weights = vec![0; candidates.len()];
    for &at in left {
        let candidate = candidates[at as usize];
        let chance = match candidate.ruled_out {
            true => even_share * RULED_OUT,
            false => f64::from(candidate.chance) + even_share,
        };
        weights[at as usize] = ((chance * CERTAIN) as u64).max(1);
    }
    weights
}

/// Those of `left` that have no outcome, and aren't close to a skipped commit.
///
/// Commits that can't be tested tend to come in runs. So the distance that is kept doubles with each
/// skip, up to half of the greatest distance that any commit has. After several skips, the commits
/// between them are taken for such a run, and come last.
fn worth_building(candidates: &[Candidate], left: &[u32]) -> Vec<u32> {
    let outcome = |index: usize| candidates[left[index] as usize].outcome;
    let with = |wanted| (0..left.len()).filter(move |&index| outcome(index) == wanted);
    let skipped: Vec<usize> = with(Some(Outcome::Skipped)).collect();
    let distance = |index: usize| {
        let later = skipped.partition_point(|&skip| skip < index);
        let nearest = skipped[later.saturating_sub(1)..].iter().take(2);
        let distances = nearest.map(|skip| skip.abs_diff(index));
        distances.min().unwrap_or(usize::MAX)
    };
    let run = match skipped[..] {
        [first, .., last] if skipped.len() >= SKIPS_OF_A_RUN => first..last,
        _ => 0..0,
    };
    let (inside, outside): (Vec<_>, Vec<_>) = with(None).partition(|index| run.contains(index));
    let untested = if outside.is_empty() { inside } else { outside };
    let greatest = untested.iter().copied().map(distance).max().unwrap_or(0);
    let too_close = (2usize.saturating_pow(skipped.len() as u32) / 4).min(greatest / 2);
    let far_enough = untested.into_iter().filter(|&it| distance(it) > too_close);
    far_enough.map(|index| left[index]).collect()
}

/// The load of each commit of the sample, which has at most `BATCH`.
fn loads(graph: &Graph, weights: &[u64], sample: &[u32]) -> Vec<u64> {
    // By position: a bit for each commit of the sample that it is an ancestor of.
    let mut descendants = vec![0u64; graph.len()];
    for (bit, &at) in sample.iter().enumerate() {
        descendants[at as usize] |= 1 << bit;
    }
    // Weights are summed by each byte of those bits, which takes 8 additions for a commit and not 64.
    let mut by_byte = [[0u64; 256]; 8];
    // Any commit between two that are left is left too, so the others can be passed over.
    for at in (0..graph.len()).rev().filter(|&at| weights[at] > 0) {
        let bits = descendants[at];
        for &parent in graph.parents(at as u32) {
            descendants[parent as usize] |= bits;
        }
        for (sums, byte) in by_byte.iter_mut().zip(bits.to_le_bytes()) {
            sums[usize::from(byte)] += weights[at];
        }
    }
    let load = |bit: usize| {
        let with_bit = (0..256).filter(|byte| byte >> (bit % 8) & 1 == 1);
        with_bit.map(|byte| by_byte[bit / 8][byte]).sum()
    };
    (0..sample.len()).map(load).collect()
}

/// By position: what is known of each commit's load.
struct Bounds {
    least: Vec<u64>,
    most: Vec<u64>,
}

impl Bounds {
    fn new(count: usize, total: u64) -> Self {
        Self {
            least: vec![0; count],
            most: vec![total; count],
        }
    }

    /// Beyond its own weight, a commit carries at least the load of its heaviest parent, and at most
    /// the loads of all its parents together.
    fn tighten(&mut self, graph: &Graph, weights: &[u64]) {
        let left = (0..graph.len()).filter(|&at| weights[at] > 0);
        let parents = |at: usize| {
            let all = graph.parents(at as u32).iter().map(|&it| it as usize);
            all.filter(|&parent| weights[parent] > 0)
        };
        for at in left.clone() {
            let heaviest = parents(at).map(|it| self.least[it]).max().unwrap_or(0);
            self.least[at] = self.least[at].max(weights[at] + heaviest);
            let together = parents(at).map(|it| self.most[it]);
            self.most[at] = self.most[at].min(together.fold(weights[at], u64::saturating_add));
        }
        for at in left.rev() {
            for parent in parents(at) {
                self.most[parent] = self.most[parent].min(self.most[at] - weights[at]);
            }
        }
    }
}
