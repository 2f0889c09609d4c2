//! The rows that the page has, their order and headings, and the cursor that keys act on.

use std::rc::Rc;

use model::{Address, Grouping, Order};
use protocol::{OpenFile, Row, Scroll, Target, Window, Zoom};

use super::{Action, Seen, State, flip};

pub struct ListState {
    pub window: Rc<Window>,
    /// Goes up each time the window's `scroll` is new, so that the list obeys it exactly once.
    pub revision: u32,
    /// The row that keys act on.
    pub cursor: Option<Address>,
    /// The first and last bar of the overview that the rows in view fall in.
    pub bars_in_view: Option<(u8, u8)>,
    /// `None` from when the list is told to move until it has been measured.
    pub(super) seen: Option<Seen>,
    pub(super) zoom: Option<Zoom>,
    pub(super) screenful: u32,
    pub(super) lengthened: Vec<Address>,
    pub(super) open_files: Vec<OpenFile>,
}

impl Default for ListState {
    fn default() -> Self {
        Self {
            window: Rc::default(),
            revision: 0,
            cursor: None,
            bars_in_view: None,
            seen: None,
            zoom: None,
            // A guess, until the list has been measured.
            screenful: 30,
            lengthened: Vec::new(),
            open_files: Vec::new(),
        }
    }
}

impl ListState {
    pub fn row(&self, address: &Address) -> Option<&Rc<Row>> {
        rows(&self.window)
            .map(|(_, row)| row)
            .find(|row| row.address == *address)
    }

    /// `is_same_filter` is true if the list has changed, but not by a change of the filter.
    pub(super) fn take_window(&mut self, mut window: Window, is_same_filter: bool) {
        // Two windows can come before the list has drawn one, and the first one's move must still be made.
        // The top needs no such care, since the list goes there before it draws.
        let is_move_due = self.seen.is_none() && self.window.scroll != Scroll::Show(0);
        if is_move_due && window.scroll == Scroll::Stay && window.length == self.window.length {
            window.scroll = self.window.scroll;
        }
        let cursor_in = |window: &Window| {
            let found = rows(window).find(|(_, row)| Some(&row.address) == self.cursor.as_ref());
            found.map(|(item, row)| (item, row.is_cleared()))
        };
        let at_or_near = |item: u32| {
            let next = rows(&window).find(|&(other, _)| other >= item);
            next.or(rows(&window).last())
                .map(|(_, row)| row.address.clone())
        };
        match (window.scroll, cursor_in(&self.window), cursor_in(&window)) {
            (Scroll::Focus(item), ..) => self.cursor = at_or_near(item),
            // Its row was ticked off under -is:reviewed, or joined to another, so it goes on to the next.
            (_, Some((item, _)), None) if is_same_filter => self.cursor = at_or_near(item),
            // Nor does it follow a commit that was ruled out to the end of the ranking.
            (_, Some((item, false)), Some((_, true))) => self.cursor = at_or_near(item),
            _ => {}
        }
        if window.scroll != Scroll::Stay {
            self.seen = None;
        }
        self.window = Rc::new(window);
        self.revision += 1;
    }
}

/// The window's commits, each with its position among the items of the whole list.
fn rows(window: &Window) -> impl Iterator<Item = (u32, &Rc<Row>)> {
    (window.start..)
        .zip(&window.items)
        .filter_map(|(position, item)| Some((position, item.row()?)))
}

impl State {
    /// Days are the natural headings of a list in date order, and files those of one in file order.
    pub(super) fn set_order(&mut self, order: Order) {
        let grouping = match (
            self.view.order.is_by_date(),
            order.is_by_date(),
            self.view.grouping,
        ) {
            (false, true, Grouping::File) => Grouping::Day,
            (true, false, Grouping::Day) => Grouping::File,
            (.., grouping) => grouping,
        };
        self.view.order = order;
        self.set_grouping(grouping);
    }

    pub(super) fn set_grouping(&mut self, grouping: Grouping) {
        self.step();
        self.view.grouping = grouping;
        self.show(self.same_place());
    }

    pub(super) fn fold(&mut self, heading: String) {
        flip(&mut self.view.folded, heading);
        self.view.commit = None;
        self.show(Target::Same);
    }

    pub(super) fn toggle_row(&mut self, address: Address) {
        flip(&mut self.view.toggled, address);
        self.show(Target::Same);
    }

    /// What is opened is also brought into view.
    pub(super) fn toggle_cursor_row(&mut self) {
        match self.cursor_in_view().cloned() {
            Some(address) => {
                flip(&mut self.view.toggled, address.clone());
                self.show(Target::Step(Some(address), 0));
            }
            None => self.move_cursor(0),
        }
    }

    pub(super) fn toggle_all(&mut self) {
        self.view.all_open ^= true;
        self.view.toggled.clear();
        self.show(Target::Same);
    }

    pub(super) fn jump_to(&mut self, address: Address) {
        self.step();
        self.view.commit = Some(address.clone());
        self.show(Target::Step(Some(address), 0));
    }

    /// Within the window the move is made at once, so that the next key acts on the right row.
    pub(super) fn move_cursor(&mut self, mut steps: i32) {
        // After scrolling, the cursor starts again from what is in view.
        let first_seen = self
            .list
            .seen
            .as_ref()
            .and_then(|seen| seen.commits.first());
        if self.cursor_in_view().is_none() && first_seen.is_some() && steps.unsigned_abs() <= 1 {
            (self.list.cursor, steps) = (first_seen.cloned(), 0);
        }
        let list = &mut self.list;
        let rows: Vec<_> = rows(&list.window)
            .map(|(item, row)| (item, &row.address))
            .collect();
        let to = match rows
            .iter()
            .position(|&(_, address)| Some(address) == list.cursor.as_ref())
        {
            Some(from) => from.checked_add_signed(steps as isize),
            None => (list.cursor.is_none() && list.window.start == 0 && steps.unsigned_abs() <= 1)
                .then_some(0),
        };
        let is_current = self.summary.query == self.view.query;
        match to.and_then(|to| rows.get(to)).filter(|_| is_current) {
            Some(&(item, address)) => {
                list.cursor = Some(address.clone());
                Rc::make_mut(&mut list.window).scroll = Scroll::Focus(item);
                list.revision += 1;
                list.seen = None;
            }
            None => self.show(Target::Step(self.list.cursor.clone(), steps)),
        }
    }

    pub(super) fn on_cursor(&mut self, action: fn(&Row) -> Action) {
        match self
            .cursor_in_view()
            .and_then(|address| self.list.row(address))
        {
            Some(row) => self.act(action(row)),
            // A key never changes a row that can't be seen.
            None => self.move_cursor(0),
        }
    }
}
