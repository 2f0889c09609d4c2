//! What the Export dialog shows: the release notes as they will read, and the cherry-pick commands.

use foldhash::HashSet;
use model::{Kind, command, text::start_of, visible};
use protocol::{CherryPick, Href, NotesLine, NotesPreview, NotesShape, Preview, Span};
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::{
    Row,
    notes::{Notes, plan},
    preface,
};
use crate::{findings::Results, store::CommitIndex};

/// The preview is made without a pause, so it is left out for more commits than this.
const MOST_PREVIEWED: usize = 10_000;
const MOST_LINES: usize = 300;
/// A longer command would pass the limit that Windows sets.
const MOST_PICKED: usize = 750;

pub fn preview(results: Results) -> Preview {
    let matches = results.matches_among(&results.timeline.history.rows);
    Preview {
        notes: (matches.len() <= MOST_PREVIEWED).then(|| preview_notes(results, &matches)),
        cherry_pick: (matches.len() <= MOST_PICKED)
            .then(|| cherry_pick(results, &matches))
            .flatten(),
    }
}

fn preview_notes(results: Results, matches: &[CommitIndex]) -> NotesPreview {
    let mut notes = Notes::new(plan(results, matches));
    matches
        .iter()
        .for_each(|&row| notes.add(&Row::new(results, row)));
    let (markdown, counts) = notes.write();
    let mut lines = lines(&(preface(results) + &markdown));
    let more_lines = lines.len().saturating_sub(MOST_LINES);
    lines.truncate(MOST_LINES);
    NotesPreview {
        lines,
        more_lines,
        asides: counts.into_iter().collect(),
    }
}

/// `None` if no match can be picked. A merge's commits are picked one by one, so it is left out.
fn cherry_pick(results: Results, matches: &[CommitIndex]) -> Option<CherryPick> {
    const SUBJECT_BYTES: usize = 200;
    let (store, timeline) = (results.store, results.timeline);
    let hash = |row: CommitIndex| {
        store
            .entry(row)
            .id()
            .filter(|id| id.is_hash() && !timeline.kinds_of(row).contains(Kind::Merge))
    };
    let command = |rows: &[CommitIndex]| {
        command::cherry_pick(
            rows.iter()
                .filter_map(|&row| hash(row))
                .map(|id| id.as_str()),
        )
    };
    let commits = matches.iter().filter_map(|&row| hash(row)).count();
    let fixes: HashSet<_> = timeline
        .fixes_for(matches)
        .into_iter()
        .filter(|&fix| hash(fix).is_some())
        .collect();
    let order = timeline.history.rows.iter().copied();
    let with_fixes: Vec<_> = order
        .filter(|row| results.search.matches(*row) || fixes.contains(row))
        .collect();
    let subject = |&row: &CommitIndex| {
        visible(start_of(store.entry(row).subject(), SUBJECT_BYTES)).into_owned()
    };
    Some(CherryPick {
        command: command(matches)?,
        commits,
        left_out: matches.len() - commits,
        fixes: with_fixes
            .iter()
            .filter(|row| fixes.contains(row))
            .map(subject)
            .collect(),
        command_with_fixes: command(&with_fixes)?,
    })
}

/// Reads the notes back as a forge would, so that the preview shows what will be published.
fn lines(markdown: &str) -> Vec<NotesLine> {
    let mut lines: Vec<NotesLine> = Vec::new();
    let (mut link, mut is_scope, mut depth) = (None, false, 0);
    for event in Parser::new(markdown) {
        let is_item_empty = lines.last().is_some_and(|line| line.spans.is_empty());
        let mut start = |shape| {
            lines.push(NotesLine {
                shape,
                scope: String::new(),
                spans: Vec::new(),
            })
        };
        match event {
            Event::Start(Tag::Heading {
                level: HeadingLevel::H2,
                ..
            }) => start(NotesShape::Heading),
            Event::Start(Tag::Heading { .. }) => start(NotesShape::Subheading),
            Event::Start(Tag::Item) => {
                start(if depth == 0 {
                    NotesShape::Item
                } else {
                    NotesShape::Detail
                });
                depth += 1;
            }
            Event::End(TagEnd::Item) => depth -= 1,
            Event::Start(Tag::Paragraph) if depth == 0 => start(NotesShape::Paragraph),
            Event::Start(Tag::Paragraph) if !is_item_empty => start(NotesShape::Detail),
            Event::Start(Tag::CodeBlock(_)) => start(NotesShape::Code),
            Event::Start(Tag::Strong) => is_scope = true,
            Event::End(TagEnd::Strong) => is_scope = false,
            Event::Start(Tag::Link { dest_url, .. }) => {
                link = Some(Href::Web(dest_url.into_string()))
            }
            Event::End(TagEnd::Link) => link = None,
            Event::Text(ref text) | Event::Code(ref text) => match lines.last_mut() {
                Some(line) if is_scope => line.scope.push_str(text),
                Some(line) => line.spans.push(Span {
                    text: text.to_string(),
                    code: matches!(event, Event::Code(_)),
                    link: link.clone(),
                    matched: false,
                }),
                None => {}
            },
            _ => {}
        }
    }
    lines
}
