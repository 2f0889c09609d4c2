//! Gives loaded commits the paths and diffs that come after their file: from a code host, or from a dropped repository.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use model::{Commit, CommitId, Fingerprint, diff::Size, text::start_of};

use super::{Library, storer::DIFF_MEMORY};
use crate::{
    store::{CommitIndex, Entry},
    timeline,
};

/// The repository from which changes can be read.
pub struct OpenRepository {
    pub name: String,
    /// The commits whose changes it has failed to give.
    pub unreadable: HashSet<String>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Completed {
    /// The files whose commits have gained something.
    pub files: Vec<Fingerprint>,
    /// Some diffs were left out for lack of room.
    pub is_memory_full: bool,
}

impl Library {
    pub fn open_repository(&self) -> Option<&OpenRepository> {
        self.repository.as_ref()
    }

    pub fn set_open_repository(&mut self, name: Option<String>) {
        let unreadable = HashSet::default();
        self.repository = name.map(|name| OpenRepository { name, unreadable });
        self.rows.advance();
    }

    /// The hash of the first commit that is loaded from a repository of this name.
    pub fn newest_commit_from(&self, repository: &str) -> Option<String> {
        let mut own = self
            .sources()
            .indices()
            .filter(|&it| self.sources()[it].range_in(repository).is_some());
        let first = own.find_map(|source| self.store.commits_of(source).next())?;
        Some(self.store.entry(first).id()?.as_str().into())
    }

    /// These commits' changes won't be asked for again.
    pub fn give_up_on(&mut self, ids: Vec<String>) {
        if let Some(repository) = self.repository.as_mut().filter(|_| !ids.is_empty()) {
            repository.unreadable.extend(ids);
            self.rows.advance();
        }
    }

    /// Gives the paths, size and diff of each of these to the loaded commit with its id, if that has less.
    /// One that has no paths is known to change nothing.
    pub fn add_changes(&mut self, read: Vec<Commit<'static>>) -> Completed {
        let (mut completed, mut sources) = (Completed::default(), BTreeSet::new());
        if read.is_empty() {
            return completed;
        }
        let mut room = DIFF_MEMORY.saturating_sub(self.store.diff_bytes());
        let mut gains = Vec::new();
        for (copy, mut read) in self.first_copies(read) {
            match room.checked_sub(read.diff.as_ref().map_or(0, |diff| diff.bytes())) {
                Some(rest) => room = rest,
                None => (read.diff, completed.is_memory_full) = (None, true),
            }
            let source = self.store.entry(copy).block.source;
            self.store.sources[source].has_fetched_diffs |= read.diff.is_some();
            sources.insert(source);
            gains.push((copy, read));
        }
        if gains.is_empty() {
            return completed;
        }
        // Only the relations between files depend on changes, and relating a long history again takes a second.
        let keeps_timeline = self.store.sources.len() == 1 && !self.store.has_combined();
        if !keeps_timeline {
            self.drop_timeline();
        }
        let mut gains = gains.into_iter().peekable();
        while let Some(&(first, _)) = gains.peek() {
            let block = self.store.whole_blocks(first..=first);
            let complete = |index| {
                let own = self.store.entry(CommitIndex(index)).commit().into_owned();
                match gains.next_if(|(copy, _)| copy.0 == index) {
                    None => own,
                    Some((_, read)) => Commit {
                        size: (read.size.or(own.size))
                            .or(read.paths.is_empty().then(Size::default)),
                        diff: read.diff,
                        paths: read.paths,
                        ..own
                    },
                }
            };
            let commits: Vec<_> = block.clone().map(complete).collect();
            timeline::replace(
                &mut self.store,
                CommitIndex(block.start)..=CommitIndex(block.end - 1),
                commits,
            );
        }
        if keeps_timeline {
            self.timeline.count_totals(&self.store);
            self.rows.advance();
        }
        completed.files = sources
            .into_iter()
            .map(|it| self.store.sources[it].fingerprint)
            .collect();
        completed
    }

    /// Pairs the commits with the copies that would gain by them, in the store's order. One file's copy is enough,
    /// since a row combines what all the copies have.
    fn first_copies(&self, read: Vec<Commit<'static>>) -> Vec<(CommitIndex, Commit<'static>)> {
        // A file may have only the start of a hash.
        let mut by_start = HashMap::<String, Vec<Commit>>::default();
        for commit in read {
            let start = start_of(
                commit.id.as_deref().unwrap_or_default(),
                CommitId::SHORTEST_HASH,
            );
            by_start.entry(start.into()).or_default().push(commit);
        }
        let pair = |copy: CommitIndex| {
            let entry = self.store.entry(copy);
            let own = entry.id()?;
            let is_same = |read: &mut Commit| {
                own.is_same(CommitId::new(read.id.as_deref().unwrap_or_default()))
            };
            let same = by_start
                .get_mut(start_of(own.as_str(), CommitId::SHORTEST_HASH))?
                .extract_if(.., is_same);
            let fullest = same.max_by_key(|read| read.diff.is_some())?;
            adds_to(&fullest, entry).then_some((copy, fullest))
        };
        self.store.all_commits().filter_map(pair).collect()
    }
}

fn adds_to(read: &Commit, own: Entry) -> bool {
    own.diff().is_none() && (read.diff.is_some() || own.paths().next().is_none())
}
