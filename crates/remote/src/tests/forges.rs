//! Loading from GitHub and GitLab.

use std::ops::Range;

use model::remote::{NetworkError, Project};
use serde_json::{Value, json};

use super::{Imported, Server, head, run};
use crate::{Failure, commit_with_diff};

const GITHUB: &str = "https://api.github.com/repos/o/r";
const GITLAB: &str = "https://gitlab.com/api/v4/projects/g%2Fp";

fn on_github(number: usize) -> Value {
    let id = format!("{number:a<40}");
    json!({
        "sha": id, "html_url": format!("https://github.com/o/r/commit/{id}"), "parents": [{"sha": "f".repeat(40)}],
        "commit": {"message": format!("Change {number}"), "author": {"name": "A. Author"}},
    })
}

fn on_gitlab(number: usize) -> Value {
    let id = format!("{number:a<40}");
    json!({
        "id": id, "web_url": format!("https://gitlab.com/g/p/-/commit/{id}"), "parent_ids": [],
        "message": format!("Change {number}"), "author_name": "A. Author",
    })
}

fn in_pages(numbers: Range<usize>) -> Vec<Value> {
    let commits: Vec<_> = numbers.map(on_github).collect();
    commits.chunks(100).map(Value::from).collect()
}

fn comparison(range: &str, count: usize) -> Server {
    let pages = in_pages(0..count).into_iter();
    Server::default().paged(
        &format!("{GITHUB}/compare/{range}?per_page=100"),
        pages.map(|page| json!({"total_commits": count, "commits": page})),
    )
}

#[test]
fn a_comparison_is_followed_through_all_its_pages_with_progress() {
    let server = comparison("v1...v2", 230);
    let list = Imported::new(
        &server
            .load("https://github.com/o/r/compare/v1...v2")
            .unwrap(),
    );
    assert_eq!(
        (list.commits.len(), list.subjects()[229]),
        (230, "Change 229")
    );
    assert_eq!(
        list.commits[0].repository.as_deref(),
        Some("https://github.com/o/r")
    );
    assert_eq!(list.notices, [""; 0]);
    assert_eq!(
        *server.progress.borrow(),
        [(100, Some(230)), (200, Some(230))]
    );
}

#[test]
fn a_comparison_with_one_end_starts_at_the_default_branch() {
    let server = comparison("trunk...topic", 2).ok(GITHUB, json!({"default_branch": "trunk"}));
    let changes = server.load("https://github.com/o/r/compare/topic").unwrap();
    assert_eq!(Imported::new(&changes).subjects(), ["Change 0", "Change 1"]);
}

#[test]
fn a_refusal_on_a_later_page_keeps_the_earlier_ones_but_cancelling_does_not() {
    let third = format!("{GITHUB}/compare/v1...v2?per_page=100&page=3");
    let url = "https://github.com/o/r/compare/v1...v2";
    let changes = comparison("v1...v2", 230)
        .answer(&third, head(429, &[]), "")
        .load(url)
        .unwrap();
    let list = Imported::new(&changes);
    assert_eq!(list.commits.len(), 200);
    assert!(list.notices[0].contains("200 of 230"));
    assert!(
        matches!(changes.interruption, Some(Failure::Status { head, .. }) if head.status == 429)
    );
    let cancelled = comparison("v1...v2", 230)
        .failing(&third, NetworkError::Cancelled)
        .load(url);
    assert_eq!(
        cancelled.err(),
        Some(Failure::Network(NetworkError::Cancelled))
    );
}

#[test]
fn a_pull_request_of_exactly_one_page_is_not_called_incomplete() {
    let server = Server::default().paged(
        &format!("{GITHUB}/pulls/7/commits?per_page=100"),
        in_pages(0..30),
    );
    let list = Imported::new(&server.load("https://github.com/o/r/pull/7").unwrap());
    assert_eq!((list.commits.len(), list.notices), (30, vec![]));
}

