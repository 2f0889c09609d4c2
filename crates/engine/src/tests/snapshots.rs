//! A library that is put together from a snapshot is like the one that read the files.

use model::FileRef;

use super::*;
use crate::{Restoring, SnapshotError};

fn pieces(engine: &Engine) -> Vec<Vec<u8>> {
    let mut snapshot = engine.library.snapshot().unwrap();
    std::iter::from_fn(|| engine.library.next_piece(&mut snapshot).unwrap()).collect()
}

fn restore(pieces: &[Vec<u8>], files: &[FileRef]) -> Result<Engine, SnapshotError> {
    let (mut engine, mut restoring) = (Engine::default(), Restoring::default());
    pieces.iter().try_for_each(|piece| restoring.push(piece))?;
    engine.library.restore(restoring, files)?;
    Ok(engine)
}

#[test]
fn every_format_looks_and_exports_the_same_from_a_snapshot_alone_and_beside_another_file() {
    let mut compared = 0;
    let inside = |folder| {
        std::fs::read_dir(folder)
            .unwrap()
            .map(|it| it.unwrap().path())
    };
    let paths = inside(testing::fixture("formats"))
        .filter(|path| path.is_dir())
        .flat_map(inside);
    for path in paths.filter(|path| path.extension().is_none_or(|it| it != "snap")) {
        let bytes = std::fs::read(&path).unwrap();
        for texts in [&[&bytes[..]][..], &[&bytes, PAGE.as_bytes()]] {
            let read = &mut Engine::default();
            let files = Vec::from_iter(texts.iter().flat_map(|text| add(read, "file", text).added));
            if files.len() != texts.len() || read.library.snapshot().is_none() {
                continue;
            }
            let restored = &mut restore(&pieces(read), &files).unwrap();
            for view in [all_open(), query("e -is:revert")] {
                let [read, restored] = [&mut *read, restored].map(|engine| {
                    let shown = look(engine, view.clone(), Target::Top);
                    (shown, Style::ALL.map(|style| exported(engine, style)))
                });
                assert_eq!(read, restored, "{}", path.display());
            }
            compared += 1;
        }
    }
    assert!(compared > 40, "only {compared} were compared");
}

#[test]
fn a_snapshot_is_refused_when_it_is_cut_short_or_of_other_files() {
    let engine = &mut Engine::default();
    let files = add(engine, "page", PAGE).added;
    let whole = pieces(engine);
    let other = add(engine, "log", git_log(&[("a1", 1, "First")])).added;
    assert_eq!(restore(&whole, &other).err(), Some(SnapshotError::Outdated));
    for length in 0..whole[0].len() {
        let cut = restore(&[whole[0][..length].into()], &files);
        assert_eq!(cut.err(), Some(SnapshotError::Damaged));
    }
}

#[test]
fn a_snapshot_is_given_up_when_the_files_change() {
    let engine = &mut engine(&[("page", PAGE)]);
    let mut snapshot = engine.library.snapshot().unwrap();
    add(engine, "log", git_log(&[("a1", 1, "First")]));
    assert_eq!(
        engine.library.next_piece(&mut snapshot),
        Err(SnapshotError::Outdated)
    );
}
