//! Loads a build of any CI service: the commits that may have broken it, its logs, and those to compare them with.
//!
//! ```text
//! a build → its jobs → back over earlier builds, to the last good and the first bad → the commits between them
//! ```
//!
//! `search` and `gather` hold what is the same everywhere, and `service` leads to each service's own calls.

mod actions;
mod annotations;
mod buildbot;
mod compared;
mod gather;
mod jenkins;
mod jobs;
mod pipelines;
mod search;
mod service;
mod span;
mod test_report;

pub use search::Search;

use model::{Problem, Severity, remote::Target};
use serde_json::Value;

use super::{Changes, Content, Failure, LogLocation, Logs};
use crate::Http;
use service::Service;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Passed,
    Failed,
    /// It was cancelled or is still running, so it may have failed already, or never have got that far.
    Unfinished,
    /// It has no log, as when it was skipped or is waiting.
    Silent,
}

/// A run, a pipeline or a build.
#[derive(Clone)]
struct Build {
    /// What the API calls it by. A later build has a higher one.
    id: u64,
    /// What the service's pages call it.
    number: u64,
    commit: Option<String>,
    /// The service lists changes that are new in it. They may be from another checkout than `commit`.
    has_changes: bool,
    outcome: Outcome,
    /// What started it, such as a push or a schedule. Empty if the service doesn't say.
    trigger: String,
    answer: Value,
}

/// A pull or merge request, or an entry of a merge queue, as it was when it was built.
#[derive(Clone)]
struct Request {
    /// What the service calls it.
    noun: &'static str,
    number: Option<String>,
    /// `None` if the request wasn't found.
    base: Option<Base>,
    /// The request's own last commit, and not its merge into the base.
    head: String,
    /// Nothing has been pushed to it since.
    is_current: bool,
}

#[derive(Clone)]
struct Base {
    branch: String,
    commit: String,
}

/// The commits of a range, as an answer of the service's API.
#[derive(Default)]
struct Listed {
    /// `None` if there are no commits.
    answer: Option<Value>,
    /// Why some may be missing.
    gaps: Vec<String>,
    /// The last good build's commit is no longer in the history.
    is_rewritten: bool,
    interruption: Option<Failure>,
}

pub async fn changes<H: Http>(http: &H, target: &Target) -> Result<Changes<H::Body>, Failure> {
    let mut search = Search::run(http, target).await?;
    let (service, span) = (&search.service, &search.span);
    let mut listed = Listed::default();
    if !span.blames_nobody() {
        match unless_cancelled(service.commits(http, span).await)? {
            Ok(commits) => listed = commits,
            Err(failure) => listed.interruption = Some(failure),
        }
    }
    let interruption = listed.interruption.or(search.interruption.take());
    let range = service.range(span, listed.is_rewritten);
    let gaps: Vec<_> = span.gap().into_iter().chain(listed.gaps).collect();
    let gap = (!gaps.is_empty()).then(|| gaps.join(" "));
    let mut notes = search.jobs.notes();
    if span.is_red && search.has_no_failed_job() {
        let cause = format!(
            "No job of this {} has a failure to read. It may have been stopped, or still be running.",
            span.noun
        );
        notes.push(Problem::new(Severity::Info, cause));
    }
    let name = service.name(target, span.own());
    let mut changes = match listed.answer {
        Some(answer) => {
            notes.extend(span.notes(listed.is_rewritten));
            Changes::of_pages(name, &answer, gap)
        }
        None => {
            let has_no_commits = gap.is_none() && interruption.is_none();
            notes.extend(has_no_commits.then(|| span.why_no_commits()));
            notes.extend(gap.map(|gap| Problem::new(Severity::Warning, gap)));
            Changes {
                content: None,
                ..Changes::new(name, Content::Bytes(Vec::new()))
            }
        }
    };
    changes.notes = notes;
    changes.range = range;
    changes.interruption = interruption;
    changes.log = (span.is_red).then(|| LogLocation::Searched(Box::new(search)));
    Ok(changes)
}

pub async fn logs<H: Http>(http: &H, target: &Target) -> Result<Logs<H::Body>, Failure> {
    Search::run(http, target).await?.into_logs(http).await
}

/// For a call whose failure needn't end the load. Only cancelling does.
fn unless_cancelled<T>(result: Result<T, Failure>) -> Result<Result<T, Failure>, Failure> {
    match result {
        Err(failure) if failure.is_cancelled() => Err(failure),
        result => Ok(result),
    }
}

/// For a call that the load can do without.
fn optional<T>(result: Result<T, Failure>) -> Result<Option<T>, Failure> {
    unless_cancelled(result).map(Result::ok)
}

fn id(object: &Value, key: &str) -> Result<u64, Failure> {
    object[key].as_u64().ok_or(Failure::NotTheApi)
}

fn string(value: &Value) -> Option<String> {
    value.as_str().filter(|it| !it.is_empty()).map(Into::into)
}

/// The hash may be handed to git, so nothing else passes for one.
fn hash(value: &Value) -> Option<String> {
    string(value).filter(|text| model::is_hash(text))
}

fn elements(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
