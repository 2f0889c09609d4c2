//! What failed in a run: each failure once, with where it shows and whether it is news.

use model::Standing;

use super::{
    Job, Run,
    baseline::Baseline,
    likeness::{Index, Likeness},
    machine, retries,
    whereabouts::{self, Only},
};
use crate::failure::{Failure, Outcome};

/// As many as three jobs can have, if none is shared.
const MOST_FAILURES: usize = 300;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnosis {
    /// In the order of the jobs, and then the flaky tests. A baseline can only add to the end, so a
    /// link or a stored decision that names a failure by its index stays right.
    pub failures: Vec<RunFailure>,
    /// How many more failures there were than could be kept.
    pub left_out: usize,
    pub job_count: usize,
    /// By index.
    pub job_names: Vec<String>,
    pub has_baseline: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunFailure {
    pub failure: Failure,
    /// The index of the job whose lines these are.
    pub job: usize,
    /// The indexes of all the jobs that have it, in order.
    pub jobs: Vec<usize>,
    pub standing: Standing,
    /// Such as "in all 6 jobs" or "only on Windows". `None` in a run of one job.
    pub whereabouts: Option<String>,
    pub only: Option<Only>,
}

/// What an earlier run says of a later one's failures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Told {
    HadThem,
    LackedOne,
    /// It didn't get far enough to tell.
    Nothing,
}

impl Run {
    pub fn told_by(&self, earlier: &Self) -> Told {
        let failures = Diagnosis::of(self, Some(earlier)).failures;
        let has = |standing| failures.iter().any(|it| it.standing == standing);
        if has(Standing::New) {
            Told::LackedOne
        } else if has(Standing::AlreadyFailing) && !has(Standing::Uncompared) {
            Told::HadThem
        } else {
            Told::Nothing
        }
    }
}

impl Diagnosis {
    pub fn of(run: &Run, baseline: Option<&Run>) -> Self {
        let mut diagnosis = Self {
            job_count: run.jobs.len(),
            job_names: run.jobs.iter().map(|job| job.name.clone()).collect(),
            has_baseline: baseline.is_some(),
            ..Self::default()
        };
        // Where no job is known to have failed, the guesses are all that there is to go by.
        let has_failed_job = run.jobs.iter().any(Job::has_failed);
        let counts = |job: &Job| match job.log.outcome {
            Outcome::Passed => !has_failed_job && job.log.has_errors,
            _ => job.has_failed() || !has_failed_job,
        };
        let failed = || run.jobs.iter().enumerate().filter(|(_, job)| counts(job));
        let mut known = Index::default();
        for (at, job) in failed() {
            diagnosis.left_out += job.log.left_out;
            for (index, failure) in job.log.failures.iter().enumerate() {
                let standing = match machine::trouble(failure, job) {
                    Some(trouble) => Standing::Machine(trouble),
                    None if job.passed_later.contains(&index) => Standing::Flaky,
                    None => Standing::Uncompared,
                };
                diagnosis.add(failure, at, standing, &mut known);
            }
        }
        diagnosis.excuse_cancelled_jobs(&run.jobs);
        diagnosis.compare_attempts(&run.jobs);
        diagnosis.add_flaky(run, baseline, &mut known);
        if let Some(baseline) = baseline {
            let spares = failed().flat_map(|(_, job)| &job.log.spares);
            let own = diagnosis.failures.iter().map(|it| &it.failure);
            let baseline = Baseline::new(baseline, own.chain(spares));
            for (at, job) in failed() {
                diagnosis.replace_noise(at, job, &baseline, &mut known);
            }
            diagnosis.compare(&run.jobs, &baseline);
        }
        for found in &mut diagnosis.failures {
            let whereabouts = whereabouts::of(&found.failure, &found.jobs, &run.jobs);
            (found.whereabouts, found.only) = (whereabouts.phrase, whereabouts.only);
        }
        diagnosis
    }

