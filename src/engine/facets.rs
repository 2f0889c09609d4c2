//! A search's counts as facet lists and the overview.

use std::{cmp::Reverse, rc::Rc};

use index_vec::{Idx, IndexVec};

use super::Engine;
use crate::{
    model::{Kind, fold},
    protocol::{
        Bar, Colour, FacetList, FacetValue, FileSummary, List, Overview, Reviewed, Summary,
    },
    query::Term,
    search::{DiffHint, caveat},
    store::{CommitIndex, Names, Source},
};

/// The values of one facet, such as all the tags.
pub struct Facet<'a> {
    /// In the order first seen. Values that no row has are left out.
    pub values: Vec<Value<'a>>,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub name: &'a str,
    pub folded: &'a str,
    pub total: u32,
    pub matches: u32,
    pub colour: Option<Colour>,
}

impl<'a> Facet<'a> {
    /// The first `most` by rank of the values whose names hold `part`, and how many do hold it.
    pub fn best<K: Ord>(
        &self,
        part: &str,
        most: usize,
        rank: impl Fn(&Value) -> K,
    ) -> (Vec<Value<'a>>, usize) {
        let part = fold(part.trim());
        let mut found: Vec<_> = self
            .values
            .iter()
            .enumerate()
            .filter(|(_, value)| value.folded.contains(&part))
            .collect();
        let (count, key) = (found.len(), |&(position, value): &(usize, &Value)| {
            (rank(value), position)
        });
        if count > most {
            found.select_nth_unstable_by_key(most, key);
            found.truncate(most);
        }
        found.sort_unstable_by_key(key);
        (found.into_iter().map(|(_, value)| *value).collect(), count)
    }
}

impl Engine {
    pub(super) fn summary(&self) -> Summary {
        let (counts, totals, scale) = (
            &self.search.counts,
            &self.timeline.totals,
            &self.timeline.scale,
        );
        let bar = |(&total, &matches)| Bar { total, matches };
        let file = |id| {
            let source: &Source = &self.store.sources[id];
            FileSummary {
                file: source.file(),
                url: source.url.clone(),
                format: source.format.clone(),
                total: totals.sources[id] as usize,
                matches: counts.sources[id] as usize,
                only_here: counts.unshared[id] as usize,
                excerpt: source.excerpt.clone(),
            }
        };
        Summary {
            query: self.showing.view.query.clone(),
            error: self.error.clone(),
            query_in_diffs: self
                .diff_hint
                .as_ref()
                .and_then(DiffHint::query)
                .map(Into::into),
            has_diffs: self.store.has_diffs(),
            caveat: caveat(&self.query, &self.store, &self.timeline),
            matches: counts.all,
            total: self.timeline.rows.len(),
            reviewed: self.reviewed(),
            sent_marks: self
                .marks
                .on_rows()
                .filter(|(_, marks)| !marks.sent.is_empty())
                .count(),
            verdict: self.suspects.verdict(),
            diffs_to_fetch: self.suspects_diffs_to_fetch(),
            has_dates: totals.has_dates,
            has_authors: totals.authors.iter().any(|&count| count > 0),
            wants_repository: totals.lacks_repository,
            files: Rc::new(totals.sources.indices().map(file).collect()),
            kinds: Kind::ALL
                .into_iter()
                .map(|kind| (kind, counts.of_kind(kind)))
                .collect(),
            lists: List::ALL.map(|list| Rc::new(self.facet_list(list))),
            overview: Rc::new(Overview {
                by_time: scale.by_time,
                bars: totals.bars.iter().zip(&counts.bars).map(bar).collect(),
                stretches: scale.stretches.clone(),
            }),
            excerpted: self.excerpted(),
            data: self.url_data.clone(),
        }
    }

    /// Among the matches. If the filter itself is about being reviewed, that would be all of them
    /// or none, so it is among all commits.
    fn reviewed(&self) -> Reviewed {
        let counts_all = self.query.terms().contains(&&Term::Is(Kind::Reviewed));
        let ticked = self.marks.on_rows().filter(|&(row, marks)| {
            marks.own.iter().any(|(_, mark)| mark.reviewed)
                && (counts_all || self.search.matches(row))
        });
        Reviewed {
            ticked: ticked.count(),
            of: if counts_all {
                self.timeline.rows.len()
            } else {
                self.search.counts.all
            },
        }
    }

    fn excerpted(&self) -> usize {
        let listed = self.timeline.ranges.indices();
        let excerpts = listed.filter(|&source| self.store.sources[source].excerpt.is_some());
        let commits = excerpts.flat_map(|source| self.store.commits_of(source));
        let mut rows: Vec<&CommitIndex> = commits
            .filter_map(|commit| self.timeline.row_of.get(commit.index()))
            .collect();
        rows.sort_unstable();
        rows.dedup();
        rows.len()
    }

    fn facet_list(&self, list: List) -> FacetList {
        let (facet, options) = (self.facet(list), &self.showing.lists[list as usize]);
        let at_first = if list == List::Tags { 12 } else { 6 };
        let rank = |value: &Value| Reverse((value.matches, value.total));
        let (mut listed, found) = facet.best(&options.search, at_first + options.more, rank);
        // What the query names stays listed, so that it can be clicked off again.
        for term in self.query.terms() {
            let is_named = |value: &&Value| match (list, term) {
                (List::Tags, Term::Tag(name)) => value.folded == fold(name),
                (List::Authors, Term::Author(name)) | (List::Paths, Term::PathPrefix(name)) => {
                    value.name == name
                }
                _ => false,
            };
            if !listed.iter().any(|value| is_named(&value)) {
                listed.extend(facet.values.iter().find(is_named));
            }
        }
        let value = |value: &Value| FacetValue {
            name: value.name.into(),
            count: value.matches as usize,
            colour: value.colour,
        };
        FacetList {
            values: listed.iter().map(value).collect(),
            unlisted: found.saturating_sub(listed.len()),
            distinct: facet.values.len(),
        }
    }

    pub(super) fn facet(&self, list: List) -> Facet<'_> {
        let (words, counts) = (&self.store.words, &self.search.counts);
        let (palette, totals) = (&self.timeline.palette, &self.timeline.totals);
        let values = match list {
            List::Tags => values(&words.tags, &palette.totals, &counts.tags)
                .map(|(tag, value)| Value {
                    name: palette.name(&self.store, tag),
                    colour: Some(palette.colour(tag)),
                    ..value
                })
                .collect(),
            List::Authors => values(&words.authors, &totals.authors, &counts.authors)
                .map(|found| found.1)
                .collect(),
            List::Paths => values(&words.folders, &totals.folders, &counts.folders)
                .map(|found| found.1)
                .collect(),
        };
        Facet { values }
    }
}

fn values<'a, Id: Idx>(
    names: &'a Names<Id>,
    totals: &'a IndexVec<Id, u32>,
    matches: &'a IndexVec<Id, u32>,
) -> impl Iterator<Item = (Id, Value<'a>)> {
    let used = totals.iter_enumerated().filter(|&(_, &total)| total > 0);
    used.map(|(id, &total)| {
        let value = Value {
            name: names.get(id),
            folded: names.folded(id),
            total,
            matches: matches.raw.get(id.index()).copied().unwrap_or(0),
            colour: None,
        };
        (id, value)
    })
}
