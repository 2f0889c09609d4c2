//! Which of a run's failures the card lists, in what order, and whose lines it shows.

use model::{Lead, LogLine, Part, Standing};
use protocol::{ShownFailure, Summary};

use super::Failure;
use crate::state::Shared;

pub struct Listed<'a> {
    pub index: u32,
    pub failure: &'a ShownFailure,
    /// The card shows its lines.
    pub is_shown: bool,
    /// What a click on it chooses. A second click goes back to the failures that count by default.
    pub choice: Option<u32>,
    /// Set on the first of some failures that seem to have a cause of their own.
    pub suspect: Option<&'a Lead>,
}

impl Failure {
    /// Takes in the worker's new summary. While one failure is chosen the verdict has no parts, so the last
    /// ones stay for as long as the files do, and the list holds still.
    pub fn follow_summary(&mut self, earlier: &Summary, shared: &Shared) {
        let summary = &shared.summary;
        match &summary.verdict {
            _ if self.chosen(shared).is_some() && summary.total == earlier.total => {}
            Some(verdict) => self.parts.clone_from(&verdict.parts),
            None => self.parts.clear(),
        }
        self.choose_lines(shared);
    }

    /// The view's chosen failure, unless the run has no such failure to show.
    pub fn chosen(&self, shared: &Shared) -> Option<u32> {
        let chosen = shared.view.failure.chosen?;
        let failure = self.log()?.failures.get(chosen as usize)?;
        (failure.standing != Standing::Noise).then_some(chosen)
    }

    /// The failures whose lines the card shows.
    pub fn shown(&self, shared: &Shared) -> Vec<&ShownFailure> {
        let all = self.log().map_or(&[][..], |log| &log.failures);
        let indexes = self.shown_indexes(shared).into_iter();
        indexes.filter_map(|at| all.get(at as usize)).collect()
    }

    /// The failure that the card gives a line of.
    pub fn key_failure(&self, shared: &Shared) -> Option<&ShownFailure> {
        let shown = self.shown_indexes(shared);
        let named = shared
            .summary
            .verdict
            .as_ref()
            .and_then(|it| it.key_failure);
        let index = named.filter(|index| shown.contains(index));
        self.log()?
            .failures
            .get(index.or(shown.first().copied())? as usize)
    }

    /// The one line that the card quotes. A link has a failure's lines but not that choice, so there it is
    /// the first error that says more than a test's or a target's name.
    pub fn key_line(&self, shared: &Shared) -> Option<&LogLine> {
        if self.log().is_some() {
            return self.key_failure(shared)?.key_line.as_ref();
        }
        let only_names = |text: &str| text.contains("FAIL") || text.starts_with(['_', '-']);
        let lines = self.lines.iter();
        lines.min_by_key(|line| (!line.is_error, only_names(&line.text)))
    }

    fn shown_indexes(&self, shared: &Shared) -> Vec<u32> {
        let Some(log) = self.log() else {
            return Vec::new();
        };
        match (self.chosen(shared), self.parts.first()) {
            (Some(chosen), _) => vec![chosen],
            (None, Some(first)) => first.failures.clone(),
            (None, None) => log.in_focus.clone(),
        }
    }

    /// Those that may be new come first, part by part.
    pub fn listed<'a>(&'a self, shared: &Shared) -> Vec<Listed<'a>> {
        let Some(log) = self.log() else {
            return Vec::new();
        };
        let (shown, chosen, parts) = (self.shown_indexes(shared), self.chosen(shared), &self.parts);
        let list = |(failure, index): (&'a ShownFailure, u32)| {
            let led = parts.iter().find(|it| it.failures.first() == Some(&index));
            let is_default = chosen == Some(index) || log.in_focus == [index];
            Listed {
                index,
                failure,
                is_shown: shown.contains(&index),
                choice: (!is_default).then_some(index),
                suspect: led.and_then(|part| part.suspect.as_ref()),
            }
        };
        let mut listed: Vec<_> = log.failures.iter().zip(0..).map(list).collect();
        listed.retain(|it| it.failure.standing != Standing::Noise);
        // A part's first failure goes before any part's second, so that each suspect is in view.
        listed.sort_by_key(|it| {
            let place_in = |(number, part): (usize, &Part)| {
                let place = part.failures.iter().position(|&at| at == it.index)?;
                Some((place > 0, number))
            };
            let place = parts.iter().enumerate().find_map(place_in);
            (!it.failure.standing.may_be_new(), place)
        });
        listed
    }
}
