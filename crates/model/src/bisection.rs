//! A bisection as the page shows it.

use serde::{Deserialize, Serialize};

use crate::{Address, Outcome};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bisection {
    /// The start of a sentence about its progress, such as "The first bad commit is".
    pub standing: String,
    /// The commit that ends that sentence, and its name, which is usually its hash and subject.
    pub commit: Option<(Address, String)>,
    /// That commit has a row. A parent that a proof needs may have none.
    pub is_listed: bool,
    /// Whole sentences that follow, such as the proof, or what to load to get one.
    pub detail: Option<String>,
    /// The git command that checks out the next commit, or reverts the culprit.
    pub command: Option<String>,
    /// The commit is waiting to be built.
    pub awaits_outcome: bool,
    /// Builds have shown that the commit is the first bad one.
    pub is_proved: bool,
}

/// A commit's part in a bisection.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BisectRole {
    /// It could be the first bad commit.
    InRange,
    OutOfRange,
    Next,
    Built(Outcome),
    FirstBad,
}
