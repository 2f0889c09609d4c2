//! Each tag's colour, count and commonest spelling, for a set of files.

use std::cmp::Reverse;

use index_vec::IndexVec;
use model::{SpellingId, TagId};
use protocol::Colour;
use xxhash_rust::xxh3::xxh3_64;

use crate::store::{CommitIndex, Store};

#[derive(Default)]
pub struct Palette {
    pub totals: IndexVec<TagId, u32>,
    /// The tags that have a colour of their own, commonest first.
    pub leading: Vec<TagId>,
    spellings: IndexVec<TagId, Option<SpellingId>>,
    colours: IndexVec<TagId, Colour>,
}

impl Palette {
    pub fn of(store: &Store, rows: &[CommitIndex]) -> Self {
        let words = &store.words;
        let mut uses = words.spellings.zeros();
        for entry in rows.iter().map(|&row| store.entry(row)) {
            let spellings = entry.block.spellings.get(entry.offset);
            spellings.iter().for_each(|&spelling| uses[spelling] += 1);
        }
        let mut totals = words.tags.zeros();
        let mut spellings: IndexVec<TagId, Option<SpellingId>> =
            totals.iter().map(|_| None).collect();
        for (spelling, &count) in uses.iter_enumerated() {
            let tag = words.tag_of(spelling);
            totals[tag] += count;
            if spellings[tag].is_none_or(|commonest| count > uses[commonest]) {
                spellings[tag] = Some(spelling);
            }
        }
        let preferred = |tag| Colour {
            index: (xxh3_64(words.tags.get(tag).as_bytes()) % Colour::COUNT as u64) as u8,
            leading: false,
        };
        let mut colours = totals.indices().map(preferred).collect();

        let mut commonest: Vec<_> = totals.indices().filter(|&tag| totals[tag] > 0).collect();
        commonest.sort_by_key(|&tag| (Reverse(totals[tag]), words.tags.get(tag)));
        commonest.truncate(Colour::COUNT);
        give_own_colours(&commonest, &mut colours);
        Self {
            totals,
            leading: commonest,
            spellings,
            colours,
        }
    }

    pub fn colour(&self, tag: TagId) -> Colour {
        self.colours[tag]
    }

    pub fn name<'a>(&self, store: &'a Store, tag: TagId) -> &'a str {
        self.spellings[tag].map_or("", |spelling| store.words.spellings.get(spelling))
    }
}

/// Gives each of the commonest tags a colour that none of the others has. Every tag that can have
/// the colour that its name hashes to gets it first, so that colours seldom change between files.
fn give_own_colours(commonest: &[TagId], colours: &mut IndexVec<TagId, Colour>) {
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
