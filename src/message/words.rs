//! Small tests on words, which the readers of subjects and bodies share.

/// A word in ASCII lower case, for `match`ing without an allocation. A long word reads as empty.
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

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// In lower case, as git writes hashes.
pub fn is_hex(text: &str) -> bool {
    !text.is_empty()
        && text
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// `r123456`, `PR50298`, `D101944`, `#123`, a hash or a bare number: a name for one thing, never for a component.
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
        || (word.len() >= 7 && is_hex(word.strip_prefix("rG").unwrap_or(word)) && word != "ed25519")
}

pub fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The run of bytes that `text` starts with. `wanted` must treat all bytes beyond ASCII alike.
pub fn leading(text: &str, wanted: impl Fn(u8) -> bool) -> &str {
    &text[..text
        .bytes()
        .position(|byte| !wanted(byte))
        .unwrap_or(text.len())]
}

/// Where `part`, a slice of `text`, stands in it.
pub fn range_in(text: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}
