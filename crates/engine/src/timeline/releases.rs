//! Divides the rows among the releases that their files' tags mark.

use foldhash::HashMap;
use model::{LandmarkKind, SourceId, Version};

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

/// The tags that mark releases. It leaves out a beta whose release follows it, and the tags of a
/// repository's other packages.
fn of_releases(mut tags: Vec<(usize, &str)>) -> Vec<(usize, &str)> {
    let package = |tag| Version::read(tag).map(|version| version.package);
    let is_preview = |tag| Version::read(tag).is_some_and(|version| version.is_preview());
    let mut counts = HashMap::<&str, usize>::default();
    for version in tags.iter().filter_map(|(_, tag)| Version::read(tag)) {
        *counts.entry(version.package).or_default() += usize::from(!version.is_preview());
    }
    // Tags that name no package are the repository's own. Without any, the commonest package is.
    let main = counts
        .into_iter()
        .max_by_key(|&(package, count)| (package.is_empty(), count, package));
    if let Some((main, _)) = main {
        tags.retain(|&(_, tag)| package(tag) == Some(main));
    }
    let last_final = tags
        .iter()
        .rfind(|(_, tag)| !is_preview(tag))
        .map(|&(at, _)| at);
    tags.retain(|&(at, tag)| !is_preview(tag) || last_final.is_none_or(|last| at > last));
    tags
}
