//! The user's own marks and those that came in a link: which rows they are on, and how a row's
//! marks are edited.

use std::{collections::BTreeMap, mem};

use model::{Address, Fingerprint, Kind, Mark, MarkEdit, MarkList, fold};

use super::Library;
use crate::{
    memo::{Memo, Revision, Tracked},
    store::{CommitIndex, Store},
    timeline::Timeline,
};

#[derive(Default)]
pub struct Marks {
    own: Tracked<BTreeMap<Address, Mark>>,
    sent: Tracked<MarkList>,
    /// What `on_rows` was made from: the rows, and both sorts of mark.
    placed: Memo<[Revision; 3]>,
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
fn merged(marks: &[(Address, Mark)]) -> Mark {
    let mut all = Mark::default();
    marks.iter().for_each(|(_, mark)| all.add(mark));
    all
}

impl Marks {
    pub fn set_own(&mut self, marks: impl IntoIterator<Item = (Address, Mark)>) {
        self.own.set(marks.into_iter().collect());
    }

    pub fn set_sent(&mut self, marks: MarkList) {
        self.sent.set(marks);
    }

    pub fn take_sent(&mut self) -> MarkList {
        mem::take(self.sent.edit())
    }

    /// Advances each time that the marks are placed on the rows.
    pub(super) fn revision(&self) -> Revision {
        self.placed.revision()
    }

    /// Finds each mark's row, and tells the timeline what `is:starred`, `is:reviewed` and `note:` need.
    pub(super) fn place(&mut self, store: &Store, timeline: &mut Timeline, rows: Revision) {
        let inputs = [rows, self.own.revision(), self.sent.revision()];
        if !self.placed.update(inputs) {
            return;
        }
        for row in mem::take(&mut self.on_rows).into_keys() {
            if let Some(kinds) = timeline.kinds.get_mut(row.index()) {
                kinds.remove(Kind::Starred);
                kinds.remove(Kind::Reviewed);
            }
        }
        for (address, mark) in self.own.iter() {
            for row in timeline.rows_holding(store, address) {
                let on_row = self.on_rows.entry(row).or_default();
                on_row.own.push((address.clone(), mark.clone()));
            }
        }
        for sent in self.sent.iter() {
            for row in timeline.rows_holding(store, &sent.0) {
                self.on_rows.entry(row).or_default().sent.push(sent.clone());
            }
        }
        timeline.notes.clear();
        for (&row, marks) in &self.on_rows {
            let mut all = merged(&marks.own);
            all.add(&merged(&marks.sent));
            Kind::Starred.set_in(&mut timeline.kinds[row.index()], all.starred);
            Kind::Reviewed.set_in(&mut timeline.kinds[row.index()], all.reviewed);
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

/// Edits of the user's own marks. The library must be up to date.
impl Library {
    /// Edits that change no mark, but record which of the loaded files each mark is in. Storage forgets
    /// a mark only when it forgets the last of those files.
    pub fn marks_in_files(&self) -> Vec<StoredEdit> {
        let mut edits = Vec::new();
        for (row, marks) in self.marks.on_rows() {
            edits.extend(marks.own.iter().map(|(address, _)| StoredEdit {
                address: address.clone(),
                edit: MarkEdit::Add(Mark::default()),
                files: self.files_of(row),
            }));
        }
        edits
    }

    /// It gives none during a load, when a fingerprint may be incomplete. `marks_in_files` adds them later.
    fn files_of(&self, row: CommitIndex) -> Vec<Fingerprint> {
        let sources = self.timeline.sources_of(self.store.entry(row));
        let fingerprints = sources.map(|source| self.store.sources[source].fingerprint);
        fingerprints.filter(|_| !self.is_busy).collect()
    }

    /// Adds these, each at its address, and replaces nothing.
    pub(crate) fn add_marks(&mut self, marks: MarkList) -> Vec<StoredEdit> {
        let add = |(address, mark): (Address, Mark)| {
            let row = self.timeline.rows_holding(&self.store, &address).pop();
            let known = row.map(|row| self.marks.own_on(row)).unwrap_or_default();
            // The user's own note may come back in a link or a saved file, with its secrets masked.
            let new = mark.without(&known).without(&known.masked());
            self.apply(self.store.lasting_address(address), MarkEdit::Add(new), row)
        };
        marks.into_iter().map(add).collect()
    }

    pub(crate) fn edit_row(&mut self, address: &Address, edit: MarkEdit) -> Vec<StoredEdit> {
        let row = self.timeline.find_or_scan(&self.store, address);
        let address = self.store.lasting_address(address.clone());
        let on_row = row.and_then(|row| self.marks.on_rows.get(&row));
        let own = on_row.map_or(&[][..], |marks| &marks.own);
        let (edit, of_others) = share_out(edit, &address, own);
        let edits = of_others.into_iter().chain([(address, edit)]);
        edits
            .map(|(address, edit)| self.apply(address, edit, row))
            .collect()
    }

    fn apply(&mut self, address: Address, edit: MarkEdit, row: Option<CommitIndex>) -> StoredEdit {
        let own = self.marks.own.edit();
        let mark = own.entry(address.clone()).or_default();
        mark.apply(&edit);
        if mark.is_empty() {
            own.remove(&address);
        }
        StoredEdit {
            address,
            edit,
            files: row.map(|row| self.files_of(row)).unwrap_or_default(),
        }
    }
}

/// A row can show several marks as one. This splits an edit of the row into an edit of the mark at
/// `address`, and edits of the others. Each of the others keeps the parts of its note that are
/// still in the new text.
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
