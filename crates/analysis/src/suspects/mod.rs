//! Ranks commits by the chance that each caused a failure, and says why.
//!
//! ```text
//! failures → clues → each commit's findings → values of signals → odds → chances and reasons
//! ```

mod causes;
mod companions;
mod files;
mod ranking;
mod reasons;
#[cfg(test)]
mod tests;
mod variant;
mod whole_tree;
mod words;

// These are public for the trainer, which measures the same signals.
pub mod clues;
pub mod examine;
pub mod kind;
pub mod scale;
pub mod signal;
pub mod weights;

pub(crate) use files::FilePath;
pub use whole_tree::seems_whole_tree;
pub use {
    causes::{Cause, Inquest, Round},
    examine::Change,
    ranking::{Inquiry, Ranking, WORTH_TRYING, advice_to_bisect, chances, verdict_on},
};
