//! Gradient descent, a page at a time. The network is moved by Adam.

use import::boundary::{
    network::{Network, add_scaled},
    page::{Page, Reading},
    weights::NETWORK_UNIT,
};

use super::{
    drill::Drill,
    gradient,
    random::Random,
    rows::{Rows, Used},
};

const NETWORK_RATE: f32 = 0.003;
const NETWORK_DECAY: f32 = 0.08;
/// How much the skim's own mistakes count in the loss, beside those of the final decision.
const SKIM_WEIGHT: f32 = 0.5;
/// The network moves once it has seen this many open breaks.
const BATCH: usize = 64;
/// The share of paragraphs that are used for a [`Drill`] too.
const DRILLED: f32 = 0.5;

pub struct Learner {
    pub rows: Rows,
    network: Network,
    gradient: Network,
    breaks_in_gradient: usize,
    momentum: Network,
    squares: Network,
    drill: Drill,
    random: Random,
}

impl Learner {
    pub fn new(rows: Rows, mut random: Random) -> Self {
        let mut network = Network::ZERO;
        for parameter in network.parameters().into_iter().flatten() {
            *parameter = random.around_zero(0.15);
        }
        let mut squares = Network::ZERO;
        for part in squares.parameters() {
            part.fill(0.1);
        }
        Self {
            rows,
            network,
            gradient: Network::ZERO,
            breaks_in_gradient: 0,
            momentum: Network::ZERO,
            squares,
            drill: Drill::default(),
            random,
        }
    }

    /// Learns from one page. `pace` scales every learning rate.
    pub fn learn(&mut self, paragraphs: &[&str], starts: &[bool], pace: f32) {
        let mut used = Used::default();
        let page = Page::read(paragraphs, |reading, features| {
            self.rows.embed(reading, features, &mut used)
        });
        let for_page = gradient::through_network(&self.network, &page, starts, &mut self.gradient);
        let skim_errors = gradient::errors(page.skimmed, starts);
        self.rows.descend(&used, pace, |reading| match reading {
            Reading::Skim(index) => {
                let mut gradient = for_page.paragraphs[index];
                add_scaled(&mut gradient, &skim_errors[index], SKIM_WEIGHT);
                gradient
            }
            Reading::Close(index) => for_page.paragraphs[index],
            Reading::Token(index) => for_page.tokens[index],
        });
        for (&paragraph, &starts) in paragraphs.iter().zip(starts) {
            if self.random.chance(DRILLED) {
                let (filters, for_filters) = (&self.network.filters, &mut self.gradient.filters);
                self.drill.practise(
                    (paragraph, starts),
                    &mut self.rows,
                    filters,
                    for_filters,
                    pace,
                );
            }
        }
        self.breaks_in_gradient += page.open.len();
        if self.breaks_in_gradient >= BATCH {
            self.move_network(pace * NETWORK_RATE);
        }
    }

    fn move_network(&mut self, rate: f32) {
        let mut gradient = std::mem::replace(&mut self.gradient, Network::ZERO);
        self.breaks_in_gradient = 0;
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

    /// The weights file.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for parameter in self.network.parameters().into_iter().flatten() {
            bytes.extend(((*parameter / NETWORK_UNIT).round() as i16).to_le_bytes());
        }
        self.rows.write(&mut bytes);
        bytes
    }
}
