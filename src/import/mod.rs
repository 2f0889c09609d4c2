//! Bytes to commits. `Decoder` makes text of a file, and `Reader` tells its format by content and
//! reads it. Both take their input in pieces, and neither result depends on where those are cut.

mod dates;
mod decode;
mod fields;
mod formats;
mod head;
mod output;
mod paragraphs;
mod parser;

mod bare_messages;
mod changes_text;
mod git;
mod jenkins;
mod json;
mod mbox;
mod subversion;

#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use decode::Decoder;

use crate::model::{Commit, Direction, Problem};
use head::Head;
use output::{Output, Tally};
use parser::Parser;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// For people: "git log", "GitHub JSON".
    pub name: &'static str,
    /// The text has no separators, so a model decides where its commits start.
    pub guesses_boundaries: bool,
}

#[derive(Debug, PartialEq)]
pub struct Summary {
    pub format: Format,
    /// Of the order in which the commits came out.
    pub direction: Direction,
    pub problems: Vec<Problem>,
}

/// Text to commits. After an `Err`, the commits that came out are to be thrown away.
#[derive(Default)]
pub struct Reader {
    /// The text so far, until there is enough of it to tell the format.
    head: String,
    reading: Option<Reading>,
}

impl Reader {
    pub fn push(&mut self, text: &str, sink: &mut dyn FnMut(&Commit)) -> Result<(), Problem> {
        if let Some(reading) = &mut self.reading {
            return reading.push(text, sink);
        }
        let room = Head::SIZE - self.head.len();
        if text.len() <= room {
            self.head.push_str(text);
            return Ok(());
        }
        let cut = (0..=room).rfind(|&at| text.is_char_boundary(at));
        let (head, rest) = text.split_at(cut.unwrap_or(0));
        self.head.push_str(head);
        let reading = Reading::open(&std::mem::take(&mut self.head), false, sink)?;
        self.reading.insert(reading).push(rest, sink)
    }

    /// `None` until the format is known, which is no later than the first commit.
    pub fn format(&self) -> Option<Format> {
        let tally = &self.reading.as_ref()?.tally;
        (tally.count > 0).then_some(tally.format)
    }

    pub fn finish(self, sink: &mut dyn FnMut(&Commit)) -> Result<Summary, Problem> {
        let Reading {
            parser, mut tally, ..
        } = match self.reading {
            Some(reading) => reading,
            None => Reading::open(&self.head, true, sink)?,
        };
        parser.finish(&mut Output::new(&mut tally, sink))?;
        Ok(tally.into_summary())
    }
}

/// A file whose format is known.
struct Reading {
    parser: Box<dyn Parser>,
    tally: Tally,
    lines_end_in_cr: bool,
}

impl Reading {
    fn open(text: &str, whole: bool, sink: &mut dyn FnMut(&Commit)) -> Result<Self, Problem> {
        let lines_end_in_cr = !text.trim_end().contains('\n') && text.trim_end().contains('\r');
        let text = with_line_feeds(text, lines_end_in_cr);
        let (format, opened) = formats::open(&Head::new(&text, whole));
        let (above, text) = text.split_at(opened.start);
        let mut reading = Self {
            parser: opened.parser,
            tally: Tally::new(format, opened.order, above),
            lines_end_in_cr,
        };
        reading.push(text, sink)?;
        Ok(reading)
    }

    fn push(&mut self, text: &str, sink: &mut dyn FnMut(&Commit)) -> Result<(), Problem> {
        let text = with_line_feeds(text, self.lines_end_in_cr);
        self.parser
            .push(&text, &mut Output::new(&mut self.tally, sink))
    }
}

fn with_line_feeds(text: &str, lines_end_in_cr: bool) -> Cow<'_, str> {
    if lines_end_in_cr {
        text.replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// For a paste that carries both: does the HTML give more than the text?
pub fn html_gives_more(html: &str, text: &str) -> bool {
    worth(html).is_some_and(|html| Some(html) > worth(text))
}

/// How many commits a text gives for sure, then how many facts about them, then how much message.
fn worth(text: &str) -> Option<(usize, usize, usize)> {
    let (mut commits, mut facts, mut letters) = (0, 0, 0);
    let mut count = |commit: &Commit| {
        commits += 1;
        facts += commit.id.as_ref().map_or(0, |id| id.len())
            + usize::from(commit.author.is_some())
            + usize::from(commit.date.is_some())
            + usize::from(commit.repository.is_some())
            + commit.paths.len();
        letters += commit.message.len();
    };
    let mut reader = Reader::default();
    reader.push(text, &mut count).ok()?;
    let summary = reader.finish(&mut count).ok()?;
    (commits > 0 && !summary.format.guesses_boundaries).then_some((commits, facts, letters))
}
