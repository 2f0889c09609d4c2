//! changeline turns a list of changes into a timeline that can be read, filtered and passed on.
//!
//! The library holds the code of three programs, and offers only their entry points.

// Each program uses its own part of the shared modules; a build of all three checks for dead code.
#![cfg_attr(
    not(all(feature = "cli", feature = "page", feature = "worker")),
    allow(dead_code, unused_imports)
)]
#![forbid(unsafe_code)]

mod bisect;
mod diff;
mod gate;
mod link;
mod model;
mod protocol;
mod query;
mod remote;

#[cfg(feature = "engine")]
mod boundary;
#[cfg(feature = "engine")]
mod decode;
#[cfg(feature = "engine")]
mod describe;
#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "engine")]
mod export;
#[cfg(feature = "engine")]
mod failure;
#[cfg(feature = "engine")]
mod import;
#[cfg(feature = "engine")]
mod message;
#[cfg(feature = "engine")]
mod read;
#[cfg(feature = "engine")]
mod relations;
#[cfg(feature = "engine")]
mod saved;
#[cfg(feature = "engine")]
mod search;
#[cfg(feature = "engine")]
mod store;
#[cfg(feature = "engine")]
mod suspects;
#[cfg(feature = "engine")]
mod timeline;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "page")]
mod page;
#[cfg(feature = "worker")]
mod session;
#[cfg(feature = "worker")]
mod worker;

#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub mod fuzz;
#[cfg(all(test, feature = "page", feature = "worker"))]
mod simulation;
#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
pub use cli::run as run_command_line;
#[cfg(feature = "page")]
pub use page::start as start_page;
#[cfg(feature = "worker")]
pub use worker::start as start_worker;
#[cfg(feature = "train")]
pub use {boundary::train::main as train, suspects::train::main as train_suspects};
