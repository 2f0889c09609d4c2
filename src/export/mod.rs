//! Commits as release notes, Markdown, CSV, JSON Lines or plain text. In none of them can a commit's text become
//! markup, a formula or a terminal escape.

mod csv;
pub mod escape;
mod jsonl;
mod markdown;
pub mod notes;
mod text;

#[cfg(test)]
mod tests;

use std::io;

use crate::{
    message::Trackers,
    model::{Commit, Kinds, Style, Suspect, visible},
};

pub struct Row<'a> {
    /// No other row has it.
    pub number: u32,
    pub commit: Commit<'a>,
    /// Each tag is in the spelling that the loaded commits use most.
    pub tags: Vec<&'a str>,
    pub kinds: Kinds,
    pub sources: Vec<&'a str>,
    pub trackers: Trackers<'a>,
    pub note: Option<&'a str>,
    /// Only while there is a ranking.
    pub suspect: Option<Suspect>,
}

/// What each style implements.
trait Format {
    fn row(&mut self, row: &Row, out: &mut dyn io::Write) -> io::Result<()>;

    fn finish(self: Box<Self>, _out: &mut dyn io::Write) -> io::Result<()> {
        Ok(())
    }
}

/// Takes rows one at a time. It borrows nothing between calls, so the caller can pause after any
/// row, and can pass a new `out` each time. An error from `out` keeps its kind.
pub struct Writer(Box<dyn Format>);

impl Writer {
    /// `colour` applies only to plain text.
    pub fn new(style: Style, colour: bool) -> Self {
        Self(match style {
            Style::Text => Box::new(text::Text { colour }),
            Style::Jsonl => Box::<jsonl::JsonLines>::default(),
            Style::Markdown => Box::<markdown::Markdown>::default(),
            Style::Notes => Box::<notes::Notes>::default(),
            Style::Csv => Box::new(csv::Csv::new(csv::Dialect::Unix)),
            Style::Spreadsheet => Box::new(csv::Csv::new(csv::Dialect::Spreadsheet)),
        })
    }

    pub fn for_notes(plan: notes::Plan) -> Self {
        Self(Box::new(notes::Notes::new(plan)))
    }

    pub fn row(&mut self, row: &Row, out: &mut dyn io::Write) -> io::Result<()> {
        self.0.row(row, out)
    }

    /// Writes whatever was held back, which for Markdown is everything.
    pub fn finish(self, out: &mut dyn io::Write) -> io::Result<()> {
        self.0.finish(out)
    }
}

/// Writes all the rows without a pause.
#[cfg(test)]
pub fn write<'a>(
    style: Style,
    colour: bool,
    rows: impl Iterator<Item = Row<'a>>,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let mut writer = Writer::new(style, colour);
    for row in rows {
        writer.row(&row, out)?;
    }
    writer.finish(out)
}

impl Row<'_> {
    pub fn short_id(&self) -> Option<String> {
        let id = self.commit.id.as_ref()?;
        Some(id.chars().take(10).collect())
    }

    /// The `is:` words that hold for the commit.
    fn is(&self) -> Vec<&'static str> {
        self.kinds.iter().map(|kind| kind.word()).collect()
    }
}

pub fn one_line(text: &str) -> String {
    visible(text).replace(['\n', '\t'], " ")
}
