//! The logs of a build, and of the build that it is compared with.

use model::{
    Problem,
    remote::{Project, Resource, Target},
};

use super::{
    Content, Failure, Nothing,
    builds::{self, Search},
    file, jenkins,
};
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

/// Logs that are given only to someone who is logged in.
#[derive(Debug, PartialEq)]
pub struct Locked {
    pub project: Project,
    /// Where a browser that is logged in can download them all.
    pub zip: Option<String>,
    pub downloads: Vec<Download>,
}

#[derive(Debug, PartialEq)]
pub struct Download {
    pub purpose: String,
    /// Relative to the root of the API, since a pipeline's jobs can be in another project.
    pub endpoint: String,
    /// What to save it as.
    pub file: String,
}

impl Download {
    pub(super) fn of_zip(endpoint: String) -> Self {
        Self {
            purpose: "The logs".into(),
            endpoint,
            file: "logs.zip".into(),
        }
    }

    /// The file's name becomes the job's when it is dropped on the page.
    pub(super) fn of_job(name: &str, endpoint: String) -> Self {
        let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '.');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        Self {
            purpose: format!("The log of {name}"),
            endpoint,
            file: words.join("-") + ".log",
        }
    }
}

/// Where a build's logs are.
pub enum LogLocation<Body> {
    Page(Box<Target>),
    /// The search for the range has found the baseline, and may have fetched logs. Neither is done twice.
    Searched(Box<Search<Body>>),
}

impl<Body> LogLocation<Body> {
    /// For a URL that is given as a log. A build's page stands for the build's logs.
    pub fn of(target: &Target) -> Result<Self, Failure> {
        match target.is_build() || target.is_file() {
            true => Ok(Self::Page(Box::new(target.clone()))),
            false => Err(Failure::Nothing(Nothing::PageWithoutLog)),
        }
    }
}

/// The baseline alone, for a caller that has the build's own logs, as a step of the failing job does.
pub async fn baseline<H: Http>(
    http: &H,
    location: LogLocation<H::Body>,
) -> Result<LogFiles<H::Body>, Failure> {
    match location {
        LogLocation::Searched(search) => search.into_baseline(http).await,
        page => Ok(logs(http, page).await?.baseline),
    }
}

pub async fn logs<H: Http>(
    http: &H,
    location: LogLocation<H::Body>,
) -> Result<Logs<H::Body>, Failure> {
    let target = match location {
        LogLocation::Searched(search) => return search.into_logs(http).await,
        LogLocation::Page(target) => target,
    };
    let urls = match &target.kind {
        Resource::File(url) => file::places(&target.url, url),
        kind => match (builds::logs(http, &target).await, kind) {
            // A Jenkins may be set up to let other sites read its logs, and not its API.
            (Err(failure), Resource::JenkinsBuild(job, build))
                if failure.may_be_the_wrong_url() =>
            {
                vec![jenkins::log_url(job, build)]
            }
            (logs, _) => return logs,
        },
    };
    let log = Content::File(file::first_found(http, &urls).await?);
    Ok(Logs {
        run: vec![("console.txt".into(), log)],
        ..Logs::default()
    })
}
