//! What a message says that it reverts or relands.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::{
    Landed,
    names::{MOST_TARGETS, Name, list},
    title::{Title, first_line, without_pull},
};
use crate::message::{Action, Lowered, Verb, after_tags};

/// How much of a body a sentence's list may take, which keeps a body of many such sentences linear.
const LONGEST_SENTENCE: usize = 16_384;

#[derive(Debug)]
pub struct Claim<'a> {
    /// The outermost verb: `Revert "Revert …"` reverts what it quotes.
    pub verb: Action,
    pub names: Vec<Name<'a>>,
    pub quotations: Vec<Quotation<'a>>,
    /// The names are those of further commits, as in "Also reverts abc1234".
    pub names_add: bool,
    pub partial: bool,
    /// Only the body says so, and the commit may well do other things too.
    pub aside: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Quotation<'a> {
    pub title: Title<'a>,
    /// Its end is missing.
    pub cut: bool,
}

impl<'a> Claim<'a> {
    pub fn read(commit: &Landed<'a>) -> Option<Self> {
        let subject = first_line(commit.message);
        let body = &commit.message[subject.len()..];
        match commit.action {
            Some(action) => Some(Self::of_subject(subject, body, action)),
            None => Self::of_body(body),
        }
    }

    fn new(verb: Action) -> Self {
        Self {
            verb,
            names: Vec::new(),
            quotations: Vec::new(),
            names_add: false,
            partial: false,
            aside: false,
        }
    }

    fn of_subject(subject: &'a str, body: &'a str, action: Action) -> Self {
        let text = after_tags(without_pull(subject).0);
        let Some(verb) = Verb::read(text.strip_prefix('[').unwrap_or(text)) else {
            let mut claim = Self::new(action);
            claim.read_body(body);
            return claim;
        };
        let mut claim = Self::new(verb.action);
        // The end of `[Reland]` or of `revert(scope):`.
        let object = match verb.rest.as_bytes() {
            [b']', ..] => &verb.rest[1..],
            [b'(', ..] => verb
                .rest
                .split_once("): ")
                .map_or(verb.rest, |(_, object)| object),
            _ => verb.rest,
        };
        let named = list(object);
        claim.partial = verb.partial || named.partial;
        claim.add_names(&named.names);
        claim.read_quotations(named.rest);
        claim.read_body(body);
        if claim.names.is_empty() && !object.contains('"') {
            claim.read_description(object);
        }
        claim
    }

    /// git's own sentence, or "This relands …", under a subject that says neither.
    fn of_body(body: &'a str) -> Option<Self> {
        static THIS: LazyLock<Finder> = LazyLock::new(|| Finder::new("This re"));
        let mut claim = None;
        let mut from = 0;
        while let Some(at) = THIS
            .find(&body.as_bytes()[from..])
            .map(|found| from + found)
        {
            from = at + 1;
            let starts_sentence = body[..at].ends_with('\n')
                || body[..at].ends_with(". ")
                || body[..at].ends_with("Summary: ");
            let Some(verb) = Verb::read(sentence(&body[at..])).filter(|_| starts_sentence) else {
                continue;
            };
            let named = list(verb.rest);
            if !named.partial && !named.names.is_empty() {
                let claim = claim.get_or_insert_with(|| Self {
                    aside: true,
                    ..Self::new(verb.action)
                });
                claim.partial |= admits_a_part(named.rest);
                claim.add_names(&named.names);
                from = at + (named.rest.as_ptr() as usize - body[at..].as_ptr() as usize).max(1);
            }
        }
        claim
    }

