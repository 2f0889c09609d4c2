//! Reads a log as a file: bytes in any encoding, perhaps gzipped, to its failures and its whole text.

use model::{Fingerprint, Problem};
use xxhash_rust::xxh3::Xxh3;

use super::{
    Log, SIZE_LIMIT, Scanner,
    transcript::{Recorder, Transcript},
};
use crate::decode::Decoder;

/// Bytes are decoded this many at a time, which bounds what they can inflate to between two checks.
const PIECE_BYTES: usize = 16 << 10;

pub struct LogFile {
    pub fingerprint: Fingerprint,
    pub log: Log,
    pub transcript: Transcript,
    /// What was wrong with the file, though it could be read.
    pub problems: Vec<Problem>,
}

pub struct LogReader {
    digest: Xxh3,
    decoder: Decoder,
    text: String,
    text_bytes: u64,
    scanner: Scanner,
    recorder: Recorder,
}

impl LogReader {
    /// A file whose `size` is past the limit is refused before any of it is read.
    pub fn new(size: u64) -> Result<Self, Problem> {
        check_size(size)?;
        Ok(Self {
            digest: Xxh3::new(),
            decoder: Decoder::for_log(u64::MAX),
            text: String::new(),
            text_bytes: 0,
            scanner: Scanner::default(),
            recorder: Recorder::default(),
        })
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        self.digest.update(bytes);
        for piece in bytes.chunks(PIECE_BYTES) {
            self.decoder.push(piece, &mut self.text)?;
            self.text_bytes += self.text.len() as u64;
            check_size(self.text_bytes)?;
            self.scanner.push(&self.text);
            self.recorder.push(&self.text);
            self.text.clear();
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<LogFile, Problem> {
        let mut problems = self.decoder.finish(&mut self.text)?;
        // Test programs print all sorts of bytes, so a few that aren't text are no news.
        problems.retain(|problem| problem.line.is_none());
        self.scanner.push(&self.text);
        self.recorder.push(&self.text);
        let log = self.scanner.finish();
        if log.line_count == 0 {
            return Err(Problem::error("This log is empty."));
        }
        Ok(LogFile {
            fingerprint: fingerprint(&self.digest),
            log,
            transcript: self.recorder.finish(),
            problems,
        })
    }
}

/// From the digest of all a log's bytes.
pub fn fingerprint(digest: &Xxh3) -> Fingerprint {
    let digest = digest.digest128();
    Fingerprint {
        head: (digest >> 64) as u64 & Fingerprint::HEAD_MASK,
        whole: digest as u64,
    }
}

fn check_size(bytes: u64) -> Result<(), Problem> {
    let cause = "This log holds more than the limit of 1 GB of text. Give the log of the step that failed, or its end.";
    match bytes > SIZE_LIMIT {
        true => Err(Problem::error(cause)),
        false => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::{Compression, write::GzEncoder};

    use super::{LogFile, LogReader, Problem};

    const LOG: &str = "[1/2] Building C object a.c.o\r\nb.c:7:2: error: ‘tax’ undeclared\r\n";

    fn read(bytes: &[u8]) -> Result<LogFile, Problem> {
        let mut reader = LogReader::new(bytes.len() as u64)?;
        reader.push(bytes)?;
        reader.finish()
    }

    #[test]
    fn a_log_is_read_gzipped_and_as_powershell_saves_it() {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
        gzip.write_all(LOG.as_bytes()).unwrap();
        let units = [0xfeff].into_iter().chain(LOG.encode_utf16());
        let utf16 = units.flat_map(u16::to_le_bytes).collect();
        for bytes in [gzip.finish().unwrap(), utf16] {
            let file = read(&bytes).unwrap();
            let title = "b.c:7:2: error: ‘tax’ undeclared";
            assert_eq!(file.log.failures[0].title, title);
            assert_eq!(file.transcript.lines(2..3), [title]);
        }
    }

    #[test]
    fn a_stray_nul_does_not_make_a_log_a_binary_file() {
        let file = read(format!("ld\0\n{LOG}").as_bytes()).unwrap();
        assert_eq!(
            file.log.failures[0].title,
            "b.c:7:2: error: ‘tax’ undeclared"
        );
    }

    #[test]
    fn an_empty_log_and_one_past_the_limit_are_refused() {
        assert_eq!(read(b"").err().unwrap().cause, "This log is empty.");
        let refusal = LogReader::new((1 << 30) + 1).err().unwrap();
        assert!(refusal.cause.contains("limit of 1 GB"));
    }
}
