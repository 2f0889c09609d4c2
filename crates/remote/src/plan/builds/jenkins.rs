//! The calls to Jenkins' builds. Each lists only the changes since the build before it.

use std::collections::HashSet;

use model::{
    command::LOG,
    remote::{JenkinsJob, Url},
};
use serde_json::{Value, json};

use super::{
    Build, Failure, Listed, Outcome, Service, elements, hash, id, jobs::Job, optional, span::Span,
    string,
};
use crate::{Http, plan::client};

/// Each takes a call.
const MOST_BUILDS: usize = 100;

pub struct Jenkins {
    job: JenkinsJob,
    /// The configurations of the build, if it is of a matrix and didn't fail only outside them.
    matrix: Vec<Job>,
}

impl Jenkins {
    pub async fn open(
        http: &impl Http,
        job: &JenkinsJob,
        build: &str,
    ) -> Result<(Service, Build), Failure> {
        let mut jenkins = Self {
            job: job.clone(),
            matrix: Vec::new(),
        };
        let own = jenkins.build(http, build).await?;
        if own.outcome != Outcome::Passed && own.answer["runs"].is_array() {
            let matrix = optional(jenkins.configurations(http, &own).await)?;
            let has_failure = |jobs: &Vec<Job>| {
                jobs.iter()
                    .any(|it| matches!(it.outcome, Outcome::Failed | Outcome::Unfinished))
            };
            jenkins.matrix = matrix.filter(has_failure).unwrap_or_default();
        }
        Ok((Service::Jenkins(jenkins), own))
    }

    async fn build(&self, http: &impl Http, build: &str) -> Result<Build, Failure> {
        let answer = client::json(http, &format!("{}/{build}/api/json", self.job.url)).await?;
        let number = id(&answer, "number")?;
        Ok(Build {
            id: number,
            number,
            commit: only_checkout(&answer).and_then(|it| hash(&it["lastBuiltRevision"]["SHA1"])),
            has_changes: new_changes(&answer, &mut HashSet::new()).is_some(),
            outcome: outcome(&answer),
            trigger: String::new(),
            answer,
        })
    }

    pub fn repository(build: &Build) -> Option<String> {
        string(&only_checkout(&build.answer)?["remoteUrls"][0])
    }

    async fn configurations(&self, http: &impl Http, build: &Build) -> Result<Vec<Job>, Failure> {
        let url = format!(
            "{}/{}/api/json?tree=runs%5Bnumber,result,url%5D",
            self.job.url, build.id
        );
        let answer = client::json(http, &url).await?;
        // For a configuration that this build didn't run, the list has an earlier build's run.
        let runs = elements(&answer["runs"])
            .iter()
            .filter(|run| run["number"] == build.id);
        // Its URL has the host that Jenkins was told it has, which may not be the one that the user approved.
        let job = |run: &Value| {
            let (url, number) = (Url::parse(run["url"].as_str()?)?, build.id.to_string());
            let axes = url.segments().into_iter().rfind(|it| *it != number)?;
            let url = format!("{}/{axes}/{number}", self.job.url);
            Some(Job::new(
                build.id,
                model::remote::decode(axes),
                outcome(run),
                url,
            ))
        };
        Ok(runs.filter_map(job).collect())
    }

    fn console(&self, build: &Build) -> Job {
        let url = format!("{}/{}", self.job.url, build.id);
        Job::new(build.id, "console".into(), build.outcome, url)
    }

    pub fn own_jobs(&self, own: &Build) -> Vec<Job> {
        match self.matrix.is_empty() {
            // The log of a build that has passed can still be asked for.
            true => vec![Job {
                outcome: Outcome::Unfinished,
                ..self.console(own)
            }],
            false => self.matrix.clone(),
        }
    }

    pub async fn jobs(&self, http: &impl Http, build: &Build) -> Result<Vec<Job>, Failure> {
        match self.matrix.is_empty() {
            true => Ok(vec![self.console(build)]),
            false => self.configurations(http, build).await,
        }
    }

