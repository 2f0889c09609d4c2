//! Writes a view's results out: as rows in some style, a report on the suspects, a saved file or a
//! link's data. In no style can a commit's text become markup, a formula or a terminal escape.

mod cherry_pick;
mod csv;
mod escape;
mod jsonl;
mod markdown;
mod notes;
mod pieces;
mod preview;
mod report;
mod share;
mod text;

#[cfg(test)]
mod tests;

use std::{cmp::Reverse, io};

use analysis::message::Trackers;
use model::{Commit, Kind, Kinds, Mark, Style, Suspect, fold, visible};

use crate::{findings::Results, store::CommitIndex};

pub use escape::text as markdown_text;
pub use notes::{Addition, ChangelogError, Outcome, add_to_changelog};
pub use pieces::Export;
pub use preview::preview;
pub use report::Report;
pub use share::{link_data, share_data};

/// A commit with its secrets masked, and all that an export says about it.
pub struct Row<'a> {
    /// A number that no other row has.
    pub number: u32,
    pub commit: Commit<'a>,
    /// Each tag is in the spelling that the loaded commits use most.
    pub tags: Vec<&'a str>,
    /// `Starred` and `Reviewed` are set only by the user's own marks, and not by a sender's.
    pub kinds: Kinds,
    pub sources: Vec<&'a str>,
    pub trackers: Trackers<'a>,
    pub note: Option<String>,
    /// What came in someone's link, and hasn't been kept.
    pub sent: Mark,
    /// Only while there is a ranking.
    pub suspect: Option<Suspect>,
    /// The indexes of the failures that `suspect` is about, where the rows may differ in that.
    pub failures: Option<&'a [usize]>,
    /// The names of the run's jobs, which its reasons refer to by index.
    pub jobs: &'a [String],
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
pub struct Writer {
    format: Box<dyn Format>,
    preface: String,
}

impl Writer {
    /// `colour` applies only to plain text.
    pub fn new(style: Style, colour: bool) -> Self {
        let format: Box<dyn Format> = match style {
            Style::Text => Box::new(text::Text { colour }),
            Style::Jsonl => Box::<jsonl::JsonLines>::default(),
            Style::Markdown => Box::<markdown::Markdown>::default(),
            Style::Notes => Box::<notes::Notes>::default(),
            Style::Csv => Box::new(csv::Csv::new(csv::Dialect::Unix)),
            Style::Spreadsheet => Box::new(csv::Csv::new(csv::Dialect::Spreadsheet)),
        };
        Self {
            format,
            preface: String::new(),
        }
    }

    /// A writer for these rows. The Markdown styles start by saying if commits are missing.
    fn for_rows(results: Results, rows: &[CommitIndex], style: Style, colour: bool) -> Self {
        match style {
            Style::Notes => Self {
                format: Box::new(notes::Notes::new(notes::plan(results, rows))),
                preface: preface(results),
            },
            Style::Markdown => Self {
                preface: preface(results),
                ..Self::new(style, colour)
            },
            _ => Self::new(style, colour),
        }
    }

    pub fn row(&mut self, row: &Row, out: &mut dyn io::Write) -> io::Result<()> {
        self.format.row(row, out)
    }

    /// Writes whatever was held back, which for Markdown is everything.
    pub fn finish(self, out: &mut dyn io::Write) -> io::Result<()> {
        out.write_all(self.preface.as_bytes())?;
        self.format.finish(out)
    }
}

/// Writes the rows without a pause.
pub fn write_rows(
    results: Results,
    rows: &[CommitIndex],
    style: Style,
    colour: bool,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let mut writer = Writer::for_rows(results, rows, style, colour);
    for &row in rows {
        writer.row(&Row::new(results, row), out)?;
    }
    writer.finish(out)
}

/// Writes at most `count` matches as JSON Lines, the likeliest first. If the failures have several
/// causes, a commit is given for the one that it is likeliest to be.
pub fn write_ranked(results: Results, count: usize, out: &mut dyn io::Write) -> io::Result<()> {
    let blames = results.suspects.blames(results.store);
    let likeliest = |row| {
        blames
            .iter()
            .min_by_key(|blame| Reverse(blame.chance(row).to_bits()))
    };
    let mut rows = results.matches_among(&results.likeliest_first());
    if blames.len() > 1 {
        rows.sort_by_cached_key(|&row| Reverse(likeliest(row).map(|it| it.chance(row).to_bits())));
    }
    let mut writer = Writer::new(Style::Jsonl, false);
    for row in rows.into_iter().take(count) {
        let blame = likeliest(row);
        let ranked = Row {
            suspect: Some(blame.and_then(|it| it.suspect(row)).unwrap_or_default()),
            failures: blame.map(|it| it.failures),
            ..Row::new(results, row)
        };
        writer.row(&ranked, out)?;
    }
    writer.finish(out)
}

impl<'a> Row<'a> {
    /// Every export and report gets its commits from here, and so gets them masked.
    fn new(results: Results<'a>, row: CommitIndex) -> Self {
        let entry = results.store.entry(row);
        let commit = entry.commit().masked();
        let name = |tag| results.timeline.palette.name(results.store, tag);
        let mut tags: Vec<_> = entry.tags().map(name).collect();
        if commit.subject() != entry.subject() {
            let subject = fold(commit.subject());
            tags.retain(|tag| subject.contains(&fold(tag)));
        }
        let [own, sent] = [results.marks.own_on(row), results.marks.sent_on(row)].map(Mark::masked);
        let mut kinds = results.timeline.kinds[row.index()];
        Kind::Starred.set_in(&mut kinds, own.starred);
        Kind::Reviewed.set_in(&mut kinds, own.reviewed);
        Self {
            number: row.0,
            commit,
            tags,
            kinds,
            sources: results.timeline.file_names(entry),
            trackers: entry.trackers(results.view),
            note: Some(own.note).filter(|note| !note.is_empty()),
            sent,
            suspect: results.suspects.suspect(row),
            failures: None,
            jobs: results.diagnosis.map_or(&[], |it| &it.job_names),
        }
    }

    pub fn short_id(&self) -> Option<String> {
        let id = self.commit.id.as_ref()?;
        Some(id.chars().take(10).collect())
    }

    /// Each note, under a label that says whose it is.
    pub fn notes(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let own = self.note.as_deref().unwrap_or_default();
        let both = [("Note", own), ("Sender's note", &self.sent.note)];
        both.into_iter().filter(|(_, note)| !note.is_empty())
    }

    /// The notes as items under this commit's own, each on a new line.
    pub fn markdown_notes(&self, indent: &str) -> String {
        let item = |(label, note)| format!("\n{indent}- {label}: {}", escape::text(note));
        self.notes().map(item).collect()
    }

    /// `starred` and `reviewed`, where the sender's mark says so.
    fn sent_words(&self) -> impl Iterator<Item = &'static str> {
        let both = [
            (self.sent.starred, Kind::Starred),
            (self.sent.reviewed, Kind::Reviewed),
        ];
        both.into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, kind)| kind.word())
    }

    /// The `is:` words that hold for the commit.
    fn is(&self) -> Vec<&'static str> {
        self.kinds.iter().map(|kind| kind.word()).collect()
    }
}

/// Markdown that says why commits are missing from what follows.
fn preface(results: Results) -> String {
    let missing = results.what_is_missing();
    let paragraph = |reason: &String| format!("_{}_\n\n", escape::text(reason));
    missing.iter().map(paragraph).collect()
}

pub fn one_line(text: &str) -> String {
    visible(text).replace(['\n', '\t'], " ")
}
