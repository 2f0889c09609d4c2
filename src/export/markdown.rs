//! Release notes: a heading for each first tag, and a list item for each commit.

use std::{collections::BTreeMap, io};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{Row, one_line};
use crate::{
    message::{Subject, Trackers, references, review},
    model::{Kind, fold},
};

/// What would end a link's address early, or be read as markup inside it.
const NOT_IN_ADDRESS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'(')
    .add(b')')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'"')
    .add(b'`');

pub fn write<'a>(rows: impl Iterator<Item = Row<'a>>, out: &mut dyn io::Write) -> io::Result<()> {
    let mut sections = BTreeMap::new();
    let mut subject = Subject::default();
    for row in rows {
        let tag = row.tags.first().copied();
        let untagged_last = (tag.is_none(), tag.map(fold));
        let section = sections
            .entry(untagged_last)
            .or_insert_with(|| format!("## {}\n\n", escaped(tag.unwrap_or("Other changes"))));
        subject.read(row.commit.subject());
        section.push_str(&item(&row, &subject));
    }
    for (index, section) in sections.values().enumerate() {
        write!(out, "{}{section}", if index == 0 { "" } else { "\n" })?;
    }
    Ok(())
}

fn item(row: &Row, subject: &Subject) -> String {
    let mut words = row.commit.subject().to_owned();
    // The heading and the bold tags stand for the subject's own. A quotation is left whole.
    let prefix = subject
        .markup
        .first()
        .filter(|markup| markup.start == 0)
        .map_or(0, |markup| markup.end);
    words.drain(..prefix);
    let in_prefix = subject.tags.iter().filter(|tag| tag.end <= prefix).count();
    let more_tags: Vec<_> = row
        .tags
        .iter()
        .take(in_prefix)
        .skip(1)
        .map(|tag| escaped(tag))
        .collect();

    let mut details = Vec::new();
    if let Some((id, short)) = row.commit.id.as_ref().zip(row.short_id()) {
        details.push(linked(&short, row.trackers.commit_link(id)));
    }
    if let Some(review) = review(&row.commit.message) {
        let name = review
            .trim_end_matches('/')
            .rsplit('/')
            .next()
            .unwrap_or(review);
        let address = references(review)
            .first()
            .and_then(|first| row.trackers.link(review, first));
        details.push(linked(name, address));
    }
    details.extend(row.commit.author.as_deref().map(escaped));
    if row.kinds.has(Kind::Nfc) && !fold(&words).contains("nfc") {
        details.push("NFC".to_owned());
    }
    if row.kinds.has(Kind::Reverted) {
        details.push("reverted".to_owned());
    }

    let mut item = "- ".to_owned();
    if !more_tags.is_empty() {
        item += &format!("**{}:** ", more_tags.join(", "));
    }
    item += &not_a_list(with_links(words.trim(), row.trackers));
    if !details.is_empty() {
        item += &format!(" ({})", details.join(", "));
    }
    if let Some(note) = row.note {
        item += &format!("\n  - Note: {}", escaped(note));
    }
    item + "\n"
}

fn with_links(text: &str, trackers: Trackers) -> String {
    let mut out = String::new();
    let mut written = 0;
    for reference in references(text) {
        out += &escaped(&text[written..reference.range.start]);
        out += &linked(
            &text[reference.range.clone()],
            trackers.link(text, &reference),
        );
        written = reference.range.end;
    }
    out + &escaped(&text[written..])
}

fn linked(text: &str, address: Option<String>) -> String {
    match address {
        Some(address) => format!(
            "[{}]({})",
            escaped(text),
            utf8_percent_encode(&address, NOT_IN_ADDRESS)
        ),
        None => escaped(text),
    }
}

fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for letter in one_line(text).chars() {
        match letter {
            // Not every dialect honours a backslash before these three.
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '!' | '~' | '|' | '$' => {
                out.extend(['\\', letter])
            }
            _ => out.push(letter),
        }
    }
    out
}

/// Escapes the `-`, `+` or `1.` that would start a list or a rule inside the item.
fn not_a_list(mut text: String) -> String {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = text.len() - rest.len();
    let is_count = matches!(rest.as_bytes(), [b'.' | b')'] | [b'.' | b')', b' ', ..]);
    if text.starts_with(['-', '+']) || (digits > 0 && is_count) {
        text.insert(digits, '\\');
    }
    text
}
