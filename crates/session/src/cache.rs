//! Keeps the last large list that was open as the engine holds it, so that a reload needn't parse it again.
//! The files as they came stay the truth. A cache that is missing, damaged or another build's is passed over.

use std::{collections::VecDeque, rc::Rc};

use engine::{Provenance, Restoring};
use model::{FileRef, Fingerprint};
use protocol::{Blob, Incoming};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Host, Session, loading::Batch};

/// A smaller list is parsed about as quickly as it is fetched.
const FEWEST_BYTES: usize = 1 << 20;
/// This many pieces are asked for ahead of their turn.
const PIECES_AHEAD: usize = 3;

/// What the cache is of, and how to cut it into the engine's pieces again.
#[derive(Serialize, Deserialize)]
struct Contents {
    build: String,
    files: Vec<Fingerprint>,
    pieces: Vec<Piece>,
}

#[derive(Serialize, Deserialize)]
struct Piece {
    start: u64,
    end: u64,
    checksum: u64,
}

impl<H: Host> Session<H> {
    /// Loads files that have come from storage, or from the page's memory of them.
    pub(super) async fn load_kept(self: &Rc<Self>, files: Vec<(FileRef, Blob)>, batch: &mut Batch) {
        if self.read_cache(&files, batch).await.is_none() {
            let incoming = |(file, blob): (FileRef, _)| (Incoming::named(&file.name), blob);
            let files: Vec<_> = files.into_iter().map(incoming).collect();
            self.load_all(&files, &Provenance::Storage, batch).await;
        }
    }

    /// If it gives `None`, nothing has been loaded.
    async fn read_cache(&self, files: &[(FileRef, Blob)], batch: &mut Batch) -> Option<()> {
        let (first, _) = files
            .first()
            .filter(|_| self.library().sources().is_empty())?;
        let label = format!("Reading {}", first.name);
        let fingerprints: Vec<_> = files.iter().map(|(file, _)| file.fingerprint).collect();
        let (pieces, cache) = self.cache_of(&fingerprints).await?;
        let mut reads = (pieces.iter()).map(|piece| self.host.read(&cache, piece.start..piece.end));
        let (mut coming, mut restoring) = (VecDeque::new(), Restoring::default());
        for (done, piece) in pieces.iter().enumerate() {
            coming.extend(reads.by_ref().take(PIECES_AHEAD - coming.len()));
            let bytes = coming.pop_front()?.await;
            let bytes = bytes.filter(|bytes| xxh3_64(bytes) == piece.checksum);
            if bytes.is_none_or(|bytes| restoring.push(&bytes).is_err()) {
                // With that gone, a new one is made once the files have been parsed.
                _ = self.keeper.drop_cache().await;
                return None;
            }
            if self.is_cancelled() {
                return None;
            }
            self.report_progress(&label, (100 * done / pieces.len()) as u8);
        }
        let names: Vec<_> = files.iter().map(|(file, _)| file.clone()).collect();
        let loaded = self.library().restore(restoring, &names).ok()?;
        for (loaded, (_, blob)) in loaded.into_iter().zip(files) {
            self.add_to_batch(loaded, blob.clone(), true, batch);
        }
        Some(())
    }

    /// `None` unless this build made the cache, and of just these files.
    async fn cache_of(&self, files: &[Fingerprint]) -> Option<(Vec<Piece>, Blob)> {
        let [contents, cache] = self.keeper.cache().await?;
        let json = self.host.read(&contents, 0..self.host.size(&contents));
        let contents: Contents = serde_json::from_slice(&json.await?).ok()?;
        (contents.build == self.host.build() && contents.files == files)
            .then_some((contents.pieces, cache))
    }

    /// Caches what is loaded, unless that has been tried already. It gives up if the files change.
    pub(super) async fn write_cache(&self) -> Option<()> {
        let mut snapshot = self.library().snapshot()?;
        let files = Vec::from_iter(self.library().sources().iter().map(|it| it.fingerprint));
        if self.library().bytes() < FEWEST_BYTES || self.cached.replace(files.clone()) == files {
            return None;
        }
        if !self.keeper.has_originals(&files).await || self.cache_of(&files).await.is_some() {
            return None;
        }
        let (mut pieces, mut blobs) = (Vec::<Piece>::new(), Vec::new());
        loop {
            self.host.pause().await;
            if self.is_showing.get() {
                continue;
            }
            let next = self.library().next_piece(&mut snapshot);
            if next.is_err() {
                self.cached.take();
            }
            let Some(bytes) = next.ok()? else { break };
            let start = pieces.last().map_or(0, |piece| piece.end);
            pieces.push(Piece {
                start,
                end: start + bytes.len() as u64,
                checksum: xxh3_64(&bytes),
            });
            blobs.push(self.host.blob(&bytes));
        }
        let contents = Contents {
            build: self.host.build().into(),
            files,
            pieces,
        };
        let json = serde_json::to_vec(&contents).expect("it is plain data");
        let blobs = [self.host.blob(&json), self.host.join(&blobs)];
        self.keeper.keep_cache(&contents.files, blobs).await.ok()
    }
}
