//! The call that lists the changes of a Jenkins job. Its API has no paging.

use model::remote::{JenkinsJob, Target};

use super::{
    Changes, Nothing,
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
