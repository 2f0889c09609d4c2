//! Finds the commits whose diffs a code host could give.

use model::{Address, remote::Project};
use protocol::DiffsToFetch;

use super::Results;
use crate::store::{CommitIndex, Entry};

/// Each diff costs a request, and GitHub allows only 60 an hour without a login.
const TOP_SUSPECTS: usize = 10;

pub struct MissingDiff {
    pub project: Project,
    pub id: String,
}

impl MissingDiff {
    /// `None` also where the open repository can give the diff.
    pub fn of(entry: Entry, results: Results) -> Option<Self> {
        let id = entry
            .id()
            .filter(|id| entry.diff().is_none() && !id.is_number() && !results.can_read(entry))?;
        let repository = entry.trackers(results.view).repository?;
        Some(Self {
            project: Project::of_repository(repository, entry.source().url.as_deref())?,
            id: id.as_str().into(),
        })
    }

    /// The host that the user approves by asking for the diff.
    pub fn host(&self) -> String {
        self.project.api_host()
    }
}

/// For one commit or, with `None`, for the top suspects.
pub fn missing_diffs(results: Results, commit: Option<&Address>) -> Vec<MissingDiff> {
    let rows = match commit {
        Some(address) => Vec::from_iter(results.row_at(address)),
        None => top_suspects(results),
    };
    let missing = |row| MissingDiff::of(results.store.entry(row), results);
    rows.into_iter().filter_map(missing).collect()
}

/// The user approves one host at a time, so this counts only the diffs that are on the same host as
/// the likeliest suspect's.
pub fn diffs_to_fetch(results: Results) -> Option<DiffsToFetch> {
    let missing = missing_diffs(results, None);
    let host = missing.first()?.host();
    let count = missing.iter().filter(|diff| diff.host() == host).count();
    Some(DiffsToFetch { host, count })
}

/// The likeliest first. Without a log there are none, since diffs can't improve a ranking that came
/// in a link.
fn top_suspects(results: Results) -> Vec<CommitIndex> {
    let suspects = results.suspects;
    let ranked = results
        .diagnosis
        .map(|it| it.ranked(results.view.failure.chosen));
    if !suspects.is_ranked() || ranked.is_none_or(|failures| failures.is_empty()) {
        return Vec::new();
    }
    let mut rows = results.timeline.rows.clone();
    rows.retain(|&row| suspects.cleared(row).is_none());
    let likeliest_first = |one: &CommitIndex, other: &CommitIndex| {
        let by_chance = suspects.chance(*other).total_cmp(&suspects.chance(*one));
        by_chance.then(one.index().cmp(&other.index()))
    };
    if rows.len() > TOP_SUSPECTS {
        rows.select_nth_unstable_by(TOP_SUSPECTS, likeliest_first);
        rows.truncate(TOP_SUSPECTS);
    }
    rows.sort_by(likeliest_first);
    rows
}
