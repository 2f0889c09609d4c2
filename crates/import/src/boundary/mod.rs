//! Decides where commits start in text that has no separators.
//!
//! A `skim` of each paragraph scores the roles that it could play in its commit, and the `crf` turns
//! the scores of a whole page into the chance that each paragraph starts a commit. That settles
//! most breaks. Around the rest the `page` is read again, closely, and the `network` mends the
//! scores before the `crf` has the last word.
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

use model::Problem;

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
pub fn is_ready() -> bool {
    weights().is_some()
}

/// Takes the downloaded weights, unless they are damaged or are something else, such as a login page.
pub fn install(bytes: &[u8]) -> Result<(), Problem> {
    _ = WEIGHTS.set(Weights::from_bytes(bytes).ok_or_else(missing_weights)?);
    Ok(())
}

/// Why a file with no separators is refused while the model isn't ready.
pub fn missing_weights() -> Problem {
    Problem::error(
        "Nothing in it marks where each commit starts, and the model that works that out couldn't \
        be downloaded. Check the connection, then add the file again.",
    )
}

/// Decides for each paragraph whether a commit starts there. The first always does.
///
/// A paragraph is a run of non-blank lines, joined by `\n`, with no trailing white space.
pub fn decide(paragraphs: &[&str]) -> Vec<Decision> {
    let weights = weights().expect("the importer checks `is_ready` first");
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
