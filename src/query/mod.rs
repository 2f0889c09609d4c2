//! The query language's syntax: reading a query, editing it for a clicked facet, and completing it.
//! Running one is the job of `search`.

mod complete;
mod edit;
mod parse;
mod term;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use complete::{Completion, Wanted, completion_at};
pub use edit::{Inclusion, SelectedTerms, readable_part, replace, toggle};
pub use parse::parse;
pub use term::{FIELDS, Facet, Field, Pattern, Term};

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
        let is_in_diff = |term: &&Term| matches!(term, Term::Text(field, _) if field.is_in_diff());
        self.terms().iter().any(is_in_diff)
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
