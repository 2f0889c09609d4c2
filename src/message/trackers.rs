//! Where a reference leads. A link that may be wrong is not made.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::{
    references::{Reference, Target},
    words::{is_hex, is_number, strip_prefix_any_case},
};

/// LLVM's Bugzilla closed a little below this number, and its GitHub issues went on from there.
const LLVM_BUGZILLA_END: u32 = 53_000;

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
                (used_bugzilla && number.parse::<u32>().ok()? < LLVM_BUGZILLA_END)
                    .then(|| bug_link(number))
            }
            // `other/repository@hash`
            Target::Hash if text[..reference.range.start].ends_with('@') => None,
            Target::Hash => self.commit_link(written),
            Target::Issue => self.home()?.issue_link(written.split_once('#')?.0, number),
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

    fn issue_link(&self, other_repository: &str, number: &str) -> Option<String> {
        let path = match other_repository {
            // A fork's messages are mostly upstream's, and a low number is an operand or an old bug.
            "" if self.is_llvm_itself() => {
                let is_issue = self.path == "llvm/llvm-project"
                    && number.parse::<u32>().ok()? >= LLVM_BUGZILLA_END;
                is_issue.then_some(self.path)?
            }
            "" => self.path,
            other => other,
        };
        Some(format!(
            "{}/{path}/{}/{number}",
            self.origin,
            self.forge()?.issues?
        ))
    }
}