#[test]
fn a_pull_request_past_github_s_cap_is_loaded_as_a_comparison() {
    let server = comparison("b0...e0", 260)
        .paged(
            &format!("{GITHUB}/pulls/7/commits?per_page=100"),
            in_pages(0..250),
        )
        .ok(
            &format!("{GITHUB}/pulls/7"),
            json!({"base": {"sha": "b0"}, "head": {"sha": "e0"}}),
        );
    let list = Imported::new(&server.load("https://github.com/o/r/pull/7").unwrap());
    assert_eq!((list.commits.len(), list.notices), (260, vec![]));
}

#[test]
fn a_branch_stops_at_its_newest_500_commits_and_says_so() {
    let server = Server::default().paged(
        &format!("{GITHUB}/commits?per_page=100&sha=main"),
        in_pages(0..700),
    );
    let list = Imported::new(&server.load("https://github.com/o/r/commits/main").unwrap());
    assert_eq!(
        (list.commits.len(), server.requests.borrow().len()),
        (500, 5)
    );
    assert_eq!(
        list.notices,
        [
            "This list is incomplete: it has only the newest 500 commits, and lacks the older ones. No more are loaded at once. For the others, use a comparison's URL, or git log --parents --format=fuller --decorate."
        ]
    );
}

#[test]
fn a_branch_with_a_slash_is_told_from_the_path_after_it() {
    let url = format!("{GITHUB}/commits?per_page=100&sha=release%2F1.x&path=src%2Fa.c");
    let changes = Server::default()
        .ok(&url, json!([on_github(1)]))
        .load("https://github.com/o/r/commits/release/1.x/src/a.c");
    assert_eq!(Imported::new(&changes.unwrap()).subjects(), ["Change 1"]);
    let list = format!("{GITLAB}/repository/commits?per_page=100&ref_name=release");
    let server = Server::default()
        .ok(&format!("{list}&path=1.x"), "[]")
        .ok(&format!("{list}%2F1.x"), json!([on_gitlab(1)]));
    let changes = server.load("https://gitlab.com/g/p/-/commits/release/1.x");
    assert_eq!(Imported::new(&changes.unwrap()).subjects(), ["Change 1"]);
}

#[test]
fn a_release_is_compared_with_the_version_below_it() {
    let newest_first = "v2.1.0 v1.9.1 v2.1.0-rc.10 v2.1.0-rc.9 ui@2.0.5 ui@1.0.0 v2.0.10 v2.0.9 v1.9.0 spring winter";
    let releases: Value = newest_first
        .split(' ')
        .map(|tag| json!({"tag_name": tag}))
        .collect();
    for (tag, range) in [
        ("v2.1.0", "v2.0.10...v2.1.0"),
        ("v1.9.1", "v1.9.0...v1.9.1"),
        ("v2.1.0-rc.10", "v2.1.0-rc.9...v2.1.0-rc.10"),
        ("ui%402.0.5", "ui%401.0.0...ui%402.0.5"),
        ("spring", "winter...spring"),
    ] {
        let server = comparison(range, 1).ok(&format!("{GITHUB}/releases?per_page=100"), &releases);
        let list = Imported::new(
            &server
                .load(&format!("https://github.com/o/r/releases/tag/{tag}"))
                .unwrap(),
        );
        assert_eq!(list.subjects(), ["Change 0"], "{tag}");
        assert!(
            list.notices[0].starts_with("These are the commits since"),
            "{tag}"
        );
    }
}

#[test]
fn a_tag_that_moves_with_the_releases_is_not_the_version_before_one() {
    for (tags, before) in [
        ("v4.0.0 v4 v4.0 v3.9.1 v3", "v3.9.1"),
        ("v4.0.0-rc.1 v4 v3.9.1", "v3.9.1"),
        ("v4.1.1 v4.1 v4 v3.9.1", "v3.9.1"),
        // Here the short name is that of a release.
        ("v6.1.1 v6.1 v6.0.9", "v6.1"),
    ] {
        let tag = tags.split(' ').next().unwrap();
        let releases: Value = tags.split(' ').map(|it| json!({"tag_name": it})).collect();
        let mut server = comparison(&format!("{before}...{tag}"), 1)
            .ok(&format!("{GITHUB}/releases?per_page=100"), releases);
        for floating in ["v4", "v4.1"] {
            let call = format!("{GITHUB}/compare/{floating}...v4.1.1?per_page=100");
            server = server.ok(&call, json!({"total_commits": 0, "commits": []}));
        }
        let changes = server.load(&format!("https://github.com/o/r/releases/tag/{tag}"));
        let notice = &Imported::new(&changes.unwrap()).notices[0];
        assert!(notice.contains(&format!("since {before},")), "{notice}");
    }
}

