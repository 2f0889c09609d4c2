//! The calls to GitLab's pipelines.

use std::collections::VecDeque;

use model::remote::{Project, RunPage, encode};
use serde_json::Value;

use super::{
    Base, Build, Failure, Outcome, Request, Service, hash, id,
    jobs::{Choice, Job},
    optional, string,
};
use crate::{
    Http, Nothing,
    plan::{
        client::{Pages, json, text},
        forge::in_either_place,
        logs::{Download, Locked},
    },
};

const MOST_JOBS: usize = 1_000;
/// A pipeline, and those that it has started.
const MOST_PIPELINES: usize = 10;

pub struct Pipelines {
    pub project: Project,
    pub choice: Choice,
}

/// A pipeline, or one that it has started.
pub struct Member {
    /// Its project's URL in the API.
    api: String,
    id: u64,
    /// The names of the bridges that lead to it, which start its jobs' names.
    pub prefix: String,
}

impl Member {
    pub fn url(&self, endpoint: &str) -> String {
        format!("{}/pipelines/{}/{endpoint}", self.api, self.id)
    }
}

impl Pipelines {
    pub async fn open(
        http: &impl Http,
        project: &Project,
        page: &RunPage,
    ) -> Result<(Service, Build), Failure> {
        let opened = in_either_place(project, async |project| {
            let api = project.api();
            let pipeline = match (page.run, page.job) {
                (None, Some(job)) => match json(http, &format!("{api}/jobs/{job}")).await {
                    Err(Failure::Status { head, .. })
                        if head.status == 401 && !http.is_logged_in() =>
                    {
                        return Err(Failure::Nothing(Nothing::JobNeedsLogin));
                    }
                    job => id(&job?["pipeline"], "id")?,
                },
                (pipeline, _) => pipeline.ok_or(Failure::NotTheApi)?,
            };
            let own = build(&json(http, &format!("{api}/pipelines/{pipeline}")).await?)?;
            let choice = Choice {
                job: page.job,
                attempt: None,
            };
            Ok((
                Service::Pipelines(Self {
                    project: project.clone(),
                    choice,
                }),
                own,
            ))
        });
        opened.await
    }

    fn url(&self, endpoint: &str) -> String {
        format!("{}/{endpoint}", self.project.api())
    }

    /// The pipeline, and those that its bridges have started, the failed ones first.
    pub async fn family(&self, http: &impl Http, pipeline: &Build) -> Result<Vec<Member>, Failure> {
        let root = Member {
            api: self.project.api(),
            id: pipeline.id,
            prefix: String::new(),
        };
        let (mut waiting, mut family) = (VecDeque::from([root]), Vec::new());
        while let Some(member) = waiting
            .pop_front()
            .filter(|_| family.len() < MOST_PIPELINES)
        {
            let bridges =
                optional(Pages::first(http, &member.url("bridges?per_page=100"), "").await)?;
            for bridge in bridges.iter().flat_map(Pages::items) {
                let started = &bridge["downstream_pipeline"];
                let Some(id) = started["id"]
                    .as_u64()
                    .filter(|_| bridge["allow_failure"] != true)
                else {
                    continue;
                };
                let api = match started["project_id"].as_u64() {
                    Some(other) if pipeline.answer["project_id"] != other => {
                        format!("{}/api/v4/projects/{other}", self.project.root)
                    }
                    _ => self.project.api(),
                };
                let prefix = format!("{}{} > ", member.prefix, text(bridge, "/name")?);
                match outcome(started) {
                    Outcome::Failed => waiting.push_front(Member { api, id, prefix }),
                    _ => waiting.push_back(Member { api, id, prefix }),
                }
            }
            family.push(member);
        }
        Ok(family)
    }

    pub async fn jobs(&self, http: &impl Http, pipeline: &Build) -> Result<Vec<Job>, Failure> {
        let mut jobs = Vec::new();
        for member in self.family(http, pipeline).await? {
            let mut pages = match Pages::first(
                http,
                &member.url("jobs?include_retried=true&per_page=100"),
                "",
            )
            .await
            {
                // Another project's pipeline may be private.
                Err(failure) if member.id != pipeline.id && failure.may_be_the_wrong_url() => {
                    continue;
                }
                pages => pages?,
            };
            pages.read_up_to(http, MOST_JOBS).await?;
            // They come newest first.
            for job in pages.items().iter().rev() {
                let (id, name) = (id(job, "id")?, member.prefix.clone() + &text(job, "/name")?);
                jobs.push(Job {
                    attempt: id,
                    may_fail: job["allow_failure"] == true,
                    ..Job::new(id, name, outcome(job), format!("{}/jobs/{id}", member.api))
                });
            }
        }
        Ok(jobs)
    }

