//! Finds the releases, headings and items in a changelog that people or other tools wrote.

use std::ops::Range;

use model::{fold, text::is_among};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::label::Label;
use crate::export::notes::document::TOP_LEVEL;

/// Every position is a byte offset in the changelog's text.
pub struct Outline {
    /// The sections of the releases and of "Unreleased", from the top.
    pub sections: Vec<Section>,
    /// Where the title and the introduction end.
    pub start: usize,
    /// The level at which it heads its releases.
    pub level: usize,
    pub blocks: Vec<Block>,
}

pub struct Section {
    pub label: Label,
    /// From the start of its heading to the start of whatever follows it.
    pub range: Range<usize>,
    pub level: usize,
}

/// A part of the text that is inside no other.
pub struct Block {
    pub kind: BlockKind,
    /// Whole lines, without the last one's line end.
    pub range: Range<usize>,
    /// A heading's words or a paragraph's first line, without markup.
    pub words: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BlockKind {
    Heading(usize),
    Paragraph,
    Item,
    Other,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let blocks = blocks(text);
        // Definitions of links are no blocks, so those at the foot stay at the foot.
        let end = blocks.last().map_or(0, |block| block.range.end);
        let is_heading = |block: &&Block| matches!(block.kind, BlockKind::Heading(_));
        let first_heading = blocks.iter().find(is_heading);
        let title = first_heading.filter(|block| is_title(block));
        let is_body = |block: &&Block| title.is_none_or(|title| title.range != block.range);
        let sections = sections(blocks.iter().filter(is_body), end);
        let start = match sections.first() {
            Some(first) => Some(first.range.start),
            None => (blocks.iter().filter(is_body).find(is_heading)).map(|block| block.range.start),
        };
        Self {
            level: sections.first().map_or(TOP_LEVEL, |first| first.level),
            start: start.unwrap_or(end),
            sections,
            blocks,
        }
    }

    pub fn unreleased(&self) -> Option<&Section> {
        let mut sections = self.sections.iter();
        sections.find(|section| section.label.is_unreleased)
    }

    /// The section's blocks, from its heading on.
    pub fn blocks_of(&self, section: &Section) -> &[Block] {
        let index = |offset| {
            self.blocks
                .partition_point(|block| block.range.start < offset)
        };
        &self.blocks[index(section.range.start)..index(section.range.end)]
    }
}

/// Whether the first heading is the file's title, as "Changelog" and "Kiln 2.0 release history" are.
fn is_title(heading: &Block) -> bool {
    const TITLES: &str = "changelog changes change history news releases notes";
    let has_titles_word = (fold(&heading.words).split(' ')).any(|word| is_among(TITLES, word));
    match Label::read(&heading.words) {
        Some(label) => has_titles_word && !label.is_plain && heading.kind == BlockKind::Heading(1),
        None => has_titles_word || heading.kind == BlockKind::Heading(1),
    }
}

fn sections<'a>(blocks: impl Iterator<Item = &'a Block>, end: usize) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for block in blocks {
        let (level, label) = match block.kind {
            BlockKind::Heading(level) => (level, Label::read(&block.words)),
            // Some changelogs start a release with a line such as `**1.2.0** (2024-05-01)`.
            BlockKind::Paragraph => match Label::read_line(&block.words) {
                Some(label) => (TOP_LEVEL, Some(label)),
                None => continue,
            },
            _ => continue,
        };
        let open = sections.last_mut().filter(|last| last.range.end == end);
        let is_inside = open.as_ref().is_some_and(|open| level > open.level);
        // Inside a release, a heading such as "Upgrading to 1.2" starts no other release.
        let label = label.filter(|label| !is_inside || label.is_plain);
        if let Some(open) = open.filter(|_| label.is_some() || !is_inside) {
            open.range.end = block.range.start;
        }
        sections.extend(label.map(|label| Section {
            label,
            range: block.range.start..end,
            level,
        }));
    }
    sections
}

fn blocks(text: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let (mut depth, mut takes_words) = (0, false);
    let parser = Parser::new_ext(text, front_matter(text));
    for (event, range) in parser.into_offset_iter() {
        let kind = match (&event, depth) {
            (Event::Start(Tag::List(_)), _) | (Event::End(TagEnd::List(_)), _) => continue,
            (Event::Start(Tag::Heading { level, .. }), 0) => Some(BlockKind::Heading(*level as _)),
            (Event::Start(Tag::Paragraph), 0) => Some(BlockKind::Paragraph),
            (Event::Start(Tag::Item), 0) => Some(BlockKind::Item),
            (_, 0) => Some(BlockKind::Other),
            _ => None,
        };
        if let Some(kind) = kind {
            let start = text[..range.start].trim_end_matches([' ', '\t']).len();
            let last_letter = text[..range.end].trim_end().len().max(start);
            let rest_of_line = text[last_letter..].find(['\r', '\n']);
            blocks.push(Block {
                kind,
                range: start..rest_of_line.map_or(text.len(), |length| last_letter + length),
                words: String::new(),
            });
            takes_words = matches!(kind, BlockKind::Heading(_) | BlockKind::Paragraph);
        }
        match (event, blocks.last_mut()) {
            (Event::Start(_), _) => depth += 1,
            (Event::End(_), _) => depth -= 1,
            (Event::SoftBreak | Event::HardBreak, _) => takes_words = false,
            (Event::Text(words) | Event::Code(words), Some(block)) if takes_words => {
                block.words += &words
            }
            _ => {}
        }
    }
    blocks
}

/// The parser would take any text between two rules for front matter, so it is told to look for
/// that only if the text starts with a rule.
fn front_matter(text: &str) -> Options {
    match text.starts_with("---") {
        true => Options::ENABLE_YAML_STYLE_METADATA_BLOCKS,
        false => Options::empty(),
    }
}
