//! Cuts text into identifiers, and identifiers into words, the same way for logs and commits.

use std::{ops::Range, sync::LazyLock};

use foldhash::HashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// English filler, what every compiler says, and what every program is made of.
const COMMONPLACE: &str = "\
    after all an and any are as at be before but by can cannot did do does for from has have here \
    if in into is it its may no not of on or so than that the then this to use used using was we \
    when with \
    argument assertion being cc1 declaration declared defined error errors expansion expected \
    fail failed fails failure fatal file first function implicit included inlined line macro note \
    reference treated undeclared undefined uninitialized unused variable warning warnings werror \
    call goroutine last most panic panicked recent thread traceback \
    char const def else fn func int let long mut nil pub return self static struct type unsigned \
    void \
    build com home http https org src usr";

pub fn is_commonplace(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| COMMONPLACE.split(' ').collect());
    WORDS.contains(word.to_ascii_lowercase().as_str())
}

fn is_in_token(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Where the identifiers and numbers of a text are.
pub fn token_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|&byte| is_in_token(byte))?;
        let length = bytes[start..].iter().position(|&byte| !is_in_token(byte));
        at = length.map_or(bytes.len(), |length| start + length);
        Some(start..at)
    })
}

pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    token_ranges(text).map(|range| &text[range])
}

/// The words of a text, cut at `_` and at changes of case too: `HTTPServer_port` has three.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let is_small = |byte: u8| byte.is_ascii_lowercase() || !byte.is_ascii();
    let is_letter = move |&byte: &u8| is_small(byte) || byte.is_ascii_uppercase();
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(is_letter)?;
        at = start + 1;
        while let Some(&byte) = bytes.get(at) {
            let continues_capitals = || {
                let starts_next = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
                byte.is_ascii_uppercase() && bytes[at - 1].is_ascii_uppercase() && !starts_next
            };
            if !(is_small(byte) || byte.is_ascii_digit() || continues_capitals()) {
                break;
            }
            at += 1;
        }
        Some(&text[start..at])
    })
}

/// A word as it is compared: its first 16 bytes in lower case, without an ending, so that `parse`,
/// `parses` and `parsing` are one. They are packed into a number, first byte lowest, since every word
/// of every diff is looked up by it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u128);

impl Key {
    pub fn of(word: &str) -> Option<Self> {
        let is_double_s = word.ends_with("ss") || word.ends_with("SS");
        let word = Some(word.as_bytes()).filter(|word| word.len() > 1)?;
        let singular = without_ending(word, "s", 3)
            .filter(|_| !is_double_s)
            .unwrap_or(word);
        let stem = ["ing", "ed", "e"]
            .iter()
            .find_map(|ending| without_ending(singular, ending, 4));
        let word = stem.unwrap_or(singular);
        let pack = |packed: u128, byte: &u8| packed << 8 | u128::from(byte.to_ascii_lowercase());
        Some(Self(word[..word.len().min(16)].iter().rev().fold(0, pack)))
    }

    /// The key of this word with another after it.
    pub fn then(self, next: Self) -> Self {
        Self(self.0.rotate_left(67).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ next.0)
    }

    pub fn length(self) -> u32 {
        16 - self.0.leading_zeros() / 8
    }

    /// Its first three bytes, which it shares with every word that it is akin to.
    pub fn start(self) -> u32 {
        self.0 as u32 & 0xff_ffff
    }

    /// Whether one is short for the other, or both start alike, as `alloc` and `allocator` do.
    pub fn is_akin_to(self, other: Self) -> bool {
        let shared = (self.0 ^ other.0).trailing_zeros() / 8;
        self != other && shared >= self.length().min(other.length()).clamp(3, 5)
    }
}

/// `None` unless the word has the ending, after at least `least` bytes.
fn without_ending<'a>(word: &'a [u8], ending: &str, least: usize) -> Option<&'a [u8]> {
    let (stem, end) = word.split_at(word.len().checked_sub(ending.len())?);
    (stem.len() >= least && end.eq_ignore_ascii_case(ending.as_bytes())).then_some(stem)
}

/// A hash of a run of tokens, whatever stands between them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Phrase(u64);

impl Phrase {
    pub const LONGEST: usize = 3;

    pub fn of(run: &[&str]) -> Self {
        let chain = |hash, token: &&str| xxh3_64_with_seed(token.as_bytes(), hash);
        Self(run.iter().fold(0, chain))
    }
}

/// Whether a token is written as only programs write, as `max_size` and `maxSize` are.
pub fn looks_like_code(token: &str) -> bool {
    token.len() > 3 && words(token).nth(1).is_some()
}

/// A line of code without its white space, which logs and diffs both mangle.
pub fn squeezed(line: &str, into: &mut Vec<u8>) {
    into.clear();
    into.extend(line.bytes().filter(|byte| !byte.is_ascii_whitespace()));
}
