//! Reads a dropped repository, in a Web Worker of its own that the first worker starts. Here a file can be read
//! without awaiting it, as gitoxide needs, and searches go on meanwhile.

use std::ops::Range;

use js_sys::Uint8Array;
use protocol::{Blob, wire};
use repository::{File, Reader};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into())
    }));
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let (worker, mut inbox, mut reader) =
        (scope.clone(), wire::Inbox::default(), Reader::default());
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        if let Some((question, blobs)) = inbox.unpack(&event.data()) {
            let files = blobs.into_iter().map(|blob| Box::new(Dropped(blob)) as _);
            for packet in wire::pack(&reader.answer(question, files.collect()), &[]) {
                _ = worker.post_message(&packet);
            }
        }
    });
    scope.set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    // This says that it is listening.
    _ = scope.post_message(&env!("BUILD").into());
}

struct Dropped(Blob);

impl File for Dropped {
    fn size(&self) -> u64 {
        self.0.contents::<web_sys::Blob>().size() as u64
    }

    fn read(&self, range: Range<u64>) -> Option<Vec<u8>> {
        let slice = wire::slice(&self.0, range)?;
        let bytes = FileReaderSync::new()
            .ok()?
            .read_as_array_buffer(&slice)
            .ok()?;
        Some(Uint8Array::new(&bytes).to_vec())
    }
}
