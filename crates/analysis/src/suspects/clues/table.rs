//! A bounded table of clues of one kind.

use std::{borrow::Borrow, hash::Hash};

use foldhash::HashMap;

use crate::suspects::words::{Key, is_commonplace, words};

/// This bounds the work for each commit, however long the failure is.
const MOST_CLUES: usize = 8192;

/// A clue's number among those of its kind.
pub type ClueId = u16;

pub struct Clue<T = ()> {
    /// As the log spells it.
    pub text: String,
    /// From 0 to 1. A clue in the error itself weighs more than one in a note or an outer frame.
    pub weight: f32,
    pub log_line: u32,
    pub about: T,
}

/// The clues of one kind, found by a key.
pub struct Table<K, T = ()> {
    ids: HashMap<K, ClueId>,
    keys: Vec<K>,
    pub clues: Vec<Clue<T>>,
    /// For each clue, how many failures have it, and whether the one that is being read has.
    spread: Vec<(u16, bool)>,
}

impl<K, T> Default for Table<K, T> {
    fn default() -> Self {
        Self {
            ids: HashMap::default(),
            keys: Vec::new(),
            clues: Vec::new(),
            spread: Vec::new(),
        }
    }
}

impl<K: Hash + Eq + Clone, T> Table<K, T> {
    /// If the key is already there, the clue with the greater weight is kept.
    pub(super) fn add(&mut self, key: K, clue: Clue<T>) -> Option<ClueId> {
        if let Some(&id) = self.ids.get(&key) {
            self.spread[usize::from(id)].1 = true;
            let known = &mut self.clues[usize::from(id)];
            if clue.weight > known.weight {
                (known.text, known.weight, known.log_line) =
                    (clue.text, clue.weight, clue.log_line);
            }
            return Some(id);
        }
        (self.clues.len() < MOST_CLUES).then(|| {
            let id = self.clues.len() as ClueId;
            self.ids.insert(key.clone(), id);
            self.keys.push(key);
            self.clues.push(clue);
            self.spread.push((0, true));
            id
        })
    }

    pub fn find<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<(ClueId, &Clue<T>)>
    where
        K: Borrow<Q>,
    {
        self.ids.get(key).map(|&id| (id, self.get(id)))
    }

    pub fn get(&self, id: ClueId) -> &Clue<T> {
        &self.clues[usize::from(id)]
    }

    pub fn iter(&self) -> impl Iterator<Item = (ClueId, &K, &Clue<T>)> {
        let numbered = (0..).zip(self.keys.iter().zip(&self.clues));
        numbered.map(|(id, (key, clue))| (id, key, clue))
    }
}

impl Table<Key> {
    pub(super) fn add_pairs(&mut self, text: &str, weight: f32, number: u32) {
        let all: Vec<_> = words(text)
            .filter_map(|word| Some((word, Key::of(word)?)))
            .collect();
        for pair in all.windows(2) {
            let telling = pair
                .iter()
                .filter(|(word, _)| !is_commonplace(word) && !word.eq_ignore_ascii_case("test"))
                .count();
            if telling > 0 {
                let text = format!("{} {}", pair[0].0, pair[1].0);
                self.add(
                    pair[0].1.then(pair[1].1),
                    clue(&text, weight * [0.3, 1.0][telling - 1], number),
                );
            }
        }
    }

    pub(super) fn add_words(&mut self, text: &str, weight: f32, number: u32) {
        for word in words(text).filter(|word| !is_commonplace(word)) {
            if let Some(key) = Key::of(word) {
                // Short words often match by chance, so they weigh less.
                let by_length = (0.4 + 0.12 * key.length() as f32).min(1.0);
                self.add(key, clue(word, weight * by_length, number));
            }
        }
    }
}

/// A table whose clues weigh more the more of the failures have them. What twenty failing tests
/// have in common is the cause, and what only one has is its own subject.
pub(super) trait Shared {
    fn end_failure(&mut self);
    fn weigh_by_spread(&mut self, failures: usize);
}

impl<K, T> Shared for Table<K, T> {
    fn end_failure(&mut self) {
        for (count, is_in_this) in &mut self.spread {
            *count += u16::from(std::mem::take(is_in_this));
        }
    }

    fn weigh_by_spread(&mut self, failures: usize) {
        for (clue, (count, _)) in self.clues.iter_mut().zip(&self.spread) {
            clue.weight *= (f32::from(*count) / failures as f32).powf(0.4);
        }
    }
}

pub(super) fn clue<T: Default>(text: &str, weight: f32, log_line: u32) -> Clue<T> {
    Clue {
        text: text.to_owned(),
        weight,
        log_line,
        about: T::default(),
    }
}
