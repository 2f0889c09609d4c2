//! The query language's syntax: reading a query, editing it for a clicked facet, and completing it.
//! Running one is the engine's job.

mod complete;
mod edit;
mod keyword;
mod parse;
mod term;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::repository::Detail;

pub use complete::{Completion, Wanted, completion_at};
pub use edit::{Inclusion, SelectedTerms, lacked_by_others, readable_part, replace, toggle};
pub use keyword::Keyword;
pub use parse::parse;
pub use term::{Facet, Field, SearchText, Term};

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub span: Range<usize>,
    pub expr: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
    Term(Term),
}

/// Clauses that must all hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query(pub Vec<Node>);

impl Query {
    pub fn looks_at_diffs(&self) -> bool {
        self.detail_needed() == Some(Detail::Diffs)
    }

    /// How much must be known of what a commit changed, to tell whether it matches.
    pub fn detail_needed(&self) -> Option<Detail> {
        self.terms()
            .into_iter()
            .filter_map(Term::detail_needed)
            .max()
    }

    pub fn looks_at_marks(&self) -> bool {
        use model::Kind::{Reviewed, Starred};
        let is_on_marks = |term: &&Term| {
            matches!(
                term,
                Term::Is(Starred | Reviewed) | Term::Text(Field::Note, _)
            )
        };
        self.terms().iter().any(is_on_marks)
    }

    /// Whether it is the other query with more clauses at its end, or with longer words. If so, a search
    /// for it needs to look only at the commits that the other's search counted.
    pub fn narrows(&self, wider: &Self) -> bool {
        let narrows = |(own, other): (&Node, &Node)| match (&own.expr, &other.expr) {
            (
                Expr::Term(Term::Text(field, SearchText::Literal(long))),
                Expr::Term(Term::Text(same, SearchText::Literal(short))),
            ) => field == same && long.starts_with(short) && !short.trim().is_empty(),
            (own, other) => own == other,
        };
        self.0.len() >= wider.0.len() && self.0.iter().zip(&wider.0).all(narrows)
    }

    /// Every term, negated or not.
    pub fn terms(&self) -> Vec<&Term> {
        let mut terms = Vec::new();
        let mut pending: Vec<&Node> = self.0.iter().rev().collect();
        while let Some(node) = pending.pop() {
            match &node.expr {
                Expr::All(nodes) | Expr::Any(nodes) => pending.extend(nodes.iter().rev()),
                Expr::Not(node) => pending.push(node),
                Expr::Term(term) => terms.push(term),
            }
        }
        terms
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueryError {
    pub span: Range<usize>,
    pub hint: String,
}

impl QueryError {
    pub fn new(span: Range<usize>, hint: impl Into<String>) -> Self {
        Self {
            span,
            hint: hint.into(),
        }
    }
}
