//! Unified diffs: reading them, keeping them packed, and searching their changed lines.
//!
//! `Scanner` says what each line of a diff is, and everything else here is built on it. The page
//! needs only the few plain types in `types`, so the rest is left out of its download.

mod types;

#[cfg(feature = "engine")]
mod header;
#[cfg(feature = "engine")]
mod outline;
#[cfg(feature = "engine")]
mod packed;
#[cfg(feature = "engine")]
mod parse;
#[cfg(feature = "engine")]
mod quoting;
#[cfg(feature = "engine")]
mod scanner;
#[cfg(feature = "engine")]
mod sieve;
#[cfg(all(test, feature = "engine"))]
mod tests;
#[cfg(feature = "engine")]
mod words;

pub use types::{ChangeKind, FileChange, LineKind, Size};
#[cfg(feature = "engine")]
pub use {
    outline::{OwnedLine, Section},
    packed::{Built, Diff, DiffBuilder},
    parse::{File, files},
    quoting::{quote, second_path, unquote},
    sieve::Probe,
    words::{LONGEST_EDIT, changed_words},
};
