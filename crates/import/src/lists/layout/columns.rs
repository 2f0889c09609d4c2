//! A list's columns, once they are known: reads a line with them, and says what they are.

use super::{
    column::{Column, Content, Side, Until},
    infer::{DELIMITERS, Edge, Inferred},
};
use crate::lists::{
    git::decorations::Decorations,
    record::{Field, Meaning, Record},
};

pub struct Columns {
    start: Edge,
    end: Edge,
    /// The end of a subject at which git's decorations stand.
    decorated_side: Side,
    decorations: Decorations,
    /// Every subject is in quotes, or may be as in CSV.
    has_quotes: bool,
}

/// What the columns make of one line.
pub struct Line {
    pub record: Record,
    pub subject: String,
    /// The line has all the columns.
    pub is_whole: bool,
}

impl Columns {
    pub fn new(
        Inferred {
            start,
            end,
            subjects,
        }: Inferred,
    ) -> Self {
        let decorations_at = |side: Side| {
            Decorations::of(
                subjects
                    .iter()
                    .filter_map(|subject| Some(side.decoration(subject)?.names)),
            )
        };
        let decorated_side = match decorations_at(Side::End).are_shown()
            && !decorations_at(Side::Start).are_shown()
        {
            true => Side::End,
            false => Side::Start,
        };
        let is_csv = [&start, &end]
            .iter()
            .any(|edge| edge.closing.marks().any(is_delimiter));
        Self {
            has_quotes: is_csv || subjects.iter().all(|subject| in_quotes(subject).is_some()),
            decorations: decorations_at(decorated_side),
            decorated_side,
            start,
            end,
        }
    }

    /// From left to right, with `None` for the subject.
    fn kinds(&self) -> impl Iterator<Item = Option<Content>> {
        let start = self.start.columns.iter().map(|column| Some(column.kind));
        let end = self
            .end
            .columns
            .iter()
            .rev()
            .map(|column| Some(column.kind));
        start.chain([None]).chain(end)
    }

    pub fn has(&self, wanted: fn(Content) -> bool) -> bool {
        self.kinds().flatten().any(wanted)
    }

    /// Whether the lines are a hash and a subject, as in `--oneline` and `--pretty=reference`.
    pub fn are_gits_own(&self) -> bool {
        let is_bare = |edge: &Edge| edge.closing.marks().count() == 0;
        let is_reference = self
            .end
            .columns
            .first()
            .is_some_and(|column| column.gap.marks().eq([")"]))
            && self.end.closing.marks().eq([","]);
        is_bare(&self.start)
            && (self.kinds().eq([Some(Content::Hash), None])
                || (self
                    .kinds()
                    .eq([Some(Content::Hash), None, Some(Content::Date)])
                    && is_reference))
    }

    /// The columns in words, from left to right. Of several that could give a field, one does.
    pub fn words(&self) -> Vec<&'static str> {
        let kinds: Vec<Option<Content>> = self.kinds().collect();
        let author = kinds
            .iter()
            .enumerate()
            .filter_map(|(at, kind)| Some((author_rank((*kind)?)?, at)))
            .min();
        let word = |(at, kind): (usize, &Option<Content>)| match (
            kind,
            kinds[..at]
                .iter()
                .filter(|earlier| *earlier == kind)
                .count(),
        ) {
            (None, _) => "subject",
            _ if author.is_some_and(|(_, author)| author == at) => "author",
            (Some(Content::Hash), 0) => "hash",
            (Some(Content::Revision), 0) => "revision",
            (Some(Content::Date), 0) => "date",
            (Some(Content::Date), 1) => "commit date",
            (Some(Content::Link), _) => "link",
            (Some(Content::Refs(_)), _) => "tags and branches",
            _ => "(skipped)",
        };
        kinds.iter().enumerate().map(word).collect()
    }

    pub fn read(&mut self, line: &str) -> Line {
        let mut record = Record::default();
        let mut values = Vec::new();
        let (mut subject, starts_well) = take_edge(&self.start, line, &mut values);
        let mut last_values = Vec::new();
        let (inner, ends_well) = take_edge(&self.end, subject, &mut last_values);
        if ends_well {
            subject = inner;
            values.extend(last_values.into_iter().rev());
        }
        let mut date_fields = [Field::Date, Field::Landed].into_iter();
        for (kind, value) in values {
            let field = match kind {
                Content::Date => date_fields.next(),
                Content::Hash | Content::Revision => Some(Field::Revision),
                Content::Link => Some(Field::Link),
                Content::Refs(_) => Some(Field::Refs),
                Content::Other(_) => None,
                Content::Name(_) | Content::Login(_) | Content::Email | Content::Handle => {
                    Some(Field::Author)
                }
            };
            if let Some(field) = field {
                let rank = author_rank(kind).unwrap_or(0);
                record.add(Meaning { field, rank }, value.trim_start_matches('@'));
            }
        }
        if let Some(found) = self.decorated_side.decoration(subject)
            && self.decorations.accepts(found.names)
        {
            record.add_named("refs", found.names);
            subject = found.rest;
        }
        let subject = subject.trim();
        let subject = match in_quotes(subject).filter(|_| self.has_quotes) {
            // git doesn't double the quotes in a subject, as a spreadsheet does.
            Some(inner) if inner.replace("\"\"", "").contains('"') => inner.to_owned(),
            Some(inner) => inner.replace("\"\"", "\""),
            None => subject.to_owned(),
        };
        Line {
            record,
            subject,
            is_whole: starts_well && ends_well,
        }
    }
}

/// Takes as many of an edge's columns as the line has. Returns the rest, and whether it had all.
fn take_edge<'a>(
    edge: &Edge,
    mut text: &'a str,
    values: &mut Vec<(Content, &'a str)>,
) -> (&'a str, bool) {
    let refs = Content::Refs(Until::NextValue);
    for column in &edge.columns {
        let Some(taken) = column.take(edge.side, text) else {
            // Between delimiters, a cell that is empty or odd costs only itself.
            let delimiter = DELIMITERS
                .into_iter()
                .chain([","])
                .find(|delimiter| column.gap.marks().any(|mark| mark == *delimiter));
            let cell = delimiter.map(|delimiter| Column {
                gap: column.gap.clone(),
                kind: Content::Other(Until::Mark(delimiter)),
            });
            if let Some(skipped) = cell.and_then(|cell| cell.take(edge.side, text)) {
                text = skipped.rest;
                continue;
            }
            return (edge.closing.strip(edge.side, text).unwrap_or(text), false);
        };
        values.push((column.kind, taken.value));
        values.extend(taken.refs.map(|names| (refs, names)));
        text = taken.rest;
    }
    if let Some(rest) = edge.closing.strip(edge.side, text) {
        return (rest, true);
    }
    let decorated = edge.side.decoration(text);
    match decorated
        .and_then(|found| Some((found.names, edge.closing.strip(edge.side, found.rest)?)))
    {
        Some((names, rest)) => {
            values.push((refs, names));
            (rest, true)
        }
        None => (text, false),
    }
}

/// A full name is a better author than a login, and that is better than an e-mail address.
fn author_rank(kind: Content) -> Option<usize> {
    match kind {
        Content::Name(_) => Some(0),
        Content::Handle | Content::Login(_) => Some(1),
        Content::Email => Some(2),
        _ => None,
    }
}

fn is_delimiter(mark: &str) -> bool {
    mark == "," || DELIMITERS.contains(&mark)
}

fn in_quotes(text: &str) -> Option<&str> {
    Some(text.trim().strip_prefix('"')?.strip_suffix('"')?.trim())
}
