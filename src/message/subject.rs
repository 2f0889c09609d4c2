//! What a message's first line says: its tags, and whether it reverts, relands or merges.

use std::ops::Range;

use super::{
    action::{Action, Verb, is_merge},
    tags::{Group, Part},
    words::{Lowered, is_identifier, leading, range_in},
};
use crate::model::fold_char;

const MOST_TAGS: usize = 8;

#[derive(Debug, Default)]
pub struct Subject {
    /// As spelled and in order, those of a quoted subject too. No two differ only in letter case.
    pub tags: Vec<Range<usize>>,
    /// What a row leaves out because a chip or badge stands for it. Sorted, disjoint, and never all.
    pub markup: Vec<Range<usize>>,
    /// An even nest of reverts is a reland.
    pub action: Option<Action>,
    pub merge: bool,
}

impl Subject {
    pub fn read(&mut self, subject: &str) {
        self.tags.clear();
        self.markup.clear();
        self.action = None;
        let mut rest = subject.trim_ascii_start();
        self.merge = is_merge(rest);
        if self.merge {
            return;
        }
        for autosquash in ["fixup! ", "squash! ", "amend! "] {
            rest = rest.strip_prefix(autosquash).unwrap_or(rest);
        }
        let mut at_start = true;
        let mut colons = true;
        loop {
            if let Some(group) = Group::read(rest, at_start) {
                let known = self.tags.len();
                let acted = self.take(subject, rest, &group, colons || group.bracketed);
                (rest, at_start) = if acted {
                    after_verb(group.rest)
                } else {
                    (group.rest, false)
                };
                colons = acted || (colons && !(group.closes_the_list() && self.tags.len() > known));
            } else if let Some(verb) = Verb::read(rest) {
                // "Reapply reverted change" reverts nothing.
                if self.action.is_some()
                    && !at_start
                    && rest[..rest.len() - verb.rest.len()].ends_with("ed")
                {
                    break;
                }
                self.nest(verb.action);
                (rest, at_start) = after_verb(verb.rest);
                colons = true;
            } else {
                break;
            }
        }
        // Leave the row some words to show.
        let shown_last = self.markup.last().map(|last| &subject[last.end..]);
        if shown_last.is_some_and(|shown| !shown.contains(char::is_alphanumeric)) {
            self.markup.pop();
        }
    }

    /// Takes the group that `text` starts with, and says whether it held a verb.
    fn take(&mut self, subject: &str, text: &str, group: &Group, has_tags: bool) -> bool {
        let (mut acted, mut all_shown) = (false, true);
        group.for_each_part(|part| match part {
            Part::Tag(tag) => all_shown &= has_tags && self.add_tag(subject, tag),
            Part::Nfc => {}
            Part::Action(action) => {
                self.nest(action);
                (acted, all_shown) = (true, false);
            }
            Part::Other => all_shown = false,
        });
        if all_shown {
            let (start, end) = (
                range_in(subject, text).start,
                range_in(subject, group.rest).start,
            );
            match self.markup.last_mut() {
                Some(last) if last.end == start => last.end = end,
                _ => self.markup.push(start..end),
            }
        }
        acted
    }

    /// Says whether a chip now stands for the tag.
    fn add_tag(&mut self, subject: &str, tag: &str) -> bool {
        let same = |known: &Range<usize>| match &subject[known.clone()] {
            known if known.is_ascii() && tag.is_ascii() => known.eq_ignore_ascii_case(tag),
            known => known.chars().map(fold_char).eq(tag.chars().map(fold_char)),
        };
        if self.tags.iter().any(same) {
            return true;
        }
        let has_room = self.tags.len() < MOST_TAGS;
        if has_room {
            self.tags.push(range_in(subject, tag));
        }
        has_room
    }

    fn nest(&mut self, inner: Action) {
        self.action = Some(match (self.action, inner) {
            (Some(Action::Revert), Action::Revert) => Action::Reland,
            (Some(outer), Action::Reland) => outer,
            _ => inner,
        });
    }
}

/// Skips from a verb to the subject that it speaks of, as in `Revert commit r123456 - "…`, and says
/// whether that is in quotes.
fn after_verb(mut text: &str) -> (&str, bool) {
    loop {
        text = text.trim_start_matches([' ', ':', ',', '-', '.', '(', ')']);
        if let Some(quoted) = text.strip_prefix(['"', '\'', '“', '‘', '`']) {
            return (quoted.trim_ascii_start(), true);
        }
        let word = leading(text, |byte| byte.is_ascii_alphanumeric() || byte == b'#');
        let rest = &text[word.len()..];
        let joins = matches!(
            Lowered::new(word).get(),
            b"of" | b"and" | b"commit" | b"commits" | b"again"
        );
        if !(is_identifier(word) || joins && rest.starts_with(' ')) {
            return (text, false);
        }
        text = rest;
    }
}

/// The subject from its first verb or ordinary word on: `Revert "…"` of `[X86] Revert "…"`.
pub fn after_tags(subject: &str) -> &str {
    let mut rest = subject.trim_ascii_start();
    let mut at_start = true;
    while let Some(group) = Group::read(rest, at_start) {
        let mut acts = false;
        group.for_each_part(|part| acts |= matches!(part, Part::Action(_)));
        if acts {
            break;
        }
        (rest, at_start) = (group.rest, false);
    }
    rest
}
