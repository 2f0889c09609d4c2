//! What a breaking change's message tells its users, as paragraphs under its item.

use analysis::message::{BlockKind, blocks, breaking_note};

use crate::export::{Row, escape};

const MOST_BLOCKS: usize = 12;

/// The text after `BREAKING CHANGE:` or, without that, the body's first paragraph.
pub fn explanation(row: &Row) -> String {
    let note = breaking_note(&row.commit.message).filter(|note| !note.is_empty());
    // `blocks` passes over the first line, which it takes for a subject.
    let text = note.map_or_else(
        || row.commit.message.to_string(),
        |note| format!("\n{note}"),
    );
    let mut markdown = String::new();
    for (index, block) in blocks(&text).into_iter().take(MOST_BLOCKS).enumerate() {
        let written = &text[block.range];
        let is_over = note.is_none() && index > 0 && block.paragraph.is_some();
        let prose = |text: &str| {
            escape::list_marker(escape::subject(
                &text.split_whitespace().collect::<Vec<_>>().join(" "),
                row.trackers,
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
