//! The reader's marks and a sender's, which rows they are on, and what an edit of a row does to them.

use std::{collections::BTreeMap, mem};

use model::{Address, Fingerprint, Kind, Mark, MarkEdit, MarkList, fold};

use super::{Engine, Stage};
use crate::{
    store::{CommitIndex, Store},
    timeline::Timeline,
};

#[derive(Default)]
pub struct Marks {
    own: BTreeMap<Address, Mark>,
    sent: MarkList,
    on_rows: BTreeMap<CommitIndex, RowMarks>,
}

/// A row can have several marks of each sort: its commit may have been marked under a short hash
/// and under a long one, or it may be two marked commits that were joined.
#[derive(Default)]
pub struct RowMarks {
    pub own: MarkList,
    pub sent: MarkList,
}

/// An edit to make in storage too.
pub struct StoredEdit {
    pub address: Address,
    pub edit: MarkEdit,
    /// The files that the commit is in.
    pub files: Vec<Fingerprint>,
}

/// Several marks as a row shows them.
pub fn merged(marks: &[(Address, Mark)]) -> Mark {
    let mut all = Mark::default();
    marks.iter().for_each(|(_, mark)| all.add(mark));
    all
}

impl Marks {
    /// Finds each mark's row, and tells the timeline what `is:starred`, `is:reviewed` and `note:` need.
    pub fn place(&mut self, store: &Store, timeline: &mut Timeline) {
        for row in mem::take(&mut self.on_rows).into_keys() {
            if let Some(kinds) = timeline.kinds.get_mut(row.index()) {
                kinds.set(Kind::Starred, false);
                kinds.set(Kind::Reviewed, false);
            }
        }
        for (address, mark) in &self.own {
            for row in timeline.rows_holding(store, address) {
                self.on_rows
                    .entry(row)
                    .or_default()
                    .own
                    .push((address.clone(), mark.clone()));
            }
        }
        for sent in &self.sent {
            for row in timeline.rows_holding(store, &sent.0) {
                self.on_rows.entry(row).or_default().sent.push(sent.clone());
            }
        }
        timeline.notes.clear();
        for (&row, marks) in &self.on_rows {
            let mut all = merged(&marks.own);
            all.add(&merged(&marks.sent));
            timeline.kinds[row.index()].set(Kind::Starred, all.starred);
            timeline.kinds[row.index()].set(Kind::Reviewed, all.reviewed);
            if !all.note.is_empty() {
                timeline.notes.insert(row, fold(&all.note));
            }
        }
    }

    pub fn own_count(&self) -> usize {
        self.own.len()
    }

    pub fn own_on(&self, row: CommitIndex) -> Mark {
        self.on_rows
            .get(&row)
            .map(|marks| merged(&marks.own))
            .unwrap_or_default()
    }

    pub fn sent_on(&self, row: CommitIndex) -> Mark {
        self.on_rows
            .get(&row)
            .map(|marks| merged(&marks.sent))
            .unwrap_or_default()
    }

    /// In the store's order.
    pub fn on_rows(&self) -> impl Iterator<Item = (CommitIndex, &RowMarks)> {
        self.on_rows.iter().map(|(&row, marks)| (row, marks))
    }
}

impl Engine {
    pub fn set_own_marks(&mut self, marks: impl IntoIterator<Item = (Address, Mark)>) {
        let marks = marks.into_iter().collect();
        if self.marks.own != marks {
            self.marks.own = marks;
            self.stale.add(&[Stage::Marks]);
        }
    }

    pub fn set_sent_marks(&mut self, marks: MarkList) {
        if self.marks.sent != marks {
            self.marks.sent = marks;
            self.stale.add(&[Stage::Marks]);
        }
    }

    pub fn keep_sent_marks(&mut self) -> Vec<StoredEdit> {
        let sent = mem::take(&mut self.marks.sent);
        self.add_marks(sent)
    }

    /// Adds these to the reader's own, each at its address, and replaces nothing.
    pub fn add_marks(&mut self, marks: MarkList) -> Vec<StoredEdit> {
        self.refresh_rows();
        self.stale.add(&[Stage::Marks]);
        let add = |(address, mark): (Address, Mark)| {
            let row = self.timeline.rows_holding(&self.store, &address).pop();
            let known = row.map(|row| self.marks.own_on(row)).unwrap_or_default();
            // The reader's own note comes back from a link or a saved file with any secret masked.
            let new = mark.without(&known).without(&known.masked());
            self.apply(self.lasting(address), MarkEdit::Add(new), row)
        };
        marks.into_iter().map(add).collect()
    }

