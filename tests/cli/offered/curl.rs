//! The `curl` commands for a refused URL.

use model::remote::NetworkError;
use remote::Failure;
use serde_json::{Value, json};

use super::{Terminal, offered, status};
use crate::stand_in::{Login, Reply};

const CORS: Failure = Failure::Network(NetworkError::Cors);
const JOB: &str = "http://ci.example/jenkins/job/my%20app";

fn jenkins_build(number: u32, result: &str) -> Value {
    let item = json!({ "commitId": format!("{number:a<40}"), "comment": format!("c{number}"), "author": { "fullName": "Ann" } });
    json!({
        "_class": "hudson.model.FreeStyleBuild", "number": number, "result": result,
        "changeSet": { "kind": "git", "items": [item] },
    })
}

fn jenkins() -> Terminal {
    let terminal = Terminal::new();
    let (red, green) = (jenkins_build(2, "FAILURE"), jenkins_build(1, "SUCCESS"));
    let job = json!({ "_class": "hudson.model.FreeStyleProject", "builds": [red, green] });
    let get = |path, reply| terminal.server.get(&format!("{JOB}/{path}"), reply);
    get("api/json", Reply::json(job));
    get("2/api/json", Reply::json(red));
    get("2/consoleText", Reply::bytes("error: no\n"));
    terminal
}

/// curl would ask for the password at the terminal, which a test doesn't have.
fn as_ann(line: &str) -> String {
    line.replace("--user USER", "--user ann:secret")
}

#[test]
fn a_jenkins_whose_answer_is_hidden_gets_a_command_for_when_it_is_open_and_one_for_when_it_is_locked()
 {
    for (page, file, subjects) in [("2/console", "build.json", "c2"), ("", "job.json", "c2 c1")] {
        let terminal = jenkins();
        let [open, locked, ..] = &offered(&format!("{JOB}/{page}"), &CORS)[..] else {
            panic!("fewer than two commands");
        };
        assert_eq!(terminal.subjects(open, file), subjects);
        terminal
            .server
            .require("ci.example", Login::Basic("ann:secret"));
        assert!(!terminal.succeeds(open));
        assert_eq!(terminal.subjects(&as_ann(locked), file), subjects);
    }
}

#[test]
fn a_jenkins_that_asks_for_a_login_gives_its_log_with_one() {
    let terminal = jenkins();
    terminal
        .server
        .require("ci.example", Login::Basic("ann:secret"));
    terminal.sh(&as_ann(&offered(&format!("{JOB}/2/"), &status(403))[0]));
    assert_eq!(terminal.read("console.log"), "error: no\n");
}

#[test]
fn the_command_line_that_is_offered_for_a_second_red_build_goes_back_to_the_last_good_one() {
    let terminal = jenkins();
    for (number, result) in [(1, "SUCCESS"), (3, "FAILURE")] {
        let build = Reply::json(jenkins_build(number, result));
        terminal
            .server
            .get(&format!("{JOB}/{number}/api/json"), build);
    }
    let line = offered(&format!("{JOB}/3/"), &CORS).pop().unwrap();
    // `open` reads what `list` does, but serves it until it is stopped.
    let url = line.strip_prefix("changeline open ").unwrap();
    let listed = terminal.sh(&format!("changeline list --format jsonl {url}"));
    let has = |subject| listed.contains(&format!("\"subject\":\"{subject}\""));
    assert_eq!([has("c1"), has("c2"), has("c3")], [false, true, true]);
}

#[test]
fn a_buildbot_build_is_found_by_its_builders_name_and_a_missing_one_saves_nothing() {
    let terminal = Terminal::new();
    let build =
        "{\n  \"builds\": [\n    {\n      \"builderid\": 3,\n      \"buildid\": 40\n    }\n  ]\n}";
    let change = json!({ "changeid": 1, "revision": "a".repeat(40), "comments": "c1", "author": "Ann", "files": [] });
    let get = |path, reply| terminal.server.get(&format!("/api/v2/{path}"), reply);
    get("builders/linux/builds/8", Reply::bytes(build));
    get(
        "builds/40/changes",
        Reply::json(json!({ "changes": [change] })),
    );
    let line = |number| {
        let page = format!("http://bb.example/#/builders/linux/builds/{number}");
        offered(&page, &CORS).remove(0)
    };
    assert!(!terminal.succeeds(&line(9)) && !terminal.path().join("build.json").exists());
    assert_eq!(terminal.subjects(&line(8), "build.json"), "c1");

    get(
        "buildrequests/70/builds?order=-number&limit=1",
        Reply::bytes(build),
    );
    let of_request = &offered("http://bb.example/#/buildrequests/70", &CORS)[0];
    assert_eq!(terminal.subjects(of_request, "build.json"), "c1");
}

#[test]
fn a_file_is_followed_through_a_redirect_and_its_url_stays_text() {
    let terminal = Terminal::new();
    let moved = Reply::redirect("http://store.example/1");
    terminal
        .server
        .get("http://files.example/a[1-2].txt?k=$(x);'", moved);
    terminal.server.get("/1", Reply::bytes("aaaa111 First\n"));
    let line = &offered("http://files.example/a[1-2].txt?k=$(x);'&more", &CORS)[0];
    assert_eq!(terminal.subjects(line, "changes.txt"), "First");
}

#[test]
fn a_public_file_on_gitlab_is_found_under_a_path_and_on_a_branch_with_a_slash() {
    let terminal = Terminal::new();
    terminal.server.get(
        "/gitlab/api/v4/projects/g%2Fp/repository/files/log.txt/raw?ref=fix/it",
        Reply::bytes("aaaa111 First\n"),
    );
    let line = &offered(
        "http://code.example/gitlab/g/p/-/blob/fix/it/log.txt",
        &CORS,
    )[1];
    assert_eq!(terminal.subjects(line, "changes.txt"), "First");
}
