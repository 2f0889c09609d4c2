//! Reads what a message says that it reverts or relands. Whether those commits are loaded is left to
//! `targets`.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use model::text::{AnyOf, is_among, start_of};

use super::{
    HistoryCommit,
    mentions::{Cue, names_in},
    names::{List, MOST_TARGETS, Name, PARTS, list, listed_below},
    quotation::{Quotation, quotations},
    title::{first_line, without_pull},
};
use crate::message::{Action, Lowered, Verb, after_tags};

/// These two limits bound the work on a huge body that is full of "This reverts …" sentences.
const LONGEST_STATEMENT: usize = 16_384;
const MOST_STATEMENTS: usize = 2 * MOST_TARGETS;

/// What one commit says about its targets.
#[derive(Debug)]
pub struct Claim<'a> {
    /// The outermost verb. For `Revert "Revert …"` it is a revert, whose target is the inner revert.
    pub verb: Action,
    pub names: Vec<Name<'a>>,
    pub quotations: Vec<Quotation<'a>>,
    /// Names that may refer to the relanded change. One is used only if its change is reverted and
    /// the claim has no other target.
    pub hints: Vec<Name<'a>>,
    /// The names are targets in addition to the quoted one, as in "Also reverts abc1234". Usually
    /// they are just another way to identify it.
    pub names_are_extra: bool,
    /// Only a part of the target is reverted or relanded.
    pub partial: bool,
    /// The commit probably does other work too, as when only its body mentions the revert.
    pub does_other_work: bool,
}

/// A sentence in a body that starts with a verb, such as "This reverts commit abc1234".
struct Statement<'a> {
    verb: Verb<'a>,
    named: List<'a>,
    also: bool,
}

impl<'a> Claim<'a> {
    pub fn read(commit: &HistoryCommit<'a>) -> Option<Self> {
        let stated = match commit.action {
            Some(action) => Some(Self::of_subject(commit.message, action)),
            None => Self::of_body(commit.message),
        };
        let retries = commit
            .mentions
            .iter()
            .filter(|mention| mention.cue == Cue::Retry);
        let mut hints: Vec<_> = retries.map(|mention| mention.name).collect();
        let mut claim =
            stated.or_else(|| (!hints.is_empty()).then(|| Self::new(Action::Reland)))?;
        if commit.action == Some(Action::Reland) {
            hints.extend(names_in(without_pull(first_line(commit.message))).map(|(_, name)| name));
        }
        if claim.verb == Action::Reland {
            claim.hints = hints;
        }
        Some(claim)
    }

    fn new(verb: Action) -> Self {
        Self {
            verb,
            names: Vec::new(),
            quotations: Vec::new(),
            hints: Vec::new(),
            names_are_extra: false,
            partial: false,
            does_other_work: false,
        }
    }

