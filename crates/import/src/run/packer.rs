//! Packs several logs into the one zip that stands for their run.

use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{
    archive::{self, is_zip},
    layout::{Taken, without_ending},
};
use crate::{
    Refusal,
    limits::{MOST_FILES_OF_RUN, MOST_LOG_BYTES},
};

/// Says that the user gave these files as logs, whatever they look like.
pub const COMMENT: &str = "The logs of a run, packed by changeline";
/// This much of a file tells whether it is a zip.
const START_BYTES: usize = 4096;

/// The same files in the same order always give the same bytes, and so the same fingerprint.
pub struct Packer {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    paths: Taken,
    /// The path and the bytes of a file that isn't in the zip yet: its start, or all of another zip.
    waiting: Option<(String, Vec<u8>)>,
    files: usize,
    bytes: u64,
}

impl Default for Packer {
    fn default() -> Self {
        Self {
            zip: ZipWriter::new(Cursor::default()),
            paths: Taken::default(),
            waiting: None,
            files: 0,
            bytes: 0,
        }
    }
}

impl Packer {
    /// Starts the next file. The files of a zip are put in a folder of its name, or beside the others
    /// if the path is empty.
    pub fn start(&mut self, path: &str) -> Result<(), Refusal> {
        self.release()?;
        self.waiting = Some((path.replace('\\', "/"), Vec::new()));
        Ok(())
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        self.bytes += bytes.len() as u64;
        // GitHub's folder has each log twice.
        if self.bytes > 2 * MOST_LOG_BYTES {
            return Err(Refusal::RunTooLarge);
        }
        let Some((_, held)) = &mut self.waiting else {
            return self.zip.write_all(bytes).map_err(|_| Refusal::RunTooLarge);
        };
        held.extend(bytes);
        match held.len() >= START_BYTES && !is_zip(&held[..START_BYTES]) {
            true => self.release(),
            false => Ok(()),
        }
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Refusal> {
        self.release()?;
        let finished = (self.zip.set_comment(COMMENT)).and_then(|()| self.zip.finish());
        Ok(finished.map_err(|_| Refusal::RunTooLarge)?.into_inner())
    }

    fn release(&mut self) -> Result<(), Refusal> {
        let Some((path, bytes)) = self.waiting.take() else {
            return Ok(());
        };
        if is_zip(&bytes[..bytes.len().min(START_BYTES)]) {
            return self.copy_files(without_ending(&path), &bytes);
        }
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(1));
        let path = self.unique(if path.is_empty() { "log" } else { &path })?;
        let started = self.zip.start_file(path, options);
        let written = started.and_then(|()| Ok(self.zip.write_all(&bytes)?));
        written.map_err(|_| Refusal::RunTooLarge)
    }

    fn copy_files(&mut self, folder: &str, bytes: &[u8]) -> Result<(), Refusal> {
        let mut archive = archive::open(bytes)?;
        // A run that was packed before already has its names.
        let is_named = folder.is_empty() || archive.comment() == COMMENT.as_bytes();
        for (index, path) in archive::paths(&archive).into_iter().enumerate() {
            let path = match is_named {
                _ if path.ends_with('/') => continue,
                true => self.unique(&path)?,
                false => self.unique(&format!("{folder}/{path}"))?,
            };
            let file = archive.by_index_raw(index);
            let copied = file.and_then(|file| self.zip.raw_copy_file_rename(file, path));
            copied.map_err(|_| Refusal::BrokenZip)?;
        }
        Ok(())
    }

    fn unique(&mut self, path: &str) -> Result<String, Refusal> {
        self.files += 1;
        if self.files > MOST_FILES_OF_RUN {
            return Err(Refusal::RunTooLarge);
        }
        let (stem, ending) = path.split_at(without_ending(path).len());
        Ok(self.paths.unique(stem, ending))
    }
}
