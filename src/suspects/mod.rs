//! Ranks commits by the chance that each caused a failure, and says why.
//!
//! ```text
//! failures → clues → each commit's findings → values of signals → odds → chances and reasons
//! ```
//!
//! The page needs only the plain types in `types`, so the rest is left out of its download.

mod types;

#[cfg(feature = "engine")]
mod clues;
#[cfg(feature = "engine")]
mod examine;
#[cfg(feature = "engine")]
mod files;
#[cfg(feature = "engine")]
mod model;
#[cfg(feature = "engine")]
mod ranking;
#[cfg(feature = "engine")]
mod reasons;
#[cfg(feature = "engine")]
mod report;
#[cfg(feature = "engine")]
mod scale;
#[cfg(feature = "engine")]
mod signal;
#[cfg(all(test, feature = "engine"))]
mod tests;
#[cfg(feature = "train")]
pub mod train;
#[cfg(feature = "engine")]
mod words;

pub use types::{Cleared, Suspect, Verdict, WORTH_LISTING, percent, runs};
#[cfg(feature = "engine")]
pub use {
    examine::Change,
    ranking::{Inquiry, Ranking, chances, verdict_on},
    report::Report,
};
