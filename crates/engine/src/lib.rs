//! Holds the loaded files, and turns them and a view into rows that are ready to draw or to export.
//! Both the worker and the command line drive an [`Engine`], which is a front for three parts:
//!
//! - `library` is what is loaded. It takes files from the intake, and keeps a `store` and its `timeline`.
//! - `findings` is what a view finds there: the matches of a `search`, and the suspects.
//! - `drawing` is what the page draws of those: the summary, and the window of rows.
//!
//! Each part uses only those before it, and redoes a result when that result's inputs have changed
//! (see `memo`). `export` holds the functions that write the results out.

mod drawing;
mod engine;
mod export;
mod findings;
mod library;
mod memo;
pub mod saved;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod timeline;

pub use engine::{Engine, Step};
pub use export::{Addition, ChangelogError, Export, Outcome, Report, markdown_text};
pub use findings::MissingDiff;
pub use library::{
    FileNames, Library, Load, Loaded, Provenance, Restoring, Snapshot, SnapshotError, StoredEdit,
};
pub use memo::Revision;
pub use store::Source;
