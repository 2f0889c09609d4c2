//! The calls to Buildbot's REST API. Without `limit` it returns a whole list, so there is no paging.

use std::collections::{BTreeMap, BTreeSet};

use model::{command::LOG, remote::encode};
use serde_json::{Value, json};

use super::{
    Build, Failure, Listed, Outcome, Service, elements, hash, id, jobs::Job, optional, span::Span,
    string,
};
use crate::{
    Http, Nothing,
    plan::client::{self, Pages},
};

const MOST_BUILDS: usize = 100;
const PROPERTIES: &str = "property=branch&property=got_revision&property=repository";

pub struct Buildbot {
    api: String,
    /// The builder's URL in the API, by its number, since the route for changes doesn't take its name.
    builder: String,
}

impl Buildbot {
    /// `url` lists one build, or those of a request. A request is built again if its worker is lost.
    pub async fn open(http: &impl Http, api: &str, url: &str) -> Result<(Service, Build), Failure> {
        // This must come first. Asked for the changes of a build that doesn't exist, Buildbot answers
        // with every change that it has.
        let builds = Pages::first(http, &format!("{url}?{PROPERTIES}"), "/builds").await?;
        let last = builds.items().iter().max_by_key(|it| it["number"].as_u64());
        let last = last.ok_or(Failure::Nothing(Nothing::RequestWithoutBuild))?;
        let builder = format!("{api}/builders/{}", id(last, "builderid")?);
        Ok((
            Service::Buildbot(Self {
                api: api.into(),
                builder,
            }),
            build(last)?,
        ))
    }

    pub async fn earlier(&self, http: &impl Http, own: &Build) -> Result<Vec<Build>, Failure> {
        let url = format!(
            "{}/builds?number__lt={}&order=-number&limit={MOST_BUILDS}&{PROPERTIES}",
            self.builder, own.id
        );
        let builds = Pages::first(http, &url, "/builds").await?;
        let branch = |build: &Value| string(&build["properties"]["branch"][0]);
        let all = builds.items().iter().chain([&own.answer]);
        // A forced build of the default branch doesn't name it, so it can be placed only if there is no other.
        let has_one_branch = all.filter_map(branch).collect::<BTreeSet<_>>().len() <= 1;
        let is_of_branch = |it: &&Value| has_one_branch || branch(it) == branch(&own.answer);
        builds
            .items()
            .iter()
            .filter(is_of_branch)
            .map(build)
            .collect()
    }

    pub async fn steps(&self, http: &impl Http, build: &Build) -> Result<Vec<Job>, Failure> {
        let url = format!("{}/builds/{}/steps", self.builder, build.id);
        let mut steps = Pages::first(http, &url, "/steps").await?.items().to_vec();
        steps.sort_by_key(|step| step["number"].as_u64());
        let job = |step: &Value| {
            let id = id(step, "stepid")?;
            let name = string(&step["name"]).unwrap_or("step".into());
            Ok(Job::new(
                id,
                name,
                outcome(step),
                format!("{}/steps/{id}", self.api),
            ))
        };
        steps.iter().map(job).collect()
    }

    /// The first failed step that has any output. Later steps often fail only because of that one.
    pub async fn failed_step(&self, http: &impl Http, build: &Build) -> Result<Vec<Job>, Failure> {
        const MOST_STEPS: usize = 5;
        if build.answer["results"] == 0 {
            return Ok(Vec::new());
        }
        let steps = self.steps(http, build).await?.into_iter();
        for step in steps
            .filter(|step| step.outcome == Outcome::Failed)
            .take(MOST_STEPS)
        {
            if self.log_url(http, &step).await?.is_some() {
                return Ok(vec![step]);
            }
        }
        Ok(Vec::new())
    }

    pub async fn log_url(&self, http: &impl Http, step: &Job) -> Result<Option<String>, Failure> {
        let logs = Pages::first(http, &format!("{}/logs", step.url), "/logs").await?;
        // A log of type "h" is HTML. A command's own output is called "stdio".
        let texts = logs.items().iter().filter(|log| log["type"] != "h");
        let log = texts.min_by_key(|log| log["name"] != "stdio");
        log.map(|log| Ok(format!("{}/logs/{}/raw", self.api, id(log, "logid")?)))
            .transpose()
    }

