//! The words and the commands for each way that a host refuses.

use model::remote::{NetworkError, Refusal, Target};

use super::{Server, head};
use crate::{Context, Failure};

/// The time is 2025-01-01 12:00:00 UTC.
const CONTEXT: Context = Context {
    origin: "https://page.example.org",
    now: 1_735_732_800,
};
const PULL: &str = "https://github.com/o/r/pull/7";

fn refusal(url: &str, failure: Failure) -> Refusal {
    CONTEXT.refusal(&Target::parse(url).unwrap(), &failure)
}

fn status(status: u16, headers: &[(&str, &str)]) -> Failure {
    Failure::Status {
        head: head(status, headers),
        message: None,
    }
}

fn commands(url: &str, failure: Failure) -> Vec<String> {
    let commands = refusal(url, failure).commands.into_iter();
    commands.map(|command| command.line).collect()
}

#[test]
fn a_rate_limit_says_when_it_ends() {
    let reset = ("x-ratelimit-reset", "1735734150");
    for (failure, ending) in [
        (
            status(403, &[("X-RateLimit-Remaining", "0"), reset]),
            "ends in 23 minutes, at 12:22 UTC.",
        ),
        (
            status(429, &[("retry-after", "60"), reset]),
            "ends in 1 minute, at 12:01 UTC.",
        ),
        (
            status(429, &[("retry-after", "Wed, 01 Jan 2025 12:05:00 GMT")]),
            "ends in 5 minutes, at 12:05 UTC.",
        ),
        (
            status(429, &[("x-ratelimit-remaining", "9"), reset]),
            "Wait at least a minute, then try again.",
        ),
        (
            status(429, &[("retry-after", "9223372036854775807")]),
            "Wait at least a minute, then try again.",
        ),
    ] {
        let cause = refusal(PULL, failure).cause;
        assert!(
            cause.starts_with("api.github.com has a rate limit") && cause.ends_with(ending),
            "{cause}"
        );
    }
}

#[test]
fn a_secondary_rate_limit_is_told_from_a_login_by_its_message() {
    let call = "https://api.github.com/repos/o/r/pulls/7/commits?per_page=100";
    let cause = |body| {
        let server =
            Server::default().answer(call, head(403, &[("x-ratelimit-remaining", "9")]), body);
        refusal(PULL, server.load(PULL).err().unwrap()).cause
    };
    assert!(
        cause(r#"{"message": "You have exceeded a secondary rate limit."}"#).contains("rate limit")
    );
    assert!(
        cause("Forbidden").ends_with("It wants a login, and changeline sends none to other sites.")
    );
}

#[test]
fn a_refusal_from_the_page_s_own_origin_says_to_log_in() {
    for code in [401, 403] {
        assert_eq!(
            refusal("https://page.example.org/job/app/1/", status(code, &[])).cause,
            format!(
                "page.example.org answered with HTTP {code}. Log in to this site in another tab, then try again."
            )
        );
    }
}

#[test]
fn a_cors_refusal_says_what_the_server_s_owner_can_set() {
    let cause = |url| refusal(url, NetworkError::Cors.into()).cause;
    assert!(
        cause("https://a.example/x.txt")
            .contains("“Access-Control-Allow-Origin: https://page.example.org”")
    );
    assert!(cause("https://a.example/#/builders/1/builds/2").contains("allowed_origins"));
}

#[test]
fn a_missing_repository_may_be_a_private_one() {
    assert!(
        refusal(PULL, status(404, &[]))
            .cause
            .contains("private repository")
    );
}

#[test]
fn a_login_page_in_place_of_the_api_is_not_loaded_as_a_file() {
    let (build, html) = (
        "https://ci.example.org/job/app/1/",
        head(200, &[("content-type", "text/html")]),
    );
    let server = Server::default()
        .answer(&format!("{build}api/json"), html.clone(), "<html>")
        .answer(build, html, "<html>");
    assert!(
        refusal(build, server.load(build).err().unwrap())
            .cause
            .ends_with("It may have sent a login page.")
    );
}

#[test]
fn a_page_with_no_commits_is_refused_without_a_request() {
    let (server, issue) = (Server::default(), "https://github.com/o/r/issues/7");
    let refusal = refusal(issue, server.load(issue).err().unwrap());
    assert!(refusal.cause.starts_with("This page doesn't list commits."));
    assert_eq!(
        (refusal.commands.len(), server.requests.borrow().len()),
        (0, 0)
    );
}

#[test]
fn each_service_gets_its_own_commands_filled_in() {
    assert_eq!(
        commands(PULL, status(404, &[])),
        [
            "gh api --paginate 'repos/o/r/pulls/7/commits?per_page=100' > changes.json",
            "git fetch origin pull/7/head && git log --parents --format=fuller --decorate --name-status origin/HEAD..FETCH_HEAD > changes.txt"
        ]
    );
    assert_eq!(
        commands(
            "https://code.example.org/g/p/-/compare/v1...v2",
            status(401, &[])
        ),
        [
            "glab api --hostname code.example.org --paginate 'projects/g%2Fp/repository/compare?from=v1&to=v2' > changes.json",
            "git log --parents --format=fuller --decorate --name-status --end-of-options v1..v2 > changes.txt"
        ]
    );
    assert_eq!(
        commands(
            "https://ci.example.org/job/app/812/changes",
            status(403, &[])
        ),
        [
            "curl --fail --location --globoff --user USER --output build.json https://ci.example.org/job/app/812/api/json",
            "curl --fail --location --globoff --user USER --output console.log https://ci.example.org/job/app/812/consoleText"
        ]
    );
    assert_eq!(
        commands(
            "https://bb.example.org/#/builders/3/builds/812",
            NetworkError::Cors.into()
        ),
        [
            "curl --fail --location --globoff --output build.json https://bb.example.org/api/v2/builders/3/builds/812/changes"
        ]
    );
}

/// Runs the command with `git` replaced by a function that prints its arguments.
#[cfg(unix)]
#[test]
fn a_shell_reads_any_branch_name_as_one_word() {
    let url = "https://github.com/o/r/commits/-a'b%22%24(c)%60d%60%20%5C;!e%0Af%1B";
    let line = commands(url, status(404, &[]))
        .remove(1)
        .replace(" > changes.txt", "");
    let script = format!("git() {{ printf '%s\\n' \"$@\"; }}; {line}");
    let output = std::process::Command::new("sh")
        .args(["-c", &script])
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "log\n--parents\n--format=fuller\n--decorate\n--name-status\n-n\n500\n--end-of-options\n-a'b\"$(c)`d` \\;!e␊f␛\n"
    );
}
