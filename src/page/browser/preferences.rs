//! What is remembered in `localStorage`. Where that is forbidden, it lasts for the visit.

use gloo::utils::window;

use crate::state::{NamedView, Preferences, Switch};

pub const SHORTCUTS: &str = "changeline.v1.shortcuts";
pub const VIEWS: &str = "changeline.v1.views";

pub fn key(switch: Switch) -> &'static str {
    match switch {
        Switch::TextInUrl => "changeline.v1.text-in-address",
        Switch::LocalTime => "changeline.v1.local-time",
        Switch::Pane => "changeline.v1.side-pane",
    }
}

pub fn read() -> Preferences {
    Preferences {
        flipped: Switch::ALL
            .into_iter()
            .filter(|&switch| chosen(key(switch)) == Some(!switch.is_on_by_default()))
            .collect(),
        views: NamedView::read_all(&stored(VIEWS).unwrap_or_default()),
    }
}

fn stored(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

/// Returns whether the browser let it be stored.
pub fn store(key: &str, value: &str) -> bool {
    let storage = window().local_storage().ok().flatten();
    storage.is_some_and(|storage| storage.set_item(key, value).is_ok())
}

fn chosen(key: &str) -> Option<bool> {
    stored(key).map(|value| value == "on")
}

/// For a switch that is on until it is turned off.
pub fn is_on(key: &str) -> bool {
    chosen(key).unwrap_or(true)
}

pub fn set(key: &str, on: bool) {
    store(key, if on { "on" } else { "off" });
}
