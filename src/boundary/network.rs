//! Scores each paragraph's roles from its own embedding, those of its neighbours and the page's conventions.

use super::{
    conventions::{self, CONVENTIONS, Traits},
    crf::{self, Roles},
};

pub const WIDTH: usize = 8;
pub const HIDDEN: usize = 32;
/// How many paragraphs the network sees above and below the one that it scores.
const NEIGHBOURS: usize = 2;
pub const WINDOW: usize = (2 * NEIGHBOURS + 1) * WIDTH;

pub type Embedding = [f32; WIDTH];
pub type Hidden = [f32; HIDDEN];

/// A page as the network sees it.
pub struct Page {
    /// It is padded with `NEIGHBOURS` empty embeddings at either end.
    embeddings: Vec<Embedding>,
    traits: Vec<Traits>,
}

impl Page {
    pub fn with_capacity(paragraphs: usize) -> Self {
        let mut embeddings = Vec::with_capacity(paragraphs + 2 * NEIGHBOURS);
        embeddings.resize(2 * NEIGHBOURS, [0.0; WIDTH]);
        Self {
            embeddings,
            traits: Vec::with_capacity(paragraphs),
        }
    }

    pub fn push(&mut self, embedding: Embedding, traits: Traits) {
        self.embeddings[NEIGHBOURS + self.traits.len()] = embedding;
        self.embeddings.push([0.0; WIDTH]);
        self.traits.push(traits);
    }

    pub fn window(&self, index: usize) -> &[f32] {
        self.embeddings[index..=index + 2 * NEIGHBOURS].as_flattened()
    }
}

#[derive(Clone)]
pub struct Network {
    /// A linear first guess at the starts, from which the conventions are gathered.
    pub guess: [f32; WINDOW],
    pub from_window: [Hidden; WINDOW],
    pub from_conventions: [Hidden; CONVENTIONS],
    pub bias: Hidden,
    pub to_roles: [Hidden; 4],
}

impl Network {
    pub const ZERO: Self = Self {
        guess: [0.0; WINDOW],
        from_window: [[0.0; HIDDEN]; WINDOW],
        from_conventions: [[0.0; HIDDEN]; CONVENTIONS],
        bias: [0.0; HIDDEN],
        to_roles: [[0.0; HIDDEN]; 4],
    };

    pub fn parameters(&mut self) -> [&mut [f32]; 5] {
        [
            &mut self.guess,
            self.from_window.as_flattened_mut(),
            self.from_conventions.as_flattened_mut(),
            &mut self.bias,
            self.to_roles.as_flattened_mut(),
        ]
    }

    pub fn score(&self, page: &Page) -> Vec<Roles> {
        let mut scores = Vec::with_capacity(page.traits.len());
        self.run(page, |_, _, hidden| scores.push(self.roles(&hidden)));
        scores
    }

    /// Calls `visit` with each paragraph's first guess, nearby conventions and hidden layer.
    pub fn run(&self, page: &Page, mut visit: impl FnMut(f32, &[f32; CONVENTIONS], Hidden)) {
        let guesses: Vec<f32> = (0..page.traits.len())
            .map(|index| match index {
                0 => 1.0,
                _ => crf::sigmoid(dot(&self.guess, page.window(index))),
            })
            .collect();
        conventions::for_each(&page.traits, &guesses, |index, conventions| {
            let hidden = add_rows(self.bias, &self.from_window, page.window(index));
            let hidden = add_rows(hidden, &self.from_conventions, conventions);
            let hidden = hidden.map(|sum| if sum > 0.0 { sum } else { 0.0 });
            visit(guesses[index], conventions, hidden);
        });
    }

    pub fn roles(&self, hidden: &Hidden) -> Roles {
        self.to_roles.each_ref().map(|row| dot(row, hidden))
    }
}

fn add_rows(mut sum: Hidden, rows: &[Hidden], factors: &[f32]) -> Hidden {
    for (row, &factor) in rows.iter().zip(factors) {
        add_scaled(&mut sum, row, factor);
    }
    sum
}

pub fn add_scaled(sum: &mut [f32], values: &[f32], factor: f32) {
    for (sum, value) in sum.iter_mut().zip(values) {
        *sum += value * factor;
    }
}

/// Sums in eight lanes: the compiler may not reorder a plain sum, and so could not vectorise it.
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    let [a, b, c, d] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (a + c) + (b + d)
}
