//! Reads one commit message: its subject's tags, whether it is a revert or NFC, and its body's
//! blocks, trailers and references. Every range is a range of bytes in the text that was passed in.

mod action;
mod blocks;
mod emails;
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
pub use blocks::{Block, BlockKind, blocks, code_spans};
pub use emails::without_emails;
pub use nfc::is_nfc;
pub use references::{Reference, Target, reference_needle, references, refers_to};
pub use subject::{Subject, after_tags};
pub use trackers::{Trackers, mentions_llvm_trackers};
pub use trailers::{review, reviewers};
pub use words::{Lowered, is_hex, is_number};
