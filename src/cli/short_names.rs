//! Names for the files in a link, which give away as little of their local paths as they can.

use std::{
    collections::HashSet,
    path::{Path, is_separator},
};

use engine::Engine;
use model::files_meant;
use protocol::query::{Term, parse};

use super::git::Range;

/// Gives the loaded files such names.
pub fn apply(engine: &mut Engine) {
    let sources = engine.sources().iter();
    let paths: Vec<_> = sources.map(|source| &source.name[..]).collect();
    for (source, name) in of(&paths, &engine.view().query).iter().enumerate() {
        engine.library.rename(source.into(), name);
    }
}

/// The shortest ends of the paths that tell them apart, and in which the query still finds its files.
/// A range such as `v1..origin/main` has no folders, and stays whole.
pub fn of(paths: &[&str], query: &str) -> Vec<String> {
    let query = parse(query).unwrap_or_default();
    let mentioned = query.terms().into_iter().filter_map(|term| match term {
        Term::File(name) | Term::Only(name) => Some(name),
        _ => None,
    });
    let mentioned: Vec<_> = mentioned.collect();
    let meaning = |names: &[&str]| {
        let found = mentioned.iter().map(|name| files_meant(name, names));
        (
            HashSet::<_>::from_iter(names).len(),
            found.collect::<Vec<_>>(),
        )
    };
    let whole = meaning(paths);
    let is_range = |name: &&str| {
        name.contains(is_separator) && !Path::new(name).exists() && Range::find(name).is_ok()
    };
    let ranges: Vec<_> = paths.iter().copied().filter(is_range).collect();
    let mut ever_longer = (0..).map(|folders| {
        let ends = paths.iter().map(
            |path| match path.rmatch_indices(is_separator).nth(folders) {
                Some((at, _)) if !ranges.contains(path) => &path[at + 1..],
                _ => *path,
            },
        );
        ends.collect::<Vec<_>>()
    });
    let ends = ever_longer.find(|ends| meaning(ends) == whole);
    ends.into_iter().flatten().map(Into::into).collect()
}

#[cfg(test)]
mod tests {
    use super::of;

    #[test]
    fn folders_stay_only_where_they_are_needed() {
        assert_eq!(
            of(&["/ci/red.txt", "green.txt"], "only:red"),
            ["red.txt", "green.txt"]
        );
        assert_eq!(
            of(&["/ci/812/log", "/ci/813/log"], ""),
            ["812/log", "813/log"]
        );
        assert_eq!(
            of(&["/ci/new/a", "/ci/old/b"], "only:new"),
            ["new/a", "old/b"]
        );
        assert_eq!(
            of(&["/ci/log", "/ci/log2"], "file:log"),
            ["ci/log", "ci/log2"]
        );
        assert_eq!(of(&["/ci/a"], "file:\"/ci/a\""), ["/ci/a"]);
    }
}
