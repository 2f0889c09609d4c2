//! Says which commits are missing from the loaded files, so that the summary and the exports can
//! warn of it.

use foldhash::HashMap;
use model::{Excerpt, gate};

use crate::{
    store::{CommitIndex, Store},
    timeline::Timeline,
};

/// Only this many reasons are given, since a folder can hold a thousand files that are each cut
/// short.
const MOST_TOLD: usize = 3;

/// A sentence or two for each reason why commits are missing. It is empty if none are.
pub fn what_is_missing(store: &Store, timeline: &Timeline) -> Vec<String> {
    let gaps = store.sources.iter().filter_map(|source| source.gap());
    let excerpts = excerpts(store, timeline).into_iter();
    let all = (gaps.map(|gap| gap.cause.clone()))
        .chain(excerpts.map(|(excerpt, rows)| excerpt.describe(rows)));
    let mut told = Vec::new();
    for reason in all.map(gate::masked) {
        if told.len() < MOST_TOLD && !told.contains(&reason) {
            told.push(reason);
        }
    }
    told
}

/// Each excerpt that is loaded, with how many rows it has. One may span several files.
pub fn excerpts(store: &Store, timeline: &Timeline) -> Vec<(Excerpt, usize)> {
    let mut rows = HashMap::<&Excerpt, Vec<&CommitIndex>>::default();
    let mut in_order = Vec::new();
    for source in timeline.ranges.indices() {
        let Some(excerpt) = &store.sources[source].excerpt else {
            continue;
        };
        in_order.extend((!rows.contains_key(excerpt)).then_some(excerpt));
        let commits = store.commits_of(source);
        let listed = commits.filter_map(|commit| timeline.row_of.get(commit.index()));
        rows.entry(excerpt).or_default().extend(listed);
    }
    let count = |excerpt: &Excerpt| {
        let mut rows = rows[excerpt].clone();
        rows.sort_unstable();
        rows.dedup();
        (excerpt.clone(), rows.len())
    };
    in_order.into_iter().take(MOST_TOLD).map(count).collect()
}
