//! The jobs of a build that count, out of all the attempts at them.

use std::collections::{BTreeMap, BTreeSet};

use model::{Problem, Severity, counted};

use super::Outcome;

/// One attempt at a job. For Buildbot it is a step.
#[derive(Clone, Debug)]
pub struct Job {
    pub id: u64,
    pub name: String,
    pub outcome: Outcome,
    /// Higher for a later attempt.
    pub attempt: u64,
    /// Its failure doesn't fail the build.
    pub may_fail: bool,
    /// Its URL in the API.
    pub url: String,
}

impl Job {
    pub fn new(id: u64, name: String, outcome: Outcome, url: String) -> Self {
        Self {
            id,
            name,
            outcome,
            attempt: 1,
            may_fail: false,
            url,
        }
    }
}

/// What a URL picks out of a build.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    pub job: Option<u64>,
    pub attempt: Option<u64>,
}

#[derive(Default)]
pub struct Jobs {
    pub failed: Vec<Job>,
    /// The others that have a log.
    pub others: Vec<Job>,
    /// The names of those that have failed in one attempt and passed in another.
    flaky: BTreeSet<String>,
    /// How many failed jobs are left out because the URL names another.
    unchosen: usize,
}

impl Jobs {
    pub fn of(all: Vec<Job>, choice: Choice) -> Self {
        let flaky = flaky(&all);
        let is_chosen = |job: &&Job| {
            Some(job.id) == choice.job
                && matches!(job.outcome, Outcome::Failed | Outcome::Unfinished)
        };
        let chosen = all.iter().find(is_chosen).cloned();
        let (mut failed, mut others): (Vec<_>, Vec<_>) = latest(all, choice.attempt)
            .filter(|job| {
                job.outcome == Outcome::Passed || job.outcome != Outcome::Silent && !job.may_fail
            })
            .partition(|job| job.outcome == Outcome::Failed);
        let mut unchosen = 0;
        if let Some(chosen) = chosen {
            unchosen = failed.iter().filter(|job| job.name != chosen.name).count();
            (failed, others) = (vec![chosen], Vec::new());
        } else if failed.is_empty() {
            // A job that runs out of time is cancelled.
            (failed, others) = others
                .into_iter()
                .partition(|job| job.outcome == Outcome::Unfinished);
        }
        Self {
            failed,
            others,
            flaky,
            unchosen,
        }
    }

    /// Whether each job that failed has passed in another attempt, and so with the same commit.
    pub fn are_all_flaky(&self) -> bool {
        !self.failed.is_empty() && self.failed.iter().all(|job| self.flaky.contains(&job.name))
    }

    /// The jobs of an earlier build that have the name of one that has failed here, and that ran to their end.
    pub fn namesakes(&self, earlier: Vec<Job>) -> Vec<Job> {
        let names: BTreeSet<_> = self.failed.iter().map(|job| &job.name).collect();
        let has_ended = |job: &Job| matches!(job.outcome, Outcome::Passed | Outcome::Failed);
        latest(earlier, None)
            .filter(|job| has_ended(job) && names.contains(&job.name))
            .collect()
    }

    /// The name of a job that has failed here, and isn't among these.
    pub fn missing_from(&self, namesakes: &[Job]) -> Option<&str> {
        let names: BTreeSet<_> = namesakes.iter().map(|job| &job.name).collect();
        let missing = self.failed.iter().find(|job| !names.contains(&job.name));
        missing.map(|job| &*job.name)
    }

    pub fn notes(&self) -> Vec<Problem> {
        let mut notes = Vec::new();
        if !self.flaky.is_empty() {
            let verb = if self.flaky.len() == 1 {
                "is flaky: it"
            } else {
                "are flaky: each"
            };
            notes.push(format!(
                "{} {verb} failed in one attempt and passed in another, with the same commit.",
                named(self.flaky.iter().map(|name| &**name))
            ));
        }
        if self.unchosen > 0 {
            notes.push(format!(
                "Only the job in the URL is read. {} failed too. For all of them, take the job out of the URL.",
                counted(self.unchosen, "other job")
            ));
        }
        notes
            .into_iter()
            .map(|note| Problem::new(Severity::Info, note))
            .collect()
    }
}

/// The last attempt at each job, up to the given one. Several jobs of one attempt can share a name.
fn latest(mut all: Vec<Job>, last_attempt: Option<u64>) -> impl Iterator<Item = Job> {
    all.retain(|job| last_attempt.is_none_or(|last| job.attempt <= last));
    let mut attempts = BTreeMap::new();
    for job in &all {
        let attempt = attempts.entry(job.name.clone()).or_default();
        *attempt = job.attempt.max(*attempt);
    }
    all.into_iter()
        .filter(move |job| attempts[&job.name] == job.attempt)
}

fn flaky(all: &[Job]) -> BTreeSet<String> {
    let attempts = |outcome| -> BTreeSet<_> {
        let jobs = all.iter().filter(|job| job.outcome == outcome);
        jobs.map(|job| (&job.name, job.attempt)).collect()
    };
    let (failed, passed) = (attempts(Outcome::Failed), attempts(Outcome::Passed));
    let passed: BTreeSet<_> = passed.difference(&failed).map(|(name, _)| *name).collect();
    let failed = failed.into_iter().map(|(name, _)| name);
    failed
        .filter(|name| passed.contains(name))
        .cloned()
        .collect()
}

/// `“a”`, `“a” and “b”`, or `“a”, “b” and 3 more`.
pub fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match names.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [one] => format!("“{one}”"),
        [one, other] => format!("“{one}” and “{other}”"),
        [one, other, ref rest @ ..] => format!("“{one}”, “{other}” and {} more", rest.len()),
    }
}
