//! The loaded files' commits, with their text held once (and once more folded, for searching).

mod block;
mod columns;
mod describe;
mod entry;
mod heads;
mod sieve;
mod source;

use std::{
    mem,
    ops::{Range, RangeInclusive},
};

use index_vec::IndexVec;
use model::{Address, Place, SourceId};
use serde::{Deserialize, Serialize};

use heads::Heads;
use sieve::Sieve;

pub use block::{Block, Described, Vocabulary, top_folder};
pub use columns::Names;
pub use describe::Describer;
pub use entry::{Entry, Paragraph};
pub use sieve::Probe;
pub use source::Source;

/// A commit's position in the store. It holds only until a file is removed, moved or corrected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CommitIndex(pub u32);

impl CommitIndex {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub struct Store {
    pub sources: IndexVec<SourceId, Source>,
    pub blocks: Vec<Block>,
    pub words: Vocabulary,
    heads: Heads,
    /// The block that the file being loaded is adding to. It can't be read yet.
    filling: Block,
    /// For each commit, the position of its block in `blocks`.
    block_of: Vec<u32>,
    /// Where each file's own blocks are in `blocks`. They stand together.
    blocks_of: IndexVec<SourceId, Range<usize>>,
    bytes: usize,
    diff_bytes: usize,
}

/// Commits packed into blocks that are not yet a part of the store.
#[derive(Default)]
pub struct Batch(Vec<Block>);

impl Store {
    /// Puts a store together again from its parts.
    pub fn of(sources: Vec<Source>, words: Vocabulary, blocks: Vec<Block>) -> Self {
        let mut store = Self {
            words,
            blocks,
            ..Self::default()
        };
        for source in sources {
            store.begin(source);
        }
        store.reindex();
        store
    }

    /// How many commits can be read, counting each file's copy of one.
    pub fn len(&self) -> usize {
        self.block_of.len()
    }

    /// The size of all messages and paths.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The memory that all diffs take.
    pub fn diff_bytes(&self) -> usize {
        self.diff_bytes
    }

    pub fn has_diffs(&self) -> bool {
        self.diff_bytes > 0
    }

    pub fn entry(&self, commit: CommitIndex) -> Entry<'_> {
        let block = &self.blocks[self.block_of[commit.index()] as usize];
        Entry {
            store: self,
            block,
            offset: (commit.0 - block.first) as usize,
        }
    }

    pub fn blocks_of(&self, source: SourceId) -> &[Block] {
        &self.blocks[self.blocks_of[source].clone()]
    }

    /// A file's own commits, in its order.
    pub fn commits_of(
        &self,
        source: SourceId,
    ) -> impl DoubleEndedIterator<Item = CommitIndex> + ExactSizeIterator + Clone + use<> {
        let blocks = self.blocks_of(source);
        let start = blocks.first().map_or(0, |block| block.first);
        let end = blocks
            .last()
            .map_or(0, |block| block.first + block.len() as u32);
        (start..end).map(CommitIndex)
    }

    /// Every file's own commits, in the order loaded.
    pub fn all_commits(&self) -> impl Iterator<Item = CommitIndex> {
        self.sources
            .indices()
            .flat_map(|source| self.commits_of(source))
    }

    /// The entry, and those after it in its file.
    pub fn commits_from(&self, entry: Entry) -> impl Iterator<Item = Entry<'_>> + use<'_> {
        let last = self.commits_of(entry.block.source).next_back();
        let end = last.map_or(0, |last| last.0 + 1);
        (entry.index().0..end).map(|index| self.entry(CommitIndex(index)))
    }

    /// The file whose places have this head.
    pub fn source_with_head(&self, head: u64) -> Option<SourceId> {
        self.heads.source(head)
    }

    /// The file itself and its loaded copies and excerpts, in the order loaded.
    pub fn sources_like(&self, source: SourceId) -> impl Iterator<Item = SourceId> {
        let source = &self.sources[source];
        let same_head = self.heads.wanting(source.fingerprint.head).iter().copied();
        same_head.filter(|&other| self.sources[other].shares_places_with(source))
    }

    /// The place as marks and corrections store it: with the head of the first loaded copy of its
    /// file. A later copy's head would not last, since it changes when the first copy is removed.
    pub fn lasting(&self, place: Place) -> Place {
        let first = self.with_place(place).next();
        Place {
            head: first.map_or(place.head, |first| self.sources[first].head),
            ..place
        }
    }

    /// As `lasting`, for an address. One that is an id stays as it is.
    pub fn lasting_address(&self, address: Address) -> Address {
        let place = address.place().map(|place| self.lasting(place));
        place.map_or(address, Address::Place)
    }

    /// The files that this place is in: the one that it names, and that one's copies and excerpts.
    pub fn with_place(&self, place: Place) -> impl Iterator<Item = SourceId> {
        let named = self.source_with_head(place.head);
        named
            .into_iter()
            .flat_map(|source| self.sources_like(source))
    }

