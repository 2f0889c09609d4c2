//! A table for spreadsheets, in which no cell is a formula.

use std::io;

use csv::{QuoteStyle, Terminator, WriterBuilder};
use model::{Date, visible};

use super::{Format, Row};

#[rustfmt::skip]
const HEADER: [&str; 14] = [
    "id", "date", "author", "subject", "tags", "is", "sources", "paths", "link", "note", "message",
    "authored_date", "sender_is", "sender_note",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// For pipes and scripts: lines end in LF.
    Unix,
    /// Lines end in CRLF, and a byte-order mark comes first. Without the mark, Excel reads the
    /// file in the system's code page instead of UTF-8.
    Spreadsheet,
}

pub struct Csv {
    dialect: Dialect,
    has_header: bool,
}

impl Csv {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            has_header: false,
        }
    }

    fn start(&mut self, out: &mut dyn io::Write) -> io::Result<()> {
        if std::mem::replace(&mut self.has_header, true) {
            return Ok(());
        }
        if self.dialect == Dialect::Spreadsheet {
            out.write_all("\u{feff}".as_bytes())?;
        }
        self.record(&HEADER, out)
    }

    fn record(&self, cells: &[impl AsRef<[u8]>], out: &mut dyn io::Write) -> io::Result<()> {
        let mut record = WriterBuilder::new()
            // Some spreadsheets split an unquoted cell at a semicolon or a tab, and could then
            // take its second part for a formula.
            .quote_style(QuoteStyle::Always)
            .terminator(match self.dialect {
                Dialect::Unix => Terminator::Any(b'\n'),
                Dialect::Spreadsheet => Terminator::CRLF,
            })
            .from_writer(Vec::new());
        record.write_record(cells)?;
        record.flush()?;
        out.write_all(record.get_ref())
    }
}

impl Format for Csv {
    fn row(&mut self, row: &Row, out: &mut dyn io::Write) -> io::Result<()> {
        self.start(out)?;
        let commit = &row.commit;
        let id = commit.id.as_deref().unwrap_or_default();
        let written = |date: Option<Date>| date.map(|date| date.to_string()).unwrap_or_default();
        let cells: [&str; HEADER.len()] = [
            id,
            &written(commit.time()),
            commit.author.as_deref().unwrap_or_default(),
            commit.subject(),
            &row.tags.join(", "),
            &row.is().join(", "),
            &row.sources.join("\n"),
            &commit.paths.join("\n"),
            &row.trackers.commit_link(id).unwrap_or_default(),
            row.note.as_deref().unwrap_or_default(),
            &commit.message,
            &written(commit.landed.and(commit.date)),
            &row.sent_words().collect::<Vec<_>>().join(", "),
            &row.sent.note,
        ];
        self.record(&cells.map(as_text), out)
    }

    fn finish(mut self: Box<Self>, out: &mut dyn io::Write) -> io::Result<()> {
        self.start(out)
    }
}

/// An apostrophe in front makes a spreadsheet take the cell as text.
fn as_text(cell: &str) -> String {
    let is_formula = cell.starts_with(['\t', '\n'])
        || cell
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, visible(cell))
}
