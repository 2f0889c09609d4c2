//! Jenkins' builds and jobs. As in a job's own answer, a list has the newest build first.

use serde_json::{Value, json};

use super::{Imported, Loaded, PASSING, Server, failing, hash, logs_alone, paths};
use crate::{Failure, Nothing};

const JOB: &str = "https://ci.example.org/job/app";
const PAGE: &str = "https://ci.example.org/job/app/9/";

/// It has built the last of its changes, or else commit 9.
fn build(number: u64, result: &str, changes: &[u64]) -> Value {
    let items: Vec<_> = changes
        .iter()
        .map(|it| json!({"commitId": hash(*it), "comment": format!("c{it}\n")}))
        .collect();
    let checkout = json!({"remoteUrls": ["git@github.com:o/r.git"], "lastBuiltRevision": {"SHA1": hash(*changes.last().unwrap_or(&9))}});
    json!({"_class": "hudson.model.FreeStyleBuild", "number": number, "result": result, "actions": [{}, checkout], "changeSet": {"items": items}})
}

impl Server {
    /// An empty log is one that can't be had.
    fn built(self, build: Value, log: &str) -> Self {
        let url = format!("{JOB}/{}", build["number"]);
        let server = self.ok(&format!("{url}/api/json"), build);
        if log.is_empty() {
            server
        } else {
            server.ok(&format!("{url}/consoleText"), log)
        }
    }
}

fn jenkins() -> Server {
    Server::default().built(build(6, "SUCCESS", &[3]), PASSING)
}

#[test]
fn a_second_red_build_lists_the_first_one_s_changes_and_those_of_aborted_builds() {
    let server = jenkins()
        .built(build(7, "ABORTED", &[4]), "")
        .built(build(8, "FAILURE", &[5, 6]), &failing(&["Sum"]))
        .built(build(9, "FAILURE", &[7]), &failing(&["Sum"]));
    let loaded = Loaded::of(&server, PAGE);
    assert_eq!(loaded.subjects, ["c5", "c6", "c4"]);
    assert_eq!(loaded.ends(), "c3..c6");
    assert_eq!(loaded.failures(), ["TestSum: New"]);
    assert_eq!(
        loaded.range.unwrap().repository.unwrap(),
        "git@github.com:o/r.git"
    );
}

#[test]
fn a_re_run_with_no_changes_lists_each_commit_since_the_last_success_once_though_no_log_can_be_had()
{
    let server = jenkins()
        .built(build(7, "NOT_BUILT", &[8]), "")
        .built(build(8, "UNSTABLE", &[8, 9]), "")
        .built(build(9, "FAILURE", &[]), "");
    let loaded = Loaded::of(&server, PAGE);
    assert_eq!(loaded.subjects, ["c9", "c8"]);
    assert_eq!(
        loaded.notices,
        ["These are the commits after build #6, the last that passed, up to build #9."]
    );
    assert!(loaded.logs().withheld.as_ref().unwrap().is_not_found());
}

#[test]
fn a_build_with_no_changes_blames_nobody_only_if_it_has_the_good_build_s_commit() {
    let notice = |good| {
        let server = Server::default()
            .built(build(8, "SUCCESS", &[good]), PASSING)
            .built(build(9, "FAILURE", &[]), "error");
        Loaded::of(&server, PAGE).notices.concat()
    };
    assert!(notice(9).starts_with("No commit is to blame: build #8 passed"));
    assert!(notice(5).starts_with("Jenkins lists no changes after #8, though that built another commit. For all the commits, use git"));
}

#[test]
fn a_library_that_has_not_changed_does_not_clear_the_changes_from_subversion() {
    let mut changed = build(8, "ABORTED", &[]);
    changed["changeSet"]["items"] = json!([{"commitId": "4711", "msg": "Speed it up"}]);
    let server = Server::default()
        .built(build(7, "SUCCESS", &[]), PASSING)
        .built(changed, "")
        .built(build(9, "FAILURE", &[]), "error");
    let loaded = Loaded::of(&server, PAGE);
    assert_eq!(
        (loaded.subjects, loaded.range),
        (vec!["Speed it up".into()], None)
    );
}

