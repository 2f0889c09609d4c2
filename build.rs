//! Names each build after its sources, so that a page only ever talks to the worker built with it.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::Path,
};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_BROWSER").is_some() {
        let mut hasher = DefaultHasher::new();
        for path in ["src", "Cargo.lock"] {
            println!("cargo::rerun-if-changed={path}");
            digest(Path::new(path), &mut hasher)?;
        }
        println!("cargo::rustc-env=BUILD={:016x}", hasher.finish());
    }
    Ok(())
}

fn digest(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let entries = fs::read_dir(path)?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| digest(path, hasher))
}
