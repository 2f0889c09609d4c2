//! The signals of the paths that a commit changes.

use super::{Examiner, Notes};
use crate::suspects::{files::FilePath, signal::Signal};

/// A commit with more than this is an import or a reformatting, and its other paths say no more.
const MOST_PATHS: usize = 20_000;

pub fn examine(paths: &[&str], examiner: &Examiner, notes: &mut Notes) {
    let clues = &examiner.clues;
    let paths = &paths[..paths.len().min(MOST_PATHS)];
    let changed: Vec<_> = paths.iter().map(|path| FilePath::new(path)).collect();
    let code: Vec<_> = changed.iter().filter(|path| !path.is_prose()).collect();
    let (main_file, focus) = (clues.main_file(), (code.len().max(1) as f32).sqrt().recip());

    for (path, changed) in paths.iter().zip(&changed) {
        let mut note = |signal, id, strength| {
            let spot = notes.file(path);
            notes.hit(signal, id, strength, Some(spot));
        };
        for (id, _, file) in clues.files.iter() {
            let agreement = file.about.path.agreement(changed);
            if agreement.file {
                note(Signal::File, id, file.weight);
                note(Signal::Focus, id, file.weight * focus);
            }
            if agreement.name {
                note(Signal::FileName, id, file.weight);
            }
            if agreement.name && Some(id) == main_file {
                note(Signal::MainFile, id, file.weight);
            }
            if agreement.folder {
                note(Signal::Folder, id, file.weight);
            }
        }
        if let Some((id, stem)) = clues.stems.find(&changed.stem()) {
            note(Signal::Stem, id, stem.weight);
        }
    }
    let bare = paths
        .iter()
        .map(|path| path.rsplit_once('.').map_or(*path, |halves| halves.0));
    examiner.note_words(
        bare,
        15.0,
        (Signal::PathWords, Some(Signal::PathKin)),
        notes,
    );

    let many = (code.len() as f32).ln_1p() - 1.0;
    notes.hit(Signal::ManyFiles, 0, many, None);
    if clues.lacks_something {
        notes.hit(Signal::ManyFilesForLack, 0, many, None);
    }
    let only = |test: fn(&FilePath) -> bool| !code.is_empty() && code.iter().all(|path| test(path));
    let names_test = clues
        .files
        .iter()
        .any(|(_, _, file)| file.about.path.is_test());
    let is_setup = clues.setup_line.is_some();
    notes.shows(Signal::NoCode, code.is_empty());
    notes.shows(Signal::OnlyTests, only(FilePath::is_test) && !names_test);
    notes.shows(Signal::OnlyBuild, only(FilePath::is_build_file));
    notes.shows(
        Signal::OnlyBuildForSetup,
        is_setup && only(FilePath::is_build_file),
    );
    if let Some(index) = changed
        .iter()
        .position(|path| is_setup && path.is_build_file())
    {
        let spot = notes.file(paths[index]);
        notes.hit(Signal::BuildForSetup, 0, 1.0, Some(spot));
    }
}
