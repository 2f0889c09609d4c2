//! A search's counts as facet lists, the overview and suggestions.

use std::{cmp::Reverse, rc::Rc};

use super::Engine;
use crate::{
    model::{Kind, fold, thousands},
    protocol::{Bar, FacetList, FacetValue, FileSummary, List, Overview, Suggestion, Summary},
    query::{Completion, FIELDS, Term, Wanted},
    search::{Search, caveat},
    store::Names,
};

const SUGGESTIONS: usize = 8;

impl Engine {
    pub(super) fn summary(&self, search: &Search) -> Summary {
        let (counts, totals, scale) = (&search.counts, &self.timeline.totals, &self.timeline.scale);
        let bar = |(&total, &matches)| Bar { total, matches };
        let file = |number: usize| {
            let source = &self.store.sources[number];
            FileSummary {
                file: source.file(),
                url: source.url.clone(),
                format: source.format.clone(),
                total: totals.sources[number] as usize,
                matches: counts.sources[number] as usize,
                only_here: counts.unshared[number] as usize,
                excerpt: source.excerpt.clone(),
            }
        };
        let placed = self.marks.all_placed();
        // A filter on being reviewed would make the progress among its matches all or nothing.
        let reviewed = match self.query.terms().contains(&&Term::Is(Kind::Reviewed)) {
            true => (
                placed
                    .iter()
                    .filter(|(_, mark)| mark.together().reviewed)
                    .count(),
                self.timeline.rows.len(),
            ),
            false => (counts.of_kind(Kind::Reviewed), counts.all),
        };
        Summary {
            query: self.showing.view.query.clone(),
            error: self.error.clone(),
            caveat: caveat(&self.query, &self.store, &self.timeline),
            matches: counts.all,
            total: self.timeline.rows.len(),
            reviewed,
            sent_marks: placed
                .iter()
                .filter(|(_, mark)| !mark.sent.is_empty())
                .count(),
            has_dates: totals.has_dates,
            has_authors: totals.authors.iter().skip(1).any(|&count| count > 0),
            wants_repository: totals.lacks_repository,
            files: Rc::new((0..totals.sources.len()).map(file).collect()),
            kinds: Kind::ALL
                .into_iter()
                .map(|kind| (kind, counts.of_kind(kind)))
                .collect(),
            lists: List::ALL.map(|list| Rc::new(self.facet_list(list, search))),
            overview: Rc::new(Overview {
                by_time: scale.by_time,
                bars: totals.bars.iter().zip(&counts.bars).map(bar).collect(),
                stretches: scale.stretches.clone(),
            }),
            changes_done: 0,
            data: self.address_data.clone(),
        }
    }

    fn facet_list(&self, list: List, search: &Search) -> FacetList {
        let (counts, shown) = match list {
            List::Tags => (&search.counts.tags, 12),
            List::Authors => (&search.counts.authors, 6),
            List::Paths => (&search.counts.folders, 6),
        };
        let (names, totals) = self.values_of(list);
        let options = &self.showing.lists[list as usize];
        let named: Vec<_> = (self.query.terms().into_iter())
            .filter_map(|term| match (list, term) {
                (List::Tags, Term::Tag(name)) => names.find(&fold(name)),
                (List::Authors, Term::Author(name)) | (List::Paths, Term::PathPrefix(name)) => {
                    names.find(name)
                }
                _ => None,
            })
            .collect();
        // What the query names stays listed, so that it can be clicked off again.
        let rank = |number: u32| {
            (
                Reverse(counts[number as usize]),
                Reverse(totals[number as usize]),
                number,
            )
        };
        let (numbers, answering) = self.best(list, &options.search, shown + options.more, rank);
        let is_extra =
            |number: &u32| totals.get(*number as usize) > Some(&0) && !numbers.contains(number);
        let mut extra: Vec<_> = named.into_iter().filter(is_extra).collect();
        extra.sort_unstable();
        extra.dedup();
        let value = |&number: &u32| FacetValue {
            name: self.name_in(list, number).into(),
            count: counts[number as usize] as usize,
            colour: (list == List::Tags).then(|| self.timeline.palette.colour(number)),
        };
        FacetList {
            values: numbers.iter().chain(&extra).map(value).collect(),
            unlisted: answering.saturating_sub(numbers.len() + extra.len()),
            distinct: totals.iter().skip(1).filter(|&&total| total > 0).count(),
        }
    }

