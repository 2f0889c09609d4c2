//! Text to commits. `Reader` tells a file's format by its content, and reads it. It takes the text
//! in pieces, and the result doesn't depend on where those are cut.

mod dates;
mod entry;
mod fields;
mod formats;
mod head;
mod margin;
mod not_a_list;
mod output;
mod paragraphs;
mod parser;
mod pattern;
mod record;

mod bare_messages;
mod build_mail;
mod changes_text;
mod git;
mod jenkins;
mod json;
mod jujutsu;
mod layout;
mod mbox;
mod mercurial;
mod perforce;
mod subversion;
mod xml;

#[cfg(test)]
mod tests;

use std::borrow::Cow;

use model::{Commit, Problem};

use crate::boundary;
use head::Head;
use output::{Output, Tally};
use parser::{Opened, Parser};

pub use json::FETCHED_KEY;
pub use output::{Format, MOST_COMMITS, Summary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReadAs {
    /// Its format is told from its content, and what is plainly no list of changes is refused.
    #[default]
    Detected,
    /// The same, but what would be refused by name is read as bare messages.
    DetectedOrMessages,
    /// Bare messages, whatever it looks like.
    Messages,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The reader stops with an error as soon as a file has more commits than this.
    pub most_commits: usize,
    pub read_as: ReadAs,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            most_commits: MOST_COMMITS,
            read_as: ReadAs::default(),
        }
    }
}

/// Text to commits. After an `Err`, the commits that came out are to be thrown away.
pub struct Reader {
    options: Options,
    /// The text so far, until there is enough of it to tell the format.
    head: String,
    reading: Option<Reading>,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Reader {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            head: String::new(),
            reading: None,
        }
    }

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
        let reading = Reading::open(&std::mem::take(&mut self.head), false, self.options, sink)?;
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
            None => Reading::open(&self.head, true, self.options, sink)?,
        };
        let ending = parser.finish(&mut Output::new(&mut tally, sink));
        tally.check_limit().and(ending)?;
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
    fn open(
        text: &str,
        whole: bool,
        options: Options,
        sink: &mut dyn FnMut(&Commit),
    ) -> Result<Self, Problem> {
        let lines_end_in_cr = !text.trim_end().contains('\n') && text.trim_end().contains('\r');
        let text = with_line_feeds(text, lines_end_in_cr);
        let head = Head::new(&text, whole);
        let (format, opened) = open(&head, options.read_as)?;
        if format.guesses_boundaries && !boundary::is_ready() {
            return Err(boundary::missing_weights());
        }
        let (above, text) = text.split_at(opened.start);
        let mut reading = Self {
            parser: opened.parser,
            tally: Tally::new(format, opened.order, above, options.most_commits),
            lines_end_in_cr,
        };
        reading.push(text, sink)?;
        Ok(reading)
    }

    fn push(&mut self, text: &str, sink: &mut dyn FnMut(&Commit)) -> Result<(), Problem> {
        let text = with_line_feeds(text, self.lines_end_in_cr);
        let reading = self
            .parser
            .push(&text, &mut Output::new(&mut self.tally, sink));
        self.tally.check_limit().and(reading)
    }
}

fn open(head: &Head, read_as: ReadAs) -> Result<(Format, Opened), Problem> {
    if read_as != ReadAs::Messages
        && let Some(known) = formats::open(head)
    {
        return Ok(known);
    }
    if read_as == ReadAs::Detected
        && let Some(other) = not_a_list::recognise(head)
    {
        return Err(other.refusal());
    }
    Ok(formats::open_as_messages())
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

/// What a text gives for sure. The fields are in the order in which they count.
#[derive(Default, PartialEq, PartialOrd)]
struct Worth {
    commits: usize,
    facts: usize,
    message_bytes: usize,
}

fn worth(text: &str) -> Option<Worth> {
    let mut worth = Worth::default();
    let mut count = |commit: &Commit| {
        worth.commits += 1;
        worth.facts += commit.id.as_ref().map_or(0, |id| id.len())
            + usize::from(commit.author.is_some())
            + usize::from(commit.date.is_some())
            + usize::from(commit.repository.is_some())
            + commit.paths.len();
        worth.message_bytes += commit.message.len();
    };
    let mut reader = Reader::default();
    reader.push(text, &mut count).ok()?;
    let summary = reader.finish(&mut count).ok()?;
    // Any few lines may pass for bare subjects.
    (worth.facts > 0 || (worth.commits > 0 && summary.format.name.starts_with("Jenkins")))
        .then_some(worth)
}
