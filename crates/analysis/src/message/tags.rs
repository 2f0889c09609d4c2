//! Reads one group of tags at the start of a text, such as `[X86, ARM] `, `builtin/log: ` or `fix(css): `.

use model::text::{AnyOf, is_among};

use super::{
    action::{Action, Verb},
    tickets::is_ticket,
    words::{Lowered, is_identifier, is_number, leading, strip_prefix_any_case},
};

const LONGEST_GROUP: usize = 80;
const LONGEST_TAG: usize = 48;

pub struct Group<'a> {
    /// The text between the brackets, or before the colon.
    names: &'a str,
    pub bracketed: bool,
    /// The group holds more than tags, such as the option in `rebase -i:`.
    says_more: bool,
    /// It has the `!` of `fix!:`.
    breaks: bool,
    /// The text after the group and after any punctuation and spaces that follow it.
    pub rest: &'a str,
}

pub enum Part<'a> {
    Tag(&'a str),
    Nfc,
    Breaking,
    Ticket,
    Action(Action),
    /// Text that is not shown as a chip or a badge, so the row must keep it.
    Other,
}

impl<'a> Group<'a> {
    /// `phrases` allows several words before a colon, which is safe only at the start of a subject.
    pub fn read(text: &'a str, phrases: bool) -> Option<Self> {
        match text.strip_prefix('[') {
            Some(inside) => Self::in_brackets(inside),
            None => Self::before_colon(text, phrases),
        }
    }

    fn in_brackets(text: &'a str) -> Option<Self> {
        let end = memchr::memchr2(b'[', b']', group_window(text))?;
        let rest = text[end..].strip_prefix(']')?;
        // Brackets also start Markdown links, lambdas, and sections of the C++ standard such as
        // `[temp.deduct]p6`. None of those is a tag.
        let is_text = match rest.as_bytes() {
            [b'(', ..] => strip_prefix_any_case(rest, "(nfc").is_none(),
            [b'p', digit, ..] | [b'/', digit, ..] => digit.is_ascii_digit(),
            _ => false,
        };
        let rest = rest.trim_start();
        let rest = rest.strip_any_prefix(&["- ", ": ", "-- "]).unwrap_or(rest);
        (!is_text).then(|| Self {
            names: &text[..end],
            bracketed: true,
            says_more: false,
            breaks: false,
            rest: rest.trim_start(),
        })
    }

    fn before_colon(text: &'a str, phrases: bool) -> Option<Self> {
        let end = memchr::memchr(b':', group_window(text))?;
        let rest = text[end + 1..]
            .strip_prefix(char::is_whitespace)?
            .trim_start();
        let marked = text[..end].trim_end();
        let head = marked.strip_suffix('!').unwrap_or(marked);
        let names = head.strip_suffix(".[ch]").unwrap_or(head);
        let options = names.as_bytes().windows(2).position(|pair| pair == b" -");
        let names = &names[..options.unwrap_or(names.len())];
        let plain = |byte: u8| {
            byte.is_ascii_alphanumeric() || !byte.is_ascii() || b" -_./+,&@*#{}".contains(&byte)
        };
        let kind = leading(names, plain);
        // Some people put the `!` before the scope.
        let marked_scope = &names[kind.len()..];
        let scope = marked_scope.strip_prefix('!').unwrap_or(marked_scope);
        let well_formed = match scope
            .strip_prefix('(')
            .and_then(|scope| scope.strip_suffix(')'))
        {
            Some(scope) => {
                !scope.is_empty() && scope.bytes().all(plain) && !kind.trim_end().contains(' ')
            }
            None => scope.is_empty(),
        };
        let is_list = well_formed
            && (!names.contains(' ')
                || kind
                    .split([',', '&'])
                    .flat_map(|names| names.split(" / "))
                    .map(str::trim)
                    .all(|name| !name.contains(' ') || (phrases && is_noun_phrase(name))));
        (is_list && !kind.is_empty()).then_some(Self {
            names,
            bracketed: false,
            says_more: names.len() < head.len(),
            breaks: head.len() < marked.len() || scope.len() < marked_scope.len(),
            rest,
        })
    }

    /// After `[tag]` or `type(scope):`, a word before a colon is a function or a file rather than a tag.
    pub fn ends_colon_tags(&self) -> bool {
        self.bracketed || self.has_scope()
    }

    /// Whether it is `feat:` or `fix:`, with or without a scope. Those are tags wherever they stand.
    pub fn is_feat_or_fix(&self) -> bool {
        matches!(self.names.split(['(', '!']).next(), Some("feat" | "fix"))
    }

    fn has_scope(&self) -> bool {
        !self.bracketed && self.names.ends_with(')')
    }

