//! What `cargo install` needs of the repository.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

/// Given a git URL, Cargo searches every folder that isn't hidden, and refuses to choose between two packages.
#[test]
fn a_git_url_leads_to_one_package() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules")
    };
    let manifests: Vec<_> = WalkDir::new(root)
        .into_iter()
        .filter_entry(is_searched)
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.ends_with("Cargo.toml"))
        .collect();
    assert_eq!(manifests, [root.join("Cargo.toml")]);
}
