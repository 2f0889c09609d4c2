//! The commits so far, under just those keys that some claim will ask for.

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Landed, claim::Claim, names::Name, quotation::Quotation, title::Title};

const SHORTEST_HASH: usize = 7;
const LONGEST_REVISION: usize = 9;
/// How much of a title's start and end their keys are made of.
const HEAD: usize = 20;
const TAIL: usize = 8;

/// A digest of something by which a commit can be found.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64);

enum Kind {
    Hash,
    Revision,
    Pull,
    Title,
    Head,
    Tail,
    Gist,
}

impl Key {
    fn new(kind: Kind, bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes).wrapping_add(kind as u64))
    }

    /// Its word and bit in a sieve whose length is a power of two.
    fn place(self, words: usize) -> (usize, u64) {
        ((self.0 >> 6) as usize & (words - 1), 1 << (self.0 & 63))
    }

    pub fn name(name: Name) -> Self {
        match name {
            Name::Hash(hash) => Self::new(
                Kind::Hash,
                &hash.as_bytes()[..SHORTEST_HASH.min(hash.len())],
            ),
            Name::Revision(number) => Self::new(Kind::Revision, &number.to_le_bytes()),
            Name::Pull(number) => Self::new(Kind::Pull, &number.to_le_bytes()),
        }
    }

    pub fn pull(title: Title) -> Option<Self> {
        title.pull.map(Name::Pull).map(Self::name)
    }

    pub fn title(text: &str) -> Self {
        Self::new(Kind::Title, text.as_bytes())
    }

    /// A title's start, for quotations that were cut.
    pub fn head(text: &str) -> Option<Self> {
        Some(Self::new(
            Kind::Head,
            text.as_bytes().first_chunk::<HEAD>()?,
        ))
    }

    /// A title's end, for quotations without its tags.
    pub fn tail(text: &str) -> Option<Self> {
        // Setting this bit lowers a letter's case; what else it confuses is told apart later.
        let tail = text
            .as_bytes()
            .last_chunk::<TAIL>()?
            .map(|byte| byte | 0x20);
        Some(Self::new(Kind::Tail, &tail))
    }

    /// A title without its letter case, punctuation and plurals, for one that was typed anew.
    pub fn gist(text: &str) -> Self {
        let mut kept = [0; 128];
        let mut len = 0;
        for &byte in text.as_bytes().iter().take(kept.len()) {
            kept[len] = GIST[usize::from(byte)];
            len += usize::from(kept[len] != 0);
        }
        Self::new(Kind::Gist, &kept[..len])
    }
}

/// What each byte counts as in a gist, or 0. Dropping every `s` is the quickest way to drop plurals.
const GIST: [u8; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < table.len() {
        let byte = (index as u8).to_ascii_lowercase();
        if (byte.is_ascii_alphanumeric() || !byte.is_ascii()) && byte != b's' {
            table[index] = byte;
        }
        index += 1;
    }
    table
};

/// The names that a commit goes by.
pub fn names_of<'a>(commit: &Landed<'a>, title: Title) -> impl Iterator<Item = Name<'a>> + use<'a> {
    let hash = commit
        .id
        .filter(|id| id.len() >= SHORTEST_HASH)
        .map(Name::Hash);
    let revision = commit
        .id
        .filter(|id| id.len() <= LONGEST_REVISION)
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
    if !message.ends_with(|last: char| last.is_ascii_hexdigit()) {
        return None;
    }
    let last = &message[memchr::memrchr(b'\n', message.as_bytes())? + 1..];
    let number = match last.strip_prefix("git-svn-id: ") {
        Some(address) => address.split(' ').next()?.rsplit('@').next()?,
        None => last.strip_prefix("llvm-svn: ")?,
    };
    number.parse().ok()
}

pub struct Index {
    commits: HashMap<Key, Vec<u32>>,
    /// A bit for each wanted key. It fits in the processor's cache, and spares nearly all look-ups.
    sieve: Vec<u64>,
}

impl Index {
    pub fn wanting<'a>(claims: impl Iterator<Item = &'a Claim<'a>>) -> Self {
        let of_quotation = |Quotation { title, .. }: &Quotation| {
            [
                Some(Key::title(title.text)),
                Key::head(title.text),
                Key::tail(title.text),
                Key::pull(*title),
            ]
        };
        let keys = claims.flat_map(|claim| {
            let names = claim.names.iter().copied().map(Key::name);
            names.chain(claim.quotations.iter().flat_map(of_quotation).flatten())
        });
        let commits: HashMap<_, _> = keys.map(|key| (key, Vec::new())).collect();
        let mut sieve = vec![0; (commits.len() / 4).next_power_of_two()];
        for key in commits.keys() {
            let (word, bit) = key.place(sieve.len());
            sieve[word] |= bit;
        }
        Self { commits, sieve }
    }

    /// Says whether any claim wants the key.
    pub fn add(&mut self, key: Key, commit: u32) -> bool {
        let (word, bit) = key.place(self.sieve.len());
        if self.sieve[word] & bit == 0 {
            return false;
        }
        let Some(commits) = self.commits.get_mut(&key) else {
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
        key.and_then(|key| self.commits.get(&key))
            .into_iter()
            .flatten()
            .rev()
            .take(MOST)
            .copied()
    }

    /// Drops the nearest commits for as long as they are `spent`, so that older ones come within reach.
    pub fn drop_spent(&mut self, key: Key, spent: impl Fn(u32) -> bool) {
        if let Some(commits) = self.commits.get_mut(&key) {
            while commits.pop_if(|commit| spent(*commit)).is_some() {}
        }
    }
}
