//! Puts a failed call into words: what happened, and what to do about it.

use jiff::{Timestamp, fmt::rfc2822, tz::TimeZone};
use model::{
    counted,
    remote::{Forge, Head, NetworkError, Project, Refusal, Resource, Selection, Target, Url},
    visible,
};

use super::{
    commands::{self, Login},
    plan::{Failure, Nothing},
};

/// What the words depend on besides the failure.
pub struct Context<'a> {
    /// The page's own origin, which is the only one that gets the user's cookies.
    pub origin: &'a str,
    /// In seconds since 1970.
    pub now: i64,
}

impl Context<'_> {
    pub fn refusal(&self, target: &Target, failure: &Failure) -> Refusal {
        Refusal {
            about: target.url.to_string(),
            cause: self.cause(target, failure),
            is_expected: matches!(failure, Failure::Locked(_)),
            download: match failure {
                Failure::Locked(locked) => locked.zip.clone(),
                _ => None,
            },
            commands: match failure {
                Failure::Locked(locked) => commands::for_logs(target, locked),
                Failure::Nothing(Nothing::JobNeedsLogin) => {
                    commands::for_target(target, Login::Needed)
                }
                Failure::Nothing(_) => Vec::new(),
                _ => commands::for_target(target, login(target, failure)),
            },
        }
    }

    /// `ids` are the commits that still have no diff.
    pub fn diff_refusal(
        &self,
        project: &Project,
        ids: &[&str],
        failure: &Failure,
    ) -> Option<Refusal> {
        let target = Target {
            url: Url::parse(&project.web_url())?,
            kind: Resource::Commits(project.clone(), Selection::Commit((*ids.first()?).into())),
        };
        Some(Refusal {
            about: format!("Diffs from {}", project.web_url()),
            cause: self.cause(&target, failure),
            is_expected: false,
            download: None,
            commands: commands::for_diffs(ids),
        })
    }

    fn cause(&self, target: &Target, failure: &Failure) -> String {
        let server = target.contacted();
        match failure {
            Failure::Network(error) => self.network(target, &server.host, *error),
            Failure::Status { head, message } => {
                self.status(target, &server, head, message.as_deref())
            }
            Failure::NotTheApi => format!(
                "This looks like a page of {}, but {} didn't answer as its API does. It may have sent a login page.",
                service(&target.kind),
                server.host
            ),
            Failure::Locked(_) => format!(
                "{} gives the logs only to someone who is logged in.",
                service(&target.kind)
            ),
            Failure::Nothing(cause) => cause.to_string(),
        }
    }

    fn network(&self, target: &Target, host: &str, error: NetworkError) -> String {
        let origin = self.origin;
        match error {
            NetworkError::Cors => {
                let remedy = match target.kind {
                    Resource::Buildbot(_) | Resource::BuildbotRequest(_) => {
                        format!("add “{origin}” to allowed_origins in Buildbot's www settings")
                    }
                    _ => format!("send the header “Access-Control-Allow-Origin: {origin}”"),
                };
                // A login that is refused has no CORS header either, and the browser hides the status.
                format!(
                    "{host} answered, but the browser can't read the answer. Either it wants a login, or it doesn't let other sites read it (CORS). To allow that, its owner can {remedy}."
                )
            }
            // On the page's own origin, the browser reports a redirect to another site in the same way.
            NetworkError::Unreachable if target.contacted().origin() == origin => format!(
                "{host} couldn't be reached, or it redirects to another site. If that is a login page, log in to this site in another tab, then try again."
            ),
            NetworkError::Unreachable => {
                format!("{host} couldn't be reached. Check the URL, your network and any VPN.")
            }
            NetworkError::MixedContent => {
                "A page on https can't load from plain http. Use an https URL if there is one."
                    .into()
            }
            NetworkError::Redirected => format!(
                "{host} redirects to another site, which you haven't approved. That is often a login page."
            ),
            NetworkError::TimedOut => format!("{host} stopped answering. Try again later."),
            NetworkError::Broken => "The network connection broke during the download.".into(),
            NetworkError::TooLarge => "The answer is over 256 MB. Load a shorter range.".into(),
            NetworkError::Cancelled => "Loading was cancelled.".into(),
        }
    }

    fn status(&self, target: &Target, server: &Url, head: &Head, message: Option<&str>) -> String {
        const LONGEST_MESSAGE: usize = 200;
        let (host, status) = (&server.host, head.status);
        if is_rate_limit(head, message) {
            return format!(
                "{host} has a rate limit for requests without a login, and it is used up (HTTP {status}). {}",
                self.end_of_rate_limit(head)
            );
        }
        let is_own = server.origin() == self.origin;
        let advice = match (status, &target.kind) {
            (401 | 403, _) if is_own => "Log in to this site in another tab, then try again.".into(),
            (401 | 403, _) => "It wants a login, and changeline sends none to other sites.".into(),
            (410, Resource::Run(..)) => "The logs have expired.".into(),
            (404, Resource::Run(..)) => format!(
                "The run may have been deleted, or its logs may not be ready. {} also answers so for a private repository, which needs a login.",
                service(&target.kind)
            ),
            (404 | 410 | 422, Resource::Commits(project, _)) => format!(
                "Check the names in the URL. {} also answers so for a private repository, which needs a login.{}",
                service(&target.kind),
                if project.is_on_public_host() { "" } else { " Or the server is of another kind." }
            ),
            (404 | 410, Resource::JenkinsJob(_) | Resource::JenkinsBuild(..)) => {
                "The job or build may have been deleted. Jenkins also answers so for a job that needs a login.".into()
            }
            (404 | 410, _) => "Check the URL; the build or file may have been deleted.".into(),
            _ => {
                let said = message.map(|message| format!("It says “{:.LONGEST_MESSAGE$}”. ", visible(message)));
                format!("{}Try again later.", said.unwrap_or_default())
            }
        };
        format!("{host} answered with HTTP {status}. {advice}")
    }

    /// GitLab doesn't expose these headers to other origins, so there the end is often unknown.
    pub(crate) fn end_of_rate_limit(&self, head: &Head) -> String {
        let retry_after = head
            .header("retry-after")
            .and_then(|value| match value.parse() {
                Ok(seconds) => self.now.checked_add(seconds),
                Err(_) => rfc2822::DateTimeParser::new()
                    .parse_timestamp(value)
                    .ok()
                    .map(Timestamp::as_second),
            });
        let reset = || {
            let header = head
                .header("x-ratelimit-reset")
                .or(head.header("ratelimit-reset"));
            header
                .filter(|_| remaining(head).is_none_or(|count| count == "0"))?
                .parse()
                .ok()
        };
        let end = retry_after.or_else(reset).filter(|&end| end > self.now);
        let Some(end) = end.and_then(|end| Timestamp::from_second(end).ok()) else {
            return "Wait at least a minute, then try again.".into();
        };
        let minutes = (end.as_second() - self.now).unsigned_abs().div_ceil(60);
        let time = TimeZone::UTC.to_datetime(end);
        format!(
            "The limit ends in {}, at {:02}:{:02} UTC.",
            counted(minutes as usize, "minute"),
            time.hour(),
            time.minute()
        )
    }
}

