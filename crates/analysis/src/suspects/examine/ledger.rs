//! Counts how often a commit adds and removes each clue, so that the net change can be told.

use foldhash::HashMap;

use super::Spot;
use crate::suspects::clues::ClueId;

/// Where a commit first adds and first removes each clue of one kind.
#[derive(Default)]
pub struct Ledger(pub HashMap<ClueId, Entry>);

#[derive(Default)]
pub struct Entry {
    pub added: Option<Spot>,
    pub removed: Option<Spot>,
    /// How many more times it is added than removed.
    surplus: i32,
    pub strength: f32,
}

impl Ledger {
    pub fn enter(&mut self, clue: ClueId, strength: f32, spot: Spot) {
        let entry = self.0.entry(clue).or_default();
        let first = if spot.is_removal {
            &mut entry.removed
        } else {
            &mut entry.added
        };
        first.get_or_insert(spot);
        entry.surplus += if spot.is_removal { -1 } else { 1 };
        entry.strength = entry.strength.max(strength);
    }

    /// The clues that the commit leaves more or fewer of, each with a spot on that side.
    pub fn uneven(&self) -> impl Iterator<Item = (ClueId, f32, Spot)> {
        self.0.iter().filter_map(|(&id, entry)| {
            let spot = if entry.surplus > 0 {
                entry.added
            } else {
                entry.removed
            };
            Some((id, entry.strength, spot.filter(|_| entry.surplus != 0)?))
        })
    }
}
