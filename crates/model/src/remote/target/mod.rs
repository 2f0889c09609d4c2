//! Works out what a URL shows, without sending a request.

mod ci;
mod forge;
mod place;
mod run;

pub use ci::{BuildbotBuild, BuildbotRequest, JenkinsJob};
pub use forge::{Forge, Project, Selection};
pub use place::{RepositoryFile, readings};
pub use run::RunPage;

use super::url::{Url, decode};

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// The URL by which the view is shared.
    pub url: Url,
    pub kind: Resource,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Resource {
    /// A file to download from this URL. For a code host's page that displays a file, it is the URL
    /// of the raw content.
    File(String),
    Commits(Project, Selection),
    /// A run of GitHub Actions, or a pipeline of GitLab.
    Run(Project, RunPage),
    JenkinsJob(JenkinsJob),
    /// The text is a build number, or a permalink such as `lastFailedBuild`.
    JenkinsBuild(JenkinsJob, String),
    Buildbot(BuildbotBuild),
    BuildbotRequest(BuildbotRequest),
    /// A page of github.com or gitlab.com that lists no commits, such as an issue.
    OtherPage(Forge),
}

impl Target {
    pub fn new(mut url: Url) -> Self {
        let recognised = run::pipeline(&url)
            .or_else(|| run::actions(&url))
            .or_else(|| forge::on_public_host(&url))
            .or_else(|| ci::buildbot(&url))
            .or_else(|| forge::gitlab(&url))
            .or_else(|| ci::jenkins(&url))
            .or_else(|| forge::github(&url));
        if recognised.is_some() {
            // No call uses them, so they would only leak into links. A plain file keeps its whole
            // query, which may be a signature that the download needs.
            for secret in ["private_token", "access_token", "token"] {
                url.remove_parameter(secret);
            }
        }
        let kind = recognised.unwrap_or_else(|| Resource::File(url.to_string()));
        Self { url, kind }
    }

    pub fn parse(url: &str) -> Option<Self> {
        Url::parse(url).map(Self::new)
    }

    /// A URL on the one origin that loading contacts. For github.com that is another host.
    pub fn contacted(&self) -> Url {
        let other = match &self.kind {
            Resource::File(url) => Url::parse(url),
            Resource::Commits(project, _) | Resource::Run(project, _) => Url::parse(&project.api()),
            _ => None,
        };
        other.unwrap_or_else(|| self.url.clone())
    }

    pub fn is_file(&self) -> bool {
        matches!(self.kind, Resource::File(_))
    }

    pub fn is_build(&self) -> bool {
        use Resource::{Buildbot, BuildbotRequest, JenkinsBuild, Run};
        matches!(
            self.kind,
            Run(..) | JenkinsBuild(..) | Buildbot(_) | BuildbotRequest(_)
        )
    }

    pub fn needs_request(&self) -> bool {
        !matches!(self.kind, Resource::OtherPage(_))
    }

    /// What the list is called among the loaded files.
    pub fn name(&self) -> String {
        // Existing links load a Changes page as a file, and may filter by that file's name.
        let is_changes_page = self.url.segments().last() == Some(&"changes");
        match &self.kind {
            Resource::Commits(project, selection) => format!("{} {selection}", project.name()),
            Resource::Run(project, run) => {
                format!("{} {}", project.name(), run.name(project.forge))
            }
            Resource::BuildbotRequest(request) => format!("build request {}", request.id),
            Resource::JenkinsJob(job) if !is_changes_page => job.name.clone(),
            Resource::JenkinsBuild(job, build) if !is_changes_page => {
                format!("{} #{build}", job.name)
            }
            Resource::Buildbot(build) => {
                format!("builder {} #{}", decode(&build.builder), build.number)
            }
            _ => self.file_name(),
        }
    }

    /// With no extension, the last segment alone is often the same for every build, as in
    /// `812/api/json`. The last three are used then. A URL can also end in `#name=NAME`.
    pub fn file_name(&self) -> String {
        let fragment = self.url.fragment.as_deref().unwrap_or_default();
        if let Some(name) = fragment.strip_prefix("name=").filter(|it| !it.is_empty()) {
            return decode(name);
        }
        let segments = self.url.segments();
        let count = match segments.last() {
            None => return self.url.host.clone(),
            Some(last) if last.contains('.') => 1,
            Some(_) => 3,
        };
        decode(&segments[segments.len().saturating_sub(count)..].join("/"))
    }
}
