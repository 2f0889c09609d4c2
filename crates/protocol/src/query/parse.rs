//! Parses a query. Only the forms in the manual are syntax, so that code can be searched for as it is.

use model::Kind;

use super::{Expr, Field, Keyword, Node, Query, QueryError, SearchText, Term, keyword::Takes};

const MAX_DEPTH: usize = 32;
const MAX_LENGTH: usize = 10_000;

type Parsed<T> = Result<T, QueryError>;

pub fn parse(text: &str) -> Parsed<Query> {
    if let Some((end, _)) = text.char_indices().nth(MAX_LENGTH) {
        let hint = "A query can be 10,000 characters long at most.";
        return Err(QueryError::new(end..text.len(), hint));
    }
    let mut parser = Parser {
        text,
        at: 0,
        depth: 0,
    };
    parser.clauses().map(Query)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    fn eat(&mut self, letter: char) -> bool {
        let found = self.rest().starts_with(letter);
        self.at += if found { letter.len_utf8() } else { 0 };
        found
    }

    fn node(&self, start: usize, expr: Expr) -> Node {
        let span = start..self.at;
        Node { span, expr }
    }

    fn fail<T>(&self, start: usize, hint: impl Into<String>) -> Parsed<T> {
        Err(QueryError::new(start..self.at, hint))
    }

    /// Whether a term could stop just before `rest`.
    fn ends_term(&self, rest: &str) -> bool {
        let after = match self.depth {
            0 => rest,
            _ => rest.trim_start_matches(')'),
        };
        after.chars().next().is_none_or(char::is_whitespace)
    }

    fn at_end_of_group(&self) -> bool {
        self.rest().is_empty() || self.depth > 0 && self.rest().starts_with(')')
    }

    fn at_or(&self) -> bool {
        let after = self.rest().strip_prefix("OR");
        after.is_some_and(|after| self.ends_term(after))
    }

    fn clauses(&mut self) -> Parsed<Vec<Node>> {
        let mut clauses = Vec::new();
        loop {
            self.skip_space();
            if self.at_end_of_group() {
                return Ok(clauses);
            }
            clauses.push(self.either()?);
        }
    }

    fn either(&mut self) -> Parsed<Node> {
        const LONE_OR: &str =
            "OR needs a term on each side. For the word itself, put it in quotes.";
        let start = self.at;
        if self.at_or() {
            return Err(QueryError::new(start..start + 2, LONE_OR));
        }
        let mut options = vec![self.maybe_negated()?];
        loop {
            let end = self.at;
            self.skip_space();
            if !self.at_or() {
                self.at = end;
                return Ok(self.joined(start, options, Expr::Any));
            }
            let or = self.at..self.at + 2;
            self.at = or.end;
            self.skip_space();
            if self.at_end_of_group() || self.at_or() {
                return Err(QueryError::new(or, LONE_OR));
            }
            options.push(self.maybe_negated()?);
        }
    }

    fn joined(&self, start: usize, mut nodes: Vec<Node>, join: fn(Vec<Node>) -> Expr) -> Node {
        match nodes.len() {
            1 => self.node(start, nodes.remove(0).expr),
            _ => self.node(start, join(nodes)),
        }
    }

    fn maybe_negated(&mut self) -> Parsed<Node> {
        let start = self.at;
        let is_code = self.rest().starts_with("--") || self.rest().starts_with("->");
        if is_code || !self.eat('-') {
            return self.term();
        }
        if self.ends_term(self.rest()) {
            return self.fail(
                start,
                "Put what to leave out right after the minus, as in -is:nfc.",
            );
        }
        let inner = self.term()?;
        Ok(self.node(start, Expr::Not(Box::new(inner))))
    }

    fn term(&mut self) -> Parsed<Node> {
        let start = self.at;
        if self.eat('(') {
            return self.group(start);
        }
        if let Some(tags) = self.bracketed_tags()? {
            return Ok(self.all_of(start, tags, Expr::All));
        }
        // With two colons, as in `path::join`, it is code to search for.
        let before_colon = self
            .rest()
            .split_once(':')
            .filter(|(_, after)| !after.starts_with(':'));
        let terms = match before_colon.and_then(|(name, _)| Keyword::named(name)) {
            Some(keyword) => self.after_keyword(start, keyword)?,
            None => vec![Term::Text(Field::Message, self.search_text()?)],
        };
        Ok(self.all_of(start, terms, Expr::Any))
    }

    fn all_of(&self, start: usize, terms: Vec<Term>, join: fn(Vec<Node>) -> Expr) -> Node {
        let nodes = terms
            .into_iter()
            .map(|term| self.node(start, Expr::Term(term)));
        self.joined(start, nodes.collect(), join)
    }

    fn group(&mut self, start: usize) -> Parsed<Node> {
        if self.depth == MAX_DEPTH {
            return self.fail(start, "Groups can be nested 32 deep at most.");
        }
        self.depth += 1;
        let clauses = self.clauses()?;
        self.depth -= 1;
        if !self.eat(')') {
            let hint = "This ( is never closed. Add a ), or put the text in quotes.";
            return Err(QueryError::new(start..start + 1, hint));
        }
        if clauses.is_empty() {
            return self.fail(
                start,
                "This group is empty. For the brackets themselves, write \"()\".",
            );
        }
        Ok(self.joined(start, clauses, Expr::All))
    }

    /// Tags as a subject has them: `[X86]`, `[X86][SSE]`, `[ARM, AArch64]`. `None` for `[[nodiscard]]`.
    fn bracketed_tags(&mut self) -> Parsed<Option<Vec<Term>>> {
        let mut rest = self.rest();
        let mut tags = Vec::new();
        while let Some(inside) = rest
            .strip_prefix('[')
            .filter(|inside| !inside.starts_with('['))
        {
            let Some((names, after)) = inside.split_once(']') else {
                let span = self.text.len() - rest.len()..self.text.len();
                return Err(QueryError::new(span, "Close the tag with ], as in [X86]."));
            };
            tags.extend(list(names, &[',', '/']).map(tag));
            rest = after;
        }
        if tags.is_empty() || !self.ends_term(rest) {
            return Ok(None);
        }
        self.at = self.text.len() - rest.len();
        Ok(Some(tags))
    }

    fn after_keyword(&mut self, start: usize, keyword: Keyword) -> Parsed<Vec<Term>> {
        self.at += keyword.name().len() + 1;
        if self.ends_term(self.rest()) {
            let hint = format!("{}: needs a value right after the colon.", keyword.name());
            return self.fail(start, hint);
        }
        Ok(vec![match keyword.takes() {
            Takes::Tags => return self.tags(start),
            Takes::Kinds => return self.kinds(start),
            Takes::Positions => self.rows(start)?,
            Takes::Value(term) => term(self.value()?),
            Takes::Text(Field::Author) if self.eat('=') => Term::Author(self.value()?),
            Takes::Text(Field::Path) => self.path()?,
            Takes::Text(field) => Term::Text(field, self.search_text()?),
        }])
    }

    /// A path with `*`, `?` or `[` in it is a glob, unless it is in quotes.
    fn path(&mut self) -> Parsed<Term> {
        let start = self.at;
        let after_equals = self.rest().strip_prefix('=');
        if after_equals.is_some_and(|value| !self.ends_term(value)) && self.eat('=') {
            return self.value().map(Term::Path);
        }
        let term = match self.eat('^') {
            true => Term::PathPrefix(self.value()?),
            false => Term::Text(Field::Path, self.search_text()?),
        };
        let written = &self.text[start..self.at];
        let is_plain =
            !matches!(term, Term::Text(_, SearchText::Regex(_))) && !written.contains(['"', '“']);
        Ok(match is_plain && written.contains(['*', '?', '[']) {
            true => Term::PathGlob(written.into()),
            false => term,
        })
    }

    fn tags(&mut self, start: usize) -> Parsed<Vec<Term>> {
        if let Some(name) = self.quoted()? {
            return Ok(vec![Term::Tag(name)]);
        }
        let tags: Vec<_> = list(self.word(), &[',']).map(tag).collect();
        if tags.is_empty() {
            return self.fail(start, "Name a tag, as in tag:x86,arm.");
        }
        Ok(tags)
    }

    fn kinds(&mut self, start: usize) -> Parsed<Vec<Term>> {
        let kind = |word| Kind::from_word(word).map(Term::Is);
        let kinds: Option<Vec<_>> = self.value()?.split(',').map(kind).collect();
        let hint = || {
            format!(
                "After is: comes one of {}.",
                Vec::from_iter(Kind::ALL.iter().map(Kind::word)).join(", ")
            )
        };
        kinds.map_or_else(|| self.fail(start, hint()), Ok)
    }

    fn rows(&mut self, start: usize) -> Parsed<Term> {
        let value = self.word();
        let (first, last) = value.split_once("..").unwrap_or((value, value));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Term::Rows(first, last)),
            _ => self.fail(
                start,
                "Write the first and last position, as in row:10..20.",
            ),
        }
    }

    fn search_text(&mut self) -> Parsed<SearchText> {
        match self.regex() {
            Some(source) => Ok(SearchText::Regex(source.into())),
            None => self.value().map(SearchText::Literal),
        }
    }

    fn value(&mut self) -> Parsed<String> {
        let start = self.at;
        let value = self.quoted()?.unwrap_or_else(|| self.word().into());
        if value.is_empty() {
            return self.fail(start, "A value is missing here.");
        }
        Ok(value)
    }

    fn regex(&mut self) -> Option<&'a str> {
        let inside = self.rest().strip_prefix('/')?;
        let mut escaped = false;
        let end = inside.find(|letter| {
            let closes = letter == '/' && !escaped;
            escaped = letter == '\\' && !escaped;
            closes
        })?;
        if end == 0 || !self.ends_term(&inside[end + 1..]) {
            return None;
        }
        self.at += end + 2;
        Some(&inside[..end])
    }

    /// A quote inside is written twice. Phones type curly quotes, so those work too.
    fn quoted(&mut self) -> Parsed<Option<String>> {
        let start = self.at;
        let close = match () {
            () if self.eat('"') => '"',
            () if self.eat('“') => '”',
            () => return Ok(None),
        };
        let mut text = String::new();
        loop {
            let Some((part, _)) = self.rest().split_once(close) else {
                self.at = self.text.len();
                return self.fail(start, "Close the phrase with a second \".");
            };
            text.push_str(part);
            self.at += part.len() + close.len_utf8();
            if !self.eat(close) {
                break;
            }
            text.push(close);
        }
        if text.trim().is_empty() {
            return self.fail(start, "Put some words between the quotes.");
        }
        Ok(Some(text))
    }

    /// Reads up to the next space. A `)` at the end is left unread if it closes a group, and is part of
    /// the word if it closes a `(` in the word, as in `f(x)`.
    fn word(&mut self) -> &'a str {
        let whole = self
            .rest()
            .split(char::is_whitespace)
            .next()
            .unwrap_or_default();
        let stem = whole.trim_end_matches(')');
        let open = stem.bytes().fold(0usize, |open, byte| match byte {
            b'(' => open + 1,
            b')' => open.saturating_sub(1),
            _ => open,
        });
        let closing = (whole.len() - stem.len())
            .saturating_sub(open)
            .min(self.depth);
        self.at += whole.len() - closing;
        &whole[..whole.len() - closing]
    }
}

fn list<'a>(text: &'a str, separators: &'a [char]) -> impl Iterator<Item = &'a str> {
    text.split(separators)
        .map(str::trim)
        .filter(|name| !name.is_empty())
}

fn tag(name: &str) -> Term {
    match name.strip_suffix('*') {
        Some(start) => Term::TagPrefix(start.into()),
        None => Term::Tag(name.into()),
    }
}
