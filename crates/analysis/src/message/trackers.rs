//! Turns references into links to code hosts and bug trackers. When the target is in doubt, there
//! is no link.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use model::{LinkPattern, link_pattern, remote::Forge, text::AnyOf};

use super::{
    references::{Reference, Target, references},
    words::{is_hex, is_number, strip_prefix_any_case},
};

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
                    || path.starts_with_any(&["pr", "bugs/", "svn/"]) && !path.starts_with("pro")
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
    /// The repository's kind of host, if something other than the host's name has shown it.
    pub forge: Option<Forge>,
    /// The user's own link patterns. They are tried before any preset.
    pub patterns: &'a [LinkPattern],
}

impl Trackers<'_> {
    pub fn references(&self, text: &str) -> Vec<Reference> {
        references(text, &self.patterns_in_force())
    }

    /// The URL for a reference that was found in `text`.
    pub fn link(&self, text: &str, reference: &Reference) -> Option<String> {
        let written = text.get(reference.range.clone())?;
        let label = written.trim_end_matches(|last: char| last.is_ascii_digit());
        let number = &written[label.len()..];
        let before = &text[..reference.range.start];
        match &reference.target {
            Target::Url => Some(model::gate::without_masked_login(written)),
            Target::Tracked(url) => Some(url.clone()),
            // In `other/repository@hash` the commit belongs to another repository.
            Target::Hash if before.ends_with('@') => None,
            Target::Hash => self.commit_link(written),
            Target::Issue if label == "#" => {
                let repository = self.parsed_repository()?;
                let is_ours =
                    !repository.is_llvm_itself() || repository.is_llvm_issue(before, number);
                self.issue_link(None, number).filter(|_| is_ours)
            }
            Target::Issue => self.issue_link(label.strip_suffix('#'), number),
            Target::Ticket if label.eq_ignore_ascii_case("gh-") => self.issue_link(None, number),
            Target::Ticket => None,
            Target::MergeRequest => {
                let repository = self.parsed_repository()?;
                let page = repository.page_paths(self.forge)?.merge_requests?;
                Some(repository.url(page, number))
            }
        }
    }

    /// The URL of the pull request that is written as `#12` or `!12`.
    pub fn pull_link(&self, pull: &str) -> Option<String> {
        if let Some(repository) = self.parsed_repository()
            && repository.host == "bitbucket.org"
        {
            return Some(repository.url("pull-requests", pull.get(1..)?));
        }
        // The brackets show that the number is no operand and no bug of an older tracker.
        let text = format!("({pull})");
        self.link(&text, self.references(&text).first()?)
    }

    /// `path` names another repository on the same host.
    fn issue_link(&self, path: Option<&str>, number: &str) -> Option<String> {
        let mut repository = self.parsed_repository()?;
        let page = repository.page_paths(self.forge)?.issues?;
        repository.path = path.unwrap_or(repository.path);
        Some(repository.url(page, number))
    }

    pub fn commit_link(&self, id: &str) -> Option<String> {
        if is_number(id) && id.len() < 7 {
            let mut patterns = self.patterns_in_force().into_iter();
            let for_revisions = patterns.find(|pattern| pattern.prefix() == "r")?;
            return Some(for_revisions.url_for(id));
        }
        let repository = self.parsed_repository().filter(|_| is_hex(id))?;
        Some(repository.url(repository.page_paths(self.forge)?.commits, id))
    }

    /// The user's patterns, and then the presets that suit the file and the repository.
    fn patterns_in_force(&self) -> Vec<&LinkPattern> {
        let repository = self.parsed_repository();
        let mut patterns: Vec<_> = self.patterns.iter().take(LinkPattern::MOST).collect();
        if self.is_llvm() {
            // LLVM's newer projects never used Bugzilla. There, "PR" means a pull request.
            let used_bugzilla = repository.as_ref().is_none_or(Repository::is_llvm_itself);
            let suits = |pattern: &&LinkPattern| used_bugzilla || !pattern.url().contains("/PR");
            patterns.extend(link_pattern::LLVM.iter().filter(suits));
        }
        if repository.as_ref().is_some_and(Repository::is_chromiums) {
            patterns.extend(&link_pattern::CHROMIUM);
        }
        patterns.extend(&link_pattern::SHORT_URLS);
        patterns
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
    /// Where `!123` leads.
    merge_requests: Option<&'static str>,
}

impl PagePaths {
    const GITHUB: Self = Self {
        issues: Some("issues"),
        ..Self::commits_only("commit")
    };
    const GITLAB: Self = Self {
        commits: "-/commit",
        issues: Some("-/issues"),
        merge_requests: Some("-/merge_requests"),
    };
    const AZURE: Self = Self {
        merge_requests: Some("pullrequest"),
        ..Self::commits_only("commit")
    };

    const fn commits_only(commits: &'static str) -> Self {
        Self {
            commits,
            issues: None,
            merge_requests: None,
        }
    }
}

impl Repository<'_> {
    fn url(&self, page: &str, item: &str) -> String {
        format!("{}/{}/{page}/{item}", self.origin, self.path)
    }

    fn page_paths(&self, known: Option<Forge>) -> Option<PagePaths> {
        let is_run_as = |name| self.host.split('.').next() == Some(name);
        Some(match self.host.as_str() {
            "www.github.com" | "codeberg.org" => PagePaths::GITHUB,
            "salsa.debian.org" | "invent.kde.org" => PagePaths::GITLAB,
            "dev.azure.com" => PagePaths::AZURE,
            "bitbucket.org" => PagePaths::commits_only("commits"),
            "git.sr.ht" => PagePaths::commits_only("commit"),
            _ if is_run_as("github") || is_run_as("gitea") || is_run_as("forgejo") => {
                PagePaths::GITHUB
            }
            _ if is_run_as("gitlab") => PagePaths::GITLAB,
            host if host.ends_with(".googlesource.com") => PagePaths::commits_only("+"),
            _ => match known? {
                Forge::GitHub => PagePaths::GITHUB,
                Forge::GitLab => PagePaths::GITLAB,
            },
        })
    }

    fn is_chromiums(&self) -> bool {
        let project = self.host.strip_suffix(".googlesource.com");
        matches!(
            project,
            Some("chromium" | "dawn" | "pdfium" | "skia" | "webrtc")
        )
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
        let is_github_form = before.ends_with_any(&["(", "Fixes ", "Closes ", "Resolves "]);
        self.path == "llvm/llvm-project"
            && (is_github_form
                || number
                    .parse()
                    .is_ok_and(|number: u32| number > LAST_LLVM_BUG))
    }
}
