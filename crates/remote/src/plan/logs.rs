//! The logs of a build, and of the build that it is compared with.

use model::{
    Problem,
    remote::{BuildbotBuild, Resource, Target},
};

use super::{Content, Failure, Nothing, buildbot, client, file, jenkins};
use crate::Http;

/// Each log with a path that names its job, as `import::run::Packer` takes them.
pub type LogFiles<Body> = Vec<(String, Content<Body>)>;

pub struct Logs<Body> {
    /// Empty if nothing failed, or if `withheld` is set and nothing can stand in for the logs.
    pub run: LogFiles<Body>,
    /// The logs of the last build that didn't fail in this way. Empty if they can't be had.
    pub baseline: LogFiles<Body>,
    /// What the user should know about the logs, such as that a job is flaky.
    pub notes: Vec<Problem>,
    /// Why the real logs couldn't be had. `run` then has what stands in for them.
    pub withheld: Option<Failure>,
}

impl<Body> Default for Logs<Body> {
    fn default() -> Self {
        Self {
            run: Vec::new(),
            baseline: Vec::new(),
            notes: Vec::new(),
            withheld: None,
        }
    }
}

/// Where a build's logs are. Finding a range can take the logs, and they aren't fetched twice.
pub enum LogLocation<Body> {
    Url(String),
    /// A file that is at one of these URLs.
    File(Vec<String>),
    /// Buildbot keeps a log for each step, so the failed step must be looked up first.
    Buildbot(BuildbotBuild),
    Fetched(Logs<Body>),
}

impl<Body> LogLocation<Body> {
    /// For a URL that is given as a log. A build's page stands for the build's logs.
    pub fn of(target: &Target) -> Result<Self, Failure> {
        Ok(match &target.kind {
            Resource::JenkinsBuild(job, build) => Self::Url(jenkins::log_url(job, build)),
            Resource::Buildbot(build) => Self::Buildbot(build.clone()),
            Resource::File(url) => Self::File(file::places(&target.url, url)),
            _ => return Err(Failure::Nothing(Nothing::PageWithoutLog)),
        })
    }
}

pub async fn logs<H: Http>(
    http: &H,
    location: LogLocation<H::Body>,
) -> Result<Logs<H::Body>, Failure> {
    let url = match location {
        LogLocation::Fetched(logs) => return Ok(logs),
        LogLocation::File(urls) => {
            let log = Content::File(file::first_found(http, &urls).await?);
            let run = vec![("console.txt".into(), log)];
            return Ok(Logs {
                run,
                ..Logs::default()
            });
        }
        LogLocation::Url(url) => Some(url),
        LogLocation::Buildbot(build) => buildbot::failed_log(http, &build).await?,
    };
    let mut logs = Logs::default();
    if let Some(url) = url {
        let log = client::download(http, &url).await?.body;
        logs.run.push(("console.txt".into(), Content::File(log)));
    }
    Ok(logs)
}
