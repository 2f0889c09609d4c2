//! Completions for what is being typed in the filter.

use std::cmp::Reverse;

use super::{Engine, facets::Value};
use crate::{
    model::{Kind, fold, thousands},
    protocol::{List, Suggestion},
    query::{Completion, FIELDS, Term, Wanted},
};

const SUGGESTIONS: usize = 8;

impl Engine {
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
        let rank = |value: &Value| (!value.folded.starts_with(&typed), Reverse(value.total));
        let suggestion = |value: Value| {
            let text = match completion.wanted {
                Wanted::ListedTag => value.name.into(),
                _ => list.term(value.name).to_string(),
            };
            counted(text, value.total as usize)
        };
        let (best, _) = self.facet(list).best(&typed, SUGGESTIONS, rank);
        best.into_iter().map(suggestion).collect()
    }
}
