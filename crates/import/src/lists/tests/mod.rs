//! Whole files through the decoder and the reader.

mod bytes;
mod diffs;
mod gaps;
mod git_log;
mod jenkins;
mod json;
mod layouts;
mod limits;
mod mail;
mod not_a_list;
mod outside;
mod properties;
mod prose;
mod real_git;
mod samples;

use model::{Direction, Severity};

use super::*;
use crate::decode::Decoder;

const HASH_A: &str = "a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1";
const HASH_B: &str = "b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2";

#[derive(Debug, PartialEq)]
struct File {
    commits: Vec<Commit<'static>>,
    format: &'static str,
    direction: Direction,
    problems: Vec<Problem>,
    failure: Option<String>,
}

fn read_in_pieces(bytes: &[u8], size: usize) -> Result<File, Problem> {
    let mut commits = Vec::new();
    let mut sink = |commit: &Commit| commits.push(commit.clone().into_owned());
    let (mut decoder, mut reader, mut text) =
        (Decoder::new(64 << 20), Reader::default(), String::new());
    for piece in bytes.chunks(size) {
        decoder.push(piece, &mut text)?;
        // The decoder holds back a file's start, so its text is cut again.
        let mut rest = &text[..];
        while !rest.is_empty() {
            let cut = (size..rest.len()).find(|&at| rest.is_char_boundary(at));
            let (piece, after) = rest.split_at(cut.unwrap_or(rest.len()));
            reader.push(piece, &mut sink)?;
            rest = after;
        }
        text.clear();
    }
    let mut problems = decoder.finish(&mut text)?;
    reader.push(&text, &mut sink)?;
    let summary = reader.finish(&mut sink)?;
    problems.extend(summary.problems);
    Ok(File {
        commits,
        format: summary.format.name,
        direction: summary.direction,
        failure: summary.failure,
        problems,
    })
}

fn try_read(bytes: impl AsRef<[u8]>) -> Result<File, Problem> {
    read_in_pieces(bytes.as_ref(), 1 << 16)
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> File {
    try_read(bytes).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &str) {
    let problem = try_read(bytes).unwrap_err();
    assert_eq!(problem.severity, Severity::Error);
    assert!(problem.cause.contains(words), "{problem:?}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}"
        .encode_utf16()
        .chain(text.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect()
}

fn log_entry(number: usize, message: &str) -> String {
    let message: String = message
        .lines()
        .map(|line| format!("    {line}\n"))
        .collect();
    format!(
        "commit a{number:039x}\nAuthor: A. Author <a@example.org>\nDate:   Thu Apr 7 15:13:13 2005 -0700\n\n{message}\n"
    )
}

impl File {
    fn messages(&self) -> Vec<&str> {
        self.commits.iter().map(|commit| &*commit.message).collect()
    }

    fn says(&self, severity: Severity, words: &str) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.severity == severity && problem.cause.contains(words))
    }

    /// `id | author | date | paths | repository | message` of each commit.
    fn rows(&self) -> Vec<String> {
        let row = |commit: &Commit| {
            let date = commit.date.map(|date| date.to_string());
            let paths = commit.paths.join(" ");
            let id = commit.id.as_deref().map(|id| &id[..id.len().min(7)]);
            let fields = [
                id,
                commit.author.as_deref(),
                date.as_deref(),
                Some(&paths),
                commit.repository.as_deref(),
                Some(&commit.message),
            ];
            fields.map(Option::unwrap_or_default).join("|")
        };
        self.commits.iter().map(row).collect()
    }
}
