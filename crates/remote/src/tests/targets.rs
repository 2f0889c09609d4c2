//! What each URL is taken for.

use model::remote::{Project, Target, typed_urls};
use proptest::{prelude::*, sample::select};
use testing::seeded;

use super::Server;

/// Each line is a URL, then the first request that loading it makes, then the list's name.
const CASES: &str = "
https://github.com/o/r/compare/v1.0...v2.0 | https://api.github.com/repos/o/r/compare/v1.0...v2.0?per_page=100 | r v1.0...v2.0
https://www.github.com/o/r/compare/a/b..u:c?expand=1#x | https://api.github.com/repos/o/r/compare/a%2Fb...u%3Ac?per_page=100 | r a/b...u:c
https://github.com/o/r/compare/topic | https://api.github.com/repos/o/r | r ...topic
https://github.com/o/r/pull/7/files | https://api.github.com/repos/o/r/pulls/7/commits?per_page=100 | r #7
https://github.com/o/r/pull/7.patch | https://api.github.com/repos/o/r/pulls/7/commits?per_page=100 | r #7
https://github.com/o/r/pull/7/commits/abc1234 | https://api.github.com/repos/o/r/commits/abc1234 | r abc1234
https://github.com/o/r/commit/abc1234def5678 | https://api.github.com/repos/o/r/commits/abc1234def5678 | r abc1234def
https://github.com/o/r/commits/main/?since=2025-01-01 | https://api.github.com/repos/o/r/commits?per_page=100&sha=main&since=2025-01-01T00%3A00%3A00Z | r main
https://gitlab.com/g/p/-/commits/main?committed_after=2025-01-01&committed_before=2025-02-01 | https://gitlab.com/api/v4/projects/g%2Fp/repository/commits?per_page=100&ref_name=main&since=2025-01-01T00%3A00%3A00Z&until=2025-02-01T00%3A00%3A00Z | p main
https://a.example/1.txt#name=origin%2Fmain | https://a.example/1.txt#name=origin%2Fmain | origin/main
https://github.com/o/r.git | https://api.github.com/repos/o/r/commits?per_page=100 | r commits
https://github.com/o/r/releases/tag/v2.0 | https://api.github.com/repos/o/r/releases?per_page=100 | r v2.0
https://github.com/o/r/releases/latest | https://api.github.com/repos/o/r/releases/latest | r latest release
https://github.com/o/r/blob/main/log.txt | https://raw.githubusercontent.com/o/r/main/log.txt | log.txt
https://code.example.org:8443/o/r/pull/7 | https://code.example.org:8443/api/v3/repos/o/r/pulls/7/commits?per_page=100 | r #7
https://team.ghe.com/o/r | https://api.team.ghe.com/repos/o/r/commits?per_page=100 | r commits
https://gitlab.com/g/s/p/-/compare/v1...v2?from_project_id=5 | https://gitlab.com/api/v4/projects/g%2Fs%2Fp/repository/compare?from=v1&to=v2&from_project_id=5 | p v1...v2
https://gitlab.com/g/p/-/compare?from=a%2Fb&to=c | https://gitlab.com/api/v4/projects/g%2Fp/repository/compare?from=a%2Fb&to=c | p a/b...c
https://code.example.org/g/p/-/merge_requests/7/diffs | https://code.example.org/api/v4/projects/g%2Fp/merge_requests/7/commits?per_page=100 | p #7
https://gitlab.com/g/p/-/merge_requests/7/diffs?commit_id=abc1234 | https://gitlab.com/api/v4/projects/g%2Fp/repository/commits/abc1234 | p abc1234
https://gitlab.com/g/p/-/commit/abc1234.diff | https://gitlab.com/api/v4/projects/g%2Fp/repository/commits/abc1234 | p abc1234
https://gitlab.com/g/p/-/commits/main?ref_type=heads | https://gitlab.com/api/v4/projects/g%2Fp/repository/commits?per_page=100&ref_name=main | p main
https://gitlab.example.org/g/p | https://gitlab.example.org/api/v4/projects/g%2Fp/repository/commits?per_page=100 | p commits
https://gitlab.com/g/p/-/releases/v2 | https://gitlab.com/api/v4/projects/g%2Fp/releases?per_page=100 | p v2
https://gitlab.com/g/p/-/blob/main/ci/log.txt | https://gitlab.com/api/v4/projects/g%2Fp/repository/files/ci%2Flog.txt/raw?ref=main | log.txt
https://ci.example.org/job/app/812/ | https://ci.example.org/job/app/812/api/json | app #812
https://ci.example.org/job/app/812/changes#detail0 | https://ci.example.org/job/app/812/api/json | app/812/changes
https://ci.example.org/job/app/812/display/redirect?page=changes | https://ci.example.org/job/app/812/api/json | app #812
https://example.org/ci/view/All/job/a%20b/job/fix%252Fx/lastFailedBuild/console | https://example.org/ci/view/All/job/a%20b/job/fix%252Fx/lastFailedBuild/api/json | a b/fix/x #lastFailedBuild
https://ci.example.org/job/app/os=linux/812/ | https://ci.example.org/job/app/os=linux/812/api/json | app/os=linux #812
https://ci.example.org/job/app/812/os=linux/console | https://ci.example.org/job/app/os=linux/812/api/json | app/os=linux #812
https://ci.example.org/blue/organizations/jenkins/app/detail/app/812/pipeline | https://ci.example.org/job/app/812/api/json | app #812
https://ci.example.org/blue/organizations/jenkins/f%2Fapp/detail/fix%2Fx/812/tests/ | https://ci.example.org/job/f/job/app/job/fix%252Fx/812/api/json | f/app/fix/x #812
https://example.org/bb/#/builders/3/builds/812/steps/2/logs/stdio | https://example.org/bb/api/v2/builders/3/builds/812?property=branch&property=got_revision&property=repository | builder 3 #812
https://bb.example.org/#builders/3/builds/812 | https://bb.example.org/api/v2/builders/3/builds/812?property=branch&property=got_revision&property=repository | builder 3 #812
https://bb.example.org/#/buildrequests/70 | https://bb.example.org/api/v2/buildrequests/70/builds?property=branch&property=got_revision&property=repository | build request 70
https://github.com/o/r/actions/runs/12/attempts/2?pr=7 | https://api.github.com/repos/o/r/actions/runs/12 | r run 12
https://github.com/o/r/runs/34?check_suite_focus=true | https://api.github.com/repos/o/r/actions/jobs/34 | r job 34
https://github.com/o/r/pull/7/checks | https://api.github.com/repos/o/r/pulls/7/commits?per_page=100 | r #7
https://code.example.org/o/r/actions/runs/12/job/34#step:4:1 | https://code.example.org/api/v3/repos/o/r/actions/runs/12 | r job 34
https://gitlab.com/g/s/p/-/pipelines/12/test_report?job_name=a | https://gitlab.com/api/v4/projects/g%2Fs%2Fp/pipelines/12 | p pipeline 12
https://gitlab.com/g/p/-/jobs/34/raw | https://gitlab.com/api/v4/projects/g%2Fp/jobs/34 | p job 34
";

