//! The calls to GitHub Actions.

use model::{
    is_hash,
    remote::{Project, RunPage, encode},
};
use serde_json::Value;

use super::{
    Base, Build, Failure, Outcome, Request, Service, elements, hash, id,
    jobs::{Choice, Job},
    optional, string,
};
use crate::{
    Http,
    plan::{
        client::{Pages, json, text},
        logs::{Download, Locked},
    },
};

const MOST_JOBS: usize = 1_000;

pub struct Actions {
    pub project: Project,
    pub choice: Choice,
    /// The pull request that the URL names.
    request: Option<u64>,
}

impl Actions {
    pub async fn open(
        http: &impl Http,
        project: &Project,
        page: &RunPage,
    ) -> Result<(Service, Build), Failure> {
        let api = project.api();
        let run = match (page.run, page.job) {
            (None, Some(job)) => id(
                &json(http, &format!("{api}/actions/jobs/{job}")).await?,
                "run_id",
            )?,
            (run, _) => run.ok_or(Failure::NotTheApi)?,
        };
        let own = build(&json(http, &format!("{api}/actions/runs/{run}")).await?)?;
        let actions = Self {
            project: project.clone(),
            choice: Choice {
                job: page.job,
                attempt: page.attempt,
            },
            request: page.request,
        };
        Ok((Service::Actions(actions), own))
    }

    fn url(&self, endpoint: &str) -> String {
        format!("{}/{endpoint}", self.project.api())
    }

    pub async fn jobs(&self, http: &impl Http, run: &Build) -> Result<Vec<Job>, Failure> {
        let url = self.url(&format!(
            "actions/runs/{}/jobs?filter=all&per_page=100",
            run.id
        ));
        let mut pages = Pages::first(http, &url, "/jobs").await?;
        pages.read_up_to(http, MOST_JOBS).await?;
        let job = |job: &Value| {
            let id = id(job, "id")?;
            let has_failed_step = elements(&job["steps"])
                .iter()
                .any(|step| outcome(step) == Outcome::Failed);
            // A job has no log until it ends, but one of its later steps may be what is asking.
            let outcome = match &job["conclusion"] {
                Value::Null if has_failed_step => Outcome::Failed,
                Value::Null => Outcome::Silent,
                _ => outcome(job),
            };
            let url = self.url(&format!("actions/jobs/{id}"));
            Ok(Job {
                attempt: job["run_attempt"].as_u64().unwrap_or(1),
                ..Job::new(id, text(job, "/name")?, outcome, url)
            })
        };
        pages.items().iter().map(job).collect()
    }

    pub async fn earlier(
        &self,
        http: &impl Http,
        own: &Build,
        branch: &str,
    ) -> Result<Vec<Build>, Failure> {
        let url = self.url(&format!(
            "actions/workflows/{}/runs?branch={}&created={}&per_page=100",
            id(&own.answer, "workflow_id")?,
            encode(branch),
            encode(&format!("<{}", text(&own.answer, "/created_at")?)),
        ));
        // A fork's branch can have the same name, and a request's run builds a merge that is on no branch.
        let is_of_branch = |run: &Build| {
            let [repository, head] =
                ["repository", "head_repository"].map(|key| &run.answer[key]["id"]);
            !is_for_request(run) && (head.is_null() || head == repository)
        };
        let list = async |url: &str| -> Result<Vec<_>, Failure> {
            let pages = Pages::first(http, url, "/workflow_runs").await?;
            let runs = pages.items().iter().filter_map(|run| build(run).ok());
            Ok(runs.filter(is_of_branch).collect())
        };
        let mut runs = list(&url).await?;
        if !runs
            .iter()
            .any(|run| run.outcome == Outcome::Passed && run.trigger == own.trigger)
        {
            runs.extend(
                optional(list(&format!("{url}&status=success")).await)?.unwrap_or_default(),
            );
        }
        Ok(runs)
    }

    pub async fn request(&self, http: &impl Http, own: &Build) -> Result<Option<Request>, Failure> {
        let head = own.commit.clone().ok_or(Failure::NotTheApi)?;
        if !is_for_request(own) {
            return Ok(queued(&own.answer, head));
        }
        let pull = optional(self.pull_request(http, &own.answer).await)?
            .flatten()
            .unwrap_or_default();
        let base = string(&pull["base"]["ref"]).zip(hash(&pull["base"]["sha"]));
        Ok(Some(Request {
            noun: "pull request",
            number: pull["number"].as_u64().map(|number| number.to_string()),
            base: base.map(|(branch, commit)| Base { branch, commit }),
            is_current: pull["head"]["sha"] == head,
            head,
        }))
    }