    /// The commit that has this place of a file in it, at its start or further down.
    pub fn holding(&self, source: SourceId, place: u32) -> Option<Entry<'_>> {
        self.last_starting_by(source, place)
            .filter(|entry| entry.holds(place))
    }

    /// The only commit that can hold this place. Unlike `holding`, it reads no message.
    pub fn last_starting_by(&self, source: SourceId, place: u32) -> Option<Entry<'_>> {
        let blocks = self.blocks_of(source);
        let before = blocks.partition_point(|block| block.places[0] <= place);
        let block = &blocks[before.checked_sub(1)?];
        Some(Entry {
            store: self,
            block,
            offset: block.places.partition_point(|&other| other <= place) - 1,
        })
    }

    /// Starts a file. The commits that are pushed from now on belong to it.
    pub fn begin(&mut self, mut source: Source) -> SourceId {
        self.seal();
        source.head = self
            .heads
            .assign(source.fingerprint.head, self.sources.next_idx());
        self.blocks_of.push(0..0);
        self.sources.push(source)
    }

    pub fn push(&mut self, commit: &Described) {
        if !self.filling.has_room_for(commit.commit) {
            self.seal();
        }
        self.filling.push(commit, &mut self.words);
        if let Some(source) = self.sources.last_mut() {
            source.doubts.extend(&commit.commit.doubts);
        }
    }

    /// Makes the commits pushed so far readable.
    pub fn seal(&mut self) {
        let mut block = mem::take(&mut self.filling);
        if block.len() > 0 {
            block.source = self.sources.last_idx();
            block.finish();
            self.append(block);
        }
    }

    /// Indexes the blocks' text until `has_time` says no. Returns whether all are done.
    pub fn index(&mut self, mut has_time: impl FnMut() -> bool) -> bool {
        self.blocks
            .iter_mut()
            .filter(|block| block.sieve.is_none())
            .all(|block| {
                block.sieve = Some(Sieve::of(block.folded().all().as_bytes()));
                has_time()
            })
    }

    /// Keeps only these files, in this order.
    pub fn arrange(&mut self, order: &[SourceId]) {
        self.seal();
        let mut old: IndexVec<SourceId, _> = self.sources.drain(..).map(Some).collect();
        if order.is_empty() {
            *self = Self::default();
            return;
        }
        let mut moved_to: IndexVec<SourceId, _> = old.iter().map(|_| None).collect();
        self.heads = Heads::default();
        self.blocks_of.clear();
        for &source in order {
            moved_to[source] = old[source].take().map(|source| self.begin(source));
        }
        self.blocks.retain_mut(|block| {
            let source = moved_to[block.source].filter(|_| !block.combined);
            source.map(|source| block.source = source).is_some()
        });
        self.blocks.sort_by_key(|block| block.source);
        self.reindex();
    }

    /// Takes out the files that were begun last, from `first` on. Other commits keep their indices.
    pub fn truncate(&mut self, first: SourceId) {
        self.filling = Block::default();
        for source in self.sources.drain(first..).rev() {
            self.heads.release(source.fingerprint.head, source.head);
        }
        self.blocks_of.truncate(first.index());
        while let Some(block) = self.blocks.pop_if(|block| block.source >= first) {
            self.block_of.truncate(block.first as usize);
            self.bytes -= block.bytes();
            if !block.combined {
                self.diff_bytes -= block.diff_bytes;
            }
        }
    }

    pub fn pack(&mut self, batch: &mut Batch, source: SourceId, commit: &Described) {
        let fits = |block: &Block| block.source == source && block.has_room_for(commit.commit);
        if !batch.0.last().is_some_and(fits) {
            batch.0.last_mut().into_iter().for_each(Block::finish);
            batch.0.push(Block {
                source,
                ..Block::default()
            });
        }
        let last = batch.0.len() - 1;
        batch.0[last].push(commit, &mut self.words);
    }

    /// All the commits of the blocks that hold these. `replace` changes only whole blocks.
    pub fn whole_blocks(&self, commits: RangeInclusive<CommitIndex>) -> Range<u32> {
        let [first, last] = [commits.start(), commits.end()].map(|&end| self.entry(end).block);
        first.first..last.first + last.len() as u32
    }

    /// Puts the batch in place of a range that `whole_blocks` gave.
    pub fn replace(&mut self, commits: Range<u32>, batch: Batch) {
        let [first, last] = [commits.start, commits.end - 1].map(|end| self.block_of[end as usize]);
        self.blocks
            .splice(first as usize..=last as usize, batch.finish());
        self.reindex();
    }

    /// Adds commits that were each put together from several files' copies.
    pub fn add_combined(&mut self, batch: Batch) {
        for mut block in batch.finish() {
            block.combined = true;
            self.append(block);
        }
    }

    pub fn has_combined(&self) -> bool {
        self.blocks.iter().any(|block| block.combined)
    }

    pub fn drop_combined(&mut self) {
        if self.has_combined() {
            self.blocks.retain(|block| !block.combined);
            self.reindex();
        }
    }

    fn append(&mut self, mut block: Block) {
        let position = self.blocks.len();
        block.first = self.len() as u32;
        self.block_of
            .resize(self.len() + block.len(), position as u32);
        self.bytes += block.bytes();
        if !block.combined {
            // A combined commit shares its diff with one of the files' copies.
            self.diff_bytes += block.diff_bytes;
            let range = &mut self.blocks_of[block.source];
            if Range::is_empty(range) {
                range.start = position;
            }
            range.end = position + 1;
        }
        self.blocks.push(block);
    }

    fn reindex(&mut self) {
        self.block_of.clear();
        self.blocks_of.raw.fill(0..0);
        (self.bytes, self.diff_bytes) = (0, 0);
        for block in mem::take(&mut self.blocks) {
            self.append(block);
        }
    }
}

impl Batch {
    fn finish(mut self) -> Vec<Block> {
        self.0.last_mut().into_iter().for_each(Block::finish);
        self.0
    }
}
