//! URLs as arguments. `remote` decides which requests to make, and the user's own programs make them.

mod client;
mod diffs;
mod download;
mod login;
mod logs;

use std::{
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
    rc::Rc,
};

use futures::executor::block_on;
use model::{
    Problem, Severity,
    remote::{Resource, Target, Url},
    repository_url,
};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use remote::{Changes, Content, Failure, LogLocation, Nothing};

use super::{complain, git, input::report, operand::Operand};
use client::{Client, project_of};
use download::Download;

pub use diffs::fetch as fetch_diffs;
pub use logs::{BuildLogs, Wanted, logs_at};

/// A list or a log that came from a URL.
#[derive(Clone)]
pub struct Fetched {
    pub name: String,
    content: Rc<Content<Download>>,
}

impl Fetched {
    /// Its size, and a reader.
    pub fn open(&self) -> io::Result<(u64, Box<dyn Read>)> {
        Ok(match &*self.content {
            Content::File(file) => (file.size, Box::new(file.reader()?)),
            Content::Bytes(bytes) => (bytes.len() as u64, Box::new(Cursor::new(bytes.clone()))),
        })
    }
}

/// The arguments that are URLs, each of which is asked only once.
#[derive(Default)]
pub struct Urls(Vec<(PathBuf, Result<Page, Refused>)>);

#[derive(Clone)]
pub struct Refused {
    pub about: String,
    pub cause: String,
}

impl From<Refused> for io::Error {
    fn from(Refused { about, cause }: Refused) -> Self {
        Self::other(format!("{about}: {cause}"))
    }
}

/// What one URL has given.
pub struct Page {
    target: Target,
    client: Client,
    pub name: String,
    pub range: Option<remote::Range>,
    /// Which builds its commits are from, and why.
    remarks: Vec<String>,
    commits: Commits,
    log: Option<LogLocation<Download>>,
}

enum Commits {
    InClone(git::Range),
    Listed(Fetched),
    /// No commit is to blame, for this reason.
    None(String),
}

pub fn is_url(argument: &Path) -> bool {
    argument.to_str().and_then(Url::parse).is_some()
}

impl Urls {
    pub fn fetch(&mut self, arguments: &[PathBuf]) {
        for argument in arguments.iter().filter(|argument| is_url(argument)) {
            if self.0.iter().all(|(known, _)| known != argument) {
                self.0.push((argument.clone(), Page::fetch(argument)));
            }
        }
    }

    fn pages(&self) -> impl Iterator<Item = &Page> {
        self.0.iter().filter_map(|(_, page)| page.as_ref().ok())
    }

    /// `None` unless it is a URL that has been fetched.
    pub fn operand(&self, argument: &Path) -> Option<Operand> {
        let (_, page) = self.0.iter().find(|(known, _)| known == argument)?;
        Some(match page {
            Err(refused) => Operand::Refused(refused.clone()),
            Ok(page) => match &page.commits {
                Commits::InClone(range) => Operand::Range(range.clone()),
                Commits::Listed(list) => Operand::Fetched(list.clone()),
                Commits::None(reason) => Operand::NoCommits {
                    name: page.name.clone(),
                    reason: reason.clone(),
                },
            },
        })
    }

    /// The first refusal, for a command that can't do without any of its URLs.
    pub fn check(&self) -> io::Result<()> {
        let mut refusals = self.0.iter().filter_map(|(_, page)| page.as_ref().err());
        refusals.next().map_or(Ok(()), |it| Err(it.clone().into()))
    }

    pub fn repository(&self) -> Option<String> {
        self.pages()
            .find_map(|page| match project_of(&page.target) {
                Some(project) => Some(project.web_url()),
                None => repository_url(page.range.as_ref()?.repository.as_ref()?),
            })
    }

    /// The service's page that the list of this name came from. It tells which kind of code host has the commits.
    pub fn page_of(&self, name: &str) -> Option<String> {
        let page = self.pages().find(|page| page.name == name)?;
        (!page.target.is_file()).then(|| page.target.url.to_string())
    }

    /// Whether a service has listed commits, whose diffs a code host may have.
    pub fn may_lack_diffs(&self) -> bool {
        self.pages()
            .any(|page| matches!(page.commits, Commits::Listed(_)) && !page.target.is_file())
    }

