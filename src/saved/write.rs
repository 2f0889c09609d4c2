//! Writes a saved file, or the data of a link.

use std::{
    io::{self, BufWriter, Write},
    ops::Range,
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, write::GzEncoder};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::{File, Header, LINK_BYTES, Line, SavedCommit, VERSION};
use crate::{
    link::{CUT_SHORT, Link},
    message::without_addresses,
    model::{Direction, Fingerprint, Kind, Problem},
    search::Search,
    store::{CommitIndex, Entry, Store},
    timeline::Timeline,
};

pub struct Contents<'a> {
    pub store: &'a Store,
    pub timeline: &'a Timeline,
    pub sources: Range<usize>,
    /// Only this search's matches, and its query.
    pub excerpt: Option<(&'a Search, &'a str)>,
}

pub fn to_file(contents: &Contents, link: Option<&Link>) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    let written = contents
        .write(link, false, &mut gzip)
        .and_then(|()| gzip.finish());
    written.expect("writing to memory doesn't fail")
}

/// `None` if it takes more than `length` characters.
pub fn to_link_data(contents: &Contents, length: usize) -> Option<String> {
    // Messages never shrink fortyfold, so there's no need to try.
    let most_bytes = (length * 40).min(LINK_BYTES as usize / 4);
    let commits = contents
        .sources
        .clone()
        .flat_map(|source| contents.commits_of(source));
    let size = |entry: Entry| 40 + entry.message().len() + entry.block.paths.get(entry.index).len();
    commits.map(size).try_fold(0, |sum, size| {
        Some(sum + size).filter(|&sum| sum <= most_bytes)
    })?;

    // Writing to a full slice fails, which ends a hopeless attempt early.
    let mut space = vec![0; length * 3 / 4];
    let mut gzip = GzEncoder::new(io::Cursor::new(&mut space[..]), Compression::default());
    contents.write(None, true, &mut gzip).ok()?;
    let used = gzip.finish().ok()?.position() as usize;
    Some(URL_SAFE_NO_PAD.encode(&space[..used]))
}

pub fn from_link_data(data: &str) -> Result<Vec<u8>, Problem> {
    URL_SAFE_NO_PAD
        .decode(data)
        .map_err(|_| Problem::error(CUT_SHORT))
}

impl<'a> Contents<'a> {
    fn commits_of(&self, source: usize) -> impl Iterator<Item = Entry<'a>> {
        let is_wanted = |&commit: &CommitIndex| {
            self.excerpt.is_none_or(|(search, _)| {
                self.timeline
                    .row_of
                    .get(commit.index())
                    .is_some_and(|&row| search.matches(row))
            })
        };
        self.store
            .commits_of(source)
            .filter(is_wanted)
            .map(|commit| self.store.entry(commit))
    }

    fn write(&self, link: Option<&Link>, is_public: bool, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(64 << 10, out);
        let link = link.map(Link::to_fragment);
        line(
            &mut out,
            &Header {
                changeline: VERSION,
                link,
            },
        )?;
        for source in self.sources.clone() {
            if self.excerpt.is_some() && self.commits_of(source).next().is_none() {
                continue;
            }
            line(&mut out, &Line::File(self.file(source)))?;
            for entry in self.commits_of(source) {
                line(&mut out, &Line::Commit(self.commit(entry, is_public)))?;
            }
        }
        line(&mut out, &Line::End)?;
        out.into_inner()
            .map(drop)
            .map_err(io::IntoInnerError::into_error)
    }

    fn file(&self, number: usize) -> File {
        let source = &self.store.sources[number];
        let whole = File {
            name: source.name.clone(),
            fingerprint: source.fingerprint.to_string(),
            format: source.format.clone(),
            newest_first: source.direction == Direction::NewestFirst,
            mixed_order: source.direction == Direction::Mixed,
            guessed: source.guessed_boundaries,
            llvm: source.mentions_llvm,
            doubts: source.doubts.clone(),
            warnings: source
                .warnings
                .iter()
                .map(|warning| (warning.line, warning.cause.clone()))
                .collect(),
            excerpt: source
                .excerpt
                .clone()
                .map(|excerpt| (excerpt.of, excerpt.query)),
        };
        let Some((_, query)) = self.excerpt else {
            return whole;
        };
        // The same head keeps the commits' addresses; the rest keeps it from passing for the whole file.
        let mut digest = Xxh3::with_seed(source.fingerprint.whole);
        self.commits_of(number)
            .for_each(|entry| digest.update(&entry.place().to_le_bytes()));
        let of = source
            .excerpt
            .as_ref()
            .map_or(self.timeline.rows.len(), |excerpt| excerpt.of);
        File {
            fingerprint: Fingerprint {
                head: source.head,
                whole: digest.digest(),
            }
            .to_string(),
            guessed: false,
            doubts: Vec::new(),
            excerpt: Some((of, query.into())),
            ..whole
        }
    }

    fn commit(&self, entry: Entry<'a>, is_public: bool) -> SavedCommit<'a> {
        let commit = entry.commit();
        let is_excerpt = self.excerpt.is_some() || entry.source().excerpt.is_some();
        let holds = |kind: &Kind| match kind {
            Kind::Merge => commit.merge,
            Kind::Starred | Kind::Reviewed => false,
            _ => is_excerpt && self.timeline.kinds_of(entry.number()).has(*kind),
        };
        SavedCommit {
            is: Kind::ALL
                .into_iter()
                .filter(holds)
                .map(|kind| kind.word().into())
                .collect(),
            place: commit.place,
            id: commit.id,
            author: commit.author,
            date: commit.date.map(|date| date.to_string()),
            paths: commit.paths,
            repository: commit.repository,
            message: if is_public {
                without_addresses(entry.message())
            } else {
                commit.message
            },
        }
    }
}

fn line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
