//! The data for links, and a check of what each would show to the person who opens it.

use model::{Address, Cleared, Excerpt, Fingerprint, MarkList, SourceId};
use protocol::{
    LinkData, ShareData, SharedMark, Showing,
    link::{Link, MAX_LENGTH},
};
use xxhash_rust::xxh3::Xxh3;

use super::Engine;
use crate::{
    saved::{self, LINK_BYTES, Purpose},
    store::{CommitIndex, Source},
};

/// Messages never shrink this many times, so there is no need to try with more text.
const BEST_COMPRESSION: usize = 40;

impl Engine {
    pub fn share_data(&mut self) -> ShareData {
        let ranking = self.ranking_to_send();
        let mut marks = Vec::new();
        for (row, on_row) in self.marks.on_rows() {
            for (list, is_sent) in [(&on_row.own, false), (&on_row.sent, true)] {
                marks.extend(list.iter().cloned().map(|(address, mark)| SharedMark {
                    address,
                    mark,
                    is_sent,
                    row: self.lasting(self.store.entry(row).address()),
                    matches: self.search.matches(row),
                }));
            }
        }
        let try_out = |data: String, is_excerpt| {
            let marks = marks
                .iter()
                .map(|shared| shared.for_link(is_excerpt))
                .collect();
            LinkData {
                other_matches: self.matches_if_different(&data, marks),
                data,
            }
        };
        let is_a_part = (1..self.timeline.rows.len()).contains(&self.search.counts.all);
        let excerpt = is_a_part.then(|| self.excerpt_data()).flatten();
        let trials = self.showing.view.failure.trials.iter().flatten();
        let mut built = trials.filter_map(|trial| self.timeline.find(&self.store, &trial.commit));
        let excerpt_lacks_trial = excerpt.is_some() && built.any(|row| !self.search.matches(row));
        ShareData {
            all: self.link_data(MAX_LENGTH).map(|data| try_out(data, false)),
            matching: excerpt.map(|data| try_out(data, true)),
            marks,
            ranking,
            cleared_from_outside: if excerpt_lacks_trial {
                self.cleared_matches()
            } else {
                Vec::new()
            },
            has_fetched_diffs: self
                .store
                .sources
                .iter()
                .any(|source| source.has_fetched_diffs),
        }
    }

    fn cleared_matches(&self) -> Vec<Address> {
        let rows = self.search.found.iter().copied();
        let cleared = rows.filter(|&row| self.suspects.cleared(row) == Some(Cleared::Bisected));
        cleared.map(|row| self.store.entry(row).address()).collect()
    }

    /// All the commits as a link's data, if that takes at most `length` characters.
    pub fn link_data(&self, length: usize) -> Option<String> {
        let sources = || self.store.sources.iter_enumerated();
        let commits = sources().flat_map(|(source, _)| self.store.commits_of(source));
        self.pack(commits, length, |writer| {
            for (id, source) in sources() {
                writer.file(source);
                self.store
                    .commits_of(id)
                    .for_each(|commit| self.save_commit(commit, writer));
            }
        })
    }

    /// The matches as they are shown, since an excerpt can't be corrected.
    fn excerpt_data(&self) -> Option<String> {
        let sources = || self.store.sources.indices();
        let commits = sources().flat_map(|source| self.matches_in(source));
        self.pack(commits, MAX_LENGTH, |writer| {
            for source in sources().filter(|&source| self.matches_in(source).next().is_some()) {
                writer.file(&self.excerpt_of(source));
                for commit in self.matches_in(source) {
                    writer.commit(
                        self.store.entry(commit).commit(),
                        self.timeline.kinds_of(commit),
                    );
                }
            }
        })
    }

    fn matches_in(&self, source: SourceId) -> impl Iterator<Item = CommitIndex> {
        let matches =
            |commit: &CommitIndex| self.search.matches(self.timeline.row_of[commit.index()]);
        self.store.commits_of(source).filter(matches)
    }

    fn excerpt_of(&self, id: SourceId) -> Source {
        let (source, view) = (&self.store.sources[id], &self.showing.view);
        let query = if self.error.is_some() {
            &view.last_good_query
        } else {
            &view.query
        };
        // The same head keeps the commits' addresses. The rest of the fingerprint is new, so that the
        // excerpt passes neither for the whole file nor for another excerpt.
        let mut digest = Xxh3::with_seed(source.fingerprint.whole);
        digest.update(query.as_bytes());
        for commit in self.matches_in(id) {
            let entry = self.store.entry(commit);
            let kinds = self.timeline.kinds_of(commit).index();
            for number in [entry.place() as usize, entry.message().len(), kinds] {
                digest.update(&(number as u32).to_le_bytes());
            }
        }
        let mut excerpt = source.excerpt.clone().unwrap_or(Excerpt {
            of: self.timeline.rows.len(),
            queries: Vec::new(),
        });
        excerpt.queries.push(query.clone());
        excerpt.queries.dedup();
        Source {
            fingerprint: Fingerprint {
                head: source.fingerprint.head,
                whole: digest.digest(),
            },
            guessed_boundaries: false,
            doubts: Vec::new(),
            excerpt: Some(excerpt),
            ..source.clone()
        }
    }

    fn pack(
        &self,
        commits: impl Iterator<Item = CommitIndex>,
        length: usize,
        write: impl FnOnce(&mut saved::Writer),
    ) -> Option<String> {
        let most_bytes = (length * BEST_COMPRESSION).min(LINK_BYTES / 4);
        let mut sizes = commits.map(|commit| self.store.entry(commit).bytes());
        sizes.try_fold(0, |sum, size| {
            Some(sum + size).filter(|&sum| sum <= most_bytes)
        })?;
        let mut writer = saved::Writer::new(Purpose::Link, None);
        write(&mut writer);
        let can_be_opened = writer.unpacked() < LINK_BYTES as u64;
        Some(saved::to_link_data(&writer.finish()))
            .filter(|data| can_be_opened && data.len() <= length)
    }

    /// Opens the data as its receiver would. That can give other matches than are shown here, since
    /// a link has no diffs, e-mail addresses or secrets in it, and an excerpt lacks the other commits.
    fn matches_if_different(&self, data: &str, marks: MarkList) -> Option<usize> {
        if self.query.0.is_empty() {
            return None;
        }
        let mut receiver = Engine::default();
        let link = Link {
            view: self.showing.view.clone(),
            marks,
            ..Link::default()
        };
        let Link { view, marks, .. } = link.masked();
        receiver.show(Showing {
            view,
            ..Showing::default()
        });
        receiver.set_sent_marks(marks);
        receiver.load_whole("Link", &saved::from_link_data(data).ok()?);
        receiver.finish_search();
        (receiver.matching_addresses() != self.matching_addresses())
            .then_some(receiver.search.counts.all)
    }

    fn matching_addresses(&self) -> Vec<Address> {
        let matches = self
            .timeline
            .rows
            .iter()
            .filter(|&&row| self.search.matches(row));
        let mut addresses: Vec<_> = matches
            .map(|&row| self.store.entry(row).address())
            .collect();
        addresses.sort_unstable();
        addresses
    }
}
