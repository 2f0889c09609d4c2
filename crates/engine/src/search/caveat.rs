//! Says why a well-formed query may not find what its writer wants.

use model::{CommitId, Kind, command::LOG, counted};
use protocol::{
    Role,
    query::{Expr, Field, Node, Query, SearchText, Term},
    repository::Detail,
};

use super::{
    bind::{Binder, files_named},
    glob::starts_at_top,
};
use crate::{
    store::{CommitIndex, Source, Store},
    timeline::{GIVES_PARENTS, NoRange, Timeline},
};

pub fn caveat(query: &Query, store: &Store, timeline: &Timeline) -> Option<String> {
    if timeline.rows.is_empty() {
        return None;
    }
    let terms = query.terms();
    let of_term = |term: &&Term| {
        lacking(term, store, timeline).or_else(|| misspelt(term, &terms, store, timeline))
    };
    let found = terms.iter().find_map(of_term);
    found.or_else(|| hidden_reverts(query, store, timeline))
}

fn lacking(term: &Term, store: &Store, timeline: &Timeline) -> Option<String> {
    let totals = &timeline.totals;
    let is_empty = |counts: &[u32]| counts.iter().all(|&count| count == 0);
    let what = match term {
        Term::Text(Field::Author, _) | Term::Author(_) if is_empty(&totals.authors.raw) => {
            "authors"
        }
        _ if term.detail_needed() == Some(Detail::Paths) && is_empty(&totals.folders.raw) => {
            "changed paths"
        }
        Term::Text(field, _) if field.is_in_diff() && !store.has_diffs() => {
            return Some(format!(
                "No loaded file has diffs, so {term} matches nothing. \
                 Load {LOG} -p or patches of the same commits; a link carries no diffs."
            ));
        }
        Term::Id(_) if !totals.has_ids => "commit ids",
        Term::After(_) | Term::Before(_) | Term::Since(_) | Term::Until(_) if !totals.has_dates => {
            "dates"
        }
        Term::Range(ends) => return about_range(ends, store, timeline),
        Term::File(name) | Term::Only(name) if !files_named(name, store).raw.contains(&true) => {
            return Some(format!(
                "No loaded file has that name, so {term} matches nothing."
            ));
        }
        _ => return None,
    };
    let keyword = term.keyword()?.name();
    Some(format!(
        "No loaded file has {what}, so {keyword}: matches nothing."
    ))
}

fn about_range(ends: &str, store: &Store, timeline: &Timeline) -> Option<String> {
    Some(match timeline.rows_in_range(store, ends).err()? {
        NoRange::Undecided => format!(
            "The files don't give all their commits' parents, so what is in this range is unknown. {GIVES_PARENTS}"
        ),
        NoRange::UnknownName(name) => {
            let advice = match timeline.landmarks.all.is_empty() {
                _ if store.sources.iter().any(Source::is_from_repository) => {
                    " If the repository has it, choose it as “From” or “To”.".into()
                }
                true => format!(" {GIVES_PARENTS}"),
                false => String::new(),
            };
            format!(
                "{name} is unknown: no loaded release, branch, build or commit has that name.{advice}"
            )
        }
    })
}

fn misspelt(term: &Term, all: &[&Term], store: &Store, timeline: &Timeline) -> Option<String> {
    match term {
        Term::Tag(name) if name.eq_ignore_ascii_case("nfc") => {
            Some("NFC is a kind of commit, not a tag. Write is:nfc.".into())
        }
        Term::PathGlob(glob) if starts_at_top(glob) => {
            let top = &glob[..=glob.find('/')?];
            let is_name = !top.contains(['^', '*', '?', '[', '\\']) && top != "/";
            let is_loaded = |name: &str| store.words.folders.find_in_any_case(name).is_some();
            (is_name && !is_loaded(top) && !is_loaded(&format!("/{top}"))).then(|| format!("A glob with a slash starts at the top of the tree. For any depth, write path:**/{glob}."))
        }
        Term::Text(Field::Message, SearchText::Literal(word)) if word == "or" => {
            let tags = all.iter().filter(|term| matches!(term, Term::Tag(_)));
            (tags.count() > 1).then(|| "For either tag, write OR in capitals.".into())
        }
        Term::Text(Field::Message, SearchText::Literal(word)) => {
            let is_like_a_hash = word.len() >= 7 && !CommitId::new(word).is_number();
            timeline
                .find_id(store, CommitId::new(word))
                .filter(|_| is_like_a_hash)
                .map(|_| {
                    format!("Words are looked for in messages. For that commit, write id:{word}.")
                })
        }
        _ => None,
    }
}

/// A commit and its revert cancel out even if they are in different files. So `-is:cancelled` can
/// hide a revert that, within the chosen build or range, is a real change.
fn hidden_reverts(query: &Query, store: &Store, timeline: &Timeline) -> Option<String> {
    let cancelled = Expr::Term(Term::Is(Kind::Cancelled));
    let is_net =
        |clause: &Node| matches!(&clause.expr, Expr::Not(inner) if inner.expr == cancelled);
    let is_scope = |clause: &&Node| {
        Query(vec![Node::clone(clause)])
            .terms()
            .iter()
            .all(|term| term.is_stretch() || matches!(term, Term::File(_) | Term::Only(_)))
    };
    let scope = Query(query.0.iter().filter(is_scope).cloned().collect());
    if scope.0.is_empty() || !query.0.iter().any(is_net) {
        return None;
    }
    let scope = Binder::new(store, timeline).all(&scope.0).ok()?;
    let is_within = |row: CommitIndex| scope.matches(store.entry(row), timeline);
    let is_hidden = |&&row: &&CommitIndex| {
        let mut relations = timeline.relations_of(row);
        is_within(row) && relations.any(|(role, other)| role == Role::Reverts && !is_within(other))
    };
    let is_cancelled = |row: &&CommitIndex| timeline.kinds[row.index()].contains(Kind::Cancelled);
    let hidden = timeline
        .rows
        .iter()
        .filter(is_cancelled)
        .filter(is_hidden)
        .count();
    (hidden > 0).then(|| {
        format!(
            "The net changes leave out {} of commits outside the chosen files or range. Take out -is:cancelled to see all.",
            counted(hidden, "revert")
        )
    })
}
