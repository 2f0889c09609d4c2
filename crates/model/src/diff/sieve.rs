//! Rules out most chunks of a diff for a word, without unpacking them.
//!
//! Every three bytes in a row of a changed line set one bit, whatever their letter case. A chunk can
//! hold a word only if it has the bits of all the word's triples.

use serde::{Deserialize, Serialize};

/// Even a long chunk has few different triples, so more bits would hardly rule out more words.
const MOST_BITS: usize = 1 << 14;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sieve(Box<[u64]>);

/// The hashes of a word's triples. A word of one or two bytes has none, and passes everywhere.
pub struct Probe(Vec<u16>);

impl Probe {
    pub fn new(word: &str) -> Self {
        let mut hashes = Vec::new();
        each_hash(word, |hash| hashes.push(hash));
        Self(hashes)
    }
}

impl Sieve {
    /// An empty sieve with a bit for each byte of the lines that it will be given.
    pub fn for_bytes(bytes: usize) -> Self {
        Self(vec![0; bytes.clamp(1, MOST_BITS).div_ceil(64)].into())
    }

    pub fn add(&mut self, lines: &str) {
        each_hash(lines, |hash| {
            let bit = self.bit(hash);
            self.0[bit / 64] |= 1 << (bit % 64);
        });
    }

    pub fn passes(&self, probe: &Probe) -> bool {
        let mut bits = probe.0.iter().map(|&hash| self.bit(hash));
        bits.all(|bit| self.0[bit / 64] & 1 << (bit % 64) != 0)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    #[inline(always)]
    fn bit(&self, hash: u16) -> usize {
        (usize::from(hash) * self.0.len() * 64) >> u16::BITS
    }
}

#[inline(always)]
fn each_hash(text: &str, mut take: impl FnMut(u16)) {
    let one_case: String;
    let mut bytes = text.as_bytes();
    if !text.is_ascii() {
        // Going down and then up unites letters with two lower cases too, such as `σ` and `ς`.
        let lower = text
            .chars()
            .filter_map(|letter| letter.to_lowercase().next());
        one_case = lower
            .filter_map(|letter| letter.to_uppercase().next())
            .collect();
        bytes = one_case.as_bytes();
    }
    let [first, second, rest @ ..] = bytes else {
        return;
    };
    // This bit is all that tells the cases of an ASCII letter apart.
    const CASE_BITS: u32 = 0x2020_2000;
    let mut triple = u32::from_be_bytes([0, *first, *second, 0]);
    for &byte in rest {
        triple = (triple | u32::from(byte)) << 8;
        take(((triple | CASE_BITS).wrapping_mul(0x9e37_79b1) >> 16) as u16);
    }
}
