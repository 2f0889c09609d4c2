//! The trained model, and its file: the network's parameters as `i16`, then a bit for each
//! slot of the vocabulary that is taken, the bottom half of each such feature's hash as `u16`, and
//! each one's row of `i8`. All numbers are little-endian.

use super::{
    network::{Embedding, Network, WIDTH},
    vocabulary::{SLOTS, Vocabulary},
};

/// What one unit is worth in a feature's row, and in the network's parameters.
pub const ROW_UNIT: f32 = 1.0 / 64.0;
pub const NETWORK_UNIT: f32 = 1.0 / 1024.0;

pub struct Weights {
    pub network: Network,
    vocabulary: Vocabulary,
    rows: Vec<[i8; WIDTH]>,
}

impl Weights {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut network = Network::ZERO;
        let mut rest = bytes;
        for parameter in network.parameters().into_iter().flatten() {
            let (number, after) = rest.split_first_chunk().expect("weights fit the network");
            *parameter = f32::from(i16::from_le_bytes(*number)) * NETWORK_UNIT;
            rest = after;
        }
        let (taken, rest) = rest.split_at(SLOTS / 8);
        let (checks, rows) = rest.split_at(rest.len() / (2 + WIDTH) * 2);
        let features: Vec<u32> = (0..SLOTS)
            .filter(|slot| taken[slot / 8] >> (slot % 8) & 1 == 1)
            .zip(checks.as_chunks().0)
            .map(|(slot, &check)| (slot as u32) << 16 | u32::from(u16::from_le_bytes(check)))
            .collect();
        let rows = rows
            .as_chunks()
            .0
            .iter()
            .map(|row| row.map(u8::cast_signed));
        Self {
            network,
            vocabulary: Vocabulary::new(&features),
            rows: std::iter::once([0; WIDTH]).chain(rows).collect(),
        }
    }

    /// The sum of the features' rows. A paragraph has fewer than 256 features, so `i16` holds it.
    pub fn embed(&self, features: &[u32]) -> Embedding {
        let mut sum = [0i16; WIDTH];
        for &feature in features {
            for (sum, &value) in sum.iter_mut().zip(&self.rows[self.vocabulary.row(feature)]) {
                *sum += i16::from(value);
            }
        }
        sum.map(|sum| f32::from(sum) * ROW_UNIT)
    }
}
