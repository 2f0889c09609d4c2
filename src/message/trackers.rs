//! Turns references into links to code hosts and bug trackers. When the target is in doubt, there
//! is no link.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::{
    references::{Reference, Target},
    words::{is_hex, is_number, strip_prefix_any_case},
};
use crate::remote::Forge;

/// The last bug in LLVM's Bugzilla. Bugs up to this one were renumbered when they moved to GitHub.
const LAST_LLVM_BUG: u32 = 52_601;

/// Whether a message, in lower case, links to LLVM's own review or bug tracker.
pub fn mentions_llvm_trackers(folded: &str) -> bool {
    static LLVM: LazyLock<Finder> = LazyLock::new(|| Finder::new("llvm"));
    LLVM.find_iter(folded.as_bytes()).any(|at| {
        let (before, after) = (&folded[..at], &folded[at + "llvm".len()..]);
        match after.strip_prefix(".org/") {
            Some(path) => {
                before.ends_with("reviews.")
                    || before.ends_with("bugs.")
                    || ["pr", "bugs/", "svn/"]
                        .iter()
                        .any(|start| path.starts_with(start))
                        && !path.starts_with("pro")
            }
            None => after.starts_with("-svn: ") || after.starts_with("-reviews.chandlerc.com/"),
        }
    })
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Trackers<'a> {
    /// The repository's web URL, with no slash at the end.
    pub repository: Option<&'a str>,
    /// The file's messages mention LLVM's trackers. For an LLVM repository this needn't be set.
    pub llvm: bool,
    /// What the repository's host runs, if that is known otherwise than from its name.
    pub forge: Option<Forge>,
}

impl Trackers<'_> {
    /// The URL for a reference that was found in `text`.
    pub fn link(&self, text: &str, reference: &Reference) -> Option<String> {
        let written = text.get(reference.range.clone())?;
        let number = &written[written
            .trim_end_matches(|last: char| last.is_ascii_digit())
            .len()..];
        let before = &text[..reference.range.start];
        let names_llvm = written.to_ascii_lowercase().contains("llvm.org/");
        match reference.target {
            Target::Url => Some(written.to_owned()),
            Target::Review => (names_llvm || self.is_llvm())
                .then(|| format!("https://reviews.llvm.org/D{number}")),
            // With fewer than five digits it is more likely a processor, such as the r4000.
            Target::Revision => {
                (names_llvm || self.is_llvm() && number.len() >= 5).then(|| revision_link(number))
            }
            Target::Bug if names_llvm => Some(bug_link(number)),
            Target::Bug => {
                // LLVM's newer projects never used Bugzilla. There, "PR" means a pull request.
                let used_bugzilla = self.is_llvm()
                    && self
                        .parsed_repository()
                        .is_none_or(|repository| repository.is_llvm_itself());
                used_bugzilla.then(|| bug_link(number))
            }
            // In `other/repository@hash` the commit belongs to another repository.
            Target::Hash if before.ends_with('@') => None,
            Target::Hash => self.commit_link(written),
            Target::Issue => {
                let repository = self.parsed_repository()?;
                let path = match written.split_once('#')?.0 {
                    "" if repository.is_llvm_itself()
                        && !repository.is_llvm_issue(before, number) =>
                    {
                        return None;
                    }
                    "" => repository.path,
                    other_repository => other_repository,
                };
                Some(format!(
                    "{}/{path}/{}/{number}",
                    repository.origin,
                    repository.page_paths(self.forge)?.issues?
                ))
            }
        }
    }

    pub fn commit_link(&self, id: &str) -> Option<String> {
        if is_number(id) && id.len() < 7 {
            return self.is_llvm().then(|| revision_link(id));
        }
        let repository = self.parsed_repository().filter(|_| is_hex(id))?;
        Some(format!(
            "{}/{}/{}/{id}",
            repository.origin,
            repository.path,
            repository.page_paths(self.forge)?.commits
        ))
    }

    fn parsed_repository(&self) -> Option<Repository<'_>> {
        let url = self.repository?;
        let rest = strip_prefix_any_case(url, "https://")
            .or_else(|| strip_prefix_any_case(url, "http://"))?;
        let (host, path) = rest.split_once('/')?;
        let is_plain = rest
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_./:~%+".contains(&byte));
        is_plain.then(|| Repository {
            origin: &url[..url.len() - path.len() - 1],
            host: host.to_ascii_lowercase(),
            path: path.trim_end_matches('/').trim_end_matches(".git"),
        })
    }

    fn is_llvm(&self) -> bool {
        self.llvm
            || self.parsed_repository().is_some_and(|repository| {
                repository.is_llvm_itself()
                    || repository.host == "github.com" && repository.path.starts_with("llvm/")
            })
    }
}

fn revision_link(number: &str) -> String {
    format!("https://reviews.llvm.org/rL{number}")
}

/// LLVM redirects this to the old bug or, past the last of those, to the issue or pull request.
fn bug_link(number: &str) -> String {
    format!("https://llvm.org/PR{number}")
}

/// A repository's URL, split into its parts.
struct Repository<'a> {
    origin: &'a str,
    host: String,
    path: &'a str,
}

/// The path segments that a code host uses for its pages of commits and issues.
struct PagePaths {
    commits: &'static str,
    /// This is `None` if `#123` doesn't identify one page, as on a host that numbers its issues and
    /// its pull requests separately.
    issues: Option<&'static str>,
}

impl Repository<'_> {
    fn page_paths(&self, known: Option<Forge>) -> Option<PagePaths> {
        let is_run_as = |name| self.host.split('.').next() == Some(name);
        let (commits, issues) = match self.host.as_str() {
            "www.github.com" | "codeberg.org" => ("commit", Some("issues")),
            "salsa.debian.org" | "invent.kde.org" => ("-/commit", Some("-/issues")),
            "bitbucket.org" => ("commits", None),
            "git.sr.ht" => ("commit", None),
            _ if is_run_as("github") || is_run_as("gitea") || is_run_as("forgejo") => {
                ("commit", Some("issues"))
            }
            _ if is_run_as("gitlab") => ("-/commit", Some("-/issues")),
            host if host.ends_with(".googlesource.com") => ("+", None),
            _ => match known? {
                Forge::GitHub => ("commit", Some("issues")),
                Forge::GitLab => ("-/commit", Some("-/issues")),
            },
        };
        Some(PagePaths { commits, issues })
    }

    /// Whether this is LLVM's main repository, a fork or mirror of it, or on LLVM's own server.
    fn is_llvm_itself(&self) -> bool {
        self.path.ends_with("llvm-project")
            || self.path.starts_with("llvm-mirror/")
            || self.host == "llvm.org"
            || self.host.ends_with(".llvm.org")
    }

    /// Whether `#number` surely means an issue of this repository. In a fork it usually means one of
    /// upstream's, and a low number may be an assembly operand or an old Bugzilla bug.
    fn is_llvm_issue(&self, before: &str, number: &str) -> bool {
        let is_github_form = ["(", "Fixes ", "Closes ", "Resolves "]
            .iter()
            .any(|lead| before.ends_with(lead));
        self.path == "llvm/llvm-project"
            && (is_github_form
                || number
                    .parse()
                    .is_ok_and(|number: u32| number > LAST_LLVM_BUG))
    }
}
