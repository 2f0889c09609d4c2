//! What a format implements: a parser of pieces of text, of lines, or of a whole file.

use model::{Problem, command::LOG};

use super::output::{Order, Output};

/// The most text that is held at once for a format that can't be read as it arrives.
pub const HELD_LIMIT: usize = 256 << 20;

pub trait Parser {
    fn push(&mut self, text: &str, out: &mut Output) -> Result<(), Problem>;
    fn finish(self: Box<Self>, out: &mut Output) -> Result<(), Problem>;
}

/// What a format returns for a file that it knows: where to start, and what reads from there.
pub struct Opened {
    /// The bytes before this are a title, a menu or a prompt, which the parser never sees.
    pub start: usize,
    pub order: Order,
    pub parser: Box<dyn Parser>,
}

impl Opened {
    /// `start` is the offset in the file of the first line that `parser` is to get.
    pub fn by_line(start: usize, order: Order, parser: impl LineParser + 'static) -> Self {
        let partial = String::new();
        Self {
            start,
            order,
            parser: Box::new(ByLine { parser, partial }),
        }
    }

    /// For a format that can't be read as it arrives: `read` gets all its text at once.
    pub fn whole(start: usize, order: Order, read: ReadWhole) -> Self {
        let text = String::new();
        Self {
            start,
            order,
            parser: Box::new(Whole { read, text }),
        }
    }
}

pub trait LineParser: Sized {
    /// The line comes without its `\n`, but with any other trailing white space.
    fn line(&mut self, line: &str, out: &mut Output);
    /// `open_line`: the last line had no line break.
    fn end(self, _open_line: bool, _out: &mut Output) -> Result<(), Problem> {
        Ok(())
    }
}

struct ByLine<P> {
    parser: P,
    partial: String,
}

impl<P: LineParser> ByLine<P> {
    fn give(parser: &mut P, line: &str, out: &mut Output) {
        // Files that were joined end to end have byte-order marks in the middle.
        parser.line(line.strip_prefix('\u{feff}').unwrap_or(line), out);
        out.tally.line += 1;
    }
}

impl<P: LineParser> Parser for ByLine<P> {
    fn push(&mut self, text: &str, out: &mut Output) -> Result<(), Problem> {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
            if self.partial.is_empty() {
                Self::give(&mut self.parser, &text[start..end], out);
            } else {
                self.partial.push_str(&text[start..end]);
                Self::give(&mut self.parser, &self.partial, out);
                self.partial.clear();
            }
            start = end + 1;
        }
        self.partial.push_str(&text[start..]);
        Ok(())
    }

    fn finish(mut self: Box<Self>, out: &mut Output) -> Result<(), Problem> {
        if !self.partial.is_empty() {
            Self::give(&mut self.parser, &self.partial, out);
        }
        out.tally.line -= 1;
        self.parser.end(!self.partial.trim().is_empty(), out)
    }
}

pub type ReadWhole = fn(&str, &mut Output) -> Result<(), Problem>;

struct Whole {
    read: ReadWhole,
    text: String,
}

impl Parser for Whole {
    fn push(&mut self, text: &str, out: &mut Output) -> Result<(), Problem> {
        if self.text.len() + text.len() > HELD_LIMIT {
            return Err(too_large(out.tally.format.name));
        }
        self.text.push_str(text);
        Ok(())
    }

    fn finish(self: Box<Self>, out: &mut Output) -> Result<(), Problem> {
        (self.read)(&self.text, out)
    }
}

pub fn too_large(format: &str) -> Problem {
    Problem::error(format!(
        "This is over {} MB, the limit for {format}. Split it, or use {LOG}, which can be larger.",
        HELD_LIMIT >> 20
    ))
}
