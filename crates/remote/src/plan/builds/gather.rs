//! Downloads the logs of a build's jobs, or what stands in for them.

use import::run::{Packer, Run};
use model::{Problem, Severity, counted};

use super::{
    Build, Failure, Outcome, Service,
    jobs::{Job, Jobs, named},
    optional, unless_cancelled,
};
use crate::{Content, Http, LogFiles, Logs, plan::client::download};

const MOST_LOGS: usize = 40;

pub struct Gathered<Body> {
    pub logs: Logs<Body>,
    pub are_stand_ins: bool,
}

/// A job's name as a file's, with what a path would misread replaced, as in GitHub's zip.
pub fn path(job: &str, ending: &str) -> String {
    format!(
        "{}.{ending}",
        job.trim_start_matches('.').replace(['/', '\\'], "_")
    )
}

/// The logs of the build that was asked for. Those of the jobs that passed show where a failure doesn't happen.
pub async fn own<H: Http>(
    http: &H,
    service: &Service,
    build: &Build,
    jobs: &Jobs,
) -> Result<Gathered<H::Body>, Failure> {
    let mut logs = Logs::default();
    let wanted = by_relevance(jobs);
    let (wanted, left_out) = wanted.split_at(wanted.len().min(MOST_LOGS));
    let mut warn = |cause| logs.notes.push(Problem::new(Severity::Warning, cause));
    // The logs of a build that has passed are asked for as a baseline.
    if wanted.is_empty() || jobs.failed.is_empty() && build.outcome != Outcome::Passed {
        return Ok(Gathered {
            logs,
            are_stand_ins: false,
        });
    }
    let (mut files, mut missing, mut first_failure) = (Vec::new(), Vec::new(), None);
    for (at, job) in wanted.iter().enumerate() {
        let lacks_every_failure = at > 0 && at == jobs.failed.len() && files.is_empty();
        if !service.has_logs(http) || lacks_every_failure {
            break;
        }
        match unless_cancelled(log(http, service, job).await)? {
            Ok(file) => files.push(file),
            // A job that was cancelled while it waited never had a log.
            Err(_) if at >= jobs.failed.len() && job.outcome == Outcome::Unfinished => {}
            Err(failure) => {
                missing.push(&*job.name);
                first_failure.get_or_insert(failure);
            }
        }
    }
    if !files.is_empty() {
        if !missing.is_empty() {
            warn(format!(
                "There is no log of {}. It may have expired, or the job may still be running.",
                named(missing)
            ));
        }
        if !left_out.is_empty() {
            warn(format!(
                "Only {MOST_LOGS} logs are fetched, those of the failed jobs first. That leaves out {}.",
                counted(left_out.len(), "job")
            ));
        }
        logs.run = files;
        return Ok(Gathered {
            logs,
            are_stand_ins: false,
        });
    }
    logs.run = optional(service.stand_ins(http, build, wanted).await)?.unwrap_or_default();
    if !logs.run.is_empty() {
        warn(service.stand_in_warning().into());
    }
    let needed = if jobs.failed.is_empty() {
        wanted
    } else {
        &jobs.failed
    };
    logs.withheld = first_failure.or_else(|| service.locked_logs(build, needed));
    Ok(Gathered {
        logs,
        are_stand_ins: true,
    })
}

/// The failed jobs, and then the others, first those whose names start as a failed one's does.
fn by_relevance(jobs: &Jobs) -> Vec<Job> {
    let shared = |one: &Job, other: &Job| {
        (one.name.bytes().zip(other.name.bytes()))
            .take_while(|(a, b)| a == b)
            .count()
    };
    let likeness = |job: &Job| {
        jobs.failed
            .iter()
            .take(MOST_LOGS)
            .map(|it| shared(it, job))
            .max()
    };
    let mut others = jobs.others.clone();
    others.sort_by_cached_key(|job| std::cmp::Reverse(likeness(job)));
    jobs.failed.iter().cloned().chain(others).collect()
}

/// Fails if any is missing, since a failure that is in no log would pass for one that wasn't there.
pub async fn all<H: Http>(
    http: &H,
    service: &Service,
    jobs: &[Job],
) -> Result<LogFiles<H::Body>, Failure> {
    let mut files = Vec::new();
    for job in jobs.iter().take(MOST_LOGS) {
        files.push(log(http, service, job).await?);
    }
    Ok(files)
}

async fn log<H: Http>(
    http: &H,
    service: &Service,
    job: &Job,
) -> Result<(String, Content<H::Body>), Failure> {
    let log = download(http, &service.log_url(http, job).await?).await?;
    Ok((path(&job.name, "txt"), Content::File(log.body)))
}

/// `None` if there are no logs, or they can't be read.
pub async fn read<H: Http>(http: &H, files: &LogFiles<H::Body>) -> Option<Run> {
    files.first()?;
    let mut packer = Packer::default();
    for (path, content) in files {
        packer.start(path).ok()?;
        match content {
            Content::File(body) => packer.push(&http.bytes(body).await.ok()?).ok()?,
            Content::Bytes(bytes) => packer.push(bytes).ok()?,
        }
    }
    Run::read(&packer.finish().ok()?).ok()
}
