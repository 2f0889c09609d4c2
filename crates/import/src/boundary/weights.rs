//! The trained model, and its file. The file holds the network's parameters as `i16`, then each
//! known feature's hash as `u32`, then each feature's row of `i8`. All numbers are little-endian.

use wide::i16x16;

use super::{
    features::{Embedding, WIDTH},
    network::Network,
    vocabulary::Vocabulary,
};

/// How many features the model knows.
pub const FEATURES: usize = 18_000;
/// The step to which the numbers in a feature's row are rounded, so that rows add up as integers.
pub const ROW_UNIT: f32 = 1.0 / 64.0;
/// The step to which the network's parameters are rounded.
pub const NETWORK_UNIT: f32 = 1.0 / 1024.0;

pub struct Weights {
    pub network: Network,
    vocabulary: Vocabulary,
    rows: Vec<i16x16>,
}

impl Weights {
    /// Returns `None` if the bytes don't have the length of a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut network = Network::ZERO;
        let mut rest = bytes;
        for parameter in network.parameters().into_iter().flatten() {
            let (number, after) = rest.split_first_chunk()?;
            *parameter = f32::from(i16::from_le_bytes(*number)) * NETWORK_UNIT;
            rest = after;
        }
        let (hashes, rows) = rest.split_at_checked(FEATURES * size_of::<u32>())?;
        if rows.len() != FEATURES * WIDTH {
            return None;
        }
        let hashes = hashes.as_chunks().0.iter().copied();
        let features: Vec<u32> = hashes.map(u32::from_le_bytes).collect();
        let rows = rows.as_chunks().0.iter();
        let rows = rows.map(|row| i16x16::new(row.map(|byte| byte.cast_signed().into())));
        Some(Self {
            network,
            vocabulary: Vocabulary::new(&features),
            rows: std::iter::once(i16x16::ZERO).chain(rows).collect(),
        })
    }

    /// The sum of the features' rows. A paragraph has fewer than 256 features, so `i16` holds it.
    pub fn embed(&self, features: &[u32]) -> Embedding {
        let mut sum = i16x16::ZERO;
        for &feature in features {
            sum += self.rows[self.vocabulary.row(feature)];
        }
        sum.to_array().map(|sum| f32::from(sum) * ROW_UNIT)
    }
}
