//! Changelogs in XML, read as they arrive: `svn log --xml`, `hg log -T xml`, and Jenkins'
//! `changelog.xml` for Subversion, Mercurial, Perforce and others. They differ in the names of their
//! elements and attributes, which `record` knows. Any other XML is refused with its root's name.

use model::{Commit, Direction, Problem};
use percent_encoding::percent_decode_str;
use quick_xml::{
    escape::{resolve_xml_entity, unescape},
    events::{BytesRef, BytesStart, Event},
};

use super::{
    fields,
    head::Head,
    mercurial::Numbered,
    output::{Order, Output},
    parser::{HELD_LIMIT, Opened, Parser, too_large},
    record::{Field, Record, meaning},
};

const ROOTS: [&str; 4] = ["log", "changelog", "changesets", "changes"];
const ENTRIES: [&str; 5] = ["logentry", "changeset", "entry", "change", "commit"];

pub fn open_subversion(head: &Head) -> Option<Opened> {
    open(head).filter(|opened| {
        let mut tags = tags(&head.text[opened.start..]);
        let is_mercurials = |entry: BytesStart| String::from_utf8_lossy(&entry).contains("node=");
        tags.next()
            .is_some_and(|root| root.name().as_ref() == b"log")
            && !tags.next().is_some_and(is_mercurials)
    })
}

/// The tags that open elements, of which the first is the root's.
fn tags(text: &str) -> impl Iterator<Item = BytesStart<'_>> {
    let mut reader = quick_xml::Reader::from_str(text);
    let events =
        std::iter::from_fn(move || reader.read_event().ok().filter(|it| *it != Event::Eof));
    events.filter_map(|event| match event {
        Event::Start(tag) | Event::Empty(tag) => Some(tag),
        _ => None,
    })
}

pub fn open(head: &Head) -> Option<Opened> {
    let first = head.find_start(|line| line.trim_start().starts_with('<'))?;
    let text = head.from(first).trim();
    let has_tag = |name: &&str| text.contains(&format!("<{name}"));
    let root = text.trim_start_matches('<').split(['>', '/', ' ']).next()?;
    let has_entries =
        ROOTS.iter().any(has_tag) && ENTRIES.iter().any(has_tag) && text.contains("</");
    let is_empty_list = text.len() <= 2 * root.len() + 7 && text.ends_with('>');
    let is_list = ROOTS.contains(&root) && (has_entries || is_empty_list);
    let is_page =
        || (tags(text).next()).is_some_and(|root| name_of(root.name().as_ref()) == "html");
    let is_declared = text.starts_with("<?xml ") && (first == 0 || has_entries) && !is_page();
    // Jenkins' own API has no declaration.
    let is_api = first == 0
        && text
            .split('>')
            .next()
            .is_some_and(|root| root.contains(" _class="));
    (is_list || is_declared || is_api).then(|| Opened {
        start: head.offset(first),
        order: Order::Usually(Direction::OldestFirst),
        parser: Box::<Changelog>::default(),
    })
}

#[derive(Default)]
struct Changelog {
    /// From the first tag that isn't read yet.
    pending: String,
    /// An unfinished tag is tried again once `pending` is this long, which keeps the work linear.
    next_try: usize,
    depth: usize,
    has_root: bool,
    entry: Option<Record>,
    /// The ids that the entry gives as its parents, each followed by a space.
    parents: String,
    /// The entry is Mercurial's, and has a `node`.
    has_node: bool,
    /// Mercurial's entry above, which waits to see whether this one is its parent.
    above: Option<(Numbered, Commit<'static>)>,
    /// The text since the last tag.
    text: String,
}

impl Changelog {
    /// Reads as far as the markup is whole.
    fn read(&mut self, out: &mut Output) -> Result<(), Problem> {
        let mut pending = std::mem::take(&mut self.pending);
        let whole = &pending[..pending.rfind('>').map_or(0, |at| at + 1)];
        let mut reader = quick_xml::Reader::from_str(whole);
        let config = reader.config_mut();
        // An element may have been opened in an earlier piece.
        (
            config.check_end_names,
            config.allow_unmatched_ends,
            config.allow_dangling_amp,
        ) = (false, true, true);
        let mut done = 0;
        while !out.is_over_limit() {
            match reader.read_event() {
                Ok(Event::Start(tag)) => self.open_element(&tag, out)?,
                Ok(Event::Empty(tag)) => {
                    self.open_element(&tag, out)?;
                    self.close_element(&name_of(tag.name().as_ref()), out);
                }
                Ok(Event::End(tag)) => self.close_element(&name_of(tag.name().as_ref()), out),
                Ok(Event::Text(part)) => self.text.push_str(&String::from_utf8_lossy(&part)),
                Ok(Event::CData(part)) => self.text.push_str(&String::from_utf8_lossy(&part)),
                Ok(Event::GeneralRef(reference)) => push_reference(&reference, &mut self.text),
                Ok(Event::Eof) | Err(_) => break,
                Ok(_) => {}
            }
            done = reader.buffer_position() as usize;
        }
        out.tally.line += memchr::memchr_iter(b'\n', &pending.as_bytes()[..done]).count() as u64;
        pending.drain(..done);
        self.next_try = (pending.len() * 2).min(HELD_LIMIT);
        self.pending = pending;
        match self.pending.len() > HELD_LIMIT {
            true => Err(too_large("one XML element")),
            false => Ok(()),
        }
    }

