//! A table for spreadsheets, in which no cell is a formula.

use std::io;

use csv::{ErrorKind, QuoteStyle, WriterBuilder};

use super::Row;
use crate::model::visible;

const HEADER: [&str; 11] = [
    "id", "date", "author", "subject", "tags", "is", "sources", "paths", "link", "note", "message",
];

pub fn write<'a>(rows: impl Iterator<Item = Row<'a>>, out: &mut dyn io::Write) -> io::Result<()> {
    // Some spreadsheets would split an unquoted cell at a semicolon or a tab, and run the rest.
    let mut table = WriterBuilder::new()
        .quote_style(QuoteStyle::Always)
        .from_writer(out);
    table.write_record(HEADER).map_err(cause)?;
    for row in rows {
        let commit = &row.commit;
        let id = commit.id.as_deref().unwrap_or_default();
        let cells: [&str; HEADER.len()] = [
            id,
            &commit.date.map(|date| date.to_string()).unwrap_or_default(),
            commit.author.as_deref().unwrap_or_default(),
            commit.subject(),
            &row.tags.join(", "),
            &row.is().join(", "),
            &row.sources.join("\n"),
            &commit.paths.join("\n"),
            &row.trackers.commit_link(id).unwrap_or_default(),
            row.note.unwrap_or_default(),
            &commit.message,
        ];
        table.write_record(cells.map(inert)).map_err(cause)?;
    }
    table.flush()
}

/// An apostrophe in front makes a spreadsheet take the cell as text.
fn inert(cell: &str) -> String {
    let is_formula = cell.starts_with(['\t', '\n'])
        || cell
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, visible(cell))
}

/// The crate's own conversion loses the kind of an I/O error.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        ErrorKind::Io(inner) => io::Error::new(inner.kind(), error),
        _ => error.into(),
    }
}
