//! The words that tie a paragraph to those above it. A body tends to repeat words of its subject.

use super::{
    features::{Features, magnitude},
    tokens::{Token, mix, shape},
};

const SLOTS: usize = 1 << 11;

/// A set of paragraphs as bits: bit 0 is the one being read, bit 1 the one above it, and so on.
type Above = u32;

/// Remembers which recent paragraphs held each hash. A newer hash may evict an older one.
pub struct Recent {
    slots: Box<[Slot; SLOTS]>,
    paragraph: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    paragraph: u32,
    /// Counted from `paragraph`.
    held_by: Above,
}

/// How far above a paragraph the likely subjects are.
pub struct Subjects {
    pub nearest: usize,
    /// The distance to the nearest subject, supposing that the paragraph just above isn't one.
    pub past_neighbour: usize,
}

/// How many of a paragraph's words are in each of the [`Subjects::regions`].
#[derive(Default)]
struct Counts {
    in_region: [u32; 4],
    new: u32,
    all: u32,
}

impl Subjects {
    /// The paragraph just above, the subject, the rest of the commit above, and all before that.
    fn regions(&self) -> [Above; 4] {
        let [nearest, past] = [self.nearest, self.past_neighbour].map(|up| 1 << up.min(30));
        let commit: Above = (past << 1) - 1;
        [0b10, nearest, commit & !0b11, !commit]
    }
}

impl Counts {
    fn add(&mut self, held_by: Above, regions: &[Above; 4]) {
        // A word counts once, however often the paragraph has it.
        if held_by & 1 == 0 {
            for (count, region) in self.in_region.iter_mut().zip(regions) {
                *count += u32::from(held_by & region != 0);
            }
            self.new += u32::from(held_by == 0);
            self.all += 1;
        }
    }
}

impl Recent {
    pub fn new() -> Self {
        Self {
            slots: Box::new([Slot::default(); SLOTS]),
            paragraph: 0,
        }
    }

    /// Notes the hash, and says which paragraphs held it before.
    fn note(&mut self, hash: u32) -> Above {
        let slot = &mut self.slots[hash as usize >> (32 - SLOTS.ilog2())];
        let age = self.paragraph.wrapping_sub(slot.paragraph);
        let held_by = slot.held_by.unbounded_shl(age) * u32::from(slot.hash == hash);
        *slot = Slot {
            hash,
            paragraph: self.paragraph,
            held_by: held_by | 1,
        };
        held_by
    }

    /// Notes a paragraph's words, and describes its ties. Paragraphs must come in order.
    pub fn add_features(
        &mut self,
        index: usize,
        text: &[u8],
        tokens: &[Token],
        subjects: &Subjects,
        features: &mut Features,
    ) {
        self.paragraph = index as u32;
        let regions = subjects.regions();
        let [mut names, mut stems, mut pairs] = [(); 3].map(|()| Counts::default());
        let (mut previous, mut echoes) = (0, 0);
        for token in tokens.iter().filter(|token| token.is_word()) {
            pairs.add(self.note(mix(previous, token.hash)), &regions);
            previous = token.hash;
            if !token.is_plain() && token.len > 1 {
                names.add(self.note(token.hash), &regions);
            }
            let mut note_stem = |part| {
                let Some(stem) = stem(part) else { return };
                let held_by = self.note(mix(2, stem));
                stems.add(held_by, &regions);
                // The model learns which words are too common for an echo to mean anything.
                if held_by & (regions[0] | regions[1]) != 0 && held_by & 1 == 0 && echoes < 8 {
                    echoes += 1;
                    let is_widespread = held_by & regions[3] != 0;
                    features.add("echo", [stem]);
                    features.add("echo shape", [token.shape.into(), is_widespread.into()]);
                }
            };
            if token.shape == shape::IDENTIFIER {
                token
                    .text(text)
                    .chunk_by(is_one_part)
                    .for_each(&mut note_stem);
            } else {
                note_stem(token.text(text));
            }
        }
        let size = magnitude(stems.all as usize) / 2;
        let eighths = |count: u32| (count * 8).div_ceil(stems.all.max(1));
        for (place, region) in (0..regions.len()).zip(0..) {
            features.add("shared names", [region, names.in_region[place].min(3)]);
            features.add(
                "shared stems",
                [region, stems.in_region[place].min(6), size],
            );
            features.add("shared pairs", [region, pairs.in_region[place].min(5)]);
        }
        features.add("names kept", [names.in_region[0].min(3), names.new.min(3)]);
        features.add("stems kept", [eighths(stems.in_region[0]), size]);
        features.add("stems new", [eighths(stems.new), size]);
        features.add("subject above", [subjects.nearest.min(6) as u32]);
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
