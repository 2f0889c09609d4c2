//! Splits a body into prose, lists, quotations, code and trailers. Commit messages aren't Markdown,
//! so emphasis and HTML are not recognised. Text whose kind is unclear keeps its line breaks.

use std::{collections::HashMap, ops::Range};

use super::{
    lines::{are_wrapped, fence, indent, looks_like_code, marker, starts_diff},
    trailers::Trailer,
    words::{leading, range_in},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// Wrapped text, whose lines may be joined and wrapped again.
    Prose,
    /// Prose whose line breaks and indentation matter.
    Lines,
    /// One list item, from its marker on. It may be reflowed.
    Item,
    /// Quoted lines. The range includes each line's `>`.
    Quote,
    /// Text to show exactly as written. The range leaves out any fence lines.
    Code,
    /// A `Key: value` line. The block's own range covers only the value.
    Trailer { key: Range<usize> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub kind: BlockKind,
    pub range: Range<usize>,
    /// The offset at which the paragraph starts. Only the first block after a blank line has one.
    pub paragraph: Option<usize>,
}

/// Returns the blocks of the body, which is everything after the message's first line.
pub fn blocks(message: &str) -> Vec<Block> {
    let lines: Vec<&str> = message.split('\n').skip(1).map(str::trim_end).collect();
    let mut body = Body {
        message,
        lines: &lines,
        blocks: Vec::new(),
        paragraph: None,
        backticks_never_close: false,
        tildes_never_close: false,
        list_indent: 0,
    };
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        if line.is_empty() {
            at += 1;
            continue;
        }
        if at > 0 && lines[at - 1].is_empty() {
            body.paragraph = Some(range_in(message, line).start);
        }
        at = (body.fenced(at))
            .or_else(|| body.trailer(at))
            .or_else(|| body.quote(at))
            .or_else(|| body.diff(at))
            .or_else(|| body.item(at))
            .or_else(|| body.code(at))
            .unwrap_or_else(|| body.text(at));
    }
    body.blocks
}

/// The parser's state. Each method such as `fenced` or `quote` checks whether its kind of block
/// starts at line `at`. If so, it adds the block and returns the number of the line after it.
struct Body<'a> {
    message: &'a str,
    lines: &'a [&'a str],
    blocks: Vec<Block>,
    paragraph: Option<usize>,
    /// These are set once a search for a closing fence has failed. A later search would fail too,
    /// and repeating it would take quadratic time.
    backticks_never_close: bool,
    tildes_never_close: bool,
    /// The indentation of the current list's markers.
    list_indent: usize,
}

