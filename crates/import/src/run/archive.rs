//! Reads the logs in a zip. Nothing is written anywhere, so a path in it is only ever a name.

use std::io::{Cursor, Read};

use model::{Problem, Severity, counted, gate};
use zip::ZipArchive;

use super::{
    Job,
    layout::{self, Part},
    packer,
};
use crate::{
    Intake, Refusal,
    intake::{Entry, Start},
    limits::{MOST_FILES_OF_RUN, MOST_LOG_BYTES},
};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const MOST_NAMED: usize = 5;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// An Office document is a zip too, and is told apart by what comes first in it.
pub fn is_zip(start: &[u8]) -> bool {
    infer::get(start).is_some_and(|known| known.extension() == "zip")
}

pub fn open(bytes: &[u8]) -> Result<Archive<'_>, Refusal> {
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Refusal::BrokenZip)?;
    match archive.len() > MOST_FILES_OF_RUN {
        true => Err(Refusal::RunTooLarge),
        false => Ok(archive),
    }
}

/// Windows' own tools have written paths with backslashes.
pub fn paths(archive: &Archive) -> Vec<String> {
    let path = |index| archive.name_for_index(index).unwrap_or_default();
    (0..archive.len())
        .map(|index| path(index).replace('\\', "/"))
        .collect()
}

/// Whether a zip that nobody has called a run is one. Only the start of its files is read.
pub fn has_log(bytes: &[u8]) -> Result<bool, Refusal> {
    let mut archive = open(bytes)?;
    let mut parts = layout::jobs(&paths(&archive)).into_iter();
    let is_packed = archive.comment() == packer::COMMENT.as_bytes();
    Ok(is_packed
        || parts.any(|part| {
            let read = read_part(&mut archive, &part, 2 * Start::BYTES as u64, u64::MAX);
            read.is_ok_and(|entry| entry.is_plainly_log)
        }))
}

/// The jobs, and what was left out.
pub fn unpack(bytes: &[u8]) -> Result<(Vec<Job>, Vec<Problem>), Refusal> {
    let mut archive = open(bytes)?;
    let paths = paths(&archive);
    let parts = layout::jobs(&paths);
    let mut declared: u64 = 0;
    for &index in parts.iter().flat_map(|part| &part.files) {
        let file = archive
            .by_index_raw(index)
            .map_err(|_| Refusal::BrokenZip)?;
        declared = declared.saturating_add(file.size());
    }
    if declared > MOST_LOG_BYTES {
        return Err(Refusal::RunTooLarge);
    }
    let (mut jobs, mut problems) = (Vec::new(), Vec::new());
    let (mut others, mut broken, mut room) = (Vec::new(), Vec::new(), MOST_LOG_BYTES);
    for part in &parts {
        let path = &*paths[part.files[0]];
        // A size may be false, and a file in the zip may be gzipped, so the text is counted as it comes.
        match read_part(&mut archive, part, u64::MAX, room) {
            Ok(entry) => {
                room = room.saturating_sub(entry.text_bytes);
                jobs.extend(entry.jobs);
                broken.extend(entry.is_damaged.then_some(path));
            }
            Err(Refusal::LogTooLarge | Refusal::RunTooLarge) => return Err(Refusal::RunTooLarge),
            Err(Refusal::BrokenZip | Refusal::BrokenGzip) => broken.push(path),
            Err(_) => others.push(path),
        }
    }
    if jobs.is_empty() {
        return Err(match broken.is_empty() {
            true => Refusal::RunWithoutLogs,
            false => Refusal::BrokenZip,
        });
    }
    if !broken.is_empty() {
        let cause = format!(
            "Failures may be missing, since {} couldn't be unpacked whole: {}.",
            counted(broken.len(), "file"),
            some_of(&broken)
        );
        problems.push(Problem::new(Severity::Warning, cause));
    }
    if !others.is_empty() {
        let cause = format!(
            "What is empty or seems to be no log was left out: {}. To read such a file as a log, give it by itself.",
            some_of(&others)
        );
        problems.push(Problem::new(Severity::Info, cause));
    }
    let unsure = jobs.iter().filter(|job| job.may_have_failed());
    let unsure: Vec<_> = unsure.map(|job| &*job.name).collect();
    if !unsure.is_empty() && jobs.iter().any(Job::has_failed) {
        let cause = format!(
            "These jobs count as passed, since their logs show no error and don't say how they ended: {}. If one \
            failed, give it by itself.",
            some_of(&unsure)
        );
        problems.push(Problem::new(Severity::Info, cause));
    }
    Ok((jobs, problems))
}

/// Reads at most `most_bytes` of the part's files. More text than `room` is refused.
fn read_part(
    archive: &mut Archive,
    part: &Part,
    most_bytes: u64,
    room: u64,
) -> Result<Entry, Refusal> {
    let mut intake = Intake::for_entry();
    let (mut piece, mut read) = (Vec::new(), 0);
    for (position, &index) in part.files.iter().enumerate() {
        let mut file = archive.by_index(index).map_err(|_| Refusal::BrokenZip)?;
        let mut is_later_start = position > 0;
        while read < most_bytes {
            piece.clear();
            let reading = (&mut file)
                .take(Start::BYTES as u64)
                .read_to_end(&mut piece);
            match reading.map_err(|_| Refusal::BrokenZip)? {
                0 => break,
                length => read += length as u64,
            }
            // Each of GitHub's files starts with a byte-order mark.
            let unmarked = piece
                .strip_prefix(BYTE_ORDER_MARK)
                .filter(|_| is_later_start);
            intake.push_log(unmarked.unwrap_or(&piece))?;
            is_later_start = false;
            if intake.text_bytes() > room {
                return Err(Refusal::RunTooLarge);
            }
        }
    }
    intake.finish_entry(&part.name)
}

fn some_of(paths: &[&str]) -> String {
    let named = paths[..paths.len().min(MOST_NAMED)].join(", ");
    let listed = match paths.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    };
    gate::masked(listed)
}