    fn values_of(&self, list: List) -> (&Names, &[u32]) {
        let (words, timeline) = (&self.store.words, &self.timeline);
        match list {
            List::Tags => (&words.tags, &timeline.palette.totals),
            List::Authors => (&words.authors, &timeline.totals.authors),
            List::Paths => (&words.folders, &timeline.totals.folders),
        }
    }

    fn name_in(&self, list: List, number: u32) -> &str {
        match list {
            List::Tags => self.timeline.palette.name(&self.store, number),
            _ => self.values_of(list).0.get(number),
        }
    }

    /// The first few of the values whose names hold `part`, and how many of those there are.
    fn best<K: Ord + Copy>(
        &self,
        list: List,
        part: &str,
        most: usize,
        rank: impl Fn(u32) -> K,
    ) -> (Vec<u32>, usize) {
        let ((names, totals), part) = (self.values_of(list), fold(part.trim()));
        let answers = |&number: &u32| {
            totals[number as usize] > 0 && (part.is_empty() || names.folded(number).contains(&part))
        };
        let mut ranked: Vec<_> = (1..totals.len() as u32)
            .filter(answers)
            .map(|number| (rank(number), number))
            .collect();
        let answering = ranked.len();
        if answering > most {
            ranked.select_nth_unstable(most);
            ranked.truncate(most);
        }
        ranked.sort_unstable();
        (
            ranked.into_iter().map(|(_, number)| number).collect(),
            answering,
        )
    }

    /// Counts are of all that is loaded, as the half-typed query has no results of its own.
    pub fn suggest(&self, completion: &Completion) -> Vec<Suggestion> {
        let typed = fold(&completion.typed);
        let counted = |text: String, count: usize| Suggestion {
            text,
            detail: thousands(count),
        };
        let list = match completion.wanted {
            Wanted::Tag | Wanted::ListedTag => List::Tags,
            Wanted::Author => List::Authors,
            Wanted::Path => List::Paths,
            Wanted::Field => {
                let fields = FIELDS.iter().filter(|(name, _)| name.starts_with(&typed));
                return fields
                    .map(|&(name, meaning)| Suggestion {
                        text: format!("{name}:"),
                        detail: meaning.into(),
                    })
                    .collect();
            }
            Wanted::Kind => {
                let count = |kind| {
                    self.timeline
                        .rows
                        .iter()
                        .filter(|row| self.timeline.kinds[row.index()].has(kind))
                        .count()
                };
                let kinds = Kind::ALL
                    .into_iter()
                    .filter(|kind| kind.word().starts_with(&typed));
                return kinds
                    .map(|kind| counted(Term::Is(kind).to_string(), count(kind)))
                    .collect();
            }
            Wanted::File | Wanted::OnlyFile => {
                let totals = &self.timeline.totals;
                let (term, counts): (fn(String) -> Term, _) = match completion.wanted {
                    Wanted::File => (Term::File, &totals.sources),
                    _ => (Term::Only, &totals.unshared),
                };
                let files = self.store.sources.iter().zip(counts);
                let fitting = files
                    .filter(|(source, _)| fold(&source.name).contains(&typed))
                    .take(SUGGESTIONS);
                return fitting
                    .map(|(source, &total)| {
                        counted(term(source.name.clone()).to_string(), total as usize)
                    })
                    .collect();
            }
        };
        let (names, totals) = self.values_of(list);
        let rank = |number: u32| {
            (
                !names.folded(number).starts_with(&typed),
                Reverse(totals[number as usize]),
            )
        };
        let suggestion = |number: u32| {
            let name = self.name_in(list, number);
            let text = if completion.wanted == Wanted::ListedTag {
                name.into()
            } else {
                list.term(name).to_string()
            };
            counted(text, totals[number as usize] as usize)
        };
        self.best(list, &typed, SUGGESTIONS, rank)
            .0
            .into_iter()
            .map(suggestion)
            .collect()
    }
}
