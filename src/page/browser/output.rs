//! Hands text to the clipboard and files to the downloads folder, and asks for storage that lasts.

use gloo::{
    timers::callback::Timeout,
    utils::{document, window},
};
use js_sys::{Array, Function, Object, Promise, Reflect};
use protocol::Blob;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{BlobPropertyBag, ClipboardItem, HtmlAnchorElement, Url};

const TEXT: &str = "text/plain";

#[derive(Default)]
pub struct Clipboard {
    /// A write that has been started, and the function that gives it its text.
    expected: Option<(JsFuture, Function)>,
}

impl Clipboard {
    /// WebKit allows a write only during a click, but lets its text come later as a promise.
    pub fn expect(&mut self) {
        let (item, mut supply) = (Object::new(), None);
        let text = Promise::new(&mut |resolve, _| supply = Some(resolve));
        _ = Reflect::set(&item, &TEXT.into(), &text);
        let item = ClipboardItem::new_with_record_from_str_to_blob_promise(&item).ok();
        let write = clipboard()
            .zip(item)
            .map(|(clipboard, item)| clipboard.write(&Array::of1(&item)));
        self.expected = write.map(JsFuture::from).zip(supply);
    }

    /// Gives false where the browser refuses, as it does on plain http.
    pub fn copy(&mut self, text: &str) -> impl Future<Output = bool> + use<> {
        let write = match self.expected.take() {
            Some((write, supply)) => as_blob(text)
                .and_then(|blob| supply.call1(&JsValue::NULL, &blob))
                .ok()
                .map(|_| write),
            None => clipboard().map(|clipboard| clipboard.write_text(text).into()),
        };
        async {
            match write {
                Some(write) => write.await.is_ok(),
                None => false,
            }
        }
    }
}

fn clipboard() -> Option<web_sys::Clipboard> {
    Some(window().navigator().clipboard()).filter(|clipboard| !clipboard.is_undefined())
}

pub fn as_blob(text: &str) -> Result<web_sys::Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(TEXT);
    web_sys::Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options)
}

pub fn download(name: &str, blob: &Blob) -> Result<(), JsValue> {
    let url = Url::create_object_url_with_blob(blob.contents())?;
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Timeout::new(60_000, move || _ = Url::revoke_object_url(&url)).forget();
    Ok(())
}

/// The browser may say no, or ask the user. Plain http has no way to ask.
pub fn persist_storage() {
    let storage = window().navigator().storage();
    if let Some(Ok(answer)) = (!storage.is_undefined()).then(|| storage.persist()) {
        // Taking it as a future keeps a refusal from being reported as an error of the page.
        drop(JsFuture::from(answer));
    }
}
