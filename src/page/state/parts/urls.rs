//! URLs that the user has pasted or typed, the requests that the worker asks for, and refusals.

use std::mem;

use model::{
    Address, Problem,
    remote::{NetworkError, Response},
};
use protocol::{Blob, DiffsJob, Job, Refused, Request, UrlJob};

use crate::state::{
    Access, Effect, FileAction, NoticeAction, Remote, Shared,
    remote::{origin, take_on_host},
    shared::Activity,
};

#[derive(Default)]
pub struct Urls {
    /// The user's own URLs whose hosts wait for approval. A link's are in `Opening`.
    unapproved: Vec<Remote>,
    refused: Vec<Refused>,
    /// False after Cancel, when a request from the worker may already be on its way here.
    may_fetch: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum UrlAction {
    Add(Vec<Remote>),
    /// Approves the host for the user's own URLs.
    Approve(String),
    Decline(String),
    /// Asks this host for the diff of one commit or, with `None`, of the top suspects. That approves the host.
    FetchDiffs(String, Option<Address>),
    Fetched(String, Result<Response<Blob>, NetworkError>),
    /// Tries again what was refused. Like `Dismiss`, it takes a position in `Urls::refused`.
    Retry(usize),
    Dismiss(usize),
}

impl Urls {
    pub fn unapproved(&self) -> &[Remote] {
        &self.unapproved
    }

    pub fn refused(&self) -> &[Refused] {
        &self.refused
    }

    pub fn act(&mut self, action: UrlAction, shared: &mut Shared) {
        match action {
            UrlAction::Add(remotes) => {
                for remote in remotes {
                    match remote.access {
                        Access::Host(_) if self.unapproved.contains(&remote) => {}
                        Access::Host(_) => self.unapproved.push(remote),
                        _ => self.load(remote, false, shared),
                    }
                }
            }
            UrlAction::Approve(host) => {
                for remote in take_on_host(&mut self.unapproved, &host) {
                    self.load(remote, false, shared);
                }
            }
            UrlAction::Decline(host) => _ = take_on_host(&mut self.unapproved, &host),
            UrlAction::FetchDiffs(host, commit) => {
                let job = DiffsJob {
                    commit,
                    host,
                    page_origin: origin(&shared.base),
                };
                self.start(Job::FetchDiffs(job), shared);
            }
            UrlAction::Fetched(url, response) => {
                let (head, body) = match response {
                    Ok(Response { head, body }) => (Ok(head), vec![body]),
                    Err(error) => (Err(error), Vec::new()),
                };
                shared.effect(Effect::Post(Request::Got { url, head }, body));
            }
            UrlAction::Retry(position) => {
                if let Some(job) = self.take_refusal(position).and_then(|it| it.retry) {
                    self.start(job, shared);
                }
            }
            UrlAction::Dismiss(position) => _ = self.take_refusal(position),
        }
    }

    /// Loads a URL that needs no approval, or has had it.
    pub fn load(&mut self, remote: Remote, is_for_link: bool, shared: &mut Shared) {
        if remote.access == Access::NotHttp {
            let problem = Problem::error("Only http and https URLs can be loaded.");
            return shared.then(NoticeAction::Add(problem.about(remote.url)));
        }
        self.refused.retain(|it| it.refusal.about != remote.url);
        let job = Job::LoadUrl(UrlJob {
            url: remote.url,
            wanted: remote.wanted,
            role: remote.role,
            page_origin: origin(&shared.base),
            is_for_link,
        });
        if is_for_link {
            self.may_fetch = true;
            shared.submit(job, Activity::OpeningLink);
        } else {
            self.start(job, shared);
        }
    }

    /// Starts a job that the user has asked for.
    fn start(&mut self, job: Job, shared: &mut Shared) {
        self.may_fetch = true;
        // Diffs are not a part of the page's URL, so they make no step of the history.
        if let Job::FetchDiffs(_) = job {
            self.refused.retain(|it| it.retry.as_ref() != Some(&job));
            shared.submit(job, Activity::ChangingFiles);
        } else {
            shared.then(FileAction::Load(job, Vec::new()));
        }
    }

    /// Makes the request that the worker has asked for.
    pub fn get(&self, url: String, shared: &mut Shared) {
        match self.may_fetch {
            true => shared.effect(Effect::Fetch(url)),
            false => shared.then(UrlAction::Fetched(url, Err(NetworkError::Cancelled))),
        }
    }

    pub fn stop_fetching(&mut self, shared: &mut Shared) {
        if mem::take(&mut self.may_fetch) {
            shared.effect(Effect::AbortFetch);
        }
    }

    pub fn add_refusal(&mut self, refused: Option<Refused>) {
        self.refused.extend(refused);
    }

    fn take_refusal(&mut self, position: usize) -> Option<Refused> {
        (position < self.refused.len()).then(|| self.refused.remove(position))
    }

    pub fn clear_refusals(&mut self) {
        self.refused.clear();
    }

    pub fn clear(&mut self) {
        self.unapproved.clear();
        self.clear_refusals();
    }
}
