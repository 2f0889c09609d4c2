//! Finds the commits of a dropped repository whose paths or diffs a view needs, and that haven't been read.

use model::{Kind, SourceId, counted};
use protocol::{
    query::{Node, Query, Term},
    repository::{Detail, Need, Scope, ToRead},
};

use super::Results;
use crate::{
    search::Binder,
    store::{CommitIndex, Entry, Source},
};

/// The diffs of a whole history are read unasked if it has at most this many commits.
const SHORT_HISTORY: usize = 1_000;
/// A range that the user has chosen may have this many. So may a list whose paths alone are read unasked.
const SHORT_RANGE: usize = 10_000;

#[derive(Default)]
pub struct Unread {
    need: Option<(Need, Detail)>,
    /// How many rows lack what is needed.
    lacking: usize,
    /// Those of them whose changes the open repository could give.
    readable: Vec<CommitIndex>,
}

impl Unread {
    /// The first need that can be met or, failing that, the first that can't.
    pub fn of(results: Results) -> Self {
        if results.timeline.totals.unread_diffs == 0 || !results.timeline.is_settled() {
            return Self::default();
        }
        let mut unmet = Self::default();
        for need in [Need::Search, Need::Ranking, Need::ShortList, Need::Colours] {
            match Self::for_need(need, results) {
                Some(unread) if !unread.readable.is_empty() => return unread,
                Some(unread)
                    if unmet.lacking == 0 && matches!(need, Need::Search | Need::Ranking) =>
                {
                    unmet = unread
                }
                _ => {}
            }
        }
        unmet
    }

    fn for_need(need: Need, results: Results) -> Option<Self> {
        let (store, timeline, query) = (results.store, results.timeline, &results.matches.query);
        let (detail, mut rows);
        match need {
            Need::Search if asks_about_picks(results) => {
                (detail, rows) = (Detail::Diffs, lacking(results, Detail::Diffs));
            }
            Need::Search => {
                detail = query.detail_needed()?;
                // What the rest of the query rules out can't match, whatever it changed.
                let is_decided =
                    |clause: &&Node| Query(vec![Node::clone(clause)]).detail_needed().is_none();
                let rest = Binder::new(store, timeline)
                    .all(query.0.iter().filter(is_decided))
                    .ok()?;
                rows = lacking(results, detail);
                rows.retain(|&row| rest.matches(store.entry(row), timeline));
            }
            Need::Ranking => {
                detail = results.diagnosis.map(|_| Detail::Diffs)?;
                rows = lacking(results, detail);
            }
            Need::ShortList => {
                let is_short = |source: SourceId| {
                    let range = results
                        .repository
                        .and_then(|it| store.sources[source].range_in(&it.name));
                    let most =
                        range.map_or(0, |range| range.from.map_or(SHORT_HISTORY, |_| SHORT_RANGE));
                    store.commits_of(source).len() <= most
                };
                let short: Vec<_> = store
                    .sources
                    .indices()
                    .filter(|&source| is_short(source))
                    .collect();
                detail = short.first().map(|_| Detail::Diffs)?;
                rows = lacking(results, detail);
                rows.retain(|&row| {
                    timeline
                        .sources_of(store.entry(row))
                        .any(|it| short.contains(&it))
                });
            }
            Need::Colours => {
                let (all, untagged) = (timeline.rows.len(), timeline.totals.untagged);
                detail = (all <= SHORT_RANGE && untagged * 2 > all).then_some(Detail::Paths)?;
                rows = lacking(results, detail);
            }
        }
        let lacking = rows.len();
        rows.retain(|&row| results.can_read(store.entry(row)));
        Some(Self {
            need: Some((need, detail)),
            lacking,
            readable: rows,
        })
    }

