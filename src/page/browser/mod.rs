//! The page's dealings with the browser, outside of drawing.

mod dropped;
mod fence;
pub mod fetch;
pub mod history;
pub mod input;
pub mod output;
pub mod paint;
pub mod preferences;
pub mod resizing;
pub mod worker;
