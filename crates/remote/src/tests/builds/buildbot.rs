//! Buildbot's builds and build requests. Build N builds commit N.

use serde_json::{Value, json};

use super::{Loaded, PASSING, Server, failing, hash, text_of};
use crate::{Failure, Nothing};

const API: &str = "https://bb.example.org/api/v2";
const PAGE: &str = "https://bb.example.org/#/builders/3/builds/9";
const PROPERTIES: &str = "property=branch&property=got_revision&property=repository";

fn build(number: u64, results: u64) -> Value {
    let properties = json!({"branch": ["main", "Build"], "got_revision": [hash(number), "Git"]});
    json!({"builderid": 3, "buildid": 40 + number, "number": number, "results": results, "properties": properties})
}

fn changes(numbers: impl DoubleEndedIterator<Item = u64>) -> Value {
    let change = |it| json!({"changeid": it, "revision": hash(it), "branch": "main", "comments": format!("c{it}")});
    json!({"changes": numbers.rev().map(change).collect::<Vec<_>>()})
}

/// Each build comes with its log, and the first is the one at `PAGE`. As Buildbot does after a forced build, it lists
/// every change up to a build's own.
fn buildbot(builds: &[(Value, &str)]) -> Server {
    let earlier: Vec<_> = builds[1..].iter().map(|(build, _)| build).collect();
    let url = format!("{API}/builders/3/builds?number__lt=9&order=-number&limit=100&{PROPERTIES}");
    let mut server = Server::default().ok(&url, json!({ "builds": earlier }));
    for (build, log) in builds {
        let number = build["number"].as_u64().unwrap();
        let url = format!("{API}/builders/3/builds/{number}");
        server = server
            .ok(&format!("{url}?{PROPERTIES}"), json!({ "builds": [build] }))
            .ok(&format!("{url}/changes"), changes(1..=number))
            .ok(
                &format!("{url}/steps"),
                json!({"steps": [{"stepid": number, "name": "test", "results": build["results"]}]}),
            )
            .ok(
                &format!("{API}/steps/{number}/logs"),
                json!({"logs": [{"logid": number, "name": "stdio"}]}),
            )
            .ok(&format!("{API}/logs/{number}/raw"), log);
    }
    server
}

#[test]
fn the_range_runs_from_the_branch_s_last_build_that_passed_if_only_with_warnings() {
    let mut elsewhere = build(6, 0);
    elsewhere["properties"]["branch"][0] = "topic".into();
    let log = &*failing(&["Sum"]);
    let server = buildbot(&[
        (build(9, 2), log),
        (build(8, 2), log),
        (build(7, 5), ""),
        (elsewhere, ""),
        (build(5, 1), PASSING),
    ]);
    let loaded = Loaded::of(&server, PAGE);
    assert_eq!(loaded.subjects, ["c6", "c7", "c8"]);
    assert_eq!(loaded.failures(), ["TestSum: New"]);
}

#[test]
fn a_build_that_no_change_started_gets_the_changes_between_the_two_commits() {
    let server = buildbot(&[(build(9, 2), "error"), (build(7, 0), PASSING)])
        .ok(&format!("{API}/builders/3/builds/9/changes"), changes(0..0));
    assert!(
        Loaded::of(&server, PAGE).notices[0]
            .starts_with("Buildbot has no change for the commit that it built.")
    );
    let server = server
        .ok(
            &format!(
                "{API}/changes?revision__eq={}&revision__eq={}",
                hash(7),
                hash(9)
            ),
            changes([7, 9].into_iter()),
        )
        .ok(
            &format!("{API}/changes?changeid__gt=7&changeid__le=9&branch=main"),
            changes(8..=9),
        );
    assert_eq!(Loaded::of(&server, PAGE).subjects, ["c8", "c9"]);
}

#[test]
fn a_build_request_stands_for_its_last_build() {
    let (page, call) = (
        "https://bb.example.org/#/buildrequests/70?redirect_to_build=true",
        format!("{API}/buildrequests/70/builds?{PROPERTIES}"),
    );
    let server = |builds| {
        buildbot(&[(build(9, 2), "error"), (build(7, 0), PASSING)])
            .ok(&call, json!({ "builds": builds }))
    };
    assert_eq!(
        Loaded::of(&server(json!([build(8, 5), build(9, 2)])), page).subjects,
        ["c8", "c9"]
    );
    assert_eq!(
        server(json!([])).load(page).err(),
        Some(Failure::Nothing(Nothing::RequestWithoutBuild))
    );
}

#[test]
fn a_build_brings_the_output_of_its_first_failed_step() {
    let step =
        |number, results| json!({"stepid": 50 + number, "number": number, "results": results});
    let server = buildbot(&[(build(9, 2), "error")])
        .ok(&format!("{API}/builders/3/builds/9/steps"), json!({"steps": [step(3, 2), step(0, 0), step(1, 4), step(2, 2)]}))
        .ok(&format!("{API}/steps/51/logs"), json!({"logs": [{"logid": 7, "name": "err.html", "type": "h"}]}))
        .ok(&format!("{API}/steps/52/logs"), json!({"logs": [{"logid": 8, "name": "warnings", "type": "t"}, {"logid": 9, "name": "stdio", "type": "s"}]}));
    let loaded = Loaded::of(&server, PAGE);
    let logs: Vec<_> = loaded
        .logs()
        .run
        .iter()
        .map(|(_, log)| text_of(log))
        .collect();
    assert_eq!(logs, ["error"]);
}

#[test]
fn an_older_buildbot_is_asked_by_build_id_and_a_build_that_passed_has_no_log() {
    let server = Server::default()
        .ok(
            &format!("{API}/builders/linux/builds/9?{PROPERTIES}"),
            json!({"builds": [build(9, 0)]}),
        )
        .ok(&format!("{API}/builds/49/changes"), changes(8..=9));
    let loaded = Loaded::of(&server, "https://bb.example.org/#/builders/linux/builds/9");
    assert_eq!(loaded.subjects, ["c8", "c9"]);
    assert!(loaded.logs().run.is_empty());
}

#[test]
fn a_build_that_does_not_exist_is_not_given_everyone_else_s_changes() {
    let server = Server::default().ok(
        &format!("{API}/builders/3/builds/9/changes"),
        changes(1..=9),
    );
    assert!(server.load(PAGE).err().unwrap().is_not_found());
}
