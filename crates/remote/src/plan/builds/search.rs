//! Goes back over the earlier builds, to the first that failed in this way and the last that didn't.

use std::collections::BTreeSet;

use import::run::{Diagnosis, Run, Told, job_name};
use model::{Standing, remote::Target};

use super::{
    Build, Failure, Outcome, Service,
    gather::{self, Gathered},
    jobs::{Job, Jobs},
    optional,
    span::{Reason, Span},
    unless_cancelled,
};
use crate::{Http, LogFiles, Logs};

/// Each earlier build that is looked into takes a call, and one more for each log. Without a login, GitHub allows 60
/// calls an hour.
const MOST_RED_BUILDS: usize = 10;
const MOST_RED_BUILDS_WITHOUT_LOGS: usize = 5;
const MOST_GREEN_BUILDS: usize = 5;

/// What has been found out about a build, and the logs that were fetched for that.
pub struct Search<Body> {
    pub(super) service: Service,
    pub(super) span: Span,
    pub(super) jobs: Jobs,
    /// Why the earlier builds couldn't be listed.
    pub(super) interruption: Option<Failure>,
    /// It is an error already if the jobs couldn't be listed.
    own_logs: Option<Result<Gathered<Body>, Failure>>,
    baseline: Baseline<Body>,
    /// The logs of earlier builds of the same commit that had only some of the failures. They join the
    /// run as other attempts at its jobs, which shows the rest to be flaky.
    other_attempts: LogFiles<Body>,
}

enum Baseline<Body> {
    None,
    /// The namesakes of the failed jobs, in the build with this index.
    Jobs(usize, Vec<Job>),
    Logs(LogFiles<Body>),
    /// The last build of a request's base, which has yet to be looked up.
    OfBranch(String),
}

/// The failures that earlier builds are searched for.
struct Sought {
    run: Run,
    /// The names of the logs that have them.
    places: BTreeSet<String>,
}

impl Sought {
    /// `None` if there is no failure that a commit could have caused.
    fn of(run: Run) -> Option<Self> {
        let diagnosis = Diagnosis::of(&run, None);
        let jobs = diagnosis
            .ranked(None)
            .into_iter()
            .flat_map(|at| &diagnosis.failures[at].jobs);
        let places: BTreeSet<_> = jobs.map(|&job| run.jobs[job].name.clone()).collect();
        (!places.is_empty()).then_some(Self { run, places })
    }

    /// A log that the earlier build lacks can't be said to lack a failure.
    fn told_by(&self, earlier: &Run) -> Told {
        let names: BTreeSet<_> = earlier.jobs.iter().map(|job| job.name.clone()).collect();
        match names.is_superset(&self.places) {
            true => self.run.told_by(earlier),
            false => Told::Nothing,
        }
    }

    fn shares_a_failure_with(&self, earlier: &Run) -> bool {
        let failures = Diagnosis::of(&self.run, Some(earlier)).failures;
        failures
            .iter()
            .any(|it| it.standing == Standing::AlreadyFailing)
    }
}

/// How far a walk has got.
#[derive(Default)]
struct Walk {
    red_builds: usize,
    green_builds: usize,
    /// The outer option is `None` until the logs are needed.
    sought: Option<Option<Sought>>,
    /// The newest build that passed without running a job that has failed.
    passed_without: Option<(usize, Reason)>,
}

impl<Body> Search<Body> {
    pub(super) async fn run(
        http: &impl Http<Body = Body>,
        target: &Target,
    ) -> Result<Self, Failure> {
        let (service, own) = Service::open(http, target).await?;
        let (jobs, own_logs) = match unless_cancelled(service.own_jobs(http, &own).await)? {
            Ok(jobs) => (jobs, None),
            Err(failure) => (Jobs::default(), Some(Err(failure))),
        };
        let has_failed_job = jobs.failed.iter().any(|job| job.outcome == Outcome::Failed);
        let span = Span {
            noun: service.noun(),
            is_red: has_failed_job || matches!(own.outcome, Outcome::Failed | Outcome::Unfinished),
            first_bad: 0,
            good: None,
            unsteady: None,
            is_flaky: jobs.are_all_flaky(),
            request: service.request(http, &own).await?,
            builds: vec![own],
        };
        let mut search = Self {
            service,
            span,
            jobs,
            interruption: None,
            own_logs,
            baseline: Baseline::None,
            other_attempts: Vec::new(),
        };
        if let Some(request) = &search.span.request {
            let branch = request.base.as_ref().map(|base| base.branch.clone());
            search.baseline = branch.map_or(Baseline::None, Baseline::OfBranch);
        } else if !search.span.is_flaky
            && (search.span.is_red || !search.service.lists_own_changes())
        {
            let earlier = search.service.earlier(http, search.span.own(), None).await;
            match unless_cancelled(earlier)? {
                Ok(earlier) => search.span.builds.extend(earlier),
                Err(failure) => search.interruption = Some(failure),
            }
            search.walk_back(http).await?;
        }
        Ok(search)
    }

