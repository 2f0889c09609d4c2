//! Judges how a paragraph is worded: as an order, like most subjects, or as a statement.
//! Small filters slide over its first tokens, and each reports the best match that it finds.

use super::{
    features::{Embedding, Features, WIDTH},
    network::weighted_sum,
    tokens::{Token, first, hash, last},
};

pub const FILTERS: usize = 32;
/// How many tokens a filter sees at once.
pub const SPAN: usize = 3;
const MOST_TOKENS: usize = 12;

/// A number for each filter.
pub type Matches = [f32; FILTERS];
pub type Filters = [Matches; SPAN * WIDTH];

/// Hands over the features of each token, and then those of a blank that marks the end.
pub fn for_each_token(
    text: &[u8],
    tokens: &[Token],
    features: &mut Features,
    mut take: impl FnMut(&[u32]),
) {
    let tokens = first(tokens, MOST_TOKENS);
    for (place, token) in (0..).zip(tokens) {
        features.add("token", [token.word()]);
        let form = [token.shape.into(), token.after_space.into(), place.min(3)];
        features.add("token form", form);
        // Suffixes hint at the grammar of words that the model has never seen.
        if token.is_plain() {
            features.add("token suffix", [hash(last(token.text(text), 3))]);
        }
        features.spend(&mut take);
    }
    // A very short paragraph needs more blanks, to fill one span.
    for _ in tokens.len()..SPAN.max(tokens.len() + 1) {
        features.add("no token", []);
        features.spend(&mut take);
    }
}

/// How well each filter matches each run of [`SPAN`] tokens.
pub fn matches(filters: &Filters, tokens: &[Embedding]) -> impl Iterator<Item = Matches> {
    let runs = tokens.windows(SPAN);
    runs.map(|run| weighted_sum([0.0; FILTERS], filters, run.as_flattened()))
}

/// The best match of each filter, or zero if none is above that.
pub fn best_matches(filters: &Filters, tokens: &[Embedding]) -> Matches {
    let mut best = [0.0; FILTERS];
    for matches in matches(filters, tokens) {
        for (best, value) in best.iter_mut().zip(matches) {
            // `f32::max` is slow in WebAssembly, because of what it must do with NaN.
            *best = if value > *best { value } else { *best };
        }
    }
    best
}
