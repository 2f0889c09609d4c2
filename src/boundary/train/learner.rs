//! Gradient descent, a page at a time: Adam for the network, and Adagrad for the features' rows.

use super::random::Random;
use crate::boundary::{
    conventions::CONVENTIONS,
    crf, features,
    network::{Embedding, HIDDEN, Hidden, Network, Page, WIDTH, WINDOW, add_scaled, dot},
    vocabulary::Vocabulary,
    weights::{NETWORK_UNIT, ROW_UNIT},
};

const NETWORK_RATE: f32 = 0.0012;
const NETWORK_DECAY: f32 = 0.02;
const ROW_RATE: f32 = 0.05;
/// How much the first guess counts in the loss, beside the final decision.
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
        // Rare features start at zero. The common ones start at random, which breaks the symmetry.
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

    /// Takes one step of gradient descent on one page. `rate_scale` scales the learning rates.
    pub fn learn(&mut self, paragraphs: &[&str], starts: &[bool], rate_scale: f32) {
        let (page, used_rows) = self.embed(paragraphs);
        let (for_network, for_paragraphs) = backpropagate(&self.network, &page, starts);
        self.move_network(for_network, rate_scale * NETWORK_RATE);
        for (rows, gradient) in used_rows.iter().zip(for_paragraphs) {
            self.move_rows(rows, &gradient, rate_scale * ROW_RATE);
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
        for (((values, gradients), momenta), squares) in parts {
            for (((value, gradient), momentum), square) in
                values.iter_mut().zip(gradients).zip(momenta).zip(squares)
            {
                // The tiny terms keep idle parameters out of the slow subnormal numbers.
                *momentum += 0.1 * (*gradient - *momentum) + 1e-20;
                *square += 0.002 * (*gradient * *gradient - *square) + 1e-12;
                *value -= rate * (*momentum / square.sqrt() + NETWORK_DECAY * *value);
            }
        }
    }

    fn move_rows(&mut self, rows: &[usize], gradient: &Embedding, rate: f32) {
        let square = dot(gradient, gradient) / WIDTH as f32;
        if square < 1e-9 {
            return;
        }
        for &row in rows {
            self.row_squares[row] += square;
            add_scaled(
                &mut self.rows[row],
                gradient,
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
        // This puts the commonest first again, as `dropout` expects.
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
        for (feature, _) in &rows {
            bytes.extend(feature.to_le_bytes());
        }
        for (_, row) in rows {
            bytes.extend(row.map(|value| ((value / ROW_UNIT).round() as i8).cast_unsigned()));
        }
        bytes
    }
}

/// The chance that a feature is hidden at a step. Rare ones are hidden more, against overfitting.
fn dropout(row: usize) -> f32 {
    if row < 1_000 { 0.35 } else { 0.7 }
}

/// The gradient of the loss for the network's parameters, and for each paragraph's embedding.
fn backpropagate(network: &Network, page: &Page, starts: &[bool]) -> (Network, Vec<Embedding>) {
    const SPAN: usize = WINDOW / WIDTH;
    let mut steps: Vec<(f32, [f32; CONVENTIONS], Hidden)> = Vec::new();
    network.run(page, |guess, conventions, hidden| {
        steps.push((guess, *conventions, hidden))
    });
    let scores: Vec<_> = steps
        .iter()
        .map(|(_, _, hidden)| network.roles(hidden))
        .collect();

    let mut gradient = Network::ZERO;
    let mut for_paragraphs = vec![[0.0; WIDTH]; starts.len() + SPAN - 1];
    for (index, mut errors) in crf::roles(&scores).into_iter().enumerate() {
        let (guess, conventions, hidden) = &steps[index];
        let window = page.window(index);
        let window_gradient = for_paragraphs[index..index + SPAN].as_flattened_mut();
        errors[crf::role(starts[index], *starts.get(index + 1).unwrap_or(&true))] -= 1.0;

        let guess_error = GUESS_WEIGHT * (guess - f32::from(starts[index]));
        add_scaled(&mut gradient.guess, window, guess_error);
        add_scaled(window_gradient, &network.guess, guess_error);

        // Most paragraphs are plain cases, with nothing left to learn from.
        if errors.iter().all(|error| error.abs() < 1e-3) {
            continue;
        }
        let mut hidden_gradient = [0.0; HIDDEN];
        for (role, error) in errors.into_iter().enumerate() {
            add_scaled(&mut gradient.to_roles[role], hidden, error);
            add_scaled(&mut hidden_gradient, &network.to_roles[role], error);
        }
        for (gradient, &output) in hidden_gradient.iter_mut().zip(hidden) {
            *gradient = if output > 0.0 { *gradient } else { 0.0 };
        }
        add_scaled(&mut gradient.bias, &hidden_gradient, 1.0);
        for (row, &convention) in gradient.from_conventions.iter_mut().zip(conventions) {
            add_scaled(row, &hidden_gradient, convention);
        }
        for (place, &input) in window.iter().enumerate() {
            add_scaled(&mut gradient.from_window[place], &hidden_gradient, input);
            window_gradient[place] += dot(&network.from_window[place], &hidden_gradient);
        }
    }
    (
        gradient,
        for_paragraphs[SPAN / 2..][..starts.len()].to_vec(),
    )
}
