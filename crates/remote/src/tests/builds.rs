//! Loading from Jenkins and Buildbot.

use serde_json::{Value, json};

use super::{Imported, Server, run, text_of};
use crate::{Failure, logs, plan::Changes};

const JOB: &str = "https://ci.example.org/job/app";
const BUILDBOT: &str = "https://bb.example.org/api/v2";

fn jenkins_build(result: Value) -> Value {
    json!({
        "_class": "hudson.model.FreeStyleBuild", "number": 812, "result": result,
        "actions": [{"remoteUrls": ["git@github.com:o/r.git"]}],
        "changeSet": {"items": [{"commitId": "a".repeat(40), "comment": "Fix it\n"}]},
    })
}

fn log(server: &Server, changes: Changes<String>) -> Option<String> {
    let logs = run(logs(server, changes.log?)).unwrap();
    Some(text_of(&logs.run.first()?.1).into())
}

#[test]
fn a_jenkins_build_brings_its_own_console_log_unless_it_passed() {
    for (result, expected) in [
        (json!("FAILURE"), Some("error")),
        (json!("UNSTABLE"), Some("error")),
        (Value::Null, Some("error")),
        (json!("SUCCESS"), None),
    ] {
        let server = Server::default()
            .ok(&format!("{JOB}/lastBuild/api/json"), jenkins_build(result))
            .ok(&format!("{JOB}/812/consoleText"), "error");
        let changes = server.load(&format!("{JOB}/lastBuild/")).unwrap();
        let list = Imported::new(&changes);
        assert_eq!(
            (&*changes.name, list.subjects()),
            ("app #812", vec!["Fix it"])
        );
        assert_eq!(
            list.commits[0].repository.as_deref(),
            Some("https://github.com/o/r")
        );
        assert_eq!(log(&server, changes).as_deref(), expected);
    }
}

#[test]
fn a_jenkins_job_lists_its_builds_changes_and_a_folder_says_what_it_is() {
    let server = Server::default();
    assert!(server.load(JOB).is_err());
    let call = server.requests.borrow()[0].clone();
    assert!(call.starts_with("https://ci.example.org/job/app/api/json?tree=builds%5B"));
    let load = |answer: Value| Server::default().ok(&call, answer).load(JOB);
    let changes = load(json!({"builds": [jenkins_build(json!("FAILURE"))]})).unwrap();
    assert_eq!(
        (&*changes.name, Imported::new(&changes).subjects()),
        ("app", vec!["Fix it"])
    );
    let folder = load(json!({"_class": "com.cloudbees.hudson.plugins.folder.Folder"}));
    assert!(matches!(
        folder,
        Err(Failure::Nothing(crate::Nothing::Folder))
    ));
}

fn buildbot_changes() -> Value {
    json!({"changes": [{"changeid": 2, "comments": "Two"}, {"changeid": 1, "comments": "One"}], "meta": {"total": 2}})
}

#[test]
fn a_buildbot_build_brings_the_output_of_its_first_failed_step() {
    let step =
        |number, results| json!({"stepid": 50 + number, "number": number, "results": results});
    let build = format!("{BUILDBOT}/builders/3/builds/812");
    let server = Server::default()
.ok(&build, json!({"builds": [{"builderid": 3, "results": 2}]}))
.ok(&format!("{build}/changes"), buildbot_changes())
        .ok(&format!("{build}/steps"), json!({"steps": [step(3, 2), step(0, 0), step(1, 4), step(2, 2)]}))
        .ok(&format!("{BUILDBOT}/steps/51/logs"), json!({"logs": [{"logid": 7, "name": "err.html", "type": "h"}]}))
        .ok(
            &format!("{BUILDBOT}/steps/52/logs"),
            json!({"logs": [{"logid": 8, "name": "warnings", "type": "t"}, {"logid": 9, "name": "stdio", "type": "s"}]}),
        )
        .ok(&format!("{BUILDBOT}/logs/9/raw"), "error");
    let changes = server
        .load("https://bb.example.org/#/builders/3/builds/812")
        .unwrap();
    assert_eq!(Imported::new(&changes).subjects(), ["One", "Two"]);
    assert_eq!(log(&server, changes).as_deref(), Some("error"));
}

#[test]
fn an_older_buildbot_is_asked_by_build_id_and_a_build_that_passed_has_no_log() {
    let build = json!({"builds": [{"builderid": 3, "buildid": 44, "results": 0}]});
    let server = Server::default()
        .ok(&format!("{BUILDBOT}/builders/linux/builds/812"), build)
        .ok(&format!("{BUILDBOT}/builds/44/changes"), buildbot_changes());
    let changes = server
        .load("https://bb.example.org/#/builders/linux/builds/812")
        .unwrap();
    assert_eq!(Imported::new(&changes).subjects(), ["One", "Two"]);
    assert_eq!(log(&server, changes), None);
}

#[test]
fn a_buildbot_build_that_does_not_exist_is_not_given_everyone_else_s_changes() {
    let all = format!("{BUILDBOT}/builders/3/builds/999/changes");
    let server = Server::default().ok(&all, buildbot_changes());
    let failure = server
        .load("https://bb.example.org/#/builders/3/builds/999")
        .err();
    assert!(failure.unwrap().is_not_found());
}
