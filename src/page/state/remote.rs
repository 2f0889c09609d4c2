//! A URL to load from, and whether its host needs the user's approval.

use model::remote::{Target, Url};
use protocol::{RunRole, UrlContent};

#[derive(Clone, Debug, PartialEq)]
pub struct Remote {
    pub url: String,
    pub access: Access,
    pub wanted: UrlContent,
    pub role: RunRole,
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
            role: RunRole::Unsaid,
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
            role: RunRole::Unsaid,
        }
    }

    pub fn for_log(self, role: RunRole) -> Self {
        Self {
            wanted: UrlContent::Log,
            role,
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

pub fn origin(page: &str) -> String {
    // This is what browsers send as the origin of a page that isn't on http or https.
    Url::parse(page).map_or("null".into(), |page| page.origin())
}

pub fn take_on_host(remotes: &mut Vec<Remote>, host: &str) -> Vec<Remote> {
    remotes
        .extract_if(.., |remote| remote.host() == Some(host))
        .collect()
}
