//! The commands for `gh` and `glab`, which have the user's login.

use model::{
    command::quoted,
    remote::{Command, Forge, Project, RepositoryFile, RunPage, Selection, Url},
};

use super::{command, likely_readings, until_one_works};
use crate::plan::{Download, Filter, endpoint};

/// A recent gh won't save a coloured log without this option, and an older one doesn't know it.
const WITH_COLOURS: &str = " $(gh api --help | grep -o -m 1 -e --allow-escape-sequences)";

pub fn for_commits(project: &Project, selection: &Selection, page: &Url) -> Option<Command> {
    let (options, endpoints) = match selection {
        // Paging through a branch would fetch its whole history.
        Selection::History(place) => {
            let filter = Filter::of(page);
            let readings = likely_readings(place.as_deref().unwrap_or_default()).into_iter();
            let endpoints = readings.map(|reading| filter.endpoint(project.forge, reading));
            ("", endpoints.collect())
        }
        Selection::Commit(_) => ("", vec![endpoint(project.forge, selection, page)?]),
        _ => (
            " --paginate",
            vec![endpoint(project.forge, selection, page)?],
        ),
    };
    let calls = calls(project, &endpoints);
    // For a branch that it doesn't have, GitLab answers with an empty list.
    let check = match project.forge {
        Forge::GitLab if calls.len() > 1 => " && grep -q short_id changes.json",
        _ => "",
    };
    Some(for_calls(
        project,
        options,
        &calls,
        &format!("changes.json{check}"),
    ))
}

pub fn for_file(file: &RepositoryFile) -> Command {
    let readings = likely_readings(&file.place).into_iter();
    let endpoints: Vec<_> = readings.filter_map(|it| file.endpoint(it)).collect();
    let options = match file.project.forge {
        Forge::GitHub => format!("{WITH_COLOURS} -H 'Accept: application/vnd.github.raw'"),
        Forge::GitLab => String::new(),
    };
    let calls = calls(&file.project, &endpoints);
    for_calls(&file.project, &options, &calls, "changes.txt")
}

/// For a run that nothing is known of but its URL. GitLab has no one call for all of a pipeline's logs.
pub fn for_run(project: &Project, page: &RunPage) -> Option<Command> {
    let (endpoint, file) = match (project.forge, page.run, page.job, page.attempt) {
        (Forge::GitHub, Some(run), _, Some(attempt)) => (
            format!("actions/runs/{run}/attempts/{attempt}/logs"),
            "logs.zip",
        ),
        (Forge::GitHub, Some(run), ..) => (format!("actions/runs/{run}/logs"), "logs.zip"),
        (Forge::GitHub, None, job, _) => (format!("actions/jobs/{}/logs", job?), "job.log"),
        (Forge::GitLab, _, job, _) => (format!("jobs/{}/trace", job?), "job.log"),
    };
    Some(for_logs(
        project,
        "The logs",
        &calls(project, &[endpoint]),
        file,
    ))
}

/// Where the project is has been found out, so only one place is tried.
pub fn for_download(project: &Project, download: &Download) -> Command {
    let start = &calls(project, &[String::new()])[0];
    let root = start.strip_suffix(&format!("{}/", project.endpoint()));
    let call = format!("{}{}", root.unwrap_or_default(), download.endpoint);
    for_logs(project, &download.purpose, &[call], &download.file)
}

fn for_logs(project: &Project, purpose: &str, calls: &[String], file: &str) -> Command {
    let options = match project.forge {
        Forge::GitHub => WITH_COLOURS,
        Forge::GitLab => "",
    };
    command(
        purpose,
        for_calls(project, options, calls, &quoted(file)).line,
    )
}

fn for_calls(project: &Project, options: &str, calls: &[String], output: &str) -> Command {
    let (purpose, program, variable) = match project.forge {
        Forge::GitHub => ("With GitHub's gh", "gh", "GH_HOST"),
        Forge::GitLab => ("With GitLab's glab", "glab", "GITLAB_HOST"),
    };
    // The host is always named, or the user's settings or the clone that they are in would choose one.
    let host = quoted(project.host());
    let start = match host.contains(':') {
        // Both programs refuse a port in `--hostname`.
        true => format!("{variable}={host} {program} api"),
        false => format!("{program} api --hostname {host}"),
    };
    let line = until_one_works(calls, |call| format!("{start}{options} {call} > {output}"));
    command(purpose, line)
}

/// Each endpoint, in each place where the project may be. The programs assume https and the root of the host, and need
/// a whole URL for anything else.
fn calls(project: &Project, endpoints: &[String]) -> Vec<String> {
    let under_a_path = project.installed_under_a_path();
    let starts = [project].into_iter().chain(&under_a_path).map(|project| {
        let is_usual = project.root == format!("https://{}", project.host());
        match is_usual || project.is_on_public_host() {
            true => project.endpoint(),
            false => project.api(),
        }
    });
    starts
        .flat_map(|start| endpoints.iter().map(move |end| format!("{start}/{end}")))
        .collect()
}
