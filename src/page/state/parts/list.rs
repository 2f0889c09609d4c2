//! The rows that the page has, and the reader's place among them: the cursor, and what is on the screen.

use std::rc::Rc;

use model::Address;
use protocol::{Row, Scroll, Target, Window};

use crate::state::{Effect, Shared};

/// A guess, for until the list has been measured.
const USUAL_SCREENFUL: u32 = 30;

#[derive(Default)]
pub struct List {
    window: Rc<Window>,
    /// Goes up each time the window's `scroll` is new, so that the list obeys it exactly once.
    revision: u32,
    /// The row that keys act on.
    cursor: Option<Address>,
    /// The commit that the last search asked for, unless that was its first match.
    returning_to: Option<Address>,
    /// Where the cursor was before the search that took it away.
    cursor_before_search: Option<Address>,
    /// `None` from when the list is told to move until it has been measured.
    seen: Option<Seen>,
    /// `seen.bars`, kept through a move so that the overview doesn't flicker.
    bars_in_view: Option<(u8, u8)>,
    screenful: Option<u32>,
}

/// What the list has on the screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seen {
    /// Top first.
    pub commits: Vec<Address>,
    /// The first and last bar of the overview that they fall in.
    pub bars: Option<(u8, u8)>,
    pub is_scrolled: bool,
}

/// The reader's moves through the list.
#[derive(Clone, Debug, PartialEq)]
pub enum ListAction {
    /// The list has been scrolled near to the edge of the rows that it has. This gives the first item in
    /// view, and how many fit on the screen.
    Scrolled(u32, u32),
    Saw(Seen),
    PutCursor(Address),
    MoveCursor(i32),
    /// The filter has been typed or set, and the list goes to this commit or, with `None`, to the first match.
    Search(Option<Address>),
}

