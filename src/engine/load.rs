//! One file on its way into the store, piece by piece, within the limits.

use std::mem;

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::{
    import::{self, Decoder, Format},
    link::Link,
    model::{Fingerprint, Notice, Problem, Severity},
    protocol::Incoming,
    saved,
    store::{Source, Store},
};

/// WebAssembly can address 4 GB, and the text is held twice.
const MOST_BYTES: usize = 1_000_000_000;
const MOST_COMMITS: usize = 3_000_000;
/// Change files shrink some fivefold, and JSON up to fiftyfold. Only a bomb does this much better.
const MOST_INFLATION: u64 = 250;
const ALWAYS_INFLATED: u64 = 64 << 20;
const HEAD_BYTES: usize = 64 << 10;
/// Bounds what one call can inflate to.
const PIECE_BYTES: usize = 16 << 10;

pub struct Load {
    incoming: Incoming,
    size: u64,
    /// Where its sources start in the store. A saved file has several.
    pub first_source: usize,
    /// The first bytes, held back until there are enough for the fingerprint's head.
    start: Vec<u8>,
    head: Option<u64>,
    digest: Xxh3,
    decoder: Decoder,
    text: String,
    reader: Option<Reader>,
    bytes_read: u64,
    bytes_decoded: u64,
}

enum Reader {
    Changes(Box<import::Reader>),
    Saved(Box<saved::Reader>),
}

#[derive(Default)]
pub struct Loaded {
    pub notices: Vec<Notice>,
    /// It was changeline's own kind of file, which can hold several others.
    pub was_saved_file: bool,
    /// A file was taken out of the store again, as unreadable or already there.
    pub removed_files: bool,
    /// The view and marks that a saved file held.
    pub link: Option<Link>,
}

impl Load {
    /// `size` is 0 if it isn't known.
    pub fn new(incoming: Incoming, size: u64, store: &Store) -> Self {
        Self {
            incoming,
            size,
            first_source: store.sources.len(),
            start: Vec::new(),
            head: None,
            digest: Xxh3::new(),
            decoder: Decoder::new(MOST_BYTES as u64),
            text: String::new(),
            reader: None,
            bytes_read: 0,
            bytes_decoded: 0,
        }
    }

    pub fn push(&mut self, mut bytes: &[u8], store: &mut Store) -> Result<(), Problem> {
        if self.size > MOST_BYTES as u64 {
            let cause = "It is over the limit of 1 GB. List fewer commits, or leave out the diffs.";
            return Err(Problem::error(cause));
        }
        self.digest.update(bytes);
        if self.head.is_none() {
            let (start, rest) = bytes.split_at(bytes.len().min(HEAD_BYTES - self.start.len()));
            self.start.extend(start);
            if rest.is_empty() {
                return Ok(());
            }
            self.release_start(store)?;
            bytes = rest;
        }
        self.decode(bytes, store)
    }

    fn release_start(&mut self, store: &mut Store) -> Result<(), Problem> {
        let start = mem::take(&mut self.start);
        self.head = Some(xxh3_64_with_seed(&start, self.size) & Fingerprint::HEAD_MASK);
        self.decode(&start, store)
    }

    fn decode(&mut self, bytes: &[u8], store: &mut Store) -> Result<(), Problem> {
        for piece in bytes.chunks(PIECE_BYTES) {
            let held = self.text.len();
            self.decoder.push(piece, &mut self.text)?;
            self.bytes_read += piece.len() as u64;
            self.bytes_decoded += (self.text.len() - held) as u64;
            if self.bytes_decoded > ALWAYS_INFLATED.max(self.bytes_read * MOST_INFLATION) {
                let cause = "It inflates to over 250 times its size, which is past the limit. \
                    If it really is a list of changes, unpack it first.";
                return Err(Problem::error(cause));
            }
            if self.reader.is_some() || saved::starts_saved_file(&self.text).is_some() {
                self.read(store)?;
            }
        }
        Ok(())
    }

    fn read(&mut self, store: &mut Store) -> Result<(), Problem> {
        let reader = self.reader.get_or_insert_with(|| {
            if saved::starts_saved_file(&self.text) == Some(true) {
                return Reader::Saved(Box::default());
            }
            store.begin(Source {
                name: self.incoming.name.clone(),
                url: self.incoming.url.clone(),
                fingerprint: Fingerprint {
                    head: self.head.unwrap_or_default(),
                    whole: 0,
                },
                ..Source::default()
            });
            Reader::Changes(Box::default())
        });
        match reader {
            Reader::Saved(reader) => reader.push(&self.text, store)?,
            Reader::Changes(reader) => {
                reader.push(&self.text, &mut |commit| store.push(commit))?;
                let source = &mut store.sources[self.first_source];
                if let Some(format) = reader.format().filter(|_| source.format.is_empty()) {
                    source.format = format.name.into();
                }
            }
        }
        self.text.clear();
        if store.len() > MOST_COMMITS || store.bytes() > MOST_BYTES {
            let cause = "With it, what is loaded would pass the limit of 3,000,000 commits or 1 GB of text. \
                Remove a file, or list fewer commits.";
            return Err(Problem::error(cause));
        }
        Ok(())
    }

