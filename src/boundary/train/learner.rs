//! Gradient descent, a page at a time: Adam for the network, and Adagrad for the features' rows.

use super::random::Random;
use crate::boundary::{
    chain, features,
    habits::HABITS,
    network::{Embedding, HIDDEN, Hidden, Network, Page, WIDTH, WINDOW, add_scaled, dot},
    vocabulary::{SLOTS, Vocabulary, slot},
    weights::{NETWORK_UNIT, ROW_UNIT},
};

const NETWORK_RATE: f32 = 0.0012;
const NETWORK_DECAY: f32 = 0.02;
const ROW_RATE: f32 = 0.05;
/// How much the first guess counts in the loss, beside the chain.
const GUESS_WEIGHT: f32 = 0.3;

pub struct Learner {
    features: Vec<u32>,
    vocabulary: Vocabulary,
    rows: Vec<Embedding>,
    row_squares: Vec<f32>,
    network: Network,
    momentum: Network,
    squares: Network,
    random: Random,
}

impl Learner {
    pub fn new(features: Vec<u32>, mut random: Random) -> Self {
        let mut network = Network::ZERO;
        for parameter in network.parameters().into_iter().flatten() {
            *parameter = random.around_zero(0.15);
        }
        let mut squares = Network::ZERO;
        for part in squares.parameters() {
            part.fill(0.1);
        }
        let mut rows = vec![[0.0; WIDTH]; features.len() + 1];
        // Rare features start silent; the common ones break the symmetry.
        for row in rows.iter_mut().skip(1).take(200) {
            row.fill_with(|| random.around_zero(0.1) + 0.01);
        }
        Self {
            vocabulary: Vocabulary::new(&features),
            row_squares: vec![0.1; rows.len()],
            features,
            rows,
            network,
            momentum: Network::ZERO,
            squares,
            random,
        }
    }

    /// One step on one page. `pace` scales the learning rates.
    pub fn learn(&mut self, paragraphs: &[&str], starts: &[bool], pace: f32) {
        let (page, used_rows) = self.embed(paragraphs);
        let (gradient, slopes) = gradients(&self.network, &page, starts);
        self.move_network(gradient, pace * NETWORK_RATE);
        for (rows, slope) in used_rows.iter().zip(slopes) {
            self.move_rows(rows, &slope, pace * ROW_RATE);
        }
    }

    /// The page, and the rows that went into each paragraph.
    fn embed(&mut self, paragraphs: &[&str]) -> (Page, Vec<Vec<usize>>) {
        let mut page = Page::with_capacity(paragraphs.len());
        let mut used_rows = Vec::new();
        features::for_each(paragraphs, |features, traits| {
            let mut rows = vec![0; features.len()];
            let mut count = 0;
            for &feature in features {
                rows[count] = self.vocabulary.row(feature);
                count +=
                    usize::from((rows[count] != 0) & !self.random.chance(dropout(rows[count])));
            }
            rows.truncate(count);
            let mut sum = [0.0; WIDTH];
            for &row in &rows {
                add_scaled(&mut sum, &self.rows[row], 1.0 / (1.0 - dropout(row)));
            }
            page.push(sum, traits);
            used_rows.push(rows);
        });
        (page, used_rows)
    }

    fn move_network(&mut self, mut gradient: Network, rate: f32) {
        let parts = (self.network.parameters().into_iter())
            .zip(gradient.parameters())
            .zip(self.momentum.parameters())
            .zip(self.squares.parameters());
        for (((values, slopes), momenta), squares) in parts {
            for (((value, slope), momentum), square) in
                values.iter_mut().zip(slopes).zip(momenta).zip(squares)
            {
                // The tiny terms keep idle parameters out of the slow subnormal numbers.
                *momentum += 0.1 * (*slope - *momentum) + 1e-20;
                *square += 0.002 * (*slope * *slope - *square) + 1e-12;
                *value -= rate * (*momentum / square.sqrt() + NETWORK_DECAY * *value);
            }
        }
    }

    fn move_rows(&mut self, rows: &[usize], slope: &Embedding, rate: f32) {
        let square = dot(slope, slope) / WIDTH as f32;
        if square < 1e-9 {
            return;
        }
        for &row in rows {
            self.row_squares[row] += square;
            add_scaled(
                &mut self.rows[row],
                slope,
                -rate / self.row_squares[row].sqrt(),
            );
        }
    }