    /// The matches that are ticked, or those that aren't.
    pub fn matches_with_tick(&mut self, is_ticked: bool) -> Vec<Address> {
        self.finish_search();
        let rows = self
            .search
            .found
            .iter()
            .filter(|&&row| self.marks.own_on(row).reviewed == is_ticked);
        rows.map(|&row| self.store.entry(row).address()).collect()
    }

    pub fn edit_mark(&mut self, address: Address, edit: MarkEdit) -> Vec<StoredEdit> {
        self.edit_marks([address], &edit)
    }

    /// Makes the same edit to the row of each address.
    pub fn edit_marks(
        &mut self,
        addresses: impl IntoIterator<Item = Address>,
        edit: &MarkEdit,
    ) -> Vec<StoredEdit> {
        self.refresh_rows();
        self.stale.add(&[Stage::Marks]);
        addresses
            .into_iter()
            .flat_map(|address| self.edit_row(address, edit.clone()))
            .collect()
    }

    fn edit_row(&mut self, address: Address, edit: MarkEdit) -> Vec<StoredEdit> {
        let row = self.timeline.find_or_scan(&self.store, &address);
        let address = self.lasting(address);
        let on_row = row.and_then(|row| self.marks.on_rows.get(&row));
        let own = on_row.map_or(&[][..], |marks| &marks.own);
        let (edit, of_others) = share_out(edit, &address, own);
        let edits = of_others.into_iter().chain([(address, edit)]);
        edits
            .map(|(address, edit)| self.apply(address, edit, row))
            .collect()
    }

    /// Edits that change no mark, but record that it is in the loaded files too. A mark is forgotten
    /// only with the last file that it is known to be in.
    pub fn marks_in_files(&self) -> Vec<StoredEdit> {
        let of_row = |(row, marks): (CommitIndex, &RowMarks)| {
            let unchanged = |(address, _): &(Address, Mark)| StoredEdit {
                address: address.clone(),
                edit: MarkEdit::Add(Mark::default()),
                files: self.files_with(row),
            };
            marks.own.iter().map(unchanged).collect::<Vec<_>>()
        };
        self.marks.on_rows().flat_map(of_row).collect()
    }

    fn apply(&mut self, address: Address, edit: MarkEdit, row: Option<CommitIndex>) -> StoredEdit {
        let mark = self.marks.own.entry(address.clone()).or_default();
        mark.apply(&edit);
        if mark.is_empty() {
            self.marks.own.remove(&address);
        }
        StoredEdit {
            address,
            edit,
            files: row.map(|row| self.files_with(row)).unwrap_or_default(),
        }
    }

    /// None during a load, when a fingerprint may be incomplete. `marks_in_files` makes up for that.
    fn files_with(&self, row: CommitIndex) -> Vec<Fingerprint> {
        let sources = self
            .timeline
            .sources_of(self.store.entry(row))
            .filter(|_| !self.is_busy);
        sources
            .map(|source| self.store.sources[source].fingerprint)
            .collect()
    }

    pub(super) fn lasting(&self, address: Address) -> Address {
        address
            .place()
            .map_or(address, |place| Address::Place(self.store.lasting(place)))
    }
}

/// Splits an edit of a row into the edit of its own mark, and those of the other marks that it
/// shows. Each of the others keeps the parts of its note that are still in the new text.
fn share_out(
    edit: MarkEdit,
    address: &Address,
    on_row: &[(Address, Mark)],
) -> (MarkEdit, Vec<(Address, MarkEdit)>) {
    let others = on_row.iter().filter(|other| other.0 != *address);
    match edit {
        MarkEdit::Star(false) | MarkEdit::Review(false) => {
            let of_others = others
                .map(|(address, _)| (address.clone(), edit.clone()))
                .collect();
            (edit, of_others)
        }
        MarkEdit::Note { .. } if others.clone().next().is_some() => {
            let mut typed = merged(on_row);
            typed.apply(&edit);
            let (mut rest, mut of_others) = (typed.clone(), Vec::new());
            for (address, other) in others {
                rest = rest.without(other);
                let kept = other.note_in_common(&typed);
                of_others.push((address.clone(), MarkEdit::note(&other.note, &kept)));
            }
            let own = on_row.iter().find(|own| own.0 == *address);
            (
                MarkEdit::note(own.map_or("", |(_, own)| &own.note), &rest.note),
                of_others,
            )
        }
        _ => (edit, Vec::new()),
    }
}
