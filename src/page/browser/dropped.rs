//! The browser's side of `folders::Entry`, for what is dropped.

use js_sys::{Array, Function, Promise};
use protocol::Blob;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use crate::folders::Entry;

impl Entry for FileSystemEntry {
    fn name(&self) -> String {
        self.name()
    }

    fn is_folder(&self) -> bool {
        self.is_directory()
    }

    async fn children(&self) -> Option<Vec<Self>> {
        let reader = self
            .unchecked_ref::<FileSystemDirectoryEntry>()
            .create_reader();
        let mut children = Vec::new();
        // Each call gives only the next hundred or so.
        loop {
            let next = promised(|done, fail| {
                _ = reader.read_entries_with_callback_and_callback(&done, &fail)
            });
            let batch: Array = next.await.ok()?.unchecked_into();
            if batch.length() == 0 {
                return Some(children);
            }
            children.extend(batch.iter().map(Self::unchecked_from_js));
        }
    }

    async fn blob(&self) -> Option<Blob> {
        let entry = self.unchecked_ref::<FileSystemFileEntry>();
        let file = promised(|done, fail| entry.file_with_callback_and_callback(&done, &fail));
        Some(Blob::new(web_sys::Blob::unchecked_from_js(
            file.await.ok()?,
        )))
    }
}

fn promised(mut start: impl FnMut(Function, Function)) -> JsFuture {
    Promise::new(&mut start).into()
}
