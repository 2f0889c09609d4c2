//! The commands that fetch a target's data in a terminal, where the user's own login works and CORS
//! doesn't apply. They are written for a POSIX shell.

use model::{
    command::{LOG, quoted},
    remote::{Command, Forge, Project, Resource, Selection, Target},
};

use super::plan::{MOST_OF_A_BRANCH, endpoint, job_call, log_url};

pub fn for_target(target: &Target, needs_login: bool) -> Vec<Command> {
    let curl = |purpose, url: &str, file| {
        // With no password after the name, curl asks for it, which keeps it out of the shell's history.
        let login = if needs_login { " --user USER" } else { "" };
        let line = format!(
            "curl --fail --location --globoff{login} --output {file} {}",
            quoted(url)
        );
        command(purpose, line)
    };
    match &target.kind {
        Resource::File(url) => vec![curl("The file", url, "changes.txt")],
        Resource::Commits(project, selection) => for_commits(project, selection),
        Resource::JenkinsJob(job) => vec![curl("The changes", &job_call(job), "job.json")],
        Resource::JenkinsBuild(job, build) => vec![
            curl(
                "The changes",
                &format!("{}/{build}/api/json", job.url),
                "build.json",
            ),
            curl("The console log", &log_url(job, build), "console.log"),
        ],
        Resource::Buildbot(build) => vec![curl(
            "The changes",
            &format!("{}/changes", build.url()),
            "build.json",
        )],
        Resource::OtherPage(_) => Vec::new(),
    }
}

pub fn for_commits(project: &Project, selection: &Selection) -> Vec<Command> {
    let with_git =
        git(project.forge, selection).map(|line| command("In a clone", line + " > changes.txt"));
    api_client(project, selection)
        .into_iter()
        .chain(with_git)
        .collect()
}

/// Prints just these commits, with their diffs. Loading its output adds the diffs to the list.
pub fn for_diffs(ids: &[&str]) -> Vec<Command> {
    let ids: Vec<_> = ids.iter().map(|id| quoted(id)).collect();
    vec![command(
        "In a clone",
        format!(
            "{LOG} --cc --no-walk --end-of-options {} > diffs.txt",
            ids.join(" ")
        ),
    )]
}

fn api_client(project: &Project, selection: &Selection) -> Option<Command> {
    let (purpose, program, variable) = match project.forge {
        Forge::GitHub => ("With GitHub's gh", "gh", "GH_HOST"),
        Forge::GitLab => ("With GitLab's glab", "glab", "GITLAB_HOST"),
    };
    let host = quoted(project.host());
    let mut line = if project.is_on_public_host() {
        format!("{program} api")
    } else if host.contains(':') {
        // Both programs refuse a port in `--hostname`.
        format!("{variable}={host} {program} api")
    } else {
        format!("{program} api --hostname {host}")
    };
    // Paging through a branch would fetch its whole history.
    if matches!(
        selection,
        Selection::Comparison { .. } | Selection::Request(_)
    ) {
        line += " --paginate";
    }
    let path = format!(
        "{}/{}",
        project.endpoint(),
        endpoint(project.forge, selection)?
    );
    Some(command(
        purpose,
        format!("{line} {} > changes.json", quoted(&path)),
    ))
}

/// `--end-of-options` stops git from taking a name that starts with a dash for an option.
fn git(forge: Forge, selection: &Selection) -> Option<String> {
    let log = format!("{LOG} --name-status");
    let since_previous_tag = |tag: &str| {
        let parent = quoted(&format!("refs/tags/{tag}^"));
        let end = quoted(&format!("..refs/tags/{tag}"));
        format!("{log} \"$(git describe --tags --abbrev=0 {parent})\"{end}")
    };
    Some(match selection {
        // `owner:branch` names a branch of a fork, which a clone doesn't have.
        Selection::Comparison { base, head }
            if base.iter().chain([head]).any(|end| end.contains(':')) =>
        {
            return None;
        }
        Selection::Comparison { base, head } => {
            let range = format!("{}..{head}", base.as_deref().unwrap_or("origin/HEAD"));
            format!("{log} --end-of-options {}", quoted(&range))
        }
        Selection::Request(number) => {
            let folder = match forge {
                Forge::GitHub => "pull",
                Forge::GitLab => "merge-requests",
            };
            format!("git fetch origin {folder}/{number}/head && {log} origin/HEAD..FETCH_HEAD")
        }
        Selection::Commit(id) => format!("{LOG} --cc -n 1 --end-of-options {}", quoted(id)),
        Selection::History(branch) => {
            let branch = quoted(branch.as_deref().unwrap_or("origin/HEAD"));
            format!("{log} -n {MOST_OF_A_BRANCH} --end-of-options {branch}")
        }
        Selection::Release(Some(tag)) => since_previous_tag(tag),
        Selection::Release(None) => format!(
            "tag=$(git describe --tags --abbrev=0) && {log} \"$(git describe --tags --abbrev=0 \"$tag^\")..$tag\""
        ),
    })
}

fn command(purpose: &str, line: String) -> Command {
    Command {
        purpose: purpose.into(),
        line,
    }
}
