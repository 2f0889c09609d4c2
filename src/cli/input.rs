//! Reads files, ranges and standard input through the intake: lists into the engine, and a log by itself.

use std::io::{BufRead, BufReader, Read};

use engine::{Engine, Provenance};
use import::{ReadAs, Refusal};
use model::{Notice, Problem, Severity, WayOut};
use protocol::Incoming;

use super::{
    arguments::Selection,
    complain,
    git::Detail,
    operand::{Opened, Operand, unreadable},
};

/// Reports every notice, and returns whether all the files could be read.
pub fn load(
    engine: &mut Engine,
    operands: &[Operand],
    detail: Detail,
    selection: &Selection,
) -> bool {
    let mut all_were_read = true;
    let mut saved = Vec::new();
    for operand in operands {
        let name = operand.name();
        let notices = match operand.open(detail) {
            Ok(Opened { size, reader }) => {
                let provenance = match selection.read_as() {
                    ReadAs::Detected if operand.is_range() => Provenance::Git,
                    ReadAs::Detected => Provenance::Outside,
                    chosen => Provenance::Insisted(chosen),
                };
                let incoming = match selection.urls.page_of(&name) {
                    Some(page) => Incoming::fetched(name.clone(), &page),
                    None => Incoming::named(&name),
                };
                let mut load = engine.library.begin(incoming, size, provenance);
                let (mut check, mut fed) = (selection.copies_of_log.check(), Ok(()));
                // A file that has been refused is read on for as long as it could be the log.
                let reading = each_piece(reader, |piece| {
                    if fed.is_ok() {
                        fed = engine.library.feed(&mut load, piece);
                    }
                    if check.push(piece) {
                        Ok(())
                    } else {
                        fed.clone()
                    }
                });
                if check.is_copy() {
                    engine.library.finish(load, Err(Refusal::Log));
                    report_copy_of_log(&name);
                    continue;
                }
                let loaded = engine.library.finish(load, reading.and(fed));
                saved.extend(loaded.link);
                loaded.notices
            }
            Err(problem) => vec![problem.about(name)],
        };
        all_were_read &= notices
            .iter()
            .all(|notice| notice.problem.severity != Severity::Error);
        notices.iter().for_each(report);
    }
    // A saved file's corrections and marks are applied, but not its filter, since that is `--query`'s job.
    let mut view = engine.view().clone();
    view.corrections
        .extend(saved.iter().flat_map(|link| link.view.corrections.clone()));
    engine.show_view(view);
    engine.settle();
    let (own, sent): (Vec<_>, Vec<_>) = saved
        .into_iter()
        .map(|link| (link.marks, link.sent_marks))
        .unzip();
    engine.add_marks(own.concat());
    engine.library.marks.set_sent(sent.concat());
    all_were_read
}

pub fn report_copy_of_log(name: &str) {
    let cause = "It is given as the log, so it is left out of the commits.";
    report(&Problem::new(Severity::Info, cause).about(name));
}

pub fn report(notice: &Notice) {
    let way_out = match notice.problem.way_out {
        Some(WayOut::ReadAnyway) => " To read it anyway, add --as messages.",
        Some(WayOut::SayWhich) => {
            " If it is a list, add --as list. If it is a log, give it with --failure."
        }
        None => "",
    };
    complain(&format!("{notice}{way_out}"));
}

pub fn each_piece(
    reader: impl Read,
    mut take: impl FnMut(&[u8]) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let mut reader = BufReader::with_capacity(256 << 10, reader);
    loop {
        let piece = reader.fill_buf().map_err(unreadable)?;
        let length = piece.len();
        if length == 0 {
            return Ok(());
        }
        take(piece)?;
        reader.consume(length);
    }
}
