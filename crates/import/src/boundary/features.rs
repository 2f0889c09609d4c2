//! The features of a paragraph or a token, each a hash of a name and a few values.
//! After any change to a feature, even to its name, the model must be trained again.

use super::tokens::{self, mix};

pub const WIDTH: usize = 16;

/// The model has a row of numbers for each feature that it knows. This is the sum of some rows.
pub type Embedding = [f32; WIDTH];

#[derive(Default)]
pub struct Features(Vec<u32>);

impl Features {
    // When this is inlined, the name is hashed at compile time.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, name: &str, values: [u32; N]) {
        let hash = values.into_iter().fold(tokens::hash(name.as_bytes()), mix);
        self.0.push(hash);
    }

    /// Hands the features over, and starts a new list.
    pub fn spend<T>(&mut self, take: impl FnOnce(&[u32]) -> T) -> T {
        let taken = take(&self.0);
        self.0.clear();
        taken
    }
}

/// Rounds a number to a bucket: exact up to 3, then two buckets for each doubling.
pub fn magnitude(number: usize) -> u32 {
    let number = number.min(2048) as u32;
    match number.checked_ilog2() {
        Some(log @ 2..) => 2 * log + (number >> (log - 1) & 1),
        _ => number,
    }
}
