//! Ranks commits by the chance that each caused a failure, and says why.
//!
//! ```text
//! failures → clues → each commit's findings → values of signals → odds → chances and reasons
//! ```

mod clues;
mod examine;
mod files;
mod model;
mod ranking;
mod reasons;
mod report;
mod scale;
mod signal;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
pub mod train;
mod whole_tree;
mod words;

pub use whole_tree::seems_whole_tree;
pub use {
    examine::Change,
    ranking::{Inquiry, Ranking, chances, verdict_on},
    report::Report,
};
