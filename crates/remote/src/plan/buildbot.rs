//! The calls to Buildbot's REST API. Without `limit` it returns a whole list, so there is no paging.

use model::remote::{BuildbotBuild, Target};
use serde_json::Value;

use super::{
    Changes, LogLocation,
    client::{Failure, Pages, json},
};
use crate::Http;

// These are some of Buildbot's result codes.
const SUCCESS: u64 = 0;
const FAILURE: u64 = 2;
const EXCEPTION: u64 = 4;

pub async fn changes<H: Http>(
    http: &H,
    target: &Target,
    build: &BuildbotBuild,
) -> Result<Changes<H::Body>, Failure> {
    // This must come first. Asked for the changes of a build that doesn't exist, Buildbot answers
    // with every change that it has.
    let answer = json(http, &build.url()).await?;
    let details = &answer["builds"][0];
    // The route for changes takes a builder's number, but not its name.
    let numbered = BuildbotBuild {
        builder: id(details, "builderid")?.to_string(),
        ..build.clone()
    };
    let list = match Pages::first(http, &format!("{}/changes", numbered.url()), "/changes").await {
        // Older versions have only the route by build id.
        Err(failure) if failure.is_not_found() => {
            let url = format!("{}/builds/{}/changes", build.api, id(details, "buildid")?);
            Pages::first(http, &url, "/changes").await
        }
        result => result,
    }?;
    Ok(Changes {
        log: (details["results"] != SUCCESS).then_some(LogLocation::Buildbot(numbered)),
        ..Changes::of_json(target.name(), &list.answer)
    })
}

/// The URL of the output of the first failed step that has any. Later steps often fail only
/// because of that one.
pub async fn failed_log(
    http: &impl Http,
    build: &BuildbotBuild,
) -> Result<Option<String>, Failure> {
    const MOST_STEPS: usize = 5;
    let steps = Pages::first(http, &format!("{}/steps", build.url()), "/steps").await?;
    let has_failed = |step: &&Value| matches!(step["results"].as_u64(), Some(FAILURE | EXCEPTION));
    let mut failed: Vec<_> = steps.items().iter().filter(has_failed).collect();
    failed.sort_by_key(|step| step["number"].as_u64());
    for step in failed.into_iter().take(MOST_STEPS) {
        let url = format!("{}/steps/{}/logs", build.api, id(step, "stepid")?);
        let logs = Pages::first(http, &url, "/logs").await?;
        // A log of type "h" is HTML. A command's own output is called "stdio".
        let texts = logs.items().iter().filter(|log| log["type"] != "h");
        if let Some(log) = texts.min_by_key(|log| log["name"] != "stdio") {
            return Ok(Some(format!(
                "{}/logs/{}/raw",
                build.api,
                id(log, "logid")?
            )));
        }
    }
    Ok(None)
}

fn id(object: &Value, key: &str) -> Result<u64, Failure> {
    object[key].as_u64().ok_or(Failure::NotTheApi)
}
