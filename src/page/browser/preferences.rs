//! The switches that are remembered in `localStorage`. Where that is forbidden, they last for the visit.

use gloo::utils::window;

pub const TEXT_IN_URL: &str = "changeline.v1.text-in-address";
pub const SHORTCUTS: &str = "changeline.v1.shortcuts";

/// Each is on until it is turned off.
pub fn is_on(switch: &str) -> bool {
    let stored = || window().local_storage().ok()??.get_item(switch).ok()?;
    stored().as_deref() != Some("off")
}

pub fn set(switch: &str, on: bool) {
    if let Ok(Some(storage)) = window().local_storage() {
        _ = storage.set_item(switch, if on { "on" } else { "off" });
    }
}