    pub fn for_each_part(&self, mut take: impl FnMut(Part<'a>)) {
        let names = self.names.trim_ascii();
        if self.says_more {
            take(Part::Other);
        }
        if self.breaks {
            take(Part::Breaking);
        }
        if names.is_empty() || self.is_remark(names) {
            return take(Part::Other);
        }
        if names.eq_ignore_ascii_case("i/o") {
            return take(Part::Tag(names));
        }
        // In `nfc/core:`, "nfc" is a folder and doesn't mean "no functional change".
        let may_be_nfc = self.bracketed || !names.contains('/');
        let mut rest = names;
        let mut first = true;
        while !rest.is_empty() {
            let name = leading(rest, |byte| {
                !matches!(
                    byte,
                    b',' | b'/' | b'|' | b';' | b'&' | b'(' | b')' | b'{' | b'}'
                )
            });
            // In `builtin/revert:`, "revert" is a component and not a verb.
            let may_be_verb =
                self.bracketed || (first && (name.len() == names.len() || self.has_scope()));
            rest = rest.get(name.len() + 1..).unwrap_or_default();
            first = false;
            let name = name
                .trim_ascii()
                .trim_end_matches(|last| self.breaks && last == '!');
            match Verb::read(name) {
                _ if name.is_empty() => {}
                _ if may_be_nfc && matches!(Lowered::new(name).get(), b"nfc" | b"nfci") => {
                    take(Part::Nfc)
                }
                Some(verb)
                    if may_be_verb && (verb.rest.is_empty() || verb.rest.starts_with(' ')) =>
                {
                    take(Part::Action(verb.action))
                }
                _ if is_ticket(name) => take(Part::Ticket),
                _ if is_tag(name) => take(Part::Tag(name)),
                _ => take(Part::Other),
            }
        }
    }

    /// Whether the group is a remark such as `[PATCH v2 1/5]`, `[rdar://123]` or `Note:`, which
    /// names no component.
    fn is_remark(&self, names: &str) -> bool {
        let first = leading(names, |byte| byte != b' ');
        match Lowered::new(first).get() {
            b"patch" | b"patchv2" | b"patchv3" | b"part" | b"no" | b"skip" => self.bracketed,
            b"rfc" | b"resend" | b"ci" | b"gsoc" if self.bracketed => names
                .split(' ')
                .any(|word| word == "PATCH" || word == "skip"),
            b"note" | b"fixme" | b"todo" | b"summary" | b"subject" | b"re" | b"oops" | b"also"
            | b"example" | b"warning" | b"error" | b"see" => {
                !self.bracketed && first.len() == names.len()
            }
            _ => names.split_once('/').is_some_and(|(before, after)| {
                before.ends_with(':')
                    || before.rsplit(' ').next().is_some_and(is_number)
                        && (is_number(after) || after.eq_ignore_ascii_case("n"))
            }),
        }
    }
}

/// The start of the text, as far as a group can extend.
fn group_window(text: &str) -> &[u8] {
    &text.as_bytes()[..text.len().min(LONGEST_GROUP)]
}

fn is_tag(name: &str) -> bool {
    const MOST_WORDS: usize = 4;
    let is_version = || name.contains('.') && name.split('.').all(is_number);
    // `[mostly NFC]`, `[PR123]` and `[fix r123456]` are remarks. A short number, as in `[Clang 17]`,
    // can be part of a tag.
    let is_remark = |word: &str| {
        strip_prefix_any_case(word, "nfc").is_some_and(|rest| {
            matches!(
                Lowered::new(rest).get(),
                b"" | b"i" | b"ish" | b"-ish" | b"?"
            )
        }) || (word.len() > 3 || word.len() == name.len()) && is_identifier(word)
    };
    name.len() <= LONGEST_TAG
        && (name.contains(char::is_alphabetic) || is_version())
        && !name.contains(|letter: char| letter == '"' || letter.is_control())
        && name
            .split_ascii_whitespace()
            .enumerate()
            .all(|(index, word)| index < MOST_WORDS && !is_remark(word))
}

/// Tells a component's name, such as `Debug info` or `MS ABI`, from the start of a sentence, such as
/// `Fix typo` or `Follow-up for r215436`.
fn is_noun_phrase(name: &str) -> bool {
    const VERBS: &str = "add adds added adding address allow apply attempt avoid bump change changed check clean \
        correct create delete disable document drop enable ensure fix fixed fixes fixing fixup fix-up follow \
        follow-up followup handle implement implemented improve introduce make mark merge merged merging move \
        prefer prevent refactor remove removed removing rename replace resolve restore set silence simplify \
        support switch try unbreak update updated updates updating upgrade use warn";
    const SMALL_WORDS: &str = "a again an and another are as at be by for from in is it more my no not of on one \
        or our some that the this to two was we when with";
    let is_in = |list, word| is_among(list, Lowered::new(word).get());
    let mut words = name.split(' ');
    words.clone().count() <= 3
        && !is_in(VERBS, leading(name, |byte| byte != b' '))
        && Verb::read(name).is_none()
        && words.all(|word| word.len() > 1 && !is_in(SMALL_WORDS, word) && !is_identifier(word))
}
