//! Chooses what the overview's bars are stacked by. A row counts under what gives its dot a colour:
//! its first tag, or else its guessed component.

use std::cmp::Reverse;

use foldhash::HashMap;
use protocol::{Axis, Chip, Colour};

use crate::{store::Store, timeline::Timeline};

/// Each guess reads a row's paths. With more untagged rows than this, that would slow a load, so they are left grey.
const MOST_GUESSES: usize = 10_000;
/// A layer must hold one row in this many. A thinner one would be only specks.
const THINNEST: usize = 50;

pub struct Layers {
    pub named: Vec<(String, Colour)>,
    /// The layers that are components, each with its number.
    pub guessed: Vec<(usize, Chip)>,
    /// For each row, its tag's id or, numbered after the tags, its component.
    groups: Vec<Option<u32>>,
    /// By group.
    layers: Vec<Option<u8>>,
}

impl Layers {
    pub fn of(store: &Store, timeline: &Timeline) -> Self {
        let (rows, palette) = (&timeline.rows, &timeline.palette);
        let can_guess = timeline.is_settled() && timeline.totals.untagged <= MOST_GUESSES;
        let tags = palette.totals.len();
        let mut counts = vec![0; tags];
        let (mut components, mut numbers) = (Vec::new(), HashMap::default());
        let group = |&row| {
            let group = match store.entry(row).tags().next() {
                Some(tag) => tag.index(),
                None if can_guess => {
                    let component = timeline.guess(store, row)?;
                    *numbers.entry(component.path).or_insert_with(|| {
                        components.push(component);
                        counts.push(0);
                        counts.len() - 1
                    })
                }
                None => return None,
            };
            counts[group] += 1;
            Some(group as u32)
        };
        let groups = rows.iter().map(group).collect();

        let is_thick = |&group: &usize| counts[group] > (rows.len() / THINNEST).max(1);
        let mut commonest: Vec<_> = (0..counts.len()).filter(is_thick).collect();
        commonest.sort_by_key(|&group| Reverse(counts[group]));
        let (mut named, mut layers) = (Vec::new(), vec![None; counts.len()]);
        let mut guessed = Vec::new();
        for group in commonest.into_iter().take(Axis::MOST_LAYERS) {
            let layer = named.len();
            layers[group] = Some(layer as u8);
            named.push(match group.checked_sub(tags) {
                None => (
                    palette.name(store, group.into()).into(),
                    palette.colour(group.into()),
                ),
                Some(number) => {
                    let chip = timeline.guessed_chip(components[number]);
                    guessed.push((layer, chip.clone()));
                    (chip.name, chip.colour)
                }
            });
        }
        Self {
            named,
            guessed,
            groups,
            layers,
        }
    }

    /// The layer of each of the timeline's rows, in their order.
    pub fn of_rows(&self) -> impl Iterator<Item = Option<u8>> {
        (self.groups.iter()).map(|&group| self.layers[group? as usize])
    }
}
