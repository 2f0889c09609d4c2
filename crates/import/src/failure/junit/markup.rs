//! Cuts XML that arrives in pieces into tags and text, and holds little of it however long they are.
//! `quick-xml` can't be given its input in pieces, so it only reads each tag's attributes.

use std::borrow::Cow;

use model::text::start_of;
use quick_xml::{escape::unescape, events::BytesStart};

use crate::failure::lines::Splitter;

const CDATA: &str = "<![CDATA[";
const COMMENT: &str = "<!--";
/// `&#x10FFFF;` is the longest.
const LONGEST_ENTITY: usize = 10;
/// An attribute's value is cut to this many bytes, and a tag to sixteen times as many.
const LONGEST_VALUE: usize = 4096;

pub enum Piece<'a> {
    Open(&'a Tag<'a>),
    /// An empty element gives one too.
    Close(&'a str),
    /// Its entities are undone. It lies within one line of the file.
    Text(&'a str),
}

/// Takes each piece with the number of the line where it starts.
type Sink<'a> = dyn FnMut(u32, Piece) + 'a;

pub struct Tag<'a> {
    pub name: &'a str,
    content: BytesStart<'a>,
}

impl Tag<'_> {
    /// `None` if it is missing or blank.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let value = self.content.try_get_attribute(name).ok()??.value;
        let value = String::from_utf8_lossy(&value);
        // A value that was cut may end inside an entity.
        let is_cut = |&at: &usize| value.len() >= LONGEST_VALUE && !value[at..].contains(';');
        let whole = value.rfind('&').filter(is_cut);
        let value = plain(&value[..whole.unwrap_or(value.len())]).into_owned();
        (!value.trim().is_empty()).then_some(value)
    }
}

#[derive(Default)]
pub struct Markup {
    within: Within,
    /// The end of the last piece, if only what follows can tell what it is.
    undecided: String,
    splitter: Splitter,
    lines_above: u32,
}

#[derive(Default)]
enum Within {
    #[default]
    Text,
    Tag(OpenTag),
    Cdata,
    Comment,
}

#[derive(Default)]
struct OpenTag {
    line: u32,
    content: String,
    /// The quote that will end the current value, and how long that value is so far.
    value: Option<(char, usize)>,
}

impl Markup {
    pub fn push(&mut self, text: &str, sink: &mut Sink) {
        let text = std::mem::take(&mut self.undecided) + text;
        let mut rest = &*text;
        while let length @ 1.. = self.step(rest, sink) {
            let (taken, left) = rest.split_at(length);
            let above = &mut self.lines_above;
            self.splitter.push(taken, &mut |number, _| *above = number);
            rest = left;
        }
        self.undecided = rest.to_owned();
    }

    /// Returns the number of lines.
    pub fn finish(mut self) -> u32 {
        self.splitter.push(&self.undecided, &mut |_, _| {});
        self.splitter.finish(&mut |_, _| {})
    }

    /// Returns how much of the text it has taken, which is nothing if it needs more.
    fn step(&mut self, text: &str, sink: &mut Sink) -> usize {
        let line = self.lines_above.saturating_add(1);
        let (within, length) = match &mut self.within {
            Within::Tag(tag) => match tag.take(text) {
                Some(length) => {
                    tag.send(sink);
                    (Within::Text, length)
                }
                None => return text.len(),
            },
            Within::Cdata if text.starts_with("]]>") => (Within::Text, 3),
            Within::Comment if text.starts_with("-->") => (Within::Text, 3),
            Within::Cdata if "]]>".starts_with(text) => return 0,
            Within::Comment if "-->".starts_with(text) => return 0,
            Within::Comment => return run(text, b'-', b'-').len(),
            Within::Cdata => {
                let run = run(text, b']', b']');
                sink(line, Piece::Text(run));
                return run.len();
            }
            Within::Text if text.starts_with(CDATA) => (Within::Cdata, CDATA.len()),
            Within::Text if text.starts_with(COMMENT) => (Within::Comment, COMMENT.len()),
            Within::Text if CDATA.starts_with(text) || COMMENT.starts_with(text) => return 0,
            Within::Text if text.starts_with('<') => {
                let tag = OpenTag {
                    line,
                    ..OpenTag::default()
                };
                (Within::Tag(tag), 1)
            }
            Within::Text => {
                let run = run(text, b'<', b'&');
                let may_be_entity = run.starts_with('&') && run.len() < LONGEST_ENTITY;
                if may_be_entity && run.len() == text.len() && !run.contains([';', '\n']) {
                    return 0;
                }
                sink(line, Piece::Text(&plain(run)));
                return run.len();
            }
        };
        self.within = within;
        length
    }
}

impl OpenTag {
    /// Returns the length up to the tag's end, if that is in the text.
    fn take(&mut self, text: &str) -> Option<usize> {
        for (at, letter) in text.char_indices() {
            self.value = match (self.value, letter) {
                (None, '>') => return Some(at + 1),
                (None, '"' | '\'') => Some((letter, 0)),
                (Some((quote, length)), _) if letter != quote => Some((quote, length + 1)),
                _ => None,
            };
            let fits = self.value.is_none_or(|(_, length)| length <= LONGEST_VALUE);
            if fits && self.content.len() < 16 * LONGEST_VALUE {
                self.content.push(letter);
            }
        }
        None
    }

    fn send(&self, sink: &mut Sink) {
        if let Some(name) = self.content.strip_prefix('/') {
            return sink(self.line, Piece::Close(name.trim()));
        }
        let content = self.content.trim_end_matches('/');
        let name = content
            .split(char::is_whitespace)
            .next()
            .unwrap_or_default();
        let tag = Tag {
            name,
            content: BytesStart::from_content(content, name.len()),
        };
        sink(self.line, Piece::Open(&tag));
        if content.len() < self.content.len() {
            sink(self.line, Piece::Close(name));
        }
    }
}

/// The text up to the next of two marks or to the end of its line, and at least its first character.
fn run(text: &str, mark: u8, other_mark: u8) -> &str {
    let mut ends = memchr::memchr3_iter(mark, other_mark, b'\n', text.as_bytes());
    let end = ends.find_map(|at| match text.as_bytes()[at] {
        b'\n' => Some(at + 1),
        _ => (at > 0).then_some(at),
    });
    start_of(text, end.unwrap_or(text.len()))
}

/// What is wrongly escaped stays as it is written.
fn plain(text: &str) -> Cow<'_, str> {
    unescape(text).unwrap_or(text.into())
}
