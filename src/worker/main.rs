//! Runs a session in a Web Worker: the browser's side of `Host` is here, and of `Storage` in `database`.
//! `reader` is its line to the worker that reads repositories.

mod database;
mod reader;

use std::{cell::RefCell, collections::VecDeque, ops::Range, rc::Rc};

use futures::channel::oneshot;
use js_sys::{Array, Uint8Array};
use protocol::{
    Blob, Reply,
    repository::{Answer, Question},
    wire,
};
use session::{Host, Session};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    AbortSignal, BroadcastChannel, DedicatedWorkerGlobalScope, MessageChannel, MessageEvent,
    Performance, RequestInit, RequestMode, Response,
};

use database::Database;

/// Names this build. The worker sends it to say that it is listening, as a plain string,
/// which reads the same in every release.
const BUILD: &str = env!("BUILD");

/// A download that takes longer has failed. Other jobs wait behind it.
const DOWNLOAD_MILLISECONDS: u32 = 30_000;

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into())
    }));
    spawn_local(async {
        let browser = Browser::new();
        let (scope, other_tabs) = (browser.scope.clone(), browser.other_tabs.clone());
        let session = Session::new(browser, Database::open().await);
        let (taker, page, mut inbox) = (session.clone(), scope.clone(), wire::Inbox::default());
        scope.set_onmessage(Some(&listener(move |event| {
            match inbox.unpack(&event.data()) {
                Some((request, blobs)) => taker.take(request, blobs),
                // The page sends the next packet only when asked, and is free in between.
                None => _ = page.post_message(&BUILD.into()),
            }
        })));
        let read_storage = move || {
            let session = session.clone();
            spawn_local(async move { session.read_storage().await });
        };
        read_storage();
        if let Some(tabs) = other_tabs {
            tabs.set_onmessage(Some(&listener(move |_| read_storage())));
        }
        _ = scope.post_message(&BUILD.into());
    });
}

fn listener(handle: impl FnMut(MessageEvent) + 'static) -> js_sys::Function {
    Closure::<dyn FnMut(MessageEvent)>::new(handle)
        .into_js_value()
        .unchecked_into()
}

struct Browser {
    scope: DedicatedWorkerGlobalScope,
    clock: Performance,
    other_tabs: Option<BroadcastChannel>,
    /// A pause is a message to itself, which unlike a timer is never delayed.
    echo: MessageChannel,
    paused: Rc<RefCell<VecDeque<oneshot::Sender<()>>>>,
    reader: reader::Reader,
}

impl Browser {
    fn new() -> Self {
        let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
        let browser = Self {
            clock: scope.performance().expect("every worker has a clock"),
            scope,
            other_tabs: BroadcastChannel::new("changeline").ok(),
            echo: MessageChannel::new().expect("every worker has message channels"),
            paused: Rc::default(),
            reader: reader::Reader::default(),
        };
        let paused = browser.paused.clone();
        let wake_one = move |_| _ = paused.borrow_mut().pop_front();
        browser
            .echo
            .port1()
            .set_onmessage(Some(&listener(wake_one)));
        browser
    }
}

impl Host for Browser {
    type Storage = Database;

    fn build(&self) -> &str {
        BUILD
    }

    fn reply(&self, reply: Reply, blobs: &[Blob]) {
        for packet in wire::pack(&reply, blobs) {
            _ = self.scope.post_message(&packet);
        }
    }

    fn tell_other_tabs(&self) {
        if let Some(tabs) = &self.other_tabs {
            _ = tabs.post_message(&JsValue::NULL);
        }
    }

    fn milliseconds(&self) -> f64 {
        self.clock.now()
    }

    fn seconds_since_1970(&self) -> i64 {
        (js_sys::Date::now() / 1000.0) as i64
    }

    fn utc_offset_at(&self, seconds_since_1970: i64) -> i64 {
        let moment = js_sys::Date::new(&(seconds_since_1970 as f64 * 1000.0).into());
        (moment.get_timezone_offset() * -60.0) as i64
    }

    fn spawn(&self, task: impl Future<Output = ()> + 'static) {
        spawn_local(task);
    }

    async fn pause(&self) {
        let (waker, woken) = oneshot::channel();
        self.paused.borrow_mut().push_back(waker);
        _ = self.echo.port2().post_message(&JsValue::NULL);
        _ = woken.await;
    }

    fn blob(&self, bytes: &[u8]) -> Blob {
        blob_of(&Array::of1(&Uint8Array::from(bytes)))
    }

    fn join(&self, parts: &[Blob]) -> Blob {
        blob_of(&parts.iter().map(Blob::contents::<web_sys::Blob>).collect())
    }

    fn size(&self, blob: &Blob) -> u64 {
        blob.contents::<web_sys::Blob>().size() as u64
    }

    fn read(&self, blob: &Blob, range: Range<u64>) -> impl Future<Output = Option<Vec<u8>>> {
        let slice = wire::slice(blob, range);
        let reading = slice.map(|slice| JsFuture::from(slice.array_buffer()));
        async { Some(Uint8Array::new(&reading?.await.ok()?).to_vec()) }
    }

    async fn site_file(&self, path: &str) -> Option<Vec<u8>> {
        let options = RequestInit::new();
        options.set_mode(RequestMode::SameOrigin);
        options.set_signal(Some(&AbortSignal::timeout_with_u32(DOWNLOAD_MILLISECONDS)));
        // The build in the URL keeps a cached file of another release away.
        let url = format!("{path}?{}", BUILD);
        let answer = JsFuture::from(self.scope.fetch_with_str_and_init(&url, &options)).await;
        let response = Some(answer.ok()?.unchecked_into::<Response>()).filter(Response::ok)?;
        let bytes = JsFuture::from(response.array_buffer().ok()?).await.ok()?;
        Some(Uint8Array::new(&bytes).to_vec())
    }

    fn ask_reader(
        &self,
        question: Question,
        files: &[Blob],
    ) -> impl Future<Output = Option<Answer>> + use<> {
        let answer = self.reader.ask(&question, files);
        async { answer.await.ok() }
    }
}

/// The parts can be bytes or other blobs.
fn blob_of(parts: &Array) -> Blob {
    Blob::new(web_sys::Blob::new_with_blob_sequence(parts).expect("any bytes can be a blob"))
}
