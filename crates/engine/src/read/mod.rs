//! Reads one file of any kind, piece by piece: takes its fingerprint, decodes it, and hands the text
//! to an importer or to the reader of saved files. It gives out what it finds, and stores nothing.

pub mod limits;

use std::mem;

use import::decode::Decoder;
use model::{Commit, Correction, Fingerprint, Kinds, Problem};
use protocol::{Incoming, link::Link};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::{
    saved::{self, Part, Sink},
    store::Source,
};
use limits::{Content, Sizes};

const HEAD_BYTES: usize = 64 << 10;
/// Bytes are decoded this many at a time, which bounds what they can inflate to between two checks.
const PIECE_BYTES: usize = 16 << 10;

pub struct FileReader {
    incoming: Incoming,
    size: u64,
    /// The first bytes, held back until there are enough for the fingerprint's head.
    start: Vec<u8>,
    head: Option<u64>,
    digest: Xxh3,
    decoder: Decoder,
    text: String,
    read: Sizes,
    /// How much text had been read when the last commit came out.
    read_at_commit: u64,
    /// The file's start has a diff in it.
    has_diffs: bool,
    /// `None` until there is enough text to tell which it is.
    parser: Option<Parser>,
    link_corrections: Vec<Correction>,
    pub options: import::Options,
}

enum Parser {
    Changes(Box<import::Reader>),
    Saved(Box<saved::Reader>),
}

/// What is known of a file only at its end.
pub enum Ending {
    Changes {
        whole_fingerprint: u64,
        summary: import::Summary,
    },
    /// It was changeline's own kind of file, and may have held a view and marks.
    Saved(Option<Box<Link>>),
}

impl FileReader {
    /// `size` is 0 if it isn't known.
    pub fn new(incoming: Incoming, size: u64) -> Self {
        Self {
            incoming,
            size,
            start: Vec::new(),
            head: None,
            digest: Xxh3::new(),
            decoder: Decoder::new(u64::MAX),
            text: String::new(),
            read: Sizes::default(),
            read_at_commit: 0,
            has_diffs: false,
            parser: None,
            link_corrections: Vec::new(),
            options: import::Options::default(),
        }
    }

    /// For a link's data: the corrections in the link's view. See `saved::Reader::new`.
    pub fn came_with(&mut self, corrections: &[Correction]) {
        self.link_corrections = corrections.into();
    }

    pub fn incoming(&self) -> &Incoming {
        &self.incoming
    }

    /// The name of a change file's format, once that is known.
    pub fn format(&self) -> Option<&'static str> {
        match self.parser.as_ref()? {
            Parser::Changes(reader) => reader.format().map(|format| format.name),
            Parser::Saved(_) => None,
        }
    }

    /// `sink` can refuse a part, which ends the reading with its problem.
    pub fn push(&mut self, mut bytes: &[u8], sink: &mut Sink) -> Result<(), Problem> {
        // What the file holds is known only after its start. Until then it gets the highest limit.
        self.check_declared_size(Content::ChangesWithDiffs)?;
        self.digest.update(bytes);
        if self.head.is_none() {
            let (start, rest) = bytes.split_at(bytes.len().min(HEAD_BYTES - self.start.len()));
            self.start.extend(start);
            if rest.is_empty() {
                return Ok(());
            }
            self.release_start(sink)?;
            bytes = rest;
        }
        self.decode(bytes, sink)
    }

    pub fn finish(mut self, sink: &mut Sink) -> Result<Ending, Problem> {
        if self.head.is_none() {
            self.release_start(sink)?;
        }
        let decoder = mem::replace(&mut self.decoder, Decoder::new(0));
        let mut damage = decoder.finish(&mut self.text)?;
        self.parse(sink)?;
        match self.parser.expect("`parse` has chosen a parser") {
            Parser::Saved(reader) => {
                let link = reader.finish()?;
                match damage.pop() {
                    Some(damage) => Err(Problem::error(damage.cause)),
                    None => Ok(Ending::Saved(link.map(Box::new))),
                }
            }
            Parser::Changes(reader) => {
                let mut summary = import_into(sink, |commits| reader.finish(commits))?;
                summary.problems.splice(..0, damage);
                Ok(Ending::Changes {
                    whole_fingerprint: self.digest.digest(),
                    summary,
                })
            }
        }
    }

    fn release_start(&mut self, sink: &mut Sink) -> Result<(), Problem> {
        let start = mem::take(&mut self.start);
        self.head = Some(xxh3_64_with_seed(&start, self.size) & Fingerprint::HEAD_MASK);
        self.decode(&start, sink)?;
        self.check_declared_size(self.content())
    }

    fn check_declared_size(&self, content: Content) -> Result<(), Problem> {
        Sizes {
            packed: self.size,
            unpacked: 0,
        }
        .check(content)
    }

    fn content(&self) -> Content {
        match self.parser {
            Some(Parser::Saved(_)) => Content::Saved,
            _ if self.has_diffs => Content::ChangesWithDiffs,
            _ => Content::Changes,
        }
    }

    fn decode(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<(), Problem> {
        for piece in bytes.chunks(PIECE_BYTES) {
            let held = self.text.len();
            self.decoder.push(piece, &mut self.text)?;
            self.read.packed += piece.len() as u64;
            self.read.unpacked += (self.text.len() - held) as u64;
            self.has_diffs = self.has_diffs
                || self.read.packed <= HEAD_BYTES as u64 && self.text.contains("diff --git ");
            self.read.check(self.content())?;
            if self.parser.is_some() || saved::starts_saved_file(&self.text).is_some() {
                self.parse(sink)?;
            }
        }
        Ok(())
    }

    fn parse(&mut self, sink: &mut Sink) -> Result<(), Problem> {
        let parser = match self.parser.take() {
            Some(parser) => parser,
            None => self.choose_parser(sink)?,
        };
        match self.parser.insert(parser) {
            Parser::Saved(reader) => reader.push(&self.text, sink)?,
            Parser::Changes(reader) => {
                let sink = &mut |part: Part| {
                    self.read_at_commit = self.read.unpacked;
                    sink(part)
                };
                import_into(sink, |commits| reader.push(&self.text, commits))?;
                limits::check_one_commit(self.read.unpacked - self.read_at_commit)?;
            }
        }
        self.text.clear();
        Ok(())
    }

    fn choose_parser(&mut self, sink: &mut Sink) -> Result<Parser, Problem> {
        if saved::starts_saved_file(&self.text) == Some(true) {
            let corrections = mem::take(&mut self.link_corrections);
            return Ok(Parser::Saved(Box::new(saved::Reader::new(corrections))));
        }
        sink(Part::File(Box::new(Source {
            name: self.incoming.name.clone(),
            url: self.incoming.url.clone(),
            fingerprint: Fingerprint {
                head: self.head.unwrap_or_default(),
                whole: 0,
            },
            ..Source::default()
        })))?;
        Ok(Parser::Changes(Box::new(import::Reader::new(self.options))))
    }
}

/// Importers can't be stopped midway, so after the sink's first refusal their commits are dropped.
fn import_into<T>(
    sink: &mut Sink,
    import: impl FnOnce(&mut dyn FnMut(&Commit)) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let mut taken = Ok(());
    let imported = import(&mut |commit| {
        if taken.is_ok() {
            taken = sink(Part::Commit(commit, Kinds::default()));
        }
    });
    taken.and(imported)
}
