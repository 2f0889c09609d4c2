//! Which login a request carries, and what a refusal says.

use serde_json::{Value, json};

use super::{changeline, run};
use crate::{
    interface::outcome,
    stand_in::{Login, Reply, StandIn, TOKEN},
};

const HASH: &str = "4f2a91c04f2a91c04f2a91c04f2a91c04f2a91c0";
const LISTED: &str = "Add a parser";

fn github_comparison() -> Value {
    let author = json!({ "name": "A", "date": "2026-01-01T00:00:00Z" });
    let commit = json!({ "sha": HASH, "commit": { "message": LISTED, "author": author } });
    json!({ "total_commits": 1, "commits": [commit] })
}

fn gitlab_comparison() -> Value {
    json!({ "commits": [{ "id": HASH, "short_id": &HASH[..8], "title": LISTED, "message": LISTED, "author_name": "A" }] })
}

/// The hosts that were sent a login of any kind.
fn hosts_with_login(server: &StandIn) -> Vec<String> {
    let mut hosts: Vec<_> = (server.requests().into_iter())
        .filter(|it| {
            it.header("authorization")
                .or(it.header("private-token"))
                .is_some()
        })
        .map(|request| request.host)
        .collect();
    hosts.dedup();
    hosts
}

#[test]
fn a_private_comparison_is_listed_through_gh_whatever_its_settings_add_to_the_output() {
    let server = StandIn::start();
    server.require("api.github.com", Login::Token);
    server.get("/repos/o/r/compare/a...b", Reply::json(github_comparison()));
    let url = "https://github.com:443/o/r/compare/a...b";
    let mut list = changeline(&server, &["list", url, "--format", "markdown"]);
    list.envs([
        ("GH_FORCE_TTY", "80"),
        ("CLICOLOR_FORCE", "1"),
        ("GH_DEBUG", "api"),
    ]);
    let (code, out, said) = outcome(list, "");
    assert_eq!((code, &*said), (0, ""));
    assert!(
        out.contains(LISTED) && out.contains(&format!("https://github.com/o/r/commit/{HASH}")),
        "{out}"
    );

    let (_, link, _) = run(&server, &["link", url, "--base", "https://example.org/"]);
    assert!(
        link.contains("repo=https://github.com/o/r") && !link.contains(TOKEN),
        "{link}"
    );
}

#[test]
fn a_token_in_the_environment_goes_only_to_the_host_that_is_named_with_it() {
    let server = StandIn::start();
    let (root, host) = (server.url(), server.url().replace("http://", ""));
    server.require(&host, Login::Token);
    server.get(
        "/api/v3/repos/o/r/compare/a...b",
        Reply::json(github_comparison()),
    );
    server.get(
        "/api/v4/projects/g%2Fp/repository/compare",
        Reply::json(gitlab_comparison()),
    );
    let cases = [
        (format!("{root}/o/r/compare/a...b"), "GH_HOST", &host),
        (format!("{root}/g/p/-/compare/a...b"), "GITLAB_HOST", &root),
    ];
    let list = |url: &str| {
        let mut list = changeline(&server, &["list", url]);
        list.env("no_proxy", "127.0.0.1");
        list
    };
    for (url, variable, value) in &cases {
        let (code, _, said) = outcome(list(url), "");
        assert_eq!(code, 2);
        assert!(
            said.contains("HTTP 401. It wants a login.")
                && said.contains(&format!("only with {variable}={value}.")),
            "{said}"
        );
    }
    assert_eq!(hosts_with_login(&server), [""; 0]);
    for (url, variable, value) in &cases {
        let mut list = list(url);
        list.env(variable, value);
        let (code, out, said) = outcome(list, "");
        assert!(code == 0 && out.contains(LISTED), "{said}");
    }
}

#[test]
fn no_token_is_sent_in_the_clear_to_a_host_that_is_set_up_for_https() {
    let server = StandIn::start();
    for url in [
        "http://git.example/o/r/compare/a...b",
        "http://git.example/g/p/-/compare/a...b",
    ] {
        let mut list = changeline(&server, &["list", url]);
        list.envs([("GH_HOST", "git.example"), ("GITLAB_HOST", "git.example")]);
        assert_eq!(outcome(list, "").0, 2);
    }
    assert!(!server.requests().is_empty());
    assert_eq!(hosts_with_login(&server), [""; 0]);
}

#[test]
fn gitlab_under_a_path_and_on_a_port_is_read_and_its_token_does_not_follow_a_redirect() {
    let server = StandIn::start();
    server.require("git.example:8080", Login::Token);
    let stored = "http://storage.example/answer";
    server.get(
        "/lab/api/v4/projects/g%2Fp/repository/compare",
        Reply::redirect(stored),
    );
    server.get(stored, Reply::json(gitlab_comparison()));
    let mut list = changeline(
        &server,
        &["list", "http://git.example:8080/lab/g/p/-/compare/a...b"],
    );
    list.env("GITLAB_HOST", "http://git.example:8080/lab");
    let (code, out, said) = outcome(list, "");
    assert!(code == 0 && out.contains(LISTED), "{said}");
    assert_eq!(hosts_with_login(&server), ["git.example:8080"]);
}

