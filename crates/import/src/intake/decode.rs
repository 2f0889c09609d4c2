//! Bytes to text: inflates gzip, and decodes UTF-8, UTF-16 or the character set that a mail names.

use std::{io::Write, mem::take};

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use flate2::write::MultiGzDecoder;
use mail_parser::{MessageParser, MimeHeaders};
use model::{Problem, Severity};

use super::Refusal;

/// The inflater gets slices of this size however the file is cut into pieces. What it can save of a
/// damaged stream depends on that size.
const GZIP_SLICE: usize = 1024;
/// This many bytes are held back to tell the encoding.
const FIRST_BYTES: usize = 8192;

#[derive(Default)]
pub struct Decoder {
    /// Bytes that are held back until there are enough to tell if the file is gzip, or to fill a slice.
    waiting: Vec<u8>,
    packing: Packing,
    text: TextDecoder,
}

#[derive(Default)]
enum Packing {
    #[default]
    Unknown,
    Plain,
    Gzip(Box<MultiGzDecoder<Vec<u8>>>),
    Broken,
}

/// What was wrong with a file that still gave some text.
pub struct Damage {
    pub broken_gzip: Option<Problem>,
    pub replaced_bytes: Option<Problem>,
}

impl Decoder {
    /// The start of the file, after inflating.
    pub fn first_bytes(&self) -> &[u8] {
        &self.text.first_bytes
    }

    /// Appends to `text`. Gzip can grow a thousandfold, so give it in small slices.
    pub fn push(&mut self, bytes: &[u8], text: &mut String) {
        if matches!(self.packing, Packing::Plain) {
            return self.text.push(bytes, text);
        }
        let mut waiting = take(&mut self.waiting);
        waiting.extend_from_slice(bytes);
        if matches!(self.packing, Packing::Unknown) && waiting.len() > 2 {
            if !infer::archive::is_gz(&waiting) {
                self.packing = Packing::Plain;
                return self.text.push(&waiting, text);
            }
            self.packing = Packing::Gzip(Box::new(MultiGzDecoder::new(Vec::new())));
        }
        let mut slices = waiting.chunks_exact(GZIP_SLICE);
        (slices.by_ref()).for_each(|slice| self.inflate(slice, false, text));
        self.waiting = slices.remainder().to_vec();
    }

    pub fn finish(&mut self, text: &mut String) -> Result<Damage, Refusal> {
        let waiting = take(&mut self.waiting);
        match self.packing {
            Packing::Unknown => self.text.push(&waiting, text),
            _ => self.inflate(&waiting, true, text),
        }
        let is_broken = matches!(self.packing, Packing::Broken);
        if is_broken && self.first_bytes().is_empty() {
            return Err(Refusal::BrokenGzip);
        }
        let cause = "This gzip file is cut short or damaged. What could be unpacked is shown; fetch it \
            again for the rest.";
        Ok(Damage {
            broken_gzip: is_broken.then(|| Problem::gap(cause)),
            replaced_bytes: self.text.finish(text),
        })
    }

    fn inflate(&mut self, slice: &[u8], last: bool, text: &mut String) {
        let Packing::Gzip(inflater) = &mut self.packing else {
            return;
        };
        let mut sound = inflater.write_all(slice).is_ok();
        if last || !sound {
            sound &= inflater.try_finish().is_ok();
        }
        self.text.push(inflater.get_ref(), text);
        inflater.get_mut().clear();
        if !sound {
            self.packing = Packing::Broken;
        }
    }
}

#[derive(Default)]
struct TextDecoder {
    first_bytes: Vec<u8>,
    /// `None` until the first bytes have told the encoding.
    decoder: Option<encoding_rs::Decoder>,
    /// A small buffer to decode into. `encoding_rs` writes to all the spare room of its output, which
    /// would be slow in a large one.
    piece: String,
    has_replaced: bool,
    /// How many lines came before the first byte that was replaced, which the warning points to.
    sound_lines: u64,
}

impl TextDecoder {
    fn push(&mut self, bytes: &[u8], text: &mut String) {
        let room = FIRST_BYTES - self.first_bytes.len();
        let (first, rest) = bytes.split_at(bytes.len().min(room));
        self.first_bytes.extend(first);
        if !rest.is_empty() {
            self.decode(rest, false, text);
        }
    }

    fn finish(&mut self, text: &mut String) -> Option<Problem> {
        self.decode(&[], true, text);
        let cause = format!(
            "Some bytes aren't {} and are shown as \u{fffd}, first on this line. Save the file \
             again as UTF-8; for git, use git log --encoding=UTF-8 --output=FILE.",
            self.decoder.as_ref()?.encoding().name()
        );
        let problem = Problem::new(Severity::Warning, cause).at_line(self.sound_lines + 1);
        self.has_replaced.then_some(problem)
    }

    fn decode(&mut self, mut bytes: &[u8], last: bool, text: &mut String) {
        let Some(decoder) = &mut self.decoder else {
            // Whichever encoding this starts with, a byte-order mark overrules it.
            let encoding = charset_of_mail(&self.first_bytes).unwrap_or(UTF_8);
            self.decoder = Some(encoding.new_decoder());
            self.piece.reserve(16 << 10);
            return self.decode(&[&self.first_bytes, bytes].concat(), last, text);
        };
        loop {
            self.piece.clear();
            let (result, read) =
                decoder.decode_to_string_without_replacement(bytes, &mut self.piece, last);
            bytes = &bytes[read..];
            text.push_str(&self.piece);
            if !self.has_replaced {
                self.sound_lines +=
                    memchr::memchr_iter(b'\n', self.piece.as_bytes()).count() as u64;
            }
            match result {
                DecoderResult::InputEmpty => return,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    self.has_replaced = true;
                    text.push(char::REPLACEMENT_CHARACTER);
                }
            }
        }
    }
}

/// The character set in the header of a mail whose bytes aren't UTF-8. A mail that is valid UTF-8 has
/// been converted on its way here, whatever its header says.
fn charset_of_mail(bytes: &[u8]) -> Option<&'static Encoding> {
    std::str::from_utf8(bytes).err()?.error_len()?;
    let mail = MessageParser::default().parse_headers(bytes)?;
    let label = mail.content_type()?.attribute("charset")?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}
