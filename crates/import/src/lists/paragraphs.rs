//! Text with no separators: cuts it into paragraphs, and asks `boundary` where commits start.

use std::mem::take;

use model::{Commit, Problem};

use super::{fields::plain_spaces, output::Output, parser::LineParser};
use crate::boundary;

/// Long text is decided in windows of this many paragraphs, each from the start of a commit.
const WINDOW: usize = 2000;
/// Very long paragraphs close a window early.
const WINDOW_BYTES: usize = 2 << 20;
/// The last paragraphs of a window lack what follows them, so the next window decides them again.
const OVERLAP: usize = 12;
const GAP: &str = "\n\n";

type Conclude = fn(&mut Output) -> Result<(), Problem>;

pub struct Paragraphs {
    /// From the start of the open commit on, with one blank line between paragraphs.
    text: String,
    window: Vec<Paragraph>,
    /// How much of `text` the last window left behind.
    carried: usize,
    /// The doubtful boundaries that earlier windows found in the commit that isn't finished yet.
    doubts: Vec<u32>,
    in_paragraph: bool,
    lines: u32,
    conclude: Conclude,
}

struct Paragraph {
    start: usize,
    end: usize,
    place: u32,
}

impl Paragraphs {
    /// `conclude` is called after the last commit, to add notices or refuse the file.
    pub fn new(conclude: Conclude) -> Self {
        Self {
            text: String::new(),
            window: Vec::new(),
            carried: 0,
            doubts: Vec::new(),
            in_paragraph: false,
            lines: 0,
            conclude,
        }
    }

    fn add(&mut self, line: &str, out: &mut Output) {
        if line.is_empty() {
            self.in_paragraph = false;
            return;
        }
        if self.in_paragraph {
            self.text.push('\n');
        } else {
            let heavy = self.text.len() - self.carried > WINDOW_BYTES;
            if self.window.len() >= WINDOW || (heavy && self.window.len() > 4 * OVERLAP) {
                self.settle(self.window.len() - OVERLAP, out);
                self.carry_over();
            }
            if !self.text.is_empty() {
                self.text.push_str(GAP);
            }
            let (start, place) = (self.text.len(), out.tally.lines_above + self.lines);
            self.window.push(Paragraph {
                start,
                end: start,
                place,
            });
        }
        self.text.push_str(&plain_spaces(line));
        if let Some(paragraph) = self.window.last_mut() {
            paragraph.end = self.text.len();
        }
        self.in_paragraph = true;
        self.lines += 1;
    }

    /// Decides where commits start among the first `sure` paragraphs, and hands on the finished ones.
    fn settle(&mut self, sure: usize, out: &mut Output) {
        let texts: Vec<&str> = self
            .window
            .iter()
            .map(|part| &self.text[part.start..part.end])
            .collect();
        let decisions = boundary::decide(&texts);
        // A short commit is decided again as a whole. Of a long one only the start is kept as
        // context, so that a message longer than a window takes linear time.
        let last_start = (1..sure)
            .rfind(|&index| decisions[index].starts)
            .unwrap_or(0);
        let again = sure < self.window.len() && sure - last_start <= 2 * OVERLAP;
        let taken = if again { last_start + 1 } else { sure };
        let mut first = 0;
        for (index, decision) in decisions.iter().enumerate().take(taken).skip(1) {
            if decision.starts {
                self.emit(first, self.window[index].start - GAP.len(), out);
                first = index;
            }
            if decision.doubtful {
                self.doubts.push(self.window[index].place);
            }
        }
        self.window.drain(first + 1..taken);
        self.window.drain(..first);
    }

    fn carry_over(&mut self) {
        let done = self.window[0].start;
        self.text.drain(..done);
        self.carried = self.text.len();
        for paragraph in &mut self.window {
            paragraph.start -= done;
            paragraph.end -= done;
        }
    }

    fn emit(&mut self, first: usize, end: usize, out: &mut Output) {
        out.commit(Commit {
            message: self.text[self.window[first].start..end].into(),
            place: self.window[first].place,
            doubts: take(&mut self.doubts),
            ..Commit::default()
        });
    }
}

impl LineParser for Paragraphs {
    fn line(&mut self, line: &str, out: &mut Output) {
        for line in line.trim_end().split('\r') {
            self.add(line.trim_end(), out);
        }
    }

    fn end(mut self, _: bool, out: &mut Output) -> Result<(), Problem> {
        if !self.window.is_empty() {
            self.settle(self.window.len(), out);
            self.emit(0, self.text.len(), out);
        }
        (self.conclude)(out)
    }
}
