//! Keeps a changelog's "Unreleased" section up to date item by item, since people write there too.

use std::ops::Range;

use foldhash::HashSet;
use model::{
    fold, is_hash,
    text::{AnyOf, is_number, range_in, start_of},
};

use super::{
    Changelog, ChangelogError, Outcome,
    outline::{Block, BlockKind, Outline},
};
use crate::export::notes::document::{Group, Item, UNRELEASED, heading};

impl Changelog {
    /// Adds the items that the changelog lacks. Credits and counts would go out of date with the next
    /// commit, so they wait for the release.
    pub(super) fn add_unreleased(
        &mut self,
        mut groups: Vec<Group>,
    ) -> Result<Outcome, ChangelogError> {
        let mentions = references(&self.text);
        let lines: HashSet<_> = (self.unreleased_blocks().iter())
            .map(|block| first_line(&self.text[block.range.clone()]))
            .collect();
        for group in &mut groups {
            group.items.retain(|item| {
                !is_mentioned(item, &mentions) && !lines.contains(first_line(&item.markdown))
            });
        }
        groups.retain(|group| !group.items.is_empty());
        if !groups.is_empty() && self.outline.unreleased().is_none() {
            self.ensure_title();
            let title = heading(Some(self.outline.level), UNRELEASED);
            self.insert_blocks(self.outline.start, &title);
        }
        for group in &groups {
            self.add_group(group)?;
        }
        let added = groups.iter().map(|group| group.items.len()).sum();
        Ok(Outcome::Unreleased { added })
    }

    /// The items go at the end of the list that has the group's heading, or else under a new heading.
    fn add_group(&mut self, group: &Group) -> Result<(), ChangelogError> {
        let section = self.outline.unreleased().ok_or(ChangelogError::Unclosed)?;
        let blocks = self.outline.blocks_of(section);
        let name = words(&group.heading);
        let is_its_heading = |block: &Block| is_heading(block) && words(&block.words) == name;
        let Some(own) = blocks.iter().position(is_its_heading) else {
            self.insert_blocks(section.range.end, &group.markdown(Some(section.level + 1)));
            return Ok(());
        };
        let below = blocks[own + 1..]
            .iter()
            .take_while(|block| !is_heading(block));
        let last = below.last().unwrap_or(&blocks[own]);
        let end = last.range.end;
        match last.kind {
            BlockKind::Item => self.replace(end..end, &format!("\n{}", group.list())),
            _ => self.insert_blocks(end, &group.list()),
        }
        Ok(())
    }

    /// Removes the items that these groups repeat, and any heading that this leaves with nothing under
    /// it. Returns the number of items.
    pub(super) fn remove_from_unreleased(&mut self, groups: &[Group]) -> usize {
        let blocks = self.unreleased_blocks();
        let is_repeated: Vec<_> = (blocks.iter())
            .map(|block| {
                block.kind == BlockKind::Item && repeats(groups, &self.text[block.range.clone()])
            })
            .collect();
        let level = |at: usize| match blocks[at].kind {
            BlockKind::Heading(level) => level,
            _ => usize::MAX,
        };
        let is_emptied = |at: usize| {
            let mut below = (at + 1..blocks.len()).take_while(|&next| level(next) > level(at));
            is_heading(&blocks[at])
                && below.next().is_some_and(|first| is_repeated[first])
                && below.all(|next| is_repeated[next])
        };
        let removed = (1..blocks.len()).filter(|&at| is_repeated[at] || is_emptied(at));
        let ranges: Vec<_> = removed.map(|at| blocks[at].range.clone()).collect();
        for range in ranges.into_iter().rev() {
            self.text
                .replace_range(with_line_ends(&self.text, range), "");
        }
        self.outline = Outline::of(&self.text);
        is_repeated.into_iter().filter(|&is| is).count()
    }

    fn unreleased_blocks(&self) -> &[Block] {
        let section = self.outline.unreleased();
        section.map_or(&[], |section| self.outline.blocks_of(section))
    }
}

/// Widens a block's range by the line ends on one side, so that the blank lines around a list stay.
fn with_line_ends(text: &str, block: Range<usize>) -> Range<usize> {
    let below = text[block.end..].trim_start_matches(['\r', '\n']);
    match below.starts_with_any(&["- ", "* ", "+ "]) {
        true => block.start..text.len() - below.len(),
        false => text[..block.start].trim_end_matches(['\r', '\n']).len()..block.end,
    }
}

fn is_heading(block: &Block) -> bool {
    matches!(block.kind, BlockKind::Heading(_))
}

/// Whether an item of the groups is about the same change as the written one, and has all its words.
/// An item to which someone has added a word is theirs, and stays.
fn repeats(groups: &[Group], written: &str) -> bool {
    let (mentions, written_words) = (references(written), words(written));
    groups.iter().any(|group| {
        group.items.iter().any(|item| {
            (is_mentioned(item, &mentions) || first_line(&item.markdown) == first_line(written))
                && written_words.is_subset(&words(&format!("{} {}", group.heading, item.markdown)))
        })
    })
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim()
}

fn words(text: &str) -> HashSet<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(fold).collect()
}

fn is_mentioned(item: &Item, mentions: &HashSet<String>) -> bool {
    (item.reference.as_ref()).is_some_and(|reference| mentions.contains(reference))
}

/// The pull requests and commits that the text names, spelt as in [`Item::reference`].
fn references(text: &str) -> HashSet<String> {
    let parts = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    let reference = |word: &str| {
        let before = &text[..range_in(text, word).start];
        // In `other/project#12` the number is another project's.
        let is_own = |sign| {
            (before.strip_suffix(sign)).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
        };
        match is_number(word) {
            true if is_own('#') || before.ends_with("/pull/") => Some(format!("#{word}")),
            true if is_own('!') || before.ends_with("/merge_requests/") => Some(format!("!{word}")),
            _ => is_hash(word).then(|| start_of(word, 7).to_owned()),
        }
    };
    parts.filter_map(reference).collect()
}
