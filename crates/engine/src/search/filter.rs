//! A query bound to the loaded files, which narrows a block's commits down to its matches.

use std::ops::Range;

use analysis::message::{reference_needle, refers_to, reviewers, tickets};
use index_vec::IndexVec;
use jiff::Timestamp;
use model::{AuthorId, CommitId, Kind, SourceId, TagId, fold, fold_into};
use protocol::query::{Expr, Field, Node, Pattern, QueryError, Term};

use super::{
    dates,
    diffs::look_in_diff,
    matcher::{Budget, Matcher},
    pass::{Bookmark, Look, Pass, Paused, Progress},
};
use crate::{
    store::{Block, CommitIndex, Entry, Store},
    timeline::Timeline,
};

pub enum Filter {
    All(Vec<Filter>),
    Any(Vec<Filter>),
    Not(Box<Filter>),
    Text(Field, Matcher),
    Tags(IndexVec<TagId, bool>),
    Authors(IndexVec<AuthorId, bool>),
    PathPrefix(String),
    Path(String),
    Files {
        by_source: IndexVec<SourceId, bool>,
        only: bool,
    },
    Id(String),
    Ref(String, Matcher),
    /// The subject has this ticket's key or, unless it is whole, a key that starts so.
    Ticket {
        key: String,
        is_whole: bool,
    },
    Is(Kind),
    Written(Range<i64>),
    Landed(Range<i64>),
    /// Sorted.
    Rows(Vec<CommitIndex>),
    Positions(Range<u32>),
}

/// How much work a filter is for each commit. The cheapest parts of a query are run first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    /// It looks at a column of numbers.
    Lookup,
    /// It makes one quick pass over a block's text.
    Scan,
    Slow,
    /// It may have to unpack a diff.
    Unpack,
}

/// Turns the clauses of one query into filters.
pub struct Binder<'a> {
    store: &'a Store,
    timeline: &'a Timeline,
    budget: Budget,
}

impl<'a> Binder<'a> {
    pub fn new(store: &'a Store, timeline: &'a Timeline) -> Self {
        Self {
            store,
            timeline,
            budget: Budget::default(),
        }
    }

    pub fn all<'n>(
        &mut self,
        nodes: impl IntoIterator<Item = &'n Node>,
    ) -> Result<Filter, QueryError> {
        self.each(nodes).map(Filter::All)
    }

    fn each<'n>(
        &mut self,
        nodes: impl IntoIterator<Item = &'n Node>,
    ) -> Result<Vec<Filter>, QueryError> {
        let mut parts = nodes
            .into_iter()
            .map(|node| self.bind(node))
            .collect::<Result<Vec<_>, _>>()?;
        parts.sort_by_key(Filter::cost);
        Ok(parts)
    }

    pub fn bind(&mut self, node: &Node) -> Result<Filter, QueryError> {
        match &node.expr {
            Expr::All(nodes) => self.all(nodes),
            Expr::Any(nodes) => self.each(nodes).map(Filter::Any),
            Expr::Not(node) => Ok(Filter::Not(Box::new(self.bind(node)?))),
            Expr::Term(term) => self
                .term(term)
                .map_err(|hint| QueryError::new(node.span.clone(), hint)),
        }
    }

    /// The error is a hint for the user.
    fn term(&mut self, term: &Term) -> Result<Filter, String> {
        let (store, words) = (self.store, &self.store.words);
        let start = |date: &str| {
            let hint = "Write a date as 2021-05-01, 2021-05, 2021 or 2021-05-01T14:30.";
            dates::period(date).map(|period| period.start).ok_or(hint)
        };
        let period = |text: &str| {
            let hint =
                "Write a date as 2021-05-01, 2021-05 or 2021-05-01T14:30, or an age as 7d or 12h.";
            dates::period_or_age(text, Timestamp::now()).ok_or(hint)
        };
        Ok(match term {
            Term::Text(field, pattern) => {
                let matcher = Matcher::new(pattern, &mut self.budget)?;
                match field {
                    Field::Author => {
                        Filter::Authors(words.authors.select(|name| matcher.is_match(name)))
                    }
                    _ => Filter::Text(*field, matcher),
                }
            }
            Term::Tag(name) => {
                let name = fold(name);
                Filter::Tags(words.tags.select(|tag| tag == name)).or_ticket(name, true)
            }
            Term::TagPrefix(start) => {
                let start = fold(start);
                Filter::Tags(words.tags.select(|tag| tag.starts_with(&start)))
                    .or_ticket(start, false)
            }
            Term::Author(name) => {
                let name = fold(name);
                Filter::Authors(words.authors.select(|author| author == name))
            }
            Term::PathPrefix(start) => Filter::PathPrefix(fold(start)),
            Term::File(name) | Term::Only(name) => Filter::Files {
                by_source: files_named(name, store),
                only: matches!(term, Term::Only(_)),
            },
            Term::Id(start) => Filter::Id(fold(start)),
            Term::Ref(name) => {
                Filter::Ref(fold(name), Matcher::word(reference_needle(&fold(name))))
            }
            Term::Is(kind) => Filter::Is(*kind),
            Term::Path(path) => Filter::Path(fold(path)),
            Term::PathGlob(glob) => {
                let pattern = Pattern::Regex(glob_as_regex(glob));
                Filter::Text(Field::Path, Matcher::new(&pattern, &mut self.budget)?)
            }
            Term::After(date) => Filter::Written(start(date)?..i64::MAX),
            Term::Before(date) => Filter::Written(i64::MIN..start(date)?),
            Term::Since(date) => Filter::Landed(period(date)?.start..i64::MAX),
            Term::Until(date) => Filter::Landed(i64::MIN..period(date)?.end),
            Term::Range(ends) => {
                self.budget.spend(0)?;
                let mut rows = rows_in_range(ends, store, self.timeline).unwrap_or_default();
                rows.sort_unstable();
                Filter::Rows(rows)
            }
            Term::Rows(first, last) => Filter::Positions(first.saturating_sub(1)..*last),
        })
    }
}

