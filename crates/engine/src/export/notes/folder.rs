//! Finds the folder that a commit is mostly about, which can stand in for a component that it doesn't name.

use std::borrow::Cow;

use model::text::is_among;

/// The folder with most of the paths. Folders of tests and documents count only if nothing else
/// changed, and are then called `tests` and `docs`, as the tags for such changes are.
pub fn main_folder(paths: &[Cow<str>]) -> Option<String> {
    let folders: Vec<_> = paths.iter().map(|path| telling_folder(path)).collect();
    let is_code = |folder: &Option<&str>| !matches!(folder, Some("tests" | "docs"));
    let has_code = folders.iter().any(is_code);
    let folders = folders.into_iter().filter(|it| is_code(it) == has_code);
    let mut folders: Vec<_> = folders.flatten().collect();
    folders.sort_unstable();
    let runs = folders.chunk_by(|left, right| left == right);
    Some(runs.max_by_key(|run| run.len())?[0].to_owned())
}

/// A folder such as `src` names no component, but the folder or the file inside it does.
fn telling_folder(path: &str) -> Option<&str> {
    const GENERIC: &str = "src source lib include packages crates pkg cmd internal";
    let path = Some(path.trim_start_matches(['/', '.'])).filter(|path| path.contains('/'))?;
    let name = path.split('/').find(|name| !is_among(GENERIC, name))?;
    match &*name.to_ascii_lowercase() {
        "t" | "test" | "tests" | "testing" | "testsuite" | "spec" => Some("tests"),
        "doc" | "docs" | "documentation" => Some("docs"),
        _ => name.split('.').next().filter(|name| !name.is_empty()),
    }
}
