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
    /// The releases of these files, newest first. A row is in the first release that has it.
    /// `files` must be sorted. It is `None` if that depends on parents that no file names.
    pub fn releases<'a>(&self, store: &'a Store, files: &[SourceId]) -> Option<Vec<Release<'a>>> {
        let history = &self.history;
        let is_listed = |row: &CommitIndex| {
            self.sources_of(store.entry(*row))
                .any(|source| files.binary_search(&source).is_ok())
        };
        let tags_on = |(at, &row): (usize, &CommitIndex)| {
            let landmarks = store.entry(row).landmarks().iter();
            let tags =
                landmarks.filter(move |mark| mark.kind == LandmarkKind::Tag && is_listed(&row));
            tags.map(move |tag| (at, tag.name.as_str()))
        };
        let mut tags = of_releases(history.rows.iter().enumerate().flat_map(tags_on).collect());
        tags.dedup_by_key(|&mut (at, _)| at);
        let (mut releases, mut is_released) = (Vec::new(), vec![false; store.len()]);
        for (at, tag) in tags {
            let is_end = |at| is_released[history.row(at).index()];
            let new = history.between(&[at as u32], &[], is_end)?;
            history
                .rows_of(&new)
                .for_each(|row| is_released[row.index()] = true);
            releases.push(Release {
                tag: Some(tag),
                rows: history.rows_of(&new).filter(is_listed).collect(),
            });
        }
        let later = history.rows.iter().filter(|row| !is_released[row.index()]);
        let rows: Vec<_> = later.copied().filter(is_listed).collect();
        releases.extend((!rows.is_empty()).then_some(Release { tag: None, rows }));
        releases.reverse();
        Some(releases)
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
    // A moving tag such as `v4` is on the same commit as the release that it stands for.
    let floats_on = |tag, other| {
        let versions = Version::read(tag).zip(Version::read(other));
        versions.is_some_and(|(series, version)| series.is_series_of(&version))
    };
    let on_one_commit = tags.chunk_by(|one, other| one.0 == other.0);
    let mut tags: Vec<_> = on_one_commit
        .flat_map(|all| {
            all.iter()
                .filter(|(_, tag)| !all.iter().any(|(_, other)| floats_on(tag, other)))
        })
        .copied()
        .collect();
    let last_final = tags
        .iter()
        .rfind(|(_, tag)| !is_preview(tag))
        .map(|&(at, _)| at);
    tags.retain(|&(at, tag)| !is_preview(tag) || last_final.is_none_or(|last| at > last));
    tags
}
