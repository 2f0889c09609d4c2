//! The conditions that are quick enough to try on a whole block without a pause.

use std::ops::Range;

use analysis::message::{refers_to, reviewers, tickets};
use index_vec::IndexVec;
use model::{AuthorId, CommitId, Date, Kind, SourceId, TagId, fold};
use protocol::query::Field;

use super::matcher::{FoldBuffer, Matcher, part_of};
use crate::{
    store::{Block, CommitIndex, Entry, Store},
    timeline::Timeline,
};

/// Any text in one has its letter case folded.
pub enum Check {
    Tags(IndexVec<TagId, bool>),
    Authors(IndexVec<AuthorId, bool>),
    InFiles(IndexVec<SourceId, bool>),
    OnlyInFiles(IndexVec<SourceId, bool>),
    Id(String),
    Is(Kind),
    Written(Range<i64>),
    Landed(Range<i64>),
    /// Sorted.
    Rows(Vec<CommitIndex>),
    Positions(Range<u32>),
    PathPrefix(String),
    Path(String),
    Note(Matcher),
    Reviewer(Matcher),
    /// The reference, and a word that any message with that reference has.
    Ref(String, Matcher),
    /// The subject has this ticket's key or, unless it is whole, a key that starts so.
    Ticket {
        key: String,
        is_whole: bool,
    },
}

/// The block that is being searched. Its commits are known by their offsets in it.
#[derive(Clone, Copy)]
pub struct Searched<'a> {
    pub store: &'a Store,
    pub timeline: &'a Timeline,
    pub block: &'a Block,
}

impl<'a> Searched<'a> {
    pub fn entry(self, offset: u32) -> Entry<'a> {
        Entry {
            store: self.store,
            block: self.block,
            offset: offset as usize,
        }
    }

    pub fn keep(self, commits: &mut Vec<u32>, mut holds: impl FnMut(Entry<'a>) -> bool) {
        commits.retain(|&offset| holds(self.entry(offset)));
    }
}

impl Check {
    /// Whether it reads the commits' text, and not just a column of small values.
    pub fn reads_text(&self) -> bool {
        use Check::*;
        match self {
            Tags(_) | Authors(_) | InFiles(_) | OnlyInFiles(_) | Id(_) | Is(_) => false,
            Written(_) | Landed(_) | Rows(_) | Positions(_) => false,
            PathPrefix(_) | Path(_) | Note(_) | Reviewer(_) | Ref(..) | Ticket { .. } => true,
        }
    }

    /// Keeps the commits that pass. Each arm has its own loop, so that a block is matched on only once.
    pub fn narrow(&self, within: Searched, commits: &mut Vec<u32>) {
        let (timeline, mut buffer) = (within.timeline, FoldBuffer::default());
        let number = |entry: Entry| entry.index().index();
        let is_in = |files: &IndexVec<SourceId, bool>, entry: Entry| {
            timeline.sources_of(entry).any(|source| files[source])
        };
        let is_during = |period: &Range<i64>, date: Option<Date>| {
            date.is_some_and(|date| period.contains(&date.seconds))
        };
        match self {
            Self::Tags(wanted) => within.keep(commits, |entry| entry.tags().any(|tag| wanted[tag])),
            Self::Authors(wanted) => within.keep(commits, |entry| {
                entry.author_id().is_some_and(|author| wanted[author])
            }),
            Self::InFiles(files) => within.keep(commits, |entry| is_in(files, entry)),
            Self::OnlyInFiles(files) => within.keep(commits, |entry| {
                !timeline.shared[number(entry)] && is_in(files, entry)
            }),
            Self::Id(start) => within.keep(commits, |entry| {
                let fits = |id: CommitId| {
                    id.as_str().starts_with(start) || id.is_same(CommitId::new(start))
                };
                entry.id().is_some_and(fits)
            }),
            Self::Is(kind) => within.keep(commits, |entry| {
                timeline.kinds[number(entry)].contains(*kind)
            }),
            Self::Written(period) => within.keep(commits, |entry| is_during(period, entry.date())),
            Self::Landed(period) => within.keep(commits, |entry| is_during(period, entry.time())),
            Self::Rows(rows) => {
                within.keep(commits, |entry| rows.binary_search(&entry.index()).is_ok())
            }
            Self::Positions(range) => within.keep(commits, |entry| {
                timeline.positions[number(entry)].is_some_and(|at| range.contains(&at))
            }),
            Self::PathPrefix(start) => within.keep(commits, |entry| {
                entry
                    .paths()
                    .any(|path| buffer.fold(path).starts_with(start))
            }),
            Self::Path(whole) => within.keep(commits, |entry| {
                entry.paths().any(|path| buffer.fold(path) == whole)
            }),
            Self::Note(matcher) => within.keep(commits, |entry| {
                let note = timeline.notes.get(&entry.index());
                note.is_some_and(|note| matcher.is_match(note))
            }),
            Self::Reviewer(matcher) => {
                matcher.narrow(within.block, commits);
                within.keep(commits, |entry| {
                    reviewers(entry.message()).any(|names| matcher.is_match(buffer.fold(names)))
                });
            }
            Self::Ref(reference, word) => {
                word.narrow(within.block, commits);
                within.keep(commits, |entry| refers_to(entry.message(), reference));
            }
            Self::Ticket { key, is_whole } => within.keep(commits, |entry| {
                let fits = |found: String| found == *key || !is_whole && found.starts_with(key);
                entry.folded()[part_of(entry.folded(), Field::Subject)].contains(key)
                    && tickets(entry.subject()).map(fold).any(fits)
            }),
        }
    }
}
