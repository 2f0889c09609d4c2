//! Knows a log's text when it comes again as a list, so that it isn't blamed for itself.

use model::Fingerprint;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

/// The forms that a log's copy may have.
#[derive(Clone, Debug, Default)]
pub struct Copies {
    /// Each as the `whole` of a list's fingerprint.
    hashes: Vec<u64>,
    most_bytes: u64,
}

impl Copies {
    /// A clipboard or a text field may change a text's line endings, and add or drop the last one.
    pub(super) fn of_text(text: &str) -> Self {
        let mut copies = Self::default();
        let lines: Vec<_> = text.trim_end_matches(['\r', '\n']).lines().collect();
        for ending in ["\n", "\r\n"] {
            let joined = lines.join(ending);
            for form in [&joined, &format!("{joined}{ending}")] {
                copies.add(xxh3_64(form.as_bytes()), form.len() as u64);
            }
        }
        copies
    }

    pub(super) fn add(&mut self, hash: u64, bytes: u64) {
        self.hashes.push(hash);
        self.most_bytes = self.most_bytes.max(bytes);
    }

    pub fn include(&self, list: Fingerprint) -> bool {
        self.hashes.contains(&list.whole)
    }

    /// For a file that has no fingerprint, since it may be refused before its end.
    pub fn check(&self) -> CopyCheck<'_> {
        CopyCheck {
            copies: self,
            digest: Xxh3::new(),
            bytes: 0,
        }
    }
}

pub struct CopyCheck<'a> {
    copies: &'a Copies,
    digest: Xxh3,
    bytes: u64,
}

impl CopyCheck<'_> {
    /// Returns whether the file could still be a copy.
    pub fn push(&mut self, bytes: &[u8]) -> bool {
        self.bytes += bytes.len() as u64;
        let could_be = self.bytes <= self.copies.most_bytes;
        if could_be {
            self.digest.update(bytes);
        }
        could_be
    }

    pub fn is_copy(&self) -> bool {
        self.bytes <= self.copies.most_bytes && self.copies.hashes.contains(&self.digest.digest())
    }
}
