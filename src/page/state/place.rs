//! The reader's place: which commit is being read, so that it stays in view when the list changes.

use model::Address;
use protocol::Target;

use super::{Opening, State};

/// What the list has on the screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seen {
    /// Top first.
    pub commits: Vec<Address>,
    /// The first and last bar of the overview that they fall in.
    pub bars: Option<(u8, u8)>,
    pub is_scrolled: bool,
}

impl State {
    /// The cursor, unless it has been scrolled out of sight.
    pub(super) fn cursor_in_view(&self) -> Option<&Address> {
        self.list
            .cursor
            .as_ref()
            .filter(|cursor| match &self.list.seen {
                Some(seen) => seen.commits.contains(cursor),
                None => self.list.row(cursor).is_some(),
            })
    }

    /// `None` at the top of a list in which the reader has chosen nothing.
    pub(super) fn reading(&self) -> Option<Address> {
        let first = || {
            self.list
                .seen
                .as_ref()
                .filter(|seen| seen.is_scrolled)?
                .commits
                .first()
        };
        self.cursor_in_view().or_else(first).cloned()
    }

    /// For a change of the list that isn't to move the reader.
    pub(super) fn same_place(&self) -> Target {
        self.reading().map_or(Target::Top, Target::Near)
    }

    pub(super) fn see(&mut self, seen: Seen) {
        self.list.bars_in_view = seen.bars;
        self.list.seen = Some(seen);
    }

    /// Puts the place in the tab's history, for Back and a reload. While a link is opening, the
    /// place that is there has yet to be reached.
    pub(super) fn note_place(&mut self) {
        if !matches!(self.opening, Opening::Loading(_)) {
            self.history.place = self.reading();
        }
    }
}