impl<'a> Body<'a> {
    fn line(&self, at: usize) -> &'a str {
        self.lines.get(at).copied().unwrap_or_default()
    }

    /// The first line after `at` that is blank, or not `wanted`.
    fn run_end(&self, at: usize, wanted: impl Fn(usize, &str) -> bool) -> usize {
        let ends = |&at: &usize| self.lines[at].is_empty() || !wanted(at, self.lines[at]);
        (at + 1..self.lines.len())
            .find(ends)
            .unwrap_or(self.lines.len())
    }

    /// Adds the block that runs from the start of `first` to the end of the line before `end`.
    fn push(&mut self, kind: BlockKind, first: &str, end: usize) -> usize {
        let range =
            range_in(self.message, first).start..range_in(self.message, self.lines[end - 1]).end;
        self.blocks.push(Block {
            kind,
            range,
            paragraph: self.paragraph.take(),
        });
        end
    }

    fn follows(&self, kind: impl Fn(&BlockKind) -> bool) -> bool {
        self.blocks.last().is_some_and(|last| kind(&last.kind))
    }

    fn fenced(&mut self, at: usize) -> Option<usize> {
        let marks = fence(self.line(at))?;
        let unclosed = if marks.starts_with('~') {
            &mut self.tildes_never_close
        } else {
            &mut self.backticks_never_close
        };
        if *unclosed {
            return None;
        }
        let is_bare = |line: &str| {
            fence(line).is_some_and(|found| found == line.trim_ascii() && found.starts_with(marks))
        };
        let ends_code = |line: &str| {
            marks.starts_with('`')
                && line
                    .strip_suffix(marks)
                    .is_some_and(|code| !code.contains('`'))
        };
        let Some(close) = (at + 1..self.lines.len())
            .find(|&at| is_bare(self.lines[at]) || ends_code(self.lines[at]))
        else {
            *unclosed = true;
            return None;
        };
        let mut filled = (at + 1..close + usize::from(!is_bare(self.lines[close])))
            .filter(|&at| !self.lines[at].is_empty());
        if let Some(first) = filled.next() {
            let last = filled.next_back().unwrap_or(first);
            self.push(BlockKind::Code, self.lines[first], last + 1);
        }
        Some(close + 1)
    }

    fn trailer(&mut self, at: usize) -> Option<usize> {
        let trailer = Trailer::read(self.line(at))?;
        // A long value continues on the next line if that is indented, or if this one ends in a comma.
        let end = self.run_end(at, |at, line| {
            (indent(line) > 0 || self.lines[at - 1].ends_with(','))
                && Trailer::read(line.trim_start()).is_none()
        });
        let stands_apart = || {
            (self.paragraph.is_some()
                || at == 0
                || self.follows(|kind| matches!(kind, BlockKind::Trailer { .. })))
                && (self.line(end).is_empty() || Trailer::read(self.line(end)).is_some())
        };
        (trailer.certain || stands_apart()).then(|| {
            let key = range_in(self.message, trailer.key);
            self.push(BlockKind::Trailer { key }, trailer.value, end)
        })
    }

    fn quote(&mut self, at: usize) -> Option<usize> {
        is_quoted(self.line(at)).then(|| {
            self.push(
                BlockKind::Quote,
                self.line(at),
                self.run_end(at, |_, line| is_quoted(line)),
            )
        })
    }

    fn diff(&mut self, at: usize) -> Option<usize> {
        let sign = |at| self.line(at).trim_ascii_start().bytes().next();
        let is_change = sign(at) == Some(b'-')
            && sign(at + 1) == Some(b'+')
            && indent(self.line(at)) == indent(self.line(at + 1));
        (starts_diff(self.line(at)) || is_change).then(|| {
            let end = self.run_end(at, |_, line| !interrupts(line));
            self.push(BlockKind::Code, self.line(at), end)
        })
    }

    fn item(&mut self, at: usize) -> Option<usize> {
        let line = self.line(at);
        marker(line)?;
        let depth = indent(line);
        let in_list = self.follows(|kind| *kind == BlockKind::Item);
        if in_list && depth > self.list_indent {
            // A nested list keeps its layout, because only the indentation shows the nesting.
            let end = self.run_end(at, |_, line| {
                indent(line) > self.list_indent && !interrupts(line)
            });
            return Some(self.push(BlockKind::Lines, line, end));
        }
        if depth > 4 || looks_like_code(line.trim_ascii_start().split_once(' ')?.1) && depth > 1 {
            return None;
        }
        self.list_indent = depth;
        let end = self.run_end(at, |at, line| {
            let goes_on = are_wrapped(&self.lines[at - 1..=at])
                || (indent(line) > depth && !self.lines[at - 1].ends_with(':'));
            goes_on && marker(line).is_none() && !interrupts(line) && !looks_like_code(line)
        });
        Some(self.push(BlockKind::Item, line.trim_ascii_start(), end))
    }

    fn code(&mut self, at: usize) -> Option<usize> {
        let line = self.line(at);
        if !is_code(line) {
            return None;
        }
        let end = self.run_end(at, |at, line| {
            // A short line between two lines of code, such as a label, is code too.
            let is_inside = || {
                !line.starts_with(char::is_uppercase)
                    && line.split(' ').count() <= 6
                    && is_code(self.line(at + 1))
            };
            !interrupts(line) && (is_code(line) || indent(line) > 0 || is_inside())
        });
        let lines = &self.lines[at..end];
        let is_more_of_an_item = self.follows(|kind| *kind == BlockKind::Item)
            && lines.len() > 1
            && lines.iter().all(|next| {
                indent(next) == indent(line)
                    && indent(next) <= self.list_indent + 4
                    && !looks_like_code(next)
            })
            && are_wrapped(lines);
        if is_more_of_an_item {
            return Some(self.push(BlockKind::Prose, line.trim_ascii_start(), end));
        }
        // A blank line doesn't end indented code, so this may extend the previous block.
        let range =
            range_in(self.message, line).start..range_in(self.message, self.lines[end - 1]).end;
        if let Some(last) = self.blocks.last_mut()
            && last.kind == BlockKind::Code
            && indent(line) > 0
            && self.message[last.range.end..range.start].trim().is_empty()
        {
            last.range.end = range.end;
            self.paragraph = None;
            return Some(end);
        }
        Some(self.push(BlockKind::Code, line, end))
    }

    fn text(&mut self, at: usize) -> usize {
        // A label such as "Summary:" gets a block of its own. Otherwise its short line would make
        // the text below it look as if it had not been wrapped.
        let is_label = self.lines[at].ends_with(':') && !self.lines[at].contains(' ');
        let end = self.run_end(at, |at, line| {
            // Wrapping can put a dash or a number at the start of a line in mid-sentence, so a
            // marker alone doesn't prove that a list starts.
            let starts_list = marker(line).is_some_and(|marker| {
                matches!(marker, "*" | "•" | "1." | "1)" | "(1)")
                    || self.lines[at - 1].ends_with([':', '.'])
                    || !are_wrapped(&self.lines[at - 1..=at])
                    || self.line(at + 1).trim_ascii_start().starts_with(marker)
            });
            !(is_label
                || starts_list
                || interrupts(line)
                || is_quoted(line)
                || is_code(line)
                || starts_diff(line))
        });
        let kind = if are_wrapped(&self.lines[at..end]) {
            BlockKind::Prose
        } else {
            BlockKind::Lines
        };
        self.push(kind, self.lines[at], end)
    }
}

