//! The commands for `curl`, which fetch from Jenkins, Buildbot and file servers.

use model::{
    command::quoted,
    remote::{Command, JenkinsJob, Target},
};

use super::{command, until_one_works};
use crate::plan::{job_call, log_url, places};

const CURL: &str = "curl --fail --location --globoff";

/// What a refusal shows of whether the server wants a login.
#[derive(Clone, Copy)]
pub enum Login {
    Needed,
    NotNeeded,
    Unknown,
}

/// Jenkins refuses a wrong login even where it needs none, so no one command suits both cases.
fn with_and_without(login: Login, what: &str, line: impl Fn(&str) -> String) -> Vec<Command> {
    let open = command(what, line(CURL));
    // With no password after the name, curl asks for it, which keeps it out of the shell's history.
    let locked = command(
        &format!("{what}, with your name for USER. It asks for your API token or password"),
        line(&format!("{CURL} --user USER")),
    );
    match login {
        Login::Needed => vec![locked],
        Login::NotNeeded => vec![open],
        Login::Unknown => vec![open, locked],
    }
}

fn saving(file: &str, url: &str) -> String {
    format!("--output {file} {}", quoted(url))
}

pub fn for_file(url: &str, login: Login) -> Vec<Command> {
    let file = saving("changes.txt", url);
    with_and_without(login, "The file", |curl| format!("{curl} {file}"))
}

pub fn for_public_file(target: &Target, url: &str) -> Command {
    let line = |url: &str| format!("{CURL} --output changes.txt {url}");
    let urls = places(&target.url, url);
    command("If it is public", until_one_works(&urls, line))
}

pub fn for_jenkins_job(job: &JenkinsJob, login: Login) -> Vec<Command> {
    let changes = saving("job.json", &job_call(job));
    with_and_without(login, "The changes", |curl| format!("{curl} {changes}"))
}

/// One run of curl saves both files, so that it asks for the token once.
pub fn for_jenkins_build(job: &JenkinsJob, build: &str, login: Login) -> Vec<Command> {
    let changes = saving("build.json", &format!("{}/{build}/api/json", job.url));
    let log = saving("console.log", &log_url(job, build));
    with_and_without(
        login,
        "The log, and the changes since the previous build only",
        |curl| format!("{curl} --fail-early {changes} {log}"),
    )
}

/// The build's id is looked up first. The route for changes takes no builder's name, and for a build that doesn't exist
/// it gives every change that Buildbot has.
pub fn for_buildbot(api: &str, build: &str, login: Login) -> Vec<Command> {
    let (url, builds) = (quoted(build), quoted(&format!("{api}/builds/")));
    with_and_without(login, "The changes since the previous build only", |curl| {
        format!(
            "id=$({curl} {url} | grep -o '\"buildid\": *[0-9]*' | grep -o '[0-9]*$') && \
             {curl} --output build.json {builds}\"$id\"/changes"
        )
    })
}
