//! Each tag's colour, count and commonest spelling, for a set of files.

use std::cmp::Reverse;

use index_vec::IndexVec;
use model::{SpellingId, TagId};
use protocol::Colour;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::store::{CommitIndex, Store};

#[derive(Default, Serialize, Deserialize)]
pub struct Palette {
    pub totals: IndexVec<TagId, u32>,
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
        let name = |tag| words.tags.get(tag);
        let mut colours = totals.indices().map(name).map(preferred).collect();

        let mut commonest: Vec<_> = totals.indices().filter(|&tag| totals[tag] > 0).collect();
        commonest.sort_by_key(|&tag| (Reverse(totals[tag]), name(tag)));
        commonest.truncate(Colour::COUNT);
        give_own_colours(commonest, &mut colours);
        Self {
            totals,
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
fn give_own_colours(mut waiting: Vec<TagId>, colours: &mut IndexVec<TagId, Colour>) {
    let mut taken = [false; Colour::COUNT];
    for step in 0..Colour::COUNT {
        waiting.retain(|&tag| {
            let colour = stepped(colours[tag], step);
            let was_taken = std::mem::replace(&mut taken[usize::from(colour.index)], true);
            if !was_taken {
                colours[tag] = colour;
            }
            was_taken
        });
    }
}

/// The colour that a folded name hashes to.
pub fn preferred(name: &str) -> Colour {
    let index = (xxh3_64(name.as_bytes()) % Colour::COUNT as u64) as u8;
    Colour { index }
}

/// Every colour, in the order that a folded name prefers them.
pub fn choices(name: &str) -> impl Iterator<Item = Colour> + use<> {
    let first = preferred(name);
    (0..Colour::COUNT).map(move |step| stepped(first, step))
}

/// Strides of five put a displaced name far round the colour wheel from its rival.
fn stepped(from: Colour, steps: usize) -> Colour {
    let index = ((usize::from(from.index) + steps * 5) % Colour::COUNT) as u8;
    Colour { index }
}
