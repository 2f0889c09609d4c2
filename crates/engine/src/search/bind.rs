//! Binds a parsed query to the loaded files: names become ids, and dates and expressions are read.
//! The result is a [`Filter`], which is ready to run.

use analysis::message::reference_needle;
use index_vec::IndexVec;
use jiff::Timestamp;
use model::{SourceId, fold};
use protocol::query::{Expr, Field, Node, QueryError, Term};

use super::{
    check::Check,
    dates,
    error::BindError,
    filter::Filter,
    glob::PathGlob,
    matcher::{Budget, Matcher},
};
use crate::{
    store::Store,
    timeline::{NoRange, Timeline},
};

/// Turns the clauses of one query into filters.
pub struct Binder<'a> {
    store: &'a Store,
    timeline: &'a Timeline,
    budget: Budget,
    /// Some `range:` so far depends on parents that no file names.
    pub is_undecided: bool,
}

impl<'a> Binder<'a> {
    pub fn new(store: &'a Store, timeline: &'a Timeline) -> Self {
        Self {
            store,
            timeline,
            budget: Budget::default(),
            is_undecided: false,
        }
    }

    pub fn all<'n>(
        &mut self,
        nodes: impl IntoIterator<Item = &'n Node>,
    ) -> Result<Filter, QueryError> {
        self.cheapest_first(nodes).map(Filter::All)
    }

    pub fn bind(&mut self, node: &Node) -> Result<Filter, QueryError> {
        let at_node = |error: BindError| QueryError::new(node.span.clone(), error.to_string());
        match &node.expr {
            Expr::All(nodes) => self.all(nodes),
            Expr::Any(nodes) => self.cheapest_first(nodes).map(Filter::Any),
            Expr::Not(node) => Ok(Filter::Not(Box::new(self.bind(node)?))),
            Expr::Term(term) => self.term(term).map_err(at_node),
        }
    }

    fn cheapest_first<'n>(
        &mut self,
        nodes: impl IntoIterator<Item = &'n Node>,
    ) -> Result<Vec<Filter>, QueryError> {
        let parts = nodes.into_iter().map(|node| self.bind(node));
        let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
        parts.sort_by_key(Filter::cost);
        Ok(parts)
    }

    fn term(&mut self, term: &Term) -> Result<Filter, BindError> {
        let (store, words) = (self.store, &self.store.words);
        let date = |text| dates::period(text).ok_or(BindError::Date);
        let date_or_age =
            |text| dates::period_or_age(text, Timestamp::now()).ok_or(BindError::DateOrAge);
        Ok(Filter::Check(match term {
            Term::Text(field, text) => {
                let matcher = Matcher::new(text, &mut self.budget)?;
                return Ok(self.text(*field, matcher));
            }
            Term::PathGlob(glob) => {
                self.budget.spend(0)?;
                return Ok(Filter::Glob(PathGlob::new(glob)?));
            }
            Term::Tag(name) => return Ok(self.tag(fold(name), true)),
            Term::TagPrefix(start) => return Ok(self.tag(fold(start), false)),
            Term::Author(name) => {
                let name = fold(name);
                Check::Authors(words.authors.select(|author| author == name))
            }
            Term::PathPrefix(start) => Check::PathPrefix(fold(start)),
            Term::Path(path) => Check::Path(fold(path)),
            Term::File(name) => Check::InFiles(files_named(name, store)),
            Term::Only(name) => Check::OnlyInFiles(files_named(name, store)),
            Term::Id(start) => Check::Id(fold(start)),
            Term::Ref(name) => Check::Ref(fold(name), Matcher::word(reference_needle(&fold(name)))),
            Term::Is(kind) => Check::Is(*kind),
            Term::After(text) => Check::Written(date(text)?.start..i64::MAX),
            Term::Before(text) => Check::Written(i64::MIN..date(text)?.start),
            Term::Since(text) => Check::Landed(date_or_age(text)?.start..i64::MAX),
            Term::Until(text) => Check::Landed(i64::MIN..date_or_age(text)?.end),
            Term::Range(ends) => {
                self.budget.spend(0)?;
                let rows = self.timeline.rows_in_range(store, ends);
                self.is_undecided |= rows == Err(NoRange::Undecided);
                let mut rows = rows.unwrap_or_default();
                rows.sort_unstable();
                Check::Rows(rows)
            }
            Term::Rows(first, last) => Check::Positions(first.saturating_sub(1)..*last),
        }))
    }

    fn text(&self, field: Field, matcher: Matcher) -> Filter {
        match field {
            Field::Message | Field::Subject | Field::Body => Filter::Message(field, matcher),
            Field::Diff | Field::Added | Field::Removed => Filter::Diff(field, matcher),
            Field::Path => Filter::Paths(matcher),
            Field::Reviewer => Filter::Check(Check::Reviewer(matcher)),
            Field::Note => Filter::Check(Check::Note(matcher)),
            Field::Author => {
                let authors = &self.store.words.authors;
                Filter::Check(Check::Authors(
                    authors.select(|name| matcher.is_match(name)),
                ))
            }
        }
    }

    /// A ticket such as `[SHOP-25]` is not a tag, but people write it like one. So a name of that
    /// shape finds tickets too.
    fn tag(&self, name: String, is_whole: bool) -> Filter {
        let fits = |tag: &str| tag == name || !is_whole && tag.starts_with(&name);
        let tags = Filter::Check(Check::Tags(self.store.words.tags.select(fits)));
        let number = name.split_once('-').map(|(_, number)| number);
        match number.is_some_and(|number| !number.contains(char::is_alphabetic)) {
            true => Filter::Any(vec![
                tags,
                Filter::Check(Check::Ticket {
                    key: name,
                    is_whole,
                }),
            ]),
            false => tags,
        }
    }
}

/// For each file, whether the name means it.
pub fn files_named(name: &str, store: &Store) -> IndexVec<SourceId, bool> {
    let files: Vec<_> = store.sources.iter().map(|file| &file.name[..]).collect();
    model::files_meant(name, &files).into()
}
