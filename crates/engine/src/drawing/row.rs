//! Makes one commit ready to be drawn.

use std::ops::Range;

use analysis::message::Subject;
use model::{Address, Date, Kind, Precision, Suspect, TagId, Zone, text::start_of, visible};
use protocol::{Chip, FileOf, Nesting, OpenFile, Relation, Role, Row, Showing, Span, When};

use super::{
    chart::Chart,
    merge_title::MergeTitle,
    spans::{Looks, ellipsis},
};
use crate::{
    findings::Results,
    search::Highlights,
    store::{CommitIndex, Entry},
};

/// A longer subject is cut in its row, and shown whole when the row is open.
pub const SUBJECT_BYTES: usize = 400;
pub const MOST_RELATIONS: usize = 20;
/// The side pane starts with the diffs of this many files open.
const FILES_IN_PANE: usize = 3;

#[derive(Clone, Copy)]
pub struct RowMaker<'a> {
    pub results: Results<'a>,
    pub highlights: &'a Highlights<'a>,
    pub chart: &'a Chart,
    pub zone: &'a Zone,
    pub open_files: &'a [OpenFile],
    pub showing: &'a Showing,
    /// Topics' commits stand under their merges.
    pub is_nested: bool,
}

impl RowMaker<'_> {
    /// `day` is the day of the heading that the row is under, if it is under one.
    pub fn row(&self, commit: CommitIndex, position: usize, day: Option<i64>) -> Row {
        let entry = self.results.store.entry(commit);
        let is_open = self
            .showing
            .view
            .is_open(&entry.address(), self.has_body(entry));
        Row {
            position: position as u32 + 1,
            ..self.make(entry, day, is_open)
        }
    }

    /// The side pane's commit, or else the first that is listed.
    pub fn pane(&self, listed: &[CommitIndex]) -> Option<Row> {
        let pane = self.showing.pane.as_ref()?;
        let named = (pane.commit.as_ref()).and_then(|address| self.results.row_at(address));
        let named = named.filter(|named| listed.contains(named));
        let entry = self.results.store.entry(named.or(listed.first().copied())?);
        let at_first: Vec<_> = (entry.diff().into_iter())
            .flat_map(|diff| self.files_worth_opening(diff))
            .take(FILES_IN_PANE)
            .map(|section| OpenFile {
                file: FileOf {
                    commit: entry.address(),
                    path: section.change.path.clone(),
                },
                pointer: None,
                top: None,
            })
            .collect();
        let open_files = match &pane.open_files {
            Some((commit, files)) if *commit == entry.address() => files,
            _ => &at_first,
        };
        let maker = RowMaker {
            open_files,
            ..*self
        };
        Some(maker.make(entry, None, true))
    }

    fn when(&self, entry: Entry, day: Option<i64>) -> Option<When> {
        let time = entry.time()?;
        let shown = self.zone.on_clock(time);
        let has_time = time.precision != Precision::Day;
        let full = |date: Date| {
            self.zone.on_clock(date).written(match date.precision {
                Precision::Day => "%a %-d %b %Y",
                Precision::Instant if self.zone.is_utc() => "%a %-d %b %Y, %H:%M UTC",
                _ => "%a %-d %b %Y, %H:%M",
            })
        };
        let is_under_day = day.is_some() && self.results.timeline.totals.has_times;
        let is_its_day = day == Some(shown.day().seconds);
        let is_its_year = day.is_some_and(|seconds| {
            Date { seconds, ..shown }.civil().year() == shown.civil().year()
        });
        Some(When {
            iso: time.to_string(),
            short: shown.written(match (is_under_day, is_its_day, has_time) {
                (_, true, true) => "%H:%M",
                (_, true, false) => "",
                (true, false, _) if !is_its_year => "%Y",
                (true, false, _) => "%-d %b",
                (false, false, true) => "%Y-%m-%d %H:%M",
                (false, false, false) => "%Y-%m-%d",
            }),
            full: match (entry.landed(), entry.date()) {
                (Some(landed), Some(date)) if landed != date => {
                    format!("Landed {}; written {}", full(landed), full(date))
                }
                (Some(_), _) => format!("Landed {}", full(time)),
                (None, _) => format!("Dated {}", full(time)),
            },
            is_under_day,
        })
    }

    fn make(&self, entry: Entry, day: Option<i64>, is_open: bool) -> Row {
        let commit = entry.index();
        let (view, address, line) = (self.results.view, entry.address(), entry.subject());
        let found = self.highlights.in_message(entry);
        let mut subject = Subject::default();
        subject.read(line);

        let title = MergeTitle::of(entry);
        let is_shown = |at: &usize| title.as_ref().is_some_and(|title| title.shows(*at));
        // Under a merge's title, a match in its subject needs a line of its own too.
        let unseen = match title {
            Some(_) if found.ranges.iter().any(|it| is_shown(&it.start)) => None,
            Some(_) => found.ranges.first().map(|it| it.start),
            None => found.only_in_body,
        };
        Row {
            position: 0,
            bar: self.chart.bar_of(commit),
            outside_filter: !self.results.search.matches(commit),
            nesting: self.nesting(commit),
            tags: self.chips(entry, &subject, &found.ranges),
            subject: match &title {
                Some(title) => self.title_spans(entry, title, &found.ranges),
                None => self.subject_spans(entry, subject.markup, &found.ranges),
            },
            matching_line: unseen
                .filter(|_| !is_open)
                .map(|at| line_around(entry.message(), at, &found.ranges))
                .unwrap_or_default(),
            matching_change: entry
                .diff()
                .filter(|_| !is_open)
                .and_then(|diff| self.matching_change(diff)),
            size: entry.size(),
            kinds: self.results.timeline.kinds[commit.index()],
            relations: self.relations(commit),
            author: entry
                .author()
                .map(|name| visible(start_of(name, 200)).into()),
            when: self.when(entry, day),
            short_id: entry.id().map(|id| visible(id.short()).into()),
            id_link: entry
                .id()
                .and_then(|id| entry.trackers(view).commit_link(id.as_str())),
            suspect: self.suspect(entry),
            mark: self.results.marks.own_on(commit),
            sent_mark: self.results.marks.sent_on(commit),
            doubtful_start: entry.source().is_doubtful(entry.place()),
            has_body: self.has_body(entry),
            body: is_open.then(|| self.body(entry, &address, &found.ranges)),
            address,
        }
    }

    /// A reason links to a diff or a log only if that is here to be shown.
    fn suspect(&self, entry: Entry) -> Option<Suspect> {
        let mut suspect = self.results.suspects.suspect(entry.index())?;
        for reason in &mut suspect.reasons {
            reason.hunk.take_if(|_| entry.diff().is_none());
            reason
                .log_line
                .take_if(|_| self.results.diagnosis.is_none());
        }
        Some(suspect)
    }

    fn has_body(&self, entry: Entry) -> bool {
        entry.message().len() > entry.subject().len().min(SUBJECT_BYTES)
            || entry.paths().next().is_some()
            || self.results.awaits_diff(entry)
            || MergeTitle::of(entry).is_some()
            || matches!(self.nesting(entry.index()), Nesting::Merge { .. })
    }

    fn nesting(&self, row: CommitIndex) -> Nesting {
        let (topics, search) = (&self.results.timeline.topics, self.results.search);
        match topics.commits_of(row) {
            _ if !self.is_nested => Nesting::Alone,
            [] if topics.merge_of(row).is_some() => Nesting::Inside,
            [] => Nesting::Alone,
            commits => Nesting::Merge {
                matches: commits.iter().filter(|&&row| search.matches(row)).count(),
                commits: commits.len(),
            },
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
        let timeline = self.results.timeline;
        if let Some(component) = timeline.guess(self.results.store, entry.index()) {
            return vec![timeline.guessed_chip(component)];
        }
        let palette = &timeline.palette;
        let chip = |(tag, spelled): (TagId, &Range<usize>)| Chip {
            name: palette.name(self.results.store, tag).into(),
            colour: palette.colour(tag),
            matched: matched
                .iter()
                .any(|range| range.start < spelled.end && spelled.start < range.end),
            guessed_path: None,
        };
        entry.tags().zip(&subject.tags).map(chip).collect()
    }

    /// What a link to a commit needs: its address and its subject.
    pub(super) fn named(&self, commit: CommitIndex) -> (Address, String) {
        let entry = self.results.store.entry(commit);
        (
            entry.address(),
            visible(start_of(entry.subject(), SUBJECT_BYTES)).into(),
        )
    }

    fn relations(&self, commit: CommitIndex) -> Vec<Relation> {
        let present = |(role, other)| Relation {
            role,
            other: Some(self.named(other)),
        };
        let related = self.results.timeline.relations_of(commit);
        let mut relations: Vec<_> = related.take(MOST_RELATIONS).map(present).collect();
        let has_target = relations
            .iter()
            .any(|relation| matches!(relation.role, Role::Reverts | Role::Relands));
        let kinds = self.results.timeline.kinds[commit.index()];
        let roles = [(Kind::Revert, Role::Reverts), (Kind::Reland, Role::Relands)];
        if let Some((_, role)) = roles
            .into_iter()
            .find(|&(kind, _)| kinds.contains(kind) && !has_target)
        {
            relations.insert(0, Relation { role, other: None });
        }
        if self.results.timeline.follow_absent.contains(&commit) {
            relations.push(Relation {
                role: Role::Fixes,
                other: None,
            });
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
    let cut = line_start.is_none().then(ellipsis);
    let spans = Looks::of_matches(matched).spans(message, start..end);
    cut.into_iter().chain(spans).collect()
}
