//! Where in a commit a search found what it asked for.

use std::ops::Range;

use model::{
    diff::{Diff, OwnedLine},
    fold, fold_char,
};
use protocol::query::Field;

use super::{
    Search,
    check::Check,
    diffs::{first_match, looks_at},
    filter::Filter,
    glob::PathGlob,
    matcher::{Matcher, part_of},
};
use crate::store::Entry;

const MOST_PER_TERM: usize = 300;

/// The text terms of a query that aren't negated. Only those can be highlighted.
#[derive(Default)]
pub struct Highlights<'a> {
    texts: Vec<(Field, &'a Matcher)>,
    globs: Vec<&'a PathGlob>,
}

#[derive(Default)]
pub struct MessageHighlights {
    /// In the message as written; sorted and disjoint.
    pub ranges: Vec<Range<usize>>,
    /// Where the first match is of a term that occurs in the body but not in the subject.
    pub only_in_body: Option<usize>,
}

impl<'a> Highlights<'a> {
    pub fn of(search: &'a Search) -> Self {
        let mut all = Self::default();
        let mut pending = vec![(&search.filter, true)];
        while let Some((filter, wanted)) = pending.pop() {
            match filter {
                Filter::All(parts) | Filter::Any(parts) => {
                    pending.extend(parts.iter().map(|part| (part, wanted)))
                }
                Filter::Not(inner) => pending.push((inner, !wanted)),
                _ if !wanted => {}
                Filter::Message(field, matcher) | Filter::Diff(field, matcher) => {
                    all.texts.push((*field, matcher))
                }
                Filter::Paths(matcher) => all.texts.push((Field::Path, matcher)),
                Filter::Glob(glob) => all.globs.push(glob),
                Filter::Check(Check::Reviewer(matcher) | Check::Ref(_, matcher)) => {
                    all.texts.push((Field::Message, matcher))
                }
                Filter::Check(_) => {}
            }
        }
        all
    }

    pub fn in_message(&self, entry: Entry) -> MessageHighlights {
        let (message, folded) = (entry.message(), entry.folded());
        let mut found = MessageHighlights::default();
        let is_in_message = |term: &&(Field, _)| term.0 != Field::Path && !term.0.is_in_diff();
        for &(field, matcher) in self.texts.iter().filter(is_in_message) {
            let part = part_of(folded, field);
            let mut ranges = matcher.find_all(&folded[part.clone()], MOST_PER_TERM);
            ranges
                .iter_mut()
                .for_each(|range| *range = range.start + part.start..range.end + part.start);
            unfold(message, &mut ranges);
            let in_body = ranges
                .first()
                .map(|first| first.start)
                .filter(|&at| at >= entry.subject().len());
            found.only_in_body = found.only_in_body.into_iter().chain(in_body).min();
            found.ranges.extend(ranges);
        }
        merge(&mut found.ranges);
        found
    }

    pub fn in_path(&self, path: &str) -> Vec<Range<usize>> {
        match self.globs.iter().any(|glob| glob.is_match(&fold(path))) {
            true => std::iter::once(0..path.len()).collect(),
            false => self.in_text(path, |field| field == Field::Path),
        }
    }

    pub fn in_diff_line(&self, line: &OwnedLine) -> Vec<Range<usize>> {
        self.in_text(&line.text, |field| {
            line.kind.is_some_and(|kind| looks_at(field, kind))
        })
    }

    /// The first of these lines that any term finds.
    pub fn first_in_diff(&self, diff: &Diff, indexes: Range<u32>) -> Option<OwnedLine> {
        let terms = self.texts.iter().filter(|(field, _)| field.is_in_diff());
        let found = terms
            .filter_map(|&(field, matcher)| first_match(diff, indexes.clone(), field, matcher));
        found.min_by_key(|line| line.index)
    }

    fn in_text(&self, text: &str, applies: impl Fn(Field) -> bool) -> Vec<Range<usize>> {
        let terms = self.texts.iter().filter(|(field, _)| applies(*field));
        let mut ranges: Vec<_> = terms
            .flat_map(|(_, matcher)| matcher.find_all(&fold(text), MOST_PER_TERM))
            .collect();
        merge(&mut ranges);
        unfold(text, &mut ranges);
        ranges
    }
}

/// Moves sorted, disjoint ranges from folded text to the original, whose letters can differ in length.
fn unfold(original: &str, ranges: &mut [Range<usize>]) {
    if ranges.is_empty() || original.is_ascii() {
        return;
    }
    let mut letters = original.chars();
    let (mut in_folded, mut in_original) = (0, 0);
    for offset in ranges
        .iter_mut()
        .flat_map(|range| [&mut range.start, &mut range.end])
    {
        while in_folded < *offset {
            let Some(letter) = letters.next() else { break };
            in_folded += fold_char(letter).len_utf8();
            in_original += letter.len_utf8();
        }
        *offset = in_original;
    }
}

fn merge(ranges: &mut Vec<Range<usize>>) {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
}
