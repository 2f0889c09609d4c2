//! Decides where commits start in text that has no separators.
//!
//! A paragraph's `features` are looked up in the `weights`, the `network` scores the roles that it
//! could play in its commit, and the `chain` turns a page's scores into the chance of each start.

mod chain;
mod features;
mod habits;
mod network;
mod paragraph;
mod surroundings;
mod tokens;
mod vocabulary;
mod weights;

#[cfg(any(test, feature = "train"))]
mod histories;
#[cfg(any(test, feature = "train"))]
mod score;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
pub mod train;

use std::sync::LazyLock;

use weights::Weights;

/// A decision is doubtful when the other one has at least this chance.
const DOUBT: f32 = 0.04;

static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::from_bytes(include_bytes!("weights.bin")));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub starts: bool,
    pub doubtful: bool,
}

/// Does a commit start at this paragraph? One answer for each; the first is always a sure yes.
///
/// A paragraph is a run of non-blank lines, joined by `\n`, with no trailing white space.
pub fn decide(paragraphs: &[&str]) -> Vec<Decision> {
    decide_with(&WEIGHTS, paragraphs)
}

fn decide_with(weights: &Weights, paragraphs: &[&str]) -> Vec<Decision> {
    let mut page = network::Page::with_capacity(paragraphs.len());
    features::for_each(paragraphs, |features, traits| {
        page.push(weights.embed(features), traits);
    });
    chain::roles(&weights.network.score(&page))
        .iter()
        .map(|roles| {
            let chance = chain::start_chance(roles);
            Decision {
                starts: chance > 0.5,
                doubtful: chance.min(1.0 - chance) >= DOUBT,
            }
        })
        .collect()
}
