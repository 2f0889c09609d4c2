//! Names each browser build after its sources, and puts the built page inside the command line.

use std::{
    env,
    fmt::Write,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_BROWSER").is_some() {
        name_build()?;
    }
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        embed_page()?;
    }
    Ok(())
}

/// The name lets a page make sure that it talks only to the worker that was built with it.
fn name_build() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // A package from a registry has no `crates`: their versions are in its lock file.
    let sources = ["src", "crates", "Cargo.lock"].into_iter();
    for path in sources.filter(|path| Path::new(path).exists()) {
        println!("cargo::rerun-if-changed={path}");
        for file in files_under(Path::new(path))? {
            fs::read(file)?.hash(&mut hasher);
        }
    }
    println!("cargo::rustc-env=BUILD={:016x}", hasher.finish());
    Ok(())
}

/// Writes the list of files that `src/cli/page_files.rs` includes. It is empty if there is no page.
fn embed_page() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let mut entries = String::new();
    if let Some(folder) = page_to_embed(&out) {
        if !folder.join("index.html").exists() {
            let cause = format!("there is no built page in {}", folder.display());
            return Err(io::Error::other(cause));
        }
        let folder = folder.canonicalize()?;
        for file in files_under(&folder)? {
            let name = file.strip_prefix(&folder).unwrap_or(&file);
            let name = name.to_string_lossy().replace('\\', "/");
            _ = writeln!(entries, "({name:?}, include_bytes!({file:?})),");
        }
    }
    fs::write(out.join("page_files.rs"), format!("&[\n{entries}]\n"))
}

/// A debug build in a checkout embeds nothing, so that a new page doesn't make Cargo compile the
/// crate again. That program reads `dist/` when it runs.
fn page_to_embed(out: &Path) -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed=CHANGELINE_PAGE");
    // Cargo leaves these files in a package from a registry, and in its own clone of a git URL.
    let is_package = Path::new("Cargo.toml.orig").exists();
    let is_from_git_url = !is_package && Path::new(".cargo-ok").exists();
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let folder = match env::var_os("CHANGELINE_PAGE") {
        Some(folder) => PathBuf::from(folder),
        None if is_from_git_url => return build_page(out),
        None if (is_package || is_release) && Path::new("dist/index.html").exists() => {
            "dist".into()
        }
        None => return None,
    };
    println!("cargo::rerun-if-changed={}", folder.display());
    Some(folder)
}

/// Builds the page if the tools for it are installed. If not, `changeline open` says what to install.
fn build_page(out: &Path) -> Option<PathBuf> {
    let dist = out.join("dist");
    // While this is missing, Cargo runs the script again, so tools that are installed later are found.
    println!("cargo::rerun-if-changed={}", dist.display());
    let mut ask_rustc = Command::new(env::var_os("RUSTC")?);
    ask_rustc.args([
        "--print",
        "target-libdir",
        "--target",
        "wasm32-unknown-unknown",
    ]);
    let libraries = String::from_utf8(ask_rustc.output().ok()?.stdout).ok()?;
    if !Path::new(libraries.trim()).is_dir() {
        return None;
    }
    let mut trunk = Command::new("trunk");
    trunk.args(["build", "--locked", "--dist"]).arg(&dist);
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        trunk.arg("--release");
    }
    // These describe the outer build. The inner one has other features and another target.
    for (name, _) in env::vars_os() {
        let is_outer = |prefix| name.to_string_lossy().starts_with(prefix);
        let prefixes = [
            "CARGO_FEATURE_",
            "CARGO_CFG_",
            "CARGO_ENCODED_RUSTFLAGS",
            "RUSTFLAGS",
        ];
        if prefixes.into_iter().any(is_outer) {
            trunk.env_remove(&name);
        }
    }
    // The outer build holds the lock on its own folders.
    trunk.env("CARGO_TARGET_DIR", out.join("target"));
    trunk.env("CARGO_BUILD_BUILD_DIR", out.join("target"));
    // Cargo reads this script's standard output as instructions.
    let status = trunk.stdout(Stdio::from(io::stderr())).status().ok()?;
    if !status.success() {
        println!("cargo::warning=Trunk failed, so this changeline has no page");
    }
    status.success().then_some(dist)
}

/// The path itself if it is a file, and otherwise every file below it, in order.
fn files_under(path: &Path) -> io::Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        files.extend(files_under(&entry?.path())?);
    }
    files.sort();
    Ok(files)
}
