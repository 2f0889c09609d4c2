//! Adds release notes to a changelog's text. It adds nothing twice, and changes no line that is there.
//! All that it ever removes is items of "Unreleased" that a new release repeats.

mod label;
mod outline;
mod unreleased;

use std::{cmp::Ordering, ops::Range};

use model::fold;

use super::{Notes, caveat::Caveat, document::ReleaseNotes};
use crate::findings::Results;
use outline::{BlockKind, Outline};

const NEW_CHANGELOG: &str = "# Changelog\n";
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Addition {
    /// The whole changelog, with the notes.
    pub text: String,
    /// What became of each release, newest first. It is empty if no commit matches.
    pub outcomes: Vec<Outcome>,
    /// What the notes can't say. It is for whoever adds them, and is not put in the text.
    pub caveat: Option<String>,
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Added {
        tag: String,
        /// How many of its items were under "Unreleased", and have been taken out there.
        moved: usize,
    },
    AlreadyThere {
        tag: String,
    },
    /// How many items "Unreleased" has gained.
    Unreleased {
        added: usize,
    },
}

/// A release is added only once, so notes that may be wrong are not added at all.
#[derive(Debug, thiserror::Error)]
pub enum ChangelogError {
    #[error("{}", .0.join(" "))]
    Incomplete(Vec<String>),
    #[error("The notes would land inside a code block or a comment that is never closed.")]
    Unclosed,
}

pub fn add_to_changelog(results: Results, changelog: &str) -> Result<Addition, ChangelogError> {
    let notes = Notes::of(results, &results.matches_among(&results.timeline.rows));
    let mut missing = results.what_is_missing();
    let caveat = notes.plan.caveat.map(|caveat| caveat.to_string());
    if notes.plan.caveat == Some(Caveat::ReleasesUnknown) {
        missing.extend(caveat.clone());
    }
    if !missing.is_empty() {
        return Err(ChangelogError::Incomplete(missing));
    }
    let text = changelog.strip_prefix(BYTE_ORDER_MARK).unwrap_or(changelog);
    let mark = &changelog[..changelog.len() - text.len()];
    let mut changelog = Changelog::new(text);
    let mut outcomes = Vec::new();
    // The oldest goes first, so that each release ends up above the one before it.
    for release in notes.arrange().0.into_iter().rev() {
        outcomes.push(match &release.tag {
            Some(tag) => changelog.add_release(&tag.name, &release)?,
            None => changelog.add_unreleased(release.groups)?,
        });
    }
    outcomes.reverse();
    Ok(Addition {
        text: format!("{mark}{}", changelog.text),
        outcomes,
        caveat,
    })
}

/// The text while it is being edited, with an outline that is kept up to date.
struct Changelog {
    text: String,
    outline: Outline,
    line_end: &'static str,
}

impl Changelog {
    fn new(text: &str) -> Self {
        let is_mostly_crlf = text.matches("\r\n").count() * 2 > text.matches('\n').count();
        Self {
            text: text.into(),
            outline: Outline::of(text),
            line_end: if is_mostly_crlf { "\r\n" } else { "\n" },
        }
    }

    fn add_release(&mut self, tag: &str, notes: &ReleaseNotes) -> Result<Outcome, ChangelogError> {
        if self.has_release(tag) {
            return Ok(Outcome::AlreadyThere { tag: tag.into() });
        }
        self.ensure_title();
        let moved = self.remove_from_unreleased(&notes.groups);
        let level = self.outline.level;
        self.insert_blocks(
            self.place_for(tag),
            &notes.markdown(Some(level), Some(level + 1)),
        );
        let tag = tag.to_owned();
        match self.has_release(&tag) {
            true => Ok(Outcome::Added { tag, moved }),
            false => Err(ChangelogError::Unclosed),
        }
    }

    fn has_release(&self, tag: &str) -> bool {
        let folded = fold(tag);
        let tags_words = label::words(&folded);
        // A tag such as `spring` has no version, and is known only by its own spelling.
        let mut headings = (self.outline.blocks.iter())
            .filter(|block| matches!(block.kind, BlockKind::Heading(_)));
        let mut labels = self.outline.sections.iter().map(|section| &section.label);
        labels.any(|label| label.compare(tag) == Some(Ordering::Equal))
            || headings.any(|heading| label::words(&fold(&heading.words)).starts_with(&tags_words))
    }

    /// Below "Unreleased" and any later releases, and above all the rest.
    fn place_for(&self, tag: &str) -> usize {
        let sections = self.outline.sections.iter();
        let above = sections.take_while(|section| {
            section.label.is_unreleased || section.label.compare(tag) == Some(Ordering::Greater)
        });
        above
            .last()
            .map_or(self.outline.start, |section| section.range.end)
    }

    fn ensure_title(&mut self) {
        if self.text.trim().is_empty() {
            self.replace(0..self.text.len(), NEW_CHANGELOG);
        }
    }

    /// Inserts Markdown at the start or the end of a block, with a blank line on each side.
    fn insert_blocks(&mut self, at: usize, markdown: &str) {
        let (before, after) = self.text.split_at(at);
        let line_ends = |space: &str| space.matches('\n').count();
        let above = match before.trim_end().len() {
            0 => 2,
            length => line_ends(&before[length..]),
        };
        let below = match after.trim_start().len() {
            0 => line_ends(after) + 1,
            length => line_ends(&after[..after.len() - length]),
        };
        let [above, below] = [above, below].map(|count| "\n".repeat(2_usize.saturating_sub(count)));
        self.replace(at..at, &format!("{above}{}{below}", markdown.trim_end()));
    }

    /// The lines of `markdown` get the changelog's own line ends.
    fn replace(&mut self, range: Range<usize>, markdown: &str) {
        (self.text).replace_range(range, &markdown.replace('\n', self.line_end));
        self.outline = Outline::of(&self.text);
    }
}
