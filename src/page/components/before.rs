//! What was on the screen before the rows changed, and where that puts the new ones.

use model::Address;
use protocol::{Content, Item, Window};

use super::{
    scroller::Anchor,
    viewport::{PINNED, Viewport},
};

#[derive(Default)]
pub struct Before {
    /// The key and the top of each item.
    items: Vec<(String, f64)>,
    /// The position of the first of them in the whole list.
    first: u32,
    cursor: Option<(String, f64)>,
    top_commit: Option<(String, f64)>,
    /// The keys of the commits that had no chance of being the culprit.
    cleared: Vec<String>,
    was_scrolled: bool,
}

impl Before {
    pub fn of(viewport: &Viewport, cursor: Option<&Address>) -> Self {
        let window = viewport.window;
        let keyed = |anchor: &Anchor| Some((key(window.items.get(anchor.offset)?), anchor.top));
        let rows = || viewport.rows().map(|(row, top)| (&row.address, top));
        let written = |(address, top): (&Address, f64)| (address.to_string(), top);
        let cursor = rows().find(|&(address, _)| Some(address) == cursor);
        let cleared = window.items.iter().filter(|item| is_cleared(item));
        Self {
            items: viewport.items.iter().filter_map(keyed).collect(),
            first: window.start + viewport.items.first().map_or(0, |it| it.offset as u32),
            cursor: cursor.map(written),
            top_commit: rows().next().map(written),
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
        let top = match self.cursor.as_ref().or(self.top_commit.as_ref()) {
            Some((reading, top)) if Some(reading) == window.items.get(offset).map(key).as_ref() => {
                *top
            }
            // An open row may start far above the screen, where its neighbour would be out of sight.
            Some((_, top)) => top.max(PINNED),
            None => PINNED,
        };
        Anchor { offset, top }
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
