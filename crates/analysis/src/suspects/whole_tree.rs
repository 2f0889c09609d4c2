//! Tells the commit at which a shallow clone is cut off, in a log that doesn't mark it.
//!
//! Git shows such a commit as adding every file, so it seems to have written whatever line fails. A real
//! first commit looks the same, and says as little about a failure.

/// Some of these are at the top of nearly every project. They are in lower case, without an extension.
#[rustfmt::skip]
const TOP_FILES: &[&str] = &[
    "readme", "license", "licence", "copying", "gitignore", "makefile", "cmakelists", "cargo", "go",
    "package", "pom", "pyproject", "setup",
];
/// A commit that adds this many files counts even if it isn't the oldest, since a shallow clone cuts
/// each merged branch off separately.
const MANY_PATHS: usize = 50;

/// `only_adds_files` is `None` without a diff.
pub fn seems_whole_tree(paths: &[&str], only_adds_files: Option<bool>, is_oldest: bool) -> bool {
    let is_top_file = |path: &&&str| {
        let stem = path
            .trim_start_matches('.')
            .split('.')
            .next()
            .unwrap_or_default();
        !path.contains('/') && TOP_FILES.iter().any(|top| stem.eq_ignore_ascii_case(top))
    };
    let (top_files, is_large) = (
        || paths.iter().filter(is_top_file).count(),
        paths.len() >= MANY_PATHS,
    );
    match only_adds_files {
        Some(only_adds) => {
            only_adds && (is_oldest || is_large) && (1..paths.len()).contains(&top_files())
        }
        None => is_oldest && is_large && top_files() >= 3,
    }
}
