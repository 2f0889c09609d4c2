//! The calls to Jenkins' remote API. It has no paging.

use model::remote::{JenkinsJob, Resource, Target};

use super::{
    Changes, LogLocation, Nothing,
    client::{Failure, json},
};
use crate::Http;

/// Asks a job for only the fields that the importer reads. `depth=1` would also return every action
/// and artefact of a hundred builds.
pub fn job_call(job: &JenkinsJob) -> String {
    const CHANGES: &str = "kind,revisions[module],\
        items[commitId,revision,comment,msg,timestamp,date,affectedPaths,author[fullName],user]";
    // A freestyle build has `changeSet`, and a pipeline's has `changeSets`.
    let tree = format!(
        "builds[number,result,timestamp,url,fullDisplayName,\
        actions[remoteUrls,lastBuiltRevision[SHA1]],changeSet[{CHANGES}],changeSets[{CHANGES}]]"
    );
    // Some servlet containers refuse brackets that are not encoded.
    let tree = tree.replace('[', "%5B").replace(']', "%5D");
    format!("{}/api/json?tree={tree}", job.url)
}

pub fn log_url(job: &JenkinsJob, build: &str) -> String {
    format!("{}/{build}/consoleText", job.url)
}

pub async fn job<H: Http>(
    http: &H,
    target: &Target,
    job: &JenkinsJob,
) -> Result<Changes<H::Body>, Failure> {
    let answer = json(http, &job_call(job)).await?;
    match answer["builds"].as_array() {
        Some(builds) if builds.is_empty() => Err(Failure::Nothing(Nothing::JobWithoutBuilds)),
        Some(_) => Ok(Changes::of_json(target.name(), &answer)),
        None if answer["_class"].is_string() => Err(Failure::Nothing(Nothing::Folder)),
        None => Err(Failure::NotTheApi),
    }
}

pub async fn build<H: Http>(
    http: &H,
    target: &Target,
    job: &JenkinsJob,
    build: &str,
) -> Result<Changes<H::Body>, Failure> {
    let answer = json(http, &format!("{}/{build}/api/json", job.url)).await?;
    // A permalink such as `lastBuild` may move to a newer build before the log is requested.
    let number = answer["number"]
        .as_u64()
        .map_or(build.into(), |number| number.to_string());
    // A build that is still running has no result, and may already have failed.
    let has_no_failure = matches!(answer["result"].as_str(), Some("SUCCESS" | "NOT_BUILT"));
    let log = (!has_no_failure).then(|| LogLocation::Url(log_url(job, &number)));
    let numbered = Target {
        url: target.url.clone(),
        kind: Resource::JenkinsBuild(job.clone(), number),
    };
    Ok(Changes {
        log,
        ..Changes::of_json(numbered.name(), &answer)
    })
}
