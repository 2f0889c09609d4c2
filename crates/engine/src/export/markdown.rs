//! Every commit in Markdown: a heading for each first tag, and a list item for each commit.

use std::{collections::BTreeMap, io};

use analysis::message::{Subject, review};
use model::{Kind, fold};

use super::{Format, Row, escape};

/// Sections are listed in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    /// The tag in lower case.
    Tagged(String),
    Untagged,
}

/// Nothing is written before `finish`, because the last row may belong in the first section.
#[derive(Default)]
pub struct Markdown {
    sections: BTreeMap<Section, String>,
    /// Kept between rows to reuse its buffers.
    subject: Subject,
}

impl Format for Markdown {
    fn row(&mut self, row: &Row, _: &mut dyn io::Write) -> io::Result<()> {
        let tag = row.tags.first().copied();
        let key = tag.map_or(Section::Untagged, |tag| Section::Tagged(fold(tag)));
        let heading = || format!("## {}\n\n", escape::text(tag.unwrap_or("Other changes")));
        self.subject.read(row.commit.subject());
        let section = self.sections.entry(key).or_insert_with(heading);
        section.push_str(&item(row, &self.subject));
        Ok(())
    }

    fn finish(self: Box<Self>, out: &mut dyn io::Write) -> io::Result<()> {
        for (index, section) in self.sections.into_values().enumerate() {
            write!(out, "{}{section}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

fn item(row: &Row, subject: &Subject) -> String {
    let mut words = row.commit.subject().to_owned();
    // The subject's leading tags are dropped, because the heading and the bold text show them.
    // Tags inside a quoted subject stay.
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
        .map(|tag| escape::text(tag))
        .collect();

    let mut details = Vec::new();
    if let Some((id, short)) = row.commit.id.as_ref().zip(row.short_id()) {
        details.push(escape::link(
            &short,
            row.trackers.commit_link(id).as_deref(),
        ));
    }
    if let Some(review) = review(&row.commit.message) {
        let name = review
            .trim_end_matches('/')
            .rsplit('/')
            .next()
            .unwrap_or(review);
        let url = row
            .trackers
            .references(review)
            .first()
            .and_then(|first| row.trackers.link(review, first));
        details.push(escape::link(name, url.as_deref()));
    }
    details.extend(row.commit.author.as_deref().map(escape::text));
    if row.kinds.contains(Kind::Nfc) && !fold(&words).contains("nfc") {
        details.push("NFC".to_owned());
    }
    if row.kinds.contains(Kind::Reverted) {
        details.push("reverted".to_owned());
    }

    let mut item = "- ".to_owned();
    if !more_tags.is_empty() {
        item += &format!("**{}:** ", more_tags.join(", "));
    }
    item += &escape::list_marker(escape::subject(words.trim(), row.trackers));
    if !details.is_empty() {
        item += &format!(" ({})", details.join(", "));
    }
    item + &row.markdown_notes("  ") + "\n"
}
