//! Unpacks an object's zlib stream, whose checksum is what shows damage.

use std::ops::Deref;

use gix_zlib::{Decompress, FlushDecompress, Status};

use super::{MOST_BYTES, Object};
use crate::trouble::Trouble;

/// A loose object starts with its kind and its size, as in `commit 243` and a NUL.
const LOOSE_HEADER_BYTES: usize = 32;
/// zlib uses its quick loop only while the output has this much room left.
const SPARE_BYTES: usize = 288;

#[derive(Default)]
pub struct Inflater {
    zlib: Decompress,
}

impl Inflater {
    /// `input` gives some of the packed bytes after those taken so far, or none at the end.
    pub fn exactly<Bytes: Deref<Target = [u8]>>(
        &mut self,
        size: u64,
        mut input: impl FnMut(u64) -> Result<Bytes, Trouble>,
    ) -> Result<Vec<u8>, Trouble> {
        if size > MOST_BYTES as u64 {
            return Err(Trouble::TooLarge);
        }
        let (zlib, mut out) = (&mut self.zlib, vec![0; size as usize + SPARE_BYTES]);
        zlib.reset();
        loop {
            let (taken, given) = (zlib.total_in(), zlib.total_out());
            let status = zlib.decompress(
                &input(taken)?,
                &mut out[given as usize..],
                FlushDecompress::None,
            );
            match status {
                Ok(Status::StreamEnd) if zlib.total_out() == size => break,
                Ok(Status::Ok) if (zlib.total_in(), zlib.total_out()) != (taken, given) => {}
                _ => return Err(Trouble::Damaged),
            }
        }
        out.truncate(size as usize);
        Ok(out)
    }

    /// The first bytes, as far as any damage. No checksum vouches for them.
    pub fn start(&mut self, packed: &[u8], most: usize) -> Vec<u8> {
        // What isn't reached stays NUL.
        let mut start = vec![0; most];
        self.zlib.reset();
        _ = self
            .zlib
            .decompress(packed, &mut start, FlushDecompress::None);
        start
    }

    pub fn loose(&mut self, packed: &[u8]) -> Result<Object, Trouble> {
        let start = self.start(packed, LOOSE_HEADER_BYTES);
        let (kind, size, header) =
            gix_object::decode::loose_header(&start).map_err(|_| Trouble::Damaged)?;
        let mut data = self.exactly(size.saturating_add(header as u64), |taken| {
            Ok(&packed[taken as usize..])
        })?;
        data.drain(..header);
        let data = data.into();
        Ok(Object { kind, data })
    }
}