fn login(target: &Target, failure: &Failure) -> Login {
    let is_jenkins = matches!(
        target.kind,
        Resource::JenkinsJob(_) | Resource::JenkinsBuild(..)
    );
    match failure {
        Failure::Status { head, message } => match head.status {
            401 | 403 if !is_rate_limit(head, message.as_deref()) => Login::Needed,
            // Jenkins hides a job from those who may not read it.
            404 if is_jenkins => Login::Unknown,
            _ => Login::NotNeeded,
        },
        _ => Login::Unknown,
    }
}

fn remaining(head: &Head) -> Option<&str> {
    head.header("x-ratelimit-remaining")
        .or(head.header("ratelimit-remaining"))
}

/// GitHub reports a rate limit as 403 or 429. Its secondary limit shows only in the message.
pub fn is_rate_limit(head: &Head, message: Option<&str>) -> bool {
    let says_so = message.is_some_and(|message| message.to_lowercase().contains("rate limit"));
    head.status == 429 || head.status == 403 && (remaining(head) == Some("0") || says_so)
}

fn service(kind: &Resource) -> &'static str {
    match kind {
        Resource::Commits(Project { forge, .. }, _)
        | Resource::Run(Project { forge, .. }, _)
        | Resource::OtherPage(forge) => match forge {
            Forge::GitHub => "GitHub",
            Forge::GitLab => "GitLab",
        },
        Resource::JenkinsJob(_) | Resource::JenkinsBuild(..) => "Jenkins",
        Resource::Buildbot(_) | Resource::BuildbotRequest(_) => "Buildbot",
        Resource::File(_) => "a file server",
    }
}
