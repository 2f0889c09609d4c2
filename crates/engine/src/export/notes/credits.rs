//! Who wrote a change and who reported its fault, and the sentences that credit them.

use analysis::message::is_bot;
use model::{Kind, text::is_among};

use super::{
    change::Change,
    people::{People, Person},
};
use crate::export::{Row, escape};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Author,
    CoAuthor,
    Reporter,
    /// It earns no credit, but its e-mail address can show that two names are one person's.
    Mention,
}

/// The people that a change names. Bots are left out.
#[derive(Clone, Default)]
pub struct Credits(Vec<(Part, Person)>);

impl Credits {
    pub fn of(row: &Row, author_emails: &[Box<str>]) -> Self {
        let mut credits = Vec::new();
        if let Some(name) = row.commit.author.as_deref() {
            // A merge's author is whoever merged it, and need not have written any of it.
            let writer = person(name, None).filter(|_| !row.kinds.contains(Kind::Merge));
            credits.extend(writer.map(|writer| (Part::Author, writer)));
            let addressed = author_emails
                .iter()
                .filter_map(|email| person(name, Some(email)));
            credits.extend(addressed.map(|person| (Part::Mention, person)));
        }
        credits.extend(row.commit.message.lines().skip(1).filter_map(trailer));
        Self(credits)
    }

    pub fn everyone(&self) -> impl Iterator<Item = &Person> {
        self.0.iter().map(|(_, person)| person)
    }

    pub fn absorb(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// As [`Self::absorb`], for work that was taken back. Its authors are thanked, but get no byline.
    pub fn absorb_as_helpers(&mut self, mut other: Self) {
        for (part, _) in other.0.iter_mut().filter(|(part, _)| *part == Part::Author) {
            *part = Part::CoAuthor;
        }
        self.absorb(other);
    }

    /// " by" and the authors, or nothing if none is known. Where a bot wrote it all, the people whom
    /// it names as co-authors stand in.
    pub fn byline(&self, people: &People) -> String {
        const MOST_NAMED: usize = 4;
        let mut names = people.names(self.with_part(&[Part::Author]));
        if names.is_empty() {
            names = people.names(self.with_part(&[Part::CoAuthor]));
        }
        let named: Vec<_> = names
            .iter()
            .take(MOST_NAMED)
            .map(|name| escape::text(name))
            .collect();
        match names.len() {
            0 => String::new(),
            1..=MOST_NAMED => format!(" by {}", named.join(", ")),
            all => format!(" by {} and {} more", named.join(", "), all - MOST_NAMED),
        }
    }

    fn with_part(&self, parts: &'static [Part]) -> impl Iterator<Item = &Person> {
        let wanted = self.0.iter().filter(|(part, _)| parts.contains(part));
        wanted.map(|(_, person)| person)
    }
}

/// Reads a line such as `Co-authored-by: Name <address>`.
fn trailer(line: &str) -> Option<(Part, Person)> {
    const LONGEST_NAME: usize = 80;
    let (key, value) = line.split_once(':')?;
    let part = match &*key.to_ascii_lowercase().replace(' ', "-") {
        "co-authored-by" | "co-developed-by" | "patch-by" => Part::CoAuthor,
        "reported-by"
        | "reported-and-tested-by"
        | "reported-and-fixed-by"
        | "found-by"
        | "noticed-by" => Part::Reporter,
        "signed-off-by" => Part::Mention,
        _ => return None,
    };
    let (name, address) = value.split_once('<').unwrap_or((value, ""));
    let name = name.trim().trim_matches('"');
    // The notes are published, so an e-mail address must not pass for a name.
    if name.len() > LONGEST_NAME || name.trim_start_matches('@').contains('@') {
        return None;
    }
    let email = address.split('>').next().filter(|text| text.contains('@'));
    Some((part, person(name, email)?))
}

/// `None` for a bot, and for the "unknown" that git writes when it has no name.
fn person(name: &str, email: Option<&str>) -> Option<Person> {
    // Coding assistants sign with an address that belongs to nobody.
    let is_bots_address = email.and_then(|email| email.split_once('@'));
    let is_bots_address = is_bots_address.is_some_and(|(user, _)| {
        is_among("noreply no-reply cursoragent", user) || user.ends_with("[bot]")
    });
    let is_nameless = name.is_empty() || name.eq_ignore_ascii_case("unknown");
    (!is_bot(name) && !is_bots_address && !is_nameless).then(|| Person {
        name: name.into(),
        email: email.map(String::from),
    })
}

/// Everyone is credited, whether or not their commit has an item.
pub fn paragraphs(changes: &[Change], people: &People) -> Vec<String> {
    let sentence = |lead: &str, parts| {
        let all = changes.iter().map(|change| &change.credits);
        let names = people.sorted_names(all.flat_map(|credits| credits.with_part(parts)));
        let names: Vec<_> = names.into_iter().map(escape::text).collect();
        (!names.is_empty()).then(|| format!("{lead} {}.", names.join(", ").trim_end_matches('.')))
    };
    let written = sentence("Written by", &[Part::Author, Part::CoAuthor]);
    let reported = sentence("Reported by", &[Part::Reporter]);
    written.into_iter().chain(reported).collect()
}
