//! Describes each paragraph by about a hundred hashed features, and by a few yes-or-no traits.
//! After any change here, even to a feature's name, the model must be trained again.

use super::{
    conventions::Traits,
    paragraph::{Paragraph, TokenBuffers, first, last, nth},
    surroundings::{self, Recent, Shared, UNSEEN},
    tokens::{self, Token, mix, outline, shape},
};

/// Calls `visit` with the features and traits of each paragraph, in order.
pub fn for_each(paragraphs: &[&str], mut visit: impl FnMut(&[u32], Traits)) {
    let mut features = Features(Vec::new());
    let mut recent = Recent::new();
    let mut buffers = TokenBuffers::new();
    for (text, fenced) in paragraphs.iter().zip(surroundings::fenced(paragraphs)) {
        let paragraph = Paragraph::read(text.as_bytes(), &mut buffers);
        let traits = paragraph.traits();
        features.0.clear();
        features.add("traits", [traits.bits()]);
        features.add("fenced", [fenced.into()]);
        features.add_layout(&paragraph);
        features.add_opening(&paragraph);
        features.add_ending(&paragraph);
        features.add_words(&paragraph);
        recent.next_paragraph();
        features.add_shared_words(&paragraph, &mut recent);
        features.add_repeated_opening(&paragraph, &mut recent);
        visit(&features.0, traits);
    }
}

/// Rounds a number to a bucket: exact up to 3, then two buckets for each doubling.
fn magnitude(number: usize) -> u32 {
    let number = number.min(2048) as u32;
    match number.checked_ilog2() {
        Some(log @ 2..) => 2 * log + (number >> (log - 1) & 1),
        _ => number,
    }
}

struct Features(Vec<u32>);

impl Features {
    // When this is inlined, the name is hashed at compile time.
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
        self.add("lead", [lead.word()]);
        self.add("lead in place", [lead.word(), labelled, single]);
        self.add(
            "lead shape",
            [lead.shape.into(), labelled, opening.shape.into()],
        );
        self.add("lead stem", [paragraph.prefix(lead, 3), labelled]);
        self.add(
            "lead suffix",
            [paragraph.suffix(lead, 2), lead.shape.into()],
        );
        self.add(
            "lead last",
            [paragraph.suffix(lead, 1), lead.shape.into(), labelled],
        );
        self.add("second", [second.word()]);
        self.add("second suffix", [paragraph.suffix(second, 2)]);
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
        let is_short = paragraph.lines <= 2;
        // A paragraph of many lines is seldom a subject, and its many words would outweigh the other features.
        let words = first(paragraph.head, if is_short { 32 } else { 12 });
        for token in words {
            self.add("word", [token.word()]);
        }
        let word_or_shape = |token: Token| {
            if token.is_plain() {
                token.hash
            } else {
                token.shape.into()
            }
        };
        for pair in first(words, 16).windows(2) {
            self.add("pair", [word_or_shape(pair[0]), word_or_shape(pair[1])]);
        }
        // Endings hint at the grammar of words that the model has never seen.
        for place in (0..8).filter(|_| is_short) {
            let token = paragraph.lead(place);
            if token.shape == shape::LOWER {
                self.add(
                    "suffix",
                    [
                        paragraph.suffix(token, 2),
                        place.min(4) as u32,
                        (token.len > 3).into(),
                    ],
                );
            }
        }
    }

    fn add_shared_words(&mut self, paragraph: &Paragraph, recent: &mut Recent) {
        let single = u32::from(paragraph.lines == 1);
        let mut repeats = 0;
        let Shared {
            names,
            stems,
            word_pairs,
        } = recent.shared(paragraph.text, paragraph.head, |token| {
            repeats += 1;
            if repeats <= 8 {
                self.add("echo", [token.word()]);
                self.add(
                    "echo shape",
                    [token.shape.into(), magnitude(token.len.into())],
                );
            }
        });
        for place in 0..UNSEEN {
            self.add("shared names", [place as u32, names[place].min(4), single]);
            self.add("shared stems", [place as u32, stems[place].min(7), single]);
            self.add(
                "shared pairs",
                [place as u32, word_pairs[place].min(6), single],
            );
        }
        let distinct: u32 = stems[..=UNSEEN].iter().sum();
        let eighths = |count: u32| (count * 8).div_ceil(distinct.max(1));
        self.add("names kept", [names[0].min(3), names[UNSEEN].min(3)]);
        self.add(
            "stems kept",
            [eighths(stems[0]), magnitude(distinct as usize) / 2],
        );
        self.add(
            "stems new",
            [eighths(stems[UNSEEN]), magnitude(distinct as usize) / 2],
        );
    }

    fn add_repeated_opening(&mut self, paragraph: &Paragraph, recent: &mut Recent) {
        let single = u32::from(paragraph.lines == 1);
        let labelled = u32::from(paragraph.label_tokens > 0);
        let mut distance = |name: &str, kind: u32, hash: u32| {
            let hash = mix(mix(tokens::hash(name.as_bytes()), kind), hash);
            magnitude(recent.distance(hash).min(32) as usize)
        };
        let opening = first(paragraph.head, 3);
        let word = paragraph.head.iter().find(|token| token.is_word());
        let word = distance("word", single, word.map_or(0, Token::word));
        let outline = distance("outline", single, outline(opening));
        let lead = distance("lead", 0, paragraph.prefix(paragraph.lead(0), 3));
        let three = distance("three", 0, opening.iter().map(Token::word).fold(0, mix));
        self.add("same word", [word, single, labelled]);
        self.add("same outline", [outline, nth(opening, 0).is_word().into()]);
        self.add("same lead", [lead.min(5), single, labelled]);
        self.add("same three", [three.min(5), single]);
    }
}
