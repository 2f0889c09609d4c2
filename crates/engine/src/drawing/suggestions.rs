//! Completions for what is being typed in the filter.

use std::cmp::Reverse;

use model::{Kind, fold, thousands};
use protocol::{
    List, Suggestion,
    query::{Completion, Keyword, Term, Wanted},
};

use super::{
    facets::{Value, best, values},
    paths::paths_in,
};
use crate::{findings::Results, store::CommitIndex};

const SUGGESTIONS: usize = 8;

/// The counts are of all that is loaded, since a half-typed query has no results of its own.
pub fn suggest(results: Results, completion: &Completion) -> Vec<Suggestion> {
    let (timeline, typed) = (results.timeline, fold(&completion.typed));
    let counted = |text: String, count: usize| Suggestion {
        text,
        detail: thousands(count),
    };
    let list = match completion.wanted {
        Wanted::Tag => List::Tags,
        Wanted::Author => List::Authors,
        Wanted::Path => List::Paths,
        Wanted::Landmark => {
            let landmarks = timeline.landmarks.all.iter().map(|found| &found.landmark);
            let fitting = landmarks.filter(|landmark| fold(&landmark.name).contains(&typed));
            return fitting
                .take(SUGGESTIONS)
                .map(|landmark| Suggestion {
                    text: Term::Range(format!("{}{}", completion.earlier, landmark.name))
                        .to_string(),
                    detail: landmark.kind.word().into(),
                })
                .collect();
        }
        Wanted::Keyword => {
            let fitting = Keyword::ALL
                .iter()
                .filter(|keyword| keyword.name().starts_with(&typed));
            let suggestion = |keyword: &Keyword| Suggestion {
                text: format!("{}:", keyword.name()),
                detail: keyword.meaning().into(),
            };
            return fitting.map(suggestion).collect();
        }
        Wanted::Kind => {
            let count = |kind| {
                let is_one = |row: &&CommitIndex| timeline.kinds[row.index()].contains(kind);
                timeline.rows.iter().filter(is_one).count()
            };
            let kinds = Kind::ALL
                .into_iter()
                .filter(|kind| kind.word().starts_with(&typed));
            return kinds
                .map(|kind| counted(Term::Is(kind).to_string(), count(kind)))
                .collect();
        }
        Wanted::File | Wanted::OnlyFile => {
            let totals = &timeline.totals;
            let (term, counts): (fn(String) -> Term, _) = match completion.wanted {
                Wanted::File => (Term::File, &totals.sources),
                _ => (Term::Only, &totals.unshared),
            };
            let files = results.store.sources.iter().zip(counts);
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
    let last_slash = completion.typed.rfind('/');
    let values = match last_slash.filter(|&slash| list == List::Paths && slash > 0) {
        Some(slash) => {
            let mut inside = paths_in(results, &completion.typed[..=slash]);
            inside.retain(|value| fold(value.name).starts_with(&typed));
            inside
        }
        None => values(results, list, &typed, 0),
    };
    let rank = |value: &Value| (!fold(value.name).starts_with(&typed), Reverse(value.total));
    let suggestion = |value: Value| {
        let text = match &completion.earlier[..] {
            "" => list.term(value.name).to_string(),
            earlier => either_tag(earlier, value.name),
        };
        counted(text, value.total as usize)
    };
    best(values, SUGGESTIONS, rank)
        .into_iter()
        .map(suggestion)
        .collect()
}

/// A list after `tag:` can't hold a name that has a space or a comma in it.
fn either_tag(earlier: &str, name: &str) -> String {
    let tag = Keyword::Tag.name();
    match name.contains(|letter: char| letter.is_whitespace() || ",*()".contains(letter)) {
        true => format!("({tag}:{earlier} OR {})", Term::Tag(name.into())),
        false => format!("{tag}:{earlier},{name}"),
    }
}
