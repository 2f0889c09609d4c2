//! The order that the files themselves give, before parents are looked at.

use std::cmp::Reverse;

use index_vec::IndexVec;
use model::{Direction, SourceId};

use crate::{
    store::{CommitIndex, Store},
    timeline::Timeline,
};

/// Each file's rows, oldest first.
pub type Files = IndexVec<SourceId, Vec<CommitIndex>>;

pub fn oldest_first(store: &Store, timeline: &Timeline) -> Files {
    let of_file = |id| {
        let source = &store.sources[id];
        let row = |commit: CommitIndex| timeline.row_of[commit.index()];
        let mut commits: Vec<_> = store.commits_of(id).collect();
        match source.direction {
            Direction::OldestFirst => {}
            Direction::NewestFirst => commits.reverse(),
            Direction::Mixed if source.build_starts.is_empty() => {
                commits.sort_by_key(|&commit| seconds(store, row(commit)));
            }
            // A job's builds are listed newest first, and the commits of each oldest first.
            Direction::Mixed => commits
                .sort_by_key(|&commit| Reverse(source.builds_up_to(store.entry(commit).place()))),
        }
        commits.into_iter().map(row).collect()
    };
    store.sources.indices().map(of_file).collect()
}

/// All the files as one list, in which a row comes once for each listing. They are woven together
/// by date if all have dates, and otherwise follow each other as they were loaded.
pub fn woven(store: &Store, files: &Files) -> Vec<CommitIndex> {
    let is_dated = |rows: &Vec<_>| rows.is_empty() || start_of(store, rows).is_some();
    if files.len() == 1 || !files.iter().all(is_dated) {
        return files.raw.concat();
    }
    let mut timed = Vec::with_capacity(store.len());
    for rows in files {
        // Authors' dates can run backwards, but a commit can't have landed before an earlier one
        // was written. So the latest date so far stands for when it landed.
        let mut latest = None;
        timed.extend(rows.iter().map(|&row| {
            latest = latest.max(seconds(store, row));
            (latest, row)
        }));
    }
    timed.sort_by_key(|&(time, _)| time);
    timed.into_iter().map(|(_, row)| row).collect()
}

/// The first date in these rows.
pub fn start_of(store: &Store, rows: &[CommitIndex]) -> Option<i64> {
    rows.iter().find_map(|&row| seconds(store, row))
}

pub fn seconds(store: &Store, row: CommitIndex) -> Option<i64> {
    store.entry(row).date().map(|date| date.seconds)
}
