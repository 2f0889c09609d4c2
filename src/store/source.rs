//! A loaded file, apart from its commits.

use crate::{
    model::{Direction, FileRef, Fingerprint, Kinds, Problem},
    protocol::Excerpt,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub name: String,
    pub url: Option<String>,
    pub fingerprint: Fingerprint,
    /// What its commits' addresses start with: the fingerprint's head, unless another file has that.
    pub head: u64,
    pub format: String,
    pub direction: Direction,
    /// Nothing in the file says where commits start, so people may correct that.
    pub guessed_boundaries: bool,
    pub mentions_llvm: bool,
    /// The places of doubtful boundaries, rising.
    pub doubts: Vec<u32>,
    /// The corrections that its commits now reflect: a place, and whether a commit starts there.
    pub corrections: Vec<(u32, bool)>,
    /// They travel with the commits, so that an incomplete list stays known as one.
    pub warnings: Vec<Problem>,
    pub excerpt: Option<Excerpt>,
    /// For each commit of an excerpt, what it was in the whole list.
    pub known_kinds: Vec<Kinds>,
}

impl Source {
    pub fn file(&self) -> FileRef {
        FileRef {
            name: self.name.clone(),
            fingerprint: self.fingerprint,
        }
    }

    /// A close call that no person has settled.
    pub fn is_doubtful(&self, place: u32) -> bool {
        let settled = || {
            self.corrections
                .iter()
                .any(|correction| correction.0 == place)
        };
        self.doubts.binary_search(&place).is_ok() && !settled()
    }
}
