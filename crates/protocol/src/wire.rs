//! Requests and replies as the browser carries them: an array of their bytes and any blobs.

use std::{mem, ops::Range};

use js_sys::{Array, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};

use super::Blob;

/// Handing over a file can take half a millisecond, so a thousand at once would freeze the page.
const MOST_BLOBS: usize = 16;

/// As a rule there is one packet. Many blobs go ahead of their message, in packets with no bytes.
pub fn pack(message: &impl Serialize, blobs: &[Blob]) -> Vec<JsValue> {
    let packet = |bytes: &[u8], blobs: &[Blob]| {
        let array = Array::of1(&Uint8Array::from(bytes));
        blobs
            .iter()
            .for_each(|blob| _ = array.push(blob.contents::<web_sys::Blob>()));
        JsValue::from(array)
    };
    let (ahead, last) = blobs.split_at(blobs.len() - blobs.len() % MOST_BLOBS);
    let bytes = postcard::to_allocvec(message).unwrap_or_default();
    let ahead = ahead.chunks(MOST_BLOBS).map(|blobs| packet(&[], blobs));
    ahead.chain([packet(&bytes, last)]).collect()
}

/// Holds the blobs that have come ahead of their message.
#[derive(Default)]
pub struct Inbox(Vec<Blob>);

impl Inbox {
    /// `None` if the packet doesn't end a message.
    pub fn unpack<T: DeserializeOwned>(&mut self, packet: &JsValue) -> Option<(T, Vec<Blob>)> {
        let mut parts = packet.dyn_ref::<Array>()?.iter();
        let bytes = parts.next()?.unchecked_into::<Uint8Array>().to_vec();
        self.0
            .extend(parts.map(|part| Blob::new(part.unchecked_into::<web_sys::Blob>())));
        let blobs = (!bytes.is_empty()).then(|| mem::take(&mut self.0))?;
        Some((postcard::from_bytes(&bytes).ok()?, blobs))
    }
}

/// A part of a browser's blob, ready to be read.
pub fn slice(blob: &Blob, range: Range<u64>) -> Option<web_sys::Blob> {
    let whole = blob.contents::<web_sys::Blob>();
    // Each slice is a new blob, which the browser takes a while to make.
    match range == (0..whole.size() as u64) {
        true => Some(whole.clone()),
        false => (whole.slice_with_f64_and_f64(range.start as f64, range.end as f64)).ok(),
    }
}
