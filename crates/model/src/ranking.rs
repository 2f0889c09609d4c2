//! The reasons for suspecting a commit, and a ranking as a link carries it.

use serde::{Deserialize, Serialize};

use super::{Address, Fingerprint};

/// Something that raised a commit's chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    /// The rest of a sentence that starts "This commit", with names between backticks. It quotes no
    /// line of the log.
    pub text: String,
    pub hunk: Option<HunkRef>,
    /// The number of the log's line that the commit matches.
    pub log_line: Option<u32>,
    /// The index of the run's job whose log that is.
    pub job: u32,
}

/// A place in a commit's diff.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HunkRef {
    pub path: String,
    /// Its number after the commit. For a removed line, that of the line which took its place.
    pub line: Option<u32>,
}

/// The top of a ranking, to be shown without the log or the diffs that it was made from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SentRanking {
    pub suspects: Vec<SentSuspect>,
    /// The mean odds of the commits that aren't listed.
    pub odds_of_others: f32,
    /// The leads for the run's other failures, which this ranking is not about, each with its chance.
    pub other_leads: Vec<(Address, f32)>,
}

impl SentRanking {
    /// Used in place of the log's fingerprint when a link doesn't give that. It is made from the top
    /// suspect, which stays the same however often the ranking is passed on.
    pub fn fingerprint(&self) -> Fingerprint {
        let by_odds = |one: &&SentSuspect, other: &&SentSuspect| one.odds.total_cmp(&other.odds);
        let top = self.suspects.iter().max_by(by_odds);
        let text = top.map(|top| format!("{:.3e}:{}", top.odds, top.address));
        let mix = |sum: u64, byte| sum.wrapping_mul(131).wrapping_add(u64::from(byte));
        Fingerprint {
            head: 0,
            whole: text.unwrap_or_default().bytes().fold(0, mix),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentSuspect {
    pub address: Address,
    /// The odds that this commit is the culprit, against none of the commits being it.
    pub odds: f32,
    pub reasons: Vec<Reason>,
}
