//! One stored commit, read in place.

use super::{Block, CommitIndex, Source, Store};
use crate::model::{Address, Commit, Date, Kind, fold};

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub store: &'a Store,
    pub block: &'a Block,
    pub index: usize,
}

impl<'a> Entry<'a> {
    pub fn number(self) -> CommitIndex {
        CommitIndex(self.block.first + self.index as u32)
    }

    pub fn source(self) -> &'a Source {
        &self.store.sources[self.block.source as usize]
    }

    pub fn message(self) -> &'a str {
        self.block.messages.get(self.index)
    }

    pub fn folded(self) -> &'a str {
        self.block.folded.get(self.index)
    }

    pub fn subject(self) -> &'a str {
        self.message().split('\n').next().unwrap_or_default()
    }

    pub fn id(self) -> Option<&'a str> {
        present(self.block.ids.get(self.index))
    }

    pub fn author(self) -> Option<&'a str> {
        present(self.store.words.authors.get(self.block.authors[self.index]))
    }

    pub fn repository(self) -> Option<&'a str> {
        present(
            self.store
                .words
                .repositories
                .get(self.block.repositories[self.index]),
        )
    }

    pub fn date(self) -> Option<Date> {
        self.block.dates[self.index]
    }

    pub fn place(self) -> u32 {
        self.block.places[self.index]
    }

    pub fn paths(self) -> impl Iterator<Item = &'a str> {
        self.block.paths.get(self.index).split_terminator('\n')
    }

    #[inline(always)]
    pub fn tags(self) -> impl Iterator<Item = u32> {
        let spellings = self.block.spellings.get(self.index).iter();
        spellings.map(move |&spelling| self.store.words.tag_of(spelling))
    }

    /// Whether the commit itself shows that kind, whatever else is loaded.
    pub fn shows(self, kind: Kind) -> bool {
        self.block.kinds[self.index].has(kind)
    }

    pub fn address(self) -> Address {
        match self.id() {
            None => Address::in_file(self.source().head, self.place()),
            Some(id) if is_revision_number(id) => {
                // Short enough that a subject cut by Jenkins gives the same digest.
                let start: String = self.subject().chars().take(32).collect();
                let digest = xxhash_rust::xxh3::xxh3_64(fold(&start).as_bytes());
                Address(format!("{id}.{:06x}", digest >> 40))
            }
            Some(id) => Address(id.into()),
        }
    }

    pub fn commit(self) -> Commit<'a> {
        let path = |path: &'a str| match path.contains('\0') {
            true => path.replace('\0', "\n").into(),
            false => path.into(),
        };
        Commit {
            id: self.id().map(Into::into),
            message: self.message().into(),
            author: self.author().map(Into::into),
            date: self.date(),
            paths: self.paths().map(path).collect(),
            merge: self.shows(Kind::Merge),
            repository: self.repository().map(Into::into),
            place: self.place(),
            ..Commit::default()
        }
    }
}

/// True too of the odd short hash that has no letter in it.
pub fn is_revision_number(id: &str) -> bool {
    id.len() < 40 && id.bytes().all(|byte| byte.is_ascii_digit())
}

fn present(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}