    /// Back to the last success.
    pub async fn earlier(&self, http: &impl Http, own: &Build) -> Result<Vec<Build>, Failure> {
        let (mut builds, mut kept) = (Vec::<Build>::new(), None);
        let mut next = own.id.checked_sub(1).filter(|&number| number > 0);
        for _ in 0..MOST_BUILDS {
            let Some(number) = next else { break };
            next = match self.build(http, &number.to_string()).await {
                Ok(build) => {
                    let has_passed = build.outcome == Outcome::Passed;
                    builds.push(build);
                    (!has_passed && number > 1).then(|| number - 1)
                }
                // Old builds are deleted, but the last success is kept, so it may be far below.
                Err(failure) if failure.may_be_the_wrong_url() => {
                    if kept.is_none() {
                        kept = Some(optional(self.kept_numbers(http).await)?.unwrap_or_default());
                    }
                    kept.iter()
                        .flatten()
                        .copied()
                        .filter(|&it| it < number)
                        .max()
                }
                Err(failure) => return Err(failure),
            };
        }
        Ok(builds)
    }

    async fn kept_numbers(&self, http: &impl Http) -> Result<Vec<u64>, Failure> {
        let url = format!(
            "{}/api/json?tree=builds%5Bnumber%5D,lastStableBuild%5Bnumber%5D",
            self.job.url
        );
        let answer = client::json(http, &url).await?;
        let builds = elements(&answer["builds"])
            .iter()
            .chain([&answer["lastStableBuild"]]);
        Ok(builds
            .filter_map(|build| build["number"].as_u64())
            .collect())
    }

    pub fn commits(&self, span: &Span) -> Listed {
        let (builds, mut seen) = (span.suspect_builds(), HashSet::new());
        let mut changed: Vec<_> = builds
            .iter()
            .rev()
            .filter_map(|it| new_changes(&it.answer, &mut seen))
            .collect();
        changed.reverse();
        let mut listed = Listed::default();
        if let Some(good) = span.good() {
            let command = (good.commit.as_ref().zip(span.bad().commit.as_ref()))
                .map(|(good, bad)| format!(" For all the commits, use {LOG} {good}..{bad}."));
            let cause = if (builds.len() as u64) < span.bad().id - good.id {
                Some(format!(
                    "Some builds after #{} have been deleted, and their changes with them.",
                    good.id
                ))
            } else {
                (changed.is_empty() && command.is_some()).then(|| {
                    format!(
                        "Jenkins lists no changes after #{}, though that built another commit.",
                        good.id
                    )
                })
            };
            listed
                .gaps
                .extend(cause.map(|cause| cause + &command.unwrap_or_default()));
        }
        listed.answer = match changed.len() {
            0 | 1 => changed.pop(),
            _ => Some(json!({ "allBuilds": changed })),
        };
        listed
    }
}

fn outcome(build: &Value) -> Outcome {
    match build["result"].as_str() {
        // A pipeline can have this result while it is still running.
        Some("SUCCESS") if build["building"] != true => Outcome::Passed,
        Some("FAILURE" | "UNSTABLE") => Outcome::Failed,
        Some("NOT_BUILT") => Outcome::Silent,
        _ => Outcome::Unfinished,
    }
}

/// With several, as when a pipeline loads a library, nothing says which is the project's.
fn only_checkout(build: &Value) -> Option<&Value> {
    let mut checkouts = elements(&build["actions"])
        .iter()
        .filter(|it| it["lastBuiltRevision"].is_object());
    let first = checkouts.next()?;
    checkouts
        .all(|it| it["lastBuiltRevision"]["SHA1"] == first["lastBuiltRevision"]["SHA1"])
        .then_some(first)
}

/// The build with only the changes that no earlier one has listed, or `None` if there are none.
fn new_changes(build: &Value, seen: &mut HashSet<String>) -> Option<Value> {
    let (mut build, mut count) = (build.clone(), 0);
    for (key, sets) in build.as_object_mut()? {
        let sets = match (&**key, sets) {
            ("changeSets", Value::Array(sets)) => &mut sets[..],
            ("changeSet", set) => std::slice::from_mut(set),
            _ => continue,
        };
        for items in sets
            .iter_mut()
            .filter_map(|set| set.get_mut("items")?.as_array_mut())
        {
            items.retain(|item| string(&item["commitId"]).is_none_or(|id| seen.insert(id)));
            count += items.len();
        }
    }
    (count > 0).then_some(build)
}