#[test]
fn a_page_of_a_service_becomes_a_call_to_its_api() {
    for case in CASES.trim().lines() {
        let [url, call, name] = case.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let (server, target) = (Server::default(), Target::parse(url).unwrap());
        assert!(server.load(url).is_err());
        assert_eq!(server.requests.borrow()[0], call, "{url}");
        assert_eq!(target.name(), name, "{url}");
    }
}

#[test]
fn any_other_url_is_fetched_once_exactly_as_it_is() {
    for url in [
        "https://example.org/changes.txt?token=signed",
        "https://ci.example.org/job/app/812/api/json",
        "https://ci.example.org/job/app/api/json?depth=1",
        "https://ci.example.org/job/app/812/artifact/out/changes.txt",
        "https://ci.example.org/job/app/812/testReport/api/json",
        "https://bb.example.org/api/v2/builds/7/changes",
        "https://api.github.com/repos/o/r/commits",
        "https://gitlab.com/api/v4/projects/1/repository/commits",
        "https://code.example.org/g/p/-/commit/abc1234.patch",
        "https://code.example.org/g/p/-/raw/main/log.txt",
        "https://code.example.org/g/p/-/jobs/34/artifacts/raw/log.txt",
        "https://code.example.org/o/r/pull/7.patch",
    ] {
        let server = Server::default();
        assert!(server.load(url).is_err());
        assert_eq!(*server.requests.borrow(), [url]);
    }
}