    fn open_element(&mut self, tag: &BytesStart, out: &mut Output) -> Result<(), Problem> {
        let name = name_of(tag.name().as_ref());
        if self.depth == 0 && !ROOTS.contains(&name.as_str()) {
            return Err(other_xml(&name));
        }
        // `svn log -g` nests the entries of a merge.
        let is_entry = ENTRIES.contains(&name.as_str()) && (self.depth == 1 || name == "logentry");
        if is_entry {
            self.emit(out);
            self.entry = Some(Record::default());
        }
        (self.depth, self.has_root) = (self.depth + 1, true);
        self.text.clear();
        let Some(entry) = &mut self.entry else {
            return Ok(());
        };
        // A browser's no-break space would be a part of the name after it.
        let plain = fields::plain_spaces(&String::from_utf8_lossy(tag)).into_owned();
        let tag = BytesStart::from_content(
            plain.as_str(),
            plain.find(char::is_whitespace).unwrap_or(plain.len()),
        );
        for attribute in tag.attributes().with_checks(false).map_while(Result::ok) {
            let raw = String::from_utf8_lossy(&attribute.value);
            let value = unescape(&raw).unwrap_or_else(|_| raw.clone());
            match (
                name.as_str(),
                &*String::from_utf8_lossy(attribute.key.as_ref()),
            ) {
                (_, key) if is_entry => {
                    self.has_node |= key == "node";
                    entry.add_named(key, &value);
                }
                ("parent", "node") => self.parents.extend([&value, " "]),
                // Jenkins encodes a Perforce path as in a URL.
                ("file", "depot") => entry.add_named(
                    "path",
                    &percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy(),
                ),
                ("file", "file") => entry.add_named("path", &value),
                _ => {}
            }
        }
        Ok(())
    }

    fn close_element(&mut self, name: &str, out: &mut Output) {
        self.depth = self.depth.saturating_sub(1);
        let text = std::mem::take(&mut self.text);
        if ENTRIES.contains(&name) && (self.depth == 1 || name == "logentry") {
            return self.emit(out);
        }
        let Some(entry) = &mut self.entry else {
            return;
        };
        match (name, meaning(name)) {
            ("tag", _) if text != "tip" => entry.add_named("refs", &format!("tag: {text}")),
            ("bookmark", _) => entry.add_named("refs", &text),
            (_, Some(meaning)) if meaning.field == Field::Parent => {
                self.parents.extend([&text, " "]);
            }
            // Deeper down, a revision is that of one file.
            (_, Some(meaning))
                if self.depth <= 2
                    || name == "changeinfo"
                    || ![Field::Hash, Field::Revision].contains(&meaning.field) =>
            {
                entry.add(meaning, &text)
            }
            _ => {}
        }
    }

    fn emit(&mut self, out: &mut Output) {
        let Some(mut entry) = self.entry.take() else {
            return;
        };
        let parents = std::mem::take(&mut self.parents);
        // An empty element is no sign of a root: Mercurial leaves it so if the parent is the revision before.
        if !parents.trim().is_empty() {
            entry.add_named("parents", &parents);
        }
        let has_node = std::mem::take(&mut self.has_node);
        let number = entry.revision_number().filter(|_| has_node);
        let mut commit = entry.into_commit();
        let Some((number, hash)) = number.zip(commit.id.as_deref().map(str::to_owned)) else {
            self.emit_above(None, out);
            return out.commit(commit);
        };
        let numbered = Numbered { number, hash };
        let above = self.above.as_ref().map(|(above, _)| above);
        commit.parents = (commit.parents).or_else(|| numbered.implied_parents(above));
        self.emit_above(Some(&numbered), out);
        self.above = Some((numbered, commit));
    }

    fn emit_above(&mut self, below: Option<&Numbered>, out: &mut Output) {
        if let Some((above, mut commit)) = self.above.take() {
            commit.parents = (commit.parents).or_else(|| above.implied_parents(below));
            out.commit(commit);
        }
    }
}

impl Parser for Changelog {
    fn push(&mut self, text: &str, out: &mut Output) -> Result<(), Problem> {
        // The reader would drop a byte-order mark only where a piece happens to start with one.
        self.pending.extend(text.split('\u{feff}'));
        if self.pending.len() > self.next_try {
            self.read(out)?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, out: &mut Output) -> Result<(), Problem> {
        self.read(out)?;
        self.emit_above(None, out);
        if self.depth > 0 || !self.has_root {
            return out.cut_short(out.tally.line);
        }
        Ok(())
    }
}

fn name_of(tag_name: &[u8]) -> String {
    let name = String::from_utf8_lossy(tag_name);
    name.split(fields::NO_BREAK_SPACE)
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase()
}

/// An entity that the file defines for itself stays as it is written.
fn push_reference(reference: &BytesRef, text: &mut String) {
    let name = String::from_utf8_lossy(reference);
    match (reference.resolve_char_ref(), resolve_xml_entity(&name)) {
        (Ok(Some(letter)), _) => text.push(letter),
        (_, Some(meaning)) => text.push_str(meaning),
        _ => text.extend(["&", &name, ";"]),
    }
}

fn other_xml(root: &str) -> Problem {
    Problem::error(match root {
        "svg" => "This is an SVG picture, not a list of changes.".to_owned(),
        _ => format!(
            "This is XML that starts with <{}>, not a changelog that changeline knows. From Jenkins, use the build's \
             api/json, which has the changes of every kind of repository.",
            fields::excerpt(root)
        ),
    })
}
