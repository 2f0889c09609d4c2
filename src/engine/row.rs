//! Makes one commit ready to be drawn.

use std::ops::Range;

use super::{
    marks::Marks,
    spans::{Looks, ellipsis, start_of},
    suspects::Suspects,
};
use crate::{
    message::{Subject, Trackers},
    model::{Kind, TagId, visible},
    protocol::{Chip, Relation, Role, Row, Showing, Span},
    remote::Project,
    search::{Highlights, Search},
    store::{CommitIndex, Entry, Store},
    timeline::Timeline,
};

/// A longer subject is cut in its row, and shown whole when the row is open.
pub const SUBJECT_BYTES: usize = 400;
pub const MOST_RELATIONS: usize = 20;

pub struct RowMaker<'a> {
    pub store: &'a Store,
    pub timeline: &'a Timeline,
    pub search: &'a Search,
    pub highlights: Highlights<'a>,
    pub marks: &'a Marks,
    pub suspects: &'a Suspects,
    pub showing: &'a Showing,
}

pub fn trackers<'a>(entry: Entry<'a>, typed_repository: &'a str) -> Trackers<'a> {
    let repository = entry
        .repository()
        .or(Some(typed_repository).filter(|typed| !typed.is_empty()));
    let loaded_from = entry.source().url.as_deref();
    let project = repository
        .filter(|_| loaded_from.is_some())
        .and_then(|repository| Project::of_repository(repository, loaded_from));
    Trackers {
        repository,
        forge: project.map(|project| project.forge),
        llvm: entry.source().mentions_llvm,
    }
}

impl RowMaker<'_> {
    pub fn row(&self, commit: CommitIndex, position: usize) -> Row {
        let entry = self.store.entry(commit);
        let (view, address, line) = (&self.showing.view, entry.address(), entry.subject());
        let found = self.highlights.in_message(entry);
        let mut subject = Subject::default();
        subject.read(line);
        let has_body =
            entry.message().len() > line.len().min(SUBJECT_BYTES) || entry.paths().next().is_some();
        let is_open = view.is_open(&address, has_body);
        let only_in_body = found.only_in_body.filter(|_| !is_open);
        Row {
            position: position as u32 + 1,
            bar: self.timeline.cells[commit.index()].bar,
            outside_filter: !self.search.matches(commit),
            tags: self.chips(entry, &subject, &found.ranges),
            subject: self.subject_spans(entry, subject.markup, &found.ranges),
            matching_line: only_in_body
                .map(|at| line_around(entry.message(), at, &found.ranges))
                .unwrap_or_default(),
            matching_change: entry
                .diff()
                .filter(|_| !is_open)
                .and_then(|diff| self.matching_change(diff)),
            size: entry.size(),
            kinds: self.timeline.kinds[commit.index()],
            relations: self.relations(commit),
            author: entry
                .author()
                .map(|name| visible(start_of(name, 200)).into()),
            date: entry.date().map(|date| date.to_string()),
            short_id: entry.id().map(|id| match id.is_number() {
                true => id.as_str().into(),
                false => visible(start_of(id.as_str(), 7)).into(),
            }),
            id_link: entry
                .id()
                .and_then(|id| trackers(entry, &view.repository).commit_link(id.as_str())),
            suspect: self.suspects.suspect_to_show(entry),
            mark: self.marks.own_on(commit),
            sent_mark: self.marks.sent_on(commit),
            doubtful_start: entry.source().is_doubtful(entry.place()),
            has_body,
            body: is_open.then(|| self.body(entry, &address, &found.ranges)),
            address,
        }
    }

    fn subject_spans(
        &self,
        entry: Entry,
        mut hidden: Vec<Range<usize>>,
        matched: &[Range<usize>],
    ) -> Vec<Span> {
        let line = entry.subject();
        let shown = 0..start_of(line, SUBJECT_BYTES).len();
        // In `[1/3][X86] Fix` the tag is hidden, but the space after it must stay, or the row would
        // read `[1/3]Fix`.
        for markup in &mut hidden {
            if line[..markup.start].ends_with(']') && line[..markup.end].ends_with(' ') {
                markup.end -= 1;
            }
        }
        let mut looks = Looks {
            matched,
            hidden,
            links: self.links(entry, line, shown.clone()),
            ..Looks::default()
        };
        looks.add_code(line, shown.clone());
        let mut spans = looks.spans(line, shown.clone());
        spans.extend((shown.end < line.len()).then(ellipsis));
        spans
    }

    fn chips(&self, entry: Entry, subject: &Subject, matched: &[Range<usize>]) -> Vec<Chip> {
        let palette = &self.timeline.palette;
        let chip = |(tag, spelled): (TagId, &Range<usize>)| Chip {
            name: palette.name(self.store, tag).into(),
            colour: palette.colour(tag),
            matched: matched
                .iter()
                .any(|range| range.start < spelled.end && spelled.start < range.end),
        };
        entry.tags().zip(&subject.tags).map(chip).collect()
    }

    fn relations(&self, commit: CommitIndex) -> Vec<Relation> {
        let present = |(role, other)| {
            let other = self.store.entry(other);
            let subject = visible(start_of(other.subject(), SUBJECT_BYTES)).into();
            Relation {
                role,
                other: Some((other.address(), subject)),
            }
        };
        let mut relations: Vec<_> = self
            .timeline
            .relations_of(commit)
            .take(MOST_RELATIONS)
            .map(present)
            .collect();
        let has_target = relations
            .iter()
            .any(|relation| matches!(relation.role, Role::Reverts | Role::Relands));
        let kinds = self.timeline.kinds[commit.index()];
        let roles = [(Kind::Revert, Role::Reverts), (Kind::Reland, Role::Relands)];
        if let Some((_, role)) = roles
            .into_iter()
            .find(|&(kind, _)| kinds.has(kind) && !has_target)
        {
            relations.insert(0, Relation { role, other: None });
        }
        relations
    }
}

/// The line that holds the match at `at`. A long line's start is cut, so that a narrow row still shows
/// the match.
pub fn line_around(message: &str, at: usize, matched: &[Range<usize>]) -> Vec<Span> {
    const BEFORE: usize = 48;
    const AFTER: usize = 240;
    let at = message.len() - message[at..].trim_start().len();
    let earliest = start_of(message, at.saturating_sub(BEFORE)).len();
    let line_start = message[earliest..at]
        .rfind('\n')
        .map(|offset| earliest + offset + 1)
        .or((earliest == 0).then_some(0));
    let word_start = || {
        message[earliest..at]
            .find(' ')
            .map_or(earliest, |offset| earliest + offset + 1)
    };
    let start = line_start.unwrap_or_else(word_start);
    // A phrase can run on to the next line.
    let match_end = matched
        .iter()
        .find(|range| range.contains(&at))
        .map_or(at, |range| range.end);
    let near = start_of(message, at + AFTER);
    let end = near
        .get(match_end..)
        .and_then(|rest| rest.find('\n'))
        .map_or(near.len(), |offset| match_end + offset);
    let spans = Looks {
        matched,
        ..Looks::default()
    }
    .spans(message, start..end);
    line_start
        .is_none()
        .then(ellipsis)
        .into_iter()
        .chain(spans)
        .collect()
}
