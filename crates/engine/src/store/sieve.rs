//! Rules out most of a block's text for a word, without reading it.
//!
//! The text is cut into stripes. Every three bytes in a row hash to a bucket, and each bucket has a
//! bit for each stripe. A word can start only in a stripe that has the bits of all its own triples.

use std::ops::Range;

const STRIPE: usize = 256;
/// With this many buckets the sieve is a fifth of the text's size, and a six-letter word passes in
/// about one stripe in twenty.
const BUCKETS: usize = 384;
/// A stripe also covers this much of the next, so that it has the first bytes of any word that starts in it.
const OVERLAP: usize = 11;
/// The stripes whose bits share a `u64`.
const GROUP: usize = 64 * STRIPE;

pub struct Sieve {
    /// One number for each bucket and group, with all the groups of a bucket side by side.
    bits: Vec<u64>,
    groups: usize,
}

/// The buckets of a word's first triples. A word of one or two bytes has none, and passes everywhere.
pub struct Probe(Vec<usize>);

impl Probe {
    /// `None` stands for a byte of the word that may vary.
    pub fn new(word: &[Option<u8>]) -> Self {
        let mut buckets = Vec::new();
        for known in word[..word.len().min(OVERLAP + 1)].split(Option::is_none) {
            let known: Vec<_> = known.iter().flatten().copied().collect();
            each_bucket(&known, |bucket| buckets.push(bucket));
        }
        Self(buckets)
    }
}

#[inline(always)]
fn each_bucket(bytes: &[u8], mut take: impl FnMut(usize)) {
    let [first, second, rest @ ..] = bytes else {
        return;
    };
    let mut triple = u32::from_be_bytes([0, *first, *second, 0]);
    for &byte in rest {
        triple = (triple | u32::from(byte)) << 8;
        take(((triple.wrapping_mul(0x9e37_79b1) >> 16) as usize * BUCKETS) >> 16);
    }
}

impl Sieve {
    pub fn of(text: &[u8]) -> Self {
        let groups = text.len().div_ceil(GROUP);
        let mut bits = vec![0; BUCKETS * groups];
        for group in 0..groups {
            let mut buckets = [0u64; BUCKETS];
            for (stripe, start) in (group * GROUP..text.len())
                .step_by(STRIPE)
                .take(64)
                .enumerate()
            {
                let covered = &text[start..text.len().min(start + STRIPE + OVERLAP)];
                each_bucket(covered, |bucket| buckets[bucket] |= 1 << stripe);
            }
            for (bucket, stripes) in buckets.into_iter().enumerate() {
                bits[bucket * groups + group] = stripes;
            }
        }
        Self { bits, groups }
    }

    /// The first stretch of `within` in which the word may start.
    #[inline(always)]
    pub fn next(&self, probe: &Probe, within: Range<usize>) -> Option<Range<usize>> {
        let mut from = within.start;
        while from < within.end {
            let group = from / GROUP;
            let mut stripes = u64::MAX << (from % GROUP / STRIPE);
            for bucket in &probe.0 {
                stripes &= self.bits[bucket * self.groups + group];
            }
            if stripes != 0 {
                let first = stripes.trailing_zeros();
                let start = group * GROUP + first as usize * STRIPE;
                let end = start + (stripes >> first).trailing_ones() as usize * STRIPE;
                return (start < within.end).then_some(start.max(from)..end.min(within.end));
            }
            from = (group + 1) * GROUP;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_word_passes_wherever_it_starts_and_little_else_does(word in "[a-z]{3,30}", stripe in 1usize..130, back in 0usize..32) {
            let at = stripe * STRIPE - back;
            let text = format!("{}{word}{}", " ".repeat(at), " ".repeat(back));
            let (sieve, probe) = (Sieve::of(text.as_bytes()), Probe::new(&Vec::from_iter(word.bytes().map(Some))));
            prop_assert_eq!(sieve.next(&probe, at..text.len()).map(|passed| passed.start), Some(at));
            if word.len() > 5 {
                prop_assert!(sieve.next(&probe, 0..text.len()).unwrap().start + 2 * STRIPE > at);
            }
        }
    }
}