    /// As opposed to jobs that couldn't be listed.
    pub(super) fn has_no_failed_job(&self) -> bool {
        self.jobs.failed.is_empty() && self.own_logs.is_none()
    }

    async fn walk_back(&mut self, http: &impl Http<Body = Body>) -> Result<(), Failure> {
        let mut walk = Walk::default();
        for at in 1..self.span.builds.len() {
            let build = &self.span.builds[at];
            // A nightly build often has jobs that those of pushes skip.
            if walk.passed_without.is_some() && build.trigger != self.span.own().trigger {
                continue;
            }
            let reason = match build.outcome {
                Outcome::Passed if walk.green_builds == MOST_GREEN_BUILDS => break,
                Outcome::Passed => self.try_green(http, at, &mut walk).await?,
                Outcome::Failed => self.try_red(http, at, &mut walk).await?,
                Outcome::Unfinished | Outcome::Silent => None,
            };
            if let Some(reason) = reason {
                self.span.good = Some((at, reason));
                return Ok(());
            }
        }
        let first_bad = self.span.first_bad;
        let is_earlier =
            |(at, _): &(usize, _)| *at > first_bad && !self.span.has_same_commit(*at, first_bad);
        self.span.good = walk.passed_without.filter(is_earlier);
        Ok(())
    }

    /// `None` if the build's jobs aren't known.
    async fn namesakes(
        &self,
        http: &impl Http,
        build: &Build,
    ) -> Result<Option<Vec<Job>>, Failure> {
        if self.jobs.failed.is_empty() {
            return Ok(None);
        }
        let jobs = optional(self.service.jobs(http, build).await)?;
        Ok(jobs
            .filter(|jobs| !jobs.is_empty())
            .map(|jobs| self.jobs.namesakes(jobs)))
    }

    async fn try_green(
        &mut self,
        http: &impl Http,
        at: usize,
        walk: &mut Walk,
    ) -> Result<Option<Reason>, Failure> {
        walk.green_builds += 1;
        if let Some(namesakes) = self.namesakes(http, &self.span.builds[at]).await? {
            if let Some(job) = self.jobs.missing_from(&namesakes) {
                walk.passed_without
                    .get_or_insert((at, Reason::PassedWithout(job.into())));
                return Ok(None);
            }
            self.baseline = Baseline::Jobs(at, namesakes);
        }
        Ok(Some(Reason::Passed))
    }

    async fn try_red(
        &mut self,
        http: &impl Http<Body = Body>,
        at: usize,
        walk: &mut Walk,
    ) -> Result<Option<Reason>, Failure> {
        let can_compare = self.service.has_logs(http) || self.service.has_whole_stand_ins();
        let most = if can_compare {
            MOST_RED_BUILDS
        } else {
            MOST_RED_BUILDS_WITHOUT_LOGS
        };
        walk.red_builds += 1;
        if walk.red_builds > most {
            return Ok(None);
        }
        let namesakes = self.namesakes(http, &self.span.builds[at]).await?;
        let Some(namesakes) = namesakes.filter(|it| self.jobs.missing_from(it).is_none()) else {
            return Ok(None);
        };
        if namesakes.iter().all(|job| job.outcome == Outcome::Passed) {
            self.baseline = Baseline::Jobs(at, namesakes);
            return Ok(Some(Reason::JobsPassed));
        }
        if can_compare && walk.sought.is_none() {
            walk.sought = Some(self.sought(http).await?);
        }
        let Some(Some(sought)) = &walk.sought else {
            return Ok(None);
        };
        let logs = self
            .earlier_logs(http, &self.span.builds[at], &namesakes)
            .await?;
        let Some(earlier) = gather::read(http, &logs).await else {
            return Ok(None);
        };
        match sought.told_by(&earlier) {
            Told::Nothing => return Ok(None),
            Told::HadThem => {}
            // What comes and goes with one commit is no commit's fault, but the other failures still are.
            Told::LackedOne
                if self.span.has_same_commit(at, self.span.first_bad)
                    && sought.shares_a_failure_with(&earlier) =>
            {
                self.span.unsteady = Some(at);
                let number = self.span.builds[at].number;
                let as_attempt = |(path, log): (String, _)| {
                    (format!("{} (attempt {number})", job_name(&path)), log)
                };
                self.other_attempts.extend(logs.into_iter().map(as_attempt));
                walk.sought = Some(Sought::of(earlier));
            }
            Told::LackedOne => {
                self.baseline = Baseline::Logs(logs);
                return Ok(Some(Reason::LackedFailure));
            }
        }
        self.span.first_bad = at;
        Ok(None)
    }

