//! The one way in for a file, whatever it holds and whichever program reads it.
//!
//! ```text
//! bytes → decode → identify → a list's parser, the log's scanner, or the caller's reader of saved files
//! ```
//!
//! The bytes come in pieces, and the result doesn't depend on where those are cut.

mod copies;
mod decode;
mod identify;
pub mod limits;
mod refusal;

#[cfg(test)]
mod tests;

use std::mem::take;

use model::{Commit, Fingerprint, Problem};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::{
    boundary,
    lists::{ListReader, Summary},
    run::{self, Job, LogReader, Run},
};
use decode::{Damage, Decoder};
use limits::{Content, MOST_BYTES, MOST_COMMITS, MOST_LOG_BYTES, Sizes};

pub use copies::{Copies, CopyCheck};
pub use identify::{Identity, ReadAs, Start, is_plainly_a_list};
pub use refusal::Refusal;

/// The head of a list's fingerprint is taken from this many of its bytes.
const FINGERPRINT_HEAD_BYTES: usize = 64 << 10;
/// Bytes are decoded this many at a time, which bounds what they can inflate to between two checks.
const PIECE_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// A list is refused as soon as it has more commits than this.
    pub most_commits: usize,
    pub read_as: ReadAs,
}

/// What comes out of a file while it is read. After a refusal, all of it is to be thrown away.
pub enum Found<'a> {
    /// The file is a list, and its commits follow.
    List {
        fingerprint_head: u64,
    },
    Commit(&'a Commit<'a>),
    /// The next piece of a saved file, whose format belongs to the engine.
    SavedText(&'a str),
}

/// It can turn down what it is given, and the file is then refused for that reason.
type Sink<'a> = dyn FnMut(Found) -> Result<(), Problem> + 'a;

/// What is known of a file only at its end.
pub enum Ending {
    List {
        whole_fingerprint: u64,
        summary: Summary,
    },
    Log(Run),
    Saved {
        is_damaged: bool,
    },
}

/// One of the files in a run's zip.
pub(crate) struct Entry {
    pub jobs: Vec<Job>,
    pub is_plainly_log: bool,
    pub is_damaged: bool,
    pub text_bytes: u64,
}

pub struct Intake {
    /// They can be changed until the first bytes are pushed.
    pub options: Options,
    declared_size: u64,
    /// The first bytes, held back until there are enough for the fingerprint's head.
    held: Vec<u8>,
    fingerprint_head: Option<u64>,
    digest: Xxh3,
    decoder: Decoder,
    /// Decoded, and not yet handed on.
    text: String,
    read: Sizes,
    /// How much text had been read when the last commit came out.
    read_at_commit: u64,
    has_diffs: bool,
    /// There has been more than white space.
    has_text: bool,
    /// `None` until there is enough text to identify the file.
    reader: Option<Reader>,
    /// The bytes of a zip, which lists its files only at its end.
    zip: Option<Vec<u8>>,
    /// The file is in a zip.
    is_entry: bool,
    is_plainly_log: bool,
}

enum Reader {
    /// The start is kept until the first commit proves that the file is a list.
    List(Box<ListReader>, Option<Start>),
    Log(Box<LogReader>, Copies),
    Saved,
}

impl Intake {
    /// `size` is the file's size in bytes, or 0 if that isn't known.
    pub fn new(size: u64, read_as: ReadAs) -> Self {
        Self {
            options: Options {
                most_commits: MOST_COMMITS,
                read_as,
            },
            declared_size: size,
            held: Vec::new(),
            fingerprint_head: None,
            digest: Xxh3::new(),
            decoder: Decoder::default(),
            text: String::new(),
            read: Sizes::default(),
            read_at_commit: 0,
            has_diffs: false,
            has_text: false,
            reader: None,
            zip: None,
            is_entry: false,
            is_plainly_log: false,
        }
    }

    pub(crate) fn for_entry() -> Self {
        Self {
            is_entry: true,
            ..Self::new(0, ReadAs::Log)
        }
    }

    pub(crate) fn text_bytes(&self) -> u64 {
        self.read.unpacked
    }

    pub(crate) fn finish_entry(mut self, name: &str) -> Result<Entry, Refusal> {
        let damage = self.read_rest(&mut |_| Ok(()))?;
        match self.reader {
            Some(Reader::Log(log, _)) if self.has_text => Ok(Entry {
                jobs: log.finish(name),
                is_plainly_log: self.is_plainly_log,
                is_damaged: damage.broken_gzip.is_some(),
                text_bytes: self.read.unpacked,
            }),
            _ => Err(Refusal::NotALog),
        }
    }