#[test]
fn deleted_builds_are_stepped_over_and_leave_the_list_incomplete() {
    let server = jenkins().built(build(9, "FAILURE", &[7]), "error");
    assert!(
        Loaded::of(&server, PAGE).notices[0]
            .starts_with("This list may be incomplete: no earlier build that passed was found")
    );
    let kept = format!("{JOB}/api/json?tree=builds%5Bnumber%5D,lastStableBuild%5Bnumber%5D");
    let loaded = Loaded::of(
        &server.ok(&kept, json!({"builds": [{"number": 9}, {"number": 6}]})),
        PAGE,
    );
    assert_eq!(
        (&loaded.subjects[..], &*loaded.ends()),
        (&["c7".into()][..], "c3..c7")
    );
    assert!(
        loaded.notices[0]
            .starts_with("Some builds after #6 have been deleted, and their changes with them.")
    );
}

#[test]
fn a_matrix_has_a_job_for_each_configuration_that_this_build_ran() {
    let mut server = Server::default();
    for (number, result, on_windows) in [
        (8, "SUCCESS", PASSING.into()),
        (9, "FAILURE", failing(&["Sum"])),
    ] {
        let run = |os, number, result| json!({"number": number, "result": result, "url": format!("http://inside:8080/job/app/os={os}/{number}/")});
        let runs = json!([
            run("linux", number, "SUCCESS"),
            run("windows", number, result),
            run("mac", 2, "FAILURE")
        ]);
        let mut parent = build(number, result, &[number]);
        parent["runs"] = json!([]);
        server = server
            .built(parent, "Triggering")
            .ok(
                &format!("{JOB}/{number}/api/json?tree=runs%5Bnumber,result,url%5D"),
                json!({ "runs": runs }),
            )
            .ok(&format!("{JOB}/os=linux/{number}/consoleText"), PASSING)
            .ok(
                &format!("{JOB}/os=windows/{number}/consoleText"),
                on_windows,
            );
    }
    let loaded = Loaded::of(&server, PAGE);
    assert_eq!(
        paths(&loaded.logs().run),
        ["os=windows.txt", "os=linux.txt"]
    );
    assert_eq!(loaded.failures(), ["TestSum: New only on Windows"]);
}

#[test]
fn a_build_brings_its_own_console_log_unless_it_passed() {
    for (result, log_count) in [
        (json!("FAILURE"), 1),
        (json!("UNSTABLE"), 1),
        (Value::Null, 1),
        (json!("SUCCESS"), 0),
    ] {
        let mut own = build(7, "", &[4]);
        own["result"] = result;
        let server = jenkins()
            .ok(&format!("{JOB}/lastBuild/api/json"), &own)
            .built(own, "error");
        let url = format!("{JOB}/lastBuild/");
        let loaded = Loaded::of(&server, &url);
        assert_eq!(
            (&*loaded.name, &loaded.subjects[..]),
            ("app #7", &["c4".into()][..])
        );
        assert_eq!(loaded.logs().run.len(), log_count);
        assert_eq!(logs_alone(&server, &url).run.len(), 1);
        let list = Imported::new(&server.load(&url).unwrap());
        assert_eq!(
            list.commits[0].repository.as_deref(),
            Some("https://github.com/o/r")
        );
    }
}

#[test]
fn a_job_lists_its_builds_changes_and_a_folder_says_what_it_is() {
    let server = Server::default();
    assert!(server.load(JOB).is_err());
    let call = server.requests.borrow()[0].clone();
    assert!(call.starts_with("https://ci.example.org/job/app/api/json?tree=builds%5B"));
    let load = |answer: Value| Server::default().ok(&call, answer).load(JOB);
    let changes = load(json!({"builds": [build(9, "FAILURE", &[4])]})).unwrap();
    assert_eq!(
        (&*changes.name, Imported::new(&changes).subjects()),
        ("app", vec!["c4"])
    );
    let folder = load(json!({"_class": "com.cloudbees.hudson.plugins.folder.Folder"}));
    assert_eq!(folder.err(), Some(Failure::Nothing(Nothing::Folder)));
}
