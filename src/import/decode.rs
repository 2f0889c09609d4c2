//! Bytes to text: inflates gzip, decodes, and refuses what isn't text at all.

use std::io::Write;
use std::mem::take;

use encoding_rs::{DecoderResult, UTF_8};
use flate2::write::MultiGzDecoder;

use crate::model::{Problem, Severity};

const GZIP: &[u8] = b"\x1f\x8b";
/// The inflater always gets the same slices, so that what it saves of a damaged stream is the same.
const GZIP_SLICE: usize = 1024;
/// This much of a file decides whether it is text.
const SAMPLE: usize = 8192;

const UNPACK: &str = "Unpack it first; only gzip is read as it is.";
const USE_TEXT: &str = "Save the list of changes as text, HTML or JSON.";
/// Offset, bytes, what a file that has them is, and what to do.
const SIGNATURES: &[(usize, &[u8], &str, &str)] = &[
    (0, b"%PDF-", "a PDF", USE_TEXT),
    (0, b"\x89PNG", "a PNG picture", USE_TEXT),
    (0, b"\xff\xd8\xff", "a JPEG picture", USE_TEXT),
    (0, b"GIF87a", "a GIF picture", USE_TEXT),
    (0, b"GIF89a", "a GIF picture", USE_TEXT),
    (0, b"II*\0", "a TIFF picture", USE_TEXT),
    (0, b"MM\0*", "a TIFF picture", USE_TEXT),
    (7, b"\0WEBP", "a WebP picture", USE_TEXT),
    (0, b"{\\rtf", "a rich-text document", USE_TEXT),
    (0, b"\xd0\xcf\x11\xe0", "an Office document", USE_TEXT),
    (0, b"bplist0", "a Safari web archive", USE_TEXT),
    (0, b"SQLite format 3\0", "a database", USE_TEXT),
    (0, b"\x7fELF", "a program", USE_TEXT),
    (
        0,
        b"PK\x03\x04",
        "a zip archive or an Office document",
        UNPACK,
    ),
    (0, b"PK\x05\x06", "a zip archive", UNPACK),
    (0, b"\xfd7zXZ\0", "an xz archive", UNPACK),
    (0, b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK),
    (0, b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (4, b"1AY&SY", "a bzip2 archive", UNPACK),
    (256, b"\0ustar", "a tar archive", UNPACK),
    (0, GZIP, "gzipped twice", "Unpack it once."),
];

pub struct Decoder {
    /// Bytes that wait to be told from gzip, or to fill a slice.
    waiting: Vec<u8>,
    packing: Packing,
    text: TextDecoder,
}

enum Packing {
    Unknown,
    Plain,
    Gzip(Box<MultiGzDecoder<Vec<u8>>>),
    Damaged,
}

impl Decoder {
    /// `limit` caps the bytes after inflating.
    pub fn new(limit: u64) -> Self {
        Self {
            waiting: Vec::new(),
            packing: Packing::Unknown,
            text: TextDecoder::new(limit),
        }
    }

    /// Appends to `text`. Gzip can grow a thousandfold, so give it in small slices.
    pub fn push(&mut self, bytes: &[u8], text: &mut String) -> Result<(), Problem> {
        match self.packing {
            Packing::Plain => self.text.push(bytes, text),
            Packing::Damaged => Ok(()),
            Packing::Unknown => {
                self.waiting.extend_from_slice(bytes);
                if self.waiting.len() < GZIP.len() {
                    return Ok(());
                }
                let bytes = take(&mut self.waiting);
                self.packing = if bytes.starts_with(GZIP) {
                    Packing::Gzip(Box::new(MultiGzDecoder::new(Vec::new())))
                } else {
                    Packing::Plain
                };
                self.push(&bytes, text)
            }
            Packing::Gzip(_) => {
                let mut waiting = take(&mut self.waiting);
                waiting.extend_from_slice(bytes);
                let mut slices = waiting.chunks_exact(GZIP_SLICE);
                slices.try_for_each(|slice| self.inflate(slice, false, text))?;
                self.waiting = slices.remainder().to_vec();
                Ok(())
            }
        }
    }

    pub fn finish(mut self, text: &mut String) -> Result<Vec<Problem>, Problem> {
        let waiting = take(&mut self.waiting);
        match self.packing {
            Packing::Unknown => self.text.push(&waiting, text)?,
            _ => self.inflate(&waiting, true, text)?,
        }
        let mut problems = Vec::new();
        if matches!(self.packing, Packing::Damaged) {
            let cause = "This gzip file is cut short or damaged.";
            if self.text.size == 0 {
                return Err(Problem::error(format!("{cause} Fetch it again.")));
            }
            let cause =
                format!("{cause} What could be unpacked is shown; fetch it again for the rest.");
            problems.push(Problem::new(Severity::Warning, cause));
        }
        problems.extend(self.text.finish(text)?);
        Ok(problems)
    }

    fn inflate(&mut self, slice: &[u8], last: bool, text: &mut String) -> Result<(), Problem> {
        let Packing::Gzip(inflater) = &mut self.packing else {
            return Ok(());
        };
        let mut sound = inflater.write_all(slice).is_ok();
        if last || !sound {
            sound &= inflater.try_finish().is_ok();
        }
        self.text.push(inflater.get_ref(), text)?;
        inflater.get_mut().clear();
        if !sound {
            self.packing = Packing::Damaged;
        }
        Ok(())
    }
}

struct TextDecoder {
    decoder: encoding_rs::Decoder,
    limit: u64,
    size: u64,
    /// The first bytes, until they have been judged.
    sample: Option<Vec<u8>>,
    /// `encoding_rs` touches all the spare room of its output, so that is kept small.
    piece: String,
    /// The line being decoded, until a byte is replaced; then the line of that byte.
    line: u64,
    replaced: bool,
}

impl TextDecoder {
    fn new(limit: u64) -> Self {
        Self {
            decoder: UTF_8.new_decoder(),
            limit,
            size: 0,
            sample: Some(Vec::new()),
            piece: String::with_capacity(16 << 10),
            line: 1,
            replaced: false,
        }
    }

    fn push(&mut self, mut bytes: &[u8], text: &mut String) -> Result<(), Problem> {
        self.size += bytes.len() as u64;
        if self.size > self.limit {
            return Err(too_large(self.limit));
        }
        if let Some(sample) = &mut self.sample {
            let (first, rest) = bytes.split_at(bytes.len().min(SAMPLE - sample.len()));
            sample.extend_from_slice(first);
            if sample.len() < SAMPLE {
                return Ok(());
            }
            self.judge_sample(text)?;
            bytes = rest;
        }
        self.decode(bytes, false, text);
        Ok(())
    }

    fn finish(mut self, text: &mut String) -> Result<Option<Problem>, Problem> {
        self.judge_sample(text)?;
        self.decode(&[], true, text);
        let cause = format!(
            "Some bytes aren't {} and are shown as \u{fffd}, first on this line. Save the file \
             again as UTF-8; for git, use git log --encoding=UTF-8 --output=FILE.",
            self.decoder.encoding().name()
        );
        let problem = Problem::new(Severity::Warning, cause).at_line(self.line);
        Ok(self.replaced.then_some(problem))
    }

    fn judge_sample(&mut self, text: &mut String) -> Result<(), Problem> {
        let Some(sample) = self.sample.take() else {
            return Ok(());
        };
        for (offset, signature, what, advice) in SIGNATURES {
            if sample.get(*offset..offset + signature.len()) == Some(signature) {
                return Err(Problem::error(format!("This seems to be {what}. {advice}")));
            }
        }
        let mut decoded = String::new();
        self.decode(&sample, false, &mut decoded);
        if is_binary(&decoded) {
            return Err(Problem::error(
                "This seems to be a binary file. If it is text, save it again as UTF-8 (and run \
                 git log without -z).",
            ));
        }
        text.push_str(&decoded);
        Ok(())
    }

    fn decode(&mut self, mut bytes: &[u8], last: bool, text: &mut String) {
        loop {
            self.piece.clear();
            let (result, read) =
                self.decoder
                    .decode_to_string_without_replacement(bytes, &mut self.piece, last);
            bytes = &bytes[read..];
            text.push_str(&self.piece);
            if !self.replaced {
                self.line += memchr::memchr_iter(b'\n', self.piece.as_bytes()).count() as u64;
            }
            match result {
                DecoderResult::InputEmpty => return,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    self.replaced = true;
                    text.push(char::REPLACEMENT_CHARACTER);
                }
            }
        }
    }
}

/// Text in an old encoding has many replaced bytes too, but hardly any control characters.
fn is_binary(text: &str) -> bool {
    let is_odd = |letter: char| letter.is_ascii_control() && !"\t\n\r\x0c\x1b".contains(letter);
    let all = text.chars().count();
    let controls = text.matches(is_odd).count();
    let replaced = text.matches(char::REPLACEMENT_CHARACTER).count();
    text.contains('\0') || controls * 2 > all || (controls > 2 && (controls + replaced) * 3 > all)
}

fn too_large(limit: u64) -> Problem {
    let size = match limit {
        ..1_000_000 => format!("{limit} bytes"),
        _ if limit.is_multiple_of(1 << 20) => format!("{} MB", limit >> 20),
        _ => format!("{} MB", limit / 1_000_000),
    };
    Problem::error(format!(
        "This holds more than the limit of {size} of text. Export a shorter range, or one without diffs."
    ))
}
