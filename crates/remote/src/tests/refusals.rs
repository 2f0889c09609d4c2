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
fn an_answer_that_the_browser_hides_may_be_a_refused_login() {
    let cause = refusal(
        "https://ci.example.org/job/app/1/",
        NetworkError::Cors.into(),
    )
    .cause;
    assert!(cause.contains("Either it wants a login, or"), "{cause}");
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

/// `tests/cli/offered` runs the commands.
#[test]
fn a_login_is_in_the_commands_as_far_as_the_refusal_leaves_it_possible() {
    let (build, file) = (
        "https://ci.example.org/job/app/1/",
        "https://a.example/x.txt",
    );
    for (url, failure, logins) in [
        (build, status(403, &[]), &[true][..]),
        (build, status(404, &[]), &[false, true]),
        (build, status(503, &[]), &[false]),
        (build, NetworkError::Cors.into(), &[false, true]),
        (build, NetworkError::Redirected.into(), &[false, true]),
        (build, Failure::NotTheApi, &[false, true]),
        (file, status(401, &[]), &[true]),
        (file, status(404, &[]), &[false]),
    ] {
        let commands = commands(url, failure);
        let with_curl = commands.iter().filter(|line| line.starts_with("curl "));
        let found = with_curl.map(|line| line.contains(" --user USER "));
        assert_eq!(found.collect::<Vec<_>>(), logins, "{commands:?}");
    }
}

#[test]
fn a_command_has_no_control_character() {
    let url = "https://github.com/o/r/commits/a%0Ab%1B?since=%0D";
    let commands = commands(url, status(404, &[])).concat();
    assert!(commands.contains("a␊b␛") && !commands.contains(char::is_control));
}
