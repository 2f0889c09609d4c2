//! Reads files, folders and standard input into the engine.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::complain;
use crate::{
    engine::Engine,
    model::{Notice, Problem, Severity},
    protocol::{Incoming, Showing},
};

/// Reports every notice, and returns whether all the files could be read.
pub fn load(engine: &mut Engine, paths: &[PathBuf]) -> bool {
    let standard_input = [PathBuf::from("-")];
    let mut all_were_read = true;
    let mut saved = Vec::new();
    for path in if paths.is_empty() {
        &standard_input
    } else {
        paths
    } {
        for path in files_in(path) {
            let notices = match open(&path) {
                Ok((name, size, reader)) => {
                    let mut load = engine.begin(Incoming { name, url: None }, size);
                    let reading = each_piece(reader, |piece| engine.feed(&mut load, piece));
                    let loaded = engine.finish(load, reading);
                    saved.extend(loaded.link);
                    loaded.notices
                }
                Err(error) => vec![unreadable(error).about(path.to_string_lossy())],
            };
            all_were_read &= notices
                .iter()
                .all(|notice| notice.problem.severity != Severity::Error);
            notices
                .iter()
                .map(Notice::to_string)
                .for_each(|notice| _ = complain(&notice));
        }
    }
    // A saved file's corrections and marks are a part of its commits; its filter is not.
    let mut view = engine.view().clone();
    view.corrections
        .extend(saved.iter().flat_map(|link| link.view.corrections.clone()));
    engine.show(Showing {
        view,
        ..Showing::default()
    });
    engine.settle();
    engine.add_marks(saved.into_iter().flat_map(|link| link.marks).collect());
    all_were_read
}

/// A folder's files by name, without hidden ones. Anything else stands for itself.
fn files_in(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown);
    // What can't be listed is kept, so that opening it gives the notice.
    let paths = entries.filter_map(|entry| match entry {
        Ok(entry) => Some(entry.into_path()).filter(|path| !path.is_dir()),
        Err(error) => error.path().map(Into::into),
    });
    let files: Vec<_> = paths.collect();
    if files.is_empty() {
        complain(&format!("{}: This folder has no files.", path.display()));
    }
    files
}

fn open(path: &Path) -> io::Result<(String, u64, Box<dyn Read>)> {
    if path == Path::new("-") {
        return Ok(("standard input".into(), 0, Box::new(io::stdin())));
    }
    let file = File::open(path)?;
    Ok((
        path.to_string_lossy().into(),
        file.metadata()?.len(),
        Box::new(file),
    ))
}

fn each_piece(
    reader: impl Read,
    mut take: impl FnMut(&[u8]) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let mut reader = BufReader::with_capacity(256 << 10, reader);
    loop {
        let piece = reader.fill_buf().map_err(unreadable)?;
        let length = piece.len();
        if length == 0 {
            return Ok(());
        }
        take(piece)?;
        reader.consume(length);
    }
}

fn unreadable(error: io::Error) -> Problem {
    Problem::error(format!("It can't be read: {error}."))
}
