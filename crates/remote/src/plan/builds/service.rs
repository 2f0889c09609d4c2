//! What the search asks of a CI service, and which service's calls give it.

use model::remote::{Forge, Project, Resource, Target};

use super::{
    Build, Failure, Listed, Request,
    actions::Actions,
    annotations,
    buildbot::Buildbot,
    compared,
    jenkins::Jenkins,
    jobs::{Choice, Job, Jobs},
    pipelines::Pipelines,
    span::Span,
    string, test_report,
};
use crate::{Http, LogFiles, Nothing, Range};

pub enum Service {
    Actions(Actions),
    Pipelines(Pipelines),
    Jenkins(Jenkins),
    Buildbot(Buildbot),
}

impl Service {
    /// The service, and the build that the URL shows.
    pub async fn open(http: &impl Http, target: &Target) -> Result<(Self, Build), Failure> {
        match &target.kind {
            Resource::Run(project, page) => match project.forge {
                Forge::GitHub => Actions::open(http, project, page).await,
                Forge::GitLab => Pipelines::open(http, project, page).await,
            },
            Resource::JenkinsBuild(job, build) => Jenkins::open(http, job, build).await,
            Resource::Buildbot(build) => Buildbot::open(http, &build.api, &build.url()).await,
            Resource::BuildbotRequest(request) => {
                Buildbot::open(http, &request.api, &request.builds_url()).await
            }
            _ => Err(Failure::Nothing(Nothing::PageWithoutLog)),
        }
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Actions(_) => "run",
            Self::Pipelines(_) => "pipeline",
            Self::Jenkins(_) | Self::Buildbot(_) => "build",
        }
    }

    /// What the list is called. A permalink such as `lastBuild` is replaced by the build's number.
    pub fn name(&self, target: &Target, own: &Build) -> String {
        let mut target = target.clone();
        if let Resource::JenkinsBuild(_, build) = &mut target.kind {
            *build = own.number.to_string();
        }
        target.name()
    }

    fn project(&self) -> Option<&Project> {
        match self {
            Self::Actions(Actions { project, .. }) | Self::Pipelines(Pipelines { project, .. }) => {
                Some(project)
            }
            Self::Jenkins(_) | Self::Buildbot(_) => None,
        }
    }

    /// Whether a build comes with its changes. One that has passed then needs no search.
    pub fn lists_own_changes(&self) -> bool {
        self.project().is_none()
    }

    /// The code hosts give no log without a login.
    pub fn has_logs(&self, http: &impl Http) -> bool {
        self.project().is_none() || http.is_logged_in()
    }

    /// Whether a failure that isn't in the stand-ins didn't happen. GitHub keeps only a few annotations of each step.
    pub fn has_whole_stand_ins(&self) -> bool {
        matches!(self, Self::Pipelines(_))
    }

    pub async fn request(&self, http: &impl Http, own: &Build) -> Result<Option<Request>, Failure> {
        match self {
            Self::Actions(actions) => actions.request(http, own).await,
            Self::Pipelines(pipelines) => pipelines.request(http, own).await,
            Self::Jenkins(_) | Self::Buildbot(_) => Ok(None),
        }
    }

    /// The builds before this one, newest first, on its own branch or the given one.
    pub async fn earlier(
        &self,
        http: &impl Http,
        own: &Build,
        branch: Option<&str>,
    ) -> Result<Vec<Build>, Failure> {
        let branch = branch.map(String::from).or_else(|| self.branch(own));
        let mut builds = match (self, &branch) {
            (Self::Actions(actions), Some(branch)) => actions.earlier(http, own, branch).await?,
            (Self::Pipelines(pipelines), Some(branch)) => {
                pipelines.earlier(http, own, branch).await?
            }
            (Self::Actions(_) | Self::Pipelines(_), None) => Vec::new(),
            (Self::Jenkins(jenkins), _) => jenkins.earlier(http, own).await?,
            (Self::Buildbot(buildbot), _) => buildbot.earlier(http, own).await?,
        };
        builds.retain(|build| build.id < own.id);
        builds.sort_by_key(|build| std::cmp::Reverse(build.id));
        builds.dedup_by_key(|build| build.id);
        Ok(builds)
    }

    fn branch(&self, build: &Build) -> Option<String> {
        string(match self {
            Self::Actions(_) => &build.answer["head_branch"],
            Self::Pipelines(_) => &build.answer["ref"],
            Self::Jenkins(_) => return None,
            Self::Buildbot(_) => &build.answer["properties"]["branch"][0],
        })
    }

    /// Every attempt at each job.
    pub async fn jobs(&self, http: &impl Http, build: &Build) -> Result<Vec<Job>, Failure> {
        match self {
            Self::Actions(actions) => actions.jobs(http, build).await,
            Self::Pipelines(pipelines) => pipelines.jobs(http, build).await,
            Self::Jenkins(jenkins) => jenkins.jobs(http, build).await,
            Self::Buildbot(buildbot) => buildbot.steps(http, build).await,
        }
    }

    pub async fn own_jobs(&self, http: &impl Http, own: &Build) -> Result<Jobs, Failure> {
        Ok(match self {
            Self::Actions(Actions { choice, .. }) | Self::Pipelines(Pipelines { choice, .. }) => {
                Jobs::of(self.jobs(http, own).await?, *choice)
            }
            Self::Jenkins(jenkins) => Jobs::of(jenkins.own_jobs(own), Choice::default()),
            Self::Buildbot(buildbot) => {
                Jobs::of(buildbot.failed_step(http, own).await?, Choice::default())
            }
        })
    }

    pub async fn log_url(&self, http: &impl Http, job: &Job) -> Result<String, Failure> {
        Ok(match self {
            Self::Actions(_) => format!("{}/logs", job.url),
            Self::Pipelines(_) => format!("{}/trace", job.url),
            Self::Jenkins(_) => format!("{}/consoleText", job.url),
            Self::Buildbot(buildbot) => {
                let url = buildbot.log_url(http, job).await?;
                url.ok_or(Failure::Nothing(Nothing::NoFailedStep))?
            }
        })
    }

    /// Empty if nothing says why the jobs failed.
    pub async fn stand_ins<H: Http>(
        &self,
        http: &H,
        build: &Build,
        jobs: &[Job],
    ) -> Result<LogFiles<H::Body>, Failure> {
        match self {
            Self::Actions(actions) => annotations::as_logs(http, &actions.project, jobs).await,
            Self::Pipelines(pipelines) => test_report::as_logs(http, pipelines, build, jobs).await,
            Self::Jenkins(_) | Self::Buildbot(_) => Ok(Vec::new()),
        }
    }

    pub fn stand_in_warning(&self) -> &'static str {
        match self {
            Self::Actions(_) => annotations::WARNING,
            _ => test_report::WARNING,
        }
    }

    /// Says how someone who is logged in gets the logs.
    pub fn locked_logs(&self, build: &Build, jobs: &[Job]) -> Option<Failure> {
        Some(Failure::Locked(Box::new(match self {
            Self::Actions(actions) => actions.locked_logs(build, jobs),
            Self::Pipelines(pipelines) => pipelines.locked_logs(jobs),
            Self::Jenkins(_) | Self::Buildbot(_) => return None,
        })))
    }

    pub async fn commits(&self, http: &impl Http, span: &Span) -> Result<Listed, Failure> {
        match self {
            Self::Actions(Actions { project, .. }) | Self::Pipelines(Pipelines { project, .. }) => {
                compared::commits(http, project, span).await
            }
            Self::Jenkins(jenkins) => Ok(jenkins.commits(span)),
            Self::Buildbot(buildbot) => buildbot.commits(http, span).await,
        }
    }

    pub fn range(&self, span: &Span, is_rewritten: bool) -> Option<Range> {
        let own = span.own();
        let (good, bad) = match &span.request {
            Some(request) => (
                request.base.as_ref().map(|base| base.commit.clone()),
                request.head.clone(),
            ),
            None => (
                span.good().and_then(|good| good.commit.clone()),
                span.bad().commit.clone()?,
            ),
        };
        // The changes are then in another checkout.
        if good.as_ref() == Some(&bad) && !span.blames_nobody() && span.request.is_none() {
            return None;
        }
        Some(Range {
            good: match span.blames_nobody() {
                true => Some(bad.clone()),
                false => good.filter(|_| !is_rewritten),
            },
            bad,
            doubt: span.gap(),
            branch: self.branch(own),
            request: span
                .request
                .as_ref()
                .and_then(|request| request.number.clone()),
            repository: match self {
                Self::Actions(_) | Self::Pipelines(_) => {
                    self.project().map(|it| it.web_url() + ".git")
                }
                Self::Jenkins(_) => Jenkins::repository(own),
                Self::Buildbot(_) => string(&own.answer["properties"]["repository"][0]),
            },
        })
    }
}
