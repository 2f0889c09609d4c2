//! Feeds the loaded commits to the ranker, a few at a time.

use std::rc::Rc;

use analysis::suspects::{self, Cause, Change, Inquest, Round};
use import::run::Diagnosis;
use model::{
    Kind,
    diff::{ChangeKind, Diff},
};

use crate::{
    library::Library,
    store::{CommitIndex, Entry},
};

/// At most this much of a commit's diff is read, since the work can pause only between commits.
const DIFF_BYTES: usize = 4 << 20;

pub struct Examining {
    diagnosis: Rc<Diagnosis>,
    /// `None` once the work is done.
    inquest: Option<Inquest>,
    /// Some row has paths. A merge without any is then known to change nothing by itself.
    knows_paths: bool,
    /// How often `work` has been called.
    pub steps: u32,
    /// Some commit seems to add every file, and is ranked by its message alone.
    pub has_whole_tree: bool,
}

impl Examining {
    /// `ranked` has the indexes of the failures to explain, and `rows` are newest first.
    pub fn new(
        diagnosis: Rc<Diagnosis>,
        ranked: &[usize],
        rows: &[CommitIndex],
        library: &Library,
    ) -> Self {
        let has_paths = |&row: &CommitIndex| library.store.entry(row).paths().next().is_some();
        Self {
            inquest: Some(Inquest::new(&diagnosis, ranked)),
            diagnosis,
            knows_paths: rows.iter().any(has_paths),
            steps: 0,
            has_whole_tree: false,
        }
    }

    /// Works for as long as `has_time` allows, and gives the causes at the end.
    pub fn work(
        &mut self,
        rows: &[CommitIndex],
        library: &Library,
        mut has_time: impl FnMut() -> bool,
    ) -> Option<Vec<Cause>> {
        self.steps = self.steps.saturating_add(1);
        loop {
            let inquest = self.inquest.as_mut()?;
            while let Some(&row) = rows.get(inquest.count()) {
                let is_candidate = !library.timeline.kinds[row.index()].contains(Kind::Reverted);
                let (entry, is_oldest) =
                    (library.store.entry(row), inquest.count() + 1 == rows.len());
                let mut change = change(entry, self.knows_paths);
                if adds_whole_tree(entry, &change, is_oldest) {
                    (change.paths, change.diff, self.has_whole_tree) = (None, None, true);
                }
                inquest.add(&change, is_candidate);
                if !has_time() {
                    return None;
                }
            }
            match self.inquest.take()?.finish(&self.diagnosis) {
                Round::Again(next) => self.inquest = Some(next),
                Round::Done(causes) => return Some(causes),
            }
        }
    }
}

fn change(entry: Entry<'_>, knows_paths: bool) -> Change<'_> {
    let paths: Vec<_> = entry.paths().collect();
    let are_known = !paths.is_empty() || knows_paths && entry.shows(Kind::Merge);
    Change {
        message: entry.message(),
        paths: are_known.then_some(paths),
        diff: entry.diff().map(|diff| diff.text_up_to(DIFF_BYTES).into()),
    }
}

fn adds_whole_tree(entry: Entry, change: &Change, is_oldest: bool) -> bool {
    let only_adds = |diff: &Diff| {
        diff.sections()
            .iter()
            .all(|file| file.change.kind == ChangeKind::Added)
    };
    let paths = change.paths.as_deref().unwrap_or_default();
    !(entry.source().is_from_git || entry.source().is_from_repository())
        && suspects::seems_whole_tree(paths, entry.diff().map(only_adds), is_oldest)
}
