//! One message's meaning: its subject, flags, body blocks, trailers and references.
//! Every range is in bytes, into the text that was given.

mod action;
mod addresses;
mod blocks;
mod lines;
mod nfc;
mod references;
mod subject;
mod tags;
mod trackers;
mod trailers;
mod words;

#[cfg(test)]
mod tests;

pub use action::{Action, Verb};
pub use addresses::without_addresses;
pub use blocks::{Block, BlockKind, blocks, code_spans};
pub use nfc::is_nfc;
pub use references::{Reference, Target, reference_needle, references, refers_to};
pub use subject::{Subject, after_tags};
pub use trackers::{Trackers, mentions_llvm_trackers};
pub use trailers::{review, reviewers};
pub use words::{Lowered, is_hex, is_number};
