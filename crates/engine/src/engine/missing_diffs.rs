//! Finds the commits whose diffs a code host could give, and adds those diffs once they are fetched.

use model::{Address, Commit, CommitId, Fingerprint, View, remote::Project};
use protocol::DiffsToFetch;

use super::{Engine, row::trackers};
use crate::{
    read::limits,
    store::{CommitIndex, Entry},
    timeline,
};

/// Each diff costs a request, and GitHub allows only 60 an hour without a login.
const TOP_SUSPECTS: usize = 10;

#[derive(Debug, PartialEq)]
pub struct DiffMemoryIsFull;

pub struct MissingDiff {
    pub project: Project,
    pub id: String,
}

impl MissingDiff {
    pub fn of(entry: Entry, view: &View) -> Option<Self> {
        let id = entry
            .id()
            .filter(|id| entry.diff().is_none() && !id.is_number())?;
        let repository = trackers(entry, view).repository?;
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

impl Engine {
    /// For one commit or, with `None`, for the top suspects.
    pub fn missing_diffs(&self, commit: Option<&Address>) -> Vec<MissingDiff> {
        let rows = match commit {
            Some(address) => Vec::from_iter(self.timeline.find_or_scan(&self.store, address)),
            None => self.top_suspects(),
        };
        let missing = |row| MissingDiff::of(self.store.entry(row), &self.showing.view);
        rows.into_iter().filter_map(missing).collect()
    }

    /// One click approves one host, so this counts only the diffs on the likeliest suspect's.
    pub(super) fn suspects_diffs_to_fetch(&self) -> Option<DiffsToFetch> {
        let missing = self.missing_diffs(None);
        let host = missing.first()?.host();
        let count = missing.iter().filter(|diff| diff.host() == host).count();
        Some(DiffsToFetch { host, count })
    }

    /// The likeliest first. A ranking that came in a link can't be improved, so it has none.
    fn top_suspects(&self) -> Vec<CommitIndex> {
        let suspects = &self.suspects;
        if !suspects.is_ranked() || suspects.failures().is_empty() {
            return Vec::new();
        }
        let mut rows = self.timeline.rows.clone();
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

    /// Gives the diff, size and paths of `fetched` to the loaded commit with its id, and returns the file
    /// that has that commit. Call `settle` after the last one.
    pub fn add_diff(
        &mut self,
        fetched: Commit<'static>,
    ) -> Result<Option<Fingerprint>, DiffMemoryIsFull> {
        let bytes = fetched.diff.as_ref().map_or(0, |diff| diff.bytes());
        if self.store.diff_bytes() + bytes > limits::DIFF_MEMORY {
            return Err(DiffMemoryIsFull);
        }
        self.drop_timeline();
        let store = &mut self.store;
        let is_same = |copy: &CommitIndex| {
            let ids = store.entry(*copy).id().zip(fetched.id.as_deref());
            ids.is_some_and(|(own, id)| own.is_same(CommitId::new(id)))
        };
        // One file's copy is enough, since a row combines what all the copies have.
        let mut copies = store
            .sources
            .indices()
            .flat_map(|source| store.commits_of(source));
        let Some(copy) = copies
            .find(is_same)
            .filter(|&copy| store.entry(copy).diff().is_none())
        else {
            return Ok(None);
        };
        let source = store.entry(copy).block.source;
        let completed = Commit {
            diff: fetched.diff,
            size: fetched.size,
            paths: fetched.paths,
            ..store.entry(copy).commit().into_owned()
        };
        timeline::replace(store, copy..=copy, [completed]);
        store.sources[source].has_fetched_diffs = true;
        Ok(Some(store.sources[source].fingerprint))
    }
}
