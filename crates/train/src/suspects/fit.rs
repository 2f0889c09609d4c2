//! Finds the weights under which what really happened is likeliest.

use analysis::suspects::{
    scale::Values,
    signal::{MATCHES, SIGNALS},
    weights::{USUAL_COUNT, Weights},
};

use super::examples::{Example, Truth};

const STEPS: i32 = 250;
const FIRST_STEP: f32 = 0.2;
/// How strongly each weight is pulled towards 0, in cases' worth.
const SHRINKAGE: f32 = 0.8;
/// How common each kind of build without a culprit is taken to be, beside one with a culprit.
/// The cases can't tell, since each has one.
const ABSENT_SHARE: f32 = 0.04;
const UNRELATED_SHARE: f32 = 0.2;

/// An example as it looks in one detail.
pub struct Sample<'a> {
    pub example: &'a Example<'a>,
    pub values: Vec<Values>,
    /// Less than 1 in a project with many cases, so that no project decides alone.
    pub weight: f32,
}

impl Sample<'_> {
    fn importance(&self) -> f32 {
        self.weight
            * match self.example.truth {
                Truth::Culprit(_) => 1.0,
                Truth::Absent => ABSENT_SHARE,
                Truth::Unrelated => UNRELATED_SHARE,
            }
    }
}

pub fn fit(samples: &[&Sample]) -> Weights {
    let (usual, others): (Vec<_>, Vec<_>) = samples
        .iter()
        .partition(|sample| sample.example.size == USUAL_COUNT);
    fit_growth(fit_signals(&usual), &others)
}

/// Descends by Adam on the whole set. The last parameter is the score of "none of these".
fn fit_signals(samples: &[&Sample]) -> Weights {
    let mut parameters = [0.0_f32; SIGNALS + 1];
    let (mut mean, mut square) = (parameters, parameters);
    let mut weights = Weights::default();
    for step in 1..=STEPS {
        let gradient = gradient(&weights, samples);
        let rate = FIRST_STEP * (1.0 - step as f32 / STEPS as f32);
        for (index, parameter) in parameters.iter_mut().enumerate() {
            mean[index] += 0.1 * (gradient[index] - mean[index]);
            square[index] += 0.05 * (gradient[index].powi(2) - square[index]);
            *parameter -= rate * mean[index] / (square[index].sqrt() + 1e-6);
            // A match that counted against a commit could not be given as a reason.
            if index < MATCHES {
                *parameter = parameter.max(0.0);
            }
        }
        weights.signals.copy_from_slice(&parameters[..SIGNALS]);
        weights.none = parameters[SIGNALS];
    }
    weights
}

fn gradient(weights: &Weights, samples: &[&Sample]) -> [f32; SIGNALS + 1] {
    let mut gradient = [0.0; SIGNALS + 1];
    for (slope, weight) in gradient.iter_mut().zip(weights.signals) {
        *slope = SHRINKAGE * weight;
    }
    for sample in samples {
        let odds = sample
            .values
            .iter()
            .map(|values| (weights.score(values) - weights.none).exp());
        let odds: Vec<_> = odds.collect();
        let (total, importance) = (1.0 + odds.iter().sum::<f32>(), sample.importance());
        for (position, (values, odds)) in sample.values.iter().zip(odds).enumerate() {
            let truth = f32::from(sample.example.truth == Truth::Culprit(position));
            let error = importance * (odds / total - truth);
            for (slope, value) in gradient.iter_mut().zip(values) {
                *slope += error * value;
            }
            gradient[SIGNALS] -= error;
        }
    }
    gradient
}

/// Searches for the two rates of growth on ever finer grids.
fn fit_growth(mut weights: Weights, samples: &[&Sample]) -> Weights {
    let scores = |sample: &&Sample| {
        sample
            .values
            .iter()
            .map(|values| weights.score(values))
            .collect()
    };
    let scores: Vec<Vec<f32>> = samples.iter().map(scores).collect();
    let loss = |weights: &Weights| -> f64 {
        let losses = samples.iter().zip(&scores).map(|(sample, scores)| {
            let odds = |&score: &f32| weights.odds(score, scores.len());
            let of_truth = match sample.example.truth {
                Truth::Culprit(position) => odds(&scores[position]),
                _ => 1.0,
            };
            let total = 1.0 + scores.iter().map(odds).sum::<f64>();
            f64::from(sample.importance()) * (total / of_truth).ln()
        });
        losses.sum()
    };
    weights.none_growth = 1.0;
    let mut least = loss(&weights);
    for step in [0.4, 0.4, 0.2, 0.2, 0.1, 0.1, 0.05, 0.05] {
        let centre = weights;
        for direction in 0..9_i8 {
            let mut tried = centre;
            tried.none_growth += step * f32::from(direction / 3 - 1);
            tried.score_growth += step * f32::from(direction % 3 - 1) / 5.0;
            let its_loss = loss(&tried);
            if its_loss < least {
                (weights, least) = (tried, its_loss);
            }
        }
    }
    weights
}