    fn of_subject(message: &'a str, action: Action) -> Self {
        let (subject, body) = message.split_at(first_line(message).len());
        let text = after_tags(without_pull(subject));
        let verb = Verb::read(text.strip_prefix('[').unwrap_or(text))
            .or_else(|| Verb::in_last_remark(subject))
            .unwrap_or(Verb {
                action,
                partial: false,
                rest: "",
            });
        // Skip the rest of a prefix such as `[Reland]` or `revert(scope):`.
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
        // A subject such as `Revert the ARM parts of "…"` is a partial revert.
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

    /// Looks for "This reverts commit …" or "This relands …" when the subject has no such verb.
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
            let starts_sentence = before.ends_with_any(&["\n", ". ", "Summary: "]);
            let may_state = text.starts_with("This re") || text.starts_with("This is a");
            if let Some(statement) = (starts_sentence && may_state)
                .then(|| Statement::read(text))
                .flatten()
                && !statement.named.names.is_empty()
                && !statement.is_partial()
            {
                let claim = claim.get_or_insert_with(|| Self {
                    does_other_work: true,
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
                self.does_other_work = true;
            } else if !self.names.iter().any(|known| known.is_same(name)) {
                self.names.push(name);
            }
        }
    }

    fn add_quotations(&mut self, text: &'a str) {
        let (found, after) = quotations(text);
        self.partial |= says_partial(after);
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
        let (own, original) = split_at_original(body).unzip();
        let own = own.unwrap_or(body);
        let (mut whole, mut part) = (false, false);
        for statement in sentences(own)
            .filter_map(Statement::read)
            .take(MOST_STATEMENTS)
        {
            let Statement { verb, named, also } = &statement;
            // In a revert, a sentence about relanding is only a plan. The opposite case is kept,
            // because a reland really does revert the revert.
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
                self.add_quotations(without_pull(first_line(verb.rest)));
            }
            self.names_are_extra |= *also && self.names.is_empty() && !named.names.is_empty();
            self.add_names(&named.names);
        }
        self.partial |= part && !whole;
        // Conventional Commits lists a revert's targets in this footer. Other names there are of issues.
        if self.names.is_empty()
            && let Some((_, footer)) = own.split_once("\nRefs:")
        {
            let mut names = list(first_line(footer)).names;
            names.retain(|name| matches!(name, Name::Hash(_)));
            self.add_names(&names);
        }
        if let Some(original) = original
            && self.quotations.iter().all(|quotation| quotation.bare)
        {
            let subject = first_line(original.trim_start_matches([' ', '\n', '>', '"', '-']));
            self.add_quotation(Quotation::bare(subject.trim_end_matches('"')));
        }
    }

    /// Finds the target in a subject that describes it, such as "Revert the test change from
    /// r123456". That reverts only a part, unless the word before the name is "commit".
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
        // In "This is a manual revert of" any one word may come before the verb, because there are
        // too many possible adjectives to list.
        let verb = match text.strip_any_prefix(&["This is a ", "This is an ", "This is "]) {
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
            || !self.named.names.is_empty() && says_partial(self.named.rest)
    }
}

/// Yields the rest of the body from each place where a sentence may start. Lines quoted with `>` are
/// skipped, because they describe another commit.
fn sentences(body: &str) -> impl Iterator<Item = &str> {
    let bytes = body.as_bytes();
    let mut quoted = false;
    memchr::memchr3_iter(b'\n', b'.', b':', bytes).filter_map(move |at| {
        let text = body[at + 1..].trim_start_matches([' ', '*', '-']);
        let starts = if bytes[at] == b'\n' {
            quoted = text.starts_with('>');
            // A line that starts in lower case continues a sentence, as "revert …" does after
            // "we could also".
            !text.starts_with(char::is_lowercase) || body[..at].ends_with(['\n', '.'])
        } else {
            bytes.get(at + 1) == Some(&b' ')
        };
        (starts && !quoted).then_some(text)
    })
}

/// A body may end by repeating its target's message, under a label such as "Original message:".
/// Returns the text before that label, and the text after it.
fn split_at_original(body: &str) -> Option<(&str, &str)> {
    static ORIGINAL: LazyLock<Finder> = LazyLock::new(|| Finder::new("Original "));
    let (own, rest) = body.split_at(ORIGINAL.find(body.as_bytes())?);
    let label = rest[..start_of(rest, 40).find([':', '\n'])?].to_ascii_lowercase();
    let is_label = label.contains_any(&["message", "log", "description"]);
    is_label.then(|| (own, &rest[label.len() + 1..]))
}

fn names_a_part(lead: &str) -> bool {
    let last = lead.rsplit(' ').next().unwrap_or_default();
    !lead.contains('"') && is_among(PARTS, last)
}

/// Whether what follows the target is "(partially)", "in part", ", except for" or the like.
fn says_partial(after: &str) -> bool {
    let after = after.trim_start_matches([' ', ',', '(', '\n']);
    after.starts_with_any(&["partial", "in part", "except", "but keep", "but leav"])
}
