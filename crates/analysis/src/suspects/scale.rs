//! Turns a commit's hits into the values of signals, by comparing it with the other commits.
//!
//! A clue that every commit matches says nothing, and a weak match matters more when no commit has
//! a better one.

use super::{
    clues::ClueId,
    companions::Companions,
    examine::{Findings, Hit},
    signal::{Detail, MATCHES, SIGNALS, Signal},
};

/// By [`Signal`]. A match is from 0 to a little over 1.
pub type Values = [f32; SIGNALS];

/// Added to the best total before dividing by it, so that the best of several weak matches stays
/// weak.
const FLOOR: f32 = 0.1;
/// The best total that is assumed among the commits whose paths or diffs are unknown.
const USUAL_BEST: f32 = 0.6;
/// In a commit that changed the failing file, words lose this share of their value. They are partly
/// the same evidence.
const WORDS_OVERLAP: f32 = 0.5;
/// The rarity of a clue that about a third of 40 commits have.
const COMMON: f32 = 0.22;

pub struct Scale {
    /// How rare each clue is among the commits, for each signal: 0 if all commits have it, and 1 if
    /// only one has.
    rarity: [Vec<f32>; MATCHES],
    /// For each match, the highest total of any commit.
    best: [f32; MATCHES],
    knows_files: bool,
    companions: Companions,
}

impl Scale {
    pub fn of<'a>(all: impl Iterator<Item = &'a Findings> + Clone) -> Self {
        let mut scale = Self {
            rarity: std::array::from_fn(|_| Vec::new()),
            best: [0.0; MATCHES],
            companions: Companions::of(all.clone()),
            knows_files: (all.clone().flat_map(|findings| &findings.hits))
                .any(|hit| matches!(hit.signal, Signal::FileName | Signal::TestFile)),
        };
        // For each level of detail, how many commits have at least that level.
        let mut known = [0.0_f32; Detail::ALL.len()];
        for findings in all.clone() {
            known[..=findings.detail as usize]
                .iter_mut()
                .for_each(|count| *count += 1.0);
            for hit in findings.hits.iter().filter(|hit| hit.signal.is_match()) {
                let (counts, clue) = (
                    &mut scale.rarity[hit.signal as usize],
                    usize::from(hit.clue),
                );
                counts.resize(counts.len().max(clue + 1), 0.0);
                counts[clue] += 1.0;
            }
        }
        for (signal, counts) in Signal::ALL.iter().zip(&mut scale.rarity) {
            let among = known[signal.needs() as usize] + 1.0;
            for count in counts.iter_mut().filter(|count| **count > 0.0) {
                *count = ((among / *count).ln() / among.ln()).powf(1.25);
            }
            let unknown = 1.0 - (among - 1.0) / known[0].max(1.0);
            scale.best[*signal as usize] = USUAL_BEST * unknown;
        }
        for findings in all {
            let totals = scale.totals(findings);
            for (best, total) in scale.best.iter_mut().zip(totals) {
                *best = best.max(total);
            }
        }
        scale
    }

    /// What one hit is worth beside the others of its signal.
    pub fn worth(&self, hit: &Hit) -> f32 {
        let by_clue = self.rarity.get(hit.signal as usize);
        let rarity = by_clue.map(|by_clue| by_clue.get(usize::from(hit.clue)).unwrap_or(&0.0));
        hit.strength * rarity.unwrap_or(&1.0)
    }

    /// Whether many commits have this word of the failure, as they have the project's own name.
    pub fn is_everywhere(&self, word: ClueId) -> bool {
        [Signal::PathWords, Signal::AnyWords].iter().any(|signal| {
            let rarity = self.rarity[*signal as usize].get(usize::from(word));
            rarity.is_some_and(|rarity| (f32::MIN_POSITIVE..COMMON).contains(rarity))
        })
    }

    /// The worth of each signal's hits together. Each further hit adds less.
    fn totals(&self, findings: &Findings) -> Values {
        let mut totals = [0.0; SIGNALS];
        let worth = |hit| self.worth(hit);
        for hits in findings
            .hits
            .chunk_by(|one, other| one.signal == other.signal)
        {
            let (signal, sum) = (hits[0].signal, hits.iter().map(worth).sum::<f32>());
            totals[signal as usize] = if signal.is_match() {
                saturated(sum)
            } else {
                sum
            };
        }
        totals
    }

    pub fn values(&self, findings: &Findings) -> Values {
        // Squaring keeps the best at 1, and lowers those that come well behind it.
        let beside = |total: f32, best: f32| (total * (1.0 + FLOOR) / (best + FLOOR)).powi(2);
        let mut values = self.totals(findings);
        for (value, best) in values.iter_mut().zip(self.best) {
            *value = beside(*value, best);
        }
        let kept = 1.0 - WORDS_OVERLAP * values[Signal::FileName as usize];
        for signal in Signal::ALL.iter().filter(|signal| signal.is_about_words()) {
            values[*signal as usize] *= kept;
        }
        values[Signal::Companion as usize] = self.companions.value(findings);
        values[Signal::Base as usize] = 1.0;
        values[Signal::KnownFiles as usize] = f32::from(self.knows_files);
        values
    }
}

/// One full hit gives 0.6, and each further one adds much less: many matches are mostly one, repeated.
fn saturated(sum: f32) -> f32 {
    0.555 * (2.0 * sum).ln_1p()
}
