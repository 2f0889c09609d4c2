//! Reads one commit message: its subject's tags, whether it is a revert, breaking or NFC, and its
//! body's blocks, trailers and references. Every range is of bytes in the text that was passed in.

mod action;
mod backport;
mod blocks;
mod breaking;
mod emails;
mod lines;
mod merged;
mod nfc;
mod prefix;
mod references;
mod routine;
mod subject;
mod tags;
mod tickets;
mod trackers;
mod trailers;
mod wanted;
mod words;

#[cfg(test)]
mod tests;

pub use action::Action;
pub use backport::without_backport;
pub use blocks::{Block, BlockKind, blocks, code_spans};
pub use breaking::{body_says_breaking, breaking_notes};
pub use emails::without_emails;
pub use merged::{Merged, numbered};
pub use nfc::is_nfc;
pub use prefix::forge_prefix;
pub use references::{Reference, Target, tickets};
pub use routine::{is_bot, is_bots_bump, is_release, is_release_file, is_routine};
pub use subject::Subject;
pub use tickets::ticket;
pub use trackers::{Trackers, mentions_llvm_trackers};
pub use trailers::{review, reviewers};
pub use wanted::{reference_needle, refers_to};
pub(crate) use words::is_number;

pub(crate) use action::Verb;
pub(crate) use subject::after_tags;
pub(crate) use words::{Lowered, is_hex};
