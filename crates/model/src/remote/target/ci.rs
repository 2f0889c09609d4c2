//! Recognises the pages of Jenkins and Buildbot. Either can be served under any path of any host.

use super::Resource;
use crate::{
    remote::url::{Url, decode, encode},
    text::is_number,
};

#[derive(Clone, Debug, PartialEq)]
pub struct JenkinsJob {
    /// The job's page, with no slash at the end.
    pub url: String,
    /// The names of its folders and its own, joined by slashes.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BuildbotBuild {
    /// The root of the REST API, with no slash at the end.
    pub api: String,
    /// The builder's number or name, percent-encoded.
    pub builder: String,
    pub number: String,
}

impl BuildbotBuild {
    /// The build's URL in the REST API.
    pub fn url(&self) -> String {
        format!(
            "{}/builders/{}/builds/{}",
            self.api, self.builder, self.number
        )
    }
}

/// A request for a build. The link that Buildbot gives for a pending build is to this.
#[derive(Clone, Debug, PartialEq)]
pub struct BuildbotRequest {
    /// The root of the REST API, with no slash at the end.
    pub api: String,
    pub id: String,
}

impl BuildbotRequest {
    pub fn builds_url(&self) -> String {
        format!("{}/buildrequests/{}/builds", self.api, self.id)
    }
}

/// The pages under a job or a build that stand for it. Anything else there, such as `artifact/…` or
/// `api/json`, is a file.
const JENKINS_PAGES: [&str; 11] = [
    "changes",
    "console",
    "consoleFull",
    "consoleText",
    "display",
    "flowGraphTable",
    "parameters",
    "pipeline-console",
    "pipeline-overview",
    "stages",
    "testReport",
];

pub fn jenkins(url: &Url) -> Option<Resource> {
    let segments = url.segments();
    if let Some(blue) = segments
        .windows(2)
        .position(|pair| pair == ["blue", "organizations"])
    {
        return blue_ocean(url, &segments[..blue], segments.get(blue + 3..)?);
    }
    let start = segments.iter().position(|segment| *segment == "job")?;
    let mut rest = &segments[start..];
    let mut names = Vec::new();
    loop {
        rest = match rest {
            ["job", name, after @ ..] => {
                // A multibranch job's name has its slashes encoded, and the URL encodes that again.
                names.push(decode(&decode(name)));
                after
            }
            ["view", _, after @ ..] => after,
            // One configuration of a matrix job, such as `label=linux`.
            [axes, after @ ..] if axes.contains('=') => {
                names.push(decode(axes));
                after
            }
            _ => break,
        };
    }
    let job = JenkinsJob {
        url: url.with_path(&segments[..segments.len() - rest.len()]),
        name: names.join("/"),
    };
    let is_page = |path: &[&str]| {
        path.first().is_none_or(|page| JENKINS_PAGES.contains(page)) && !path.contains(&"api")
    };
    match rest {
        _ if names.is_empty() => None,
        [build, page @ ..] if is_build(build) && is_page(page) => {
            Some(Resource::JenkinsBuild(job, (*build).into()))
        }
        [build, axes, page @ ..] if is_build(build) && axes.contains('=') && is_page(page) => {
            let configuration = JenkinsJob {
                url: format!("{}/{axes}", job.url),
                name: format!("{}/{}", job.name, decode(axes)),
            };
            Some(Resource::JenkinsBuild(configuration, (*build).into()))
        }
        page => is_page(page).then_some(Resource::JenkinsJob(job)),
    }
}

fn is_build(segment: &str) -> bool {
    is_number(segment) || segment.starts_with("last") && segment.ends_with("Build")
}

/// Reads `FOLDER%2FJOB/detail/BRANCH/812/…`, and maps it to the classic pages, which have the API.
fn blue_ocean(url: &Url, root: &[&str], path: &[&str]) -> Option<Resource> {
    let (pipeline, page) = path.split_first()?;
    let mut names: Vec<_> = decode(pipeline).split('/').map(String::from).collect();
    let mut build = None;
    if let ["detail", branch, number, ..] = page {
        // A job that has no branches repeats its own name in the branch's place.
        if names.last() != Some(&decode(branch)) {
            names.push(decode(branch).replace('/', "%2F"));
        }
        build = Some((*number).into());
    }
    let job_path = names.iter().map(|name| format!("/job/{}", encode(name)));
    let job = JenkinsJob {
        url: url.with_path(root) + &job_path.collect::<String>(),
        name: decode(&names.join("/")),
    };
    Some(match build {
        Some(build) => Resource::JenkinsBuild(job, build),
        None => Resource::JenkinsJob(job),
    })
}

/// Buildbot's pages are routes in the fragment: `#/builders/3/builds/812`, in older versions
/// without the first slash.
pub fn buildbot(url: &Url) -> Option<Resource> {
    let route = url.fragment.as_deref()?.split('?').next()?;
    let route: Vec<_> = route.trim_start_matches('/').split('/').collect();
    let api = url.with_path(&url.segments()) + "/api/v2";
    match route[..] {
        ["builders", builder, "builds", number, ..] if is_number(number) => {
            Some(Resource::Buildbot(BuildbotBuild {
                api,
                builder: encode(&decode(builder)),
                number: number.into(),
            }))
        }
        ["buildrequests", id, ..] if is_number(id) => {
            Some(Resource::BuildbotRequest(BuildbotRequest {
                api,
                id: id.into(),
            }))
        }
        _ => None,
    }
}
