//! An index of the commits seen so far. It holds only the keys that some claim will look up, so it
//! stays small however long the history is.

use foldhash::HashMap;

use super::{chains::ChangeId, claim::Claim, keys::Key, names::Name, quotation::Quotation};

/// A look-up examines no more than this many entries under one key. Otherwise thousands of reverts
/// of one subject would take quadratic time.
const MOST_PER_KEY: usize = 64;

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
            let names = claim
                .names
                .iter()
                .chain(&claim.hints)
                .copied()
                .map(Key::name);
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
