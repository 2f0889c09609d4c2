//! Requests and replies as the browser carries them: an array of their bytes and any blobs.

use js_sys::{Array, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};

use super::Blob;

/// The worker's first message, as a plain string, since that reads the same in every release.
pub const BUILD: &str = env!("BUILD");

pub fn pack(message: &impl Serialize, blobs: &[Blob]) -> JsValue {
    let bytes = postcard::to_allocvec(message).unwrap_or_default();
    let array = Array::of1(&Uint8Array::from(&bytes[..]));
    blobs
        .iter()
        .for_each(|blob| _ = array.push(blob.contents::<web_sys::Blob>()));
    array.into()
}

pub fn unpack<T: DeserializeOwned>(data: &JsValue) -> Option<(T, Vec<Blob>)> {
    let mut parts = data.dyn_ref::<Array>()?.iter();
    let bytes = parts.next()?.unchecked_into::<Uint8Array>().to_vec();
    Some((
        postcard::from_bytes(&bytes).ok()?,
        parts
            .map(|part| Blob::new(part.unchecked_into::<web_sys::Blob>()))
            .collect(),
    ))
}
