//! Reads a bounded part of a paragraph: how it opens, how it ends, and the widths of its lines.

use memchr::{memchr_iter, memrchr};

use super::{
    conventions::Traits,
    tokens::{Token, hash, shape, tokenise},
};

const HEAD_TOKENS: usize = 48;
const LAST_LINE_TOKENS: usize = 6;
const TAIL_BYTES: usize = 20;
const LINES: usize = 12;

/// Holds one paragraph's tokens. It is reused for the next, so that reading allocates nothing.
pub struct TokenBuffers {
    head: [Token; HEAD_TOKENS],
    tail: [Token; TAIL_BYTES],
    last_line: [Token; LAST_LINE_TOKENS],
}

impl TokenBuffers {
    pub fn new() -> Self {
        Self {
            head: [Token::default(); HEAD_TOKENS],
            tail: [Token::default(); TAIL_BYTES],
            last_line: [Token::default(); LAST_LINE_TOKENS],
        }
    }
}

pub struct Paragraph<'a> {
    pub text: &'a [u8],
    pub first_line: &'a [u8],
    /// The count of lines and the greatest width, both within the first `LINES` lines.
    pub lines: usize,
    pub widest: usize,
    pub head: &'a [Token],
    /// How many tokens of `head` are on the first line.
    pub first_line_tokens: usize,
    /// How many tokens of `head` are labels, such as `[X86]` or `fix(css):`.
    pub label_tokens: usize,
    pub tail: &'a [Token],
    pub last_line: &'a [Token],
}

impl<'a> Paragraph<'a> {
    pub fn read(text: &'a [u8], buffers: &'a mut TokenBuffers) -> Self {
        let (mut first_line, mut lines, mut widest, mut line_start) = (text, 0, 0, 0);
        for end in memchr_iter(b'\n', text).chain([text.len()]).take(LINES) {
            if lines == 0 {
                first_line = &text[..end];
            }
            widest = widest.max(end - line_start);
            line_start = end + 1;
            lines += 1;
        }
        let head = tokenise(text, &mut buffers.head);
        let first_line_tokens =
            head.partition_point(|token| usize::from(token.start) < first_line.len());
        let is_all_read = head
            .last()
            .is_some_and(|last| usize::from(last.start + last.len) == text.len());
        Self {
            text,
            first_line,
            lines,
            widest,
            head,
            first_line_tokens,
            label_tokens: label_tokens(&head[..first_line_tokens]),
            tail: if is_all_read {
                head
            } else {
                tokenise(
                    &text[text.len().saturating_sub(TAIL_BYTES)..],
                    &mut buffers.tail,
                )
            },
            last_line: match memrchr(b'\n', text) {
                Some(at) => tokenise(&text[at + 1..], &mut buffers.last_line),
                None => first(head, LAST_LINE_TOKENS),
            },
        }
    }

    /// The number of lines, where 3 stands for three or more.
    pub fn height(&self) -> u32 {
        self.lines.min(3) as u32
    }

    /// The token at this place after the labels.
    pub fn lead(&self, place: usize) -> Token {
        nth(self.head, self.label_tokens + place)
    }

    pub fn prefix(&self, token: Token, letters: usize) -> u32 {
        hash(first(token.text(self.text), letters))
    }

    pub fn suffix(&self, token: Token, letters: usize) -> u32 {
        hash(last(token.text(self.text), letters))
    }

    fn ends_with(&self, shapes: &[u8]) -> bool {
        let ending = last(self.tail, shapes.len()).iter();
        ending.map(|token| &token.shape).eq(shapes)
    }

    pub fn traits(&self) -> Traits {
        let opening = nth(self.head, 0);
        let lead = self.lead(0);
        let key_end = self.last_line.iter().position(|token| token.shape == b':');
        let is_trailer = key_end.is_some() && nth(self.last_line, 0).shape == shape::CAPITALISED;
        let has_pull_number = self.ends_with(b"(#0)");
        Traits::new([
            self.lines > 1,
            self.text.ends_with(b"."),
            has_pull_number,
            is_trailer && (nth(self.last_line, 1).shape == b'-' || self.label_tokens > 0),
            opening.shape == b'[',
            opening.shape != b'[' && self.label_tokens > 0,
            opening.shape == shape::LOWER,
            opening.shape == shape::CAPITALISED,
            !opening.is_word() && opening.shape != b'[' || opening.shape == shape::FOREIGN,
            first(self.head, 3)
                .iter()
                .any(|token| token.shape == shape::NUMBER),
            lead.shape == shape::LOWER,
            lead.text(self.text).ends_with(b"ed") || lead.text(self.text).ends_with(b"s"),
            self.first_line.len() > 30,
            self.first_line.len() > 55,
            self.first_line.len() > 80,
        ])
    }
}

fn label_tokens(line: &[Token]) -> usize {
    let mut count = 0;
    while nth(line, count).shape == b'[' {
        match line[count..].iter().position(|token| token.shape == b']') {
            Some(end) => count += end + 1,
            None => break,
        }
    }
    let mut spaces = 0;
    for (index, token) in line.iter().enumerate().skip(count).take(12) {
        spaces += usize::from(index > count && token.after_space);
        if spaces > 1 {
            break;
        }
        if token.shape == b':' && nth(line, index + 1).after_space {
            return index + 1;
        }
    }
    count
}

pub fn nth(tokens: &[Token], index: usize) -> Token {
    tokens.get(index).copied().unwrap_or_default()
}

pub fn first<T>(items: &[T], count: usize) -> &[T] {
    &items[..items.len().min(count)]
}

pub fn last<T>(items: &[T], count: usize) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}
