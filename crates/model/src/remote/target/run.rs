//! Recognises the pages of GitHub Actions' runs and of GitLab's pipelines, and those of their jobs.

use super::{Forge, Project, Resource};
use crate::remote::url::Url;

/// A run or a pipeline. It has the id of that, or of a job in it, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RunPage {
    pub run: Option<u64>,
    pub job: Option<u64>,
    pub attempt: Option<u64>,
    /// The pull request from whose page the user came.
    pub request: Option<u64>,
}

impl RunPage {
    pub(super) fn name(&self, forge: Forge) -> String {
        match (self.job, self.run.unwrap_or_default(), forge) {
            (Some(job), ..) => format!("job {job}"),
            (None, run, Forge::GitHub) => format!("run {run}"),
            (None, run, Forge::GitLab) => format!("pipeline {run}"),
        }
    }
}

pub fn actions(url: &Url) -> Option<Resource> {
    let segments = url.segments();
    let (path, page) = segments.split_at_checked(2)?;
    let project = Project::new(Forge::GitHub, url, path);
    let parameter = |name| url.parameter(name)?.parse().ok();
    let mut run = RunPage::default();
    match page {
        _ if path[0] == "api" => return None,
        ["actions", "runs", id, rest @ ..] => {
            let after = |key| rest.windows(2).find(|pair| pair[0] == key)?[1].parse().ok();
            run.run = Some(id.parse().ok()?);
            // The number after `jobs` needn't be the API's id of the job. Then the whole run is loaded.
            run.job = after("job").or(after("jobs"));
            run.attempt = after("attempts");
            run.request = parameter("pr");
        }
        ["pull", number, "checks"] => {
            run.job = Some(parameter("check_run_id")?);
            run.request = Some(number.parse().ok()?);
        }
        ["runs", id] if project.host() == "github.com" => run.job = Some(id.parse().ok()?),
        _ => return None,
    }
    Some(Resource::Run(project, run))
}

pub fn pipeline(url: &Url) -> Option<Resource> {
    let segments = url.segments();
    let dash = segments.iter().position(|segment| *segment == "-")?;
    let (path, page) = (&segments[..dash], &segments[dash + 1..]);
    let project = Project::new(Forge::GitLab, url, path);
    let mut run = RunPage::default();
    match page {
        _ if path.len() < 2 || path[0] == "api" => return None,
        ["pipelines", id]
        | [
            "pipelines",
            id,
            "builds" | "dag" | "failures" | "manual_variables" | "test_report",
        ] => {
            run.run = Some(id.parse().ok()?);
        }
        // On the page's own origin, a job's `raw` is a file that can be read.
        ["jobs", _, "raw"] if !project.is_on_public_host() => return None,
        ["jobs", id] | ["jobs", id, "raw" | "viewer"] => run.job = Some(id.parse().ok()?),
        _ => return None,
    }
    Some(Resource::Run(project, run))
}
