//! Places a window of rows of any height inside a scrollbar that stands for the whole list.
//!
//! The rows outside the window are two empty blocks, above and below. Their heights are only a
//! guess, so what holds the view still is an anchor: a row, and its distance from the top edge.

use protocol::Window;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

use super::{set_length, viewport::PINNED};

/// The height of a closed row on one line. It must equal `--row` in the styles.
pub const ROW_HEIGHT: f64 = 30.0;
/// Browsers cap an element at about 17 million pixels, and round scroll positions well before that.
pub const MOST_HEIGHT: f64 = 6_000_000.0;

pub struct Scroller {
    frame: HtmlElement,
    track: HtmlElement,
    rows: HtmlElement,
}

/// An item of the window, and where its top is below the frame's top.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub offset: usize,
    pub top: f64,
}

impl Scroller {
    pub fn of(frame: HtmlElement) -> Option<Self> {
        let track: HtmlElement = frame.last_element_child()?.unchecked_into();
        let rows = track.first_element_child()?.unchecked_into();
        Some(Self { frame, track, rows })
    }

    pub fn frame(&self) -> &HtmlElement {
        &self.frame
    }

    pub fn height(&self) -> f64 {
        self.frame.client_height().into()
    }

    /// Where its top is on the page, which itself scrolls on a low screen.
    pub fn edge(&self) -> f64 {
        let scrolled = gloo::utils::window().scroll_y().unwrap_or_default();
        self.frame.get_bounding_client_rect().top() + scrolled
    }

    pub fn width(&self) -> i32 {
        self.frame.client_width()
    }

    pub fn scroll_top(&self) -> f64 {
        self.top_of(&self.track).abs()
    }

    fn top_of(&self, element: &Element) -> f64 {
        element.get_bounding_client_rect().top() - self.frame.get_bounding_client_rect().top()
    }

    pub fn item(&self, offset: usize) -> Option<HtmlElement> {
        self.rows
            .children()
            .item(offset as u32)
            .map(JsCast::unchecked_into)
    }

    pub fn height_of(&self, offset: usize) -> f64 {
        let item = self.item(offset);
        item.map_or(0.0, |item| item.get_bounding_client_rect().height())
    }

    /// The anchor that moves the view down by this many pixels.
    pub fn moved(&self, pixels: f64) -> Anchor {
        let top = self.top_of(&self.rows) - pixels;
        Anchor { offset: 0, top }
    }

    /// The items that can be seen, top first.
    pub fn in_view(&self) -> Vec<Anchor> {
        let (origin, height) = (self.frame.get_bounding_client_rect().top(), self.height());
        let bounds =
            (0..).map_while(|offset| Some((offset, self.item(offset)?.get_bounding_client_rect())));
        let reached = bounds.skip_while(|(_, bounds)| bounds.bottom() - origin < 1.0);
        let anchors = reached.map(|(offset, bounds)| Anchor {
            offset,
            top: bounds.top() - origin,
        });
        anchors.take_while(|anchor| anchor.top < height).collect()
    }

    /// The item that the scrollbar points at, if the view has left the window.
    pub fn item_pointed_at(&self, window: &Window) -> Option<u32> {
        let (height, end) = (self.height(), window.start + window.items.len() as u32);
        let position = self.scroll_top();
        let range = f64::from(self.frame.scroll_height()) - height;
        let above = self.top_of(&self.rows);
        let below = -above - self.rows.get_bounding_client_rect().height();
        let item = match () {
            () if position < 1.0 && window.start > 0 => 0.0,
            () if position > range - 2.0 && end < window.length => f64::from(window.length),
            () if above < height && below < 0.0 => return None,
            // Just outside the window, distance is counted in rows of full height. A quick flick then
            // doesn't skip rows, even when the scrollbar is scaled down.
            () if (0.0..3.0 * height).contains(&above) => {
                f64::from(window.start) - above / ROW_HEIGHT
            }
            () if (0.0..3.0 * height).contains(&below) => f64::from(end) + below / ROW_HEIGHT,
            () => position / range * (f64::from(window.length) - height / ROW_HEIGHT),
        };
        Some((item as u32).min(window.length - 1))
    }

    /// Where to anchor an item so that all of it shows, moving it as little as possible from `top`.
    pub fn revealing(&self, offset: usize, top: f64) -> Anchor {
        let height = self.height_of(offset);
        Anchor {
            offset,
            top: top.min(self.height() - height - ROW_HEIGHT).max(PINNED),
        }
    }

    fn set_rows_top(&self, pixels: f64) {
        set_length(&self.rows, "top", pixels, "px");
    }

    pub fn start_at_top(&self, window: &Window) {
        self.set_rows_top(0.0);
        let whole = (f64::from(window.length) * ROW_HEIGHT).min(MOST_HEIGHT);
        set_length(&self.track, "height", whole, "px");
    }

    /// Setting the scroll position would stop a scroll that is under way, so `gently` moves the
    /// rows instead where it can, and leaves the scrollbar a little off until the next call.
    pub fn place(&self, window: &Window, anchor: Anchor, gently: bool) {
        let Some(item) = self.item(anchor.offset) else {
            return;
        };
        let within = self.top_of(&item) - self.top_of(&self.rows);
        let height = self.rows.get_bounding_client_rect().height();
        let after = window.length - window.start - window.items.len() as u32;
        let position = self.scroll_top();
        let above = position + anchor.top - within;
        let has_room = above > 0.0 && above + height < f64::from(self.track.offset_height());
        if gently && has_room && window.start > 0 && after > 0 {
            return self.set_rows_top(above);
        }
        let unit = ROW_HEIGHT.min(MOST_HEIGHT / f64::from(window.length));
        let above = (f64::from(window.start) * unit).round();
        self.set_rows_top(above);
        let whole = above + height + (f64::from(after) * unit).round();
        set_length(&self.track, "height", whole, "px");
        let wanted = (above + within - anchor.top).round();
        if (wanted - self.scroll_top()).abs() >= 1.0 {
            self.frame.set_scroll_top(wanted as i32);
        }
        // Scroll positions are whole pixels, and the remainders would add up to a drift.
        let exact = self.scroll_top() + anchor.top - within;
        if window.start > 0 && (exact - above).abs() < 1.5 {
            self.set_rows_top(exact);
        }
    }
}

/// Gives the focus without the browser's own scrolling, which knows nothing of anchors.
pub fn focus_in_place(element: &HtmlElement) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = element.focus_with_options(&options);
}
