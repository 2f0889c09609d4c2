//! A bounded table of clues of one kind.

use std::{borrow::Borrow, hash::Hash};

use foldhash::HashMap;

/// This bounds the work for each commit, however long the failure is.
const MOST_CLUES: usize = 1024;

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
}

impl<K, T> Default for Table<K, T> {
    fn default() -> Self {
        Self {
            ids: HashMap::default(),
            keys: Vec::new(),
            clues: Vec::new(),
        }
    }
}

impl<K: Hash + Eq + Clone, T> Table<K, T> {
    /// If the key is already there, the clue with the greater weight is kept.
    pub(super) fn add(&mut self, key: K, clue: Clue<T>) -> Option<ClueId> {
        if let Some(&id) = self.ids.get(&key) {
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

pub(super) fn clue<T: Default>(text: &str, weight: f32, log_line: u32) -> Clue<T> {
    Clue {
        text: text.to_owned(),
        weight,
        log_line,
        about: T::default(),
    }
}
