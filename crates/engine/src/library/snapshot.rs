//! Writes the store and its timeline out as they are in memory, and reads them back without parsing or
//! relating anything. Only the build that wrote a snapshot can read it, so it is no more than a cache.

use model::{FileRef, Kind, Origin};
use serde::{Deserialize, Serialize};

use super::{Library, Loaded};
use crate::{
    memo::Revision,
    store::{Block, Source, Store, Vocabulary},
    timeline::Timeline,
};

/// A piece ends with the block that brings it to this size.
const PIECE_BYTES: usize = 2 << 20;
/// A block is written whole, so one with more diffs than this would take too much memory.
const MOST_DIFF_BYTES: usize = 64 << 20;

/// A snapshot that is being written.
pub struct Snapshot {
    rows: Revision,
    /// The blocks are written first, and then the rest.
    next_part: usize,
}

/// A snapshot that is being read.
#[derive(Default)]
pub struct Restoring {
    blocks: Vec<Block>,
    rest: Option<(Vec<Source>, Vocabulary, Timeline)>,
}

#[derive(Debug, PartialEq)]
pub enum SnapshotError {
    /// The library has changed since the snapshot was begun.
    Outdated,
    Damaged,
}

#[derive(Serialize, Deserialize)]
enum Part<Block, Rest> {
    Block(Block),
    Rest(Rest),
}

impl Restoring {
    pub fn push(&mut self, mut piece: &[u8]) -> Result<(), SnapshotError> {
        while !piece.is_empty() {
            let part;
            (part, piece) = postcard::take_from_bytes(piece).or(Err(SnapshotError::Damaged))?;
            match part {
                Part::Block(block) => self.blocks.push(block),
                Part::Rest(rest) => self.rest = Some(rest),
            }
        }
        Ok(())
    }
}

impl Library {
    /// The size of what is loaded: its messages, paths and packed diffs.
    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.store.diff_bytes()
    }

    /// `None` unless the library holds just what reading its files would give. Corrections and fetched diffs are no
    /// part of a file, and a copy from a link or a saved file isn't decided by its fingerprint.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let is_as_read = |source: &Source| {
            let is_changed = source.has_fetched_diffs || !source.starts_as_read.is_empty();
            source.fullness.origin == Origin::Original && !is_changed
        };
        let can_be_written = !self.is_busy
            && self.timeline.kinds.len() == self.store.len()
            && self.timeline.is_settled()
            && self.store.diff_bytes() <= MOST_DIFF_BYTES;
        (can_be_written && self.store.sources.iter().all(is_as_read)).then_some(Snapshot {
            rows: self.rows,
            next_part: 0,
        })
    }

    /// `None` after the last piece.
    pub fn next_piece(&self, snapshot: &mut Snapshot) -> Result<Option<Vec<u8>>, SnapshotError> {
        if self.is_busy || snapshot.rows != self.rows {
            return Err(SnapshotError::Outdated);
        }
        let (store, mut piece) = (&self.store, Vec::new());
        while piece.len() < PIECE_BYTES && snapshot.next_part <= store.blocks.len() {
            let part = match store.blocks.get(snapshot.next_part) {
                Some(block) => Part::Block(block),
                None => Part::Rest((&store.sources, &store.words, &self.timeline)),
            };
            // The timeline is one large part, and a buffer that doubled its way up to that would stay in the worker's memory.
            let size =
                postcard::serialize_with_flavor(&part, postcard::ser_flavors::Size::default());
            piece.reserve(size.expect("it is plain data"));
            piece = postcard::to_extend(&part, piece).expect("it is plain data");
            snapshot.next_part += 1;
        }
        Ok(Some(piece).filter(|piece| !piece.is_empty()))
    }

    /// Takes the snapshot of these files into an empty library, and says of each what its load would have.
    pub fn restore(
        &mut self,
        Restoring { blocks, rest }: Restoring,
        files: &[FileRef],
    ) -> Result<Vec<Loaded>, SnapshotError> {
        let (mut sources, words, mut timeline) = rest.ok_or(SnapshotError::Damaged)?;
        let fingerprints = sources.iter().map(|source| source.fingerprint);
        if !self.store.sources.is_empty() || !fingerprints.eq(files.iter().map(|it| it.fingerprint))
        {
            return Err(SnapshotError::Outdated);
        }
        let adopt = |(source, file): (&mut Source, &FileRef)| {
            (source.name, source.url) = (file.name.clone(), None);
            let problems = source.remarks.iter().chain(&source.warnings);
            Loaded {
                added: vec![file.clone()],
                notices: problems.map(|it| it.clone().about(&file.name)).collect(),
                ..Loaded::default()
            }
        };
        let loaded = sources.iter_mut().zip(files).map(adopt).collect();
        // The marks may have changed since, and are placed again.
        for kinds in &mut timeline.kinds {
            *kinds -= Kind::Starred | Kind::Reviewed;
        }
        self.drop_timeline();
        (self.store, self.timeline) = (Store::of(sources, words, blocks), timeline);
        self.related.update((self.files, self.boundaries));
        Ok(loaded)
    }
}
