//! Trains the models, and writes their weights into the crates that use them.

mod boundary;
mod logs;
mod suspects;

pub use boundary::main as boundary;
pub use logs::main as logs;
pub use suspects::main as suspects;

/// The top of the repository.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
