//! JSON in forms that the samples lack.

use serde_json::{Value, json};

use super::*;

fn github(number: usize) -> Value {
    let hash = |number: usize| format!("a{number:039}");
    json!({"sha": hash(number + 1), "commit": {"message": format!("Fix {number}")}, "parents": [{"sha": hash(number)}]})
}

#[test]
fn pages_end_to_end_are_one_list() {
    let (one, two) = (json!([github(3), github(2)]), json!([github(1)]));
    let lines = format!("{}\n{}\n{}\n", github(3), github(2), github(1));
    let fenced = format!("```json\n{one}{two}\n```\n");
    let headers =
        format!("HTTP/2 200\ncontent-type: application/json; charset=utf-8\n\n{one}{two}");
    for text in [
        format!("{one}{two}[]"),
        format!("{one:#}\n{two:#}\n"),
        json!([one, two]).to_string(),
        lines,
        headers,
        fenced,
    ] {
        let file = read(&text);
        assert_eq!(
            (file.format, file.messages()),
            ("GitHub JSON", vec!["Fix 3", "Fix 2", "Fix 1"]),
            "{text}"
        );
        assert_eq!(file.problems, []);
    }
}

#[test]
fn parents_tell_a_pull_requests_order_from_a_branchs() {
    assert_eq!(
        read(json!([github(1), github(2)]).to_string()).direction,
        Direction::OldestFirst
    );
    assert_eq!(
        read(json!([github(2), github(1)]).to_string()).direction,
        Direction::NewestFirst
    );
}

#[test]
fn a_list_that_is_short_of_its_total_is_said_to_be_incomplete() {
    let page = json!({"total_commits": 2, "commits": [github(1)]}).to_string();
    let push = json!({"object_kind": "push", "total_commits_count": 2, "commits": [{"id": HASH_A, "message": "One"}]});
    let changes = json!({"changes": [{"changeid": 1, "comments": "One"}], "meta": {"total": 2}});
    for text in [page.clone(), push.to_string(), changes.to_string()] {
        assert!(
            read(&text).says(Severity::Warning, "has 1 of 2 commits"),
            "{text}"
        );
    }
    assert_eq!(read(page.repeat(2)).problems, []);
}

#[test]
fn a_list_as_long_as_a_page_or_a_cap_may_be_incomplete() {
    let list = |count| Value::from_iter((0..count).map(github)).to_string();
    assert!(read(list(30)).says(Severity::Info, "exactly one page"));
    assert!(read(list(250)).says(Severity::Warning, "at most 250"));
    assert_eq!(read(list(31)).problems, []);
    let from_gh = json!({"commits": vec![json!({"oid": HASH_A, "messageHeadline": "One"}); 100]});
    assert!(read(from_gh.to_string()).says(Severity::Warning, "first 100"));
}

#[test]
fn a_split_subject_is_joined_only_if_both_sides_are_marked() {
    let item = |body| json!({"oid": HASH_A, "messageHeadline": "Wait…", "messageBody": body});
    let file = read(json!({"commits": [item("…ing\n\nBody"), item("Body")]}).to_string());
    assert_eq!(file.messages(), ["Waiting\n\nBody", "Wait…\n\nBody"]);
}

#[test]
fn buildbot_changes_come_by_rising_number_across_pages() {
    let page = |numbers: [u32; 2]| json!({"changes": numbers.map(|number| json!({"changeid": number, "comments": format!("{number}\r\nBody"), "revision": null}))});
    let file = read(format!("{}{}", page([10, 9]), page([2, 3])));
    assert_eq!(
        file.messages(),
        ["2\nBody", "3\nBody", "9\nBody", "10\nBody"]
    );
}

#[test]
fn a_jobs_builds_are_found_wherever_they_nest() {
    let build = |message| json!({"changeSets": [{"items": [{"comment": message, "timestamp": -1, "date": "2020-06-29 21:17:56 -0700"}]}]});
    let file = read(json!({"jobs": [{"builds": [build("Two"), {"number": 1}], "lastFailedBuild": build("One")}]}).to_string());
    assert_eq!(
        file.rows(),
        [
            "||2020-06-30T04:17:56Z|||Two",
            "||2020-06-30T04:17:56Z|||One"
        ]
    );
    assert_refused(
        json!({"_class": "hudson.model.FreeStyleProject", "builds": [{"number": 1}]}).to_string(),
        "depth=1",
    );
}

#[test]
fn changelines_own_rows_keep_every_field() {
    let row = json!({"subject": "One", "message": "One\n\nBody", "id": "ABC1234", "author": "A", "date": "2021-05-11", "paths": ["a.c"], "is": ["merge"], "repository": "https://example.org/o/r"});
    let file = read(format!(
        "{row}\n{{\"subject\":\"Two \\ud83d\",\"id\":null,\"date\":\"2021-05-12T09:30:00\"}}\n"
    ));
    assert_eq!(
        file.rows(),
        [
            "abc1234|A|2021-05-11|a.c|https://example.org/o/r|One\n\nBody",
            "||2021-05-12T09:30:00|||Two \u{fffd}\u{fffd}\u{fffd}"
        ]
    );
    assert_eq!(
        (file.format, file.commits[0].merge, file.commits[1].merge),
        ("JSON Lines", true, false)
    );
}

#[test]
fn a_broken_line_costs_only_itself() {
    for broken in ["{\"subject\":\"Tw", "{\"subject\":\"Two\",", "oops"] {
        let file = read(format!(
            "{{\"subject\":\"One\"}}\n{broken}\n{{\"subject\":\"Three\"}}\n"
        ));
        assert_eq!(file.messages(), ["One", "Three"], "{broken}");
        assert!(file.says(Severity::Warning, "isn't valid JSON"));
    }
}

#[test]
fn an_error_reply_is_quoted_and_keeps_the_pages_before_it() {
    let reply =
        json!({"message": "API rate limit exceeded", "documentation_url": "https://example.org"});
    assert_refused(reply.to_string(), "error reply: “API rate limit exceeded”");
    assert_refused(
        "{\"errors\":[{\"message\":\"No access\"}]}",
        "error reply: “No access”",
    );
    let file = read(format!("[{}]{reply}", github(1)));
    assert!(file.commits.len() == 1 && file.says(Severity::Warning, "rate limit"));
}

#[test]
fn json_of_another_shape_is_refused_with_its_keys() {
    assert_refused(
        "{\"name\":\"app\",\"version\":\"1.0\"}",
        "another shape (its keys include name, version)",
    );
    for text in [
        "[1, 2, 3]",
        "{}",
        "[{\"id\":1,\"title\":\"An issue\",\"comments\":3}]",
        "{\"commits\":3,\"title\":\"A pull request\"}",
        "[{\"name\":\"main\",\"commit\":{\"id\":\"1a2b3c4\",\"message\":\"One\"}}]",
    ] {
        assert_refused(text, "another shape");
    }
}
