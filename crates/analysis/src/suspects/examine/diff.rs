//! The signals of a commit's diff.

use foldhash::HashSet;
use model::diff::{self, ChangeKind, File, FileChange, LineKind};

use super::{
    Notes, Spot,
    code::Reader,
    edits::{Edit, edits_of, mark_moved},
    is_test_code,
    trail::Trail,
    wording::Vocabulary,
};
use crate::suspects::{
    clues::{ClueId, Clues},
    files::{FilePath, name_of},
    signal::Signal,
};

/// What the commits that have been examined, which are the later ones, did.
#[derive(Default)]
pub struct Later {
    trail: Trail,
    has_removed_missing: bool,
    added_tests: HashSet<ClueId>,
}

pub struct ChangedFile<'a> {
    pub change: FileChange,
    /// The failure's files that it may be.
    pub named: Vec<ClueId>,
    pub edits: Vec<Edit<'a>>,
    pub is_test_code: bool,
    is_product: bool,
    whole: Spot,
}

impl ChangedFile<'_> {
    /// The name under which it could be imported until the commit deleted or renamed it.
    pub fn lost_name(&self) -> Option<(&str, Spot)> {
        let path = match self.change.kind {
            ChangeKind::Deleted => &self.change.path,
            ChangeKind::Renamed => self.change.old_path.as_ref()?,
            _ => return None,
        };
        Some((name_of(path).split('.').next()?, self.whole))
    }
}

pub fn examine(
    text: &str,
    clues: &Clues,
    vocabulary: &Vocabulary,
    later: &mut Later,
    notes: &mut Notes,
) {
    let mut reader = Reader::new(clues, vocabulary);
    let files = diff::files(text).filter_map(|file| open(file, clues, &mut reader, notes));
    let mut files: Vec<_> = files.collect();
    // Moving code can break a build, but seldom changes what it does.
    if clues.kind.has_run() {
        mark_moved(files.iter_mut().map(|file| &mut file.edits).collect());
    }
    for file in &files {
        later.trail.follow(file, clues, notes);
        reader.read_file(file, notes);
    }
    reader.finish(notes);
    note_size(&files, notes);

    notes.shows(Signal::OlderThanRemoval, later.has_removed_missing);
    let later_tests = later.added_tests.len() as f32 / clues.tests.clues.len().max(1) as f32;
    notes.hit(Signal::OlderThanTest, 0, later_tests, None);
    later.has_removed_missing |= notes.clues_of(Signal::RemovesMissing).next().is_some();
    later.added_tests.extend(notes.clues_of(Signal::AddsTest));
}

/// Gives the reader the file's unchanged lines, and keeps its changed ones. Prose has none that count.
fn open<'a>(
    file: File<'a>,
    clues: &Clues,
    reader: &mut Reader,
    notes: &mut Notes,
) -> Option<ChangedFile<'a>> {
    let path = FilePath::new(&file.change.path);
    let named = (clues.files.iter()).filter(|(_, _, file)| file.about.path.agreement(&path).name);
    let named: Vec<_> = named.map(|(id, ..)| id).collect();
    let is_test_code = is_test_code(&path, clues);
    if path.is_changelog() && !is_test_code {
        let whole = notes.file(&file.change.path);
        let lines = file.hunks().flat_map(|hunk| hunk.lines());
        for line in lines.filter(|line| line.kind == LineKind::Added) {
            reader.read_changelog(line.text, whole.at(line.new.unwrap_or(1), false));
        }
    }
    if path.is_prose() && named.is_empty() && !is_test_code {
        return None;
    }
    let whole = notes.file(&file.change.path);
    let edits = edits_of(&file, whole, |text, spot| {
        if !is_test_code {
            reader.read_context(text, spot, notes);
        }
    });
    Some(ChangedFile {
        change: file.change,
        named,
        edits,
        is_test_code,
        is_product: path.is_product(),
        whole,
    })
}

fn note_size(files: &[ChangedFile], notes: &mut Notes) {
    let mut product = files.iter().filter(|file| file.is_product).peekable();
    let has_product = product.peek().is_some();
    let mut counts = [0.0_f32; 2];
    for edit in product
        .flat_map(|file| &file.edits)
        .filter(|edit| edit.has_effect())
    {
        counts[usize::from(edit.spot.is_removal)] += 1.0;
    }
    for (signal, count) in [Signal::LinesAdded, Signal::LinesRemoved]
        .into_iter()
        .zip(counts)
    {
        notes.hit(signal, 0, count.ln_1p() / 3.0, None);
    }
    notes.shows(Signal::NoEffect, has_product && counts == [0.0; 2]);
}
