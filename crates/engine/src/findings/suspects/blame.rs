//! The suspects for each cause of a run's failures. The list can be ranked by only one.

use std::cmp::Reverse;

use analysis::suspects::{self, Cause, WORTH_TRYING};
use model::{Address, Cleared, Part, PartSuspect, Suspect, Verdict, gate, percent};

use super::{State, Suspects, advise_to_bisect};
use crate::{
    findings::bisection,
    store::{CommitIndex, Store},
    timeline::Timeline,
};

/// The suspects for failures that seem to have one cause.
pub struct Blame<'a> {
    /// Their indexes in the diagnosis. There are none if the ranking is not from a log.
    pub failures: &'a [usize],
    pub verdict: Verdict,
    suspects: &'a Suspects,
    /// For a cause other than the one that the list is ranked by: its ranking, and its chances by position.
    other: Option<(&'a Cause, Vec<f32>)>,
}

impl Suspects {
    /// A link has the ranking for one cause, under which the suspects for the others look innocent.
    pub(super) fn name_sent_leads(&mut self, store: &Store, timeline: &Timeline) {
        let name = |(address, chance): &(Address, f32)| {
            let title = bisection::title(store.entry(timeline.find_or_scan(store, address)?));
            Some(format!(
                "{} ({})",
                gate::mask(&title).replace('`', "'"),
                percent(*chance)
            ))
        };
        let leads: Vec<_> = self.sent_leads.iter().filter_map(name).collect();
        if !leads.is_empty() {
            let others = format!(
                "This ranking is for one of the run's failures. Unrelated ones point to {}.",
                leads.join(" and ")
            );
            let caveats = self.verdict.caveat.take().into_iter().chain([others]);
            self.verdict.caveat = Some(Vec::from_iter(caveats).join(" "));
        }
    }

    /// One for each cause, starting with the one that the list is ranked by. None without a ranking.
    pub fn blames(&self, store: &Store) -> Vec<Blame<'_>> {
        let causes = match &self.state {
            State::Ranked(causes) => &causes[..],
            State::Sent(_) | State::Even => &[],
            _ => return Vec::new(),
        };
        let first = Blame {
            failures: causes.first().map_or(&[], |cause| &cause.failures),
            verdict: self.verdict.clone(),
            suspects: self,
            other: None,
        };
        let others = causes.iter().skip(1).map(|cause| {
            // A bisection's answers are about the failure that the list is ranked by.
            let is_cleared =
                |at: usize| self.cleared[at].is_some_and(|why| why != Cleared::Bisected);
            let chances = suspects::chances(cause.ranking.odds(), is_cleared);
            let mut verdict = self.verdict_on(Some(cause), &chances, store);
            advise_to_bisect(&mut verdict, &chances);
            Blame {
                failures: &cause.failures,
                verdict,
                suspects: self,
                other: Some((cause, chances)),
            }
        });
        [first].into_iter().chain(others).collect()
    }
}

impl Blame<'_> {
    pub fn chance(&self, row: CommitIndex) -> f32 {
        match (&self.other, self.suspects.position(row)) {
            (Some((_, chances)), Some(position)) => chances[position],
            _ => self.suspects.chance(row),
        }
    }

    pub fn suspect(&self, row: CommitIndex) -> Option<Suspect> {
        let Some((cause, _)) = self.other else {
            return self.suspects.suspect(row);
        };
        Some(Suspect {
            chance: self.chance(row),
            reasons: cause.ranking.reasons(self.suspects.position(row)?),
            ..Suspect::default()
        })
    }

    /// The rows that aren't cleared, the likeliest first.
    pub fn left(&self) -> Vec<CommitIndex> {
        let mut rows = self.suspects.rows.clone();
        rows.retain(|&row| self.chance(row) > 0.0);
        rows.sort_by_key(|&row| Reverse(self.chance(row).to_bits()));
        rows
    }

    pub(super) fn as_part(&self, store: &Store) -> Part {
        let rows = self
            .suspects
            .rows
            .iter()
            .map(|&row| (row, self.chance(row)));
        let best = rows.min_by(|one, other| other.1.total_cmp(&one.1));
        let lead = best.filter(|&(_, chance)| chance >= WORTH_TRYING);
        Part {
            failures: self.failures.iter().map(|&at| at as u32).collect(),
            suspect: lead.map(|(row, chance)| PartSuspect {
                address: store.entry(row).address(),
                title: bisection::title(store.entry(row)),
                chance,
            }),
        }
    }
}