    /// What the reader of a comment should know of the builds' ranges.
    pub fn remarks(&self) -> String {
        let builds = self.pages().filter(|page| is_build(&page.target));
        Vec::from_iter(builds.flat_map(|page| page.remarks.clone())).join(" ")
    }

    /// For when a build has given no log: a sentence that says so.
    pub fn nothing_failed(&self) -> Option<String> {
        let build = self.pages().find(|page| is_build(&page.target))?;
        Some(format!(
            "No job of {} has failed, so there are no suspects.",
            build.name
        ))
    }

    pub fn take_logs(&mut self, wanted: Wanted) -> io::Result<BuildLogs> {
        let pages = self.0.iter_mut().filter_map(|(_, page)| page.as_mut().ok());
        let builds = Vec::from_iter(pages.filter_map(|page| Some((page.log.take()?, &*page))));
        logs::of_builds(builds, wanted)
    }
}

impl Page {
    pub fn fetch(argument: &Path) -> Result<Self, Refused> {
        let target = target_of(argument)?;
        let client = Client::new(&target);
        let refused = |failure: &Failure| Refused {
            about: target.url.to_string(),
            cause: client.explain(failure),
        };
        let Changes {
            name,
            content,
            range,
            notes,
            interruption,
            log,
        } = match block_on(remote::changes(&client, &target)) {
            Err(Failure::Nothing(nothing @ (Nothing::EmptyRange | Nothing::EmptyHistory))) => {
                Changes {
                    name: target.name(),
                    content: None,
                    range: None,
                    notes: vec![Problem::new(Severity::Info, nothing.to_string())],
                    interruption: None,
                    log: None,
                }
            }
            changes => changes.map_err(|failure| refused(&failure))?,
        };
        let in_clone = range.as_ref().and_then(|range| {
            git::Range::between(range.good.as_ref()?, &range.bad, &name).filter(|it| !it.is_empty)
        });
        let commits = match (in_clone, content, &interruption) {
            (Some(range), ..) => Commits::InClone(range),
            (None, Some(content), _) => Commits::Listed(Fetched {
                name: name.clone(),
                content: Rc::new(content),
            }),
            (None, None, Some(failure)) => return Err(refused(failure)),
            (None, None, None) => {
                let causes: Vec<_> = notes.iter().map(|note| &*note.cause).collect();
                Commits::None(causes.join(" "))
            }
        };
        let remarks = notes.iter().filter(|note| note.severity == Severity::Info);
        let remarks = remarks.map(|note| note.cause.clone()).collect();
        if !matches!(commits, Commits::None(_)) {
            notes.into_iter().for_each(|it| report(&it.about(&name)));
        }
        // The service's own list says this itself.
        if let (Commits::InClone(_), Some(doubt)) =
            (&commits, range.as_ref().and_then(|it| it.doubt.as_ref()))
        {
            complain(&format!("{name}: {doubt}"));
        }
        if let (Commits::Listed(_), Some(failure)) = (&commits, &interruption) {
            complain(&format!("{name}: {}", client.explain(failure)));
        }
        Ok(Self {
            target,
            client,
            name,
            range,
            remarks,
            commits,
            log,
        })
    }
}

fn is_build(target: &Target) -> bool {
    matches!(
        target.kind,
        Resource::Run(..)
            | Resource::JenkinsBuild(..)
            | Resource::Buildbot(_)
            | Resource::BuildbotRequest(_)
    )
}

/// Does what a browser does to a URL before the page sees it.
fn target_of(argument: &Path) -> Result<Target, Refused> {
    const ENCODED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\');
    let typed = argument.to_string_lossy();
    let url = Url::parse(&utf8_percent_encode(typed.trim(), ENCODED).to_string());
    let is_host = |host: &str| {
        host.starts_with(|it: char| it.is_ascii_alphanumeric() || it == '[')
            && (host.chars()).all(|it| it.is_ascii_alphanumeric() || "-._:[]".contains(it))
    };
    let Some(mut url) = url.clone().filter(|url| is_host(&url.host)) else {
        return Err(Refused {
            about: url.map(|url| url.to_string()).unwrap_or_default(),
            cause: "This is no host's name.".into(),
        });
    };
    let usual_port = match url.origin().starts_with("https:") {
        true => ":443",
        false => ":80",
    };
    url.host = url.host.trim_end_matches(usual_port).into();
    Ok(Target::new(url))
}