    /// Forgets all but the `keep` features whose rows matter most.
    pub fn prune(&mut self, keep: usize) {
        let worth =
            |row: usize| dot(&self.rows[row], &self.rows[row]) * self.row_squares[row].sqrt();
        let mut kept: Vec<usize> = (1..self.rows.len()).collect();
        kept.sort_by(|&left, &right| worth(right).total_cmp(&worth(left)));
        kept.truncate(keep);
        // Commonest first, as `dropout` expects.
        kept.sort_unstable();
        self.features = kept.iter().map(|row| self.features[row - 1]).collect();
        self.vocabulary = Vocabulary::new(&self.features);
        kept.insert(0, 0);
        self.rows = kept.iter().map(|&row| self.rows[row]).collect();
        self.row_squares = kept.iter().map(|&row| self.row_squares[row]).collect();
    }

    /// The weights file.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for parameter in self.network.parameters().into_iter().flatten() {
            bytes.extend(((*parameter / NETWORK_UNIT).round() as i16).to_le_bytes());
        }
        let mut rows: Vec<_> = self.features.into_iter().zip(&self.rows[1..]).collect();
        rows.sort_by_key(|&(feature, _)| feature);
        let mut taken = [0; SLOTS / 8];
        for &(feature, _) in &rows {
            taken[slot(feature) / 8] |= 1 << (slot(feature) % 8);
        }
        bytes.extend(taken);
        for &(feature, _) in &rows {
            bytes.extend((feature as u16).to_le_bytes());
        }
        for (_, row) in rows {
            bytes.extend(row.map(|value| ((value / ROW_UNIT).round() as i8).cast_unsigned()));
        }
        bytes
    }
}

/// The chance that a feature is hidden at a step. Rare ones would let the model learn pages by heart.
fn dropout(row: usize) -> f32 {
    if row < 1_000 { 0.35 } else { 0.7 }
}

/// The slope of the loss for the network's parameters, and for each paragraph's embedding.
fn gradients(network: &Network, page: &Page, starts: &[bool]) -> (Network, Vec<Embedding>) {
    const SPAN: usize = WINDOW / WIDTH;
    let mut steps: Vec<(f32, [f32; HABITS], Hidden)> = Vec::new();
    network.run(page, |guess, habits, hidden| {
        steps.push((guess, *habits, hidden))
    });
    let scores: Vec<_> = steps
        .iter()
        .map(|(_, _, hidden)| network.roles(hidden))
        .collect();

    let mut gradient = Network::ZERO;
    let mut slopes = vec![[0.0; WIDTH]; starts.len() + SPAN - 1];
    for (index, mut errors) in chain::roles(&scores).into_iter().enumerate() {
        let (guess, habits, hidden) = &steps[index];
        let window = page.window(index);
        let window_slope = slopes[index..index + SPAN].as_flattened_mut();
        errors[chain::role(starts[index], *starts.get(index + 1).unwrap_or(&true))] -= 1.0;

        let guess_error = GUESS_WEIGHT * (guess - f32::from(starts[index]));
        add_scaled(&mut gradient.guess, window, guess_error);
        add_scaled(window_slope, &network.guess, guess_error);

        // Most paragraphs are plain cases, with nothing left to learn from.
        if errors.iter().all(|error| error.abs() < 1e-3) {
            continue;
        }
        let mut hidden_slope = [0.0; HIDDEN];
        for (role, error) in errors.into_iter().enumerate() {
            add_scaled(&mut gradient.to_roles[role], hidden, error);
            add_scaled(&mut hidden_slope, &network.to_roles[role], error);
        }
        for (slope, &output) in hidden_slope.iter_mut().zip(hidden) {
            *slope = if output > 0.0 { *slope } else { 0.0 };
        }
        add_scaled(&mut gradient.bias, &hidden_slope, 1.0);
        for (row, &habit) in gradient.from_habits.iter_mut().zip(habits) {
            add_scaled(row, &hidden_slope, habit);
        }
        for (place, &input) in window.iter().enumerate() {
            add_scaled(&mut gradient.from_window[place], &hidden_slope, input);
            window_slope[place] += dot(&network.from_window[place], &hidden_slope);
        }
    }
    (gradient, slopes[SPAN / 2..][..starts.len()].to_vec())
}