#[test]
fn a_locked_file_asks_for_a_netrc_whose_login_stays_with_its_host() {
    let server = StandIn::start();
    let (url, stored) = (
        "http://ci.example:8080/changes.json",
        "http://storage.example/file",
    );
    server.require("ci.example:8080", Login::Basic("tess:made-up"));
    server.get(url, Reply::redirect(stored));
    server.get(stored, Reply::json(github_comparison()));
    assert_eq!(
        run(&server, &["list", url]).2,
        "changeline: http://ci.example:8080/changes.json: ci.example:8080 answered with HTTP 403. It wants a login. \
        To log in, add “machine ci.example login USER password TOKEN” to ~/.netrc.\n"
    );
    server.sh(
        "cd; echo machine ci.example login tess password made-up > .netrc; printf 'location-trusted\\ninclude\\n' > .curlrc",
        "/",
    );
    let (code, out, said) = run(&server, &["list", url]);
    assert!(code == 0 && out.contains(LISTED), "{said}");
    assert_eq!(hosts_with_login(&server), ["ci.example:8080"]);
}

#[test]
fn an_expired_login_and_a_used_up_rate_limit_are_named() {
    let server = StandIn::start();
    server.require("api.github.com", Login::Token);
    let limited = Reply::json(json!({ "message": "API rate limit exceeded" })).with_status(403);
    server.get("/repos/o/r/compare/a...b", limited);
    let arguments = ["list", "https://github.com/o/r/compare/a...b"];
    let (_, _, said) = run(&server, &arguments);
    assert!(said.ends_with("has a rate limit, and it is used up (HTTP 403). Wait at least a minute, then try again.\n"), "{said}");
    let mut list = changeline(&server, &arguments);
    list.env("GH_TOKEN", "stale");
    let (_, _, said) = outcome(list, "");
    assert!(
        said.ends_with(
            "It refuses your login, which may have expired. To log in, run “gh auth login”.\n"
        ),
        "{said}"
    );
}

#[test]
fn the_text_of_a_url_is_never_an_option_a_pattern_or_a_password_to_show() {
    let server = StandIn::start();
    let (code, _, said) = run(&server, &["list", "http://--output=x/o/r/compare/a...b"]);
    assert!(
        code == 2 && said.ends_with("This is no host's name.\n"),
        "{said}"
    );
    let (_, _, said) = run(
        &server,
        &["list", "http://tess:hunter2@ci.example/a b/{1,2}.txt"],
    );
    assert!(
        said.contains("HTTP 404") && !said.contains("hunter2"),
        "{said}"
    );
    let asked: Vec<_> = server.requests().iter().map(|it| it.summary()).collect();
    assert_eq!(asked, ["GET ci.example/a%20b/{1,2}.txt"]);
}

#[test]
fn without_curl_the_refusal_says_so() {
    let server = StandIn::start();
    let mut list = changeline(&server, &["list", "https://github.com/o/r/compare/a...b"]);
    list.env("PATH", "");
    let (code, _, said) = outcome(list, "");
    assert!(code == 2 && said.contains("curl can't be run"), "{said}");
}

#[test]
fn an_enterprise_server_gets_the_login_that_gh_has_stored_for_it_and_not_the_variable() {
    let server = StandIn::start();
    server.require("code.example", Login::Token);
    server.get(
        "/api/v3/repos/o/r/compare/a...b",
        Reply::json(github_comparison()),
    );
    let hosts = format!("code.example: {{ user: tess, oauth_token: {TOKEN} }}");
    server.sh(
        &format!("echo '{hosts}' > \"$GH_CONFIG_DIR/hosts.yml\""),
        "/",
    );
    let mut list = changeline(&server, &["list", "https://code.example/o/r/compare/a...b"]);
    list.env("GH_ENTERPRISE_TOKEN", "for-another-server");
    let (code, out, said) = outcome(list, "");
    assert!(code == 0 && out.contains(LISTED), "{said}");
}

#[test]
fn without_a_login_a_runs_commits_are_listed_and_its_logs_are_explained() {
    let server = StandIn::start();
    let get = |endpoint: &str, answer| {
        server.get(
            &format!("/api/v3/repos/o/r/{endpoint}"),
            Reply::json(answer),
        )
    };
    let run_of = |id, commit: &str, conclusion| {
        json!({
            "id": id, "head_sha": commit, "conclusion": conclusion, "head_branch": "main",
            "workflow_id": 9, "check_suite_id": 5, "run_attempt": 1, "created_at": "2026-03-01T00:00:00Z",
        })
    };
    get("actions/runs/2", run_of(2, HASH, "failure"));
    get(
        "actions/runs/2/jobs",
        json!({ "jobs": [{ "id": 20, "name": "test", "conclusion": "failure" }] }),
    );
    get(
        "actions/workflows/9/runs",
        json!({ "workflow_runs": [run_of(1, "abcdef1", "success")] }),
    );
    get(&format!("compare/abcdef1...{HASH}"), github_comparison());
    let url = format!("{}/o/r/actions/runs/2", server.url());
    assert!(run(&server, &["list", &url]).1.contains(LISTED));
    let (code, _, said) = run(&server, &["suspects", &url]);
    assert_eq!(code, 2);
    for part in [
        "only to someone who is logged in",
        "gh auth login --hostname",
        "/o/r/suites/5/logs?attempt=1 in your browser",
    ] {
        assert!(said.contains(part), "{said}");
    }
}
