//! What ties a paragraph to those above it: shared words, a repeated opening, an open code fence.

use memchr::memmem::Finder;

use super::tokens::{Token, mix, shape};

const SLOTS: usize = 1 << 12;
/// A fence that stays open for more paragraphs than this is taken for a typing mistake.
const LONGEST_FENCE: usize = 16;

/// Remembers which paragraph last held each hash. A newer hash may evict an older one.
pub struct Recent {
    slots: Box<[(u32, u32); SLOTS]>,
    paragraph: u32,
}

/// Counts by where a thing was last seen: one paragraph above, two, three to six, further or never,
/// and earlier in the same paragraph.
pub type ByDistance = [u32; 5];
/// The index in [`ByDistance`] of what was seen far above, or never.
pub const UNSEEN: usize = 3;

/// What a paragraph has in common with those above it.
#[derive(Default)]
pub struct Shared {
    /// Words that are not plain English: identifiers, acronyms and numbers.
    pub names: ByDistance,
    /// The stems of words, and of the parts of identifiers.
    pub stems: ByDistance,
    pub word_pairs: ByDistance,
}

impl Recent {
    pub fn new() -> Self {
        Self {
            slots: Box::new([(0, 0); SLOTS]),
            paragraph: 0,
        }
    }

    pub fn next_paragraph(&mut self) {
        self.paragraph = self.paragraph.wrapping_add(1);
    }

    /// Notes the hash, and says how many paragraphs ago it was last noted.
    pub fn distance(&mut self, hash: u32) -> u32 {
        let slot = &mut self.slots[(hash >> 20) as usize];
        let (held, paragraph) = std::mem::replace(slot, (hash, self.paragraph));
        if held == hash {
            self.paragraph.wrapping_sub(paragraph)
        } else {
            u32::MAX
        }
    }

    /// Counts what the tokens share with earlier paragraphs. It also calls `on_repeat` with each word that the paragraph just above has too.
    pub fn shared(
        &mut self,
        text: &[u8],
        tokens: &[Token],
        mut on_repeat: impl FnMut(&Token),
    ) -> Shared {
        let mut shared = Shared::default();
        let mut previous = 0;
        for token in tokens.iter().filter(|token| token.is_word()) {
            shared.word_pairs[self.place(mix(previous, token.hash))] += 1;
            previous = token.hash;
            let place = self.place(token.hash);
            if place == 0 {
                on_repeat(token);
            }
            shared.names[place] += u32::from(!token.is_plain() && token.len > 1);
            let mut note_stem = |part| {
                if let Some(stem) = stem(part) {
                    shared.stems[self.place(mix(2, stem))] += 1;
                }
            };
            if token.shape == shape::IDENTIFIER {
                token.text(text).chunk_by(is_one_part).for_each(note_stem);
            } else {
                note_stem(token.text(text));
            }
        }
        shared
    }

    fn place(&mut self, hash: u32) -> usize {
        [4, 0, 1, 2, 2, 2, 2, UNSEEN][self.distance(hash).min(7) as usize]
    }
}

fn is_one_part(left: &u8, right: &u8) -> bool {
    *left != b'_' && *right != b'_' && !(left.is_ascii_lowercase() && right.is_ascii_uppercase())
}

/// A word's first four letters, unless they say nothing of its topic.
fn stem(word: &[u8]) -> Option<u32> {
    const EVERYDAY: [[u8; 4]; 16] = [
        *b"the ", *b"this", *b"for ", *b"and ", *b"that", *b"with", *b"when", *b"not ", *b"from",
        *b"are ", *b"was ", *b"add ", *b"fix ", *b"use ", *b"test", *b"remo",
    ];
    let letters = [
        *word.first()?,
        *word.get(1)?,
        *word.get(2)?,
        *word.get(3).unwrap_or(&b' '),
    ];
    let lower_case = u32::from_le_bytes(letters) | 0x2020_2020;
    (!EVERYDAY.map(u32::from_le_bytes).contains(&lower_case)).then_some(lower_case)
}

/// Whether each paragraph begins between a code fence and its end.
pub fn fenced(paragraphs: &[&str]) -> Vec<bool> {
    let fence = Finder::new("```");
    let mut fenced = vec![false; paragraphs.len()];
    let mut open = None;
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let text = paragraph.as_bytes();
        for at in fence.find_iter(text) {
            let starts_line = at == 0 || text[at - 1] == b'\n';
            let names_language = text.get(at + 3).is_some_and(u8::is_ascii_alphabetic);
            match open.take() {
                Some(from) if index - from <= LONGEST_FENCE && !(starts_line && names_language) => {
                    fenced[from + 1..=index].fill(true);
                }
                _ => open = Some(index),
            }
        }
    }
    fenced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_fence_that_is_closed_counts() {
        let paragraphs = ["```\nslip", "a", "```c\nb", "c", "d\n```", "```e```", "f"];
        assert_eq!(
            fenced(&paragraphs),
            [false, false, false, true, true, false, false]
        );
    }
}
