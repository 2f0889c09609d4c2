//! Edits a query's text for a click on a facet, leaving the rest as it was typed.

use model::fold;

use super::{Expr, Facet, Node, Query, Term, parse};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Inclusion {
    Included,
    Excluded,
}

/// The terms that a query includes or excludes in clauses such as `a`, `a OR b` and `-a`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SelectedTerms(Vec<(String, Inclusion)>);

impl SelectedTerms {
    pub fn of(text: &str) -> Self {
        let (query, _) = readable_start(text);
        let choices = query.0.iter().filter_map(choices);
        let each = |(inclusion, terms): (_, Vec<_>)| {
            terms.into_iter().map(move |term| (key(term), inclusion))
        };
        Self(choices.flat_map(each).collect())
    }

    pub fn on(&self, term: &Term) -> Option<Inclusion> {
        // Every tag of every row is asked about, and most queries select nothing.
        let wanted = std::cell::LazyCell::new(|| key(term));
        self.0
            .iter()
            .find(|(key, _)| *key == *wanted)
            .map(|found| found.1)
    }
}

/// Includes or excludes `term`. If the query already does that, the term is taken out instead.
/// Two included terms of one facet are joined by `OR`. Kinds are not a facet, so both must hold.
pub fn toggle(text: &str, term: &Term, inclusion: Inclusion) -> String {
    let mut adding = SelectedTerms::of(text).on(term) != Some(inclusion);
    let widens = inclusion == Inclusion::Included && term.facet().is_some();
    let wanted = key(term);
    let mut clauses = rewrite(text, |had, terms| {
        terms.retain(|other| key(other) != wanted);
        let same_facet = |other: &Term| other.facet() == term.facet();
        if adding && widens && had == inclusion && !terms.is_empty() && terms.iter().all(same_facet)
        {
            terms.push(term.clone());
            adding = false;
        }
    });
    if adding {
        clauses.push(write(inclusion, std::slice::from_ref(term)));
    }
    with_unfinished_end(clauses, text)
}

/// Takes out the clauses that have only `outdated` terms, and adds `with`.
pub fn replace(text: &str, outdated: fn(&Term) -> bool, with: &str) -> String {
    let mut clauses = rewrite(text, |_, terms| {
        if terms.iter().all(outdated) {
            terms.clear();
        }
    });
    clauses.extend((!with.is_empty()).then(|| with.into()));
    with_unfinished_end(clauses, text)
}

/// The query for a file's commits that no other file has, not even as a pick.
pub fn lacked_by_others(file: &str) -> String {
    format!(
        "{} -{}",
        Term::Only(file.into()),
        Term::Is(model::Kind::Picked)
    )
}

/// The text without its half-typed end.
pub fn readable_part(text: &str) -> &str {
    text[..readable_start(text).1].trim_end()
}

/// What is half typed stays last, where it can be finished and can't swallow another clause.
fn with_unfinished_end(mut clauses: Vec<String>, text: &str) -> String {
    let end = text[readable_start(text).1..].trim_start();
    clauses.extend((!end.is_empty()).then(|| end.to_owned()));
    clauses.join(" ")
}

impl Node {
    /// The facet whose clicks add to this clause, if it is a choice among one facet's values.
    pub fn facet(&self) -> Option<Facet> {
        let (inclusion, terms) = choices(self)?;
        let facet = terms.first()?.facet();
        facet.filter(|_| {
            inclusion == Inclusion::Included && terms.iter().all(|term| term.facet() == facet)
        })
    }
}

/// Returns the text of each clause. A clause keeps its typed text unless `change` alters its terms.
fn rewrite(text: &str, mut change: impl FnMut(Inclusion, &mut Vec<Term>)) -> Vec<String> {
    let clause = |node: &Node| {
        let typed = || Some(text[node.span.clone()].to_owned());
        let Some((inclusion, before)) = choices(node) else {
            return typed();
        };
        let mut terms = before.iter().copied().cloned().collect();
        change(inclusion, &mut terms);
        match terms.len() {
            0 => None,
            _ if terms.iter().eq(before) => typed(),
            _ => Some(write(inclusion, &terms)),
        }
    };
    readable_start(text).0.0.iter().filter_map(clause).collect()
}

fn write(inclusion: Inclusion, terms: &[Term]) -> String {
    let (minus, between) = match inclusion {
        Inclusion::Included => ("", " OR "),
        Inclusion::Excluded => ("-", " "),
    };
    let terms: Vec<_> = terms.iter().map(|term| format!("{minus}{term}")).collect();
    terms.join(between)
}

/// The terms of a clause of the form `a OR b`, or of its negation. Any other clause gives `None`.
fn choices(clause: &Node) -> Option<(Inclusion, Vec<&Term>)> {
    fn options(node: &Node) -> Option<Vec<&Term>> {
        match &node.expr {
            Expr::Term(term) => Some(vec![term]),
            Expr::Any(nodes) => Some(
                nodes
                    .iter()
                    .map(options)
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            ),
            _ => None,
        }
    }
    match &clause.expr {
        Expr::Not(inner) => Some((Inclusion::Excluded, options(inner)?)),
        _ => Some((Inclusion::Included, options(clause)?)),
    }
}

/// The query without a half-typed end, and the byte at which that end starts.
fn readable_start(mut text: &str) -> (Query, usize) {
    loop {
        match parse(text) {
            Ok(query) => return (query, text.len()),
            // The error may be in the middle of a term, as in `-[X8`.
            Err(error) if error.span.start < text.len() => {
                text = text[..error.span.start]
                    .trim_end_matches(|letter: char| !letter.is_whitespace());
            }
            Err(_) => text = text.rsplit_once(' ').map_or("", |(start, _)| start),
        }
    }
}

fn key(term: &Term) -> String {
    fold(&term.to_string())
}