    /// The indexes of the failures to rank the commits against: the chosen one, or else those that may
    /// be new. No commit is ranked against a failure of the machine's.
    pub fn ranked(&self, chosen: Option<u32>) -> Vec<usize> {
        let chosen = self.chosen(chosen);
        let is_ranked = |&at: &usize| match (self.failures[at].standing, chosen) {
            (Standing::Machine(_), _) => false,
            (_, Some(chosen)) => at == chosen,
            (standing, None) => standing.may_be_new(),
        };
        (0..self.failures.len()).filter(is_ranked).collect()
    }

    /// The indexes of the failures to show first: those that are ranked or, if none is, those that say why.
    pub fn in_focus(&self, chosen: Option<u32>) -> Vec<usize> {
        let with = |has: fn(Standing) -> bool| {
            let found = self.shown().filter(|(_, found)| has(found.standing));
            Some(Vec::from_iter(found.map(|(at, _)| at))).filter(|all| !all.is_empty())
        };
        (self.chosen(chosen).map(|at| vec![at]))
            .or_else(|| with(Standing::may_be_new))
            .or_else(|| with(|standing| matches!(standing, Standing::Machine(_))))
            .or_else(|| with(|standing| standing == Standing::AlreadyFailing))
            .or_else(|| with(|_| true))
            .unwrap_or_default()
    }

    /// The failures that aren't noise, each with its index.
    pub fn shown(&self) -> impl Iterator<Item = (usize, &RunFailure)> + Clone {
        let all = self.failures.iter().enumerate();
        all.filter(|(_, found)| found.standing != Standing::Noise)
    }

    /// The index of a view's chosen failure, unless the run has no such failure to show.
    pub fn chosen(&self, chosen: Option<u32>) -> Option<usize> {
        let is_shown = |found: &RunFailure| found.standing != Standing::Noise;
        let index = chosen? as usize;
        self.failures
            .get(index)
            .is_some_and(is_shown)
            .then_some(index)
    }

    /// Two failures of one log are never the same one, however alike they are.
    fn add(&mut self, failure: &Failure, job: usize, standing: Standing, known: &mut Index<usize>) {
        let likeness = Likeness::of(failure);
        let is_same = |&&at: &&usize| {
            let earlier: &RunFailure = &self.failures[at];
            earlier.standing == standing && earlier.jobs.binary_search(&job).is_err()
        };
        match known
            .find(&likeness, Likeness::is_same)
            .into_iter()
            .find(is_same)
        {
            Some(&at) => {
                let jobs = &mut self.failures[at].jobs;
                jobs.insert(jobs.partition_point(|&other| other < job), job);
            }
            None if self.failures.len() >= MOST_FAILURES => self.left_out += 1,
            None => {
                known.add(likeness, self.failures.len());
                self.failures
                    .push(RunFailure::new(failure.clone(), job, standing));
            }
        }
    }

    /// A job that runs out of time is cancelled too, so this holds only if some other job has failed by itself.
    fn excuse_cancelled_jobs(&mut self, jobs: &[Job]) {
        let is_cancelled = |found: &RunFailure| {
            found.failure.is_guess() && machine::was_cancelled(&jobs[found.job])
        };
        if !self.failures.iter().all(is_cancelled) {
            let cancelled = self.failures.iter_mut().filter(|it| is_cancelled(it));
            cancelled.for_each(|found| found.standing = Standing::Noise);
        }
    }

    /// A failure is flaky if each job that has it got as far without it in another attempt.
    fn compare_attempts(&mut self, jobs: &[Job]) {
        let has_attempts = jobs.iter().any(retries::is_attempt);
        let uncompared = self
            .failures
            .iter_mut()
            .filter(|it| it.standing == Standing::Uncompared);
        for found in uncompared.filter(|_| has_attempts) {
            let is_spared = |own: &Job, other: usize| {
                !found.jobs.contains(&other)
                    && retries::are_attempts(own, &jobs[other])
                    && jobs[other].would_show(&found.failure)
            };
            if (found.jobs.iter())
                .all(|&at| (0..jobs.len()).any(|other| is_spared(&jobs[at], other)))
            {
                found.standing = Standing::Flaky;
            }
        }
    }

