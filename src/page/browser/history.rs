//! Reads and writes the page's URL and the tab's history.

use gloo::utils::{history, window};
use model::{LogSource, remote::typed_urls};
use protocol::link::Link;
use wasm_bindgen::JsValue;
use web_sys::Url;

use crate::state::{Action, LinkAction, Location, Navigation, Remote};

/// Safari throws after 100 writes in 30 seconds. So this many are made at once, and then one for each pause.
const BURST: f64 = 20.0;
pub const PAUSE_MILLISECONDS: u32 = 400;

/// The URL before its `#`, and after it.
fn split_url() -> (String, String) {
    let href = window().location().href().unwrap_or_default();
    let (base, fragment) = href.split_once('#').unwrap_or((&href, ""));
    (base.into(), fragment.into())
}

pub fn base() -> String {
    split_url().0
}

pub fn current() -> Location {
    Location {
        fragment: split_url().1,
        tab_state: history().state().ok().and_then(|state| state.as_string()),
    }
}

pub fn navigation() -> Action {
    let navigation = Navigation::new(&current(), js_sys::Date::now() as u64, resolve);
    LinkAction::Navigated(navigation.into()).into()
}

pub fn back() {
    _ = history().back();
}

/// If the text is a link to changeline, here or on another site, makes its fragment this page's.
pub fn follow_link(text: &str) -> Option<Action> {
    let (page, fragment) = Link::split_url(text)?;
    let fragment = with_absolute_urls(fragment, page).unwrap_or_else(|| fragment.into());
    let url = format!("{}#{fragment}", base());
    history()
        .push_state_with_url(&JsValue::NULL, "", Some(&url))
        .ok()?;
    Some(navigation())
}

/// A relative URL in a link names a file beside the page that the link is for.
fn with_absolute_urls(fragment: &str, page: &str) -> Option<String> {
    let (mut link, page) = (
        Link::from_fragment(fragment).ok()?,
        typed_urls(page)?.pop()?,
    );
    let logs = link.view.failure.sources_mut().into_iter();
    let logs = logs.filter_map(|source| match source {
        Some(LogSource::Url(url)) => Some(url),
        _ => None,
    });
    for url in link.urls.iter_mut().chain(logs) {
        *url = Url::new_with_base(url, &page).ok()?.href();
    }
    Some(link.to_fragment())
}

/// A URL in a link may be relative to the page.
pub fn resolve(written: &str) -> Remote {
    match Url::new_with_base(written, &base()) {
        Ok(url) => Remote::new(&url.href(), &base()),
        Err(_) => Remote::invalid(written),
    }
}

#[derive(Default)]
pub struct Writer {
    /// Each write moves this time on by one pause. Writes must wait while it is a whole burst ahead of now.
    rested_at: f64,
    typed_at: f64,
}

impl Writer {
    /// Notes a key press, and says whether it came within a pause of the last one.
    pub fn is_in_a_run(&mut self) -> bool {
        let now = js_sys::Date::now();
        now - std::mem::replace(&mut self.typed_at, now) < f64::from(PAUSE_MILLISECONDS)
    }

    pub fn may_write(&self) -> bool {
        self.rested_at - js_sys::Date::now() < BURST * f64::from(PAUSE_MILLISECONDS)
    }

    pub fn write(&mut self, location: &Location, is_step: bool) {
        self.rested_at = self.rested_at.max(js_sys::Date::now()) + f64::from(PAUSE_MILLISECONDS);
        let url = match location.fragment.as_str() {
            "" => base(),
            fragment => format!("{}#{fragment}", base()),
        };
        let state = location.tab_state.as_deref().into();
        _ = match is_step {
            true => history().push_state_with_url(&state, "", Some(&url)),
            false => history().replace_state_with_url(&state, "", Some(&url)),
        };
    }
}
