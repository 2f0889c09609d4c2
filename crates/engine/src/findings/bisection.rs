//! Lays the loaded commits out as a line of history, and says where a bisection of it stands.

use std::ops::Range;

use analysis::bisect::{self, Candidate, Standing};
use foldhash::{HashMap, HashSet};
use model::{
    BisectRole, Bisection, Kind, Outcome, Trial, command, counted, percent, text::start_of, visible,
};

use crate::{
    store::{CommitIndex, Entry, Store},
    timeline::Timeline,
};

const SUBJECT_BYTES: usize = 100;

/// The rows, oldest first, with the outcomes that the reader has given.
pub struct History {
    rows: Vec<CommitIndex>,
    candidates: Vec<Candidate>,
}

impl History {
    pub fn new(store: &Store, timeline: &Timeline, trials: &[Trial]) -> Self {
        let found = |trial: &Trial| Some((timeline.find(store, &trial.commit)?, trial.outcome));
        let outcomes: HashMap<CommitIndex, Outcome> = trials.iter().filter_map(found).collect();
        let rows = timeline.history.rows.clone();
        let candidate = |row| Candidate {
            outcome: outcomes.get(row).copied(),
            ..Candidate::default()
        };
        let candidates = rows.iter().map(candidate).collect();
        Self { rows, candidates }
    }

    /// The rows that builds have shown not to be the first bad one. If the outcomes contradict each
    /// other, or are all good, no row is cleared.
    pub fn cleared(&self) -> HashSet<CommitIndex> {
        let range = bisect::range(&self.candidates);
        let rows = self.rows.iter().enumerate();
        rows.filter(move |(at, _)| !range.is_empty() && !range.contains(at))
            .map(|(_, &row)| row)
            .collect()
    }

    /// `suspicion` gives a row's chance, and whether the user has ruled it out.
    pub fn bisect(
        mut self,
        store: &Store,
        timeline: &Timeline,
        suspicion: impl Fn(CommitIndex) -> (f32, bool),
        is_whole: bool,
    ) -> Bisected {
        for (candidate, row) in self.candidates.iter_mut().zip(&self.rows) {
            (candidate.chance, candidate.ruled_out) = suspicion(*row);
        }
        let standing = bisect::standing(&self.candidates);
        let range = bisect::range(&self.candidates);
        let mut roles = vec![BisectRole::InRange; store.len()];
        for (at, row) in self.rows.iter().enumerate() {
            roles[row.index()] = role(at, self.candidates[at].outcome, &standing, &range);
        }
        let summary = self.summary(&standing, store, timeline, is_whole);
        let first_bad = match standing {
            Standing::Found(at) => Some(self.rows[at]),
            _ => None,
        };
        Bisected {
            roles,
            summary,
            first_bad,
        }
    }

    fn summary(
        &self,
        standing: &Standing,
        store: &Store,
        timeline: &Timeline,
        is_whole: bool,
    ) -> Bisection {
        let entry = |at: usize| store.entry(self.rows[at]);
        let id = |at: usize| entry(at).id().map_or("", |id| id.as_str());
        let by_subject = |at: usize| Some(command::find(entry(at).subject()));
        let (text, commit, command) = match *standing {
            Standing::Try {
                ref range,
                next,
                chance_bad,
            } => {
                let text = format!(
                    "{} are left. Build next ({} likely to fail):",
                    counted(range.len(), "commit"),
                    percent(chance_bad)
                );
                (
                    text,
                    Some(next),
                    command::checkout(id(next)).or_else(|| by_subject(next)),
                )
            }
            Standing::Found(at) => {
                let is_merge = timeline.kinds_of(self.rows[at]).contains(Kind::Merge);
                let command = command::revert(id(at), is_merge).or_else(|| by_subject(at));
                let text = match is_whole {
                    true => "The first bad commit is",
                    false => "Of the commits listed, the first bad one is",
                };
                (text.into(), Some(at), command)
            }
            Standing::Stuck(ref range) => {
                let text = format!(
                    "With the skipped builds, it could be any of {}, ending with",
                    counted(range.len(), "commit")
                );
                (text, Some(range.end - 1), None)
            }
            Standing::Contradiction { good, .. } => {
                let text =
                    "The failure may be flaky. An older commit is bad, yet this one is good:";
                (text.into(), Some(good), None)
            }
            Standing::AllGood => (
                "The newest commit is good, so the culprit isn't among these.".into(),
                None,
                None,
            ),
        };
        Bisection {
            standing: text,
            commit: commit.map(|at| (entry(at).address(), name(entry(at)))),
            command,
            awaits_outcome: matches!(standing, Standing::Try { .. }),
        }
    }
}

pub struct Bisected {
    /// By commit.
    roles: Vec<BisectRole>,
    pub summary: Bisection,
    pub first_bad: Option<CommitIndex>,
}

impl Bisected {
    pub fn role(&self, commit: CommitIndex) -> Option<BisectRole> {
        self.roles.get(commit.index()).copied()
    }
}

fn role(
    at: usize,
    outcome: Option<Outcome>,
    standing: &Standing,
    range: &Range<usize>,
) -> BisectRole {
    match (standing, outcome) {
        (&Standing::Found(found), _) if found == at => BisectRole::FirstBad,
        (&Standing::Try { next, .. }, _) if next == at => BisectRole::Next,
        (_, Some(outcome)) => BisectRole::Built(outcome),
        _ if range.is_empty() || range.contains(&at) => BisectRole::InRange,
        _ => BisectRole::OutOfRange,
    }
}

fn name(entry: Entry) -> String {
    let id = entry.id().map(model::CommitId::short);
    let subject = start_of(entry.subject(), SUBJECT_BYTES);
    visible(&[id.unwrap_or_default(), subject].join(" "))
        .trim()
        .into()
}
