//! Judges each open break from the paragraphs around it, their wording and the page's conventions.

use wide::f32x8;

use super::{
    conventions::CONVENTIONS,
    crf::{self, Roles},
    features::WIDTH,
    page::{OpenBreak, Page, role_scores},
    wording::{self, FILTERS, Filters, SPAN},
};

pub const HIDDEN: usize = 48;
/// How many paragraphs the network sees.
pub const SEEN: usize = 5;
/// Their embeddings, the wording below the break, the conventions, and the skim's chances for the
/// two paragraphs that the break parts.
pub const INPUTS: usize = SEEN * WIDTH + FILTERS + CONVENTIONS + 8;

pub type Hidden = [f32; HIDDEN];
pub type Inputs = [f32; INPUTS];

/// The scores that a start at a break bears on: a paragraph, counted up from the break, and its role.
pub const OUTPUTS: [(usize, usize); 4] = [
    (0, crf::role(true, false)),
    (0, crf::role(true, true)),
    (1, crf::role(false, true)),
    (1, crf::role(true, true)),
];

pub struct Network {
    pub filters: Filters,
    pub from_inputs: [Hidden; INPUTS],
    pub bias: Hidden,
    pub to_outputs: [Hidden; OUTPUTS.len()],
}

/// The paragraphs whose embeddings are the first inputs. Those off the page count as zeros.
pub fn seen(&OpenBreak { below, subject, .. }: &OpenBreak) -> [usize; SEEN] {
    [below.wrapping_sub(2), below - 1, below, below + 1, subject]
}

fn inputs(filters: &Filters, page: &Page, open: &OpenBreak) -> Inputs {
    let mut inputs = [0.0; INPUTS];
    let (embeddings, rest) = inputs.split_at_mut(SEEN * WIDTH);
    for (input, index) in embeddings.as_chunks_mut().0.iter_mut().zip(seen(open)) {
        *input = page.embeddings.get(index).copied().unwrap_or_default();
    }
    let (matches, rest) = rest.split_at_mut(FILTERS);
    matches.copy_from_slice(&wording::best_matches(
        filters,
        &page.tokens[open.tokens.clone()],
    ));
    let (conventions, chances) = rest.split_at_mut(CONVENTIONS);
    conventions.copy_from_slice(&page.breaks.conventions(open.below));
    chances.copy_from_slice(page.skimmed[open.below - 1..=open.below].as_flattened());
    inputs
}

impl Network {
    pub const ZERO: Self = Self {
        filters: [[0.0; FILTERS]; SPAN * WIDTH],
        from_inputs: [[0.0; HIDDEN]; INPUTS],
        bias: [0.0; HIDDEN],
        to_outputs: [[0.0; HIDDEN]; OUTPUTS.len()],
    };

    pub fn parameters(&mut self) -> [&mut [f32]; 4] {
        [
            self.filters.as_flattened_mut(),
            self.from_inputs.as_flattened_mut(),
            &mut self.bias,
            self.to_outputs.as_flattened_mut(),
        ]
    }

    /// The final scores of each paragraph's roles. `visit` is shown the work for each open break.
    pub fn score(&self, page: &Page, mut visit: impl FnMut(&Inputs, &Hidden)) -> Vec<Roles> {
        let mut scores: Vec<Roles> = page.embeddings.iter().map(role_scores).collect();
        for open in &page.open {
            let inputs = inputs(&self.filters, page, open);
            let hidden = weighted_sum(self.bias, &self.from_inputs, &inputs);
            let hidden = hidden.map(|sum| if sum > 0.0 { sum } else { 0.0 });
            for (row, (up, role)) in self.to_outputs.iter().zip(OUTPUTS) {
                scores[open.below - up][role] += dot(row, &hidden);
            }
            visit(&inputs, &hidden);
        }
        scores
    }
}

/// Adds each row, times its factor, to `sum`. Sixteen columns are summed at a time, since those fit in registers.
pub fn weighted_sum<const N: usize>(
    mut sum: [f32; N],
    rows: &[[f32; N]],
    factors: &[f32],
) -> [f32; N] {
    const { assert!(N.is_multiple_of(16)) };
    let pairs = sum.as_chunks_mut::<8>().0.as_chunks_mut::<2>().0;
    for (pair, sum) in pairs.iter_mut().enumerate() {
        let (mut left, mut right) = (f32x8::new(sum[0]), f32x8::new(sum[1]));
        for (row, &factor) in rows.iter().zip(factors) {
            let (row, factor) = (row.as_chunks().0, f32x8::splat(factor));
            left += f32x8::new(row[2 * pair]) * factor;
            right += f32x8::new(row[2 * pair + 1]) * factor;
        }
        *sum = [left.to_array(), right.to_array()];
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
