//! Counts the commits in the folders and files below the top of the tree. The store has a column
//! only for the top, so these are counted when a folder is opened or a name is searched for.

use foldhash::HashMap;
use model::{fold, fold_into};
use protocol::query::Facet;

use super::facets::Value;
use crate::{
    findings::Results,
    store::{CommitIndex, top_folder},
};

/// What is directly in a folder, whose name ends in a slash.
pub fn paths_in<'a>(results: Results<'a>, folder: &str) -> Vec<Value<'a>> {
    let folders = &results.store.words.folders;
    let (top, start) = (folders.find_in_any_case(top_folder(folder)), fold(folder));
    let depth = folder.matches('/').count();
    let is_under_top = |row: &CommitIndex| {
        top.is_some_and(|top| results.store.entry(*row).folders().contains(&top))
    };
    count_paths(results, is_under_top, |path| {
        path.starts_with(&start).then_some(depth)
    })
}

/// The folders and files whose own names hold a folded text.
pub fn paths_named<'a>(results: Results<'a>, part: &str) -> Vec<Value<'a>> {
    count_paths(
        results,
        |_| true,
        |path| {
            let before = &path.as_bytes()[..path.find(part)? + part.len() - 1];
            Some(before.iter().filter(|&&byte| byte == b'/').count())
        },
    )
}

/// `depth` is given a folded path, and says how many slashes come before the name to count it under.
fn count_paths<'a>(
    results: Results<'a>,
    may_count: impl Fn(&CommitIndex) -> bool,
    depth: impl Fn(&str) -> Option<usize>,
) -> Vec<Value<'a>> {
    let mut found = HashMap::<String, (Value, Option<CommitIndex>)>::default();
    let mut folded = String::new();
    for row in results.timeline.rows.iter().copied().filter(may_count) {
        let is_counted = results.search.counts_in(Facet::Paths, row);
        for path in results.store.entry(row).paths() {
            folded.clear();
            fold_into(path, &mut folded);
            let Some(depth) = depth(&folded) else {
                continue;
            };
            let key = up_to(&folded, depth);
            if !found.contains_key(key) {
                let value = Value {
                    name: up_to(path, depth),
                    total: 0,
                    matches: 0,
                    colour: None,
                };
                found.insert(key.into(), (value, None));
            }
            // A commit counts once for a folder, however many of its files are there.
            if let Some((value, last)) = found.get_mut(key).filter(|(_, last)| *last != Some(row)) {
                *last = Some(row);
                value.total += 1;
                value.matches += u32::from(is_counted);
            }
        }
    }
    found.into_values().map(|(value, _)| value).collect()
}

/// The path as far as the name that follows so many slashes, with that name's own slash.
fn up_to(path: &str, depth: usize) -> &str {
    path.match_indices('/')
        .nth(depth)
        .map_or(path, |(slash, _)| &path[..=slash])
}
