//! Divides the rows among the releases that their files' tags mark.

use foldhash::HashMap;
use model::{LandmarkKind, SourceId};

use super::Timeline;
use crate::store::{CommitIndex, Store};

pub struct Release<'a> {
    /// `None` for what came after the last release.
    pub tag: Option<&'a str>,
    /// Oldest first. The tag is on the last.
    pub rows: Vec<CommitIndex>,
}

impl Timeline {
    /// The releases of these files, newest first. `files` must be sorted.
    pub fn releases<'a>(&self, store: &'a Store, files: &[SourceId]) -> Vec<Release<'a>> {
        let is_listed = |row: &CommitIndex| {
            self.sources_of(store.entry(*row))
                .any(|source| files.binary_search(&source).is_ok())
        };
        let rows: Vec<_> = self
            .landing_order
            .iter()
            .copied()
            .filter(is_listed)
            .collect();
        let tags_on = |(at, &row): (usize, &CommitIndex)| {
            let tags = store
                .entry(row)
                .landmarks()
                .iter()
                .filter(|mark| mark.kind == LandmarkKind::Tag);
            tags.map(move |tag| (at, tag.name.as_str()))
        };
        let (mut releases, mut start) = (Vec::new(), 0);
        for (at, tag) in of_releases(rows.iter().enumerate().flat_map(tags_on).collect()) {
            if at >= start {
                releases.push(Release {
                    tag: Some(tag),
                    rows: rows[start..=at].into(),
                });
                start = at + 1;
            }
        }
        releases.extend((start < rows.len()).then(|| Release {
            tag: None,
            rows: rows[start..].into(),
        }));
        releases.reverse();
        releases
    }
}

/// Leaves out a beta whose release follows it, and the tags of a repository's other packages.
fn of_releases(mut tags: Vec<(usize, &str)>) -> Vec<(usize, &str)> {
    let mut counts = HashMap::<&str, usize>::default();
    for (_, tag) in tags.iter().filter(|(_, tag)| !is_preview(tag)) {
        *counts.entry(package(tag)).or_default() += 1;
    }
    let has_plain = tags.iter().any(|(_, tag)| package(tag).is_empty());
    let commonest = counts
        .into_iter()
        .max_by_key(|&(package, count)| (count, package));
    if let Some(main) = has_plain
        .then_some("")
        .or(commonest.map(|(package, _)| package))
    {
        tags.retain(|(_, tag)| package(tag) == main);
    }
    let last_final = tags
        .iter()
        .rfind(|(_, tag)| !is_preview(tag))
        .map(|&(at, _)| at);
    tags.retain(|&(at, tag)| !is_preview(tag) || last_final.is_none_or(|last| at > last));
    tags
}

/// What stands before the version, as `create-vite@` does. A lone `v` is nothing.
fn package(tag: &str) -> &str {
    let name = tag
        .split(|letter: char| letter.is_ascii_digit())
        .next()
        .unwrap_or(tag);
    if name.eq_ignore_ascii_case("v") {
        ""
    } else {
        name
    }
}

fn is_preview(tag: &str) -> bool {
    let lowered = tag.to_ascii_lowercase();
    let mut words = lowered.split(|letter: char| !letter.is_ascii_alphabetic());
    words.any(|word| {
        matches!(
            word,
            "a" | "b"
                | "alpha"
                | "beta"
                | "rc"
                | "pre"
                | "preview"
                | "dev"
                | "nightly"
                | "canary"
                | "init"
        )
    })
}