    async fn sought(&mut self, http: &impl Http<Body = Body>) -> Result<Option<Sought>, Failure> {
        let gathered = unless_cancelled(self.take_own_logs(http).await)?;
        Ok(match self.own_logs.insert(gathered) {
            Ok(own) => gather::read(http, &own.logs.run).await.and_then(Sought::of),
            Err(_) => None,
        })
    }

    async fn take_own_logs(
        &mut self,
        http: &impl Http<Body = Body>,
    ) -> Result<Gathered<Body>, Failure> {
        match self.own_logs.take() {
            Some(gathered) => gathered,
            None => gather::own(http, &self.service, self.span.own(), &self.jobs).await,
        }
    }

    /// They are of the same kind as the build's own, so that the two can be compared.
    async fn earlier_logs(
        &self,
        http: &impl Http<Body = Body>,
        build: &Build,
        jobs: &[Job],
    ) -> Result<LogFiles<Body>, Failure> {
        let logs = match &self.own_logs {
            Some(Ok(own)) if !own.are_stand_ins => gather::all(http, &self.service, jobs).await,
            Some(Ok(_)) if self.service.has_whole_stand_ins() => {
                self.service.stand_ins(http, build, jobs).await
            }
            _ => Ok(Vec::new()),
        };
        Ok(optional(logs)?.unwrap_or_default())
    }

    pub(crate) async fn into_logs(
        mut self,
        http: &impl Http<Body = Body>,
    ) -> Result<Logs<Body>, Failure> {
        let own = self.take_own_logs(http).await?;
        let can_compare =
            !own.logs.run.is_empty() && (!own.are_stand_ins || self.service.has_whole_stand_ins());
        self.own_logs = Some(Ok(own));
        let mut logs = Logs {
            baseline: self.take_baseline(http, can_compare).await?,
            ..self.take_own_logs(http).await?.logs
        };
        logs.run.extend(self.other_attempts);
        Ok(logs)
    }

    pub(crate) async fn into_baseline(
        mut self,
        http: &impl Http<Body = Body>,
    ) -> Result<LogFiles<Body>, Failure> {
        if !self.service.has_logs(http) {
            return Ok(Vec::new());
        }
        // The caller's logs are real ones, so the baseline's must be too.
        self.own_logs = Some(Ok(Gathered {
            logs: Logs::default(),
            are_stand_ins: false,
        }));
        self.take_baseline(http, true).await
    }

    async fn take_baseline(
        &mut self,
        http: &impl Http<Body = Body>,
        can_compare: bool,
    ) -> Result<LogFiles<Body>, Failure> {
        Ok(
            match std::mem::replace(&mut self.baseline, Baseline::None) {
                Baseline::Logs(logs) => logs,
                Baseline::Jobs(at, jobs) if can_compare => {
                    self.earlier_logs(http, &self.span.builds[at], &jobs)
                        .await?
                }
                Baseline::OfBranch(branch) if can_compare => {
                    self.logs_of_branch(http, &branch).await?
                }
                _ => Vec::new(),
            },
        )
    }

    /// A red build serves too, since it shows which failures the request has only inherited.
    async fn logs_of_branch(
        &self,
        http: &impl Http<Body = Body>,
        branch: &str,
    ) -> Result<LogFiles<Body>, Failure> {
        let builds = optional(
            self.service
                .earlier(http, self.span.own(), Some(branch))
                .await,
        )?;
        let has_ended = |build: &&Build| matches!(build.outcome, Outcome::Passed | Outcome::Failed);
        for build in builds
            .iter()
            .flatten()
            .filter(has_ended)
            .take(MOST_GREEN_BUILDS)
        {
            if let Some(jobs) = self.namesakes(http, build).await?
                && self.jobs.missing_from(&jobs).is_none()
            {
                return self.earlier_logs(http, build, &jobs).await;
            }
        }
        Ok(Vec::new())
    }
}