    fn add_names(&mut self, names: &[Name<'a>]) {
        let same = |one: &Name, other: &Name| match (one, other) {
            (Name::Hash(one), Name::Hash(other)) => {
                one.starts_with(other) || other.starts_with(one)
            }
            _ => one == other,
        };
        for name in names {
            if self.names.len() == MOST_TARGETS {
                self.aside = true;
            } else if !self.names.iter().any(|known| same(known, name)) {
                self.names.push(*name);
            }
        }
    }

    fn read_quotations(&mut self, text: &'a str) {
        let text = text.trim_start_matches([' ', ':', ',', '-', '.']);
        let bare = text.strip_prefix("of ").unwrap_or(text);
        let marks = [
            ("\"", '"'),
            ("“", '”'),
            ("(\"", '"'),
            ("'", '\''),
            ("‘", '’'),
            ("`", '`'),
            ("(", ')'),
        ];
        let Some((inside, close)) = marks
            .iter()
            .find_map(|(open, close)| Some((bare.strip_prefix(open)?, *close)))
        else {
            return self.add_quotation(text, false);
        };
        let Some(end) = inside.rfind(close) else {
            return self.add_quotation(inside, true);
        };
        let (quoted, after) = (&inside[..end], &inside[end + close.len_utf8()..]);
        self.partial |= admits_a_part(after);
        let several = ["\" and \"", "\", \""]
            .into_iter()
            .find(|joint| quoted.contains(joint));
        match several {
            Some(joint)
                if Verb::read(quoted).is_none()
                    && quoted
                        .split(joint)
                        .all(|one| !one.contains('"') && one.contains(' ')) =>
            {
                quoted
                    .split(joint)
                    .for_each(|one| self.add_quotation(one, false));
            }
            // An odd mark inside opens a nested quotation, and the line was cut before either closed.
            _ if close == '"' && quoted.matches('"').count() % 2 == 1 && quoted.ends_with(' ') => {
                self.add_quotation(inside, true)
            }
            _ => self.add_quotation(quoted, false),
        }
    }

    fn add_quotation(&mut self, text: &'a str, unclosed: bool) {
        let start = text.strip_suffix('…').or_else(|| text.strip_suffix("..."));
        let cut = unclosed || start.is_some();
        let mut text = start.unwrap_or(text);
        if let Some((title, number)) = text.rsplit_once(" (").filter(|_| cut)
            && number
                .bytes()
                .all(|byte| byte == b'#' || byte.is_ascii_digit())
        {
            text = title;
        }
        let title = Title::new(text);
        let is_new = !self
            .quotations
            .iter()
            .any(|known| known.title.text == title.text);
        if !title.text.is_empty() && self.quotations.len() < MOST_TARGETS && is_new {
            self.quotations.push(Quotation { title, cut });
        }
    }

    /// Takes each sentence that starts with a verb. A quoted message's lines start with `>`, and so don't.
    fn read_body(&mut self, body: &'a str) {
        let named_by_subject = !self.names.is_empty();
        let (mut whole, mut part) = (false, false);
        let mut from = 0;
        for line in body.split_inclusive('\n') {
            let line_start = from;
            from += line.len();
            if line.trim_start().starts_with('>') {
                continue;
            }
            if line
                .to_ascii_lowercase()
                .starts_with("original commit message")
            {
                break;
            }
            let later_starts = line
                .match_indices(['.', ':'])
                .map(|(at, _)| at + 1)
                .filter(|&at| line[at..].starts_with(' '));
            for start in std::iter::once(0).chain(later_starts).take(8) {
                let text =
                    sentence(&body[line_start + start..]).trim_start_matches([' ', '*', '-']);
                // A line that starts in lower case goes on with a sentence, perhaps "we could also".
                let goes_on = text.starts_with(char::is_lowercase)
                    && line.starts_with(char::is_lowercase)
                    && !body[..line_start].ends_with("\n\n");
                let text = text
                    .strip_prefix("It ")
                    .or_else(|| text.strip_prefix("This is a "))
                    .unwrap_or(text);
                let Some(verb) = Verb::read(text).filter(|_| !goes_on) else {
                    continue;
                };
                // A revert may promise to reland; a reland does revert the revert.
                if verb.action == Action::Reland && self.verb == Action::Revert {
                    continue;
                }
                let named = list(verb.rest);
                if verb.partial
                    || named.partial
                    || !named.names.is_empty() && admits_a_part(named.rest)
                {
                    part = true;
                    if whole || named_by_subject {
                        continue;
                    }
                } else if !named.names.is_empty() {
                    whole = true;
                } else if start == 0 && verb.action == self.verb && verb.rest.starts_with(" \"") {
                    self.read_quotations(without_pull(first_line(verb.rest)).0);
                }
                let verb_words = text[..text.len() - verb.rest.len()].to_ascii_lowercase();
                self.names_add |=
                    self.names.is_empty() && !named.names.is_empty() && verb_words.contains("also");
                self.add_names(&named.names);
            }
        }
        self.partial |= part && !whole;
    }

    /// "Revert the test change from r123456" takes back a part of that commit.
    fn read_description(&mut self, text: &'a str) {
        let mut previous = "";
        for (at, _) in text.match_indices(' ').take(16) {
            let before = std::mem::replace(
                &mut previous,
                text[at + 1..].split(' ').next().unwrap_or_default(),
            );
            let whole = match Lowered::new(before).get() {
                b"commit" | b"commits" => true,
                b"from" | b"of" | b"in" | b"by" => false,
                b"because" | b"since" | b"as" | b"due" | b"after" | b"until" | b"to" | b"for" => {
                    return;
                }
                _ => continue,
            };
            if Name::read(previous.trim_end_matches(',')).is_some() {
                self.add_names(&list(&text[at..]).names);
                self.partial |= !whole;
                return;
            }
        }
    }
}

fn sentence(text: &str) -> &str {
    let end = (0..=LONGEST_SENTENCE.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// Whether what follows the target is "(partially)", "in part", ", except for" or the like.
fn admits_a_part(after: &str) -> bool {
    let after = after.trim_start_matches([' ', ',', '(', '\n']);
    ["partial", "in part", "except", "but keep", "but leav"]
        .iter()
        .any(|words| after.starts_with(words))
}
