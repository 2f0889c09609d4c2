//! Each tag's colour, count and commonest spelling, for a set of files.

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    protocol::Colour,
    store::{CommitIndex, Store},
};

/// Each vector is by tag.
#[derive(Default)]
pub struct Palette {
    pub totals: Vec<u32>,
    spellings: Vec<u32>,
    colours: Vec<Colour>,
}

impl Palette {
    pub fn of(store: &Store, rows: &[CommitIndex]) -> Self {
        let words = &store.words;
        let mut uses = vec![0u32; words.spellings.len()];
        for entry in rows.iter().map(|&row| store.entry(row)) {
            entry
                .block
                .spellings
                .get(entry.index)
                .iter()
                .for_each(|&spelling| uses[spelling as usize] += 1);
        }
        let (mut totals, mut spellings) = (vec![0; words.tags.len()], vec![0; words.tags.len()]);
        for (spelling, &count) in (0..).zip(&uses) {
            let tag = words.tag_of(spelling) as usize;
            totals[tag] += count;
            if count > uses[spellings[tag] as usize] {
                spellings[tag] = spelling;
            }
        }
        let name = |tag: usize| words.tags.get(tag as u32);
        let preferred = |tag| Colour {
            index: (xxh3_64(name(tag).as_bytes()) % Colour::COUNT as u64) as u8,
            leading: false,
        };
        let mut colours: Vec<_> = (0..totals.len()).map(preferred).collect();

        let mut commonest: Vec<_> = (0..totals.len()).filter(|&tag| totals[tag] > 0).collect();
        commonest.sort_by_key(|&tag| (Reverse(totals[tag]), name(tag)));
        commonest.truncate(Colour::COUNT);
        lead(&commonest, &mut colours);
        Self {
            totals,
            spellings,
            colours,
        }
    }

    pub fn colour(&self, tag: u32) -> Colour {
        self.colours[tag as usize]
    }

    pub fn name<'a>(&self, store: &'a Store, tag: u32) -> &'a str {
        store.words.spellings.get(self.spellings[tag as usize])
    }
}

/// All who can have the colour that they prefer get it before the rest share out what is left.
fn lead(commonest: &[usize], colours: &mut [Colour]) {
    let mut taken = [false; Colour::COUNT];
    for step in 0..Colour::COUNT {
        for &tag in commonest {
            // Strides of five put a displaced tag far round the colour wheel from its rival.
            let index = (usize::from(colours[tag].index) + step * 5) % Colour::COUNT;
            if !colours[tag].leading && !std::mem::replace(&mut taken[index], true) {
                colours[tag] = Colour {
                    index: index as u8,
                    leading: true,
                };
            }
        }
    }
}
