//! The `gh` and `glab` commands for a refused URL, against servers that want a token.

use serde_json::{Value, json};

use super::{Terminal, offered, status};
use crate::stand_in::{Login, Reply};

fn id(number: u8) -> String {
    format!("{number:a<40}")
}

fn on_github(number: u8) -> Value {
    json!({
        "sha": id(number), "parents": [{ "sha": id(number - 1) }],
        "commit": { "message": format!("c{number}"), "author": { "name": "Ann" } },
    })
}

fn on_gitlab(number: u8) -> Value {
    json!({
        "id": id(number), "short_id": id(number)[..8], "parent_ids": [id(number - 1)],
        "message": format!("c{number}"), "author_name": "Ann",
    })
}

/// It is in a clone of something else, which must not decide the host.
fn logged_in(host: &str) -> Terminal {
    let terminal = Terminal::new();
    terminal.server.require(host, Login::Token);
    terminal.server.log_in_to_gitlab("other.example");
    terminal.sh("git init -q && git remote add origin http://other.example/a/b.git");
    terminal
}

impl Terminal {
    /// The first page names the second.
    fn serve_pages(&self, url: &str, [first, second]: [Value; 2]) {
        let next = format!("{url}?page=2");
        let link = format!("<{next}>; rel=\"next\"");
        self.server
            .get(url, Reply::json(first).with_header("link", &link));
        self.server.get(&next, Reply::json(second));
    }

    #[track_caller]
    fn fetches(&self, url: &str) -> String {
        self.subjects(&offered(url, &status(404))[0], "changes.json")
    }
}

#[test]
fn gh_saves_every_page_of_a_comparison_and_of_a_pull_request() {
    let terminal = logged_in("api.github.com");
    let api = "https://api.github.com/repos/o/r";
    let page = |number| json!({ "total_commits": 2, "commits": [on_github(number)] });
    terminal.serve_pages(
        &format!("{api}/compare/main...ann%3Afix%2Fit"),
        [page(1), page(2)],
    );
    terminal.serve_pages(
        &format!("{api}/pulls/7/commits"),
        [json!([on_github(3), on_github(4)]), json!([on_github(5)])],
    );
    terminal.server.get(
        &format!("{api}/commits/{}", id(6)),
        Reply::json(on_github(6)),
    );
    let fetches = |page: &str| terminal.fetches(&format!("https://github.com/o/r/{page}"));
    assert_eq!(fetches("compare/main...ann:fix/it"), "c1 c2");
    assert_eq!(fetches("pull/7"), "c3 c4 c5");
    assert_eq!(fetches(&format!("commit/{}", id(6))), "c6");
}

#[test]
fn gh_finds_where_a_branch_ends_and_keeps_the_dates() {
    let terminal = logged_in("api.github.com");
    let query = "sha=release/1.x&path=src/a.c&since=2024-01-02T00:00:00Z&author=ann";
    terminal.server.get(
        &format!("/repos/o/r/commits?{query}"),
        Reply::json(json!([on_github(1)])),
    );
    let page = "https://github.com/o/r/commits/release/1.x/src/a.c?since=2024-01-02&author=ann";
    assert_eq!(terminal.fetches(page), "c1");
    let missing = offered("https://github.com/o/r/commits/no/such", &status(404));
    assert!(!terminal.succeeds(&missing[0]));
}

#[test]
fn gh_reaches_an_enterprise_server_at_any_port() {
    for site in [
        "https://code.example",
        "https://code.example:8443",
        "http://code.example:81",
    ] {
        let terminal = logged_in(site.rsplit('/').next().unwrap());
        let call = format!("{site}/api/v3/repos/o/r/pulls/7/commits");
        terminal
            .server
            .get(&call, Reply::json(json!([on_github(1)])));
        assert_eq!(terminal.fetches(&format!("{site}/o/r/pull/7")), "c1");
    }
}

#[test]
fn glab_saves_a_comparison_a_merge_request_and_a_commit() {
    let terminal = logged_in("gitlab.com");
    let api = "http://gitlab.com/api/v4/projects/g%2Fs%2Fp";
    terminal.server.get(
        &format!("{api}/repository/compare?from=main&to=fix/it&from_project_id=9"),
        Reply::json(json!({ "commits": [on_gitlab(1), on_gitlab(2)], "diffs": [] })),
    );
    terminal.serve_pages(
        &format!("{api}/merge_requests/7/commits"),
        [json!([on_gitlab(5), on_gitlab(4)]), json!([on_gitlab(3)])],
    );
    let commit = format!("{api}/repository/commits/{}", id(6));
    terminal.server.get(&commit, Reply::json(on_gitlab(6)));
    let fetches = |page: &str| terminal.fetches(&format!("https://gitlab.com/g/s/p/-/{page}"));
    assert_eq!(fetches("compare/main...fix/it?from_project_id=9"), "c1 c2");
    assert_eq!(fetches("merge_requests/7"), "c5 c4 c3");
    assert_eq!(fetches(&format!("commit/{}", id(6))), "c6");
}

