//! Bytes to text: inflates gzip, decodes, and refuses what isn't text at all.

use std::{io::Write, mem::take};

use encoding_rs::{DecoderResult, UTF_8};
use flate2::write::MultiGzDecoder;
use model::{Problem, Severity};

const GZIP: &[u8] = b"\x1f\x8b";
/// The inflater gets slices of this size however the file is cut into pieces. What it can save of a
/// damaged stream depends on that size.
const GZIP_SLICE: usize = 1024;
/// This much of a file decides whether it is text.
const SAMPLE: usize = 8192;

const UNPACK: &str = "Unpack it first; only gzip is read as it is.";
const USE_TEXT: &str = "Save the list of changes as text, HTML or JSON.";

/// Bytes that show a file to be no text.
struct Signature {
    offset: usize,
    bytes: &'static [u8],
    what: &'static str,
    advice: &'static str,
}

#[rustfmt::skip]
const SIGNATURES: &[Signature] = &[
    Signature { offset: 0, bytes: b"%PDF-", what: "a PDF", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"\x89PNG", what: "a PNG picture", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"\xff\xd8\xff", what: "a JPEG picture", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"GIF87a", what: "a GIF picture", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"GIF89a", what: "a GIF picture", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"II*\0", what: "a TIFF picture", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"MM\0*", what: "a TIFF picture", advice: USE_TEXT },
    Signature { offset: 7, bytes: b"\0WEBP", what: "a WebP picture", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"{\\rtf", what: "a rich-text document", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"\xd0\xcf\x11\xe0", what: "an Office document", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"bplist0", what: "a Safari web archive", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"SQLite format 3\0", what: "a database", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"\x7fELF", what: "a program", advice: USE_TEXT },
    Signature { offset: 0, bytes: b"PK\x03\x04", what: "a zip archive or an Office document", advice: UNPACK },
    Signature { offset: 0, bytes: b"PK\x05\x06", what: "a zip archive", advice: UNPACK },
    Signature { offset: 0, bytes: b"\xfd7zXZ\0", what: "an xz archive", advice: UNPACK },
    Signature { offset: 0, bytes: b"\x28\xb5\x2f\xfd", what: "a zstd archive", advice: UNPACK },
    Signature { offset: 0, bytes: b"7z\xbc\xaf", what: "a 7z archive", advice: UNPACK },
    Signature { offset: 4, bytes: b"1AY&SY", what: "a bzip2 archive", advice: UNPACK },
    Signature { offset: 256, bytes: b"\0ustar", what: "a tar archive", advice: UNPACK },
    Signature { offset: 0, bytes: GZIP, what: "gzipped twice", advice: "Unpack it once." },
];

pub struct Decoder {
    /// Bytes that are held back until there are enough to tell if the file is gzip, or to fill a slice.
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

    /// As `new`, but a stray NUL doesn't make it a binary file, since a build prints whatever its programs do.
    pub fn for_log(limit: u64) -> Self {
        let mut decoder = Self::new(limit);
        decoder.text.allows_nul = true;
        decoder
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
            problems.push(Problem::gap(cause));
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
    /// A small buffer to decode into. `encoding_rs` writes to all the spare room of its output, which
    /// would be slow in a large one.
    piece: String,
    /// The line being decoded. It stops at the first byte that is replaced, which the warning names.
    line: u64,
    replaced: bool,
    allows_nul: bool,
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
            allows_nul: false,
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
        for Signature {
            offset,
            bytes,
            what,
            advice,
        } in SIGNATURES
        {
            if sample.get(*offset..offset + bytes.len()) == Some(bytes) {
                return Err(Problem::error(format!("This seems to be {what}. {advice}")));
            }
        }
        let mut decoded = String::new();
        self.decode(&sample, false, &mut decoded);
        if is_binary(&decoded) || decoded.contains('\0') && !self.allows_nul {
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
    controls * 2 > all || (controls > 2 && (controls + replaced) * 3 > all)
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
