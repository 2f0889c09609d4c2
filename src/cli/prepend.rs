//! `list --prepend`: adds the release notes to a changelog. The file changes in one step, or not at all.

use std::{
    fs::{self, Metadata},
    io::{self, Write},
    path::{Path, PathBuf},
};

use engine::{ChangelogError, Engine, Outcome};
use model::{Aside, Style, View, counted};

use super::{NO_MATCHES, arguments::Selection, complain, git::Detail, with_engine};

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("--prepend adds release notes, so it takes no other --format.")]
    OtherStyle,
    #[error("Some of the commits couldn't be read.")]
    UnreadInput,
    #[error("It is not a regular file.")]
    NotAFile,
    #[error("It is read-only.")]
    ReadOnly,
    #[error("It is not UTF-8 text.")]
    NotText,
    #[error(transparent)]
    Notes(#[from] ChangelogError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub fn run(
    selection: Selection,
    style: Style,
    in_notes: Vec<Aside>,
    path: &Path,
) -> io::Result<u8> {
    let name = path.display();
    let refused = |why: Refusal| io::Error::other(format!("{name} was not changed. {why}"));
    if style != Style::Notes {
        return Err(refused(Refusal::OtherStyle));
    }
    with_engine(selection, Detail::Paths, |engine, all_were_read| {
        if !all_were_read {
            return Err(refused(Refusal::UnreadInput));
        }
        engine.show_view(View {
            in_notes,
            ..engine.view().clone()
        });
        let outcomes = prepend(engine, path).map_err(refused)?;
        for outcome in &outcomes {
            complain(&format!("{name} {}.", worded(outcome)));
        }
        Ok(if outcomes.is_empty() { NO_MATCHES } else { 0 })
    })
}

fn worded(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Added { tag, moved: 0 } => format!("now has {tag}"),
        Outcome::Added { tag, moved } => {
            let items = counted(*moved, "item");
            format!("now has {tag}, with {items} moved from “Unreleased”")
        }
        Outcome::AlreadyThere { tag } => format!("already has {tag}, so it was not added again"),
        Outcome::Unreleased { added: 0 } => "already has all that is unreleased".into(),
        Outcome::Unreleased { added } => {
            format!("has {} under “Unreleased”", counted(*added, "new item"))
        }
    }
}

fn prepend(engine: &mut Engine, path: &Path) -> Result<Vec<Outcome>, Refusal> {
    let metadata = match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Err(Refusal::NotAFile),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        found => Some(found?),
    };
    let bytes = match metadata {
        Some(_) => fs::read(path)?,
        None => Vec::new(),
    };
    // UTF-16 without a byte-order mark can be valid UTF-8, but is full of zeros.
    let text = String::from_utf8(bytes).ok();
    let text = text
        .filter(|text| !text.contains('\0'))
        .ok_or(Refusal::NotText)?;
    let addition = engine.add_to_changelog(&text)?;
    if addition.text != text {
        replace(&behind_links(path), &addition.text, metadata)?;
    }
    if let Some(caveat) = &addition.caveat {
        complain(caveat);
    }
    Ok(addition.outcomes)
}

/// The path that a symbolic link leads to, even if no file is there yet. Links that go round in a
/// circle have been refused already, when the file's metadata was read.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}

/// Writes a new file beside the old one, and renames it into the old one's place.
fn replace(path: &Path, text: &str, old: Option<Metadata>) -> Result<(), Refusal> {
    // A rename would succeed even where the file itself may not be written.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(Refusal::ReadOnly);
    }
    let folder = path.parent().unwrap_or(path);
    // Opening the file here gives it the permissions of any new file, and not a temporary one's.
    let mut new = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        keep_owner(new.as_file(), &old);
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    new.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Only the superuser may give a file away. For anyone else it becomes their own, as in an editor.
#[cfg(unix)]
fn keep_owner(file: &fs::File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(file, None, Some(old.gid()));
    _ = fchown(file, Some(old.uid()), None);
}
