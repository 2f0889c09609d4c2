//! Where a reference leads. A link that may be wrong is not made.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::{
    references::{Reference, Target},
    words::{is_hex, is_number, strip_prefix_any_case},
};

/// The last bug in LLVM's Bugzilla. Those up to it got other numbers when they moved to GitHub.
const LAST_LLVM_BUG: u32 = 52_601;

/// Whether a folded message shows that it comes from LLVM.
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
    /// The repository's web address, with no slash at the end.
    pub repository: Option<&'a str>,
    /// The file shows that it comes from LLVM. An LLVM repository implies it.
    pub llvm: bool,
}

impl Trackers<'_> {
    /// `reference` was found in `text`.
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
            // Shorter ones are processors, such as the R4000.
            Target::Revision => {
                (names_llvm || self.is_llvm() && number.len() >= 5).then(|| revision_link(number))
            }
            Target::Bug if names_llvm => Some(bug_link(number)),
            Target::Bug => {
                // LLVM's younger projects never used Bugzilla, and mean a pull request.
                let used_bugzilla =
                    self.is_llvm() && self.home().is_none_or(|home| home.is_llvm_itself());
                used_bugzilla.then(|| bug_link(number))
            }
            // `other/repository@hash`
            Target::Hash if before.ends_with('@') => None,
            Target::Hash => self.commit_link(written),
            Target::Issue => {
                let home = self.home()?;
                let path = match written.split_once('#')?.0 {
                    "" if home.is_llvm_itself() && !home.is_llvm_issue(before, number) => {
                        return None;
                    }
                    "" => home.path,
                    other_repository => other_repository,
                };
                Some(format!(
                    "{}/{path}/{}/{number}",
                    home.origin,
                    home.forge()?.issues?
                ))
            }
        }
    }

    pub fn commit_link(&self, id: &str) -> Option<String> {
        if is_number(id) && id.len() < 7 {
            return self.is_llvm().then(|| revision_link(id));
        }
        let home = self.home().filter(|_| is_hex(id))?;
        Some(format!(
            "{}/{}/{}/{id}",
            home.origin,
            home.path,
            home.forge()?.commits
        ))
    }

    fn home(&self) -> Option<Home<'_>> {
        let address = self.repository?;
        let rest = strip_prefix_any_case(address, "https://")
            .or_else(|| strip_prefix_any_case(address, "http://"))?;
        let (host, path) = rest.split_once('/')?;
        let is_plain = rest
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_./:~%+".contains(&byte));
        is_plain.then(|| Home {
            origin: &address[..address.len() - path.len() - 1],
            host: host.to_ascii_lowercase(),
            path: path.trim_end_matches('/').trim_end_matches(".git"),
        })
    }

    fn is_llvm(&self) -> bool {
        self.llvm
            || self.home().is_some_and(|home| {
                home.is_llvm_itself() || home.host == "github.com" && home.path.starts_with("llvm/")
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

/// A repository's address in parts.
struct Home<'a> {
    origin: &'a str,
    host: String,
    path: &'a str,
}

/// The path segments under which a forge shows things.
struct Forge {
    commits: &'static str,
    /// `None` where `#123` may as well be a pull request that is counted apart.
    issues: Option<&'static str>,
}

impl Home<'_> {
    fn forge(&self) -> Option<Forge> {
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
            _ => return None,
        };
        Some(Forge { commits, issues })
    }

    /// The main repository, one of its forks or mirrors, or LLVM's own server.
    fn is_llvm_itself(&self) -> bool {
        self.path.ends_with("llvm-project")
            || self.path.starts_with("llvm-mirror/")
            || self.host == "llvm.org"
            || self.host.ends_with(".llvm.org")
    }

    /// A fork's messages are mostly upstream's, and a low number may be an operand or an old bug.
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
