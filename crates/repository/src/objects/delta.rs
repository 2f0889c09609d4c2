//! Makes an object from its base and a delta, as `gitformat-pack` describes. gitoxide does this only for a pack
//! that is all in memory.

use super::MOST_BYTES;
use crate::trouble::Trouble;

/// Marks a byte of a number that has more after it, and an instruction that copies from the base.
const HIGH_BIT: u8 = 0x80;
/// A copy of no bytes stands for this many.
const LONGEST_SHORT_COPY: usize = 1 << 16;

pub fn apply<'a>(base: &'a [u8], mut delta: &'a [u8]) -> Result<Vec<u8>, Trouble> {
    let (Some(base_size), Some(size)) = (take_size(&mut delta), take_size(&mut delta)) else {
        return Err(Trouble::Damaged);
    };
    if size > MOST_BYTES as u64 {
        return Err(Trouble::TooLarge);
    }
    let size = size as usize;
    let mut out = Vec::with_capacity(size);
    while !delta.is_empty() {
        let piece = take_piece(base, &mut delta).filter(|piece| piece.len() <= size - out.len());
        out.extend(piece.ok_or(Trouble::Damaged)?);
    }
    let is_whole = base_size == base.len() as u64 && out.len() == size;
    is_whole.then_some(out).ok_or(Trouble::Damaged)
}

/// Seven bits to a byte, the lowest first.
fn take_size(delta: &mut &[u8]) -> Option<u64> {
    let last = delta.iter().take(9).position(|byte| byte & HIGH_BIT == 0)?;
    let bytes = delta.split_off(..=last)?.iter().rev();
    Some(bytes.fold(0, |size, byte| size << 7 | u64::from(byte & !HIGH_BIT)))
}

/// The bytes that the next instruction adds.
fn take_piece<'a>(base: &'a [u8], delta: &mut &'a [u8]) -> Option<&'a [u8]> {
    let instruction = *delta.split_off_first()?;
    if instruction & HIGH_BIT == 0 {
        return delta
            .split_off(..usize::from(instruction))
            .filter(|_| instruction != 0);
    }
    // Each of the low bits says whether a byte is there: four of the offset, and then three of the length.
    let mut bytes = [0; 8];
    for (bit, byte) in bytes.iter_mut().enumerate().take(7) {
        if instruction >> bit & 1 == 1 {
            *byte = *delta.split_off_first()?;
        }
    }
    let both = u64::from_le_bytes(bytes);
    let length = match (both >> 32) as usize {
        0 => LONGEST_SHORT_COPY,
        length => length,
    };
    base.get(both as u32 as usize..)?.get(..length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delta_copies_from_the_base_and_inserts_its_own_bytes() {
        let delta = [6, 5, 0x91, 4, 2, 1, b'-', 0x90, 2];
        assert_eq!(apply(b"abcdef", &delta).unwrap(), b"ef-ab");
    }

    #[test]
    fn a_copy_with_no_length_takes_64_kilobytes() {
        let (base, size) = (vec![7; 1 << 16], [0x80, 0x80, 4]);
        assert_eq!(
            apply(&base, &[&size[..], &size, &[0x80]].concat()).unwrap(),
            base
        );
    }

    #[test]
    fn a_delta_that_does_not_fit_its_base_or_its_size_is_damaged() {
        let deltas: [&[u8]; 6] = [
            &[],
            &[3, 1, 1, 0],
            &[2, 2, 1, 0],
            &[2, 1, 2, 0, 0],
            &[2, 2, 0x91, 1, 2],
            &[2, 0, 0],
        ];
        for delta in deltas {
            assert_eq!(apply(b"ab", delta), Err(Trouble::Damaged), "{delta:?}");
        }
    }
}
