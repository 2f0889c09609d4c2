//! The page's dealings with the browser, outside of drawing.

pub mod fetch;
pub mod history;
pub mod input;
pub mod output;
pub mod preferences;
pub mod worker;
