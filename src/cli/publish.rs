//! Replaces a site's files in a folder that may hold others too. If that fails, the earlier site stays.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Component, Path},
};

use super::page_files::{Files, INDEX};

/// It lists the files that runs have written, so that the next one can remove just those.
const MANIFEST: &str = "changeline-files.txt";
/// It is inside the site's folder, since a rename can't cross file systems.
const STAGING: &str = ".changeline-staging";

pub fn publish(folder: &Path, files: &Files) -> io::Result<()> {
    let staging = folder.join(STAGING);
    fs::create_dir_all(&staging)?;
    let published = stage(folder, files).and_then(|()| move_in(folder, files));
    // This also removes whatever a run that was killed left there.
    published.and(fs::remove_dir_all(&staging))
}

/// Does all that is likely to fail, such as filling the disk, and changes no file of the site.
fn stage(folder: &Path, files: &Files) -> io::Result<()> {
    for (number, (name, bytes)) in files.iter().enumerate() {
        let path = folder.join(name);
        if path.is_dir() {
            return Err(io::Error::other(format!("{name} is a folder")));
        }
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(folder.join(STAGING).join(number.to_string()), bytes)?;
    }
    Ok(())
}

fn move_in(folder: &Path, files: &Files) -> io::Result<()> {
    let earlier = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let is_inside = |name: &&str| {
        Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
    };
    let earlier: BTreeSet<_> = earlier.lines().filter(is_inside).collect();
    let current: BTreeSet<_> = files.keys().map(String::as_str).collect();
    // A file is listed before it appears and until it has gone, wherever this run is cut off.
    write_manifest(folder, &(&earlier | &current))?;

    let mut staged: Vec<_> = files.keys().enumerate().collect();
    staged.sort_by_key(|(_, name)| *name == INDEX);
    for (number, name) in staged {
        fs::rename(
            folder.join(STAGING).join(number.to_string()),
            folder.join(name),
        )?;
    }
    for name in earlier.difference(&current) {
        match fs::remove_file(folder.join(name)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    write_manifest(folder, &current)
}

fn write_manifest(folder: &Path, names: &BTreeSet<&str>) -> io::Result<()> {
    let staged = folder.join(STAGING).join(MANIFEST);
    fs::write(
        &staged,
        names
            .iter()
            .flat_map(|name| [name, "\n"])
            .collect::<String>(),
    )?;
    fs::rename(staged, folder.join(MANIFEST))
}
