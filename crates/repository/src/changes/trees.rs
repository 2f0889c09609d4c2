//! Finds the files that differ between two trees.

use std::{
    cell::{Cell, RefCell},
    ops::ControlFlow,
    rc::Rc,
};

use gix_diff::tree::{Recorder, State, Visit, recorder, visit};
use gix_hash::{ObjectId, oid};
use gix_object::{Data, Kind, TreeRefIter, bstr::BStr};

use super::{Change, Side};
use crate::{objects::Objects, trouble::Trouble};

/// Trees that hold each other many times can name more files than any disk has. This is room for about a million.
const MOST_BYTES: usize = 200 << 20;
/// About the memory that a change takes, besides its path.
const CHANGE_BYTES: usize = 120;

/// In order of path. `old` is `None` for a root commit.
pub fn compare(
    objects: &mut Objects,
    old: Option<ObjectId>,
    new: ObjectId,
) -> Result<Vec<Change>, Trouble> {
    let old = old.map_or(Ok(Rc::default()), |id| tree(objects, &id))?;
    let new = tree(objects, &new)?;
    let [old, new] = [&old, &new].map(|data| TreeRefIter::from_bytes(data, objects.hash));
    let (trees, mut limited) = (
        Trees(RefCell::new(objects), Cell::new(Trouble::Damaged)),
        Limited::default(),
    );
    match gix_diff::tree(old, new, State::default(), &trees, &mut limited) {
        Ok(()) => {}
        Err(gix_diff::tree::Error::Cancelled) => return Err(Trouble::TooLarge),
        Err(gix_diff::tree::Error::Failure(_)) => return Err(trees.1.get()),
    }
    let mut changes: Vec<_> = limited
        .recorder
        .records
        .into_iter()
        .filter_map(of_file)
        .collect();
    changes.sort_by(|one, other| one.latest().path.cmp(&other.latest().path));
    Ok(changes)
}

/// git knows the empty tree without storing it.
fn tree(objects: &mut Objects, id: &oid) -> Result<Rc<Vec<u8>>, Trouble> {
    match id.is_empty_tree() {
        true => Ok(Rc::default()),
        false => objects.find_as(Kind::Tree, id),
    }
}

/// `None` for a folder, and for a change of mode that git takes no notice of, such as from 100664 to 100644.
fn of_file(change: recorder::Change) -> Option<Change> {
    use recorder::Change::{Addition, Deletion, Modification};
    let side = |path, mode: gix_object::tree::EntryMode, id| {
        let kind = mode.kind();
        mode.is_no_tree().then_some(Side { path, kind, id })
    };
    match change {
        Addition {
            entry_mode,
            oid,
            path,
            ..
        } => side(path, entry_mode, oid).map(Change::Added),
        Deletion {
            entry_mode,
            oid,
            path,
            ..
        } => side(path, entry_mode, oid).map(Change::Deleted),
        Modification {
            previous_entry_mode,
            previous_oid,
            entry_mode,
            oid,
            path,
        } => {
            let old = side(path.clone(), previous_entry_mode, previous_oid)?;
            let new = side(path, entry_mode, oid)?;
            (old != new).then_some(Change::Modified(old, new))
        }
    }
}

/// Gives gitoxide the trees that it asks for, and remembers why one couldn't be given.
struct Trees<'a>(RefCell<&'a mut Objects>, Cell<Trouble>);

impl gix_object::Find for Trees<'_> {
    fn try_find<'a>(
        &self,
        id: &oid,
        buffer: &'a mut Vec<u8>,
    ) -> gix_error::Result<Option<Data<'a>>> {
        let found = tree(&mut self.0.borrow_mut(), id).inspect_err(|&trouble| self.1.set(trouble));
        Ok(found.ok().map(|data| {
            buffer.clone_from(&data);
            Data::new(buffer, Kind::Tree, id.kind())
        }))
    }
}

/// Records changes until they pass `MOST_BYTES`.
#[derive(Default)]
struct Limited {
    recorder: Recorder,
    bytes: usize,
}

impl Visit for Limited {
    fn pop_front_tracked_path_and_set_current(&mut self) {
        self.recorder.pop_front_tracked_path_and_set_current();
    }

    fn push_back_tracked_path_component(&mut self, component: &BStr) {
        self.recorder.push_back_tracked_path_component(component);
    }

    fn push_path_component(&mut self, component: &BStr) {
        self.recorder.push_path_component(component);
    }

    fn pop_path_component(&mut self) {
        self.recorder.pop_path_component();
    }

    fn visit(&mut self, change: visit::Change) -> visit::Action {
        self.bytes += CHANGE_BYTES + self.recorder.path().len();
        match self.bytes > MOST_BYTES {
            true => ControlFlow::Break(()),
            false => self.recorder.visit(change),
        }
    }
}
