//! Reads a message's first line: its tags, and whether it reverts, relands or merges.

use std::ops::Range;

use model::fold_char;

use super::{
    action::{Action, Verb, is_merge},
    backport::after_backport_label,
    breaking::subject_says_breaking,
    prefix::{after_prefix, after_prefixes},
    tags::{Group, Part},
    words::{Lowered, is_identifier, leading, range_in},
};

const MOST_TAGS: usize = 8;

#[derive(Debug, Default)]
pub struct Subject {
    /// The tags in the order written, including those of a quoted subject. A tag that repeats
    /// another in a different letter case is left out.
    pub tags: Vec<Range<usize>>,
    /// The parts that a row hides because it shows them as chips or badges. They are in order,
    /// don't overlap, and never cover the whole subject.
    pub markup: Vec<Range<usize>>,
    /// The net effect, so `Revert "Revert …"` is a reland.
    pub action: Option<Action>,
    pub merge: bool,
    /// The subject marks a breaking change, as `feat!:` or `[BREAKING]` does.
    pub breaking: bool,
    /// Where the subject's own words start, after its leading tags, tickets and emoji.
    pub words_start: usize,
}

impl Subject {
    pub fn read(&mut self, subject: &str) {
        self.tags.clear();
        self.markup.clear();
        self.action = None;
        self.breaking = false;
        let mut rest = after_prefixes(subject.trim_ascii_start());
        self.words_start = subject.len() - rest.len();
        self.merge = is_merge(rest);
        if self.merge {
            return;
        }
        for autosquash in ["fixup! ", "squash! ", "amend! "] {
            rest = rest.strip_prefix(autosquash).unwrap_or(rest);
        }
        let mut at_start = true;
        let mut colon_tags_allowed = true;
        loop {
            if let Some(after) = after_prefix(rest) {
                self.pass_over(subject, rest, after);
                rest = after;
            } else if at_start && let Some(after) = after_backport_label(rest) {
                // The label's own tags are kept, and what follows is read as a subject by itself.
                match Group::read(rest, true).filter(|group| group.rest.len() == after.len()) {
                    Some(group) => _ = self.take(subject, rest, &group, true),
                    None => self.pass_over(subject, rest, after),
                }
                rest = after;
            } else if let Some(group) = Group::read(rest, at_start) {
                let known = self.tags.len();
                let has_tags = colon_tags_allowed || group.bracketed || group.is_feat_or_fix();
                let has_verb = self.take(subject, rest, &group, has_tags);
                (rest, at_start) = if has_verb {
                    after_verb(group.rest)
                } else {
                    (group.rest, false)
                };
                colon_tags_allowed = has_verb
                    || (colon_tags_allowed
                        && !(group.ends_colon_tags() && self.tags.len() > known));
            } else if let Some(verb) = Verb::read(rest) {
                // In "Reapply reverted change" the second verb only describes the change.
                if self.action.is_some()
                    && !at_start
                    && rest[..rest.len() - verb.rest.len()].ends_with("ed")
                {
                    break;
                }
                self.nest(verb.action);
                (rest, at_start) = after_verb(verb.rest);
                colon_tags_allowed = true;
            } else {
                break;
            }
        }
        if self.action.is_none() {
            self.action = Verb::in_last_remark(subject).map(|verb| verb.action);
        }
        // A revert only quotes the label of the breaking change that it takes back.
        self.breaking |= self.action != Some(Action::Revert) && subject_says_breaking(subject);
        if !subject[self.words_start..].contains(char::is_alphanumeric) {
            self.words_start = 0;
        }
        // If hiding the markup would leave the row with no words, its last part stays visible.
        let shown_last = self.markup.last().map(|last| &subject[last.end..]);
        if shown_last.is_some_and(|shown| !shown.contains(char::is_alphanumeric)) {
            self.markup.pop();
        }
    }

    /// Moves `words_start` from `text` on to `rest`, because what lies between is a tag or a prefix.
    fn pass_over(&mut self, subject: &str, text: &str, rest: &str) {
        if self.words_start == range_in(subject, text).start {
            self.words_start = range_in(subject, rest).start;
        }
    }

    /// Records the tags of the group at the start of `text`. Returns whether the group had a verb,
    /// as `[Reland]` does.
    fn take(&mut self, subject: &str, text: &str, group: &Group, has_tags: bool) -> bool {
        let (mut has_verb, mut all_shown, mut has_sign) = (false, true, false);
        group.for_each_part(|part| match part {
            Part::Tag(tag) => all_shown &= has_tags && self.add_tag(subject, tag),
            Part::Nfc => {}
            Part::Breaking => {
                self.breaking |= self.action != Some(Action::Revert);
                has_sign = true;
            }
            Part::Ticket => has_sign = true,
            Part::Action(action) => {
                self.nest(action);
                (has_verb, all_shown) = (true, false);
            }
            Part::Other => all_shown = false,
        });
        if all_shown {
            self.pass_over(subject, text, group.rest);
        }
        if all_shown && !has_sign {
            let (start, end) = (
                range_in(subject, text).start,
                range_in(subject, group.rest).start,
            );
            match self.markup.last_mut() {
                Some(last) if last.end == start => last.end = end,
                _ => self.markup.push(start..end),
            }
        }
        has_verb
    }

    /// Returns false if the tag was left out because the subject has too many.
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

    /// Combines the verbs read so far with the next one, which is nested inside them.
    fn nest(&mut self, inner: Action) {
        self.action = Some(match (self.action, inner) {
            (Some(Action::Revert), Action::Revert) => Action::Reland,
            (Some(outer), Action::Reland) => outer,
            _ => inner,
        });
    }
}

/// Skips the words between a verb and the subject that it refers to, such as the `commit r123456 - "`
/// in `Revert commit r123456 - "…`. Also returns whether the rest is the start of a quoted subject.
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

/// The subject without its leading tags and prefixes. For `[X86] Revert "…"` that is `Revert "…"`.
pub fn after_tags(subject: &str) -> &str {
    let mut rest = after_prefixes(subject.trim_ascii_start());
    while let Some(after) = after_backport_label(rest) {
        rest = after_prefixes(after);
    }
    let mut at_start = true;
    while let Some(group) = Group::read(rest, at_start) {
        let mut has_verb = false;
        group.for_each_part(|part| has_verb |= matches!(part, Part::Action(_)));
        if has_verb {
            break;
        }
        (rest, at_start) = (after_prefixes(group.rest), false);
    }
    rest
}
