//! How the rows are arranged, which of them are open, and the keys that act on the cursor's row.

use model::{Address, Grouping, MarkEdit, Order};
use protocol::{FileOf, Heading, OpenFile, Row, Target, Zoom};

use super::{Dialog, DiffAction, FailureAction, List, ListAction, MarkAction};
use crate::state::{Shared, flip};

/// What is not a part of the view, and so of no link.
#[derive(Default)]
pub struct Rows {
    lengthened: Vec<Address>,
    open_files: Vec<OpenFile>,
    zoom: Option<Zoom>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RowAction {
    SetOrder(Order),
    SetGrouping(Grouping),
    /// Folds the heading if it is drawn open, and else opens it.
    Fold(Heading),
    Toggle(Address),
    ToggleAll,
    ShowMore(Address),
    Zoom(Zoom),
    JumpToBar(u8),
    JumpTo(Address),
    AtCursor(RowKey),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowKey {
    Toggle,
    Star,
    Review,
    RuleOut,
    Note,
}

impl Rows {
    pub fn lengthened(&self) -> &[Address] {
        &self.lengthened
    }

    pub fn open_files(&self) -> &[OpenFile] {
        &self.open_files
    }

    pub fn zoom(&self) -> Option<&Zoom> {
        self.zoom.as_ref()
    }

    pub fn reset_zoom(&mut self) {
        self.zoom = None;
    }

    pub fn act(&mut self, action: RowAction, list: &List, shared: &mut Shared) {
        let view = &mut shared.view;
        match action {
            RowAction::SetOrder(order) => {
                // Days are the natural headings of a list in date order, and files those of one in file order.
                let grouping = match (view.order.is_by_date(), order.is_by_date(), view.grouping) {
                    (false, true, Grouping::File) => Grouping::Day,
                    (true, false, Grouping::Day) => Grouping::File,
                    (.., grouping) => grouping,
                };
                view.order = order;
                return shared.then(RowAction::SetGrouping(grouping));
            }
            RowAction::SetGrouping(grouping) => {
                view.grouping = grouping;
                shared.step();
                return shared.show(list.same_place());
            }
            RowAction::Fold(heading) => {
                view.folded.retain(|key| *key != heading.key);
                view.unfolded.retain(|key| *key != heading.key);
                match (heading.folded, heading.starts_folded) {
                    (false, false) => view.folded.push(heading.key),
                    (true, true) => view.unfolded.push(heading.key),
                    _ => {}
                }
                view.commit = None;
            }
            RowAction::Toggle(address) => flip(&mut view.toggled, address),
            RowAction::ToggleAll => {
                (view.all_open, view.toggled) = (!view.all_open, Vec::new());
                return shared.show(list.same_place());
            }
            RowAction::ShowMore(address) => self.lengthened.push(address),
            RowAction::Zoom(zoom) => self.zoom = Some(zoom),
            RowAction::JumpToBar(bar) => {
                shared.step();
                shared.history.count_move();
                return shared.show(Target::Bar(bar));
            }
            RowAction::JumpTo(address) => {
                view.commit = Some(address.clone());
                shared.step();
                return shared.show(Target::Step(Some(address), 0));
            }
            RowAction::AtCursor(RowKey::RuleOut) if shared.summary.verdict.is_none() => return,
            RowAction::AtCursor(key) => {
                return match list.cursor_in_view().and_then(|cursor| list.row(cursor)) {
                    Some(row) => press(key, row, shared),
                    // A key never changes a row that can't be seen. It brings the cursor into view instead.
                    None => shared.then(ListAction::MoveCursor(0)),
                };
            }
        }
        shared.show(Target::Same);
    }

    pub fn act_on_diff(&mut self, action: DiffAction, list: &List, shared: &mut Shared) {
        if let DiffAction::Show(FileOf { commit, .. }, _) = &action {
            if !shared.view.is_open(commit, true) {
                flip(&mut shared.view.toggled, commit.clone());
            }
            if list.row(commit).is_none() {
                shared.then(RowAction::JumpTo(commit.clone()));
            }
        }
        action.apply(&mut self.open_files);
        shared.show(Target::Same);
    }
}

fn press(key: RowKey, row: &Row, shared: &mut Shared) {
    let (address, mark) = (row.address.clone(), &row.mark);
    match key {
        RowKey::Toggle => {
            flip(&mut shared.view.toggled, address.clone());
            shared.show(Target::Step(Some(address), 0));
        }
        RowKey::Star => shared.then(MarkAction::Edit(address, MarkEdit::Star(!mark.starred))),
        RowKey::Review => shared.then(MarkAction::Edit(address, MarkEdit::Review(!mark.reviewed))),
        RowKey::RuleOut => shared.then(FailureAction::flip_ruling(row)),
        RowKey::Note => shared.then(Dialog::note(row)),
    }
}
