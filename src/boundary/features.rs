//! Describes each paragraph by a few dozen hashed features, and by the traits that habits are made of.
//! Any change here needs a retraining.

use memchr::{memchr_iter, memrchr};

use super::{
    habits::Traits,
    surroundings::{self, Recent},
    tokens::{self, Token, mix, outline, shape, tokenise},
};

const HEAD_TOKENS: usize = 48;
const WORDS: usize = 32;
const WORD_PAIRS: usize = 16;
const LINES: usize = 12;
const TAIL_BYTES: usize = 20;

/// Calls `visit` with the features and traits of each paragraph, in order.
pub fn for_each(paragraphs: &[&str], mut visit: impl FnMut(&[u32], Traits)) {
    let mut features = Features(Vec::new());
    let mut recent = Recent::new();
    let mut room = Room {
        head: [Token::default(); HEAD_TOKENS],
        tail: [Token::default(); TAIL_BYTES],
        last_line: [Token::default(); 6],
    };
    for (text, fenced) in paragraphs.iter().zip(surroundings::fenced(paragraphs)) {
        let paragraph = Paragraph::read(text.as_bytes(), &mut room);
        features.0.clear();
        features.add("fenced", [fenced.into()]);
        features.add_layout(&paragraph);
        features.add_opening(&paragraph);
        features.add_ending(&paragraph);
        features.add_words(&paragraph);
        features.add_echoes(&paragraph, &mut recent);
        visit(&features.0, paragraph.traits());
    }
}

struct Room {
    head: [Token; HEAD_TOKENS],
    tail: [Token; TAIL_BYTES],
    last_line: [Token; 6],
}

struct Paragraph<'a> {
    text: &'a [u8],
    first_line: &'a [u8],
    lines: usize,
    widest: usize,
    head: &'a [Token],
    /// How many tokens of `head` are on the first line.
    first_line_tokens: usize,
    /// How many tokens of `head` are labels, such as `[X86]` or `fix(css):`.
    label_tokens: usize,
    tail: &'a [Token],
    last_line: &'a [Token],
}

impl<'a> Paragraph<'a> {
    fn read(text: &'a [u8], room: &'a mut Room) -> Self {
        let (mut first_line, mut lines, mut widest, mut line_start) = (text, 0, 0, 0);
        for end in memchr_iter(b'\n', text).chain([text.len()]).take(LINES) {
            if lines == 0 {
                first_line = &text[..end];
            }
            widest = widest.max(end - line_start);
            line_start = end + 1;
            lines += 1;
        }
        let head = tokenise(text, &mut room.head);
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
                    &mut room.tail,
                )
            },
            last_line: match memrchr(b'\n', text) {
                Some(at) => tokenise(&text[at + 1..], &mut room.last_line),
                None => first(head, 6),
            },
        }
    }

    /// One line, two, or more.
    fn height(&self) -> u32 {
        self.lines.min(3) as u32
    }

    /// The token at this place after the labels.
    fn lead(&self, place: usize) -> Token {
        nth(self.head, self.label_tokens + place)
    }

    fn ends_with(&self, shapes: &[u8]) -> bool {
        let ending = last(self.tail, shapes.len()).iter();
        ending.map(|token| &token.shape).eq(shapes)
    }

    fn traits(&self) -> Traits {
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

fn nth(tokens: &[Token], index: usize) -> Token {
    tokens.get(index).copied().unwrap_or_default()
}

fn first<T>(items: &[T], count: usize) -> &[T] {
    &items[..items.len().min(count)]
}

fn last<T>(items: &[T], count: usize) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}

/// Exact up to 3, then two steps for each doubling.
fn magnitude(number: usize) -> u32 {
    let number = number.min(2048) as u32;
    match number.checked_ilog2() {
        Some(log @ 2..) => 2 * log + (number >> (log - 1) & 1),
        _ => number,
    }
}

struct Features(Vec<u32>);

impl Features {
    // Inlined, the name's hash is a constant.
    #[inline(always)]
    fn add<const N: usize>(&mut self, name: &str, values: [u32; N]) {
        let hash = values.into_iter().fold(tokens::hash(name.as_bytes()), mix);
        self.0.push(hash);
    }

    fn add_layout(&mut self, paragraph: &Paragraph) {
        let height = paragraph.height();
        let width = paragraph.first_line.len();
        let labelled = u32::from(paragraph.label_tokens > 0);
        self.add("lines", [paragraph.lines as u32]);
        self.add("length", [height, magnitude(paragraph.text.len())]);
        self.add("width", [height, width.min(120).div_ceil(4) as u32]);
        self.add("tokens", [labelled, magnitude(paragraph.head.len())]);
        self.add("traits", [paragraph.traits().bits()]);
        if height > 1 {
            let line_end = paragraph.first_line.last().copied().unwrap_or_default();
            let line_end = if line_end.is_ascii_alphanumeric() {
                0
            } else {
                line_end.into()
            };
            let second_line = &paragraph.head[paragraph.first_line_tokens..];
            let next = nth(second_line, 0);
            let indented = usize::from(next.start) > width + 1;
            // A line that had room for the next word was ended on purpose, as a subject is.
            let room = paragraph
                .widest
                .saturating_sub(width + usize::from(next.len));
            let room = magnitude(room) / 2;
            self.add("widest", [paragraph.widest.min(120).div_ceil(4) as u32]);
            self.add("break", [line_end, next.shape.into(), indented.into()]);
            self.add("room", [room, (line_end == 0).into(), next.shape.into()]);
            self.add(
                "break width",
                [
                    magnitude(width),
                    (line_end == 0).into(),
                    (next.shape == shape::LOWER).into(),
                ],
            );
            self.add("second line", [next.word(), next.shape.into()]);
        }
    }

