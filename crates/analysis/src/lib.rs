//! Works out what commits mean: what a message says, what reverts or fixes what, which commit is likeliest
//! to have caused a failure, and which to build next. It is handed commits, and stores none.

pub mod bisect;
pub mod component;
pub mod graph;
pub mod message;
pub mod relations;
pub mod suspects;
