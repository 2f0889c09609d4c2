//! Holds the loaded files, and turns them and a view into rows that are ready to draw or to export.
//! Both the worker and the command line drive an [`Engine`].

mod describe;
mod engine;
mod export;
mod read;
pub mod saved;
mod search;
mod store;
mod timeline;

pub use engine::*;
pub use store::Source;
