//! An index of the commits seen so far. It holds only the keys that some claim will look up, so it
//! stays small however long the history is.

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Landed, chains::ChangeId, claim::Claim, names::Name, quotation::Quotation, title::Title,
};
use crate::model::CommitId;

/// A look-up examines no more than this many entries under one key. Otherwise thousands of reverts
/// of one subject would take quadratic time.
const MOST_PER_KEY: usize = 64;
/// How many bytes of a title go into its prefix key and its suffix key.
const PREFIX_BYTES: usize = 20;
const SUFFIX_BYTES: usize = 8;

/// A 64-bit digest of a hash, a number or a title by which a commit can be looked up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64);

enum Kind {
    Hash,
    Revision,
    Pull,
    Title,
    Prefix,
    Suffix,
    Fuzzy,
}

impl Key {
    fn new(kind: Kind, bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes).wrapping_add(kind as u64))
    }

    /// Every form of a hash gets the same key. So do some unrelated hashes, so a match by this key
    /// must be confirmed with [`Name::is_same`].
    pub fn name(name: Name) -> Self {
        match name {
            Name::Hash(hash) => {
                let bytes = hash.as_str().as_bytes();
                Self::new(
                    Kind::Hash,
                    &bytes[..bytes.len().min(CommitId::SHORTEST_HASH)],
                )
            }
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

    /// The key of a title's start, which matches a quotation whose end was cut off.
    pub fn prefix(text: &str) -> Option<Self> {
        Some(Self::new(
            Kind::Prefix,
            text.as_bytes().first_chunk::<PREFIX_BYTES>()?,
        ))
    }

    /// The key of a title's end, which matches a quotation that leaves out the tags.
    pub fn suffix(text: &str) -> Option<Self> {
        // Setting this bit turns an ASCII letter into lower case. It also merges some punctuation,
        // which is harmless because callers compare the whole text afterwards.
        let suffix = text
            .as_bytes()
            .last_chunk::<SUFFIX_BYTES>()?
            .map(|byte| byte | 0x20);
        Some(Self::new(Kind::Suffix, &suffix))
    }

    /// A key that ignores letter case, punctuation and plurals, which matches a title that was
    /// typed again from memory.
    pub fn fuzzy(text: &str) -> Self {
        const LONGEST: usize = 128;
        // Dropping every `s` is a crude but quick way to ignore plurals.
        let counts =
            |byte: &u8| (byte.is_ascii_alphanumeric() || !byte.is_ascii()) && *byte != b's';
        let lowered = text
            .bytes()
            .take(LONGEST)
            .map(|byte| byte.to_ascii_lowercase());
        let (mut kept, mut len) = ([0; LONGEST], 0);
        for byte in lowered.filter(counts) {
            kept[len] = byte;
            len += 1;
        }
        Self::new(Kind::Fuzzy, &kept[..len])
    }
}

/// The hash, revision and pull request by which a revert may name this commit.
pub fn names_of<'a>(commit: &Landed<'a>, title: Title) -> impl Iterator<Item = Name<'a>> + use<'a> {
    let hash = commit.id.map(Name::Hash);
    let revision = commit
        .id
        .filter(|id| id.is_number())
        .and_then(|id| id.as_str().parse().ok())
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
        Some(url) => url.split(' ').next()?.rsplit('@').next()?,
        None => last.strip_prefix("llvm-svn: ")?,
    };
    number.parse().ok()
}

/// A Bloom filter with one bit for each key. It is small enough to stay in the processor's cache.
struct BloomFilter {
    /// The length is a power of two.
    words: Vec<u64>,
}

impl BloomFilter {
    fn new<'a>(keys: impl ExactSizeIterator<Item = &'a Key>) -> Self {
        let mut filter = Self {
            words: vec![0; (keys.len() / 4).next_power_of_two()],
        };
        for &key in keys {
            let word = filter.word_of(key);
            filter.words[word] |= 1 << (key.0 % 64);
        }
        filter
    }

    fn word_of(&self, key: Key) -> usize {
        (key.0 / 64) as usize & (self.words.len() - 1)
    }

    fn may_contain(&self, key: Key) -> bool {
        self.words[self.word_of(key)] & (1 << (key.0 % 64)) != 0
    }
}

pub struct Index {
    commits: HashMap<Key, Vec<u32>>,
    /// Nearly all keys are unwanted, and this rejects them faster than the map can.
    wanted: BloomFilter,
}

impl Index {
    pub fn for_claims<'a>(claims: impl Iterator<Item = &'a Claim<'a>>) -> Self {
        let of_quotation = |Quotation { title, .. }: &Quotation| {
            [
                Some(Key::title(title.text)),
                Key::prefix(title.text),
                Key::suffix(title.text),
                Key::pull(*title),
            ]
        };
        let keys = claims.flat_map(|claim| {
            let names = claim.names.iter().copied().map(Key::name);
            names.chain(claim.quotations.iter().flat_map(of_quotation).flatten())
        });
        let commits: HashMap<_, _> = keys.map(|key| (key, Vec::new())).collect();
        let wanted = BloomFilter::new(commits.keys());
        Self { commits, wanted }
    }

    /// Files the commit under the key if some claim will look it up, and returns whether one will.
    pub fn add(&mut self, key: Key, commit: u32) -> bool {
        if !self.wanted.may_contain(key) {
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

    /// The latest commits under the key, newest first.
    pub fn nearest(&self, key: Option<Key>) -> impl Iterator<Item = u32> {
        key.and_then(|key| self.commits.get(&key))
            .into_iter()
            .flatten()
            .rev()
            .take(MOST_PER_KEY)
            .copied()
    }

    /// Removes the newest commits under the key while they are undone, so that [`Self::nearest`] can
    /// return older ones.
    pub fn drop_undone(&mut self, key: Key, is_undone: impl Fn(u32) -> bool) {
        if let Some(commits) = self.commits.get_mut(&key) {
            while commits.pop_if(|commit| is_undone(*commit)).is_some() {}
        }
    }
}

/// The changes whose commits are not loaded, by the names that their reverts gave them.
#[derive(Default)]
pub struct ChangesByName<'a>(HashMap<Key, Vec<(Name<'a>, ChangeId)>>);

impl<'a> ChangesByName<'a> {
    pub fn insert(&mut self, name: Name<'a>, change: ChangeId) {
        self.take(name);
        self.0
            .entry(Key::name(name))
            .or_default()
            .push((name, change));
    }

    pub fn get(&self, name: Name) -> Option<ChangeId> {
        let entries = self.0.get(&Key::name(name))?;
        Some(entries[Self::position(entries, name)?].1)
    }

    pub fn take(&mut self, name: Name) -> Option<ChangeId> {
        let entries = self.0.get_mut(&Key::name(name))?;
        Some(entries.remove(Self::position(entries, name)?).1)
    }

    fn position(entries: &[(Name, ChangeId)], name: Name) -> Option<usize> {
        let mut newest = (0..entries.len()).rev().take(MOST_PER_KEY);
        newest.find(|&at| entries[at].0.is_same(name))
    }
}