    pub async fn earlier(
        &self,
        http: &impl Http,
        own: &Build,
        branch: &str,
    ) -> Result<Vec<Build>, Failure> {
        let time = encode(&text(&own.answer, "/created_at")?);
        let mut url = self.url(&format!("pipelines?ref={}&per_page=100", encode(branch)));
        // Child pipelines are listed only when they are asked for.
        if own.trigger == "parent_pipeline" {
            url += "&source=parent_pipeline";
        }
        let list = async |filter: &str| -> Result<Vec<_>, Failure> {
            let mut builds = Vec::new();
            // An older server ignores the first. The second misses a pipeline that ended after this one began.
            for bound in ["created_before", "updated_before"] {
                let pages =
                    Pages::first(http, &format!("{url}&{bound}={time}{filter}"), "").await?;
                builds.extend(pages.items().iter().filter_map(|it| build(it).ok()));
                if !pages.has_more() || builds.iter().all(|it| it.id <= own.id) {
                    break;
                }
            }
            // A branch's list also has the pipelines of its merge requests.
            builds.retain(|it| {
                it.id < own.id && it.answer["ref"] == branch && it.trigger != "merge_request_event"
            });
            Ok(builds)
        };
        let mut builds = list("").await?;
        if !builds
            .iter()
            .any(|it| it.outcome == Outcome::Passed && it.trigger == own.trigger)
        {
            builds.extend(optional(list("&status=success").await)?.unwrap_or_default());
        }
        Ok(builds)
    }

    /// A merge request's pipeline is on `refs/merge-requests/NUMBER/head`, or on `merge` or `train` in its place.
    pub async fn request(&self, http: &impl Http, own: &Build) -> Result<Option<Request>, Failure> {
        let name = own.answer["ref"]
            .as_str()
            .and_then(|it| it.strip_prefix("refs/merge-requests/"));
        let parts = name.and_then(|name| name.split_once('/'));
        let Some((Ok(number), kind)) = parts.map(|(number, kind)| (number.parse::<u64>(), kind))
        else {
            return Ok(None);
        };
        let answer = async |endpoint: String| {
            optional(json(http, &self.url(&endpoint)).await).map(Option::unwrap_or_default)
        };
        let request = answer(format!("merge_requests/{number}")).await?;
        let mut head = own.commit.clone().ok_or(Failure::NotTheApi)?;
        let mut base = hash(&request["diff_refs"]["base_sha"]);
        if kind != "head" {
            let parents = &answer(format!("repository/commits/{head}")).await?["parent_ids"];
            if let (Some(target), Some(source)) = (hash(&parents[0]), hash(&parents[1])) {
                (base, head) = (Some(target), source);
            }
        }
        let base = string(&request["target_branch"]).zip(base);
        Ok(Some(Request {
            noun: "merge request",
            number: Some(number.to_string()),
            base: base.map(|(branch, commit)| Base { branch, commit }),
            is_current: request["sha"] == head,
            head,
        }))
    }

    pub fn locked_logs(&self, jobs: &[Job]) -> Locked {
        let root = format!("{}/api/v4/", self.project.root);
        let trace =
            |job: &Job| Download::of_job(&job.name, job.url.replacen(&root, "", 1) + "/trace");
        Locked {
            project: self.project.clone(),
            zip: None,
            downloads: jobs.iter().map(trace).collect(),
        }
    }
}

fn build(pipeline: &Value) -> Result<Build, Failure> {
    let id = id(pipeline, "id")?;
    Ok(Build {
        id,
        number: id,
        commit: Some(hash(&pipeline["sha"]).ok_or(Failure::NotTheApi)?),
        has_changes: false,
        outcome: match pipeline["status"].as_str() {
            // All has passed up to a job that waits to be started by hand.
            Some("manual") => Outcome::Passed,
            _ => outcome(pipeline),
        },
        trigger: string(&pipeline["source"]).unwrap_or_default(),
        answer: pipeline.clone(),
    })
}

/// Of a pipeline or a job.
fn outcome(object: &Value) -> Outcome {
    match object["status"].as_str() {
        Some("success") => Outcome::Passed,
        Some("failed") => Outcome::Failed,
        Some("canceled" | "canceling" | "running") => Outcome::Unfinished,
        _ => Outcome::Silent,
    }
}
