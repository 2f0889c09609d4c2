//! Reads a saved file line by line. It is taken whole or not at all.

use std::borrow::Cow;

use model::{
    Commit, Correction, Date, Direction, Excerpt, Fingerprint, Kind, Kinds, Landmark, Problem,
    Severity,
    diff::{Diff, DiffBuilder, Size},
};
use protocol::link::{Link, LinkError};

use super::{File, Header, LANDMARK_KINDS, Line, SavedCommit, VERSION, upgrade};
use crate::store::Source;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("This saved file is cut short or damaged. Save it again from changeline.")]
    Damaged { line: Option<u64> },
    #[error(transparent)]
    Link(#[from] LinkError),
    /// The sink has turned down a part.
    #[error("{}", .0.cause)]
    NotTaken(Problem),
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let line = match error {
            Error::NotTaken(problem) => return problem,
            Error::Damaged { line } => line,
            Error::Link(_) => None,
        };
        Self {
            line,
            ..Self::error(error.to_string())
        }
    }
}

/// What is found in a file, in order. Each commit belongs to the last `File` before it.
pub enum Part<'a> {
    File(Box<Source>),
    /// A commit and, if it is from an excerpt, the kinds that it had in the whole list.
    Commit(&'a Commit<'a>, Kinds),
}

pub type Sink<'a> = dyn FnMut(Part) -> Result<(), Problem> + 'a;

#[derive(Default)]
pub struct Reader {
    version: u64,
    /// Those of the view, which `upgrade` needs.
    corrections: Vec<Correction>,
    unfinished: String,
    lines: u64,
    link: Option<Link>,
    /// The lowest place that the next commit may have; `None` before the first file.
    next_place: Option<u32>,
    /// The diff of the commit that comes next.
    diff: DiffBuilder,
    ended: bool,
}

impl Reader {
    /// A link's view is outside its data, so its corrections are given here.
    pub fn new(corrections: Vec<Correction>) -> Self {
        Self {
            corrections,
            ..Self::default()
        }
    }

    pub fn push(&mut self, text: &str, sink: &mut Sink) -> Result<(), Error> {
        let Some((whole_lines, rest)) = text.rsplit_once('\n') else {
            self.unfinished.push_str(text);
            return Ok(());
        };
        let lines = std::mem::replace(&mut self.unfinished, rest.into()) + whole_lines;
        lines
            .lines()
            .filter(|line| !line.trim().is_empty())
            .try_for_each(|line| self.line(line, sink))
    }

    /// Returns the view and the marks, if the file has them. `is_damaged` is what the intake found of its bytes.
    pub fn finish(self, is_damaged: bool) -> Result<Option<Link>, Error> {
        match !is_damaged && (self.ended || self.unfinished.trim() == "\"end\"") {
            true => Ok(self.link),
            false => Err(Error::Damaged { line: None }),
        }
    }

    fn line(&mut self, text: &str, sink: &mut Sink) -> Result<(), Error> {
        self.lines += 1;
        let number = self.lines;
        let damaged = || Error::Damaged { line: Some(number) };
        if number == 1 {
            let header: serde_json::Value = serde_json::from_str(text).map_err(|_| damaged())?;
            if header["changeline"].as_u64() > Some(VERSION) {
                return Err(LinkError::TooNew.into());
            }
            let header: Header = serde_json::from_value(header).map_err(|_| damaged())?;
            self.version = header.changeline;
            self.link = header
                .link
                .map(|fragment| Link::from_fragment(&fragment))
                .transpose()?;
            self.corrections
                .extend(self.link.iter().flat_map(|link| &link.view.corrections));
            return Ok(());
        }
        match serde_json::from_str(text).map_err(|_| damaged())? {
            Line::File(file) => {
                let mut source = source(file).ok_or_else(damaged)?;
                upgrade::source(&mut source, self.version, text, &self.corrections);
                sink(Part::File(Box::new(source))).map_err(Error::NotTaken)?;
                self.next_place = Some(0);
            }
            Line::Diff(piece) => self.diff.push_lines(&piece),
            Line::Commit(saved) => {
                let diff = self.diff.finish().map(|built| built.diff);
                self.next_place
                    .filter(|&lowest| saved.place >= lowest)
                    .ok_or_else(damaged)?;
                self.next_place = saved.place.checked_add(1);
                let kinds: Kinds = saved
                    .is
                    .iter()
                    .filter_map(|word| Kind::from_word(word))
                    .collect();
                let commit = commit(saved, kinds, diff).ok_or_else(damaged)?;
                sink(Part::Commit(&commit, kinds)).map_err(Error::NotTaken)?;
            }
            Line::End => self.ended = true,
        }
        Ok(())
    }
}

fn source(file: File) -> Option<Source> {
    let gap = |(line, cause): (_, String)| Problem {
        line,
        ..Problem::gap(cause)
    };
    let warning = |(line, cause): (_, String)| Problem {
        line,
        ..Problem::new(Severity::Warning, cause)
    };
    Some(Source {
        name: file.name,
        fingerprint: Fingerprint::parse(&file.fingerprint)?,
        format: file.format,
        direction: match (file.mixed_order, file.newest_first) {
            (true, _) => Direction::Mixed,
            (_, true) => Direction::NewestFirst,
            _ => Direction::OldestFirst,
        },
        build_starts: file.build_starts,
        guessed_boundaries: file.guessed,
        mentions_llvm: file.llvm,
        doubts: file.doubts,
        warnings: (file.gaps.into_iter().map(gap))
            .chain(file.warnings.into_iter().map(warning))
            .collect(),
        excerpt: file.excerpt.map(|(of, query)| Excerpt {
            of,
            queries: [file.earlier_queries, vec![query]].concat(),
        }),
        ..Source::default()
    })
}

fn commit(saved: SavedCommit, kinds: Kinds, diff: Option<Diff>) -> Option<Commit> {
    let date = |text: Option<String>| match text {
        Some(text) => Date::parse(&text).map(Some),
        None => Some(None),
    };
    let landmark = |(word, name): (Cow<str>, String)| {
        let (kind, _) = LANDMARK_KINDS.into_iter().find(|known| known.1 == word)?;
        Some(Landmark { kind, name })
    };
    Some(Commit {
        id: saved.id,
        parents: saved.parents,
        message: saved.message,
        author: saved.author,
        date: date(saved.date)?,
        landed: date(saved.landed)?,
        landmarks: saved.landmarks.into_iter().filter_map(landmark).collect(),
        paths: saved.paths,
        size: saved.size.map(|(added, removed)| Size { added, removed }),
        diff,
        merge: kinds.contains(Kind::Merge),
        repository: saved.repository,
        place: saved.place,
        ..Commit::default()
    })
}
