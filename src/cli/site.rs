//! `changeline site`: writes the page and some commits to a folder, for any static host.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{
    NO_MATCHES, TROUBLE,
    arguments::Selection,
    bundle::{Bundle, Data, is_own_index},
    checked_view,
    operand::{Operand, drop_empty_ranges},
    page_files::{Files, INDEX},
};

/// It lists the files that the last run wrote, so that the next one can remove just those.
const MANIFEST: &str = "changeline-files.txt";

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Publish this console log or JUnit report too, and rank the commits against it
    #[arg(long, value_name = "LOG")]
    failure: Option<PathBuf>,
    /// The folder to write. It is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(options: Options) -> io::Result<u8> {
    options.selection.check_for_page()?;
    if fs::read(options.out.join(INDEX)).is_ok_and(|page| !is_own_index(&page)) {
        return Err(io::Error::other(format!(
            "{} has an {INDEX} that this command didn't write. Choose another folder.",
            options.out.display()
        )));
    }
    let mut operands = Operand::all_in(&options.selection.files);
    let mut bundle = Bundle::new(checked_view(&options.selection, &operands)?)?;
    if drop_empty_ranges(&mut operands) {
        return Ok(NO_MATCHES);
    }
    if options
        .failure
        .is_some_and(|log| !bundle.add_failure(&log, &operands))
    {
        return Ok(TROUBLE);
    }
    let changes = if options.selection.files.is_empty() {
        Vec::from_iter(Data::piped()?)
    } else {
        // A site that lacks one of its files would mislead whoever reads it.
        match operands.iter().map(Data::read).collect() {
            Some(changes) if !operands.is_empty() => changes,
            _ => return Ok(TROUBLE),
        }
    };
    bundle.add_changes(changes);
    write(&options.out, &bundle.into_files()).map_err(|error| {
        io::Error::other(format!(
            "{}: It can't be written: {error}.",
            options.out.display()
        ))
    })?;
    Ok(0)
}

fn write(folder: &Path, files: &Files) -> io::Result<()> {
    let earlier = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    // Data from an earlier run would otherwise stay published.
    let is_inside = |name: &&str| {
        let mut parts = Path::new(name).components();
        parts.all(|part| matches!(part, std::path::Component::Normal(_)))
    };
    for name in earlier.lines().filter(is_inside) {
        if !files.contains_key(name) {
            _ = fs::remove_file(folder.join(name));
        }
    }
    let names: String = files.keys().flat_map(|name| [name, "\n"]).collect();
    fs::write(folder.join(MANIFEST), names)
}
