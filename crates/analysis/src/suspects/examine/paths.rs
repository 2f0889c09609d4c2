//! The signals of the paths that a commit changes.

use xxhash_rust::xxh3::xxh3_64;

use super::{Examiner, Notes, is_test_code, wording::Field};
use crate::suspects::{clues::Clues, files::FilePath, signal::Signal};

/// A commit with more than this is an import or a reformatting, and its other paths say no more.
const MOST_PATHS: usize = 20_000;

/// A path as the commit spells it, and as it is compared.
type Changed<'a> = (&'a str, FilePath);

pub fn examine(paths: &[&str], examiner: &Examiner, notes: &mut Notes) {
    let (clues, vocabulary) = (&examiner.clues, &examiner.vocabulary);
    let paths = paths.iter().take(MOST_PATHS);
    let changed: Vec<_> = paths.map(|&path| (path, FilePath::new(path))).collect();
    note_files(&changed, clues, notes);
    note_traits(&changed, clues, notes);

    let bare = (changed.iter())
        .filter(|(_, file)| !is_test_code(file, clues))
        .map(|(path, _)| path.rsplit_once('.').map_or(*path, |halves| halves.0));
    let tally = vocabulary.tally(bare.clone());
    vocabulary.note(Field::Paths, &tally, notes);
    vocabulary.note_kin(Signal::PathKin, bare, &tally, notes);

    if clues.names_test {
        let sources = changed.iter().filter(|(_, file)| file.is_product());
        notes.sources = sources.map(|(path, _)| xxh3_64(path.as_bytes())).collect();
    }
}

fn note_files(changed: &[Changed], clues: &Clues, notes: &mut Notes) {
    let code = changed.iter().filter(|(_, file)| !file.is_prose()).count();
    let (main_file, focus) = (clues.main_file(), (code.max(1) as f32).sqrt().recip());
    let has_product = changed.iter().any(|(_, file)| file.is_product());
    for (path, changed) in changed {
        let mut note = |signal, id, strength| {
            let spot = notes.file(path);
            notes.hit(signal, id, strength, Some(spot));
        };
        let is_code = !is_test_code(changed, clues);
        for (id, _, file) in clues.files.iter() {
            let agreement = file.about.path.agreement(changed);
            let is_failing_test = agreement.file && changed.is_test();
            for (signal, id, share, holds) in [
                (Signal::File, id, 1.0, is_code && agreement.file),
                (Signal::Focus, id, focus, is_code && agreement.file),
                (Signal::FileName, id, 1.0, is_code && agreement.name),
                (
                    Signal::MainFile,
                    id,
                    1.0,
                    is_code && agreement.name && Some(id) == main_file,
                ),
                (Signal::Folder, id, 1.0, is_code && agreement.folder),
                (Signal::TestFile, 0, 1.0, is_failing_test),
                (
                    Signal::TestFileAndProduct,
                    0,
                    1.0,
                    is_failing_test && has_product,
                ),
            ] {
                if holds {
                    note(signal, id, share * file.weight);
                }
            }
        }
        if let Some((id, stem)) = clues.stems.find(&changed.stem()).filter(|_| is_code) {
            note(Signal::Stem, id, stem.weight);
        }
    }
}

fn note_traits(changed: &[Changed], clues: &Clues, notes: &mut Notes) {
    let files = || changed.iter().map(|(_, file)| file);
    let speaks_it = |file: &FilePath| {
        file.language()
            .is_some_and(|it| clues.languages.contains(&it))
    };
    notes.shows(
        Signal::OtherLanguage,
        !clues.languages.is_empty() && !files().any(speaks_it),
    );
    let has_product = files().any(FilePath::is_product);
    notes.shows(Signal::NoProduct, !has_product);
    notes.shows(
        Signal::ProductAndTests,
        has_product && files().any(FilePath::is_test),
    );

    let code: Vec<_> = files().filter(|file| !file.is_prose()).collect();
    let many = (code.len() as f32).ln_1p() - 1.0;
    notes.hit(Signal::ManyFiles, 0, many, None);
    if clues.lacks_something {
        notes.hit(Signal::ManyFilesForLack, 0, many, None);
    }
    let only = |test: fn(&FilePath) -> bool| !code.is_empty() && code.iter().all(|file| test(file));
    notes.shows(Signal::NoCode, code.is_empty());
    notes.shows(
        Signal::OnlyTests,
        only(FilePath::is_test) && !clues.names_test,
    );
    notes.shows(Signal::OnlyBuild, only(FilePath::is_build_file));
    let build_file = changed.iter().find(|(_, file)| file.is_build_file());
    if let Some((path, _)) = build_file.filter(|_| clues.setup_line.is_some()) {
        let spot = notes.file(path);
        notes.hit(Signal::BuildForSetup, 0, 1.0, Some(spot));
        notes.shows(Signal::OnlyBuildForSetup, only(FilePath::is_build_file));
    }
}
