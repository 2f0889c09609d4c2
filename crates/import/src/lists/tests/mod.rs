//! Whole files through the intake.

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
mod parents;
mod properties;
mod prose;
mod quoting;
mod random_histories;
mod real_git;
mod samples;

use model::{Direction, Severity};

use super::*;
use crate::{Ending, Found, Intake, ReadAs};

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
    read_with(Intake::new(0, ReadAs::Detected), bytes, size)
}

fn read_as(read_as: ReadAs, text: &str) -> File {
    read_with(Intake::new(0, read_as), text.as_bytes(), usize::MAX).unwrap()
}

fn read_with(mut intake: Intake, bytes: &[u8], size: usize) -> Result<File, Problem> {
    let mut commits = Vec::new();
    let mut sink = |found: Found| {
        if let Found::Commit(commit) = found {
            commits.push(commit.clone().into_owned());
        }
        Ok(())
    };
    for piece in bytes.chunks(size) {
        intake.push(piece, &mut sink)?;
    }
    let Ending::List { summary, .. } = intake.finish(&mut sink)? else {
        panic!("it isn't read as a list");
    };
    Ok(File {
        commits,
        format: summary.format.name,
        direction: summary.direction,
        failure: summary.failure,
        problems: summary.problems,
    })
}

/// A sink that counts commits.
fn counting(count: &mut usize) -> impl FnMut(Found) -> Result<(), Problem> {
    move |found| {
        *count += usize::from(matches!(found, Found::Commit(_)));
        Ok(())
    }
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
