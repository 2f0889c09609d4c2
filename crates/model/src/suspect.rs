//! What a ranking says, in the types that the page and the engine share.

use serde::{Deserialize, Serialize};

use crate::{Address, BisectRole, Bisection, Reason};

/// Below this chance a commit is not worth calling a suspect.
pub const WORTH_LISTING: f32 = 0.03;
/// A commit with this chance is likelier than everything else together.
pub const LIKELY: f32 = 0.5;

/// One commit's part in a ranking.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    /// From 0 to 1. The chances of all the commits add up to less than 1, since none may have done it.
    pub chance: f32,
    /// The weightiest first. A commit that has nothing in common with the failure has none.
    pub reasons: Vec<Reason>,
    pub cleared: Option<Cleared>,
    /// Only while a bisection is under way.
    pub bisect: Option<BisectRole>,
}

impl Suspect {
    /// A chance that no reason can be given for is only a lead, however high.
    pub fn is_likely(&self) -> bool {
        self.chance >= LIKELY && !self.reasons.is_empty()
    }

    pub fn is_proved(&self) -> bool {
        self.bisect == Some(BisectRole::FirstBad)
    }

    /// Its chance as people read it. Only builds give certainty.
    pub fn chance_in_words(&self) -> String {
        match self.is_proved() {
            true => "proved".into(),
            false => percent(self.chance),
        }
    }
}

/// Why a commit is no suspect, whatever it changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cleared {
    /// The reader has said that it isn't the culprit.
    RuledOut,
    /// Its revert is in the list, and still stands.
    Reverted,
    /// Builds of other commits have shown that it isn't the first bad one.
    Bisected,
}

/// The conclusion of a ranking, which is shown above the suspects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// Some commit is likely enough to be tried first.
    pub stands_out: bool,
    /// One short sentence, such as "No commit stands out."
    pub headline: String,
    /// The likeliest commit, if it stands out.
    pub lead: Option<Lead>,
    /// The index of the run's failure that best shows what the lead is blamed for.
    pub key_failure: Option<u32>,
    /// Why no commit stands out. Names are between backticks, as in a reason.
    pub why: Option<String>,
    /// Says which evidence was missing, such as the diffs.
    pub caveat: Option<String>,
    /// How to be surer: by getting the diffs, or by bisecting.
    pub advice: Option<String>,
    /// What the ranking goes by, such as "messages alone", if diffs would make it surer.
    pub goes_by: Option<String>,
    /// No failure of the run is a commit's fault, so nothing is ranked.
    pub blames_nobody: bool,
    /// The chance that the culprit is none of the remaining commits.
    pub none_chance: f32,
    pub ruled_out: usize,
    /// The ranking is still being worked out.
    pub is_pending: bool,
    /// There is a bisection, but no log and no ranking, so all commits start with the same chance.
    pub is_even: bool,
    pub bisection: Option<Bisection>,
    /// Empty unless the failures seem to have different causes. The list is ranked by the first part.
    pub parts: Vec<Part>,
}

/// Failures of a run that seem to have one cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Their indexes among the run's failures.
    pub failures: Vec<u32>,
    /// The likeliest commit, if it is at least a lead.
    pub suspect: Option<Lead>,
}

/// A commit that is likely enough to be named. Its texts are safe to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    pub address: Address,
    pub short_id: Option<String>,
    /// For a merge, the title of what it merged.
    pub subject: String,
    pub author: Option<String>,
    pub chance: f32,
    /// It is likelier than not, and a reason can be given.
    pub is_likely: bool,
}

/// Splits a reason or a verdict into runs of text, each with whether it is a name from the code.
pub fn runs(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let numbered = text.split('`').enumerate();
    numbered
        .filter(|(_, run)| !run.is_empty())
        .map(|(index, run)| (run, index % 2 == 1))
}

/// A chance as people read it. It never claims certainty either way.
pub fn percent(chance: f32) -> String {
    match (chance * 100.0).round() as u32 {
        0 => "<1%".to_owned(),
        whole => format!("{}%", whole.min(99)),
    }
}
