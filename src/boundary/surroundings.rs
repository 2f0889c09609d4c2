//! What ties a paragraph to those above it: shared words, a repeated opening, an open code fence.

use memchr::memmem::Finder;

use super::tokens::{self, Token, mix, shape};

const SLOTS: usize = 1 << 12;
/// A fence that stays open for more paragraphs than this is taken for a slip.
const LONGEST_FENCE: usize = 16;

/// Which paragraph last held a hash. A newer hash may evict an older one.
pub struct Recent {
    slots: Box<[(u32, u32); SLOTS]>,
    paragraph: u32,
}

/// How many of a paragraph's words were last seen one, two, and three to six paragraphs above.
#[derive(Default)]
pub struct Shared {
    pub names: [u32; 3],
    pub words: [u32; 3],
    pub pairs: [u32; 3],
    pub new_names: u32,
    pub new_words: u32,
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

    pub fn shared(&mut self, text: &[u8], tokens: &[Token]) -> Shared {
        const PLACES: [usize; 8] = [4, 0, 1, 2, 2, 2, 2, 3];
        let [mut names, mut words, mut pairs] = [[0; 5]; 3];
        let mut previous = 0;
        for token in tokens.iter().filter(|token| token.is_word()) {
            let mut place = |hash| PLACES[self.distance(hash).min(7) as usize];
            pairs[place(mix(previous, token.hash))] += 1;
            previous = token.hash;
            if matches!(token.shape, shape::LOWER | shape::CAPITALISED) {
                // Five letters stand in for the stem.
                if let Some(word) = Some(token.text(text)).filter(|word| word.len() >= 4) {
                    words[place(tokens::hash(&word[..word.len().min(5)]))] += 1;
                }
            } else if token.len >= 2 {
                names[place(token.hash)] += 1;
            }
        }
        let near = |counts: [u32; 5]| [counts[0], counts[1], counts[2]];
        Shared {
            names: near(names),
            words: near(words),
            pairs: near(pairs),
            new_names: names[3],
            new_words: words[3],
        }
    }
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
