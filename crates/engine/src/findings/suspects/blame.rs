//! The suspects for each cause of a run's failures. The list can be ranked by only one.

use std::cmp::Reverse;

use analysis::{
    message::Merged,
    suspects::{self, Cause, WORTH_TRYING},
};
use import::run::{Diagnosis, RunFailure};
use model::{
    Address, Cleared, Kind, Lead, Part, Reason, Suspect, Verdict, gate, percent, text::start_of,
    visible,
};

use super::{State, Suspects, advise_to_bisect};
use crate::{
    findings::bisection,
    store::{CommitIndex, Store},
    timeline::Timeline,
};

/// A lead's subject and author are cut to this length.
const NAME_BYTES: usize = 200;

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

    /// Puts the lead in the verdict and, if the failures have several causes, that of each.
    pub(super) fn name_leads(&mut self, diagnosis: Option<&Diagnosis>, store: &Store) {
        let blames = self.blames(store);
        let Some(first) = blames.first() else { return };
        let part = |blame: &Blame| Part {
            failures: blame.failures.iter().map(|&at| at as u32).collect(),
            suspect: blame.lead(store).map(|(lead, _)| lead),
        };
        let parts = blames
            .iter()
            .filter(|_| blames.len() > 1)
            .map(part)
            .collect();
        let (lead, suspect) = first.lead(store).unzip();
        let failures = first.failures.iter();
        let failures = Vec::from_iter(failures.filter_map(|&at| diagnosis?.failures.get(at)));
        let key = first.failures.get(key_failure(&failures, suspect.as_ref()));
        self.verdict.key_failure = key.map(|&at| at as u32);
        (self.verdict.lead, self.verdict.parts) = (lead, parts);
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

    /// The likeliest commit, if it is worth naming.
    fn lead(&self, store: &Store) -> Option<(Lead, Suspect)> {
        let rows = self.suspects.rows.iter().copied();
        let best = rows.min_by(|&one, &other| self.chance(other).total_cmp(&self.chance(one)))?;
        let is_lead =
            |it: &Suspect| it.is_proved() || it.chance >= WORTH_TRYING && !self.verdict.is_even;
        let (suspect, entry) = (self.suspect(best).filter(is_lead)?, store.entry(best));
        let merged = Some(entry.message()).filter(|_| entry.shows(Kind::Merge));
        let title = merged.and_then(|message| Merged::read(message).title?.lines().next());
        let shown = |text| visible(start_of(text, NAME_BYTES)).into_owned();
        let lead = Lead {
            address: entry.address(),
            short_id: entry.id().map(|id| shown(id.short())),
            subject: shown(title.unwrap_or(entry.subject())),
            author: entry.author().map(shown),
            chance: suspect.chance,
            is_likely: suspect.is_likely(),
        };
        Some((lead, suspect))
    }
}

/// The position of the failure that the weightiest of a suspect's reasons is about, or else 0.
pub fn key_failure(failures: &[&RunFailure], suspect: Option<&Suspect>) -> usize {
    let position = |reason: &Reason| {
        failures.iter().position(|found| {
            let mut numbers = found.failure.lines.iter().map(|line| Some(line.number));
            found.job == reason.job as usize && numbers.any(|it| it == reason.log_line)
        })
    };
    let mut reasons = suspect.into_iter().flat_map(|it| &it.reasons);
    reasons.find_map(position).unwrap_or(0)
}
