//! A commit's diff as it is kept: in compressed chunks that can each be searched and shown alone.
//!
//! Diffs are many times the size of messages, and few are ever looked at. They are packed as their
//! lines arrive, so that even a huge one is never in memory as text.

use std::{
    fmt, mem,
    ops::{ControlFlow, Range},
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{
    FileChange, LineKind, Size,
    header::FileReader,
    outline::{Section, sections},
    parse::Cursor,
    scanner::{Role, Scanner},
    sieve::{Probe, Sieve},
};

/// LZ4 looks no further back than this, so longer chunks would hardly pack better.
const CHUNK_BYTES: usize = 64 << 10;

/// A clone shares the chunks.
#[derive(Clone, Serialize, Deserialize)]
pub struct Diff(Arc<Packed>);

#[derive(Serialize, Deserialize)]
struct Packed {
    chunks: Box<[Chunk]>,
    /// Worked out when the diff is first shown.
    #[serde(skip)]
    sections: OnceLock<Box<[Section]>>,
}

/// A run of whole lines.
#[derive(PartialEq, Serialize, Deserialize)]
struct Chunk {
    #[serde(with = "serde_bytes")]
    packed: Box<[u8]>,
    /// Tells which words its added and removed lines can't hold.
    sieve: Sieve,
    /// The indexes of its lines in the whole diff.
    lines: Range<u32>,
    /// The scanner as it was before the chunk's first line.
    scanner: Scanner,
}

impl Chunk {
    fn unpack(&self) -> String {
        let bytes = lz4_flex::decompress_size_prepended(&self.packed).expect("it was packed here");
        String::from_utf8(bytes).expect("it was packed from whole lines of text")
    }
}

impl Diff {
    /// `None` if the text holds no diff.
    pub fn of(text: &str) -> Option<Self> {
        let mut builder = DiffBuilder::default();
        builder.push_lines(text);
        builder.finish().map(|built| built.diff)
    }

    pub fn text(&self) -> String {
        self.pieces().collect()
    }

    /// The text from its start, up to the end of a line at or soon after `bytes`.
    pub fn text_up_to(&self, bytes: usize) -> String {
        self.pieces().take(bytes.div_ceil(CHUNK_BYTES)).collect()
    }

    /// The text, in runs of whole lines.
    pub fn pieces(&self) -> impl Iterator<Item = String> {
        self.0.chunks.iter().map(Chunk::unpack)
    }

    /// The indexes of the lines in one of `pieces`.
    pub fn lines_of_piece(&self, number: usize) -> Option<Range<u32>> {
        Some(self.0.chunks.get(number)?.lines.clone())
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let bytes = |chunk: &Chunk| size_of::<Chunk>() + chunk.packed.len() + chunk.sieve.bytes();
        size_of::<Packed>() + self.0.chunks.iter().map(bytes).sum::<usize>()
    }

    /// One section for each file that the diff changes.
    pub fn sections(&self) -> &[Section] {
        self.0.sections.get_or_init(|| sections(self).into())
    }

    /// Gives the lines at these indexes in turn, until `visit` breaks off. If there are `words`,
    /// it passes over the chunks whose changed lines hold none of them.
    pub(super) fn visit<T>(
        &self,
        indexes: Range<u32>,
        words: &[Probe],
        mut visit: impl FnMut(u32, &str, Role) -> ControlFlow<T>,
    ) -> Option<T> {
        let chunks = &self.0.chunks;
        let first = chunks.partition_point(|chunk| chunk.lines.end <= indexes.start);
        let within = chunks[first..]
            .iter()
            .take_while(|chunk| chunk.lines.start < indexes.end);
        let may_hold =
            |chunk: &&Chunk| words.is_empty() || words.iter().any(|word| chunk.sieve.passes(word));
        within.filter(may_hold).find_map(|chunk| {
            let text = chunk.unpack();
            let lines = (chunk.lines.start..indexes.end).zip(Cursor {
                rest: &text,
                scanner: chunk.scanner,
            });
            let mut wanted = lines.filter(|(index, _)| *index >= indexes.start);
            wanted
                .try_for_each(|(index, (line, role))| visit(index, line, role))
                .break_value()
        })
    }
}

impl PartialEq for Diff {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.chunks == other.0.chunks
    }
}

impl fmt::Debug for Diff {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(out)
    }
}

/// Packs a diff line by line, and leaves out whatever is no part of one.
#[derive(Default)]
pub struct DiffBuilder {
    scanner: Scanner,
    chunks: Vec<Chunk>,
    files: Vec<FileReader>,
    lines: u32,
    filling: Filling,
}

#[derive(Default)]
struct Filling {
    text: String,
    changed_lines: String,
    first_line: u32,
    scanner: Scanner,
}

pub struct Built {
    pub diff: Diff,
    pub files: Vec<FileChange>,
}

impl Built {
    pub fn size(&self) -> Size {
        let mut size = Size::default();
        self.files.iter().for_each(|file| size += file.size);
        size
    }
}

impl DiffBuilder {
    /// Whether the current hunk's counts promise more lines.
    pub fn expects_line(&self) -> bool {
        self.scanner.expects_line()
    }

    pub fn push_lines(&mut self, text: &str) {
        for line in text.split_terminator('\n') {
            self.push(line);
        }
    }

    /// `line` comes without its `\n`. Returns false if it is other text in the middle of a hunk.
    pub fn push(&mut self, line: &str) -> bool {
        let role = self.scanner.read(line);
        match role {
            Role::Foreign => return !self.scanner.expects_line(),
            Role::FileStart => self.files.push(FileReader::default()),
            Role::Line(line) if line.kind != LineKind::Context => {
                self.filling.changed_lines.push_str(line.text);
            }
            _ => {}
        }
        if let Some(file) = self.files.last_mut() {
            file.read(line, &role);
        }
        // Editors trim trailing spaces that mean nothing. They are made uniform here, so that copies
        // of a diff compare equal.
        self.filling.text.push_str(match role {
            Role::Line(_) if line.is_empty() => " ",
            Role::Line(_) => line,
            _ => line.trim_end(),
        });
        self.filling.text.push('\n');
        self.lines = self.lines.saturating_add(1);
        if self.filling.text.len() >= CHUNK_BYTES {
            self.pack();
        }
        true
    }

    fn pack(&mut self) {
        let filling = &mut self.filling;
        let mut sieve = Sieve::for_bytes(filling.changed_lines.len());
        sieve.add(&filling.changed_lines);
        self.chunks.push(Chunk {
            // Copying to a buffer of the exact size leaves no gap in memory. Shrinking the
            // compressor's buffer would leave one.
            packed: lz4_flex::compress_prepend_size(filling.text.as_bytes())[..].into(),
            sieve,
            lines: mem::replace(&mut filling.first_line, self.lines)..self.lines,
            scanner: mem::replace(&mut filling.scanner, self.scanner),
        });
        filling.text.clear();
        filling.changed_lines.clear();
    }

    /// `None` if no line belonged to a diff. The builder is then ready for the next diff.
    pub fn finish(&mut self) -> Option<Built> {
        if !self.filling.text.is_empty() {
            self.pack();
        }
        (self.scanner, self.lines) = Default::default();
        (self.filling.scanner, self.filling.first_line) = Default::default();
        (!self.chunks.is_empty()).then(|| Built {
            diff: Diff(Arc::new(Packed {
                chunks: self.chunks.drain(..).collect(),
                sections: OnceLock::new(),
            })),
            files: self.files.drain(..).map(|file| file.change).collect(),
        })
    }
}