#[test]
fn a_branch_with_many_slashes_is_found_and_one_with_no_match_is_not_called_missing() {
    let list = format!("{GITHUB}/commits?per_page=100&sha=a%2Fb%2Fc%2Fd%2Fe");
    let server = Server::default()
        .ok(&format!("{list}&path=f"), json!([on_github(1)]))
        .ok(&format!("{list}&author=ann&path=f"), "[]");
    let page = "https://github.com/o/r/commits/a/b/c/d/e/f";
    assert_eq!(
        Imported::new(&server.load(page).unwrap()).subjects(),
        ["Change 1"]
    );
    assert_eq!(
        server.load(&format!("{page}?author=ann")).err(),
        Some(Failure::Nothing(crate::Nothing::EmptyHistory))
    );
}

#[test]
fn a_file_on_gitlab_is_found_on_a_branch_with_a_slash_as_changes_and_as_a_log() {
    for root in ["https://gitlab.com", "https://code.example.org/gitlab"] {
        let call =
            format!("{root}/api/v4/projects/g%2Fp/repository/files/ci%2Fa.txt/raw?ref=fix%2Fit");
        let server = Server::default().ok(&call, "aaaa111 First\n");
        let page = format!("{root}/g/p/-/blob/fix/it/ci/a.txt?ref_type=heads");
        assert_eq!(
            Imported::new(&server.load(&page).unwrap()).subjects(),
            ["First"]
        );
        let location = crate::LogLocation::of(&model::remote::Target::parse(&page).unwrap());
        let logs = run(crate::logs(&server, location.unwrap())).unwrap();
        assert_eq!(super::text_of(&logs.run[0].1), "aaaa111 First\n");
    }
}

#[test]
fn a_tag_with_no_release_is_looked_up_among_the_tags_and_the_first_shows_its_history() {
    let server = comparison("v1...v2", 1)
        .ok(
            &format!("{GITHUB}/releases/latest"),
            json!({"tag_name": "v2"}),
        )
        .ok(&format!("{GITHUB}/releases?per_page=100"), "[]")
        .paged(
            &format!("{GITHUB}/tags?per_page=100"),
            [json!([{"name": "v2"}]), json!([{"name": "v1"}])],
        )
        .ok(
            &format!("{GITHUB}/commits?per_page=100&sha=v1"),
            json!([on_github(5)]),
        );
    let load = |page| {
        Imported::new(
            &server
                .load(&format!("https://github.com/o/r/releases/{page}"))
                .unwrap(),
        )
    };
    assert_eq!(load("latest").subjects(), ["Change 0"]);
    assert_eq!(load("tag/v1").subjects(), ["Change 5"]);
    assert!(load("tag/v1").notices[0].starts_with("No release before v1"));
}

#[test]
fn a_merge_request_runs_oldest_first_and_its_pages_never_leave_the_host() {
    let url = format!("{GITLAB}/merge_requests/7/commits?per_page=100");
    let internal = [("link", "<http://internal.example/x?page=2>; rel=\"next\"")];
    let server = Server::default()
        .answer(&url, head(200, &internal), json!([on_gitlab(3)]))
        .answer(
            &format!("{url}&page=2"),
            head(200, &[("x-next-page", "3")]),
            json!([on_gitlab(2)]),
        )
        .answer(
            &format!("{url}&page=3"),
            head(200, &[("x-next-page", "")]),
            json!([on_gitlab(1)]),
        );
    let list = Imported::new(
        &server
            .load("https://gitlab.com/g/p/-/merge_requests/7")
            .unwrap(),
    );
    assert_eq!(list.subjects(), ["Change 1", "Change 2", "Change 3"]);
    assert_eq!(
        list.commits[0].repository.as_deref(),
        Some("https://gitlab.com/g/p")
    );
    assert_eq!(server.requests.borrow().len(), 3);
}

