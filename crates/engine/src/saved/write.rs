//! Writes a saved file line by line, so that a large one never has to be in memory at once.

use std::{borrow::Cow, io::Write, mem};

use analysis::message::without_emails;
use flate2::{Compression, write::GzEncoder};
use model::{Commit, Direction, Kind, Kinds, Landmark, gate};
use protocol::link::Link;
use serde::Serialize;

use super::{File, Header, LANDMARK_KINDS, Line, SavedCommit, VERSION};
use crate::store::Source;

/// Lines are gathered until there is this much, since compressing each by itself is slow.
const BUFFER_BYTES: usize = 64 << 10;
const IN_MEMORY: &str = "writing to memory doesn't fail";

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    File,
    FileWithDiffs,
    /// A link's data, which is packed tighter.
    Link,
    /// A copy for the browser's own storage. It stays on this machine, so secrets in it are not masked.
    Kept,
}

impl Purpose {
    fn has_diffs(self) -> bool {
        matches!(self, Self::FileWithDiffs | Self::Kept)
    }

    fn gate<Text: AsRef<str> + From<String>>(self, text: Text) -> Text {
        match self {
            Self::Kept => text,
            _ => gate::masked(text),
        }
    }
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
            Purpose::Link => Compression::default(),
            _ => Compression::fast(),
        };
        let mut writer = Self {
            purpose,
            lines: Vec::new(),
            gzip: GzEncoder::new(Vec::new(), compression),
            unpacked: 0,
        };
        writer.line(&Header {
            changeline: VERSION,
            link: link.map(|link| link.clone().masked().to_fragment()),
        });
        writer
    }

    /// The commits that follow are this file's, as they were read, with no correction made.
    pub fn file(&mut self, source: &Source) {
        let purpose = self.purpose;
        let warnings = |are_gaps: bool| {
            let warnings = source
                .warnings
                .iter()
                .filter(|warning| warning.leaves_gap == are_gaps);
            warnings
                .map(|warning| (warning.line, purpose.gate(warning.cause.clone())))
                .collect()
        };
        let queries = source.excerpt.iter().flat_map(|excerpt| &excerpt.queries);
        let mut queries: Vec<_> = queries.map(|query| purpose.gate(query.clone())).collect();
        self.line(&Line::File(File {
            name: purpose.gate(source.name.clone()),
            fingerprint: source.fingerprint.to_string(),
            format: source.format.clone(),
            newest_first: source.direction == Direction::NewestFirst,
            mixed_order: source.direction == Direction::Mixed,
            build_starts: source.build_starts.clone(),
            guessed: source.guessed_boundaries,
            llvm: source.mentions_llvm,
            doubts: source.doubts.clone(),
            warnings: warnings(false),
            gaps: warnings(true),
            excerpt: source
                .excerpt
                .as_ref()
                .map(|excerpt| excerpt.of)
                .zip(queries.pop()),
            earlier_queries: queries,
        }));
    }

    /// For a commit of an excerpt, `in_whole_list` is what held of it in the whole list. Otherwise it is empty.
    pub fn commit(&mut self, mut commit: Commit, mut in_whole_list: Kinds) {
        let purpose = self.purpose;
        if purpose != Purpose::Kept {
            commit = commit.masked();
            if let Cow::Owned(message) = without_emails(&commit.message) {
                commit.message = message.into();
            }
        }
        Kind::Merge.set_in(&mut in_whole_list, commit.merge);
        in_whole_list.remove(Kind::Starred);
        in_whole_list.remove(Kind::Reviewed);
        if let Some(diff) = commit.diff.filter(|_| purpose.has_diffs()) {
            diff.pieces()
                .for_each(|piece| self.line(&Line::Diff(purpose.gate(piece))));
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
            parents: commit.parents,
            author: commit.author,
            date: commit.date.map(|date| date.to_string()),
            landed: commit.landed.map(|date| date.to_string()),
            landmarks: commit.landmarks.into_iter().filter_map(landmark).collect(),
            paths: commit.paths,
            size: commit.size.map(|size| (size.added, size.removed)),
            repository: commit.repository,
            message: commit.message,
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
