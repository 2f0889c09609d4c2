//! A commit with no id is addressed by its place and its file's head, a number from the file's
//! fingerprint. Copies of a file would share that, so this gives each loaded file a head of its
//! own.

use foldhash::HashMap;
use model::{Fingerprint, SourceId};

#[derive(Default)]
pub struct Heads {
    assigned: HashMap<u64, SourceId>,
    /// For each fingerprint's head, the files that have it, in the order loaded.
    wanting: HashMap<u64, Vec<SourceId>>,
}

impl Heads {
    /// The first file gets the head that it wants, and each later one the next free number.
    pub fn assign(&mut self, wanted: u64, source: SourceId) -> u64 {
        let rivals = self.wanting.entry(wanted).or_default();
        let mut head = (wanted + rivals.len() as u64) & Fingerprint::HEAD_MASK;
        while self.assigned.contains_key(&head) {
            head = (head + 1) & Fingerprint::HEAD_MASK;
        }
        rivals.push(source);
        self.assigned.insert(head, source);
        head
    }

    /// Undoes the latest `assign`.
    pub fn release(&mut self, wanted: u64, head: u64) {
        self.wanting.get_mut(&wanted).and_then(Vec::pop);
        self.assigned.remove(&head);
    }

    pub fn source(&self, head: u64) -> Option<SourceId> {
        self.assigned.get(&head).copied()
    }

    pub fn wanting(&self, head: u64) -> &[SourceId] {
        self.wanting.get(&head).map_or(&[], Vec::as_slice)
    }
}
