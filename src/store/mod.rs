//! The loaded files' commits, with their text held once (and once more folded, for searching).

mod block;
mod columns;
mod corrections;
mod entry;
mod sieve;
mod source;

use std::{mem, ops::Range};

pub use block::Block;
use block::Vocabulary;
pub use columns::Names;
pub use corrections::paragraph_places;
pub use entry::{Entry, is_revision_number};
pub use sieve::Probe;
pub use source::Source;

use crate::{
    message::mentions_llvm_trackers,
    model::{Commit, Fingerprint},
};

/// A commit's number in the store. It holds only until a file is removed or corrected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CommitIndex(pub u32);

impl CommitIndex {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub struct Store {
    pub sources: Vec<Source>,
    pub blocks: Vec<Block>,
    pub words: Vocabulary,
    filling: Block,
    /// By commit.
    block_numbers: Vec<u32>,
    /// By source. A source's blocks stand together.
    block_ranges: Vec<Range<usize>>,
    bytes: usize,
}

impl Store {
    /// Commits in sealed blocks, repeats included.
    pub fn len(&self) -> usize {
        self.block_numbers.len()
    }

    /// Of messages and paths.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    pub fn entry(&self, commit: CommitIndex) -> Entry<'_> {
        let block = &self.blocks[self.block_numbers[commit.index()] as usize];
        Entry {
            store: self,
            block,
            index: (commit.0 - block.first) as usize,
        }
    }

    /// A file's own commits, in its order.
    pub fn commits_of(
        &self,
        source: usize,
    ) -> impl DoubleEndedIterator<Item = CommitIndex> + ExactSizeIterator + use<> {
        let blocks = &self.blocks[self.block_ranges[source].clone()];
        let start = blocks.first().map_or(0, |block| block.first);
        let end = blocks
            .last()
            .map_or(0, |block| block.first + block.len() as u32);
        (start..end).map(CommitIndex)
    }

    /// The commit that starts at `place` in a file, or else holds that place.
    pub fn at_place(&self, source: usize, place: u32) -> Option<Entry<'_>> {
        let blocks = &self.blocks[self.block_ranges[source].clone()];
        let block = &blocks[blocks
            .partition_point(|block| block.places[0] <= place)
            .checked_sub(1)?];
        let index = block
            .places
            .partition_point(|&other| other <= place)
            .checked_sub(1)?;
        Some(Entry {
            store: self,
            block,
            index,
        })
    }

    /// Commits that are pushed from now on belong to this file.
    pub fn begin(&mut self, mut source: Source) {
        self.seal();
        source.head = source.fingerprint.head;
        while self.sources.iter().any(|other| other.head == source.head) {
            source.head = (source.head + 1) & Fingerprint::HEAD_MASK;
        }
        self.sources.push(source);
        self.block_ranges.push(0..0);
    }

    pub fn push(&mut self, commit: &Commit) {
        if !self.filling.has_room_for(commit) {
            self.seal();
        }
        self.filling.push(commit, &mut self.words);
        if let Some(source) = self.sources.last_mut() {
            source.doubts.extend(&commit.doubts);
        }
    }

    /// Makes the commits pushed so far readable.
    pub fn seal(&mut self) {
        let mut block = mem::take(&mut self.filling);
        if let Some(source) = self.sources.last_mut().filter(|_| block.len() > 0) {
            source.mentions_llvm =
                source.mentions_llvm || mentions_llvm_trackers(block.folded.all());
            block.source = self.sources.len() as u32 - 1;
            block.finish();
            self.append(block);
        }
    }

    pub fn remove(&mut self, source: usize) {
        self.seal();
        self.sources.remove(source);
        if self.sources.is_empty() {
            *self = Self::default();
            return;
        }
        self.block_ranges.pop();
        self.blocks.retain(|block| block.source as usize != source);
        for block in self
            .blocks
            .iter_mut()
            .filter(|block| block.source as usize > source)
        {
            block.source -= 1;
        }
        self.renumber();
    }

    pub fn drop_combined(&mut self) {
        if self.blocks.iter().any(|block| block.combined) {
            self.blocks.retain(|block| !block.combined);
            self.renumber();
        }
    }

    /// Adds commits that were put together from a file's copy and others.
    pub fn add_combined(&mut self, source: u32, commits: &[Commit]) {
        for mut block in self.pack(source, commits) {
            block.combined = true;
            self.append(block);
        }
    }

    fn pack(&mut self, source: u32, commits: &[Commit]) -> Vec<Block> {
        let mut blocks: Vec<Block> = Vec::new();
        let mut commits = commits.iter().peekable();
        while commits.peek().is_some() {
            let mut block = Block {
                source,
                ..Block::default()
            };
            while let Some(commit) = commits.next_if(|commit| block.has_room_for(commit)) {
                block.push(commit, &mut self.words);
            }
            block.finish();
            blocks.push(block);
        }
        blocks
    }

    fn append(&mut self, mut block: Block) {
        let number = self.blocks.len();
        block.first = self.len() as u32;
        self.block_numbers
            .resize(self.len() + block.len(), number as u32);
        self.bytes += block.messages.all().len() + block.paths.all().len();
        if !block.combined {
            let range = &mut self.block_ranges[block.source as usize];
            *range = if Range::is_empty(range) {
                number
            } else {
                range.start
            }..number + 1;
        }
        self.blocks.push(block);
    }

    fn renumber(&mut self) {
        self.block_numbers.clear();
        self.block_ranges.fill(0..0);
        self.bytes = 0;
        for block in mem::take(&mut self.blocks) {
            self.append(block);
        }
    }
}
