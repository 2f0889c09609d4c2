//! Unified diffs: reading them, keeping them packed, and searching their changed lines.
//!
//! `Scanner` says what each line of a diff is, and everything else here is built on it.

mod types;

mod header;
mod outline;
mod packed;
mod parse;
mod quoting;
mod scanner;
mod sieve;
#[cfg(test)]
mod tests;
mod words;

pub use types::{ChangeKind, FileChange, LineKind, Size};
pub use {
    header::submodule_path,
    outline::{OwnedLine, Section},
    packed::{Built, Diff, DiffBuilder},
    parse::{File, Hunk, files},
    quoting::{quote, second_path, unquote},
    sieve::Probe,
    words::{LONGEST_EDIT, changed_words},
};
