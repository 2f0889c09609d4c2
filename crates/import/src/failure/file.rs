//! Reads a log's text to its failures, and keeps the text for the page to show.

use model::{Fingerprint, Problem};
use xxhash_rust::xxh3::Xxh3;

use super::{
    Log, Scanner,
    transcript::{Recorder, Transcript},
};
use crate::Copies;

pub struct LogFile {
    pub fingerprint: Fingerprint,
    pub copies: Copies,
    pub log: Log,
    pub transcript: Transcript,
    /// What was wrong with the file, though it could be read.
    pub problem: Option<Problem>,
}

pub struct LogReader {
    scanner: Scanner,
    recorder: Recorder,
}

impl LogReader {
    pub fn new(start: &str) -> Self {
        Self {
            scanner: Scanner::new(start),
            recorder: Recorder::default(),
        }
    }

    pub fn push(&mut self, text: &str) {
        self.scanner.push(text);
        self.recorder.push(text);
    }

    /// `digest` has taken in all the file's bytes.
    pub fn finish(self, digest: &Xxh3, copies: Copies, problem: Option<Problem>) -> LogFile {
        let (log, digest) = (self.scanner.finish(), digest.digest128());
        LogFile {
            fingerprint: Fingerprint {
                head: (digest >> 64) as u64 & Fingerprint::HEAD_MASK,
                whole: digest as u64,
            },
            copies,
            log,
            transcript: self.recorder.finish(),
            problem,
        }
    }
}
