//! A list's text to its commits. `formats` tells which format a list is in, and a `ListReader` then
//! runs that format's parser.

mod dates;
mod drawing;
mod entry;
mod fields;
pub mod formats;
mod github_notes;
mod head;
mod margin;
pub mod not_a_list;
mod output;
mod paragraphs;
mod parser;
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

use model::{Commit, Problem};

use crate::intake::{List, Start, read_list};
use output::{Evidence, Output, Tally};
use parser::Parser;

pub use head::Head;
pub use json::FETCHED_KEY;
pub use not_a_list::OtherText;
pub use output::{Format, Summary};
pub use parser::Opened;

/// Takes a list's text in pieces, from where its format has said that it starts.
pub struct ListReader {
    parser: Box<dyn Parser>,
    tally: Tally,
    lines_end_in_cr: bool,
}

impl ListReader {
    pub fn new(format: Format, opened: Opened, start: &Start, most_commits: usize) -> Self {
        let above = &start.text[..opened.start];
        Self {
            parser: opened.parser,
            tally: Tally::new(format, opened.order, above, most_commits),
            lines_end_in_cr: start.lines_end_in_cr,
        }
    }

    /// `None` before the first commit, since in JSON only that tells the format.
    pub fn format(&self) -> Option<Format> {
        (self.tally.count > 0).then_some(self.tally.format)
    }

    pub fn push(&mut self, text: &str, sink: &mut dyn FnMut(&Commit)) -> Result<(), Problem> {
        let out = &mut Output::new(&mut self.tally, sink);
        let reading = match self.lines_end_in_cr {
            true => self.parser.push(&text.replace('\r', "\n"), out),
            false => self.parser.push(text, out),
        };
        self.tally.check_limit().and(reading)
    }

    pub fn finish(mut self, sink: &mut dyn FnMut(&Commit)) -> Result<Summary, Problem> {
        let out = &mut Output::new(&mut self.tally, sink);
        let ending = self.parser.finish(out);
        out.end_drawing();
        self.tally.check_limit().and(ending)?;
        Ok(self.tally.into_summary())
    }
}

/// A paste can carry both HTML and plain text. Says whether the HTML is the better one to read.
pub fn html_gives_more(html: &str, text: &str) -> bool {
    worth(html).is_some_and(|html| Some(html) > worth(text))
}

/// How much a text says. The fields are compared in this order.
#[derive(PartialEq, PartialOrd)]
struct Worth {
    commits: usize,
    facts: usize,
    message_bytes: usize,
}

fn worth(text: &str) -> Option<Worth> {
    let List { commits, summary } = read_list(text.as_bytes()).ok()?;
    let facts = |commit: &Commit| {
        commit.id.as_ref().map_or(0, |id| id.len())
            + usize::from(commit.author.is_some())
            + usize::from(commit.date.is_some())
            + usize::from(commit.repository.is_some())
            + commit.paths.len()
    };
    let worth = Worth {
        commits: commits.len(),
        facts: commits.iter().map(facts).sum(),
        message_bytes: commits.iter().map(|commit| commit.message.len()).sum(),
    };
    // Any few lines can pass for subjects, so they count only in a format that is known for sure.
    let is_sure = worth.commits > 0 && summary.format.evidence == Evidence::Structure;
    (worth.facts > 0 || is_sure).then_some(worth)
}
