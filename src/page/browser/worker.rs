//! Sends requests to the worker, takes its replies, and notices when it dies.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use gloo::{events::EventListener, utils::window};
use js_sys::{Function, Reflect};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use crate::{
    model::Problem,
    page::state::Action,
    protocol::{Blob, Reply, Request, wire},
};

const MISMATCH: &str = "The site has been updated since this page was opened. Reload the page.";

pub struct Connection {
    worker: Worker,
    /// Requests wait here until the worker says that it is listening.
    waiting: Rc<RefCell<Option<Vec<JsValue>>>>,
    is_over: Rc<Cell<bool>>,
    _listeners: [EventListener; 2],
}

impl Connection {
    pub fn start(on_reply: Callback<(Reply, Vec<Blob>)>, act: Callback<Action>) -> Option<Self> {
        // The build's name is in the URL, so that the browser can't use a cached worker of another
        // release.
        let worker = Worker::new(&format!("worker-start.js?{}", wire::BUILD)).ok()?;
        let waiting = Rc::new(RefCell::new(Some(Vec::new())));
        let is_over = Rc::new(Cell::new(false));
        let (over, on_death) = (is_over.clone(), act.clone());
        let died = Callback::from(move |()| {
            if !over.replace(true) {
                on_death.emit(Action::WorkerDied);
            }
        });
        let (queue, line, on_unlock) = (waiting.clone(), worker.clone(), died.clone());
        let on_message = EventListener::new(&worker, "message", move |event| {
            let data = event.unchecked_ref::<MessageEvent>().data();
            match data.as_string() {
                None => wire::unpack(&data)
                    .into_iter()
                    .for_each(|reply| on_reply.emit(reply)),
                Some(lock) if lock.starts_with("lock ") => {
                    _ = when_released(&lock, on_unlock.clone())
                }
                Some(build) if build == wire::BUILD => queue
                    .take()
                    .into_iter()
                    .flatten()
                    .for_each(|request| _ = line.post_message(&request)),
                Some(_) => act.emit(Action::Notify(Problem::error(MISMATCH).about("changeline"))),
            }
        });
        let on_error = EventListener::new(&worker, "error", move |_| died.emit(()));
        Some(Self {
            worker,
            waiting,
            is_over,
            _listeners: [on_message, on_error],
        })
    }

    pub fn post(&self, request: &Request, blobs: &[Blob]) {
        let message = wire::pack(request, blobs);
        match &mut *self.waiting.borrow_mut() {
            Some(waiting) => waiting.push(message),
            None => _ = self.worker.post_message(&message),
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.is_over.set(true);
        self.worker.terminate();
    }
}

/// A worker that the browser ends sends no event, but the Web Lock that it held comes free.
fn when_released(lock: &str, then: Callback<()>) -> Result<JsValue, JsValue> {
    let locks = Reflect::get(&window().navigator(), &"locks".into())?;
    let request: Function = Reflect::get(&locks, &"request".into())?.dyn_into()?;
    request.call2(
        &locks,
        &lock.into(),
        &Closure::once_into_js(move || then.emit(())),
    )
}