#[test]
fn a_file_whose_url_only_looks_like_a_service_s_page_still_loads() {
    for url in [
        "https://example.org/data/ci/commits/today.txt",
        "https://example.org/job/app/812/changes",
    ] {
        let changes = Server::default().ok(url, "Fix it").load(url).unwrap();
        assert_eq!(super::Imported::new(&changes).subjects(), ["Fix it"]);
    }
}

#[test]
fn passwords_and_tokens_are_left_out_of_the_url_that_is_shared() {
    let shared = |url| Target::parse(url).unwrap().url.to_string();
    assert_eq!(
        shared("https://me:secret@example.org/a.txt"),
        "https://example.org/a.txt"
    );
    assert_eq!(
        shared("https://gitlab.com/g/p/-/commits/main?private_token=secret&author=a"),
        "https://gitlab.com/g/p/-/commits/main?author=a"
    );
}

#[test]
fn pasted_text_is_taken_for_urls_only_if_it_holds_nothing_else() {
    assert_eq!(
        typed_urls(" <https://a.example/1>,\r\nHTTP://b.example/2.\n").unwrap(),
        ["https://a.example/1", "HTTP://b.example/2"]
    );
    for text in [
        "",
        "Fix https://a.example/1",
        "https://a.example/1 is down",
        "ftp://a.example",
        "https://",
        "src/main.rs",
        "main.rs:12",
        "v1.2/notes",
        ".github/ci.yml",
        "git@a.example:o/r.git",
        "a.example/1\nb.example/2",
    ] {
        assert_eq!(typed_urls(text), None, "{text}");
    }
}

#[test]
fn a_url_without_a_scheme_gets_the_likely_one() {
    for (scheme, text) in [
        ("http", "localhost:8080/job/x/"),
        ("http", "localhost/job/x/"),
        ("http", "jenkins:8080/job/x/"),
        ("http", "10.1.2.3/job/x/"),
        ("http", "[::1]:8010/#/builders/1/builds/2"),
        ("http", "ci.example.org:8080/job/x/"),
        ("https", "ci.example.org:8443/job/x/"),
        ("https", "github.com/o/r/pull/7"),
        ("https", "example.org/get?from=https://a.example/1"),
    ] {
        assert_eq!(typed_urls(text).unwrap(), [format!("{scheme}://{text}")]);
    }
}

#[test]
fn a_self_hosted_repository_is_known_by_its_name_or_by_the_page_that_it_came_from() {
    let api =
        |repository, page| Project::of_repository(repository, page).map(|project| project.api());
    assert_eq!(
        api("https://github.com/o/r", None).unwrap(),
        "https://api.github.com/repos/o/r"
    );
    assert_eq!(api("https://code.example.org/g/p", None), None);
    assert_eq!(
        api(
            "https://code.example.org/g/p",
            Some("https://code.example.org/g/p/-/commits")
        )
        .unwrap(),
        "https://code.example.org/api/v4/projects/g%2Fp"
    );
    assert_eq!(
        api(
            "https://other.example.org/g/p",
            Some("https://code.example.org/g/p/-/commits")
        ),
        None
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_request_goes_to_the_one_host_that_the_user_is_asked_about(
        host in select(vec!["github.com", "gitlab.com", "gitlab.example.org", "example.org"]),
        path in prop::collection::vec(select("a|b|-|job|7|actions/runs/7|-/pipelines/7|#/buildrequests/7|compare|a...b|commits|pull|releases|tag|blob|blue|organizations|detail|x=y|%2F|%FF|é|@c.example|#/builders/1/builds/2|?to=@|".split('|').collect::<Vec<_>>()), 0..8),
    ) {
        let url = format!("https://{host}/{}", path.join("/"));
        let (server, target) = (Server::default(), Target::parse(&url).unwrap());
        prop_assert!(server.load(&url).is_err());
        for request in server.requests.borrow().iter() {
            prop_assert!(request.starts_with(&format!("{}/", target.contacted().origin())), "{request}");
        }
    }
}
