//! The words that everything shares: commits, dates, kinds and notices.

mod address;
#[cfg(feature = "engine")]
mod commit;
mod count;
#[cfg(feature = "engine")]
mod date;
mod fold;
mod kind;
mod mark;
mod notice;
mod repository;
mod style;
mod view;
mod visible;

pub use address::{Address, FileRef, Fingerprint};
#[cfg(feature = "engine")]
pub use commit::{Commit, Direction};
pub use count::{counted, thousands};
#[cfg(feature = "engine")]
pub use date::{Date, Precision};
pub use fold::{fold, fold_char, fold_into};
pub use kind::{Kind, Kinds};
pub use mark::{Mark, MarkEdit};
pub use notice::{Notice, Problem, Severity};
pub use repository::repository_address;
pub use style::Style;
pub use view::{Choice, Correction, Grouping, Order, View};
pub use visible::{is_disguising, visible};
