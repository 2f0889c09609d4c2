//! A needle is a short part of a word or an expression. It is looked for in sixteen places at once,
//! with SIMD.

use std::ops::{Range, RangeInclusive};

use wide::u8x16;

use crate::store::{Block, Probe};

/// A longer needle would hardly be rarer, and checking it could take quadratic time.
pub const LONGEST_NEEDLE: usize = 16;
/// How many starts are tried at once.
const LANES: usize = 16;

/// For each of its bytes, the values that the byte may have.
pub type Shape = Vec<RangeInclusive<u8>>;

pub fn shape_of(text: &[u8]) -> impl Iterator<Item = RangeInclusive<u8>> {
    text.iter().map(|&byte| byte..=byte)
}

/// For each byte, its value if it has only one.
pub fn known_bytes(shape: &[RangeInclusive<u8>]) -> Vec<Option<u8>> {
    let known = |values: &RangeInclusive<u8>| (values.len() == 1).then_some(*values.start());
    shape.iter().map(known).collect()
}

pub struct Needle {
    shape: Shape,
    /// Three of its bytes, which together rule out nearly every start.
    anchors: [Anchor; 3],
    probe: Probe,
}

#[derive(Clone, Copy)]
struct Anchor {
    offset: usize,
    lowest: u8x16,
    spread: u8x16,
}

impl Needle {
    /// The shape must not be empty.
    pub fn new(shape: &[RangeInclusive<u8>]) -> Self {
        let shape = &shape[..shape.len().min(LONGEST_NEEDLE)];
        let anchor = |offset: usize| Anchor {
            offset,
            lowest: u8x16::splat(*shape[offset].start()),
            spread: u8x16::splat(shape[offset].end() - shape[offset].start()),
        };
        Self {
            shape: shape.into(),
            anchors: [0, (shape.len() - 1) / 2, shape.len() - 1].map(anchor),
            probe: Probe::new(&known_bytes(shape)),
        }
    }

    /// Adds to `found` each of these commits whose folded text has the needle. Commits are given as
    /// offsets in the block.
    pub fn find_in(&self, block: &Block, commits: RangeInclusive<usize>, found: &mut Vec<u32>) {
        let (texts, mut commit) = (block.folded(), *commits.start());
        let mut within = texts.span(commit).start..texts.span(*commits.end()).end;
        while let Some(mut starts) = self.likely_starts(block, within.clone()) {
            while let Some(start) = self.find(texts.all().as_bytes(), starts.clone()) {
                commit = texts.holding(start, commit);
                found.push(commit as u32);
                starts.start = texts.span(commit).end + 1;
            }
            within.start = starts.start.max(starts.end);
        }
    }

    fn likely_starts(&self, block: &Block, within: Range<usize>) -> Option<Range<usize>> {
        match &block.sieve {
            Some(sieve) => sieve.next(&self.probe, within),
            None => (!within.is_empty()).then_some(within),
        }
    }

    /// The first of these starts at which the text has the needle.
    #[inline]
    fn find(&self, text: &[u8], mut starts: Range<usize>) -> Option<usize> {
        let is_at = |&start: &usize| {
            let there = text.get(start..start + self.shape.len());
            there.is_some_and(|there| {
                self.shape
                    .iter()
                    .zip(there)
                    .all(|(values, byte)| values.contains(byte))
            })
        };
        let [first, middle, last] = self.anchors;
        while !starts.is_empty()
            && let Some(window) = text[starts.start..].first_chunk()
        {
            let fitting = first.fits(window) & middle.fits(window) & last.fits(window);
            let mut lanes = fitting.move_mask();
            while lanes != 0 {
                let start = starts.start + lanes.trailing_zeros() as usize;
                if is_at(&start) {
                    return (start < starts.end).then_some(start);
                }
                lanes &= lanes - 1;
            }
            starts.start += LANES;
        }
        // Too little of the text is left for a window.
        starts.find(is_at)
    }
}

impl Anchor {
    /// For each start, all ones if this byte of the needle would be right.
    #[inline(always)]
    fn fits(self, window: &[u8; LANES + LONGEST_NEEDLE]) -> u8x16 {
        // The remainder changes nothing, but shows the compiler that no bounds need checking.
        let bytes = window[self.offset % LONGEST_NEEDLE..].first_chunk();
        let above_lowest = u8x16::new(*bytes.expect("the window has room")) - self.lowest;
        above_lowest.min(self.spread).cmp_eq(above_lowest)
    }
}
