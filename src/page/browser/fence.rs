//! A hidden frame from which only one site can be reached.
//!
//! `fetch` can follow all redirects or none, and never says where one leads. A Content-Security-Policy
//! is checked again at each redirect, so a frame with a policy of its own lets a site redirect to
//! itself, and stops any request to a host that the user hasn't approved before it is sent.

use std::{cell::Cell, rc::Rc};

use futures::channel::oneshot;
use gloo::{
    events::EventListener,
    utils::{body, document},
};
use wasm_bindgen::JsCast;
use web_sys::{HtmlIFrameElement, Url, Window};

pub struct Fence {
    _frame: Frame,
    window: Window,
    has_blocked: Rc<Cell<bool>>,
    _violations: EventListener,
}

struct Frame(HtmlIFrameElement);

impl Drop for Frame {
    fn drop(&mut self) {
        self.0.remove();
    }
}

impl Fence {
    /// `None` for a host that a policy has no way to name, such as an IPv6 address.
    pub async fn around(url: &str) -> Option<Self> {
        let url = Url::new(url).ok()?;
        let can_be_named = |byte: u8| byte.is_ascii_alphanumeric() || b".-".contains(&byte);
        url.hostname().bytes().all(can_be_named).then_some(())?;

        let frame = Frame(document().create_element("iframe").ok()?.unchecked_into());
        frame.0.set_hidden(true);
        let (on_load, loaded) = oneshot::channel();
        let _load = EventListener::once(&frame.0, "load", |_| _ = on_load.send(()));
        body().append_child(&frame.0).ok()?;
        loaded.await.ok()?;

        let inside = frame.0.content_document()?;
        let policy = inside.create_element("meta").ok()?;
        policy
            .set_attribute("http-equiv", "Content-Security-Policy")
            .ok()?;
        policy
            .set_attribute("content", &format!("connect-src {}", url.origin()))
            .ok()?;
        inside.head()?.append_child(&policy).ok()?;
        let has_blocked = Rc::new(Cell::new(false));
        let blocked = has_blocked.clone();
        Some(Self {
            window: frame.0.content_window()?,
            _frame: frame,
            has_blocked,
            _violations: EventListener::new(&inside, "securitypolicyviolation", move |_| {
                blocked.set(true)
            }),
        })
    }

    /// The policy applies to this window's `fetch`.
    pub fn window(&self) -> Window {
        self.window.clone()
    }

    pub fn has_blocked(&self) -> bool {
        self.has_blocked.get()
    }
}
