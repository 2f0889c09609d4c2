//! Which of a window's items the reader can see.

use model::Address;
use protocol::{Content, Heading, Row, Window};

use super::scroller::{Anchor, ROW_HEIGHT, Scroller};
use crate::state::Seen;

/// The height of the heading that is pinned over the top of the list.
pub const PINNED: f64 = ROW_HEIGHT;
/// An item that was put just under that heading may be this far off, since positions are rounded.
const SLACK: f64 = 2.0;

pub struct Viewport<'a> {
    pub window: &'a Window,
    /// The items that are at least partly in the frame, top first.
    pub items: Vec<Anchor>,
    pub height: f64,
}

impl<'a> Viewport<'a> {
    pub fn measure(window: &'a Window, scroller: &Scroller) -> Self {
        Self {
            window,
            items: scroller.in_view(),
            height: scroller.height(),
        }
    }

    /// The commits of which more than a sliver shows, each with its top.
    pub fn rows(&self) -> impl Iterator<Item = (&'a Row, f64)> {
        let bottoms = self.items.iter().skip(1).map(|next| next.top);
        let spans = self.items.iter().zip(bottoms.chain([self.height]));
        spans
            .filter(|(item, bottom)| bottom - item.top.max(PINNED) > ROW_HEIGHT * 0.6)
            .filter_map(|(item, _)| Some((&**self.window.items.get(item.offset)?.row()?, item.top)))
    }

    /// The cursor's commit and its top, if it is in view.
    pub fn cursor_row(&self, cursor: Option<&Address>) -> Option<(&'a Row, f64)> {
        self.rows().find(|(row, _)| Some(&row.address) == cursor)
    }

    pub fn is_scrolled(&self) -> bool {
        let first = self.items.first();
        first.is_some_and(|first| self.window.start > 0 || first.offset > 0 || first.top < -1.0)
    }

    pub fn seen(&self) -> Seen {
        let bars = || self.rows().filter_map(|(row, _)| row.bar);
        Seen {
            commits: self.rows().map(|(row, _)| row.address.clone()).collect(),
            bars: bars().min().zip(bars().max()),
            is_scrolled: self.is_scrolled(),
        }
    }

    /// The heading of the first item that the pinned one doesn't wholly cover.
    pub fn heading(&self) -> Option<&'a Heading> {
        let reached = self
            .items
            .iter()
            .take_while(|item| item.top < PINNED + SLACK);
        let top = reached.last().filter(|_| self.is_scrolled())?;
        let mut above = self.window.items.get(..=top.offset)?.iter().rev();
        let in_window = above.find_map(|item| match &item.content {
            Content::Heading(heading) => Some(heading),
            _ => None,
        });
        in_window.or(self.window.heading_above.as_ref())
    }
}
