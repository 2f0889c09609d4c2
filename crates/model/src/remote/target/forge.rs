//! Recognises the pages of GitHub and GitLab. On other hosts than their own, the shape of the path
//! is the only clue.

use std::fmt;

use super::{RepositoryFile, Resource, Target};
use crate::{
    is_hash,
    remote::url::{Url, decode, encode},
    text::is_number,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forge {
    GitHub,
    GitLab,
}

/// A repository on a code host.
#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    pub forge: Forge,
    /// Where the service is installed, with no slash at the end.
    pub root: String,
    /// `owner/repository`. GitLab's groups can nest, so there it may have more parts.
    pub path: String,
}

/// Which commits a page shows. The names in it are not percent-encoded.
#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// With no base, the head is compared with the default branch.
    Comparison {
        base: Option<String>,
        head: String,
    },
    /// A pull or merge request, by number.
    Request(String),
    Commit(String),
    /// A branch or tag, perhaps followed by a path. `None` is the default branch.
    History(Option<String>),
    /// A release's tag. `None` is the latest release.
    Release(Option<String>),
}

impl fmt::Display for Selection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Comparison {
                base: Some(base),
                head,
            } => write!(out, "{base}...{head}"),
            Self::Comparison { base: None, head } => write!(out, "...{head}"),
            Self::Request(number) => write!(out, "#{number}"),
            Self::Commit(id) => write!(out, "{id:.10}"),
            Self::History(branch) => out.write_str(branch.as_deref().unwrap_or("commits")),
            Self::Release(tag) => out.write_str(tag.as_deref().unwrap_or("latest release")),
        }
    }
}

impl Project {
    pub(super) fn new(forge: Forge, url: &Url, path: &[&str]) -> Self {
        Self {
            forge,
            root: url.origin().replace("://www.github.com", "://github.com"),
            path: decode(path.join("/").trim_end_matches(".git")),
        }
    }