#[test]
fn glab_passes_over_the_empty_list_of_a_branch_that_is_not_there() {
    let terminal = logged_in("gitlab.com");
    let list = "/api/v4/projects/g%2Fp/repository/commits";
    let query =
        "ref_name=release/1.x&path=src&since=2024-01-02T00:00:00Z&until=2024-01-04T00:00:00Z";
    terminal.server.get(list, Reply::json(json!([])));
    terminal.server.get(
        &format!("{list}?{query}"),
        Reply::json(json!([on_gitlab(1)])),
    );
    let page = "commits/release/1.x/src?committed_after=2024-01-02&committed_before=2024-01-04";
    assert_eq!(
        terminal.fetches(&format!("https://gitlab.com/g/p/-/{page}")),
        "c1"
    );
}

#[test]
fn glab_reaches_a_server_on_plain_http_at_a_port_or_under_a_path() {
    for (host, path) in [
        ("code.example", ""),
        ("code.example:81", ""),
        ("code.example", "/gitlab"),
    ] {
        let terminal = logged_in(host);
        let call = format!("http://{host}{path}/api/v4/projects/g%2Fp/merge_requests/7/commits");
        terminal.serve_pages(&call, [json!([on_gitlab(2)]), json!([on_gitlab(1)])]);
        let page = format!("http://{host}{path}/g/p/-/merge_requests/7");
        assert_eq!(terminal.fetches(&page), "c2 c1");
    }
}

#[test]
fn a_private_file_is_saved_as_it_is_from_a_branch_with_a_slash() {
    const FILE: &str = "\x1b[33maaaa111\x1b[m First\n";
    let terminal = logged_in("gitlab.com");
    terminal.server.require("api.github.com", Login::Token);
    terminal.server.route(
        "GET",
        "/repos/o/r/contents/ci/log.txt?ref=fix/it",
        |request| match request.header("accept") {
            Some("application/vnd.github.raw") => {
                Reply::bytes(FILE).with_header("content-type", "application/vnd.github.raw")
            }
            _ => Reply::json(json!({ "encoding": "base64" })),
        },
    );
    terminal.server.get(
        "/api/v4/projects/g%2Fp/repository/files/ci%2Flog.txt/raw?ref=fix/it",
        Reply::bytes(FILE).with_header("content-type", "text/plain"),
    );
    for start in [
        "https://github.com/o/r/blob",
        "https://raw.githubusercontent.com/o/r",
        "https://gitlab.com/g/p/-/blob",
    ] {
        let line = &offered(&format!("{start}/fix/it/ci/log.txt"), &status(404))[0];
        assert_eq!(terminal.subjects(line, "changes.txt"), "First");
        assert_eq!(terminal.read("changes.txt"), FILE);
    }
}

#[test]
fn a_private_runs_logs_are_saved_byte_for_byte_from_where_they_are_stored() {
    const LOGS: &[u8] = b"PK\x03\x04\0\xff\x1b[31merror\r\n";
    let terminal = logged_in("gitlab.com");
    terminal.server.require("api.github.com", Login::Token);
    let stored = Reply::redirect("https://storage.example/1");
    terminal.server.get("/1", Reply::bytes(LOGS));
    terminal
        .server
        .get("/repos/o/r/actions/runs/7/logs", stored.clone());
    terminal
        .server
        .get("/repos/o/r/actions/runs/8/attempts/2/logs", stored);
    terminal
        .server
        .get("/api/v4/projects/g%2Fp/jobs/9/trace", Reply::bytes(LOGS));
    for (page, file) in [
        ("https://github.com/o/r/actions/runs/7", "logs.zip"),
        (
            "https://github.com/o/r/actions/runs/8/attempts/2",
            "logs.zip",
        ),
        ("https://gitlab.com/g/p/-/jobs/9", "job.log"),
    ] {
        terminal.sh(&offered(page, &status(404))[0]);
        assert_eq!(std::fs::read(terminal.path().join(file)).unwrap(), LOGS);
    }
}
