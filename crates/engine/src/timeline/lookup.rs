//! Finds the row that an address or an id names. It is that very commit or none, never a near one.

use model::{Address, CommitId};

use super::Timeline;
use crate::store::{CommitIndex, Entry, Store};

impl Timeline {
    pub fn find(&self, store: &Store, address: &Address) -> Option<CommitIndex> {
        match address {
            Address::Hash(hash) => self.find_id(store, CommitId::new(hash)),
            Address::Revision { number, subject } => {
                let numbered = self.rows_with_id(store, CommitId::new(number));
                only(
                    numbered
                        .into_iter()
                        .filter(|row| row.subject_digest() == *subject),
                )
            }
            Address::Place(place) => {
                let entry = store.holding(store.source_with_head(place.head)?, place.number)?;
                self.row_for(entry)
                    .filter(|_| entry.place() == place.number)
            }
        }
    }

    /// The rows that show a mark made at this address. A commit that has been joined to another is
    /// in the joined row, and one with no id is in each loaded copy of its file.
    pub fn rows_holding(&self, store: &Store, address: &Address) -> Vec<CommitIndex> {
        let &Address::Place(place) = address else {
            return self.find(store, address).into_iter().collect();
        };
        let holders = store
            .with_place(place)
            .filter_map(|source| store.holding(source, place.number));
        holders.filter_map(|entry| self.row_for(entry)).collect()
    }

    /// The row to go to for an address. That of a joined commit leads to the row that now holds it.
    pub fn row_showing(&self, store: &Store, address: &Address) -> Option<CommitIndex> {
        let holder = || self.rows_holding(store, address).into_iter().next();
        self.find_or_scan(store, address).or_else(holder)
    }

    /// The one row that has this id, or else the one whose id is a longer or shorter form of it.
    pub fn find_id(&self, store: &Store, id: CommitId) -> Option<CommitIndex> {
        let longer_or_shorter = || only(self.rows_with_id(store, id).into_iter());
        only(self.with_equal_id(store, id)).or_else(longer_or_shorter)
    }

    /// The rows in order of id, from the first whose id isn't below `lowest`.
    fn by_id_from<'a>(
        &self,
        store: &'a Store,
        lowest: CommitId,
    ) -> impl Iterator<Item = Entry<'a>> {
        let own = id_start(lowest);
        // Parents are looked up by the million, and the starts nearly always spare reading an id.
        let from = self.by_id.partition_point(|&(start, row)| {
            start < own || start == own && store.entry(row).id() < Some(lowest)
        });
        self.by_id[from..].iter().map(|&(_, row)| store.entry(row))
    }

    fn with_equal_id<'a>(&self, store: &'a Store, id: CommitId) -> impl Iterator<Item = Entry<'a>> {
        self.by_id_from(store, id)
            .take_while(move |row| row.id() == Some(id))
    }

    fn rows_with_id<'a>(&self, store: &'a Store, id: CommitId) -> Vec<Entry<'a>> {
        let text = id.as_str();
        let shorter = (CommitId::SHORTEST_HASH..text.len()).filter_map(|length| text.get(..length));
        let shorter = shorter.flat_map(|start| self.with_equal_id(store, CommitId::new(start)));
        let is_longer_or_equal = |row: &Entry| {
            let other = row.id().map_or("", CommitId::as_str);
            other == text || text.len() >= CommitId::SHORTEST_HASH && other.starts_with(text)
        };
        let others = self.by_id_from(store, id).take_while(is_longer_or_equal);
        (shorter.chain(others))
            .filter(|row| row.id().is_some_and(|other| other.is_same(id)))
            .collect()
    }

    /// As `find`, but it also looks through the rows of a file that is still loading, one by one.
    pub fn find_or_scan(&self, store: &Store, address: &Address) -> Option<CommitIndex> {
        let has_it = |&row: &CommitIndex| match (address, store.entry(row).id()) {
            (Address::Hash(hash), Some(id)) => id.as_str() == hash,
            (Address::Revision { number, .. }, Some(id)) => id.as_str() == number,
            _ => false,
        };
        let mut loading = self.rows[self.related..].iter().copied();
        self.find(store, address).or_else(|| loading.find(has_it))
    }

    /// `None` for a commit that has been stored since the rows were last listed.
    fn row_for(&self, entry: Entry) -> Option<CommitIndex> {
        self.row_of.get(entry.index().index()).copied()
    }
}

/// An id's first eight bytes, padded with zeros. These numbers sort as the ids do.
pub fn id_start(id: CommitId) -> u64 {
    let mut start = [0; 8];
    start
        .iter_mut()
        .zip(id.as_str().bytes())
        .for_each(|(to, from)| *to = from);
    u64::from_be_bytes(start)
}

fn only<'a>(mut rows: impl Iterator<Item = Entry<'a>>) -> Option<CommitIndex> {
    rows.next()
        .filter(|_| rows.next().is_none())
        .map(Entry::index)
}