    /// A test that failed for good is flaky all the same if it has needed a retry before, and has passed with
    /// this very code in some job.
    fn add_flaky(&mut self, run: &Run, baseline: Option<&Run>, known: &mut Index<usize>) {
        let own = run.jobs.iter().map(|job| (job, true));
        let earlier = baseline
            .iter()
            .flat_map(|it| &it.jobs)
            .map(|job| (job, false));
        for (job, is_own) in own.chain(earlier) {
            for retried in &job.log.flaky {
                for &at in known.find(&Likeness::of(retried), Likeness::is_same) {
                    let found = &mut self.failures[at];
                    let spares_a_job =
                        || whereabouts::of(&found.failure, &found.jobs, &run.jobs).spares_a_job;
                    if found.standing == Standing::Uncompared && (is_own || spares_a_job()) {
                        found.standing = Standing::Flaky;
                    }
                }
            }
        }
        for (at, job) in run.jobs.iter().enumerate() {
            for retried in &job.log.flaky {
                self.add(retried, at, Standing::Flaky, known);
            }
        }
    }

    /// If all that was chosen of a job's log is noise, the best of its other candidates takes its place.
    fn replace_noise(
        &mut self,
        at: usize,
        job: &Job,
        baseline: &Baseline,
        known: &mut Index<usize>,
    ) {
        let is_news = |failure: &&Failure| !baseline.is_noise(failure);
        if !job.log.failures.iter().any(|it| is_news(&it))
            && !machine::was_cancelled(job)
            && let Some(spare) = job.log.spares.iter().find(is_news)
        {
            let trouble = machine::trouble(spare, job);
            self.add(
                spare,
                at,
                trouble.map_or(Standing::Uncompared, Standing::Machine),
                known,
            );
        }
    }

    fn compare(&mut self, jobs: &[Job], baseline: &Baseline) {
        let is_noise: Vec<_> = self
            .failures
            .iter()
            .map(|it| baseline.is_noise(&it.failure))
            .collect();
        // A job has failed for some reason, so its failures can't all be noise.
        let mut has_reason = vec![false; jobs.len()];
        for (found, _) in self
            .failures
            .iter()
            .zip(&is_noise)
            .filter(|(_, is_noise)| !**is_noise)
        {
            let is_reason = !matches!(found.standing, Standing::Flaky | Standing::Noise);
            found
                .jobs
                .iter()
                .for_each(|&job| has_reason[job] |= is_reason);
        }
        for (found, is_noise) in self.failures.iter_mut().zip(is_noise) {
            if is_noise && found.jobs.iter().all(|&job| has_reason[job]) {
                found.standing = Standing::Noise;
            } else if found.standing == Standing::Uncompared {
                let failing: Vec<_> = found.jobs.iter().map(|&job| &jobs[job]).collect();
                found.standing = baseline.standing(&found.failure, &failing);
                baseline.drop_noise(&mut found.failure);
            }
        }
    }
}

impl RunFailure {
    fn new(failure: Failure, job: usize, standing: Standing) -> Self {
        Self {
            failure,
            job,
            jobs: vec![job],
            standing,
            whereabouts: None,
            only: None,
        }
    }
}

/// For failures that have been picked out already, as those of one log.
impl From<Vec<Failure>> for Diagnosis {
    fn from(failures: Vec<Failure>) -> Self {
        let found = |failure| RunFailure::new(failure, 0, Standing::Uncompared);
        Self {
            failures: failures.into_iter().map(found).collect(),
            job_count: 1,
            job_names: vec![String::new()],
            ..Self::default()
        }
    }
}
