//! Helpers for words, shared by the parsers of subjects and bodies.

pub use model::text::{is_number, range_in, strip_prefix_any_case};

/// A word in ASCII lower case, for use in a `match`. It is kept on the stack, because loading makes
/// several for every commit. A word of over 24 bytes is no keyword, and is stored as empty.
pub struct Lowered {
    bytes: [u8; 24],
    len: usize,
}

impl Lowered {
    pub fn new(word: &str) -> Self {
        let mut bytes = [0; 24];
        let Some(used) = bytes.get_mut(..word.len()) else {
            return Self { bytes, len: 0 };
        };
        for (lowered, byte) in used.iter_mut().zip(word.bytes()) {
            *lowered = byte.to_ascii_lowercase();
        }
        Self {
            bytes,
            len: word.len(),
        }
    }

    pub fn get(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

/// Only lower-case digits count, because that is how git writes hashes.
pub fn is_hex(text: &str) -> bool {
    !text.is_empty()
        && text
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// Whether the word identifies a commit, a bug or a review, and so can't be a tag. Examples are
/// `r123456`, `PR50298`, `D101944`, `#123`, a hash and a bare number.
pub fn is_identifier(word: &str) -> bool {
    if !word.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let digits = word.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let fewest = match Lowered::new(&word[..word.len() - digits.len()]).get() {
        b"" | b"pr" => 1,
        b"r" | b"rl" => 5,
        b"d" | b"bug" => 4,
        _ => usize::MAX,
    };
    (digits.len() >= fewest && is_number(digits))
        || digits.strip_prefix('#').is_some_and(is_number)
        || (word.len() >= 7 && is_hex(word.strip_prefix("rG").unwrap_or(word)))
}

/// The longest start of `text` whose bytes are all `wanted`. That function must give one answer for
/// all non-ASCII bytes, or the cut could fall inside a character.
pub fn leading(text: &str, wanted: impl Fn(u8) -> bool) -> &str {
    &text[..text
        .bytes()
        .position(|byte| !wanted(byte))
        .unwrap_or(text.len())]
}
