//! Decides where commits start in text that has no separators.
//!
//! A quick `skim` of each paragraph scores the roles that it could play in its commit, and the `crf`
//! turns the scores of all paragraphs into the chance that each starts a commit. That settles most
//! breaks. The paragraphs around the unsettled ones are read again in more detail, the `network`
//! corrects their scores, and the `crf` runs once more to decide.
//!
//! The command line has the weights built in. A browser downloads them when a file first needs them.

mod close;
mod conventions;
mod fences;
mod ties;

// These are public for the trainer, which runs the same network.
pub mod crf;
pub mod features;
pub mod network;
pub mod page;
pub mod skim;
pub mod tokens;
pub mod vocabulary;
pub mod weights;
pub mod wording;

#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use page::Page;
use weights::Weights;

/// Where the site has the weights, relative to the worker.
pub const WEIGHTS_URL: &str = "boundary/weights.bin";

/// A decision is doubtful when the other one has at least this chance.
const DOUBT: f32 = 0.04;

static WEIGHTS: OnceLock<Weights> = OnceLock::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub starts: bool,
    pub doubtful: bool,
}

fn weights() -> Option<&'static Weights> {
    #[cfg(not(target_arch = "wasm32"))]
    WEIGHTS.get_or_init(|| {
        Weights::from_bytes(include_bytes!("weights.bin")).expect("the built-in weights are whole")
    });
    WEIGHTS.get()
}

/// Whether [`decide`] can be called. If not, download [`WEIGHTS_URL`] and [`install`] it.
pub(crate) fn is_ready() -> bool {
    weights().is_some()
}

/// Takes the downloaded weights. Returns false if they are damaged or are something else, such as a login page.
pub fn install(bytes: &[u8]) -> bool {
    let weights = Weights::from_bytes(bytes);
    weights
        .map(|weights| WEIGHTS.get_or_init(|| weights))
        .is_some()
}

/// Decides for each paragraph whether a commit starts there. The first always does.
///
/// A paragraph is a run of non-blank lines, joined by `\n`, with no trailing white space.
pub fn decide(paragraphs: &[&str]) -> Vec<Decision> {
    let weights = weights().expect("the intake checks `is_ready` first");
    decide_with(weights, paragraphs)
}

pub fn decide_with(weights: &Weights, paragraphs: &[&str]) -> Vec<Decision> {
    let page = Page::read(paragraphs, |_, features| weights.embed(features));
    crf::roles(&weights.network.score(&page, |_, _| ()))
        .iter()
        .map(|roles| {
            let chance = crf::start_chance(roles);
            Decision {
                starts: chance > 0.5,
                doubtful: (DOUBT..=1.0 - DOUBT).contains(&chance),
            }
        })
        .collect()
}
