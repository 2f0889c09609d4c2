//! Asks git about the repository in the current folder, in ways that the user's settings can't change.

use std::{
    collections::HashSet,
    io::{self, Read},
    process::{Child, ChildStdout, Command, Stdio},
};

use model::is_hash;

/// What is listed with each commit. Diffs take git many times as long as paths do.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Paths,
    Diffs,
}

/// Git's defaults, for the settings that have no option or only a recent one.
const SETTINGS: &[&str] = &[
    "core.attributesFile=/dev/null",
    "core.quotePath=true",
    "diff.relative=false",
    "diff.suppressBlankEmpty=false",
    "log.mailmap=true",
];

/// These give what `model::command::LOG` does, and override each setting that would change the log.
const LOG_OPTIONS: &[&str] = &[
    "--parents",
    "--format=fuller",
    "--date=iso",
    "--encoding=UTF-8",
    "--no-abbrev-commit",
    "--no-abbrev",
    "--no-color",
    "--no-expand-tabs",
    "--no-notes",
    "--no-show-signature",
    "--decorate=short",
    "--decorate-refs=refs/tags/",
    "--root",
    "--find-renames",
    "-l1000",
    "-O/dev/null",
    "--ignore-submodules=none",
    "--no-ext-diff",
    "--no-textconv",
];

const DIFF_OPTIONS: &[&str] = &[
    "--patch",
    "--full-index",
    "--unified=3",
    "--inter-hunk-context=0",
    "--diff-algorithm=myers",
    "--indent-heuristic",
    "--src-prefix=a/",
    "--dst-prefix=b/",
    "--submodule=short",
];

/// Commits that git has said it knows, such as `v1..v2` or `HEAD`.
#[derive(Clone)]
pub struct Range {
    revisions: String,
    name: String,
    /// How many of the newest commits to take, if not all.
    limit: Option<usize>,
    pub is_empty: bool,
}

impl Range {
    /// The error is git's own reason, or ours where git isn't asked.
    pub fn find(revisions: &str) -> Result<Self, String> {
        // Git would read the first as an option, and the second alone selects nothing.
        if revisions.starts_with(['-', '^']) {
            return Err("a range can't start with - or ^".into());
        }
        let first = ask(&["rev-list", "--max-count=1", revisions, "--"])?;
        Ok(Self {
            revisions: revisions.into(),
            name: revisions.into(),
            limit: None,
            is_empty: first.is_empty(),
        })
    }

    pub fn recent(count: usize) -> Result<Self, String> {
        Ok(Self {
            name: "recent history".into(),
            limit: Some(count),
            ..Self::find("HEAD")?
        })
    }

    /// The commits between two hashes, if the clone has all of them and can give their diffs without fetching.
    pub fn between(good: &str, bad: &str, name: &str) -> Option<Self> {
        let revisions = (is_hash(good) && is_hash(bad)).then(|| format!("{good}..{bad}"))?;
        let without_fetching = |arguments: [&str; 2]| {
            let mut git = git();
            git.env("GIT_NO_LAZY_FETCH", "1").args(arguments);
            let output = git.args([&revisions, "--"]).output().ok()?;
            output.status.success().then_some(output.stdout)
        };
        // Where a shallow clone's history is cut off, a commit seems to have no parent.
        let first_commits = without_fetching(["rev-list", "--max-parents=0"])?;
        if !first_commits.is_empty()
            && ask(&["rev-parse", "--is-shallow-repository"]).ok()? != "false"
        {
            return None;
        }
        if ask(&["config", "--get-regexp", r"^remote\..*\.promisor$"]).is_ok() {
            without_fetching(["log", "--shortstat"])?;
        }
        Some(Self {
            name: name.into(),
            ..Self::find(&revisions).ok()?
        })
    }

    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// Starts `git log`. Its warnings and errors go straight to standard error.
    pub fn log(&self, detail: Detail) -> io::Result<Log> {
        let mut child = git()
            .arg("log")
            .args(LOG_OPTIONS)
            .args(match detail {
                Detail::Paths => &["--name-status"],
                Detail::Diffs => DIFF_OPTIONS,
            })
            .args(self.limit.map(|count| format!("--max-count={count}")))
            .args([&self.revisions, "--"])
            .stdout(Stdio::piped())
            .spawn()?;
        let output = child.stdout.take().expect("the output is piped");
        Ok(Log { child, output })
    }
}

/// The output of a running `git log`. If git fails, reading ends in an error and not in a short log.
pub struct Log {
    child: Child,
    output: ChildStdout,
}

impl Read for Log {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.output.read(buffer)?;
        if length == 0 && !buffer.is_empty() && !self.child.wait()?.success() {
            return Err(io::Error::other("git log failed"));
        }
        Ok(length)
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The web URL of the first remote that has one: the current branch's, then `origin`, then the others.
pub fn repository_url() -> Option<String> {
    let all = ask(&["remote"]).ok()?;
    let tracked = tracked_remote();
    let mut remotes = (tracked.as_deref().into_iter().chain(["origin"])).chain(all.lines());
    remotes.find_map(|remote| {
        // Despite its name, `ls-remote --get-url` doesn't use the network.
        model::repository_url(&ask(&["ls-remote", "--get-url", "--", remote]).ok()?)
    })
}

/// The remote that the current branch tracks, directly or through other local branches.
fn tracked_remote() -> Option<String> {
    let mut branch = ask(&["symbolic-ref", "--quiet", "HEAD"]).ok()?;
    // Branches can track each other in a circle.
    let mut seen = HashSet::new();
    while seen.insert(branch.clone()) {
        let name = branch.strip_prefix("refs/heads/")?;
        let setting = |key| ask(&["config", &format!("branch.{name}.{key}")]).ok();
        match setting("remote")? {
            local if local == "." => branch = setting("merge")?,
            remote => return Some(remote),
        }
    }
    None
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.arg("--no-pager")
        .args(SETTINGS.iter().flat_map(|setting| ["-c", setting]))
        .env_remove("GIT_DIFF_OPTS")
        .stdin(Stdio::null());
    git
}

/// What git prints, or the first line of its complaint.
fn ask(arguments: &[&str]) -> Result<String, String> {
    let output = git().args(arguments).output();
    let output = output.map_err(|error| format!("git can't be run: {error}"))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).trim().into());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let line = complaint.lines().next().unwrap_or("git failed");
    Err(line.trim_start_matches("fatal: ").into())
}
