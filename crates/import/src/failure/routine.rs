//! Learns a log's own noise. Progress lines differ only in their names and numbers, so a line
//! whose shape comes again and again is routine, even from a tool that no reader knows.

use foldhash::HashMap;

/// A shape is routine once its weight reaches this. That takes ten lines outside failures, or forty
/// inside them.
const ROUTINE: u8 = 40;
const WEIGHT_OUTSIDE: u8 = 4;
const MOST_SHAPES: usize = 100_000;
/// Later words often describe the item, and would hide that two lines are of a kind.
const WORDS_IN_A_SHAPE: usize = 4;

#[rustfmt::skip]
const FILES_WITH_NO_ENDING: [&[u8]; 10] = [
    b"Makefile", b"Kconfig", b"Dockerfile", b"README", b"LICENSE", b"COPYING", b"MAINTAINERS", b"OWNERS",
    b"VERSION", b"DEPS",
];

/// A hash of a line's first plain words, with one blank for each run of names and numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape(u64);

impl Shape {
    pub fn of(line: &str) -> Self {
        // This is FNV-1a.
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut add = |byte: u8| hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let (mut words, mut in_blank) = (0, false);
        for word in line.split_ascii_whitespace() {
            let is_blank = is_name(word.as_bytes());
            if !is_blank {
                word.bytes().for_each(&mut add);
                words += 1;
            }
            if !(is_blank && in_blank) {
                add(u8::from(is_blank));
            }
            in_blank = is_blank;
            if words == WORDS_IN_A_SHAPE {
                break;
            }
        }
        // With no plain word, only its layout tells a list of files from a value or a place.
        if words == 0 {
            add(u8::from(line.starts_with([' ', '\t'])));
            add(u8::from(line.trim_start().contains(' ')));
            add(u8::from(line.ends_with(|last: char| last.is_ascii_digit())));
        }
        // Source code that a compiler echoes also consists of names. Its last character tells it
        // from a list of paths.
        if let Some(last @ (b';' | b'{' | b',' | b')')) = line.bytes().last() {
            add(last);
        }
        Self(hash)
    }
}

/// A path, a number or an identifier, as against a word of English or a mark.
fn is_name(word: &[u8]) -> bool {
    let joins = |pair: &[u8]| match pair {
        [b'.' | b'-' | b':', next] => next.is_ascii_alphabetic(),
        [first, next] => first.is_ascii_lowercase() && next.is_ascii_uppercase(),
        _ => false,
    };
    let is_odd = |byte: &u8| matches!(byte, b'0'..=b'9' | b'/' | b'\\' | b'_');
    let is_file = FILES_WITH_NO_ENDING.contains(&word);
    word.iter().any(is_odd) || word.windows(2).any(joins) || is_file
}

#[derive(Default)]
pub struct Routine {
    weights: HashMap<Shape, u8>,
}

impl Routine {
    pub fn count(&mut self, shape: Shape, inside_failure: bool) {
        if self.weights.len() >= MOST_SHAPES {
            self.weights.retain(|_, weight| *weight >= ROUTINE);
            if self.weights.len() > MOST_SHAPES / 2 {
                self.weights.clear();
            }
        }
        let weight = self.weights.entry(shape).or_default();
        *weight = weight.saturating_add(if inside_failure { 1 } else { WEIGHT_OUTSIDE });
    }

    pub fn holds(&self, shape: Shape) -> bool {
        self.weights.get(&shape).is_some_and(|&sum| sum >= ROUTINE)
    }
}