    pub fn to_read(&self, results: Results) -> ToRead {
        let (store, timeline) = (results.store, results.timeline);
        let has_paths_to_give = |&row| {
            timeline.is_unread(store.entry(row), Detail::Paths)
                && results.can_read(store.entry(row))
        };
        ToRead {
            needed: self.need.filter(|_| !self.readable.is_empty()),
            has_more_paths: results.repository.is_some()
                && timeline.totals.unread_paths > 0
                && timeline.rows.iter().any(has_paths_to_give),
        }
    }

    pub fn caveat(&self, results: Results) -> Option<String> {
        let (state, advice) = match results.repository {
            _ if !self.readable.is_empty() => ("haven't been read yet", ""),
            Some(open) if !open.unreadable.is_empty() => ("can't be read", ""),
            Some(_) => (
                "aren't here",
                " Only one repository is open at a time, so drop theirs again to read them.",
            ),
            None => (
                "aren't here",
                " Drop their repository on the page to read them.",
            ),
        };
        Some(self.warning(state)? + advice)
    }

    /// What goes with the matches or the ranking when they are passed on.
    pub fn gap(&self) -> Option<String> {
        self.warning("weren't read")
    }

    fn warning(&self, state: &str) -> Option<String> {
        let (need, detail) = self.need.filter(|_| self.lacking > 0)?;
        let effect = match need {
            Need::Search => "the matches",
            Need::Ranking => "the ranking",
            Need::ShortList | Need::Colours => return None,
        };
        let what = match detail {
            Detail::Paths => "changed paths",
            Detail::Diffs => "diffs",
        };
        let commits = counted(self.lacking, "commit");
        Some(format!(
            "The {what} of {commits} {state}, so {effect} may be wrong."
        ))
    }
}

/// A pick can be known by its diff alone, if both its files have diffs.
fn asks_about_picks(results: Results) -> bool {
    let is_on_picks =
        |term: &&Term| matches!(term, Term::Is(Kind::Picked | Kind::Unfixed | Kind::Needed));
    let can_have_diffs =
        |source: &&Source| source.is_from_repository() || source.fullness.diffs > 0;
    results.matches.query.terms().iter().any(is_on_picks)
        && results.store.sources.iter().filter(can_have_diffs).count() > 1
}

/// The rows from any repository that lack this.
fn lacking(results: Results, detail: Detail) -> Vec<CommitIndex> {
    let rows = results.timeline.rows.iter().copied();
    rows.filter(|&row| results.timeline.is_unread(results.store.entry(row), detail))
        .collect()
}

impl Results<'_> {
    /// What the open repository is to be asked for, and the hashes of the commits.
    pub fn unread_commits(self, scope: Scope) -> Option<(Detail, Vec<String>)> {
        let (detail, rows) = match scope {
            Scope::OpenCommits => return None,
            Scope::View => (self.unread.need?.1, self.unread.readable.clone()),
            Scope::AllPaths => (Detail::Paths, lacking(self, Detail::Paths)),
            Scope::PathsOfMatches => (Detail::Paths, self.matches_without_paths()),
        };
        let entries = rows.into_iter().map(|row| self.store.entry(row));
        let readable = entries.filter(|&row| self.can_read(row));
        let hashes = readable.filter_map(|row| Some(row.id()?.as_str().into()));
        Some((detail, hashes.collect()))
    }

    pub fn matches_without_paths(self) -> Vec<CommitIndex> {
        self.matches_among(&lacking(self, Detail::Paths))
    }

    /// Whether the open repository may give what this row changed.
    pub fn can_read(self, row: Entry) -> bool {
        let (Some(repository), Some(id)) = (self.repository, row.id()) else {
            return false;
        };
        let is_open = |source: SourceId| {
            self.store.sources[source]
                .range_in(&repository.name)
                .is_some()
        };
        self.timeline.sources_of(row).any(is_open) && !repository.unreadable.contains(id.as_str())
    }

    /// Whether the row lacks its diff, which opening it would bring.
    pub fn awaits_diff(self, row: Entry) -> bool {
        self.timeline.is_unread(row, Detail::Diffs) && self.can_read(row)
    }
}
