//! The words that everything shares: commits, dates, kinds and notices.

mod commit;
mod date;
mod fold;
mod kind;
mod notice;
mod style;
mod visible;

pub use commit::{Commit, Direction};
pub use date::{Date, Precision};
pub use fold::{fold, fold_char, fold_into};
pub use kind::{Kind, Kinds};
pub use notice::{Notice, Problem, Severity};
pub use style::Style;
pub use visible::{is_disguising, visible};
