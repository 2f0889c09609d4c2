//! Writes the annotations of GitHub's jobs as logs. They need no login, and often hold the errors.

use model::remote::Project;
use serde_json::Value;

use super::{Failure, Outcome, gather::path, jobs::Job, optional, string};
use crate::{Content, Http, LogFiles, plan::client::Pages};

pub const WARNING: &str = "These are only the annotations of the failed jobs, not their logs, so failures may be missing.";

/// Each takes a call.
const MOST_JOBS: usize = 10;
/// How GitHub starts the messages that say only that a job has ended.
const VERDICTS: [&str; 5] = [
    "Process completed with exit code",
    "The process '",
    "The operation was canceled",
    "The job was canceled",
    "The strategy configuration was canceled",
];

pub async fn as_logs<H: Http>(
    http: &H,
    project: &Project,
    jobs: &[Job],
) -> Result<LogFiles<H::Body>, Failure> {
    let with = |outcome| jobs.iter().filter(move |job| job.outcome == outcome);
    let has_failed_job = with(Outcome::Failed).next().is_some();
    let failed = || {
        with(if has_failed_job {
            Outcome::Failed
        } else {
            Outcome::Unfinished
        })
    };
    let mut logs = Vec::new();
    for job in failed().take(MOST_JOBS) {
        // A job is a check run, with the same id.
        let url = format!(
            "{}/check-runs/{}/annotations?per_page=100",
            project.api(),
            job.id
        );
        let Some(annotations) = optional(Pages::first(http, &url, "").await)? else {
            break;
        };
        logs.extend(as_log(annotations.items()).map(|log| (job, log)));
    }
    // While some failed job is unaccounted for, a failure mustn't seem to be only in the others.
    if !logs.is_empty() && logs.len() == failed().count() {
        logs.extend(
            with(Outcome::Passed)
                .map(|job| (job, "This job passed. Its log wasn't fetched.\n".into())),
        );
    }
    let file = |(job, log): (&Job, String)| (path(&job.name, "txt"), Content::Bytes(log.into()));
    Ok(logs.into_iter().map(file).collect())
}

/// `None` if no annotation says what went wrong.
fn as_log(annotations: &[Value]) -> Option<String> {
    let errors = annotations
        .iter()
        .filter(|it| it["annotation_level"] == "failure");
    let mut errors: Vec<_> = errors.filter_map(as_error).collect();
    errors.dedup();
    (!errors.is_empty())
        .then(|| errors.join("\n") + "\n##[error]Process completed with exit code 1.\n")
}

/// As a compiler would print it, so that the file and the line are taken as the failure's place.
fn as_error(annotation: &Value) -> Option<String> {
    let message = string(&annotation["message"])
        .filter(|it| !VERDICTS.iter().any(|verdict| it.starts_with(verdict)))?;
    let place = match (
        string(&annotation["path"]),
        annotation["start_line"].as_u64(),
    ) {
        // This stands for no file.
        (Some(path), Some(line)) if path != ".github" => format!("{path}:{line}: "),
        _ => String::new(),
    };
    let title = string(&annotation["title"]).filter(|title| !message.contains(title));
    let text = title
        .into_iter()
        .chain([message])
        .chain(string(&annotation["raw_details"]));
    let text = text.collect::<Vec<_>>().join("\n");
    let lines: Vec<_> = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    Some(format!("##[error]{place}error: {}\n", lines.join("\n    ")))
}
