//! Puts together what several files say about one commit. The result doesn't depend on the order in
//! which the files were loaded.

use std::{borrow::Cow, cmp::Reverse};

use foldhash::HashSet;
use model::{Commit, Date, Precision};

use crate::store::Entry;

/// What `git log --stat` puts in place of the start of a long path.
const CUT_PATH: &str = "...";

/// The copy with the longest message. If several are equal, it is the first.
pub fn fullest<'a>(copies: &[Entry<'a>]) -> Entry<'a> {
    let fullness = |copy: &&Entry<'a>| {
        let message = copy.message();
        (
            message.len(),
            message,
            copy.id().map(|id| id.as_str().len()),
        )
    };
    *copies
        .iter()
        .rev()
        .max_by_key(fullness)
        .unwrap_or(&copies[0])
}

/// The fullest copy, with the best value that any copy has for each other field.
pub fn combine<'a>(copies: &[Entry<'a>]) -> Commit<'a> {
    let all: Vec<_> = copies.iter().map(|copy| copy.commit()).collect();
    let values = |field: fn(&Commit<'a>) -> Option<Cow<'a, str>>| all.iter().filter_map(field);
    // A forge leaves the largest files out of a diff, so the longest one is the most complete.
    let most_changes = all.iter().max_by_key(|copy| {
        let size = copy.size.map(|size| (size.added, size.removed));
        (copy.diff.as_ref().map(|diff| diff.bytes()), size)
    });
    // A drawn graph may show fewer parents, and a `Merge:` line shortens them.
    let with_parents = all
        .iter()
        .filter(|copy| copy.parents.is_some())
        .max_by_key(|copy| {
            let ids = copy.parents.as_deref().unwrap_or_default();
            (ids.len(), !copy.merge, ids.concat().len(), ids)
        });
    let mut landmarks: Vec<_> = all.iter().flat_map(|copy| copy.landmarks.clone()).collect();
    if all.iter().any(|copy| copy.landmarks != all[0].landmarks) {
        landmarks.sort_unstable();
        landmarks.dedup();
    } else {
        landmarks.truncate(all[0].landmarks.len());
    }
    Commit {
        diff: most_changes.and_then(|copy| copy.diff.clone()),
        size: most_changes.and_then(|copy| copy.size),
        id: values(|copy| copy.id.clone()).max_by_key(|id| id.len()),
        // CI systems often give a login, where git gives the whole name.
        author: values(|copy| copy.author.clone())
            .max_by_key(|name| (name.contains(' '), name.len(), name.clone())),
        // Where dates differ, the later ones are those of committing or building, not of writing.
        date: best_date(all.iter().filter_map(|copy| copy.date)),
        landed: best_date(all.iter().filter_map(|copy| copy.landed)),
        landmarks,
        repository: values(|copy| copy.repository.clone()).min(),
        parents: with_parents.and_then(|copy| copy.parents.clone()),
        // A copy without parents may have gone by the subject alone.
        merge: with_parents.map_or(all.iter().any(|copy| copy.merge), |copy| copy.merge),
        paths: all_paths(&all),
        ..fullest(copies).commit()
    }
}

/// The earliest of the most precise ones.
fn best_date(dates: impl Iterator<Item = Date>) -> Option<Date> {
    dates.min_by_key(|date| {
        let is = |precision| date.precision == precision;
        (is(Precision::Day), is(Precision::Local), date.seconds)
    })
}

/// Each path once. A cut one is left out if another copy has more of it.
fn all_paths<'a>(copies: &[Commit<'a>]) -> Vec<Cow<'a, str>> {
    let mut lists: Vec<_> = copies.iter().map(|copy| &copy.paths).collect();
    lists.sort_by_key(|&list| {
        let whole = list.iter().filter(|path| !path.starts_with(CUT_PATH));
        (Reverse(whole.count()), list)
    });
    lists.dedup();
    if let [only] = lists[..] {
        return only.clone();
    }
    let paths = || lists.iter().copied().flatten();
    // With paths spelt backwards, a cut path sorts just before the longer paths that end in it.
    let backwards = |path: &str| -> Vec<u8> {
        let rest = path.strip_prefix(CUT_PATH).unwrap_or(path);
        rest.bytes().rev().collect()
    };
    let mut sorted: Vec<_> = paths().map(|path| backwards(path)).collect();
    sorted.sort_unstable();
    let is_superseded = |path: &str| {
        let end = backwards(path);
        let next = sorted.get(sorted.partition_point(|other| *other <= end));
        path.starts_with(CUT_PATH) && next.is_some_and(|longer| longer.starts_with(&end))
    };
    let mut seen = HashSet::default();
    let kept = paths().filter(|path| !is_superseded(path) && seen.insert(*path));
    kept.cloned().collect()
}