    /// The project at a repository's web URL. A self-hosted one is recognised by its host's name, or
    /// because the commits were `loaded_from` a page of it.
    pub fn of_repository(repository: &str, loaded_from: Option<&str>) -> Option<Self> {
        let url = Url::parse(repository)?;
        let of_page = || match Target::parse(loaded_from?)?.kind {
            Resource::Commits(project, _) | Resource::Run(project, _)
                if project.root == url.origin() =>
            {
                Some(project.forge)
            }
            _ => None,
        };
        let forge = forge_by_host(&url).or_else(of_page)?;
        let path = url.segments();
        (path.len() >= 2).then(|| Self::new(forge, &url, &path))
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn web_url(&self) -> String {
        format!("{}/{}", self.root, self.path)
    }

    pub fn host(&self) -> &str {
        self.root.split('/').nth(2).unwrap_or_default()
    }

    pub fn is_on_public_host(&self) -> bool {
        matches!(self.host(), "github.com" | "gitlab.com")
    }

    /// The project's path within the REST API.
    pub fn endpoint(&self) -> String {
        match self.forge {
            Forge::GitHub => format!("repos/{}", encode(&self.path).replace("%2F", "/")),
            Forge::GitLab => format!("projects/{}", encode(&self.path)),
        }
    }

    /// The project's URL in the REST API.
    pub fn api(&self) -> String {
        let (root, host, endpoint) = (&self.root, self.host(), self.endpoint());
        match self.forge {
            Forge::GitHub if host == "github.com" || host.ends_with(".ghe.com") => {
                format!("https://api.{host}/{endpoint}")
            }
            Forge::GitHub => format!("{root}/api/v3/{endpoint}"),
            Forge::GitLab => format!("{root}/api/v4/{endpoint}"),
        }
    }

    pub fn api_host(&self) -> String {
        Url::parse(&self.api())
            .map(|api| api.host)
            .unwrap_or_default()
    }

    /// GitLab can be installed under a path, as in `example.org/gitlab/group/project`. A URL doesn't
    /// show whether its first segment is that path or a group, so this is the second reading to try.
    pub fn installed_under_a_path(&self) -> Option<Self> {
        let (first, path) = self.path.split_once('/')?;
        (self.forge == Forge::GitLab && !self.is_on_public_host() && path.contains('/')).then(
            || Self {
                forge: self.forge,
                root: format!("{}/{}", self.root, encode(first)),
                path: path.into(),
            },
        )
    }
}

pub(super) fn forge_by_host(url: &Url) -> Option<Forge> {
    match url.host.trim_start_matches("www.").split('.').next()? {
        "github" if !url.host.ends_with("github.io") => Some(Forge::GitHub),
        "gitlab" => Some(Forge::GitLab),
        _ => url.host.ends_with(".ghe.com").then_some(Forge::GitHub),
    }
}

/// Neither site lets another origin read its web pages, so only their API URLs are plain files.
pub fn on_public_host(url: &Url) -> Option<Resource> {
    let segments = url.segments();
    // A page's `.patch` or `.diff` holds the same commits as the page.
    let page = || {
        let text = url.with_path(&segments);
        let page = text.strip_suffix(".patch").or(text.strip_suffix(".diff"));
        page.and_then(Url::parse).unwrap_or_else(|| url.clone())
    };
    match (url.host.as_str(), &segments[..]) {
        ("github.com" | "www.github.com", [owner, repository, "blob" | "raw", file @ ..]) => {
            let file = file.join("/").replace("%2F", "/");
            Some(Resource::File(format!(
                "https://raw.githubusercontent.com/{owner}/{repository}/{file}"
            )))
        }
        ("github.com" | "www.github.com", _) => {
            github(&page()).or(Some(Resource::OtherPage(Forge::GitHub)))
        }
        ("gitlab.com", ["api", ..]) => None,
        ("gitlab.com", path) if path.contains(&"blob") || path.contains(&"raw") => gitlab(url),
        ("gitlab.com", _) => gitlab(&page()).or(Some(Resource::OtherPage(Forge::GitLab))),
        _ => None,
    }
}

pub fn github(url: &Url) -> Option<Resource> {
    let segments = url.segments();
    let (path, page) = segments.split_at_checked(2)?;
    let is_known_host = forge_by_host(url) == Some(Forge::GitHub);
    let selection = match page {
        _ if is_patch(page) || path[0] == "api" => return None,
        [] if is_known_host => Selection::History(None),
        ["compare", range @ ..] => comparison(&joined(range)?)?,
        ["commit", id] | ["pull", _, "commits" | "changes", id] if is_hash(id) => {
            Selection::Commit((*id).into())
        }
        ["pull", number, ..] if is_number(number) => Selection::Request((*number).into()),
        ["commits", branch @ ..] => Selection::History(joined(branch)),
        ["tree", branch @ ..] if is_known_host => Selection::History(joined(branch)),
        ["releases", "tag", tag @ ..] => Selection::Release(Some(joined(tag)?)),
        ["releases", "latest"] => Selection::Release(None),
        _ => return None,
    };
    Some(Resource::Commits(
        Project::new(Forge::GitHub, url, path),
        selection,
    ))
}

/// GitLab puts `/-/` between a project's path and the page.
pub fn gitlab(url: &Url) -> Option<Resource> {
    let segments = url.segments();
    let (path, page) = match segments.iter().position(|segment| *segment == "-") {
        Some(dash) => (&segments[..dash], &segments[dash + 1..]),
        None if forge_by_host(url) == Some(Forge::GitLab) => (&segments[..], &[][..]),
        None => return None,
    };
    if path.len() < 2 || path[0] == "api" {
        return None;
    }
    let project = Project::new(Forge::GitLab, url, path);
    let selection = match page {
        ["blob" | "raw", ..] if page[0] == "blob" || project.is_on_public_host() => {
            let likeliest = RepositoryFile::at(url)?.api_urls().into_iter().next();
            return likeliest.map(Resource::File);
        }
        _ if is_patch(page) => return None,
        [] if !project.name().contains('.') || project.is_on_public_host() => {
            Selection::History(None)
        }
        ["compare"] => Selection::Comparison {
            base: url.parameter("from"),
            head: url.parameter("to")?,
        },
        ["compare", range @ ..] => comparison(&joined(range)?)?,
        ["commit", id, ..] if is_hash(id) => Selection::Commit((*id).into()),
        ["merge_requests", number, ..] if is_number(number) => match url.parameter("commit_id") {
            Some(id) if is_hash(&id) => Selection::Commit(id),
            _ => Selection::Request((*number).into()),
        },
        ["commits" | "tree", branch @ ..] => Selection::History(joined(branch)),
        ["releases", "permalink", "latest"] => Selection::Release(None),
        ["releases" | "tags", tag @ ..] => Selection::Release(Some(joined(tag)?)),
        _ => return None,
    };
    Some(Resource::Commits(project, selection))
}

/// Two dots and three differ in which diff a site shows, but list the same commits.
fn comparison(range: &str) -> Option<Selection> {
    let (base, head) = match range.split_once("...").or(range.split_once("..")) {
        Some((base, head)) => (Some(base).filter(|base| !base.is_empty()), head),
        None => (None, range),
    };
    (!head.is_empty()).then(|| Selection::Comparison {
        base: base.map(String::from),
        head: head.into(),
    })
}

/// A branch or tag can have slashes, and so can span several segments.
fn joined(segments: &[&str]) -> Option<String> {
    (!segments.is_empty()).then(|| decode(&segments.join("/")))
}

fn is_patch(page: &[&str]) -> bool {
    page.last()
        .is_some_and(|last| last.ends_with(".patch") || last.ends_with(".diff"))
}
