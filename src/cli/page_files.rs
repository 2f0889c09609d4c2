//! The files of the built page, from inside this program or from a folder.

use std::{
    collections::BTreeMap,
    env, fs, io,
    path::{Path, PathBuf},
};

use hyper::body::Bytes;
use walkdir::WalkDir;

use super::InLines;

/// Contents by relative path, with `/` between folders.
pub type Files = BTreeMap<String, Bytes>;

pub const INDEX: &str = "index.html";

/// `build.rs` writes this list, and says when it is empty.
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page_files.rs"));

const HOW_TO_GET_THE_PAGE: &str = "This copy was built without the page, which needs Rust's \
    WebAssembly target and Trunk. Install them:
  rustup target add wasm32-unknown-unknown
  cargo install trunk --locked
Then repeat the `cargo install --git` that made this copy, with --force. Or take a release, which \
    has the page in it. In a checkout, run ./dev build.";

pub fn load() -> io::Result<Files> {
    if let Some(folder) = env::var_os("CHANGELINE_PAGE").map(PathBuf::from) {
        let cause = format!(
            "CHANGELINE_PAGE is {}, which has no {INDEX}.",
            folder.display()
        );
        return read_folder(&folder, io::Error::other(cause));
    }
    if EMBEDDED.is_empty() {
        return read_built(Path::new(env!("CARGO_MANIFEST_DIR")));
    }
    let file = |(name, bytes): &(&str, &'static [u8])| (name.to_string(), Bytes::from(*bytes));
    Ok(EMBEDDED.iter().map(file).collect())
}

fn read_built(checkout: &Path) -> io::Result<Files> {
    let advice = InLines(HOW_TO_GET_THE_PAGE.into());
    read_folder(&checkout.join("dist"), io::Error::other(advice))
}

fn read_folder(folder: &Path, if_absent: io::Error) -> io::Result<Files> {
    if !folder.join(INDEX).exists() {
        return Err(if_absent);
    }
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if let Some(name) = path.strip_prefix(folder).ok().filter(|_| path.is_file()) {
            let name = name.to_string_lossy().replace('\\', "/");
            files.insert(name, fs::read(&path)?.into());
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_commands_that_get_the_page_are_each_on_a_line_of_their_own() {
        let error = super::read_built("no such checkout".as_ref()).unwrap_err();
        assert!(crate::worded(error).contains("\n  cargo install trunk --locked\n"));
    }
}
