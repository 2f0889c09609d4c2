//! The browser around the engine: messages from the page, files read in slices, and storage.

mod files;
mod keeping;
mod storage;

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::VecDeque,
};

use storage::Storage;
use wasm_bindgen::{JsCast, closure::Closure};
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    Blob, BroadcastChannel, DedicatedWorkerGlobalScope, MessageChannel, MessageEvent, Performance,
};

use crate::{
    engine::{Engine, Step},
    protocol::{Destination, Reply, Request, wire},
};

/// How long a search runs before newer requests get their turn.
const STEP_MILLISECONDS: f64 = 8.0;

struct Worker {
    scope: DedicatedWorkerGlobalScope,
    clock: Performance,
    engine: RefCell<Engine>,
    /// Empty where the browser forbids it.
    storage: OnceCell<Storage>,
    other_tabs: Option<BroadcastChannel>,
    /// A message to itself, which unlike a timer is never delayed.
    alarm: MessageChannel,
    alarm_is_set: Cell<bool>,
    /// Requests that change the files, which are carried out one at a time.
    changes: RefCell<VecDeque<(Request, Vec<Blob>)>>,
    is_changing: Cell<bool>,
    changes_done: Cell<u32>,
    /// Changes numbered below this have been cancelled.
    cancelled: Cell<u32>,
    mark_edits: Cell<u32>,
    has_warned_of_marks: Cell<bool>,
}

/// Starts the engine in this Web Worker.
pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into())
    }));
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let worker: &Worker = Box::leak(Box::new(Worker {
        clock: scope.performance().expect("every worker has a clock"),
        scope,
        engine: RefCell::default(),
        storage: OnceCell::new(),
        other_tabs: BroadcastChannel::new("changeline").ok(),
        alarm: MessageChannel::new().expect("every worker has message channels"),
        alarm_is_set: Cell::default(),
        changes: RefCell::default(),
        is_changing: Cell::default(),
        changes_done: Cell::default(),
        cancelled: Cell::default(),
        mark_edits: Cell::default(),
        has_warned_of_marks: Cell::default(),
    }));
    worker.scope.set_onmessage(Some(&listener(|event| {
        if let Some((request, blobs)) = wire::unpack(&event.data()) {
            worker.take(request, blobs);
        }
    })));
    worker
        .alarm
        .port1()
        .set_onmessage(Some(&listener(|_| worker.work())));
    spawn_local(async {
        worker.open_storage().await;
        _ = worker.scope.post_message(&wire::BUILD.into());
        worker.read_storage().await;
    });
}

fn listener(handle: impl Fn(MessageEvent) + 'static) -> js_sys::Function {
    Closure::<dyn Fn(MessageEvent)>::new(handle)
        .into_js_value()
        .unchecked_into()
}

impl Worker {
    fn take(&'static self, request: Request, blobs: Vec<Blob>) {
        let engine = || self.engine.borrow_mut();
        match request {
            Request::Load(_)
            | Request::Paste { .. }
            | Request::LoadExample
            | Request::Open { .. }
            | Request::OpenKept(_)
            | Request::Remove(_) => self.queue_change(request, blobs),
            Request::CancelLoading => self.cancel_changes(),
            Request::Show(showing) => engine().show(*showing),
            Request::Complete(completion) => {
                let suggestions = engine().suggest(&completion);
                self.reply(&Reply::Suggestions(completion, suggestions));
            }
            Request::Mark(address, edit) => self.keep_marks(engine().edit_marks([(address, edit)])),
            Request::SetSentMarks(marks) => engine().set_sent_marks(marks),
            Request::KeepSentMarks => self.keep_marks(engine().keep_sent_marks()),
            Request::Keep(setting) => spawn_local(self.keep_setting(setting)),
            Request::Forget(file) => spawn_local(self.forget(file)),
            Request::Share => self.reply(&Reply::Offer(engine().offer())),
            Request::Export(style, Destination::File) => {
                self.download(
                    &format!("changes.{}", style.extension()),
                    &engine().export_view(style),
                );
            }
            Request::Export(style, Destination::Clipboard) => {
                let text = String::from_utf8_lossy(&engine().export_view(style)).into();
                self.reply(&Reply::Copy(text, style.label().into()));
            }
            Request::CopyMessage(address) => {
                if let Some(message) = engine().message(&address) {
                    self.reply(&Reply::Copy(message.into(), "Message".into()));
                }
            }
            Request::Save => self.download("view.changeline", &engine().saved_file()),
        }
        self.wake();
    }

    /// Gets to `work` after the messages that are already waiting.
    fn wake(&self) {
        if !self.alarm_is_set.replace(true) {
            _ = self.alarm.port2().post_message(&0.into());
        }
    }

    fn work(&self) {
        self.alarm_is_set.set(false);
        let deadline = self.clock.now() + STEP_MILLISECONDS;
        let step = self
            .engine
            .borrow_mut()
            .step(|| self.clock.now() < deadline);
        match step {
            Step::Idle => {}
            Step::Working => self.wake(),
            Step::Done(mut summary, window) => {
                summary
                    .iter_mut()
                    .for_each(|summary| summary.changes_done = self.changes_done.get());
                self.reply(&Reply::Shown(summary, window));
            }
        }
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        self.reply_with(
            &Reply::Download(name.into()),
            wire::blob_of(bytes).as_slice(),
        );
    }

    fn reply(&self, reply: &Reply) {
        self.reply_with(reply, &[]);
    }

    fn reply_with(&self, reply: &Reply, blobs: &[Blob]) {
        _ = self.scope.post_message(&wire::pack(reply, blobs));
    }
}