    /// The name of a list's format, from its first commit on.
    pub fn format(&self) -> Option<&'static str> {
        match &self.reader {
            Some(Reader::List(list, _)) => list.format().map(|format| format.name),
            _ => None,
        }
    }

    pub fn push(&mut self, mut bytes: &[u8], sink: &mut Sink) -> Result<(), Refusal> {
        self.check_size()?;
        self.digest.update(bytes);
        if self.fingerprint_head.is_none() {
            let room = FINGERPRINT_HEAD_BYTES - self.held.len();
            let (first, rest) = bytes.split_at(bytes.len().min(room));
            self.held.extend(first);
            if rest.is_empty() {
                return Ok(());
            }
            self.release_held(sink)?;
            bytes = rest;
        }
        self.decode(bytes, sink)
    }

    pub fn finish(mut self, sink: &mut Sink) -> Result<Ending, Refusal> {
        if self.fingerprint_head.is_none() {
            self.release_held(sink)?;
        }
        let digest = self.digest.digest128();
        let run = |jobs, problems, copies| {
            let fingerprint = Fingerprint {
                head: (digest >> 64) as u64 & Fingerprint::HEAD_MASK,
                whole: digest as u64,
            };
            Ending::Log(Run {
                fingerprint,
                copies,
                jobs,
                problems,
            })
        };
        if let Some(zip) = &self.zip {
            return match (run::has_log(zip)?, self.options.read_as) {
                (false, _) => Err(Refusal::RunWithoutLogs),
                (true, ReadAs::Log) => {
                    let (jobs, problems) = run::unpack(zip)?;
                    Ok(run(jobs, problems, Copies::default()))
                }
                (true, _) => Err(Refusal::ZipOfLogs),
            };
        }
        let damage = self.read_rest(sink)?;
        let problems = [damage.broken_gzip, damage.replaced_bytes];
        match self.reader.expect("`hand_on` has identified the file") {
            Reader::Saved => Ok(Ending::Saved {
                is_damaged: problems.iter().any(Option::is_some),
            }),
            Reader::Log(..) if !self.has_text => Err(Refusal::EmptyLog),
            Reader::Log(log, mut copies) => {
                copies.add(self.digest.digest(), self.read.packed);
                // Test programs print all sorts of bytes, so in a log a few that aren't text are no news.
                let [broken_gzip, _] = problems;
                Ok(run(log.finish(""), Vec::from_iter(broken_gzip), copies))
            }
            Reader::List(list, mut start) => {
                let mut summary = parse(&mut start, sink, |commits| list.finish(commits))?;
                summary.problems.splice(..0, problems.into_iter().flatten());
                Ok(Ending::List {
                    whole_fingerprint: self.digest.digest(),
                    summary,
                })
            }
        }
    }

    /// `push`, for a file that is read as [`ReadAs::Log`].
    pub fn push_log(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        self.push(bytes, &mut |_| Ok(()))
    }

    /// Whether a file that is in memory would be taken as a log. Only its start is read, if that has text.
    pub fn check_log(bytes: &[u8]) -> Result<(), Refusal> {
        let mut intake = Self::new(bytes.len() as u64, ReadAs::Log);
        for piece in bytes.chunks(PIECE_BYTES) {
            intake.push_log(piece)?;
            if intake.has_text {
                return Ok(());
            }
        }
        intake.finish_log().map(drop)
    }

    /// `finish`, for a file that is read as [`ReadAs::Log`].
    pub fn finish_log(self) -> Result<Run, Refusal> {
        match self.finish(&mut |_| Ok(()))? {
            Ending::Log(file) => Ok(file),
            _ => Err(Refusal::NotALog),
        }
    }

    fn read_rest(&mut self, sink: &mut Sink) -> Result<Damage, Refusal> {
        if self.fingerprint_head.is_none() {
            self.release_held(sink)?;
        }
        let damage = self.decoder.finish(&mut self.text)?;
        self.hand_on(sink)?;
        Ok(damage)
    }

    fn release_held(&mut self, sink: &mut Sink) -> Result<(), Refusal> {
        let held = take(&mut self.held);
        // A repository's text is loaded as it is written, when its size isn't known, and again from storage.
        let is_repository = held.starts_with(model::repository_text::TITLE.as_bytes());
        let hash = xxh3_64_with_seed(&held, if is_repository { 0 } else { self.declared_size });
        self.fingerprint_head = Some(hash & Fingerprint::HEAD_MASK);
        self.zip = (!self.is_entry && run::is_zip(&held)).then(Vec::new);
        self.decode(&held, sink)
    }

    fn decode(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<(), Refusal> {
        if let Some(zip) = &mut self.zip {
            if self.declared_size.max((zip.len() + bytes.len()) as u64) > MOST_LOG_BYTES {
                return Err(Refusal::RunTooLarge);
            }
            zip.reserve((self.declared_size as usize).saturating_sub(zip.len()));
            zip.extend(bytes);
            return Ok(());
        }
        for piece in bytes.chunks(PIECE_BYTES) {
            let before = self.text.len();
            self.decoder.push(piece, &mut self.text);
            self.read.packed += piece.len() as u64;
            self.read.unpacked += (self.text.len() - before) as u64;
            self.check_size()?;
            if self.reader.is_some() || self.text.len() > Start::BYTES {
                self.hand_on(sink)?;
            }
        }
        Ok(())
    }

    /// Gives the text so far to the file's reader, which it first chooses if need be.
    fn hand_on(&mut self, sink: &mut Sink) -> Result<(), Refusal> {
        if self.reader.is_none() {
            self.reader = Some(self.choose_reader(sink)?);
            self.check_size()?;
        }
        match &mut self.reader {
            Some(Reader::List(list, start)) => {
                let sink = &mut |found: Found| {
                    self.read_at_commit = self.read.unpacked;
                    self.has_diffs |= matches!(found, Found::Commit(it) if it.diff.is_some());
                    sink(found)
                };
                parse(start, sink, |commits| list.push(&self.text, commits))?;
                // A parser may hold all of a commit's text in memory.
                if self.read.unpacked - self.read_at_commit > MOST_BYTES {
                    return Err(Refusal::CommitTooLarge);
                }
            }
            Some(Reader::Log(log, _)) => {
                let is_ink =
                    |letter: char| !letter.is_whitespace() && !"\0\u{feff}".contains(letter);
                self.has_text = self.has_text || self.text.contains(is_ink);
                log.push(&self.text)
            }
            Some(Reader::Saved) | None => sink(Found::SavedText(&self.text))?,
        }
        self.text.clear();
        Ok(())
    }

    fn choose_reader(&mut self, sink: &mut Sink) -> Result<Reader, Refusal> {
        let Options {
            most_commits,
            read_as,
        } = self.options;
        let start = Start::new(&self.text, read_as);
        match start.identify(self.decoder.first_bytes()) {
            Identity::Saved => Ok(Reader::Saved),
            Identity::Log if read_as == ReadAs::Log => {
                if self.is_entry {
                    self.is_plainly_log =
                        Start::is_plainly_log(&self.text).ok_or(Refusal::NotALog)?;
                }
                let copies = start.is_whole.then(|| Copies::of_text(&start.text));
                let log = Box::new(LogReader::new(&start.text));
                Ok(Reader::Log(log, copies.unwrap_or_default()))
            }
            Identity::Log => Err(Refusal::Log),
            Identity::ListOrLog => Err(Refusal::ListOrLog),
            Identity::Binary(binary) => Err(Refusal::Binary(binary)),
            Identity::OtherText(other) => Err(Refusal::OtherText(other)),
            Identity::List(format, _) if format.guesses_boundaries() && !boundary::is_ready() => {
                Err(Refusal::NeedsWeights)
            }
            Identity::List(format, opened) => {
                let fingerprint_head = self.fingerprint_head.unwrap_or_default();
                sink(Found::List { fingerprint_head })?;
                self.has_diffs = start.text.contains("diff --git ");
                self.text.drain(..opened.start);
                let list = ListReader::new(format, opened, &start, most_commits);
                Ok(Reader::List(Box::new(list), Some(start)))
            }
        }
    }

    fn check_size(&self) -> Result<(), Refusal> {
        let content = match self.reader {
            _ if self.options.read_as == ReadAs::Log => Content::Log,
            Some(Reader::Saved) => Content::Saved,
            Some(_) if !self.has_diffs => Content::List,
            // A file that isn't identified yet has the highest limit.
            _ => Content::ListWithDiffs,
        };
        let declared = Sizes {
            packed: self.declared_size,
            unpacked: 0,
        };
        declared.check(content).and(self.read.check(content))
    }
}