impl Filter {
    /// A ticket is no tag, but subjects write `[SHOP-25]` as they do tags, and so do queries.
    fn or_ticket(self, key: String, is_whole: bool) -> Self {
        let number = key.split_once('-').map(|(_, number)| number);
        match number.is_some_and(|number| !number.contains(char::is_alphabetic)) {
            true => Self::Any(vec![self, Self::Ticket { key, is_whole }]),
            false => self,
        }
    }

    fn cost(&self) -> Cost {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().map(Self::cost).max().unwrap_or(Cost::Lookup)
            }
            Self::Not(inner) => inner.cost(),
            Self::Text(Field::Message, matcher) if matcher.narrows_exactly() => Cost::Scan,
            Self::Text(field, _) if field.is_in_diff() => Cost::Unpack,
            Self::Text(..)
            | Self::Ref(..)
            | Self::Ticket { .. }
            | Self::PathPrefix(_)
            | Self::Path(_) => Cost::Slow,
            _ => Cost::Lookup,
        }
    }

    /// For one commit, with no pause.
    pub fn matches(&self, entry: Entry, timeline: &Timeline) -> bool {
        let (mut kept, mut progress, mut has_time) =
            (vec![entry.offset as u32], Progress::default(), || true);
        let pass = &mut Pass::new(&mut progress, &mut has_time);
        self.narrow(entry.store, timeline, entry.block, &mut kept, pass)
            .is_ok()
            && !kept.is_empty()
    }

    /// Keeps those of a block's commits that match. They are given as offsets in the block, in order.
    pub fn narrow(
        &self,
        store: &Store,
        timeline: &Timeline,
        block: &Block,
        commits: &mut Vec<u32>,
        pass: &mut Pass,
    ) -> Result<(), Paused> {
        let entry = |offset: u32| Entry {
            store,
            block,
            offset: offset as usize,
        };
        let mut matching = |filter: &Self, mut among: Vec<u32>| {
            filter
                .narrow(store, timeline, block, &mut among, pass)
                .map(|()| among)
        };
        match self {
            _ if commits.is_empty() => {}
            Self::All(parts) => {
                for part in parts {
                    part.narrow(store, timeline, block, commits, pass)?;
                }
            }
            Self::Any(parts) => {
                let mut failing = commits.clone();
                for part in parts {
                    let found = matching(part, failing.clone())?;
                    remove(&mut failing, &found);
                }
                remove(commits, &failing);
            }
            Self::Not(inner) => remove(commits, &matching(inner, commits.clone())?),
            Self::Text(field, matcher) if field.is_in_diff() => pass
                .retain(commits, |offset, bookmark| {
                    look_in_diff(entry(offset).diff(), *field, matcher, bookmark)
                })?,
            Self::Text(Field::Path, matcher) if !matcher.is_plain_word() => {
                let mut folded = String::new();
                pass.retain(commits, |offset, bookmark| {
                    look_in_paths(
                        block.paths.get(offset as usize),
                        matcher,
                        bookmark,
                        &mut folded,
                    )
                })?;
            }
            Self::Text(field @ (Field::Message | Field::Subject | Field::Body), matcher) => {
                pass.narrow(commits, |commits| matcher.narrow(block, commits))?;
                if self.cost() == Cost::Slow {
                    pass.retain(commits, |offset, bookmark| {
                        let folded = entry(offset).folded();
                        matcher.look(&folded[part_of(folded, *field)], bookmark)
                    })?;
                }
            }
            _ if self.cost() == Cost::Lookup => {
                self.narrow_at_once(store, timeline, block, commits)
            }
            _ => pass.narrow(commits, |commits| {
                self.narrow_at_once(store, timeline, block, commits)
            })?,
        }
        Ok(())
    }

    /// For the filters that have no need to pause within a block.
    fn narrow_at_once(
        &self,
        store: &Store,
        timeline: &Timeline,
        block: &Block,
        commits: &mut Vec<u32>,
    ) {
        let entry = |index: u32| Entry {
            store,
            block,
            offset: index as usize,
        };
        let number = |index: u32| (block.first + index) as usize;

        let mut scratch = String::new();
        let mut folded_passes = |text: &str, passes: &dyn Fn(&str) -> bool| {
            scratch.clear();
            fold_into(text, &mut scratch);
            passes(&scratch)
        };
        match self {
            // No word has a line break in it, so all of a commit's paths are searched as one text.
            Self::Text(Field::Path, matcher) => commits.retain(|&index| {
                folded_passes(block.paths.get(index as usize), &|paths| {
                    matcher.is_match(paths)
                })
            }),
            Self::Text(Field::Note, matcher) => commits.retain(|&index| {
                let note = timeline.notes.get(&entry(index).index());
                note.is_some_and(|note| matcher.is_match(note))
            }),
            Self::Text(Field::Reviewer, matcher) => {
                matcher.narrow(block, commits);
                commits.retain(|&index| {
                    reviewers(entry(index).message())
                        .any(|names| folded_passes(names, &|names| matcher.is_match(names)))
                });
            }
            Self::All(_) | Self::Any(_) | Self::Not(_) | Self::Text(..) => {
                unreachable!("`narrow` runs these")
            }
            Self::Tags(wanted) => {
                commits.retain(|&index| entry(index).tags().any(|tag| wanted[tag]))
            }
            Self::Authors(wanted) => commits.retain(|&index| {
                entry(index)
                    .author_id()
                    .is_some_and(|author| wanted[author])
            }),
            Self::PathPrefix(start) => commits.retain(|&index| {
                entry(index)
                    .paths()
                    .any(|path| folded_passes(path, &|path| path.starts_with(start)))
            }),
            Self::Path(whole) => commits.retain(|&index| {
                // Before `=` had a meaning, it was a part of the text to find.
                let fits = |path: &str| {
                    path == whole || path.split('=').skip(1).any(|rest| rest.starts_with(whole))
                };
                entry(index).paths().any(|path| folded_passes(path, &fits))
            }),
            Self::Files { by_source, only } => commits.retain(|&index| {
                let is_listed = || {
                    timeline
                        .sources_of(entry(index))
                        .any(|source| by_source[source])
                };
                !(*only && timeline.shared[number(index)]) && is_listed()
            }),
            Self::Id(wanted) => commits.retain(|&index| {
                entry(index).id().is_some_and(|id| {
                    id.as_str().starts_with(wanted) || id.is_same(CommitId::new(wanted))
                })
            }),
            Self::Ref(wanted, needle) => {
                needle.narrow(block, commits);
                commits.retain(|&index| refers_to(entry(index).message(), wanted));
            }
            Self::Ticket { key, is_whole } => commits.retain(|&index| {
                let (subject, folded) = (entry(index).subject(), entry(index).folded());
                let fits = |found: String| found == *key || !is_whole && found.starts_with(key);
                folded[part_of(folded, Field::Subject)].contains(key)
                    && tickets(subject).map(fold).any(fits)
            }),
            Self::Is(kind) => commits.retain(|&index| timeline.kinds[number(index)].has(*kind)),
            Self::Rows(rows) => {
                commits.retain(|&index| rows.binary_search(&entry(index).index()).is_ok())
            }
            Self::Landed(range) => commits.retain(|&index| {
                entry(index)
                    .time()
                    .is_some_and(|time| range.contains(&time.seconds))
            }),
            Self::Written(range) => {
                commits.retain(|&index| {
                    entry(index)
                        .date()
                        .is_some_and(|date| range.contains(&date.seconds))
                });
            }
            Self::Positions(range) => commits.retain(|&index| {
                timeline.positions[number(index)].is_some_and(|position| range.contains(&position))
            }),
        }
    }
}