    fn add_opening(&mut self, paragraph: &Paragraph) {
        let head = paragraph.head;
        let single = u32::from(paragraph.lines == 1);
        let labelled = u32::from(paragraph.label_tokens > 0);
        let opening = nth(head, 0);
        self.add(
            "indent",
            [magnitude(opening.start.into()), opening.shape.into()],
        );
        self.add("opening", [opening.word(), opening.shape.into()]);
        self.add("opening pair", [opening.word(), nth(head, 1).word()]);
        self.add("outline 2", [outline(first(head, 2)), single]);
        self.add("outline 3", [outline(first(head, 3))]);
        self.add("outline 5", [outline(first(head, 5))]);
        let [lead, second, third] = [0, 1, 2].map(|place| paragraph.lead(place));
        let lead_text = lead.text(paragraph.text);
        self.add("lead", [lead.word()]);
        self.add("lead in place", [lead.word(), labelled, single]);
        self.add(
            "lead shape",
            [lead.shape.into(), labelled, opening.shape.into()],
        );
        self.add("lead stem", [tokens::hash(first(lead_text, 3)), labelled]);
        self.add(
            "lead suffix",
            [tokens::hash(last(lead_text, 2)), lead.shape.into()],
        );
        self.add(
            "lead last",
            [
                tokens::hash(last(lead_text, 1)),
                lead.shape.into(),
                labelled,
            ],
        );
        self.add("second", [second.word()]);
        self.add(
            "second suffix",
            [tokens::hash(last(second.text(paragraph.text), 2))],
        );
        self.add("third", [third.word()]);
    }

    fn add_ending(&mut self, paragraph: &Paragraph) {
        let tail = paragraph.tail;
        let end = nth(last(tail, 1), 0);
        let end_word = tail.iter().rfind(|token| token.is_word());
        self.add(
            "end",
            [
                end.shape.into(),
                paragraph.height(),
                (paragraph.label_tokens > 0).into(),
            ],
        );
        self.add(
            "end width",
            [end.shape.into(), magnitude(paragraph.text.len())],
        );
        self.add("end word", [end_word.map_or(0, Token::word)]);
        self.add("end outline 2", [outline(last(tail, 2))]);
        self.add("end outline 4", [outline(last(tail, 4))]);
        self.add(
            "last line",
            [
                nth(paragraph.last_line, 0).word(),
                (paragraph.lines > 1).into(),
            ],
        );
        self.add(
            "last line outline",
            [outline(first(paragraph.last_line, 4))],
        );
    }

    fn add_words(&mut self, paragraph: &Paragraph) {
        // Taller paragraphs are seldom in question, and their later words would only drown the rest.
        let limit = if paragraph.lines > 2 { 12 } else { WORDS };
        let mut previous = 0;
        for (index, token) in first(paragraph.head, limit).iter().enumerate() {
            self.add("word", [token.word()]);
            let is_plain = matches!(token.shape, shape::LOWER | shape::CAPITALISED);
            let word = if is_plain {
                token.hash
            } else {
                token.shape.into()
            };
            if (1..WORD_PAIRS).contains(&index) {
                self.add("pair", [previous, word]);
            }
            previous = word;
        }
    }

    fn add_echoes(&mut self, paragraph: &Paragraph, recent: &mut Recent) {
        recent.next_paragraph();
        let single = u32::from(paragraph.lines == 1);
        let shared = recent.shared(paragraph.text, paragraph.head);
        for place in 0..3 {
            let [names, words, pairs] =
                [shared.names, shared.words, shared.pairs].map(|counts| counts[place]);
            self.add("shared names", [place as u32, names.min(4), single]);
            self.add("shared words", [place as u32, words.min(5), single]);
            self.add("shared pairs", [place as u32, pairs.min(6), single]);
        }
        self.add(
            "names kept",
            [shared.names[0].min(3), shared.new_names.min(3)],
        );
        self.add(
            "words kept",
            [shared.words[0].min(4), magnitude(shared.new_words as usize)],
        );

        let mut distance =
            |kind, hash| magnitude(recent.distance(mix(kind, hash)).min(32) as usize);
        let opening = nth(paragraph.head, 0);
        let labelled = u32::from(paragraph.label_tokens > 0);
        let first_word = paragraph.head.iter().find(|token| token.is_word());
        let same_word = distance(1 + single, first_word.map_or(0, Token::word));
        let same_outline = distance(3 + single, outline(first(paragraph.head, 3)));
        self.add("same first word", [same_word, single, labelled]);
        self.add("same outline", [same_outline, opening.is_word().into()]);
    }
}
