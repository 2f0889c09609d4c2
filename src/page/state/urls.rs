//! URLs that the user has pasted or typed, the requests that the worker asks for, and refusals.

use std::mem;

use model::{
    Address, Problem,
    remote::{NetworkError, Response, Target, Url},
};
use protocol::{Blob, DiffsJob, Job, Refused, Request, UrlContent, UrlJob};

use super::{Effect, State, work::Activity};

/// A URL to load from.
#[derive(Clone, Debug, PartialEq)]
pub struct Remote {
    pub url: String,
    pub access: Access,
    pub wanted: UrlContent,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Access {
    /// It is on the page's own site, or it needs no request.
    Free,
    /// Loading it contacts this host, which the user must approve first.
    Host(String),
    NotHttp,
}

impl Remote {
    /// `url` must be absolute and normalised. `page` is the page's own URL.
    pub fn new(url: &str, page: &str) -> Self {
        let Some(target) = Target::parse(url) else {
            return Self::invalid(url);
        };
        let server = target.contacted();
        let is_free = server.origin() == origin(page) || !target.needs_request();
        Self {
            url: target.url.to_string(),
            wanted: UrlContent::All,
            access: if is_free {
                Access::Free
            } else {
                Access::Host(server.host)
            },
        }
    }

    pub fn invalid(url: &str) -> Self {
        Self {
            url: url.into(),
            access: Access::NotHttp,
            wanted: UrlContent::All,
        }
    }

    pub fn for_log(self) -> Self {
        Self {
            wanted: UrlContent::Log,
            ..self
        }
    }

    pub fn host(&self) -> Option<&str> {
        match &self.access {
            Access::Host(host) => Some(host),
            _ => None,
        }
    }
}

fn origin(page: &str) -> String {
    // This is what browsers send as the origin of a page that isn't on http or https.
    Url::parse(page).map_or("null".into(), |page| page.origin())
}

#[derive(Default)]
pub struct Urls {
    /// The user's own URLs whose hosts wait for approval. A link's are in `Opening`.
    pub unapproved: Vec<Remote>,
    pub refused: Vec<Refused>,
    /// False after Cancel, when a request from the worker may already be on its way here.
    may_fetch: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum UrlAction {
    Add(Vec<Remote>),
    /// Approves the host for the user's own URLs.
    Approve(String),
    Decline(String),
    /// For one commit or, with `None`, for the top suspects. Asking approves the host.
    FetchDiffs {
        commit: Option<Address>,
        host: String,
    },
    Fetched(String, Result<Response<Blob>, NetworkError>),
    /// These two take a position in `Urls::refused`.
    Retry(usize),
    Dismiss(usize),
}

impl State {
    pub(super) fn act_on_url(&mut self, action: UrlAction) {
        match action {
            UrlAction::Add(remotes) => {
                self.close_dialog();
                remotes.into_iter().for_each(|remote| self.add_url(remote));
            }
            UrlAction::Approve(host) => {
                for remote in take_on_host(&mut self.urls.unapproved, &host) {
                    self.load_own_url(remote);
                }
            }
            UrlAction::Decline(host) => _ = take_on_host(&mut self.urls.unapproved, &host),
            UrlAction::FetchDiffs { commit, host } => {
                let page_origin = origin(&self.history.base);
                self.start_fetching(Job::FetchDiffs(DiffsJob {
                    commit,
                    host,
                    page_origin,
                }));
            }
            UrlAction::Fetched(url, response) => {
                let (head, body) = match response {
                    Ok(Response { head, body }) => (Ok(head), vec![body]),
                    Err(error) => (Err(error), Vec::new()),
                };
                self.effects
                    .push(Effect::Post(Request::Got { url, head }, body));
            }
            UrlAction::Retry(position) => {
                if let Some(job) = self
                    .take_refusal(position)
                    .and_then(|refused| refused.retry)
                {
                    self.start_fetching(job);
                }
            }
            UrlAction::Dismiss(position) => _ = self.take_refusal(position),
        }
    }

    fn add_url(&mut self, remote: Remote) {
        match remote.access {
            Access::NotHttp => self.refuse_scheme(remote),
            Access::Free => self.load_own_url(remote),
            Access::Host(_) if self.urls.unapproved.contains(&remote) => {}
            Access::Host(_) => self.urls.unapproved.push(remote),
        }
    }

    pub(super) fn refuse_scheme(&mut self, remote: Remote) {
        self.notify(Problem::error("Only http and https URLs can be loaded.").about(remote.url));
    }

    fn load_own_url(&mut self, remote: Remote) {
        self.urls
            .refused
            .retain(|refused| refused.refusal.about != remote.url);
        self.start_fetching(self.url_job(remote, false));
    }

    fn start_fetching(&mut self, job: Job) {
        self.urls.may_fetch = true;
        match job {
            // Diffs are not part of the page's URL, so there is nothing for Back to undo.
            Job::FetchDiffs(_) => {
                self.urls
                    .refused
                    .retain(|refused| refused.retry.as_ref() != Some(&job));
                self.submit(job, Activity::ChangingFiles);
            }
            _ => self.add_files(job, Vec::new()),
        }
    }

    pub(super) fn load_link_url(&mut self, remote: Remote) {
        self.urls.may_fetch = true;
        self.submit(self.url_job(remote, true), Activity::OpeningLink);
    }

    fn url_job(&self, remote: Remote, is_for_link: bool) -> Job {
        Job::LoadUrl(UrlJob {
            url: remote.url,
            wanted: remote.wanted,
            page_origin: origin(&self.history.base),
            is_for_link,
        })
    }

    fn take_refusal(&mut self, position: usize) -> Option<Refused> {
        (position < self.urls.refused.len()).then(|| self.urls.refused.remove(position))
    }

    /// The worker has asked for a URL.
    pub(super) fn get(&mut self, url: String) {
        match self.urls.may_fetch {
            true => self.effects.push(Effect::Fetch(url)),
            false => self.act_on_url(UrlAction::Fetched(url, Err(NetworkError::Cancelled))),
        }
    }

    pub(super) fn stop_fetching(&mut self) {
        if mem::take(&mut self.urls.may_fetch) {
            self.effects.push(Effect::AbortFetch);
        }
    }
}

pub(super) fn take_on_host(remotes: &mut Vec<Remote>, host: &str) -> Vec<Remote> {
    remotes
        .extract_if(.., |remote| remote.host() == Some(host))
        .collect()
}