/// Searches the next of a commit's paths, which are a line each.
fn look_in_paths(
    paths: &str,
    matcher: &Matcher,
    bookmark: &mut Bookmark,
    folded: &mut String,
) -> Look {
    let Some((path, _)) = paths[bookmark.next..].split_once('\n') else {
        return Look {
            matches: Some(false),
            bytes: 0,
        };
    };
    bookmark.next += path.len() + 1;
    folded.clear();
    fold_into(path, folded);
    Look {
        matches: matcher.is_match(folded).then_some(true),
        bytes: path.len(),
    }
}

/// Where a folded message's subject or body is. Other fields can be anywhere in it.
pub fn part_of(folded: &str, field: Field) -> Range<usize> {
    let subject_end = || folded.find('\n').unwrap_or(folded.len());
    match field {
        Field::Subject => 0..subject_end(),
        Field::Body => (subject_end() + 1).min(folded.len())..folded.len(),
        _ => 0..folded.len(),
    }
}

/// A file's whole name means that file alone, though `build-1` is also a part of `build-12`.
pub fn files_named(name: &str, store: &Store) -> IndexVec<SourceId, bool> {
    let is_whole = store.sources.iter().any(|source| source.name == name);
    let part = fold(name);
    let is_meant = |other: &str| {
        if is_whole {
            other == name
        } else {
            fold(other).contains(&part)
        }
    };
    store
        .sources
        .iter()
        .map(|source| is_meant(&source.name))
        .collect()
}

