//! What a message says that it reverts or relands.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::{
    Landed,
    names::{List, MOST_TARGETS, Name, list, listed_below},
    quotation::{Quotation, quotations},
    title::{first_line, start_of, without_pull},
};
use crate::message::{Action, Lowered, Verb, after_tags};

/// These two keep a huge body of nothing but such sentences cheap.
const LONGEST_STATEMENT: usize = 16_384;
const MOST_STATEMENTS: usize = 2 * MOST_TARGETS;

#[derive(Debug)]
pub struct Claim<'a> {
    /// The outermost verb: `Revert "Revert …"` reverts what it quotes.
    pub verb: Action,
    pub names: Vec<Name<'a>>,
    pub quotations: Vec<Quotation<'a>>,
    /// The names are those of further commits, as in "Also reverts abc1234".
    pub names_add: bool,
    pub partial: bool,
    /// The commit may well do other things too.
    pub aside: bool,
}

/// A sentence of a body that starts with a verb.
struct Statement<'a> {
    verb: Verb<'a>,
    named: List<'a>,
    also: bool,
}

impl<'a> Claim<'a> {
    pub fn read(commit: &Landed<'a>) -> Option<Self> {
        match commit.action {
            Some(action) => Some(Self::of_subject(commit.message, action)),
            None => Self::of_body(commit.message),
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

    fn of_subject(message: &'a str, action: Action) -> Self {
        let (subject, body) = message.split_at(first_line(message).len());
        let text = after_tags(without_pull(subject).0);
        let verb = Verb::read(text.strip_prefix('[').unwrap_or(text)).unwrap_or(Verb {
            action,
            partial: false,
            rest: "",
        });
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
        let mut claim = Self::new(verb.action);
        claim.add_names(&named.names);
        // `Revert the ARM parts of "…"`
        let part = named
            .rest
            .split_once(" of \"")
            .filter(|(lead, _)| names_a_part(lead));
        claim.partial = verb.partial || named.partial || part.is_some();
        claim.add_quotations(part.map_or(named.rest, |(lead, _)| &named.rest[lead.len()..]));
        claim.read_body(body);
        if claim.names.is_empty() && !object.contains('"') {
            claim.read_description(object);
        }
        claim
    }

    /// git's own sentence, or "This relands …", under a subject that says neither.
    fn of_body(message: &'a str) -> Option<Self> {
        static THIS: LazyLock<Finder> = LazyLock::new(|| Finder::new("This "));
        let mut claim = None;
        let mut from = 0;
        for _ in 0..MOST_STATEMENTS {
            let Some(found) = THIS.find(&message.as_bytes()[from..]) else {
                break;
            };
            let (before, text) = message.split_at(from + found);
            from = before.len() + 1;
            let starts_sentence = ["\n", ". ", "Summary: "]
                .iter()
                .any(|end| before.ends_with(end));
            let may_state = text.starts_with("This re") || text.starts_with("This is a");
            if let Some(statement) = (starts_sentence && may_state)
                .then(|| Statement::read(text))
                .flatten()
                && !statement.named.names.is_empty()
                && !statement.is_partial()
            {
                let claim = claim.get_or_insert_with(|| Self {
                    aside: true,
                    ..Self::new(statement.verb.action)
                });
                claim.add_names(&statement.named.names);
            }
        }
        claim
    }

    fn add_names(&mut self, names: &[Name<'a>]) {
        for &name in names {
            if self.names.len() == MOST_TARGETS {
                self.aside = true;
            } else if !self.names.iter().any(|known| known.is_same(name)) {
                self.names.push(name);
            }
        }
    }

    fn add_quotations(&mut self, text: &'a str) {
        let (found, after) = quotations(text);
        self.partial |= admits_a_part(after);
        found
            .into_iter()
            .for_each(|quotation| self.add_quotation(quotation));
    }

    fn add_quotation(&mut self, quotation: Quotation<'a>) {
        if quotation.title.text.is_empty() || self.quotations.len() == MOST_TARGETS {
            return;
        }
        match self
            .quotations
            .iter_mut()
            .find(|known| known.is_same(&quotation))
        {
            Some(known) if known.cut || known.bare => *known = quotation,
            Some(_) => {}
            None => self.quotations.push(quotation),
        }
    }

    fn read_body(&mut self, body: &'a str) {
        let named_by_subject = !self.names.is_empty();
        let (body, original) = split_at_original(body);
        let (mut whole, mut part) = (false, false);
        for statement in sentences(body)
            .filter_map(Statement::read)
            .take(MOST_STATEMENTS)
        {
            let Statement { verb, named, also } = &statement;
            // A revert may promise to reland, whereas a reland does revert the revert.
            if verb.action == Action::Reland && self.verb == Action::Revert {
                continue;
            }
            if statement.is_partial() {
                part = true;
                if whole || named_by_subject {
                    continue;
                }
            } else if !named.names.is_empty() {
                whole = true;
            } else if verb.action == self.verb && verb.rest.starts_with(" \"") {
                self.add_quotations(without_pull(first_line(verb.rest)).0);
            }
            self.names_add |= *also && self.names.is_empty() && !named.names.is_empty();
            self.add_names(&named.names);
        }
        self.partial |= part && !whole;
        if self.quotations.iter().all(|quotation| quotation.bare) {
            let subject = first_line(original.trim_start_matches([' ', '\n', '>', '"', '-']));
            self.add_quotation(Quotation::bare(subject.trim_end_matches('"')));
        }
    }

    /// "Revert the test change from r123456" takes back a part of that commit.
    fn read_description(&mut self, text: &'a str) {
        const MOST_WORDS: usize = 16;
        let mut rest = text;
        for _ in 0..MOST_WORDS {
            let Some((word, after)) = rest.split_once(' ') else {
                return;
            };
            rest = after;
            let whole = match Lowered::new(word).get() {
                b"commit" | b"commits" => true,
                b"from" | b"of" | b"in" | b"by" => false,
                b"because" | b"since" | b"as" | b"due" | b"after" | b"until" | b"to" | b"for" => {
                    return;
                }
                _ => continue,
            };
            let named = list(rest);
            if !named.names.is_empty() {
                self.add_names(&named.names);
                self.partial |= !whole;
                return;
            }
        }
    }
}

impl<'a> Statement<'a> {
    fn read(sentence: &'a str) -> Option<Self> {
        let text = start_of(sentence, LONGEST_STATEMENT);
        let text = text.strip_prefix("It ").unwrap_or(text);
        // "This is a revert of", perhaps with an adjective, which no list could hold.
        let verb = match ["This is a ", "This is an ", "This is "]
            .iter()
            .find_map(|start| text.strip_prefix(start))
        {
            Some(noun) => Verb::read(noun)
                .or_else(|| Verb::read(noun.split_once(' ')?.1))
                .filter(|verb| verb.rest.starts_with(" of") && !noun.starts_with("not "))?,
            None => Verb::read(text)?,
        };
        let mut named = list(verb.rest);
        if named.names.is_empty() {
            named.names = listed_below(verb.rest);
        }
        let lead = &text[..text.len() - verb.rest.len()];
        Some(Self {
            verb,
            named,
            also: lead
                .split(' ')
                .any(|word| word.eq_ignore_ascii_case("also")),
        })
    }

    fn is_partial(&self) -> bool {
        self.verb.partial
            || self.named.partial
            || !self.named.names.is_empty() && admits_a_part(self.named.rest)
    }
}

/// The body from each place where a sentence may start. Quoted lines are someone else's.
fn sentences(body: &str) -> impl Iterator<Item = &str> {
    let bytes = body.as_bytes();
    let mut quoted = false;
    memchr::memchr3_iter(b'\n', b'.', b':', bytes).filter_map(move |at| {
        let text = body[at + 1..].trim_start_matches([' ', '*', '-']);
        let starts = if bytes[at] == b'\n' {
            quoted = text.starts_with('>');
            // A line in lower case goes on with a sentence, such as "we could also".
            !text.starts_with(char::is_lowercase) || body[..at].ends_with(['\n', '.'])
        } else {
            bytes.get(at + 1) == Some(&b' ')
        };
        (starts && !quoted).then_some(text)
    })
}

/// The body's own words, and the target's message where it goes on to repeat that.
fn split_at_original(body: &str) -> (&str, &str) {
    static ORIGINAL: LazyLock<Finder> = LazyLock::new(|| Finder::new("Original "));
    let split = |at: usize| {
        let (label, original) = start_of(&body[at..], 40)
            .split_once([':', '\n'])
            .map(|(label, _)| (label, &body[at + label.len() + 1..]))?;
        let label = label.to_ascii_lowercase();
        ["message", "log", "description"]
            .iter()
            .any(|word| label.contains(word))
            .then_some((&body[..at], original))
    };
    ORIGINAL
        .find(body.as_bytes())
        .and_then(split)
        .unwrap_or((body, ""))
}

fn names_a_part(lead: &str) -> bool {
    let last = lead.rsplit(' ').next().unwrap_or_default();
    !lead.contains('"')
        && matches!(
            last,
            "part" | "parts" | "portion" | "portions" | "some" | "most" | "half" | "bits"
        )
}

/// Whether what follows the target is "(partially)", "in part", ", except for" or the like.
fn admits_a_part(after: &str) -> bool {
    let after = after.trim_start_matches([' ', ',', '(', '\n']);
    ["partial", "in part", "except", "but keep", "but leav"]
        .iter()
        .any(|words| after.starts_with(words))
}
