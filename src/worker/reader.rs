//! Starts the reader of repositories when it is first asked something, and pairs its answers with the questions.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use futures::channel::oneshot;
use protocol::{
    Blob,
    repository::{Answer, Question},
    wire,
};
use wasm_bindgen::JsValue;
use web_sys::Worker;

use super::{BUILD, listener};

/// `None` until the reader is started, and again once it has stopped.
#[derive(Clone, Default)]
pub struct Reader(Rc<RefCell<Option<Line>>>);

struct Line {
    worker: Worker,
    /// The packets that wait for the reader to say that it is listening. `None` once it has.
    unsent: Option<Vec<JsValue>>,
    /// The reader answers in order.
    askers: VecDeque<oneshot::Sender<Answer>>,
}

impl Reader {
    /// If the reader stops, or can't be started, the sender is dropped.
    pub fn ask(&self, question: &Question, files: &[Blob]) -> oneshot::Receiver<Answer> {
        let (asker, answer) = oneshot::channel();
        let mut line = self.0.borrow_mut();
        // A reader can't be interrupted, so one that is still at work on something cancelled is replaced.
        let is_free = line.as_ref().is_some_and(|line| line.askers.is_empty());
        if !is_free && matches!(question, Question::Open(_)) {
            *line = self.start();
        }
        if let Some(line) = &mut *line {
            line.askers.push_back(asker);
            line.send(wire::pack(question, files));
        }
        answer
    }

    fn start(&self) -> Option<Line> {
        let worker = Worker::new(&format!("reader-start.js?{BUILD}")).ok()?;
        let (on_message, on_error) = (self.clone(), self.clone());
        worker.set_onmessage(Some(&listener(move |event| on_message.hear(&event.data()))));
        worker.set_onerror(Some(&listener(move |event| {
            // The error would otherwise go on to the page, as if this worker had died.
            event.prevent_default();
            on_error.0.take();
        })));
        Some(Line {
            worker,
            unsent: Some(Vec::new()),
            askers: VecDeque::new(),
        })
    }

    fn hear(&self, data: &JsValue) {
        let mut running = self.0.borrow_mut();
        let Some(line) = &mut *running else { return };
        if data.as_string().is_some_and(|build| build == BUILD) {
            let unsent = line.unsent.take();
            line.send(unsent.unwrap_or_default());
        } else if let Some((answer, _)) = wire::Inbox::default().unpack(data) {
            if let Some(asker) = line.askers.pop_front() {
                _ = asker.send(answer);
            }
        } else {
            // It is of another release.
            *running = None;
        }
    }
}

impl Line {
    fn send(&mut self, packets: Vec<JsValue>) {
        match &mut self.unsent {
            Some(unsent) => unsent.extend(packets),
            None => packets
                .iter()
                .for_each(|it| _ = self.worker.post_message(it)),
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
