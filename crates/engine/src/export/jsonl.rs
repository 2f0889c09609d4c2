//! One JSON object for each commit, with its text intact.

use std::{borrow::Cow, io};

use model::{Mark, Reason, Suspect, fold, is_disguising};
use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};

use super::{Format, Row};

#[derive(Serialize)]
struct Object<'a> {
    id: Option<&'a str>,
    subject: &'a str,
    message: &'a str,
    author: Option<&'a str>,
    date: Option<String>,
    tags: Vec<String>,
    is: Vec<&'a str>,
    sources: &'a [&'a str],
    paths: &'a [Cow<'a, str>],
    parents: Option<&'a [Cow<'a, str>]>,
    repository: Option<&'a str>,
    note: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sender: Option<&'a Mark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    landed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines_added: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines_removed: Option<u32>,
    #[serde(flatten)]
    ranked: Option<Ranked<'a>>,
    /// Numbered from 1, as `--only` takes them.
    #[serde(skip_serializing_if = "Option::is_none")]
    failures: Option<Vec<usize>>,
}

#[derive(Serialize)]
struct Ranked<'a> {
    score: f32,
    reasons: Vec<&'a str>,
    /// One for each reason.
    evidence: Vec<Evidence<'a>>,
}

#[derive(Serialize)]
struct Evidence<'a> {
    path: Option<&'a str>,
    line: Option<u32>,
    log_line: Option<u32>,
    /// The name of the job whose log has that line.
    #[serde(skip_serializing_if = "Option::is_none")]
    job: Option<&'a str>,
}

impl<'a> Ranked<'a> {
    fn of(suspect: &'a Suspect, jobs: &'a [String]) -> Self {
        let evidence = |reason: &'a Reason| Evidence {
            path: reason.hunk.as_ref().map(|hunk| hunk.path.as_str()),
            line: reason.hunk.as_ref().and_then(|hunk| hunk.line),
            log_line: reason.log_line,
            job: (jobs.get(reason.job as usize).map(String::as_str))
                .filter(|_| jobs.len() > 1 && reason.log_line.is_some()),
        };
        Self {
            score: suspect.chance,
            reasons: suspect
                .reasons
                .iter()
                .map(|reason| reason.text.as_str())
                .collect(),
            evidence: suspect.reasons.iter().map(evidence).collect(),
        }
    }
}

#[derive(Default)]
pub struct JsonLines {
    /// Kept between rows to reuse its memory.
    line: Vec<u8>,
}

impl Format for JsonLines {
    fn row(&mut self, row: &Row, out: &mut dyn io::Write) -> io::Result<()> {
        let commit = &row.commit;
        let object = Object {
            id: commit.id.as_deref(),
            subject: commit.subject(),
            message: &commit.message,
            author: commit.author.as_deref(),
            date: commit.date.map(|date| date.to_string()),
            tags: row.tags.iter().map(|tag| fold(tag)).collect(),
            is: row.is(),
            sources: &row.sources,
            paths: &commit.paths,
            parents: commit.all_parents(),
            repository: commit.repository.as_deref().or(row.trackers.repository),
            note: row.note.as_deref(),
            sender: Some(&row.sent).filter(|sent| !sent.is_empty()),
            landed: commit.landed.map(|date| date.to_string()),
            lines_added: commit.size.map(|size| size.added),
            lines_removed: commit.size.map(|size| size.removed),
            ranked: row.suspect.as_ref().map(|it| Ranked::of(it, row.jobs)),
            failures: (row.failures).map(|all| all.iter().map(|at| at + 1).collect()),
        };
        let line = &mut self.line;
        line.clear();
        object.serialize(&mut Serializer::with_formatter(&mut *line, TerminalSafe))?;
        line.push(b'\n');
        out.write_all(line)
    }
}

/// Also escapes the characters that could steer a terminal. JSON itself requires that only of the
/// control characters below U+0020.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, letter) in fragment
            .char_indices()
            .filter(|&(_, letter)| is_disguising(letter))
        {
            write!(
                out,
                "{}\\u{:04x}",
                &fragment[written..at],
                u32::from(letter)
            )?;
            written = at + letter.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}