fn is_quoted(line: &str) -> bool {
    line == ">" || line.starts_with("> ") || line.starts_with(">>")
}

fn is_code(line: &str) -> bool {
    indent(line) >= 2 || looks_like_code(line)
}

/// Whether the line starts a block even with no blank line above it.
fn interrupts(line: &str) -> bool {
    fence(line).is_some_and(|marks| marks.starts_with('`'))
        || Trailer::read(line).is_some_and(|trailer| trailer.certain)
}

/// Finds inline code, which starts and ends with equally long runs of backticks. The ranges include
/// the backticks.
pub fn code_spans(text: &str) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut from = 0;
    while let Some(start) = text[from..].find('`').map(|found| from + found) {
        from = start + leading(&text[start..], |byte| byte == b'`').len();
        runs.push(start..from);
    }
    let mut next_of_length = HashMap::new();
    let mut closers = vec![None; runs.len()];
    for (index, run) in runs.iter().enumerate().rev() {
        closers[index] = next_of_length.insert(run.len(), index);
    }
    let mut spans = Vec::new();
    let mut index = 0;
    while let Some(open) = runs.get(index) {
        let close = closers[index].filter(|&close| {
            if open.len() > 1 {
                return true;
            }
            // A single backtick is not always code. Old messages use it as an opening quotation
            // mark, `like this', and some people type it for an apostrophe.
            let inside = &text[open.end..runs[close].start];
            let word = leading(inside, |byte| !matches!(byte, b' ' | b'\n' | b'\''));
            let is_old_quote = inside[word.len()..].starts_with('\'')
                && !word.is_empty()
                && inside.ends_with([' ', '\n', '(']);
            !(is_old_quote || text[..open.start].ends_with(char::is_alphanumeric))
        });
        spans.extend(close.map(|close| open.start..runs[close].end));
        index = close.unwrap_or(index) + 1;
    }
    spans
}
