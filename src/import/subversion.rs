//! `svn log --xml`, which is also Jenkins' `changelog.xml` for Subversion. Any other XML is refused
//! here, with its root's name.

use std::mem::take;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::head::Head;
use super::output::{Order, Output};
use super::parser::Opened;
use super::{dates, fields};
use crate::model::{Commit, Direction, Problem};

pub fn open(head: &Head) -> Option<Opened> {
    let first = head
        .starts()
        .find(|&index| head.lines[index].text.trim_start().starts_with('<'))?;
    let text = head.from(first).trim();
    let is_log = ["<log>", "<log/>", "<log />"]
        .iter()
        .any(|root| text.starts_with(root) && (text.len() <= 13 || text.contains("<logentry")));
    let is_declared = text.starts_with("<?xml ") && (first == 0 || text.contains("<logentry"));
    // Jenkins' own API has no declaration.
    let is_api = first == 0
        && text
            .split('>')
            .next()
            .is_some_and(|root| root.contains(" _class="));
    let order = Order::Usually(Direction::OldestFirst);
    (is_log || is_declared || is_api).then(|| Opened::whole(head.offset(first), order, read))
}

fn read(xml: &str, out: &mut Output) -> Result<(), Problem> {
    // Between a tag's name and its attributes, a no-break space would be part of the name.
    let xml = if xml.contains("<logentry\u{a0}") {
        fields::plain_spaces(xml)
    } else {
        xml.into()
    };
    let mut reader = quick_xml::Reader::from_str(&xml);
    reader.config_mut().expand_empty_elements = true;
    let line_at = |first_line: u64, offset: u64| {
        first_line
            + xml
                .bytes()
                .take(offset as usize)
                .filter(|&byte| byte == b'\n')
                .count() as u64
    };
    // `svn log -g` nests the entries of a merge.
    let mut entry: Option<Commit> = None;
    let (mut text, mut depth, mut has_root) = (String::new(), 0_usize, false);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                match tag.name().as_ref() {
                    name if depth == 0 && name != b"log" => return Err(other_xml(name)),
                    b"logentry" => {
                        let next = Commit {
                            id: revision(&tag),
                            ..Commit::default()
                        };
                        if let Some(merge) = entry.replace(next) {
                            out.commit(merge);
                        }
                    }
                    _ => text.clear(),
                }
                (depth, has_root) = (depth + 1, true);
            }
            Ok(Event::End(tag)) => {
                depth = depth.saturating_sub(1);
                match (tag.name().as_ref(), entry.as_mut()) {
                    (b"author", Some(commit)) => commit.author = fields::owned_author(&text),
                    (b"date", Some(commit)) => commit.date = dates::parse(&text),
                    (b"msg", Some(commit)) => commit.message = fields::message(take(&mut text)),
                    (b"path", Some(commit)) => commit.paths.push(text.trim().to_owned().into()),
                    (b"logentry", Some(_)) => entry
                        .take()
                        .into_iter()
                        .for_each(|commit| out.commit(commit)),
                    _ => {}
                }
            }
            Ok(Event::Text(part)) => text.push_str(&String::from_utf8_lossy(&part)),
            Ok(Event::CData(part)) => text.push_str(&String::from_utf8_lossy(&part)),
            Ok(Event::GeneralRef(reference)) => push_reference(&reference, &mut text),
            Ok(Event::Eof) if depth == 0 && has_root => return Ok(()),
            Ok(Event::Eof) | Err(_) => {
                return out.cut_short(line_at(out.tally.line, reader.buffer_position()));
            }
            Ok(_) => {}
        }
    }
}

fn revision(tag: &BytesStart) -> Option<std::borrow::Cow<'static, str>> {
    let mut attributes = tag.attributes();
    let revision = attributes
        .with_checks(false)
        .map_while(Result::ok)
        .find(|attribute| attribute.key.as_ref() == b"revision")?;
    fields::owned_id(std::str::from_utf8(&revision.value).ok()?)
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

fn other_xml(root: &[u8]) -> Problem {
    let what = match &*String::from_utf8_lossy(root) {
        "svg" => "an SVG picture".to_owned(),
        root => format!("XML that starts with <{}>", fields::excerpt(root)),
    };
    Problem::error(format!(
        "This is {what}, not a Subversion log. From Jenkins, use a build's changelog.xml or api/json."
    ))
}
