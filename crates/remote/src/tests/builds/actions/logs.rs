//! The logs of a run, and what stands in for them.

use super::*;

fn matrix() -> Made {
    made(9, 9, "failure")
        .job("test (ubuntu)", "success", PASSING)
        .job("test (windows)", "failure", &failing(&["Sum"]))
        .job("ci / docs", "skipped", "")
}

#[test]
fn the_jobs_that_passed_show_where_a_failure_is() {
    let loaded = logged_in(&[matrix()]);
    assert_eq!(
        paths(&loaded.logs().run),
        ["test (windows).txt", "test (ubuntu).txt"]
    );
    assert_eq!(loaded.failures(), ["TestSum: Uncompared only on Windows"]);
}

#[test]
fn a_run_that_passed_gives_its_logs_only_when_they_are_asked_for() {
    let server = github(&[green(9), green(8)]).logged_in();
    assert!(Loaded::of(&server, PAGE).logs().run.is_empty());
    assert_eq!(paths(&logs_alone(&server, PAGE).run), ["test.txt"]);
}

#[test]
fn a_job_s_url_reads_that_job_alone() {
    let server = github(&[matrix().job("ci / lint", "failure", NOT_COMPILING)]).logged_in();
    let loaded = Loaded::of(&server, &format!("{PAGE}/job/1093"));
    assert_eq!(paths(&loaded.logs().run), ["ci _ lint.txt"]);
    assert!(
        loaded.notices[1].starts_with("Only the job in the URL is read. 1 other job failed too.")
    );
    assert_eq!(logs_alone(&server, &format!("{PAGE}/jobs/2")).run.len(), 3);
}

#[test]
fn without_a_login_annotations_stand_in_for_the_logs() {
    let annotation = |level, path, message| json!({"annotation_level": level, "path": path, "start_line": 12, "message": message});
    let verdict = annotation("failure", ".github", "Process completed with exit code 1.");
    let load = |annotations| {
        Loaded::of(
            &github(&[matrix()]).ok(
                &format!("{API}/check-runs/1091/annotations?per_page=100"),
                annotations,
            ),
            PAGE,
        )
    };
    let loaded = load(json!([
        verdict,
        annotation("warning", "old.ts", "Deprecated"),
        annotation("failure", "src/sum.ts", "Cannot find name 'total'.")
    ]));
    assert_eq!(
        loaded.failures(),
        ["sum.ts:12: error: Cannot find name 'total'.: Uncompared only on Windows"]
    );
    assert!(loaded.notices[1].starts_with("These are only the annotations"));
    let loaded = load(json!([verdict]));
    assert_eq!((loaded.logs().run.len(), loaded.notices.len()), (0, 1));
    let Some(Failure::Locked(locked)) = &loaded.logs().withheld else {
        panic!()
    };
    assert_eq!(
        locked.zip.as_deref(),
        Some("https://github.com/o/r/suites/55/logs?attempt=1")
    );
    assert_eq!(
        locked.downloads[0].endpoint,
        "repos/o/r/actions/runs/109/logs"
    );
}

#[test]
fn an_annotation_of_a_test_keeps_its_name_its_place_and_its_values() {
    let annotation = json!({
        "annotation_level": "failure", "path": "tests/test_sum.py", "start_line": 4, "title": "test_sum.test_total",
        "message": "assert 3 == 4\n\n +  where 3 = total([1, 2])",
    });
    let server = github(&[red(9, &[])]).ok(
        &format!("{API}/check-runs/1090/annotations?per_page=100"),
        json!([annotation]),
    );
    let [found] = &Loaded::of(&server, PAGE).diagnosis().failures[..] else {
        panic!()
    };
    let lines: Vec<_> = found
        .failure
        .lines
        .iter()
        .map(|line| line.text.trim())
        .collect();
    assert_eq!(
        lines,
        [
            "tests/test_sum.py:4: error: test_sum.test_total",
            "assert 3 == 4",
            "+  where 3 = total([1, 2])"
        ]
    );
    assert_eq!(found.failure.places[0].path, "tests/test_sum.py");
}

#[test]
fn a_run_in_progress_gives_the_logs_of_the_jobs_that_have_ended() {
    let mut run = matrix()
        .with("conclusion", Value::Null)
        .job("report", "", "")
        .job("slow", "", "");
    run.jobs[3].0["conclusion"] = Value::Null;
    run.jobs[4].0["conclusion"] = Value::Null;
    run.jobs[4].0["steps"] = json!([{"conclusion": "failure"}, {"conclusion": null}]);
    let loaded = logged_in(&[run]);
    assert_eq!(
        paths(&loaded.logs().run),
        ["test (windows).txt", "test (ubuntu).txt"]
    );
    assert_eq!(
        loaded.notices[1],
        "There is no log of “slow”. It may have expired, or the job may still be running."
    );
}

#[test]
fn a_job_that_passed_in_another_attempt_is_flaky() {
    const FLAKY: &str =
        "“test” is flaky: it failed in one attempt and passed in another, with the same commit.";
    let retried = red(9, &["Timing"])
        .with("run_attempt", 2)
        .job("test", "success", PASSING);
    let loaded = logged_in(&[retried.clone().job("lint", "failure", NOT_COMPILING)]);
    assert_eq!(paths(&loaded.logs().run), ["lint.txt", "test.txt"]);
    assert_eq!(loaded.notices[1], FLAKY);
    let server = github(&[retried.with("conclusion", "success"), green(8)]).logged_in();
    let loaded = Loaded::of(&server, &format!("{PAGE}/attempts/1"));
    assert_eq!((loaded.subjects.len(), &*loaded.notices[0]), (0, FLAKY));
    assert!(loaded.notices[1].starts_with(
        "No commit is to blame: what failed has passed in another attempt at run #9."
    ));
    assert_eq!(loaded.failures(), ["TestTiming: Uncompared"]);
}

#[test]
fn expired_logs_lose_no_commits_and_refused_commits_lose_no_logs() {
    let loaded = logged_in(&[
        made(9, 9, "failure").job("test", "failure", ""),
        red(8, &["Sum"]),
        green(7),
    ]);
    assert_eq!(loaded.subjects, ["c8", "c9"]);
    assert!(loaded.logs().withheld.as_ref().unwrap().is_not_found());
    let server = |error| {
        github(&[red(9, &["Sum"]), green(8)])
            .failing(&comparison(&hash(8), 9), error)
            .logged_in()
    };
    let loaded = Loaded::of(&server(NetworkError::TimedOut), PAGE);
    assert_eq!((&*loaded.ends(), loaded.notices.len()), ("c8..c9", 0));
    assert_eq!(loaded.failures(), ["TestSum: New"]);
    assert_eq!(loaded.interruption, Some(NetworkError::TimedOut.into()));
    assert!(
        server(NetworkError::Cancelled)
            .load(PAGE)
            .err()
            .unwrap()
            .is_cancelled()
    );
}
