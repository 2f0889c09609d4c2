//! Finds the weights under which a right candidate is likeliest to be chosen.

use import::failure::{Values, Weights};

use super::Example;

const STEPS: usize = 400;
const RATE: f32 = 0.5;
const MOMENTUM: f32 = 0.9;
/// How strongly each weight is pulled towards 0, in projects' worth.
const SHRINKAGE: f32 = 0.3;

/// A project's logs are much alike, so together they count for little more than one.
pub fn fit(examples: &[&Example]) -> Weights {
    let importance = |example: &&Example| {
        let of_project = examples.iter().filter(|it| it.project == example.project);
        (of_project.count() as f32).powf(-0.75)
    };
    let importances: Vec<f32> = examples.iter().map(importance).collect();
    let total: f32 = importances.iter().sum();
    let (mut weights, mut speed) = (Weights::ZERO, Weights::ZERO.0);
    for _ in 0..STEPS {
        let mut gradient = weights.0.map(|weight| SHRINKAGE * weight);
        for (example, &importance) in examples.iter().zip(&importances) {
            add_gradient(example, &weights, importance, &mut gradient);
        }
        for ((weight, speed), slope) in weights.0.iter_mut().zip(&mut speed).zip(gradient) {
            *speed = MOMENTUM * *speed - RATE * slope / total;
            *weight += *speed;
        }
    }
    weights
}

/// The loss is minus the logarithm of the right candidates' share of the odds.
fn add_gradient(example: &Example, weights: &Weights, importance: f32, gradient: &mut Values) {
    let candidates = &example.candidates;
    let odds: Vec<f32> = candidates
        .iter()
        .map(|it| weights.score(&it.values).exp())
        .collect();
    let of_right = candidates.iter().zip(&odds).filter(|(it, _)| it.is_right);
    let (all, right): (f32, f32) = (odds.iter().sum(), of_right.map(|(_, odds)| odds).sum());
    if right == 0.0 {
        return;
    }
    for (candidate, odds) in candidates.iter().zip(odds) {
        let error = odds / all - f32::from(candidate.is_right) * odds / right;
        for (slope, value) in gradient.iter_mut().zip(&candidate.values) {
            *slope += importance * error * value;
        }
    }
}
