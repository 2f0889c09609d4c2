//! What concerns several parts at once. A flow has no fields, and works through the parts' methods.

mod files;
mod links;
mod location;
mod worker;

pub use files::FileAction;
pub use links::LinkAction;
pub use worker::WorkerAction;
