//! A query bound to the loaded files, which narrows a block's commits down to its matches.

use std::ops::Range;

use index_vec::IndexVec;

use super::{diffs::first_match, matcher::Matcher};
use crate::{
    diff::Diff,
    message::{reference_needle, refers_to, reviewers},
    model::{AuthorId, CommitId, Date, Kind, Precision, SourceId, TagId, fold, fold_into},
    query::{Expr, Field, Node, Query, QueryError, Term},
    store::{Block, Entry, Store},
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
    Files {
        by_source: IndexVec<SourceId, bool>,
        only: bool,
    },
    Id(String),
    Ref(String, Matcher),
    Is(Kind),
    Dates(Range<i64>),
    Positions(Range<u32>),
}

/// How much work a filter is for each commit. The cheapest parts of a query are run first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// It looks at a column of numbers.
    Lookup,
    /// It makes one quick pass over a block's text.
    Scan,
    Slow,
    /// It may have to unpack a diff.
    Unpack,
}

impl Filter {
    pub fn new(query: &Query, store: &Store) -> Result<Self, QueryError> {
        Self::each(&query.0, store).map(Self::All)
    }

    fn each(nodes: &[Node], store: &Store) -> Result<Vec<Self>, QueryError> {
        let mut parts = nodes
            .iter()
            .map(|node| Self::bind(node, store))
            .collect::<Result<Vec<_>, _>>()?;
        parts.sort_by_key(Self::cost);
        Ok(parts)
    }

    fn bind(node: &Node, store: &Store) -> Result<Self, QueryError> {
        let term = match &node.expr {
            Expr::All(nodes) => return Self::each(nodes, store).map(Self::All),
            Expr::Any(nodes) => return Self::each(nodes, store).map(Self::Any),
            Expr::Not(node) => return Ok(Self::Not(Box::new(Self::bind(node, store)?))),
            Expr::Term(term) => term,
        };
        let words = &store.words;
        let seconds = |date: &str| {
            let hint = "Write a date as 2021-05-01, 2021-05, 2021 or 2021-05-01T14:30.";
            read_date(date)
                .map(|date| date.seconds)
                .ok_or_else(|| QueryError::new(node.span.clone(), hint))
        };
        Ok(match term {
            Term::Text(field, pattern) => {
                let matcher = Matcher::new(pattern)
                    .map_err(|hint| QueryError::new(node.span.clone(), hint))?;
                match field {
                    Field::Author => {
                        Self::Authors(words.authors.select(|name| matcher.is_match(name)))
                    }
                    _ => Self::Text(*field, matcher),
                }
            }
            Term::Tag(name) => {
                let name = fold(name);
                Self::Tags(words.tags.select(|tag| tag == name))
            }
            Term::TagPrefix(start) => {
                let start = fold(start);
                Self::Tags(words.tags.select(|tag| tag.starts_with(&start)))
            }
            Term::Author(name) => {
                let name = fold(name);
                Self::Authors(words.authors.select(|author| author == name))
            }
            Term::PathPrefix(start) => Self::PathPrefix(fold(start)),
            Term::File(name) | Term::Only(name) => Self::Files {
                by_source: files_named(name, store),
                only: matches!(term, Term::Only(_)),
            },
            Term::Id(start) => Self::Id(fold(start)),
            Term::Ref(name) => Self::Ref(fold(name), Matcher::word(reference_needle(&fold(name)))),
            Term::Is(kind) => Self::Is(*kind),
            Term::After(date) => Self::Dates(seconds(date)?..i64::MAX),
            Term::Before(date) => Self::Dates(i64::MIN..seconds(date)?),
            Term::Rows(first, last) => Self::Positions(first.saturating_sub(1)..*last),
        })
    }

    pub fn cost(&self) -> Cost {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().map(Self::cost).max().unwrap_or(Cost::Lookup)
            }
            Self::Not(inner) => inner.cost(),
            Self::Text(Field::Message, matcher) if matcher.is_plain_word() => Cost::Scan,
            Self::Text(field, _) if field.is_in_diff() => Cost::Unpack,
            Self::Text(..) | Self::Ref(..) | Self::PathPrefix(_) => Cost::Slow,
            _ => Cost::Lookup,
        }
    }

    /// Keeps those of a block's commits that match. They are given as offsets in the block, in order.
    pub fn narrow(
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
        let matching = |filter: &Self, mut among: Vec<u32>| {
            filter.narrow(store, timeline, block, &mut among);
            among
        };
        let mut scratch = String::new();
        let mut folded_passes = |text: &str, passes: &dyn Fn(&str) -> bool| {
            scratch.clear();
            fold_into(text, &mut scratch);
            passes(&scratch)
        };
        match self {
            Self::All(parts) => parts
                .iter()
                .for_each(|part| part.narrow(store, timeline, block, commits)),
            Self::Any(parts) => {
                let mut failing = commits.clone();
                for part in parts {
                    let found = matching(part, failing.clone());
                    remove(&mut failing, &found);
                }
                remove(commits, &failing);
            }
            Self::Not(inner) => remove(commits, &matching(inner, commits.clone())),
            Self::Text(Field::Path, matcher) => commits.retain(|&index| {
                entry(index)
                    .paths()
                    .any(|path| folded_passes(path, &|path| matcher.is_match(path)))
            }),
            Self::Text(Field::Note, matcher) => commits.retain(|&index| {
                let note = timeline.notes.get(&entry(index).index());
                note.is_some_and(|note| matcher.is_match(note))
            }),
            Self::Text(field, matcher) if field.is_in_diff() => commits.retain(|&index| {
                let diff = entry(index).diff();
                diff.is_some_and(|diff| {
                    first_match(diff, Diff::ALL_LINES, *field, matcher).is_some()
                })
            }),
            Self::Text(field, matcher) => {
                matcher.narrow(block, commits);
                if *field == Field::Reviewer {
                    commits.retain(|&index| {
                        reviewers(entry(index).message())
                            .any(|names| folded_passes(names, &|names| matcher.is_match(names)))
                    });
                } else if self.cost() == Cost::Slow {
                    commits.retain(|&index| {
                        let folded = entry(index).folded();
                        matcher.is_match(&folded[part_of(folded, *field)])
                    });
                }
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
            Self::Is(kind) => commits.retain(|&index| timeline.kinds[number(index)].has(*kind)),
            Self::Dates(range) => {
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

fn read_date(text: &str) -> Option<Date> {
    if text.contains(':') {
        return Date::parse(text);
    }
    let mut parts = text.splitn(3, ['-', '/', '.']);
    let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
    let mut next = || parts.next().map_or(Some(1), |part| part.parse().ok());
    let day = jiff::civil::Date::new(year, next()?, next()?).ok()?;
    Date::from_civil(day.into(), Precision::Day)
}
