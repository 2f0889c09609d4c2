//! The diff that the user has just asked to see a line of. Its box scrolls to the line by itself, and the
//! list or the side pane that holds the box then brings it on screen.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::scroller::focus_in_place;

/// The room that is left beyond the file or the line.
const MARGIN: f64 = 12.0;

pub struct Sought(HtmlElement);

impl Sought {
    /// The mark stays until it is taken. Yew can pause before the list's turn, and the worker's next
    /// reply would wipe out a mark that was drawn from the state.
    pub fn mark(diff: &Element) {
        _ = diff.set_attribute("data-sought", "");
    }

    pub fn take_from(frame: &Element) -> Option<Self> {
        let found = frame.query_selector("[data-sought]").ok()??;
        _ = found.remove_attribute("data-sought");
        Some(Self(found.unchecked_into()))
    }

    /// How far `frame`, whose top `covered` pixels are hidden, must scroll down. It moves as little as will
    /// show the whole file. If that doesn't fit, the line comes first, and then the file's name.
    pub fn distance(&self, frame: &Element, covered: f64) -> f64 {
        let view = frame.get_bounding_client_rect();
        let (top, bottom) = (view.top() + covered + MARGIN, view.bottom() - MARGIN);
        let line = self.0.query_selector("[aria-current]").ok().flatten();
        let to_show = |distance: f64, element: Element| {
            let bounds = element.get_bounding_client_rect();
            distance
                .max(bounds.bottom() - bottom)
                .min(bounds.top() - top)
        };
        let file = self.0.parent_element();
        file.into_iter().chain(line).fold(0.0, to_show)
    }

    pub fn focus(&self) {
        focus_in_place(&self.0);
    }
}
