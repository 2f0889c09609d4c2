//! Searching the lines that commits add and remove.

use std::ops::Range;

use super::{Search, matcher::Matcher};
use crate::{
    diff::{Diff, LineKind, OwnedLine},
    model::fold_into,
    query::{self, Expr, Field, Node, Query, Term},
    store::Store,
    timeline::Timeline,
};

/// Whether the field looks at lines of this kind.
pub fn looks_at(field: Field, kind: LineKind) -> bool {
    matches!(
        (field, kind),
        (Field::Diff | Field::Added, LineKind::Added)
            | (Field::Diff | Field::Removed, LineKind::Removed)
    )
}

/// A match lies within one line, as for `git log -G`.
pub fn first_match(
    diff: &Diff,
    indexes: Range<u32>,
    field: Field,
    matcher: &Matcher,
) -> Option<OwnedLine> {
    let mut folded = String::new();
    diff.find_changed(indexes, matcher.diff_probes(), |line| {
        looks_at(field, line.kind) && {
            folded.clear();
            fold_into(line.text, &mut folded);
            matcher.is_match(&folded)
        }
    })
}

/// Finds out whether a query's plain words would match in the diffs. It stops at the first match.
pub struct DiffHint {
    query: String,
    search: Search,
}

impl DiffHint {
    /// `query` was read from `text`. `None` if there are no diffs, or it has no plain word to find.
    pub fn new(text: &str, query: &Query, store: &Store, timeline: &Timeline) -> Option<Self> {
        let mut starts = Vec::new();
        plain_word_starts(&query.0, &mut starts);
        if starts.is_empty() || !store.has_diffs() {
            return None;
        }
        let mut query = text.to_owned();
        for &start in starts.iter().rev() {
            query.insert_str(start, "diff:");
        }
        let search = Search::new(&query::parse(&query).ok()?, store, timeline).ok()?;
        Some(Self { query, search })
    }

    /// Returns whether the answer is known.
    pub fn run(
        &mut self,
        store: &Store,
        timeline: &Timeline,
        mut has_time: impl FnMut() -> bool,
    ) -> bool {
        let is_known = |search: &Search| search.is_done() || search.counts.all > 0;
        while !is_known(&self.search) {
            self.search.run(store, timeline, || false);
            if !has_time() {
                break;
            }
        }
        is_known(&self.search)
    }

    /// The query with `diff:` before its plain words, if that finds something.
    pub fn query(&self) -> Option<&str> {
        (self.search.counts.all > 0).then_some(&self.query)
    }
}

/// A negated word is left as it is: it rules commits out by their messages, and can go on doing so.
fn plain_word_starts(nodes: &[Node], starts: &mut Vec<usize>) {
    for node in nodes {
        match &node.expr {
            Expr::All(nodes) | Expr::Any(nodes) => plain_word_starts(nodes, starts),
            Expr::Term(Term::Text(Field::Message, _)) => starts.push(node.span.start),
            Expr::Term(_) | Expr::Not(_) => {}
        }
    }
}
