//! What was on the screen before the rows or the list's width changed, and where that puts the rows now.

use model::Address;
use protocol::{Content, Item, Row, Window};

use super::{
    scroller::{Anchor, ROW_HEIGHT, Scroller},
    viewport::{PINNED, Viewport},
};

#[derive(Default)]
pub struct Before {
    /// The key and the top of each item.
    items: Vec<(String, f64)>,
    /// The position of the first of them in the whole list.
    first: u32,
    cursor: Option<(String, f64)>,
    reading: Option<Reading>,
    /// The keys of the commits that had no chance of being the culprit.
    cleared: Vec<String>,
    was_scrolled: bool,
}

/// The cursor's commit if it was in view, and otherwise the top one.
struct Reading {
    address: Address,
    top: f64,
    height: f64,
    was_open: bool,
}

impl Before {
    pub fn of(viewport: &Viewport, scroller: &Scroller, cursor: Option<&Address>) -> Self {
        let window = viewport.window;
        let keyed = |anchor: &Anchor| Some((key(window.items.get(anchor.offset)?), anchor.top));
        let cursor = viewport.cursor_row(cursor);
        let reading = |(row, top): (&Row, f64)| {
            Some(Reading {
                address: row.address.clone(),
                top,
                height: scroller.height_of(offset_of(window, &row.address)?),
                was_open: row.body.is_some(),
            })
        };
        let cleared = window.items.iter().filter(|item| is_cleared(item));
        Self {
            items: viewport.items.iter().filter_map(keyed).collect(),
            first: window.start + viewport.items.first().map_or(0, |it| it.offset as u32),
            cursor: cursor.map(|(row, top)| (row.address.to_string(), top)),
            reading: cursor.or(viewport.rows().next()).and_then(reading),
            cleared: cleared.map(key).collect(),
            was_scrolled: viewport.is_scrolled(),
        }
    }

    /// Keeps the cursor's row still if it is still there, and else the first item that is.
    pub fn staying(&self, window: &Window) -> Anchor {
        let find = |(wanted, top): &(String, f64)| {
            let offset = window.items.iter().position(|item| key(item) == *wanted)?;
            // The view must not follow a commit that has just been ruled out to the end of the ranking.
            let has_left = is_cleared(&window.items[offset]) && !self.cleared.contains(wanted);
            (!has_left).then_some(Anchor { offset, top: *top })
        };
        // At the top of the list nothing is kept still, so that a new heading above the first row shows.
        let keeps_items = self.was_scrolled || window.start > 0;
        let cursor = self.cursor.iter().filter(|(_, top)| *top >= 0.0);
        let mut kept = cursor.chain(self.items.iter().filter(|_| keeps_items));
        kept.find_map(find).unwrap_or(Anchor {
            offset: offset(window, self.first),
            top: 0.0,
        })
    }

    /// Puts an item where the commit that was being read was.
    pub fn holding(&self, window: &Window, item: u32) -> Anchor {
        let offset = offset(window, item);
        let row = window.items.get(offset).and_then(Item::row);
        let top = match (&self.reading, row) {
            (Some(it), Some(row))
                if it.address == row.address && it.was_open == row.body.is_some() =>
            {
                it.top
            }
            // An open row may start far above the screen, where a closed one would be out of sight.
            (Some(reading), _) => reading.top.max(PINNED),
            (None, _) => PINNED,
        };
        Anchor { offset, top }
    }

    /// Keeps the commit that was being read in view, now that the same rows wrap differently. It is `None`
    /// at the top of a list with no cursor.
    pub fn refitting(&self, window: &Window, scroller: &Scroller) -> Option<Anchor> {
        let has_place = self.was_scrolled || self.cursor.is_some();
        let reading = self.reading.as_ref().filter(|_| has_place)?;
        let offset = offset_of(window, &reading.address)?;
        let (hidden, height) = (PINNED - reading.top, scroller.height_of(offset));
        let top = match () {
            // The same share of a long message stays above the screen.
            () if hidden > 0.0 && reading.was_open => {
                PINNED - (hidden * height / reading.height).min(height - ROW_HEIGHT)
            }
            () if hidden > 0.0 && height == reading.height => reading.top,
            () if reading.was_open => reading.top.min(scroller.height() - 2.0 * ROW_HEIGHT),
            () => return Some(scroller.revealing(offset, reading.top)),
        };
        Some(Anchor { offset, top })
    }

    /// Where an item that gets the focus starts from: its own place, the edge that it was just
    /// beyond, or else a third of the way down.
    pub fn top_for(&self, window: &Window, item: u32, height: f64) -> f64 {
        let wanted = window.items.get(offset(window, item)).map(key);
        let near = self.first.saturating_sub(3)..self.first + self.items.len() as u32 + 3;
        match self
            .items
            .iter()
            .find(|(key, _)| Some(key) == wanted.as_ref())
        {
            Some((_, top)) => *top,
            None if !near.contains(&item) => height / 3.0,
            None if item < self.first => 0.0,
            None => height,
        }
    }
}

/// The item's place in the window, or the nearest that the window has.
pub fn offset(window: &Window, item: u32) -> usize {
    (item.saturating_sub(window.start) as usize).min(window.items.len().saturating_sub(1))
}

pub fn offset_of(window: &Window, commit: &Address) -> Option<usize> {
    let is_it = |item: &Item| item.row().is_some_and(|row| row.address == *commit);
    window.items.iter().position(is_it)
}

fn is_cleared(item: &Item) -> bool {
    item.row().is_some_and(|row| row.is_cleared())
}

pub fn key(item: &Item) -> String {
    match &item.content {
        Content::Heading(heading) => heading.id.clone(),
        Content::Marker(marker) => marker.id.clone(),
        Content::Commit(row) => row.address.to_string(),
    }
}
