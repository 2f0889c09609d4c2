//! Makes the requests for one URL: through `gh` or `glab` where the user is logged in, and otherwise through `curl`.

use std::{
    cell::RefCell,
    io::{self, IsTerminal, Read},
    time::{Duration, UNIX_EPOCH},
};

use import::limits::MOST_BYTES;
use model::{
    counted,
    remote::{NetworkError, Project, Resource, Response, Target, Url},
};
use remote::{Failure, Http, Terminal};

use super::{
    download::{Download, Limits},
    login::{self, Login},
};
use crate::complain;

const LIMITS: Limits = Limits {
    bytes: MOST_BYTES,
    silence: Duration::from_secs(60),
};

pub struct Client {
    target: Target,
    login: Option<Login>,
    /// What the program said of the last request that got no answer.
    said: RefCell<Option<String>>,
}

impl Client {
    pub fn new(target: &Target) -> Self {
        Self {
            login: project_of(target).and_then(Login::find),
            target: target.clone(),
            said: RefCell::default(),
        }
    }

    pub fn reaches(&self, project: &Project) -> bool {
        project.api_host() == self.target.contacted().host
    }

    pub fn explain(&self, failure: &Failure) -> String {
        let how_to_log_in = match project_of(&self.target) {
            Some(project) => login::how_to_log_in(project),
            None => {
                let host = self.target.contacted().host;
                let name = host.rsplit_once(':').filter(|_| !host.ends_with(']'));
                format!(
                    "To log in, add “machine {} login USER password TOKEN” to ~/.netrc.",
                    name.map_or(&*host, |(name, _)| name)
                )
            }
        };
        let terminal = Terminal {
            is_logged_in: self.is_logged_in(),
            how_to_log_in: &how_to_log_in,
            now: UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64,
        };
        let cause = terminal.cause(&self.target, failure);
        match (failure, &*self.said.borrow()) {
            (Failure::Network(_), Some(said)) => format!("{cause} ({said})"),
            _ => cause,
        }
    }
}

pub fn project_of(target: &Target) -> Option<&Project> {
    match &target.kind {
        Resource::Commits(project, _) | Resource::Run(project, _) => Some(project),
        _ => None,
    }
}

impl Http for Client {
    type Body = Download;

    async fn get(&self, url: &str) -> Result<Response<Download>, NetworkError> {
        // An answer can name any URL, and only the host that the user gave is asked.
        let origin = self.target.contacted().origin();
        let url = Url::parse(url).filter(|url| url.origin() == origin);
        let mut url = url.ok_or(NetworkError::Redirected)?;
        url.fragment = None;
        let answer = match &self.login {
            Some(login) => Download::with_api_client(login.request(&url), LIMITS),
            None => Download::with_curl(&url, LIMITS),
        };
        answer.map_err(|trouble| {
            self.said.replace(trouble.said);
            trouble.error
        })
    }

    async fn bytes(&self, body: &Download) -> Result<Vec<u8>, NetworkError> {
        const LARGEST_ANSWER: u64 = 256 << 20;
        if body.size > LARGEST_ANSWER {
            return Err(NetworkError::TooLarge);
        }
        let mut bytes = Vec::new();
        let read = body.reader().and_then(|mut it| it.read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|_| NetworkError::Broken)
    }

    fn is_logged_in(&self) -> bool {
        self.login.is_some()
    }

    fn progress(&self, commits: usize, _: Option<usize>) {
        if io::stderr().is_terminal() && commits.is_multiple_of(500) {
            complain(&format!("Fetched {}.", counted(commits, "commit")));
        }
    }
}
