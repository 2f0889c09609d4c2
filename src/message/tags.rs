//! One group of tags at the start of a text: `[X86, ARM] `, `builtin/log: ` or `fix(css): `.

use super::{
    action::{Action, Verb},
    words::{Lowered, is_identifier, is_number, leading, strip_prefix_any_case},
};

const LONGEST_GROUP: usize = 80;
const LONGEST_TAG: usize = 48;

pub struct Group<'a> {
    /// What stands between the brackets, or before the colon.
    names: &'a str,
    pub bracketed: bool,
    /// It says more than its tags do, as `fix!:` and `rebase -i:` do.
    says_more: bool,
    /// The text after it, without the punctuation and spaces that part the two.
    pub rest: &'a str,
}

pub enum Part<'a> {
    Tag(&'a str),
    Nfc,
    Action(Action),
    /// Text that no chip or badge stands for.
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
        let end = position(text, |byte| byte == b']' || byte == b'[')?;
        let rest = text[end..].strip_prefix(']')?;
        // A Markdown link, a lambda or a section of the C++ standard, as in `[temp.deduct]p6`.
        let is_text = match rest.as_bytes() {
            [b'(', ..] => strip_prefix_any_case(rest, "(nfc").is_none(),
            [b'p', digit, ..] | [b'/', digit, ..] => digit.is_ascii_digit(),
            _ => false,
        };
        let rest = rest.trim_ascii_start();
        let rest = ["- ", ": ", "-- "]
            .iter()
            .find_map(|mark| rest.strip_prefix(mark))
            .unwrap_or(rest);
        (!is_text).then(|| Self {
            names: &text[..end],
            bracketed: true,
            says_more: false,
            rest: rest.trim_ascii_start(),
        })
    }

    fn before_colon(text: &'a str, phrases: bool) -> Option<Self> {
        let end = position(text, |byte| byte == b':')?;
        let rest = text[end + 1..]
            .strip_prefix([' ', '\t'])?
            .trim_ascii_start();
        let head = text[..end].trim_ascii_end();
        let names = head.strip_suffix('!').unwrap_or(head);
        let names = names.strip_suffix(".[ch]").unwrap_or(names);
        let names = names
            .split_once(" -")
            .map_or(names, |(command, _options)| command);
        let plain = |byte: u8| {
            byte.is_ascii_alphanumeric() || !byte.is_ascii() || b" -_./+,&@*#{}".contains(&byte)
        };
        let kind = leading(names, plain);
        let scope = &names[kind.len()..];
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
                    .map(str::trim)
                    .all(|name| !name.contains(' ') || (phrases && is_noun_phrase(name))));
        (is_list && !kind.is_empty()).then_some(Self {
            names,
            bracketed: false,
            says_more: names.len() < head.len(),
            rest,
        })
    }

    /// A conventional commit's `type(scope):`, after which the description starts.
    pub fn has_scope(&self) -> bool {
        !self.bracketed && self.names.ends_with(')')
    }

    pub fn for_each_part(&self, mut take: impl FnMut(Part<'a>)) {
        let names = self.names.trim_ascii();
        if self.says_more {
            take(Part::Other);
        }
        if names.is_empty() || self.is_remark(names) {
            return take(Part::Other);
        }
        if names.eq_ignore_ascii_case("i/o") {
            return take(Part::Tag(names));
        }
        let mut rest = names;
        let mut first = true;
        while !rest.is_empty() {
            let name = leading(rest, |byte| {
                !matches!(
                    byte,
                    b',' | b'/' | b'|' | b';' | b'&' | b'(' | b')' | b'{' | b'}'
                )
            });
            // In `builtin/revert:` the word names a command.
            let may_act =
                self.bracketed || (first && (name.len() == names.len() || self.has_scope()));
            rest = rest.get(name.len() + 1..).unwrap_or_default();
            first = false;
            let name = name.trim_ascii();
            match Verb::read(name) {
                _ if name.is_empty() => {}
                _ if matches!(Lowered::new(name).get(), b"nfc" | b"nfci") => take(Part::Nfc),
                Some(verb) if may_act && (verb.rest.is_empty() || verb.rest.starts_with(' ')) => {
                    take(Part::Action(verb.action))
                }
                _ if is_tag(name) => take(Part::Tag(name)),
                _ => take(Part::Other),
            }
        }
    }

    /// `[PATCH v2 1/5]`, `[rdar://123]`, `Note:` and the like say nothing of a component.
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
            _ => {
                names.contains("://")
                    || names.split_once('/').is_some_and(|(before, after)| {
                        before.rsplit(' ').next().is_some_and(is_number)
                            && (is_number(after) || after.eq_ignore_ascii_case("n"))
                    })
            }
        }
    }
}

fn position(text: &str, wanted: impl Fn(u8) -> bool) -> Option<usize> {
    text.bytes().take(LONGEST_GROUP).position(wanted)
}

fn is_tag(name: &str) -> bool {
    let is_version = || name.contains('.') && name.split('.').all(is_number);
    name.len() <= LONGEST_TAG
        && (name.chars().any(char::is_alphabetic) || is_version())
        && !name.contains(|letter: char| letter == '"' || letter.is_control())
        && name.split(' ').count() <= 4
        && !name.split(' ').any(|word| {
            strip_prefix_any_case(word, "nfc").is_some_and(|rest| {
                !rest.starts_with(char::is_alphanumeric) || matches!(rest, "i" | "I" | "ish")
            })
        })
        && !is_identifier(name)
}

/// `Debug info` and `MS ABI` name components; `Fix typo` and `Follow-up for r215436` start sentences.
fn is_noun_phrase(name: &str) -> bool {
    const VERBS: &str = "add adds added adding address allow apply attempt avoid bump change changed check clean \
        correct create delete disable document drop enable ensure fix fixed fixes fixing fixup fix-up follow \
        follow-up followup handle implement implemented improve introduce make mark merge merged merging move \
        prefer prevent refactor remove removed removing rename replace resolve restore set silence simplify \
        support switch try unbreak update updated updates updating upgrade use warn";
    const SMALL_WORDS: &str = "a again an and another are as at be by for from in is it more my no not of on one \
        or our some that the this to two was we when with";
    let is_among = |list: &str, word: &str| {
        list.split(' ')
            .any(|known| known.eq_ignore_ascii_case(word))
    };
    let mut words = name.split(' ');
    words.clone().count() <= 3
        && !is_among(VERBS, leading(name, |byte| byte != b' '))
        && Verb::read(name).is_none()
        && words.all(|word| word.len() > 1 && !is_among(SMALL_WORDS, word) && !is_identifier(word))
}
