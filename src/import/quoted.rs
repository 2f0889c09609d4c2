//! A list that a mail or a comment quotes, with `>` before every line.

use super::head::Head;
use super::output::Output;
use super::parser::{Opened, Parser};
use crate::model::Problem;

/// The most lines of a mail's own text above the quotation.
const INTRODUCTION_LINES: usize = 12;

/// The marks that a quotation's lines start with.
#[derive(Clone, Copy)]
pub struct Quotation {
    depth: usize,
    /// Where the first quoted line starts in the file.
    start: usize,
}

impl Quotation {
    pub fn find(head: &Head) -> Option<Self> {
        let is_quoted = |line: &str| line.starts_with('>');
        let first = head.texts(0).take(INTRODUCTION_LINES).position(is_quoted)?;
        let quoted = head.texts(first).filter(|line| is_quoted(line)).count();
        // `git log --left-right` starts its lines with `<` and `>`.
        let has_sides = head.texts(0).any(|line| line.starts_with("< "));
        let depth_of = |line: &str| {
            line.chars()
                .take_while(|letter| "> ".contains(*letter))
                .take(20)
                .filter(|&letter| letter == '>')
                .count()
        };
        let depth = head
            .texts(first)
            .filter(|line| is_quoted(line))
            .map(depth_of)
            .min()?;
        (quoted * 3 > head.lines.len() * 2 && !has_sides && head.heading.is_none()).then(|| Self {
            depth,
            start: head.offset(first),
        })
    }

    /// The quoted text of a file's start.
    pub fn text(self, head: &Head) -> String {
        head.text[self.start..]
            .split_inclusive('\n')
            .map(|line| self.unquote(line).unwrap_or("\n"))
            .collect()
    }

    fn unquote(self, line: &str) -> Option<&str> {
        // Further down, a log under `--left-right` may get to its other side.
        if line.starts_with("< ") {
            return Some(line);
        }
        (0..self.depth).try_fold(line, |line, _| {
            let rest = line.strip_prefix('>')?;
            Some(rest.strip_prefix([' ', '\u{a0}']).unwrap_or(rest))
        })
    }

    /// `inner` is what a format made of `text`.
    pub fn around(self, inner: Opened, head: &Head, text: &str) -> Opened {
        let title_lines = text[..inner.start].matches('\n').count();
        let title: usize = head.text[self.start..]
            .split_inclusive('\n')
            .take(title_lines)
            .map(str::len)
            .sum();
        let parser = Unquoting {
            quotation: self,
            inner: inner.parser,
            partial: String::new(),
        };
        Opened {
            start: self.start + title,
            order: inner.order,
            parser: Box::new(parser),
        }
    }
}

struct Unquoting {
    quotation: Quotation,
    inner: Box<dyn Parser>,
    partial: String,
}

impl Unquoting {
    fn give_line(&mut self, out: &mut Output) -> Result<(), Problem> {
        let line = std::mem::take(&mut self.partial);
        let text = self.quotation.unquote(&line);
        if text.is_none() && !line.trim().is_empty() {
            out.inform("Only the quoted lines were read.");
        }
        self.inner.push(text.unwrap_or("\n"), out)
    }
}

impl Parser for Unquoting {
    fn push(&mut self, text: &str, out: &mut Output) -> Result<(), Problem> {
        for piece in text.split_inclusive('\n') {
            self.partial.push_str(piece);
            if piece.ends_with('\n') {
                self.give_line(out)?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, out: &mut Output) -> Result<(), Problem> {
        if !self.partial.is_empty() {
            self.give_line(out)?;
        }
        self.inner.finish(out)
    }
}