#[test]
fn gitlab_is_found_when_it_is_installed_under_a_path() {
    let call = "https://example.org/lab/api/v4/projects/g%2Fp/repository/compare?from=a&to=b";
    let server = Server::default().ok(call, json!({"commits": [on_gitlab(1)], "diffs": []}));
    let changes = server
        .load("https://example.org/lab/g/p/-/compare/a...b")
        .unwrap();
    assert_eq!(Imported::new(&changes).subjects(), ["Change 1"]);
}

#[test]
fn an_empty_range_says_which_end_comes_first() {
    let server = Server::default().ok(
        &format!("{GITHUB}/compare/b...a?per_page=100"),
        json!({"commits": []}),
    );
    let failure = server.load("https://github.com/o/r/compare/b...a").err();
    assert!(matches!(
        failure,
        Some(Failure::Nothing(crate::Nothing::EmptyRange))
    ));
}

#[test]
fn a_commit_s_files_are_gathered_from_every_page() {
    const PATCH: &str = "@@ -1 +1 @@\n-a\n+b";
    let page = |name| {
        let mut commit = on_github(1);
        commit["files"] = json!([{"filename": name, "status": "modified", "patch": PATCH}]);
        commit
    };
    let diffs = |name| json!([{"old_path": name, "new_path": name, "diff": PATCH}]);
    let server = Server::default()
        .paged(&format!("{GITHUB}/commits/1aaa"), ["a.c", "b.c"].map(page))
        .ok(&format!("{GITLAB}/repository/commits/1aaa"), on_gitlab(1))
        .paged(
            &format!("{GITLAB}/repository/commits/1aaa/diff?per_page=100"),
            ["a.c", "b.c"].map(diffs),
        );
    for repository in ["https://github.com/o/r", "https://gitlab.com/g/p"] {
        let project = Project::of_repository(repository, None).unwrap();
        let json = run(commit_with_diff(&server, &project, "1aaa")).unwrap();
        let list = Imported::from_text(&json);
        assert_eq!(list.subjects(), ["Change 1"]);
        assert_eq!(list.commits[0].paths, ["a.c", "b.c"], "{repository}");
    }
}

#[test]
fn a_next_link_that_repeats_ends_the_list_and_is_called_a_gap() {
    let url = format!("{GITHUB}/commits?per_page=100&sha=main");
    let again = head(200, &[("Link", &format!("<{url}>; rel=\"next\""))]);
    let server = Server::default().answer(&url, again, &in_pages(0..100)[0]);
    let list = Imported::new(&server.load("https://github.com/o/r/commits/main").unwrap());
    assert_eq!(
        (list.commits.len(), server.requests.borrow().len()),
        (100, 2)
    );
    assert_eq!(
        list.notices,
        [
            "This list is incomplete: it has only the newest 100 commits, and lacks the older ones. The server sent the same page again in place of the next one."
        ]
    );
}

#[test]
fn a_cut_comparison_says_that_it_lacks_its_newest_commits() {
    let second = format!("{GITHUB}/compare/v1...v2?per_page=100&page=2");
    let server = comparison("v1...v2", 230).failing(&second, NetworkError::Broken);
    let list = Imported::new(
        &server
            .load("https://github.com/o/r/compare/v1...v2")
            .unwrap(),
    );
    assert_eq!(
        list.notices,
        [
            "This list is incomplete: it has only the oldest 100 of 230 commits, and lacks the newest ones. A later page couldn't be loaded."
        ]
    );
}

#[test]
fn a_whole_list_is_not_doubted_for_having_the_length_of_a_page() {
    for count in [30, 100, 250] {
        let server = Server::default().paged(
            &format!("{GITHUB}/commits?per_page=100&sha=main"),
            in_pages(0..count),
        );
        let list = Imported::new(&server.load("https://github.com/o/r/commits/main").unwrap());
        assert_eq!((list.commits.len(), list.notices.len()), (count, 0));
    }
}