/// Runs a parser. It can't be stopped midway, so its commits are dropped once the sink has turned one down.
fn parse<T>(
    start: &mut Option<Start>,
    sink: &mut Sink,
    parser: impl FnOnce(&mut dyn FnMut(&Commit)) -> Result<T, Problem>,
) -> Result<T, Refusal> {
    let mut taken = Ok(());
    let parsed = parser(&mut |commit| {
        *start = None;
        if taken.is_ok() {
            taken = sink(Found::Commit(commit));
        }
    });
    taken?;
    parsed.map_err(
        |problem| match start.as_ref().is_some_and(Start::is_log_after_all) {
            true => Refusal::Log,
            false => problem.into(),
        },
    )
}

pub struct List {
    pub commits: Vec<Commit<'static>>,
    pub summary: Summary,
}

/// Reads a small list that is in memory.
pub fn read_list(bytes: &[u8]) -> Result<List, Refusal> {
    let mut commits = Vec::new();
    let mut keep = |found: Found| {
        if let Found::Commit(commit) = found {
            commits.push(commit.clone().into_owned());
        }
        Ok(())
    };
    let mut intake = Intake::new(bytes.len() as u64, ReadAs::Detected);
    intake.push(bytes, &mut keep)?;
    match intake.finish(&mut keep)? {
        Ending::List { summary, .. } => Ok(List { commits, summary }),
        _ => Err(Refusal::NotAList),
    }
}
