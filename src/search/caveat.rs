//! Says why a well-formed query can't find what it asks for.

use super::filter::files_named;
use crate::{
    query::{Field, Query, Term},
    store::Store,
    timeline::Timeline,
};

pub fn caveat(query: &Query, store: &Store, timeline: &Timeline) -> Option<String> {
    let totals = &timeline.totals;
    let is_empty = |counts: &[u32]| counts.iter().skip(1).all(|&count| count == 0);
    let lacking = |what: &str, field: &str| {
        Some(format!(
            "No loaded file has {what}, so {field} matches nothing."
        ))
    };
    query.terms().into_iter().find_map(|term| match term {
        _ if timeline.rows.is_empty() => None,
        Term::Text(Field::Author, _) if is_empty(&totals.authors) => lacking("authors", "author:"),
        Term::Text(Field::Path, _) | Term::PathPrefix(_) if is_empty(&totals.folders) => {
            lacking("changed paths", "path:")
        }
        Term::Id(_) if !totals.has_ids => lacking("commit ids", "id:"),
        Term::After(_) if !totals.has_dates => lacking("dates", "after:"),
        Term::Before(_) if !totals.has_dates => lacking("dates", "before:"),
        Term::File(name) | Term::Only(name) if !files_named(name, store).contains(&true) => {
            lacking("that name", &term.to_string())
        }
        _ => None,
    })
}
