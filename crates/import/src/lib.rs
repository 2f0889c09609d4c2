//! Reads the files that people bring: a list of changes becomes commits, and a build's log becomes its
//! failures. Every file comes in through an [`Intake`]. It stores nothing, and knows nothing of the page.

pub mod boundary;
mod colours;
pub mod failure;
mod intake;
mod lists;
mod pattern;
pub mod run;

pub use intake::{
    Copies, CopyCheck, Ending, Found, Intake, List, Options, ReadAs, Refusal, is_plainly_a_list,
    limits, read_list,
};
pub use lists::{FETCHED_KEY, Summary, html_gives_more};
