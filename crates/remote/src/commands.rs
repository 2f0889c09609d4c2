//! The commands that fetch a target's data in a terminal, where the user's own login works and CORS
//! doesn't apply. They are written for a POSIX shell.

mod api;
mod curl;
mod git;

use model::{
    command::quoted,
    is_hash,
    remote::{Command, Project, RepositoryFile, Resource, Selection, Target, Url, readings},
};

use crate::plan::Locked;

pub use curl::Login;
pub use git::for_diffs;

pub fn for_target(target: &Target, login: Login) -> Vec<Command> {
    // curl gets only a build's own changes, which lack the culprit if the build before it failed too.
    let or_open = |commands: Vec<Command>| [commands, vec![open(target)]].concat();
    match &target.kind {
        Resource::File(url) => match RepositoryFile::at(&target.url) {
            // Neither forge takes a password, so curl is only for a public file.
            Some(file) => vec![api::for_file(&file), curl::for_public_file(target, url)],
            None => curl::for_file(url, login),
        },
        Resource::Commits(project, selection) => for_commits(project, selection, &target.url),
        Resource::JenkinsJob(job) => curl::for_jenkins_job(job, login),
        Resource::JenkinsBuild(job, build) => or_open(curl::for_jenkins_build(job, build, login)),
        Resource::Buildbot(build) => or_open(curl::for_buildbot(&build.api, &build.url(), login)),
        Resource::BuildbotRequest(request) => {
            let last_build = format!("{}?order=-number&limit=1", request.builds_url());
            or_open(curl::for_buildbot(&request.api, &last_build, login))
        }
        Resource::Run(project, page) => or_open(Vec::from_iter(api::for_run(project, page))),
        Resource::OtherPage(_) => Vec::new(),
    }
}

pub fn for_logs(target: &Target, locked: &Locked) -> Vec<Command> {
    const MOST_DOWNLOADS: usize = 5;
    let downloads = locked.downloads.iter().take(MOST_DOWNLOADS);
    let commands = downloads.map(|download| api::for_download(&locked.project, download));
    commands.chain([open(target)]).collect()
}

/// The search for the last good build takes many calls, so no other program can be given it as one line.
fn open(target: &Target) -> Command {
    let line = format!("changeline open {}", quoted(&target.url.to_string()));
    command(
        "Or have changeline's command line fetch it all back to the last good build, with your login",
        line,
    )
}

pub fn for_commits(project: &Project, selection: &Selection, page: &Url) -> Vec<Command> {
    let with_git = git::for_commits(project.forge, selection, page);
    (api::for_commits(project, selection, page).into_iter())
        .chain(with_git)
        .collect()
}

/// The readings of a branch and a path that a command tries. The usual cases get a short command.
fn likely_readings(place: &str) -> Vec<(&str, &str)> {
    let mut readings = readings(place);
    let (shortest, _) = readings[0];
    if ["main", "master", "HEAD"].contains(&shortest) || is_hash(shortest) {
        readings.truncate(1);
    }
    readings
}

/// Runs a line for each of the values in turn, until it succeeds. `line` is given the value as a word of the shell.
fn until_one_works(values: &[String], line: impl Fn(&str) -> String) -> String {
    let words: Vec<_> = values.iter().map(|value| quoted(value)).collect();
    match &words[..] {
        [only] => line(only),
        _ => format!(
            "for each in {}; do {} && break; done",
            words.join(" "),
            line("\"$each\"")
        ),
    }
}

fn command(purpose: &str, line: String) -> Command {
    Command {
        purpose: purpose.into(),
        line,
    }
}