    /// Buildbot's own list goes back to the last build with no warning, or to the start if that was forced. A build
    /// that no change has started has none.
    async fn changes_of(&self, http: &impl Http, build: &Build) -> Result<Vec<Value>, Failure> {
        let url = format!("{}/builds/{}/changes", self.builder, build.id);
        let list = match Pages::first(http, &url, "/changes").await {
            // Older versions have only the route by build id.
            Err(failure) if failure.is_not_found() => {
                let url = format!(
                    "{}/builds/{}/changes",
                    self.api,
                    id(&build.answer, "buildid")?
                );
                Pages::first(http, &url, "/changes").await
            }
            result => result,
        };
        Ok(list?.items().to_vec())
    }

    /// The changes that Buildbot has seen on a branch between two commits, whether or not they started a build.
    async fn changes_between(
        &self,
        http: &impl Http,
        good: &str,
        bad: &str,
    ) -> Result<Option<Vec<Value>>, Failure> {
        let url = format!(
            "{}/changes?revision__eq={good}&revision__eq={bad}",
            self.api
        );
        let ends = client::json(http, &url).await?;
        let of = |commit| {
            elements(&ends["changes"])
                .iter()
                .filter(move |it| it["revision"] == commit)
        };
        let is_same_line = |(good, bad): &(&Value, &Value)| {
            ["branch", "repository"]
                .iter()
                .all(|key| good[key] == bad[key])
        };
        let mut pairs = of(good).flat_map(|good| of(bad).map(move |bad| (good, bad)));
        let Some((good, bad)) = pairs.find(is_same_line) else {
            return Ok(None);
        };
        let (after, last) = (id(good, "changeid")?, id(bad, "changeid")?);
        let mut url = format!(
            "{}/changes?changeid__gt={after}&changeid__le={last}",
            self.api
        );
        url.extend(string(&bad["branch"]).map(|branch| format!("&branch={}", encode(&branch))));
        let changes = Pages::first(http, &url, "/changes").await?;
        let changes = changes.items().iter().filter(|it| is_same_line(&(it, bad)));
        Ok(Some(changes.cloned().collect()).filter(|_| after < last))
    }

    pub async fn commits(&self, http: &impl Http, span: &Span) -> Result<Listed, Failure> {
        let mut changes = BTreeMap::new();
        let number_of = |changes: &BTreeMap<u64, Value>, build: &Build| {
            let commit = build.commit.as_deref()?;
            changes
                .iter()
                .find(|(_, it)| it["revision"] == commit)
                .map(|(number, _)| *number)
        };
        for build in span.suspect_builds() {
            // The newest build that has any changes has those of the others too.
            if changes.is_empty() {
                for change in self.changes_of(http, build).await? {
                    changes.insert(id(&change, "changeid")?, change);
                }
            }
        }
        let mut listed = Listed::default();
        if let Some(good) = span.good() {
            let has_bad = number_of(&changes, span.bad()).is_some();
            if let Some(last_good) = number_of(&changes, good) {
                changes.retain(|number, _| *number > last_good);
            } else if good.answer["results"] != 0 {
                for change in optional(self.changes_of(http, good).await)?.unwrap_or_default() {
                    changes.remove(&id(&change, "changeid")?);
                }
            }
            if let (Some(good), Some(bad), false) = (&good.commit, &span.bad().commit, has_bad) {
                match optional(self.changes_between(http, good, bad).await)?.flatten() {
                    Some(between) => changes = (0..).zip(between).collect(),
                    None => listed.gaps.push(format!(
                        "Buildbot has no change for the commit that it built. For all the commits, use {LOG} {good}..{bad}."
                    )),
                }
            } else if changes.is_empty() && !has_bad {
                listed
                    .gaps
                    .push("Buildbot doesn't say which commits these builds had.".into());
            }
        }
        let changes: Vec<_> = changes.into_values().collect();
        listed.answer = (!changes.is_empty()).then(|| json!({ "changes": changes }));
        Ok(listed)
    }
}

fn build(answer: &Value) -> Result<Build, Failure> {
    let number = id(answer, "number")?;
    Ok(Build {
        id: number,
        number,
        // With several codebases this is a map.
        commit: hash(&answer["properties"]["got_revision"][0]),
        has_changes: false,
        outcome: outcome(answer),
        trigger: String::new(),
        answer: answer.clone(),
    })
}

/// Of a build or a step. The codes stand for success, warnings, failure, skipped, exception, retry and cancelled.
fn outcome(object: &Value) -> Outcome {
    match object["results"].as_u64() {
        Some(0 | 1) => Outcome::Passed,
        Some(2 | 4) => Outcome::Failed,
        Some(3) => Outcome::Silent,
        _ => Outcome::Unfinished,
    }
}
