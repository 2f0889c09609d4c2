//! Makes the calls that a target needs. The result is a file that `import` can read, just as if the
//! user had saved the API's answer and dropped it in.

mod builds;
mod client;
mod file;
mod forge;
mod history;
mod jenkins;
mod logs;
mod release;

pub use client::{Failure, Nothing};
pub use file::places;
pub use forge::{MOST_OF_A_BRANCH, commit_with_diff, endpoint};
pub use history::Filter;
pub use jenkins::{job_call, log_url};
pub use logs::{Download, Locked, LogFiles, LogLocation, Logs, baseline, logs};

use import::FETCHED_KEY;
use model::{
    Problem,
    remote::{Resource, Target},
};
use serde_json::{Value, json};

use crate::Http;

pub enum Content<Body> {
    /// A file, as it was downloaded.
    File(Body),
    /// What a plan has put together, such as an API's answer with all its pages joined.
    Bytes(Vec<u8>),
}

pub struct Changes<Body> {
    pub name: String,
    /// `None` for a build that has no commit to blame, as `notes` then say, or whose commits couldn't be loaded.
    pub content: Option<Content<Body>>,
    /// Set for a build whose commit is known.
    pub range: Option<Range>,
    /// What the user should know about the list, such as where it starts.
    pub notes: Vec<Problem>,
    /// Why a later page could not be loaded. The content then has the pages before it.
    pub interruption: Option<Failure>,
    /// Set for a build that may have failed. Pass it to [`logs`].
    pub log: Option<LogLocation<Body>>,
}

/// The commits that may have broken a build, for a caller that has a clone: `good..bad`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Range {
    /// The hash of the last good build or, for a pull request, of its base. It is `bad` too if this very commit has
    /// passed before, and `None` if no earlier success is in this build's history.
    pub good: Option<String>,
    /// The hash of the first bad build, which may be older than the one that was asked for.
    pub bad: String,
    pub branch: Option<String>,
    /// The number of the pull or merge request that was built.
    pub request: Option<String>,
    /// A URL that git can clone.
    pub repository: Option<String>,
    /// Why `good` may be too late a start.
    pub doubt: Option<String>,
}

impl<Body> Changes<Body> {
    fn new(name: String, content: Content<Body>) -> Self {
        Self {
            name,
            content: Some(content),
            range: None,
            notes: Vec::new(),
            interruption: None,
            log: None,
        }
    }

    fn of_json(name: String, answer: &Value) -> Self {
        Self::new(name, Content::Bytes(answer.to_string().into_bytes()))
    }

    /// `gap` says why commits are missing.
    fn of_pages(name: String, answer: &Value, gap: Option<String>) -> Self {
        let json = format!("{answer}\n{}", json!({ FETCHED_KEY: { "gap": gap } }));
        Self::new(name, Content::Bytes(json.into_bytes()))
    }
}

pub async fn changes<H: Http>(http: &H, target: &Target) -> Result<Changes<H::Body>, Failure> {
    let result = match &target.kind {
        Resource::File(url) => {
            let file = file::first_found(http, &places(&target.url, url)).await?;
            return Ok(Changes::new(target.name(), Content::File(file)));
        }
        Resource::OtherPage(_) => {
            return Err(Failure::Nothing(Nothing::PageWithoutCommits));
        }
        Resource::Buildbot(_) | Resource::BuildbotRequest(_) => {
            return builds::changes(http, target).await;
        }
        Resource::Commits(project, selection) => {
            forge::changes(http, target, project, selection).await
        }
        Resource::JenkinsJob(job) => jenkins::job(http, target, job).await,
        Resource::JenkinsBuild(..) | Resource::Run(..) => builds::changes(http, target).await,
    };
    match result {
        Err(failure) if may_be_a_file(target, &failure) => as_file(http, target, failure).await,
        result => result,
    }
}

/// A self-hosted service is guessed from a URL's shape, and a plain file's URL can have that shape.
fn may_be_a_file(target: &Target, failure: &Failure) -> bool {
    let is_certain = matches!(&target.kind, Resource::Commits(project, _) | Resource::Run(project, _) if project.is_on_public_host());
    failure.may_be_the_wrong_url()
        && !is_certain
        && target.contacted().origin() == target.url.origin()
}

/// If the URL is not a file either, the API's failure is the more useful one to report.
async fn as_file<H: Http>(
    http: &H,
    target: &Target,
    api_failure: Failure,
) -> Result<Changes<H::Body>, Failure> {
    // Of all the services' web pages, only Jenkins' Changes page can be imported.
    let is_changes_page = target.url.segments().last() == Some(&"changes");
    match client::download(http, &target.url.to_string()).await {
        Ok(file) if is_changes_page || !file.head.is_html() => {
            Ok(Changes::new(target.file_name(), Content::File(file.body)))
        }
        Err(failure) if failure.is_cancelled() => Err(failure),
        _ => Err(api_failure),
    }
}
