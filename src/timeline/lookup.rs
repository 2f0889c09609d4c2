//! Finds the row that an address or a hash names.

use super::Timeline;
use crate::{
    model::Address,
    store::{CommitIndex, Entry, Store, is_revision_number},
};

const SHORTEST_HASH: usize = 7;

impl Timeline {
    pub fn find(&self, store: &Store, address: &Address) -> Option<CommitIndex> {
        let starts_there = |row: &CommitIndex| {
            (address.place()).is_none_or(|(_, place)| store.entry(*row).place() == place)
        };
        self.find_holder(store, address).filter(starts_there)
    }

    /// As `find`, but a commit that has been joined to another gives that one.
    pub fn find_holder(&self, store: &Store, address: &Address) -> Option<CommitIndex> {
        if let Some((head, place)) = address.place() {
            let source = store
                .sources
                .iter()
                .position(|source| source.head == head)?;
            let entry = store.at_place(source, place)?;
            return self.row_of.get(entry.number().index()).copied();
        }
        let id = address.0.split('.').next()?;
        let mut same_id = self
            .ids_from(store, id)
            .take_while(|&(other, _)| other == id);
        let exact = same_id.find(|(_, entry)| entry.address() == *address);
        exact
            .map(|(_, entry)| entry.number())
            .or_else(|| self.find_hash(store, id))
    }

    /// As `find`, and also among the rows of a file that is still arriving, one by one.
    pub fn find_or_scan(&self, store: &Store, address: &Address) -> Option<CommitIndex> {
        let mut arriving = self.rows[self.settled..].iter().copied();
        self.find(store, address)
            .or_else(|| arriving.find(|&row| store.entry(row).id() == Some(&address.0)))
    }

    /// The one row whose hash starts with this one, or is a short form of it.
    pub fn find_hash(&self, store: &Store, hash: &str) -> Option<CommitIndex> {
        let start = hash.get(..SHORTEST_HASH)?;
        let near = self
            .ids_from(store, start)
            .take_while(|(id, _)| id.starts_with(start));
        let lengthens =
            |long: &str, short: &str| long.starts_with(short) && !is_revision_number(long);
        let mut fitting = near.filter(|(id, _)| lengthens(id, hash) || lengthens(hash, id));
        let (_, entry) = fitting.next().filter(|_| fitting.next().is_none())?;
        Some(entry.number())
    }

    fn ids_from<'a>(
        &self,
        store: &'a Store,
        id: &str,
    ) -> impl Iterator<Item = (&'a str, Entry<'a>)> {
        let start = self
            .by_id
            .partition_point(|&row| store.entry(row).id() < Some(id));
        let entries = self.by_id[start..].iter().map(|&row| store.entry(row));
        entries.map(|entry| (entry.id().unwrap_or_default(), entry))
    }
}
