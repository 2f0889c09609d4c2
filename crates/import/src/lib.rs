//! Reads the files that people bring: a list of changes becomes commits, and a build's log becomes its
//! failures. It stores nothing, and knows nothing of the page.

pub mod boundary;
pub mod decode;
pub mod failure;
mod lists;

pub use lists::*;
