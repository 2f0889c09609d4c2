//! The whole app without a browser: the page's reducer, a session and storage in memory, wired
//! together as tabs. The tests here do what a user does, and look at what the user would see.

mod bisecting;
mod browser;
mod cache;
mod decisions;
mod extent;
mod failures;
mod files;
mod folders;
mod folds;
mod formats;
mod links;
mod list_or_log;
mod marks;
mod pane;
mod place;
mod random;
mod released;
mod repositories;
mod retrained;
mod runs;
mod secrets;
mod storage;
mod tab;
mod urls;
mod views;
mod work;

use model::MarkEdit;
use protocol::Blob;

use crate::state::*;
use browser::Browser;
use tab::Tab;

/// A name and its text.
type File = (&'static str, &'static str);

const ALL: &str = "All commits";
const EXCERPT: &str = "Matching commits only";
const VIEW_ONLY: &str = "View only";
const NONE: [&str; 0] = [];

/// A tab in a browser that has never been used, with these files dropped in.
fn tab_with(files: &[File]) -> Tab {
    let mut tab = Browser::default().open("");
    tab.add(files);
    tab
}

/// As `tab_with`, for a saved file.
fn restored(saved: Blob) -> Tab {
    let mut tab = fresh("");
    tab.add_blob("saved", saved);
    tab
}

fn fresh(fragment: &str) -> Tab {
    Browser::default().open(fragment)
}
