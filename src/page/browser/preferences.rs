//! Reads and writes the preferences in `localStorage`, which a browser may forbid.

use gloo::utils::window;
use web_sys::Storage;

use crate::state::Preferences;

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn read() -> Preferences {
    Preferences::read(|key| storage()?.get_item(key).ok()?)
}

/// Returns whether the browser let it be stored.
pub fn store(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(key, value).is_ok())
}