    async fn pull_request(&self, http: &impl Http, run: &Value) -> Result<Option<Value>, Failure> {
        if let Some(number) = self.request {
            return json(http, &self.url(&format!("pulls/{number}")))
                .await
                .map(Some);
        }
        // The list also has the requests that others have opened from this branch to their own forks.
        let is_ours = |pull: &&Value| pull["base"]["repo"]["id"] == run["repository"]["id"];
        if let Some(pull) = elements(&run["pull_requests"]).iter().find(is_ours) {
            return Ok(Some(pull.clone()));
        }
        // It is empty for a request from a fork, and for one that is closed.
        let head = format!(
            "{}:{}",
            text(run, "/head_repository/owner/login")?,
            text(run, "/head_branch")?
        );
        let url = self.url(&format!(
            "pulls?state=all&head={}&per_page=100",
            encode(&head)
        ));
        let pulls = Pages::first(http, &url, "").await?;
        // People use one branch for request after request. They come newest first.
        let was_open = |pull: &&Value| pull["created_at"].as_str() <= run["created_at"].as_str();
        let has_commit = |pull: &&Value| pull["head"]["sha"] == run["head_sha"];
        let pulls = || pulls.items().iter();
        Ok(pulls()
            .find(has_commit)
            .or_else(|| pulls().find(was_open))
            .cloned())
    }

    /// The zip is made when the run ends. Until then there is only each finished job's log.
    pub fn locked_logs(&self, run: &Build, jobs: &[Job]) -> Locked {
        let (project, repository) = (self.project.clone(), self.project.endpoint());
        if run.answer["conclusion"].is_null() {
            let log = |job: &Job| {
                Download::of_job(
                    &job.name,
                    format!("{repository}/actions/jobs/{}/logs", job.id),
                )
            };
            return Locked {
                project,
                zip: None,
                downloads: jobs.iter().map(log).collect(),
            };
        }
        // A later attempt's zip has only the jobs that were run again.
        let attempt = jobs.iter().map(|job| job.attempt).max().unwrap_or(1);
        let of_attempt = match run.answer["run_attempt"].as_u64() {
            Some(last) if last != attempt => format!("/attempts/{attempt}"),
            _ => String::new(),
        };
        let suite = run.answer["check_suite_id"].as_u64();
        Locked {
            zip: suite.map(|suite| {
                format!(
                    "{}/suites/{suite}/logs?attempt={attempt}",
                    project.web_url()
                )
            }),
            downloads: vec![Download::of_zip(format!(
                "{repository}/actions/runs/{}{of_attempt}/logs",
                run.id
            ))],
            project,
        }
    }
}

fn build(run: &Value) -> Result<Build, Failure> {
    let id = id(run, "id")?;
    Ok(Build {
        id,
        number: run["run_number"].as_u64().unwrap_or(id),
        commit: Some(hash(&run["head_sha"]).ok_or(Failure::NotTheApi)?),
        has_changes: false,
        outcome: outcome(run),
        trigger: string(&run["event"]).unwrap_or_default(),
        answer: run.clone(),
    })
}

/// Of a run, a job or a step.
fn outcome(object: &Value) -> Outcome {
    match object["conclusion"].as_str() {
        Some("success") => Outcome::Passed,
        Some("failure" | "timed_out" | "startup_failure") => Outcome::Failed,
        Some("cancelled") | None => Outcome::Unfinished,
        Some(_) => Outcome::Silent,
    }
}

fn is_for_request(run: &Build) -> bool {
    run.trigger.starts_with("pull_request")
}

/// A merge queue builds each entry on a branch called `gh-readonly-queue/BASE/pr-NUMBER-PARENT`.
fn queued(run: &Value, head: String) -> Option<Request> {
    let entry = run["head_branch"]
        .as_str()?
        .strip_prefix("gh-readonly-queue/")?;
    let (branch, entry) = entry.rsplit_once("/pr-")?;
    let (number, parent) = entry
        .split_once('-')
        .filter(|(_, parent)| is_hash(parent))?;
    Some(Request {
        noun: "pull request",
        number: Some(number.parse::<u64>().ok()?.to_string()),
        base: Some(Base {
            branch: branch.into(),
            commit: parent.into(),
        }),
        head,
        is_current: false,
    })
}
