//! Writes a saved file line by line, so that a large one never has to be in memory at once.

use std::{io::Write, mem};

use flate2::{Compression, write::GzEncoder};
use serde::Serialize;

use super::{File, Header, LANDMARK_KINDS, Line, SavedCommit, VERSION, VERSION_WITHOUT_DIFFS};
use crate::{
    link::Link,
    message::without_emails,
    model::{Commit, Direction, Kind, Kinds, Landmark},
    store::Source,
};

/// Lines are gathered until there is this much, since compressing each by itself is slow.
const BUFFER_BYTES: usize = 64 << 10;
const IN_MEMORY: &str = "writing to memory doesn't fail";

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    File,
    FileWithDiffs,
    /// It is packed tighter, and people's e-mail addresses are left out.
    Link,
}

pub struct Writer {
    purpose: Purpose,
    lines: Vec<u8>,
    gzip: GzEncoder<Vec<u8>>,
    unpacked: u64,
}

impl Writer {
    /// `link` holds the view and the marks.
    pub fn new(purpose: Purpose, link: Option<&Link>) -> Self {
        let compression = match purpose {
            Purpose::File | Purpose::FileWithDiffs => Compression::fast(),
            Purpose::Link => Compression::default(),
        };
        let mut writer = Self {
            purpose,
            lines: Vec::new(),
            gzip: GzEncoder::new(Vec::new(), compression),
            unpacked: 0,
        };
        writer.line(&Header {
            changeline: match purpose {
                Purpose::FileWithDiffs => VERSION,
                Purpose::File | Purpose::Link => VERSION_WITHOUT_DIFFS,
            },
            link: link.map(Link::to_fragment),
        });
        writer
    }

    /// The commits that follow are this file's, as they were read, with no correction made.
    pub fn file(&mut self, source: &Source) {
        let warnings = source.warnings.iter();
        self.line(&Line::File(File {
            name: source.name.clone(),
            fingerprint: source.fingerprint.to_string(),
            format: source.format.clone(),
            newest_first: source.direction == Direction::NewestFirst,
            mixed_order: source.direction == Direction::Mixed,
            build_starts: source.build_starts.clone(),
            guessed: source.guessed_boundaries,
            uncorrected: source.guessed_boundaries,
            llvm: source.mentions_llvm,
            doubts: source.doubts.clone(),
            warnings: warnings
                .map(|warning| (warning.line, warning.cause.clone()))
                .collect(),
            excerpt: source
                .excerpt
                .clone()
                .map(|excerpt| (excerpt.of, excerpt.query)),
        }));
    }

    /// `in_whole_list` is what a commit of an excerpt was there. For any other it is empty.
    pub fn commit(&mut self, commit: Commit, mut in_whole_list: Kinds) {
        in_whole_list.set(Kind::Merge, commit.merge);
        in_whole_list.set(Kind::Starred, false);
        in_whole_list.set(Kind::Reviewed, false);
        if let Some(diff) = commit
            .diff
            .filter(|_| self.purpose == Purpose::FileWithDiffs)
        {
            diff.pieces()
                .for_each(|piece| self.line(&Line::Diff(piece)));
        }
        let landmark = |Landmark { kind, name }| {
            let (_, word) = LANDMARK_KINDS.into_iter().find(|known| known.0 == kind)?;
            Some((word.into(), name))
        };
        self.line(&Line::Commit(SavedCommit {
            is: in_whole_list
                .iter()
                .map(|kind| kind.word().into())
                .collect(),
            place: commit.place,
            id: commit.id,
            author: commit.author,
            date: commit.date.map(|date| date.to_string()),
            landed: commit.landed.map(|date| date.to_string()),
            landmarks: commit.landmarks.into_iter().filter_map(landmark).collect(),
            paths: commit.paths,
            size: commit.size.map(|size| (size.added, size.removed)),
            repository: commit.repository,
            message: match self.purpose {
                Purpose::File | Purpose::FileWithDiffs => commit.message.as_ref().into(),
                Purpose::Link => without_emails(&commit.message),
            },
        }));
    }

    /// How much text has been written so far.
    pub fn unpacked(&self) -> u64 {
        self.unpacked
    }

    /// The bytes that have become ready since the last call.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        mem::take(self.gzip.get_mut())
    }

    /// The rest of the bytes.
    pub fn finish(mut self) -> Vec<u8> {
        self.line(&Line::End);
        self.gzip.write_all(&self.lines).expect(IN_MEMORY);
        self.gzip.finish().expect(IN_MEMORY)
    }

    fn line(&mut self, value: &impl Serialize) {
        let before = self.lines.len();
        serde_json::to_writer(&mut self.lines, value).expect(IN_MEMORY);
        self.lines.push(b'\n');
        self.unpacked += (self.lines.len() - before) as u64;
        if self.lines.len() >= BUFFER_BYTES {
            self.gzip.write_all(&self.lines).expect(IN_MEMORY);
            self.lines.clear();
        }
    }
}
