//! One commit, and its entry in a list.

use std::{borrow::Cow, fmt::Write, rc::Rc};

use encoding_rs::{Encoding, UTF_8};
use gix_hash::ObjectId;
use gix_mailmap::Snapshot;
use gix_object::{
    CommitRefIter,
    bstr::{BStr, ByteSlice},
    commit::ref_iter::Token,
};

use crate::trouble::Trouble;

pub struct Commit {
    pub id: ObjectId,
    pub tree: ObjectId,
    pub parents: Vec<ObjectId>,
    /// A shallow clone is cut off here, so its parents are unknown.
    pub is_grafted: bool,
    /// When it was committed.
    pub seconds: i64,
    data: Rc<Vec<u8>>,
}

impl Commit {
    /// Like git, this puts up with headers that old tools wrote wrongly, as long as the tree is named.
    pub fn parse(id: ObjectId, data: Rc<Vec<u8>>, is_grafted: bool) -> Result<Self, Trouble> {
        let mut tokens = CommitRefIter::from_bytes(&data, id.kind());
        let tree = tokens.tree_id().map_err(|_| Trouble::Damaged)?;
        let parents = tokens.map_while(|token| match token {
            Ok(Token::Parent { id }) if !is_grafted => Some(id),
            _ => None,
        });
        let seconds = |person: &[u8]| {
            Person::read(person)
                .time
                .fields()
                .next()?
                .to_str()
                .ok()?
                .parse()
                .ok()
        };
        Ok(Self {
            id,
            tree,
            parents: parents.collect(),
            is_grafted,
            seconds: header(&data, "committer ").and_then(seconds).unwrap_or(0),
            data,
        })
    }

    /// A stand-in for a damaged commit, made of its start. `None` unless that reaches past its last parent.
    pub fn from_remains(id: ObjectId, remains: Vec<u8>, seconds: i64) -> Option<Self> {
        let commit = Self::parse(id, remains.into(), false).ok()?;
        let next_line = commit.data.lines().nth(1 + commit.parents.len())?;
        next_line
            .starts_with(b"author ")
            .then_some(Self { seconds, ..commit })
    }

    /// The whole object as text, in the encoding that it names.
    fn text(&self) -> Cow<'_, str> {
        let named = header(&self.data, "encoding ").and_then(Encoding::for_label);
        let encoding = named.filter(|it| it.is_ascii_compatible()).unwrap_or(UTF_8);
        encoding.decode_without_bom_handling(&self.data).0
    }

    pub fn subject(&self) -> String {
        message_of(&self.text())
            .lines()
            .next()
            .unwrap_or_default()
            .into()
    }

    pub fn write(&self, tags: &[String], mailmap: &Snapshot, out: &mut String) {
        _ = write!(out, "\ncommit {}", self.id);
        self.parents
            .iter()
            .for_each(|parent| _ = write!(out, " {parent}"));
        let tags = tags.iter().map(|tag| format!("tag: {tag}"));
        let names: Vec<_> = self
            .is_grafted
            .then(|| "grafted".into())
            .into_iter()
            .chain(tags)
            .collect();
        if !names.is_empty() {
            _ = write!(out, " ({})", names.join(", "));
        }
        let text = self.text();
        let person = |key| Person::read(header(text.as_bytes(), key).unwrap_or_default());
        let (author, committer) = (person("author "), person("committer "));
        let mapped = mailmap.try_resolve_ref(gix_actor::SignatureRef {
            name: author.name,
            email: author.email,
            time: "",
        });
        let (name, email) = mapped.map_or((None, None), |it| (it.name, it.email));
        let [name, email, written, landed] = [
            name.unwrap_or(author.name),
            email.unwrap_or(author.email),
            author.time,
            committer.time,
        ]
        .map(|it| it.to_str_lossy());
        out.extend([
            "\nauthor ",
            &name,
            " <",
            &email,
            "> ",
            &written,
            "\ncommitter <> ",
            &landed,
            "\n\n",
        ]);
        let message = message_of(&text);
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', message.as_bytes()).chain([message.len()]) {
            out.extend(["    ", &message[start..end], "\n"]);
            start = end + 1;
        }
    }
}

/// git shows a message from its first line of text, and as far as any NUL.
fn message_of(text: &str) -> &str {
    let start = text.as_bytes().find("\n\n").map_or(text.len(), |at| at + 2);
    let length = text.as_bytes()[start..].find_byte(0);
    let message = length.map_or(&text[start..], |length| &text[start..start + length]);
    let blank = message.len() - message.trim_start().len();
    message[message[..blank].rfind('\n').map_or(0, |at| at + 1)..].trim_end()
}

fn header<'a>(data: &'a [u8], key: &str) -> Option<&'a [u8]> {
    let mut lines = data.lines().take_while(|line| !line.is_empty());
    lines.find_map(|line| line.strip_prefix(key.as_bytes()))
}

/// `Ann <ann@example.org> 1600000000 +0200`
struct Person<'a> {
    name: &'a BStr,
    email: &'a BStr,
    time: &'a BStr,
}

impl<'a> Person<'a> {
    fn read(line: &'a [u8]) -> Self {
        let (name, rest) = line.split_once_str("<").unwrap_or((line, &[]));
        let email = rest.split_once_str(">").map_or(rest, |(email, _)| email);
        let time = rest.rsplit_once_str(">").map_or(&[][..], |(_, time)| time);
        let [name, email, time] = [name, email, time].map(|part| part.trim_ascii().as_bstr());
        Self { name, email, time }
    }
}
