//! Sends requests to the worker, takes its replies, and notices when it dies.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    iter,
    rc::Rc,
};

use gloo::{events::EventListener, utils::window};
use js_sys::{Function, Reflect};
use model::Problem;
use protocol::{Blob, Reply, Request, wire};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use crate::state::{Action, NoticeAction, WorkerAction};

const MISMATCH: &str = "The site has been updated since this page was opened. Reload the page.";

pub struct Connection {
    outbox: Rc<RefCell<Outbox>>,
    is_over: Rc<Cell<bool>>,
    _listeners: [EventListener; 2],
}

/// Requests wait here until the worker says that it is listening.
struct Outbox {
    worker: Worker,
    is_listening: bool,
    /// Each packet, and whether it ends its request.
    packets: VecDeque<(JsValue, bool)>,
}

impl Outbox {
    fn send(&mut self) {
        while self.is_listening
            && let Some((packet, ends_request)) = self.packets.pop_front()
        {
            _ = self.worker.post_message(&packet);
            self.is_listening = ends_request;
        }
    }
}

impl Connection {
    pub fn start(on_reply: Callback<(Reply, Vec<Blob>)>, act: Callback<Action>) -> Option<Self> {
        // The build's name is in the URL, so that the browser can't use a cached worker of another
        // release.
        let worker = Worker::new(&format!("worker-start.js?{}", env!("BUILD"))).ok()?;
        let outbox = Rc::new(RefCell::new(Outbox {
            worker: worker.clone(),
            is_listening: false,
            packets: VecDeque::new(),
        }));
        let is_over = Rc::new(Cell::new(false));
        let (over, on_death) = (is_over.clone(), act.clone());
        let died = Callback::from(move |()| {
            if !over.replace(true) {
                on_death.emit(WorkerAction::Died.into());
            }
        });
        let (waiting, mut inbox, on_unlock) =
            (outbox.clone(), wire::Inbox::default(), died.clone());
        let on_message = EventListener::new(&worker, "message", move |event| {
            let data = event.unchecked_ref::<MessageEvent>().data();
            match data.as_string() {
                None => inbox
                    .unpack(&data)
                    .into_iter()
                    .for_each(|reply| on_reply.emit(reply)),
                Some(lock) if lock.starts_with("lock ") => {
                    _ = when_released(&lock, on_unlock.clone())
                }
                Some(build) if build == env!("BUILD") => {
                    let mut waiting = waiting.borrow_mut();
                    waiting.is_listening = true;
                    waiting.send();
                }
                Some(_) => {
                    act.emit(NoticeAction::Add(Problem::error(MISMATCH).about("changeline")).into())
                }
            }
        });
        let on_error = EventListener::new(&worker, "error", move |_| died.emit(()));
        Some(Self {
            outbox,
            is_over,
            _listeners: [on_message, on_error],
        })
    }

    pub fn post(&self, request: &Request, blobs: &[Blob]) {
        let (mut outbox, packets) = (self.outbox.borrow_mut(), wire::pack(request, blobs));
        let ends = iter::repeat_n(false, packets.len() - 1).chain([true]);
        outbox.packets.extend(packets.into_iter().zip(ends));
        outbox.send();
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.is_over.set(true);
        self.outbox.borrow().worker.terminate();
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
