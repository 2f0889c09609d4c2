//! For a query that finds nothing: the queries that its writer may have meant, and that find something.

use protocol::{
    Guess, Reading,
    query::{self, Expr, Field, Keyword, Node, Query, SearchText, Term},
};

use super::Search;
use crate::{
    store::Store,
    timeline::{NoRange, Timeline},
};

#[derive(Default)]
pub struct Guesses {
    /// The last is tried next.
    untried: Vec<Guess>,
    search: Option<Search>,
    pub good: Vec<Guess>,
}

impl Guesses {
    /// `query` was read from `text`.
    pub fn new(text: &str, query: &Query, store: &Store, timeline: &Timeline) -> Self {
        let has_paths = !timeline.totals.folders.is_empty();
        let readings = [
            (Reading::InDiffs, store.has_diffs()),
            (Reading::InPaths, has_paths),
            (Reading::EitherPath, has_paths),
            (Reading::BracketsAsText, true),
            (Reading::RowsBetween, true),
        ];
        let guess = |(reading, _)| {
            let query = reread(text, &query.0, |written, expr| match reading {
                Reading::RowsBetween => rows_between(expr, store, timeline),
                _ => other_reading(written, expr, reading),
            });
            (query != text).then_some(Guess { reading, query })
        };
        Self {
            untried: readings
                .into_iter()
                .filter(|(_, can_help)| *can_help)
                .filter_map(guess)
                .collect(),
            ..Self::default()
        }
    }

    /// Each search stops at its first match. Returns whether all have been tried.
    pub fn run(
        &mut self,
        store: &Store,
        timeline: &Timeline,
        mut has_time: impl FnMut() -> bool,
    ) -> bool {
        while let Some(guess) = self.untried.last() {
            let search = self.search.get_or_insert_with(|| {
                let search = query::parse(&guess.query)
                    .and_then(|query| Search::new(&query, store, timeline));
                search.unwrap_or_default()
            });
            search.run(store, timeline, || false);
            let is_good = search.counts.all > 0;
            if is_good || search.is_done() {
                self.good.extend(self.untried.pop().filter(|_| is_good));
                self.search = None;
            }
            if !has_time() {
                break;
            }
        }
        self.untried.is_empty()
    }
}

/// The text, with each term that can be read in this other way written so. A negated term is left
/// as it is, since it isn't why nothing is found.
fn reread(text: &str, nodes: &[Node], other: impl Fn(&str, &Expr) -> Option<String>) -> String {
    let mut rewritten = text.to_owned();
    let mut pending: Vec<_> = nodes.iter().collect();
    while let Some(node) = pending.pop() {
        match (other(&text[node.span.clone()], &node.expr), &node.expr) {
            (Some(other), _) => rewritten.replace_range(node.span.clone(), &other),
            (None, Expr::All(nodes) | Expr::Any(nodes)) => pending.extend(nodes),
            _ => {}
        }
    }
    rewritten
}

/// For a range that has no answer, the `row:` that has what stands between its ends.
fn rows_between(expr: &Expr, store: &Store, timeline: &Timeline) -> Option<String> {
    let Expr::Term(Term::Range(ends)) = expr else {
        return None;
    };
    let is_undecided = timeline.rows_in_range(store, ends) == Err(NoRange::Undecided);
    let rows = timeline
        .listed_between(store, ends)
        .filter(|_| is_undecided)?;
    Some(Term::Rows(*rows.start(), *rows.end()).to_string())
}

fn other_reading(written: &str, expr: &Expr, reading: Reading) -> Option<String> {
    let literal =
        |field, text: &str| Term::Text(field, SearchText::Literal(text.into())).to_string();
    let under = |keyword: Keyword, value: &str| format!("{}:{value}", keyword.name());
    match (reading, expr) {
        (Reading::InDiffs, Expr::Term(Term::Text(Field::Message, _))) => {
            Some(under(Keyword::Diff, written))
        }
        (Reading::InPaths, Expr::Term(Term::Text(Field::Message, SearchText::Literal(_)))) => {
            Some(under(Keyword::Path, written))
        }
        (
            Reading::EitherPath,
            Expr::Term(
                Term::Text(Field::Path, SearchText::Literal(_))
                | Term::PathGlob(_)
                | Term::PathPrefix(_),
            ),
        ) => {
            let (_, list) = written
                .split_once(':')
                .filter(|(_, list)| list.contains(',') && !list.contains('"'))?;
            let terms = list
                .split(',')
                .filter(|path| !path.is_empty())
                .map(|path| under(Keyword::Path, path));
            Some(terms.collect::<Vec<_>>().join(" OR "))
        }
        (Reading::BracketsAsText, _) if written.starts_with('[') && written.ends_with(']') => {
            let is_one_term = match expr {
                Expr::All(nodes) => nodes.iter().all(|node| node.span.len() == written.len()),
                expr => matches!(expr, Expr::Term(Term::Tag(_) | Term::TagPrefix(_))),
            };
            is_one_term.then(|| literal(Field::Message, written))
        }
        _ => None,
    }
}
