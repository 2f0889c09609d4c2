//! The features that the model knows. Any other is passed over, so that the words of an unknown
//! project add no noise.

const SLOTS: usize = 1 << 16;

/// The top half of a feature's hash picks its slot, and the bottom half tells it from others.
pub struct Vocabulary {
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    check: u16,
    row: u16,
}

impl Vocabulary {
    /// Numbers the features' rows from 1. No two may have the same [`slot`].
    pub fn new(features: &[u32]) -> Self {
        let mut slots = vec![Slot::default(); SLOTS];
        for (&feature, row) in features.iter().zip(1..=u16::MAX) {
            let check = feature as u16;
            slots[slot(feature)] = Slot { check, row };
        }
        Self { slots }
    }

    /// Row 0 stands for every unknown feature.
    pub fn row(&self, feature: u32) -> usize {
        let Slot { check, row } = self.slots[slot(feature)];
        usize::from(row) * usize::from(check == feature as u16)
    }
}

pub fn slot(feature: u32) -> usize {
    (feature >> 16) as usize
}