    /// Ends the load as `reading` went. After an error the store holds nothing of the file.
    pub fn finish(self, reading: Result<(), Problem>, store: &mut Store) -> Loaded {
        let (name, first) = (self.incoming.name.clone(), self.first_source);
        let finished = reading.and_then(|()| self.read_to_end(store));
        store.seal();
        let mut loaded = finished.unwrap_or_else(|problem| {
            (first..store.sources.len())
                .rev()
                .for_each(|source| store.remove(source));
            Loaded {
                notices: vec![problem.about(name)],
                removed_files: true,
                ..Loaded::default()
            }
        });
        let mut number = first;
        while number < store.sources.len() {
            if let Some(notice) = refuse_repeat(store, number) {
                loaded
                    .notices
                    .extend((!loaded.was_saved_file).then_some(notice));
                loaded.removed_files = true;
                continue;
            }
            make_name_unique(store, number);
            let source = &store.sources[number];
            loaded.notices.extend(
                source
                    .warnings
                    .iter()
                    .map(|warning| warning.clone().about(&source.name)),
            );
            number += 1;
        }
        loaded
    }

    fn read_to_end(mut self, store: &mut Store) -> Result<Loaded, Problem> {
        if self.head.is_none() {
            self.release_start(store)?;
        }
        let mut problems =
            mem::replace(&mut self.decoder, Decoder::new(0)).finish(&mut self.text)?;
        self.read(store)?;
        let reader = match self.reader {
            Some(Reader::Changes(reader)) => reader,
            Some(Reader::Saved(reader)) => {
                let link = reader.finish()?;
                return match problems.pop() {
                    Some(damage) => Err(Problem::error(damage.cause)),
                    None => Ok(Loaded {
                        was_saved_file: true,
                        link,
                        ..Loaded::default()
                    }),
                };
            }
            None => unreachable!("`read` has chosen a reader"),
        };
        let summary = reader.finish(&mut |commit| store.push(commit))?;
        problems.extend(summary.problems);
        let (warnings, remarks): (_, Vec<_>) = problems
            .into_iter()
            .partition(|problem| problem.severity == Severity::Warning);
        let Format {
            name,
            guesses_boundaries,
        } = summary.format;
        let source = &mut store.sources[self.first_source];
        source.fingerprint.whole = self.digest.digest();
        source.format = name.into();
        source.guessed_boundaries = guesses_boundaries;
        source.direction = summary.direction;
        source.warnings = warnings;
        let notices = remarks
            .into_iter()
            .map(|remark| remark.about(&source.name))
            .collect();
        Ok(Loaded {
            notices,
            ..Loaded::default()
        })
    }
}

/// Removes a file that is already there under the same name.
fn refuse_repeat(store: &mut Store, number: usize) -> Option<Notice> {
    let new = store.sources[number].file();
    let is_same = |old: &Source| {
        let numbering = old.name.strip_prefix(&new.name);
        old.fingerprint == new.fingerprint
            && numbering.is_some_and(|rest| rest.is_empty() || rest.starts_with(" ("))
    };
    store.sources[..number].iter().any(is_same).then(|| {
        store.remove(number);
        Problem::new(Severity::Info, "It is already loaded.").about(new.name)
    })
}

/// `file:` tells files apart by name, and every build's is `changelog.xml`.
fn make_name_unique(store: &mut Store, number: usize) {
    let (earlier, rest) = store.sources.split_at_mut(number);
    let name = &mut rest[0].name;
    let namesakes: Vec<_> = earlier
        .iter()
        .filter_map(|source| source.name.strip_prefix(&*name))
        .collect();
    if namesakes.contains(&"") {
        let numbering = |rest: &&str| {
            rest.strip_prefix(" (")?
                .strip_suffix(')')?
                .parse::<u32>()
                .ok()
        };
        let highest = namesakes.iter().filter_map(numbering).max().unwrap_or(1);
        *name = format!("{name} ({})", highest.saturating_add(1));
    }
}
