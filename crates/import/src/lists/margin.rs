//! A list with something before every line: the `>` of a mail that quotes it, or an indent.

use model::Problem;

use super::{
    fields::NO_BREAK_SPACE,
    head::{Head, is_prompt},
    output::Output,
    parser::{Opened, Parser},
};

/// The most lines of a mail's own text above the quotation.
const INTRODUCTION_LINES: usize = 12;
const SPACES: [char; 3] = [' ', '\t', NO_BREAK_SPACE];

#[derive(Clone, Copy)]
pub struct Margin {
    kind: Marks,
    /// How many marks or spaces each line starts with.
    depth: usize,
    /// Where the first such line starts in the file.
    pub start: usize,
}

#[derive(Clone, Copy)]
enum Marks {
    Quotation,
    Indent,
}

impl Margin {
    pub fn quotation(head: &Head) -> Option<Self> {
        let is_quoted = |line: &&str| line.starts_with('>');
        let first = head
            .texts(0)
            .take(INTRODUCTION_LINES)
            .position(|line| is_quoted(&line))?;
        let quoted = || head.texts(first).filter(is_quoted);
        // `git log --left-right` starts its lines with `<` and `>`.
        let has_sides = head.texts(0).any(|line| line.starts_with("< "));
        let depth_of = |line: &str| {
            let marks = line
                .chars()
                .take_while(|letter| "> ".contains(*letter))
                .take(20);
            marks.filter(|&letter| letter == '>').count()
        };
        let depth = quoted().map(depth_of).min()?;
        let is_bulk = quoted().count() * 3 > head.lines.len() * 2;
        (is_bulk && !has_sides && head.heading.is_none()).then(|| Self {
            kind: Marks::Quotation,
            depth,
            start: head.offset(first),
        })
    }

    /// An indent on every line, as a code block in Markdown has.
    pub fn indent(head: &Head) -> Option<Self> {
        let depth_of = |line: &str| {
            line.chars()
                .take_while(|letter| SPACES.contains(letter))
                .count()
        };
        // Under a subject, an indented list is a message's body.
        let first = head.texts(0).take_while(|line| is_prompt(line)).count();
        let depth = head
            .texts(first)
            .filter(|line| !is_prompt(line))
            .map(depth_of)
            .min()?;
        (depth > 0 && head.heading.is_none()).then(|| Self {
            kind: Marks::Indent,
            depth,
            start: head.offset(first),
        })
    }

    /// A file's start without the margin.
    pub fn text(self, head: &Head) -> String {
        let lines = head.text[self.start..].split_inclusive('\n');
        lines.map(|line| self.strip(line).unwrap_or("\n")).collect()
    }

    /// `None` for a line of a mail that is outside the quotation.
    fn strip(self, line: &str) -> Option<&str> {
        match self.kind {
            Marks::Indent => Some(
                (0..self.depth)
                    .try_fold(line, |line, _| line.strip_prefix(SPACES))
                    .unwrap_or(line),
            ),
            // Further down, a log under `--left-right` may get to its other side.
            Marks::Quotation if line.starts_with("< ") => Some(line),
            Marks::Quotation => (0..self.depth).try_fold(line, |line, _| {
                let rest = line.strip_prefix('>')?;
                Some(rest.strip_prefix([' ', NO_BREAK_SPACE]).unwrap_or(rest))
            }),
        }
    }

    /// Wraps the parser that a format opened for `text`, so that it takes lines that still have the margin.
    pub fn around(self, inner: Opened, head: &Head, text: &str) -> Opened {
        let title_lines = text[..inner.start].matches('\n').count();
        let title = head.text[self.start..]
            .split_inclusive('\n')
            .take(title_lines);
        let parser = WithoutMargin {
            margin: self,
            inner: inner.parser,
            partial: String::new(),
        };
        Opened {
            start: self.start + title.map(str::len).sum::<usize>(),
            order: inner.order,
            parser: Box::new(parser),
        }
    }
}

struct WithoutMargin {
    margin: Margin,
    inner: Box<dyn Parser>,
    /// The line so far.
    partial: String,
}

impl WithoutMargin {
    fn give_line(&mut self, out: &mut Output) -> Result<(), Problem> {
        let line = std::mem::take(&mut self.partial);
        let text = self.margin.strip(&line);
        if text.is_none() && !line.trim().is_empty() {
            out.inform("Only the quoted lines were read.");
        }
        self.inner.push(text.unwrap_or("\n"), out)
    }
}

impl Parser for WithoutMargin {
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
