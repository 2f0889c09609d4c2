//! Commits as Markdown, CSV, JSON Lines or plain text. In none of them can a commit's text become
//! markup, a formula or a terminal escape.

mod csv;
mod jsonl;
mod markdown;
mod text;

#[cfg(test)]
mod tests;

use std::io;

use crate::{
    message::Trackers,
    model::{Commit, Kinds, Style, visible},
};

pub struct Row<'a> {
    pub commit: Commit<'a>,
    /// Each in its commonest spelling.
    pub tags: Vec<&'a str>,
    pub kinds: Kinds,
    pub sources: Vec<&'a str>,
    pub trackers: Trackers<'a>,
    pub note: Option<&'a str>,
}

/// Only plain text has `colour`. An error from `out` keeps its kind.
pub fn write<'a>(
    style: Style,
    colour: bool,
    rows: impl Iterator<Item = Row<'a>>,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    match style {
        Style::Text => text::write(rows, colour, out),
        Style::Jsonl => jsonl::write(rows, out),
        Style::Markdown => markdown::write(rows, out),
        Style::Csv => csv::write(rows, out),
    }
}

impl Row<'_> {
    fn short_id(&self) -> Option<String> {
        let id = self.commit.id.as_ref()?;
        Some(id.chars().take(10).collect())
    }

    fn is(&self) -> Vec<&'static str> {
        self.kinds.iter().map(|kind| kind.word()).collect()
    }
}

fn one_line(text: &str) -> String {
    visible(text).replace(['\n', '\t'], " ")
}
