//! What is shown before an export: the release notes as they will read, and the cherry-pick commands.

use protocol::{Href, NotesLine, NotesPreview, NotesShape, Preview, Span};
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::{cherry_pick::cherry_pick, notes::Notes, preface};
use crate::{findings::Results, store::CommitIndex};

/// The preview is made without a pause, so it is left out for more commits than this.
const MOST_PREVIEWED: usize = 10_000;
const MOST_LINES: usize = 300;

pub fn preview(results: Results) -> Preview {
    let matches = results.matches_among(&results.timeline.history.rows);
    Preview {
        notes: (matches.len() <= MOST_PREVIEWED).then(|| preview_notes(results, &matches)),
        cherry_pick: cherry_pick(results, &matches),
    }
}

fn preview_notes(results: Results, matches: &[CommitIndex]) -> NotesPreview {
    let (markdown, counts) = Notes::of(results, matches).write();
    let mut lines = lines(&(preface(results) + &markdown));
    let more_lines = lines.len().saturating_sub(MOST_LINES);
    lines.truncate(MOST_LINES);
    NotesPreview {
        lines,
        more_lines,
        asides: counts.into_iter().collect(),
    }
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
