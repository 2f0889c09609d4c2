//! Reads a saved file line by line. It is taken whole or not at all.

use super::{File, Header, LINK_BYTES, Line, SavedCommit, VERSION};
use crate::{
    import::Decoder,
    link::{CUT_SHORT, Link, TOO_NEW},
    model::{Commit, Date, Direction, FileRef, Fingerprint, Kind, Kinds, Problem, Severity},
    protocol::Excerpt,
    store::{Source, Store},
};

const DAMAGED: &str = "This saved file is cut short or damaged. Save it again from changeline.";

/// `None` while the text is too short to tell.
pub fn starts_saved_file(text: &str) -> Option<bool> {
    const START: &str = r#"{"changeline":"#;
    (text.len() >= START.len()).then(|| text.starts_with(START))
}

/// Checks a link's data from end to end, and names the files in it.
pub fn list_files(bytes: &[u8]) -> Result<Vec<FileRef>, Problem> {
    let cut_short = |_| Problem::error(CUT_SHORT);
    let (mut decoder, mut text) = (Decoder::new(u64::MAX), String::new());
    for piece in bytes.chunks(4096) {
        decoder.push(piece, &mut text).map_err(cut_short)?;
        if text.len() as u64 > LINK_BYTES {
            let cause = "This link's data inflates to over 32 MB, which is past the limit for a link. \
                Ask the sender for the files instead.";
            return Err(Problem::error(cause));
        }
    }
    if !decoder.finish(&mut text).map_err(cut_short)?.is_empty() {
        return Err(Problem::error(CUT_SHORT));
    }
    let (mut reader, mut store) = (Reader::default(), Store::default());
    let read = reader
        .push(&text, &mut store)
        .and_then(|()| reader.finish());
    read.map_err(|problem| {
        if problem.cause == TOO_NEW {
            problem
        } else {
            cut_short(problem)
        }
    })?;
    Ok(store.sources.iter().map(Source::file).collect())
}

#[derive(Default)]
pub struct Reader {
    unfinished: String,
    lines: u64,
    link: Option<Link>,
    /// The lowest place that the next commit may have; `None` before the first file.
    next_place: Option<u32>,
    ended: bool,
}

impl Reader {
    pub fn push(&mut self, text: &str, store: &mut Store) -> Result<(), Problem> {
        let Some((whole_lines, rest)) = text.rsplit_once('\n') else {
            self.unfinished.push_str(text);
            return Ok(());
        };
        let lines = std::mem::replace(&mut self.unfinished, rest.into()) + whole_lines;
        lines
            .lines()
            .filter(|line| !line.trim().is_empty())
            .try_for_each(|line| self.line(line, store))
    }

    /// The view and marks, if the file has them.
    pub fn finish(self) -> Result<Option<Link>, Problem> {
        match self.ended || self.unfinished.trim() == "\"end\"" {
            true => Ok(self.link),
            false => Err(Problem::error(DAMAGED)),
        }
    }

    fn line(&mut self, text: &str, store: &mut Store) -> Result<(), Problem> {
        self.lines += 1;
        let number = self.lines;
        let damaged = || Problem::error(DAMAGED).at_line(number);
        if number == 1 {
            let header: serde_json::Value = serde_json::from_str(text).map_err(|_| damaged())?;
            if header["changeline"].as_u64() > Some(VERSION.into()) {
                return Err(Problem::error(TOO_NEW));
            }
            let header: Header = serde_json::from_value(header).map_err(|_| damaged())?;
            self.link = header
                .link
                .map(|fragment| Link::from_fragment(&fragment))
                .transpose()?;
            return Ok(());
        }
        match serde_json::from_str(text).map_err(|_| damaged())? {
            Line::File(file) => {
                store.begin(source(file).ok_or_else(damaged)?);
                self.next_place = Some(0);
            }
            Line::Commit(saved) => {
                self.next_place
                    .filter(|&lowest| saved.place >= lowest)
                    .ok_or_else(damaged)?;
                self.next_place = saved.place.checked_add(1);
                let kinds: Kinds = saved
                    .is
                    .iter()
                    .filter_map(|word| Kind::from_word(word))
                    .collect();
                store.push(&commit(saved, kinds).ok_or_else(damaged)?);
                if let Some(source) = store
                    .sources
                    .last_mut()
                    .filter(|source| source.excerpt.is_some())
                {
                    source.known_kinds.push(kinds);
                }
            }
            Line::End => self.ended = true,
        }
        Ok(())
    }
}

fn source(file: File) -> Option<Source> {
    let warning = |(line, cause)| Problem {
        severity: Severity::Warning,
        line,
        cause,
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
        guessed_boundaries: file.guessed,
        mentions_llvm: file.llvm,
        doubts: file.doubts,
        warnings: file.warnings.into_iter().map(warning).collect(),
        excerpt: file.excerpt.map(|(of, query)| Excerpt { of, query }),
        ..Source::default()
    })
}

fn commit(saved: SavedCommit, kinds: Kinds) -> Option<Commit> {
    let date = match saved.date {
        Some(text) => Some(Date::parse(&text)?),
        None => None,
    };
    Some(Commit {
        id: saved.id,
        message: saved.message,
        author: saved.author,
        date,
        paths: saved.paths,
        merge: kinds.has(Kind::Merge),
        repository: saved.repository,
        place: saved.place,
        ..Commit::default()
    })
}
