//! What a breaking change's message tells its users, as paragraphs under its item.

use analysis::message::{BlockKind, Trackers, blocks, breaking_notes};

use crate::export::{Row, escape};

const MOST_BLOCKS: usize = 12;

/// The text after each `BREAKING CHANGE:` or, without one, the body's first paragraph.
pub fn explanation(row: &Row) -> String {
    match footers(row) {
        footers if footers.is_empty() => paragraphs(&row.commit.message, true, row.trackers),
        footers => footers,
    }
}

/// The text after each `BREAKING CHANGE:`.
pub fn footers(row: &Row) -> String {
    let notes = breaking_notes(&row.commit.message).into_iter();
    // The first line is taken for a subject and skipped, so each note gets an empty one.
    notes
        .map(|note| paragraphs(&format!("\n{note}"), false, row.trackers))
        .collect()
}

/// The message's body up to its trailers, indented to stand under an item.
fn paragraphs(text: &str, only_first: bool, trackers: Trackers) -> String {
    let mut markdown = String::new();
    for (index, block) in blocks(text).into_iter().take(MOST_BLOCKS).enumerate() {
        let written = &text[block.range];
        let is_over = only_first && index > 0 && block.paragraph.is_some();
        let prose = |text: &str| {
            escape::list_marker(escape::subject(
                &text.split_whitespace().collect::<Vec<_>>().join(" "),
                trackers,
            ))
        };
        let lines = match block.kind {
            BlockKind::Trailer { .. } => break,
            // A squashed commit's parts are divided by rules.
            _ if is_over || written.starts_with("---") => break,
            BlockKind::Code => escape::code_block(written),
            BlockKind::Item => format!(
                "- {}",
                prose(written.trim_start().trim_start_matches(['-', '*', '+']))
            ),
            _ => prose(written),
        };
        markdown.push('\n');
        markdown.extend(
            lines
                .lines()
                .map(|line| format!("\n  {line}").trim_end_matches(' ').to_owned()),
        );
    }
    markdown
}
