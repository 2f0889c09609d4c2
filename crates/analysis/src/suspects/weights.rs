//! The weights, and the odds that they give.
//!
//! The model is a choice among the commits and "none of these". A commit's score is the sum of its
//! signals' values times their weights, and its odds against "none" rise as the exponential of that.

use std::sync::LazyLock;

use super::{
    scale::Values,
    signal::{Detail, SIGNALS, Signal},
};

/// The weights apply unchanged to a list of this many commits, and are scaled for other lengths.
pub const USUAL_COUNT: usize = 40;

/// By [`Detail`].
pub struct Model(pub [Weights; 3]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    pub signals: Values,
    /// The score of "none of these".
    pub none: f32,
    /// How fast that score grows with the number of commits. In a longer list, more commits match by
    /// chance.
    pub none_growth: f32,
    /// How fast the commits' scores grow with their number. The best match among many says more than
    /// the best among few.
    pub score_growth: f32,
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            signals: [0.0; SIGNALS],
            none: 0.0,
            none_growth: 0.0,
            score_growth: 0.0,
        }
    }
}

impl Weights {
    pub fn score(&self, values: &Values) -> f32 {
        self.signals
            .iter()
            .zip(values)
            .map(|(weight, value)| weight * value)
            .sum()
    }

    /// The odds of a commit with this score against "none of these", among `count` commits.
    pub fn odds(&self, score: f32, count: usize) -> f64 {
        let size = (count.max(1) as f32 / USUAL_COUNT as f32).ln();
        let log_odds =
            score * (1.0 + self.score_growth * size) - self.none - self.none_growth * size;
        f64::from(log_odds).exp()
    }

    /// Each number, under its name in `weights.txt`.
    pub fn rows(&mut self) -> impl Iterator<Item = (&'static str, &mut f32)> {
        let names = Signal::ALL.iter().map(|signal| signal.name());
        names.zip(&mut self.signals).chain([
            ("none", &mut self.none),
            ("none-growth", &mut self.none_growth),
            ("score-growth", &mut self.score_growth),
        ])
    }
}

impl Model {
    pub fn built_in() -> &'static Self {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            Model::read(include_str!("weights.txt")).expect("the trainer wrote every row")
        });
        &MODEL
    }

    /// A row is a name and a weight for each detail, where `-` stands for a signal that can't be seen.
    pub fn read(text: &str) -> Option<Self> {
        let mut model = Self([Weights::default(); 3]);
        for (column, weights) in model.0.iter_mut().enumerate() {
            for (name, weight) in weights.rows() {
                let mut rows = text.lines().map(str::split_whitespace);
                let mut row = rows.find(|row| row.clone().next() == Some(name))?;
                *weight = match row.nth(column + 1)? {
                    "-" => 0.0,
                    number => number.parse().ok()?,
                };
            }
        }
        Some(model)
    }

    pub fn weights(&self, detail: Detail) -> &Weights {
        &self.0[detail as usize]
    }
}
