//! The features' rows while they are being learnt, by Adagrad.

use import::boundary::{
    features::{Embedding, WIDTH},
    network::{add_scaled, dot},
    page::Reading,
    vocabulary::Vocabulary,
    weights::ROW_UNIT,
};

use super::random::Random;

/// Features after this many, counted from the commonest, are rare.
const COMMON: usize = 2000;

pub struct Rows {
    /// Commonest first.
    features: Vec<u32>,
    vocabulary: Vocabulary,
    /// Row 0 stands for every unknown feature, and stays empty.
    values: Vec<Embedding>,
    /// The sum of the squares of each row's gradients so far.
    squares: Vec<f32>,
    random: Random,
}

/// The chances that a common feature and a rare one are hidden. Hiding them keeps the model from
/// learning commits by heart, and prepares it for projects whose words it doesn't know.
fn dropout(reading: Reading) -> [f32; 2] {
    match reading {
        Reading::Skim(_) => [0.3, 0.75],
        Reading::Close(_) => [0.3, 0.6],
        Reading::Token(_) => [0.15, 0.5],
    }
}

fn rate(reading: Reading) -> f32 {
    match reading {
        Reading::Skim(_) | Reading::Close(_) => 0.08,
        Reading::Token(_) => 0.15,
    }
}

/// The rows that went into each embedding.
#[derive(Default)]
pub struct Used {
    rows: Vec<usize>,
    /// Each reading, with the number of its rows.
    readings: Vec<(Reading, usize)>,
}

impl Rows {
    pub fn new(features: Vec<u32>, mut random: Random) -> Self {
        let mut values = vec![[0.0; WIDTH]; features.len() + 1];
        // Most features start at zero. The commonest start at random, which breaks the symmetry.
        for row in values.iter_mut().skip(1).take(200) {
            row.fill_with(|| random.around_zero(0.1) + 0.01);
        }
        Self {
            vocabulary: Vocabulary::new(&features),
            squares: vec![0.1; values.len()],
            features,
            values,
            random,
        }
    }

    /// Sums the rows of the features that aren't hidden this time.
    pub fn embed(&mut self, reading: Reading, features: &[u32], used: &mut Used) -> Embedding {
        let (dropout, before) = (dropout(reading), used.rows.len());
        let mut sum = [0.0; WIDTH];
        for &feature in features {
            let row = self.vocabulary.row(feature);
            let chance = dropout[usize::from(row >= COMMON)];
            if row != 0 && !self.random.chance(chance) {
                add_scaled(&mut sum, &self.values[row], 1.0 / (1.0 - chance));
                used.rows.push(row);
            }
        }
        used.readings.push((reading, used.rows.len() - before));
        sum
    }

    /// Moves the rows of each embedding against its gradient.
    pub fn descend(&mut self, used: &Used, pace: f32, gradient_of: impl Fn(Reading) -> Embedding) {
        let mut rest = &used.rows[..];
        for &(reading, count) in &used.readings {
            let rows;
            (rows, rest) = rest.split_at(count);
            let gradient = gradient_of(reading);
            let square = dot(&gradient, &gradient) / WIDTH as f32;
            if square < 1e-7 {
                continue;
            }
            for &row in rows {
                self.squares[row] += square;
                let step = pace * rate(reading) / self.squares[row].sqrt();
                add_scaled(&mut self.values[row], &gradient, -step);
            }
        }
    }

    /// Forgets all but the `keep` features whose rows matter most.
    pub fn prune(&mut self, keep: usize) {
        let worth =
            |row: usize| dot(&self.values[row], &self.values[row]) * self.squares[row].sqrt();
        let mut kept: Vec<usize> = (1..self.values.len()).collect();
        kept.sort_by(|&left, &right| worth(right).total_cmp(&worth(left)));
        kept.truncate(keep);
        // This puts the commonest first again.
        kept.sort_unstable();
        self.features = kept.iter().map(|row| self.features[row - 1]).collect();
        self.vocabulary = Vocabulary::new(&self.features);
        kept.insert(0, 0);
        self.values = kept.iter().map(|&row| self.values[row]).collect();
        self.squares = kept.iter().map(|&row| self.squares[row]).collect();
    }

    /// Adds the features and their rows to a weights file.
    pub fn write(self, bytes: &mut Vec<u8>) {
        let mut rows: Vec<_> = self.features.into_iter().zip(&self.values[1..]).collect();
        // Sorted hashes compress better.
        rows.sort_by_key(|&(feature, _)| feature);
        for (feature, _) in &rows {
            bytes.extend(feature.to_le_bytes());
        }
        for (_, row) in rows {
            bytes.extend(row.map(|value| ((value / ROW_UNIT).round() as i8).cast_unsigned()));
        }
    }
}
