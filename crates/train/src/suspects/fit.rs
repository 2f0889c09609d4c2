//! Finds the weights under which what really happened is likeliest.

use analysis::suspects::{
    kind::{KINDS, Kind},
    scale::Values,
    signal::{MATCHES, SIGNALS, Signal},
    weights::{Growth, Score, Table, USUAL_COUNT},
};

use super::examples::{Example, Truth};

const STEPS: i32 = 200;
const FIRST_STEP: f32 = 0.3;
/// How strongly each weight is pulled towards 0, in cases' worth.
const SHRINKAGE: f32 = 0.6;
/// How strongly it is pulled towards the same signal's weight for a kind of failure that is alike in
/// one way. So a kind with few cases borrows from the others.
const KINSHIP: f32 = 0.6;
/// A crash and a failing test are often the same slip, seen sooner or later.
const CLOSE_KINSHIP: f32 = 4.0;
/// How common each kind of build without a culprit is taken to be, beside one with a culprit.
/// The cases can't tell, since each has one.
const ABSENT_SHARE: f32 = 0.04;
const UNRELATED_SHARE: f32 = 0.2;

type Weights = [Values; KINDS];

/// An example as it looks in one detail.
pub struct Sample<'a> {
    pub example: &'a Example<'a>,
    values: Vec<Values>,
    /// The values that aren't 0, each with its signal. They are few, so they are quicker to sum.
    shown: Vec<Vec<(usize, f32)>>,
    importance: f32,
}

impl<'a> Sample<'a> {
    /// `weight` is less than 1 in a project with many cases, so that no project decides alone.
    pub fn new(example: &'a Example<'a>, values: Vec<Values>, weight: f32) -> Self {
        let share = match example.truth {
            Truth::Culprit(_) => 1.0,
            Truth::Absent => ABSENT_SHARE,
            Truth::Unrelated => UNRELATED_SHARE,
        };
        let shown = |values: &Values| {
            values
                .iter()
                .copied()
                .enumerate()
                .filter(|(_, value)| *value != 0.0)
                .collect()
        };
        Self {
            example,
            shown: values.iter().map(shown).collect(),
            values,
            importance: weight * share,
        }
    }
}

pub fn fit(samples: &[&Sample]) -> Table {
    let (usual, others): (Vec<_>, Vec<_>) = samples
        .iter()
        .partition(|sample| sample.example.size == USUAL_COUNT);
    let mut table = Table {
        weights: fit_weights(&usual),
        growth: Growth::default(),
    };
    table.growth = fit_growth(&table, &others);
    table
}

/// Descends by Adam on the whole set.
fn fit_weights(samples: &[&Sample]) -> Weights {
    let mut weights = [[0.0_f32; SIGNALS]; KINDS];
    let (mut mean, mut square) = ([0.0_f32; SIGNALS * KINDS], [0.0_f32; SIGNALS * KINDS]);
    for step in 1..=STEPS {
        let mut gradient = pull(&weights);
        for sample in samples {
            let kind = sample.example.kind as usize;
            add_slopes(sample, &weights[kind], &mut gradient[kind]);
        }
        let rate = FIRST_STEP * (1.0 - step as f32 / STEPS as f32);
        let slopes = gradient.as_flattened();
        for (index, weight) in weights.as_flattened_mut().iter_mut().enumerate() {
            mean[index] += 0.1 * (slopes[index] - mean[index]);
            square[index] += 0.05 * (slopes[index].powi(2) - square[index]);
            *weight -= rate * mean[index] / (square[index].sqrt() + 1e-6);
            // A match that counted against a commit could not be given as a reason.
            if index % SIGNALS < MATCHES {
                *weight = weight.max(0.0);
            }
        }
    }
    weights
}

/// The slopes that hold the weights near 0 and near each other. The base is left free.
fn pull(weights: &Weights) -> Weights {
    Kind::ALL.map(|kind| {
        std::array::from_fn(|signal| {
            let own = weights[kind as usize][signal];
            let to_others = Kind::ALL
                .map(|other| kinship(kind, other) * (own - weights[other as usize][signal]));
            f32::from(signal != Signal::Base as usize)
                * (SHRINKAGE * own + to_others.iter().sum::<f32>())
        })
    })
}

fn kinship(one: Kind, other: Kind) -> f32 {
    match (
        one.has_run() == other.has_run(),
        one.is_in_c() == other.is_in_c(),
    ) {
        (true, true) => CLOSE_KINSHIP,
        (false, false) => 0.0,
        _ => KINSHIP,
    }
}

fn add_slopes(sample: &Sample, weights: &Values, slopes: &mut Values) {
    let score = |shown: &[(usize, f32)]| {
        shown
            .iter()
            .map(|&(signal, value)| weights[signal] * value)
            .sum::<f32>()
    };
    let odds: Vec<_> = sample
        .shown
        .iter()
        .map(|shown| score(shown).exp())
        .collect();
    let total = 1.0 + odds.iter().sum::<f32>();
    for (position, (shown, odds)) in sample.shown.iter().zip(odds).enumerate() {
        let truth = f32::from(sample.example.truth == Truth::Culprit(position));
        let error = sample.importance * (odds / total - truth);
        for &(signal, value) in shown {
            slopes[signal] += error * value;
        }
    }
}

/// Searches for the two rates of growth on ever finer grids.
fn fit_growth(table: &Table, samples: &[&Sample]) -> Growth {
    let scores = |sample: &&Sample| {
        let score = |values| table.score(sample.example.kind, values);
        sample.values.iter().map(score).collect()
    };
    let scores: Vec<Vec<Score>> = samples.iter().map(scores).collect();
    let loss = |growth: Growth| -> f64 {
        let losses = samples.iter().zip(&scores).map(|(sample, scores)| {
            let odds = |&score: &Score| growth.odds(score, scores.len());
            let of_truth = match sample.example.truth {
                Truth::Culprit(position) => odds(&scores[position]),
                _ => 1.0,
            };
            let total = 1.0 + scores.iter().map(odds).sum::<f64>();
            f64::from(sample.importance) * (total / of_truth).ln()
        });
        losses.sum()
    };
    let mut best = Growth {
        fall: 1.0,
        gain: 0.0,
    };
    let mut least = loss(best);
    for step in [0.4, 0.2, 0.1, 0.05] {
        let centre = best;
        for direction in 0..9_i8 {
            let tried = Growth {
                fall: centre.fall + step * f32::from(direction / 3 - 1),
                gain: centre.gain + step * f32::from(direction % 3 - 1) / 5.0,
            };
            let its_loss = loss(tried);
            if its_loss < least {
                (best, least) = (tried, its_loss);
            }
        }
    }
    best
}