impl List {
    pub fn window(&self) -> &Rc<Window> {
        &self.window
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn cursor(&self) -> Option<&Address> {
        self.cursor.as_ref()
    }

    pub fn bars_in_view(&self) -> Option<(u8, u8)> {
        self.bars_in_view.filter(|_| self.window.length > 0)
    }

    pub fn screenful(&self) -> u32 {
        self.screenful.unwrap_or(USUAL_SCREENFUL)
    }

    pub fn row(&self, address: &Address) -> Option<&Rc<Row>> {
        let mut rows = rows(&self.window).map(|(_, row)| row);
        rows.find(|row| row.address == *address)
    }

    /// The cursor, unless it has been scrolled out of sight.
    pub fn cursor_in_view(&self) -> Option<&Address> {
        self.cursor().filter(|cursor| match &self.seen {
            Some(seen) => seen.commits.contains(cursor),
            None => self.row(cursor).is_some(),
        })
    }

    /// The commit that is being read. It is `None` at the top of a list that has no cursor.
    pub fn place(&self) -> Option<Address> {
        let scrolled = self.seen.as_ref().filter(|seen| seen.is_scrolled);
        let place = self.cursor_in_view().or_else(|| scrolled?.commits.first());
        place.cloned()
    }

    /// The target that keeps the reader where they are while the list changes.
    pub fn same_place(&self) -> Target {
        self.place().map_or(Target::Top, Target::Near)
    }

    pub fn act(&mut self, action: ListAction, shared: &mut Shared) {
        match action {
            ListAction::Scrolled(first_in_view, screenful) => {
                self.screenful = Some(screenful);
                shared.show(Target::Item(first_in_view));
                return shared.skip_drawing();
            }
            ListAction::Saw(seen) => {
                if seen.bars == self.bars_in_view {
                    shared.skip_drawing();
                }
                (self.bars_in_view, self.seen) = (seen.bars, Some(seen));
            }
            ListAction::PutCursor(address) => self.cursor = Some(address),
            ListAction::MoveCursor(steps) => self.move_cursor(steps, shared),
            ListAction::Search(place) => {
                self.follow_search(place, shared);
                return shared.skip_drawing();
            }
        }
        shared.effect(Effect::AwaitRest);
    }

    pub fn start_over(&mut self, shared: &mut Shared) {
        self.cursor = None;
        shared.show(Target::Top);
    }

    /// Keys can come before the results do, so nothing of the old place may be left for them to start from.
    fn follow_search(&mut self, place: Option<Address>, shared: &mut Shared) {
        let Some(place) = place else {
            self.cursor_before_search = self.cursor.take().or(self.cursor_before_search.take());
            (self.returning_to, self.seen) = (None, Some(Seen::default()));
            return shared.show(Target::Top);
        };
        if let Some(cursor) = self.cursor_before_search.take_if(|it| *it == place) {
            self.cursor = Some(cursor);
        }
        self.returning_to = Some(place.clone());
        shared.show(Target::Near(place));
    }

    /// `is_same_filter` is true if the list has changed, but not by a change of the filter.
    pub fn take_window(&mut self, mut window: Window, is_same_filter: bool) {
        // Two windows can come before the list has drawn one, and the first one's move must still be made.
        // A move to the top needs no such care, since the list makes it before it draws.
        let is_move_due = self.seen.is_none() && self.window.scroll != Scroll::Show(0);
        if is_move_due && window.scroll == Scroll::Stay && window.length == self.window.length {
            window.scroll = self.window.scroll;
        }
        let cursor_in = |window: &Window| {
            let found = rows(window).find(|(_, row)| Some(&row.address) == self.cursor());
            found.map(|(item, row)| (item, row.is_cleared()))
        };
        let at_or_near = |item: u32| {
            let next = rows(&window).find(|&(other, _)| other >= item);
            Some(next.or(rows(&window).last())?.1.address.clone())
        };
        match (window.scroll, cursor_in(&self.window), cursor_in(&window)) {
            (Scroll::Focus(item), ..) => self.cursor = at_or_near(item),
            // The cursor's row was ticked under -is:reviewed, or joined to another, so it goes on to the next.
            (_, Some((item, _)), None) if is_same_filter => self.cursor = at_or_near(item),
            // The cursor doesn't follow a commit that was ruled out to the end of the ranking.
            (_, Some((item, false)), Some((_, true))) => self.cursor = at_or_near(item),
            _ => {}
        }
        if window.scroll != Scroll::Stay {
            self.seen = None;
        }
        self.window = Rc::new(window);
        self.revision += 1;
    }

    /// Within the window the move is made at once, so that the next key acts on the right row.
    fn move_cursor(&mut self, mut steps: i32, shared: &mut Shared) {
        let is_short = steps.unsigned_abs() <= 1;
        if !shared.is_answered() {
            let from = self.cursor.clone().or(self.returning_to.clone());
            return shared.show(Target::Step(from, steps));
        }
        // After scrolling, the cursor starts again from what is in view.
        let first_seen = self.seen.as_ref().and_then(|seen| seen.commits.first());
        if self.cursor_in_view().is_none() && first_seen.is_some() && is_short {
            (self.cursor, steps) = (first_seen.cloned(), 0);
        }
        let to = match self.cursor() {
            Some(cursor) => rows(&self.window)
                .position(|(_, row)| row.address == *cursor)
                .and_then(|from| from.checked_add_signed(steps as isize)),
            None => (self.window.start == 0 && is_short).then_some(0),
        };
        let Some((item, row)) = to.and_then(|to| rows(&self.window).nth(to)) else {
            return shared.show(Target::Step(self.cursor.clone(), steps));
        };
        (self.cursor, self.seen) = (Some(row.address.clone()), None);
        Rc::make_mut(&mut self.window).scroll = Scroll::Focus(item);
        self.revision += 1;
    }
}

/// The window's commits, each with its position among the items of the whole list.
fn rows(window: &Window) -> impl Iterator<Item = (u32, &Rc<Row>)> {
    (window.start..)
        .zip(&window.items)
        .filter_map(|(position, item)| Some((position, item.row()?)))
}
