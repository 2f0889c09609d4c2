//! The commits so far, under just those keys that some claim will ask for.

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Landed,
    claim::{Claim, Quotation},
    names::Name,
    title::Title,
};

const SHORTEST_HASH: usize = 7;
/// A part of a subject that is shorter than these fits too many.
const HEAD: usize = 20;
const TAIL: usize = 12;

/// Texts are held as their digests.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Hash(u64),
    Revision(u32),
    Pull(u32),
    Title(u64),
    /// A title's start, for quotations that were cut.
    Head(u64),
    /// A title's end, for quotations without its tags.
    Tail(u64),
}

impl Key {
    pub fn name(name: Name) -> Self {
        match name {
            Name::Hash(hash) => {
                Self::Hash(xxh3_64(&hash.as_bytes()[..SHORTEST_HASH.min(hash.len())]))
            }
            Name::Revision(number) => Self::Revision(number),
            Name::Pull(number) => Self::Pull(number),
        }
    }

    pub fn title(text: &str) -> Self {
        Self::Title(xxh3_64(text.as_bytes()))
    }

    pub fn head(text: &str) -> Option<Self> {
        Some(Self::Head(xxh3_64(text.as_bytes().first_chunk::<HEAD>()?)))
    }

    pub fn tail(text: &str) -> Option<Self> {
        let mut tail = *text.as_bytes().last_chunk::<TAIL>()?;
        tail.make_ascii_lowercase();
        Some(Self::Tail(xxh3_64(&tail)))
    }
}

/// The names that a commit goes by.
pub fn names_of<'a>(commit: &Landed<'a>, title: Title) -> impl Iterator<Item = Name<'a>> + use<'a> {
    let hash = commit
        .id
        .filter(|id| id.len() >= SHORTEST_HASH)
        .map(Name::Hash);
    let revision = commit
        .id
        .and_then(|id| id.parse().ok())
        .or_else(|| mirrored_revision(commit.message));
    [
        hash,
        revision.map(Name::Revision),
        title.pull.map(Name::Pull),
    ]
    .into_iter()
    .flatten()
}

/// The Subversion revision that a git mirror notes in the last line.
fn mirrored_revision(message: &str) -> Option<u32> {
    let last = &message[memchr::memrchr(b'\n', message.as_bytes())? + 1..];
    let number = match last.strip_prefix("git-svn-id: ") {
        Some(address) => address.split(' ').next()?.rsplit('@').next()?,
        None => last.strip_prefix("llvm-svn: ")?,
    };
    number.parse().ok()
}

pub struct Index(HashMap<Key, Vec<u32>>);

impl Index {
    pub fn wanting<'a>(claims: impl Iterator<Item = &'a Claim<'a>>) -> Self {
        let of_quotation = |Quotation { title, .. }: &Quotation| {
            [
                Some(Key::title(title.text)),
                Key::head(title.text),
                Key::tail(title.text),
                title.pull.map(Key::Pull),
            ]
        };
        let keys = claims.flat_map(|claim| {
            let names = claim.names.iter().copied().map(Key::name);
            names.chain(claim.quotations.iter().flat_map(of_quotation).flatten())
        });
        Self(keys.map(|key| (key, Vec::new())).collect())
    }

    /// Says whether any claim wants the key.
    pub fn add(&mut self, key: Key, commit: u32) -> bool {
        let Some(commits) = self.0.get_mut(&key) else {
            return false;
        };
        if commits.last() != Some(&commit) {
            commits.push(commit);
        }
        true
    }

    /// Nearest first, and no more than keeps many claims on one key linear.
    pub fn nearest(&self, key: Option<Key>) -> impl Iterator<Item = u32> {
        const MOST: usize = 64;
        key.and_then(|key| self.0.get(&key))
            .into_iter()
            .flatten()
            .rev()
            .take(MOST)
            .copied()
    }

    /// Drops the nearest commits for as long as they are `spent`, so that older ones come within reach.
    pub fn drop_spent(&mut self, key: Key, spent: impl Fn(u32) -> bool) {
        if let Some(commits) = self.0.get_mut(&key) {
            while commits.pop_if(|commit| spent(*commit)).is_some() {}
        }
    }
}