/// Takes `some` out of `all`. Both must be sorted, and `all` must contain each of `some`.
fn remove(all: &mut Vec<u32>, some: &[u32]) {
    let mut some = some.iter().peekable();
    all.retain(|item| some.next_if_eq(&item).is_none());
}

/// `None` if an end names nothing that is loaded.
pub fn rows_in_range(ends: &str, store: &Store, timeline: &Timeline) -> Option<Vec<CommitIndex>> {
    match ends.split_once("..") {
        Some((from, to)) => timeline.between(store, [from, to.trim_start_matches('.')]),
        None => timeline.new_in(store, ends),
    }
}

/// As in `.gitignore`, a glob fits whole names, at any depth unless it starts with `^`. Only `**`
/// goes past a slash.
fn glob_as_regex(glob: &str) -> String {
    let (start, glob) = glob
        .strip_prefix('^')
        .map_or(("(^|/)", glob), |rest| ("^", rest));
    let wildcards = [
        (r"\*\*/", "(.{0,}/){0,1}"),
        (r"\*\*", ".{0,}"),
        (r"\*", "[^/]*"),
        (r"\?", "[^/]"),
    ];
    let names = wildcards.iter().fold(
        regex::escape(glob.trim_end_matches('/')),
        |text, (wildcard, regex)| text.replace(wildcard, regex),
    );
    format!("{start}{names}($|/)")
}
