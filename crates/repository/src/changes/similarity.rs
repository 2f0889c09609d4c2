//! Says how alike two files are by git's measure: the share of the larger whose lines the other has too, in any order.
//! gitoxide goes by a diff instead, and so would find other renames than git does.

use std::cmp::Ordering;

use super::patch::is_binary;

/// The score of two files that are the same.
pub const WHOLE: u64 = 60_000;
/// A longer line counts as several.
const LONGEST_SPAN: u32 = 64;
/// git has only this many hashes for spans. Those that collide count as equal, which can decide a close case.
const HASHES: u32 = 107_927;

pub struct Spans {
    size: u64,
    /// Each hash, rising, and how many bytes have it.
    bytes_by_hash: Vec<(u32, u32)>,
}

impl Spans {
    pub fn of(data: &[u8]) -> Self {
        let (is_text, mut spans) = (!is_binary(data), Vec::new());
        let (mut state, mut length) = (0_u64, 0);
        for (at, &byte) in data.iter().enumerate() {
            if is_text && byte == b'\r' && data.get(at + 1) == Some(&b'\n') {
                continue;
            }
            state = state.rotate_left(7);
            let (low, high) = (
                (state as u32).wrapping_add(byte.into()),
                (state >> 32) as u32,
            );
            (state, length) = (u64::from(high) << 32 | u64::from(low), length + 1);
            if byte == b'\n' || length == LONGEST_SPAN || at + 1 == data.len() {
                spans.push((low.wrapping_add(high.wrapping_mul(0x61)) % HASHES, length));
                (state, length) = (0, 0);
            }
        }
        spans.sort_unstable();
        let total = |same: &[(u32, u32)]| (same[0].0, same.iter().map(|span| span.1).sum());
        Self {
            size: data.len() as u64,
            bytes_by_hash: spans
                .chunk_by(|one, next| one.0 == next.0)
                .map(total)
                .collect(),
        }
    }

    /// From 0 to [`WHOLE`]. It is 0 if their sizes alone keep it under `least`.
    pub fn score(&self, other: &Self, least: u64) -> u64 {
        let (smaller, larger) = (self.size.min(other.size), self.size.max(other.size));
        if larger == 0 || smaller * WHOLE < larger * least {
            return 0;
        }
        let (mut own, mut others, mut shared) =
            (&self.bytes_by_hash[..], &other.bytes_by_hash[..], 0);
        while let ([(hash, bytes), own_rest @ ..], [(other_hash, other_bytes), others_rest @ ..]) =
            (own, others)
        {
            match hash.cmp(other_hash) {
                Ordering::Less => own = own_rest,
                Ordering::Greater => others = others_rest,
                Ordering::Equal => {
                    (own, others, shared) = (
                        own_rest,
                        others_rest,
                        shared + u64::from(*bytes.min(other_bytes)),
                    )
                }
            }
        }
        shared * WHOLE / larger
    }
}
