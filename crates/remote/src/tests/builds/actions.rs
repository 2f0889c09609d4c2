//! Runs of GitHub Actions. Run N has the id 100 + N.

use model::remote::NetworkError;
use serde_json::{Value, json};

use super::{
    super::head, Loaded, NOT_COMPILING, PASSING, Server, failing, hash, logs_alone, paths,
};
use crate::Failure;

const API: &str = "https://api.github.com/repos/o/r";
const PAGE: &str = "https://github.com/o/r/actions/runs/109";
const EARLIER: &str = "https://api.github.com/repos/o/r/actions/workflows/7/runs?branch=main&created=%3C2025-01-09T00%3A00%3A00Z&per_page=100";

#[derive(Clone)]
struct Made {
    run: Value,
    /// Each with its log.
    jobs: Vec<(Value, String)>,
}

fn made(number: u64, commit: u64, conclusion: &str) -> Made {
    let run = json!({
        "id": 100 + number, "run_number": number, "run_attempt": 1, "workflow_id": 7, "check_suite_id": 55,
        "event": "push", "head_branch": "main", "head_sha": hash(commit), "conclusion": conclusion,
        "created_at": format!("2025-01-0{number}T00:00:00Z"), "pull_requests": [],
        "repository": {"id": 1}, "head_repository": {"id": 1, "owner": {"login": "o"}},
    });
    Made {
        run,
        jobs: Vec::new(),
    }
}

fn green(number: u64) -> Made {
    made(number, number, "success").job("test", "success", PASSING)
}

fn red(number: u64, tests: &[&str]) -> Made {
    made(number, number, "failure").job("test", "failure", &failing(tests))
}

impl Made {
    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.run[key] = value.into();
        self
    }

    /// The jobs of run 109 have the ids 1090, 1091 and so on.
    fn job(mut self, name: &str, conclusion: &str, log: &str) -> Self {
        let id = 10 * self.run["id"].as_u64().unwrap() + self.jobs.len() as u64;
        let job = json!({"id": id, "name": name, "conclusion": conclusion, "run_attempt": self.run["run_attempt"]});
        self.jobs.push((job, log.into()));
        self
    }

    fn for_fork(self) -> Self {
        (self.with("event", "pull_request")).with(
            "head_repository",
            json!({"id": 2, "owner": {"login": "ann"}}),
        )
    }
}

fn commits(numbers: impl IntoIterator<Item = u64>) -> Value {
    let commit = |number| json!({"sha": hash(number), "commit": {"message": format!("c{number}")}});
    numbers.into_iter().map(commit).collect()
}

fn comparison(base: &str, head: u64) -> String {
    format!("{API}/compare/{base}...{}?per_page=100", hash(head))
}

/// The first run is the one at `PAGE`.
fn github(runs: &[Made]) -> Server {
    let listed: Vec<_> = runs[1..].iter().map(|it| &it.run).collect();
    let mut server = Server::default().ok(EARLIER, json!({ "workflow_runs": listed }));
    for Made { run, jobs } in runs {
        let (url, listed) = (
            format!("{API}/actions/runs/{}", run["id"]),
            jobs.iter().map(|(job, _)| job),
        );
        server = server.ok(&url, run).ok(
            &format!("{url}/jobs?filter=all&per_page=100"),
            json!({"jobs": listed.collect::<Vec<_>>()}),
        );
        for (job, log) in jobs.iter().filter(|(_, log)| !log.is_empty()) {
            server = server.ok(&format!("{API}/actions/jobs/{}/logs", job["id"]), log);
        }
    }
    for (good, bad) in (1..10).flat_map(|good| (good + 1..10).map(move |bad| (good, bad))) {
        server = server.ok(
            &comparison(&hash(good), bad),
            json!({"status": "ahead", "commits": commits(good + 1..=bad)}),
        );
    }
    let history = format!("{API}/commits?per_page=100&sha={}", hash(9));
    server
        .ok(&history, commits([9, 8]))
        .ok(API, json!({"default_branch": "main"}))
}

fn logged_in(runs: &[Made]) -> Loaded {
    Loaded::of(&github(runs).logged_in(), PAGE)
}

#[test]
fn the_range_runs_from_the_last_success_past_red_and_cancelled_runs() {
    let server = github(&[
        red(9, &["Sum"]),
        red(8, &["Sum"]),
        made(7, 7, "cancelled"),
        green(6),
        green(5),
    ]);
    let loaded = Loaded::of(&server, PAGE);
    assert_eq!(loaded.subjects, ["c7", "c8", "c9"]);
    assert_eq!(
        loaded.notices,
        ["These are the commits after run #6, the last that passed, up to run #9."]
    );
    assert_eq!((&*loaded.name, &*loaded.ends()), ("r run 109", "c6..c9"));
    let range = loaded.range.unwrap();
    assert_eq!(
        (range.branch.unwrap(), range.repository.unwrap()),
        ("main".into(), "https://github.com/o/r.git".into())
    );
    assert!(
        !server
            .requests
            .borrow()
            .iter()
            .any(|url| url.ends_with("/logs"))
    );
}

#[test]
fn a_success_that_is_not_on_the_first_page_is_asked_for() {
    let server = github(&[red(9, &["Sum"]), red(8, &["Sum"])]).ok(
        &format!("{EARLIER}&status=success"),
        json!({"workflow_runs": [green(2).run]}),
    );
    assert_eq!(Loaded::of(&server, PAGE).ends(), "c2..c9");
}

#[test]
fn the_range_ends_at_the_first_run_with_the_failure_and_the_run_before_it_is_the_baseline() {
    let runs = [
        red(9, &["Old", "Sum"]),
        red(8, &["Old", "Sum"]),
        red(7, &["Old", "Sum"]),
        red(5, &["Old"]),
        green(2),
    ];
    let server = github(&runs).logged_in();
    let loaded = Loaded::of(&server, PAGE);
    assert_eq!(loaded.subjects, ["c6", "c7"]);
    assert_eq!(
        loaded.failures(),
        ["TestOld: AlreadyFailing", "TestSum: New"]
    );
    assert_eq!(
        loaded.notices,
        [
            "These are the commits after run #5, which failed too, but without a failure that is there now, up to run #7. \
        The logs show that run #7 already failed in this way, so later commits are left out."
        ]
    );
    assert_eq!(
        server
            .requests
            .borrow()
            .iter()
            .filter(|url| url.ends_with("/logs"))
            .count(),
        4
    );
    assert_eq!(
        super::text_of(&logs_alone(&server, PAGE).baseline[0].1),
        failing(&["Old"])
    );
}

#[test]
fn a_run_that_did_not_compile_or_whose_log_has_expired_widens_the_range() {
    for log in [NOT_COMPILING, ""] {
        let loaded = logged_in(&[
            red(9, &["Sum"]),
            made(8, 8, "failure").job("test", "failure", log),
            green(7),
        ]);
        assert_eq!(loaded.subjects, ["c8", "c9"]);
        assert_eq!(loaded.failures(), ["TestSum: New"]);
    }
}

#[test]
fn a_red_run_in_which_the_failed_job_passed_is_a_good_one_even_without_a_login() {
    let linted = made(8, 8, "failure")
        .job("lint", "failure", "")
        .job("test", "success", PASSING);
    let loaded = Loaded::of(&github(&[red(9, &["Sum"]), linted, green(2)]), PAGE);
    assert_eq!(
        loaded.notices,
        [
            "These are the commits after run #8, where the jobs that now fail last passed, up to run #9."
        ]
    );
}

#[test]
fn a_failure_that_comes_and_goes_with_one_commit_does_not_hide_an_older_one() {
    let night = |number, tests| red(number, tests).with("head_sha", hash(6));
    let loaded = logged_in(&[
        night(9, &["Sum", "Timing"]),
        night(8, &["Sum"]),
        night(7, &["Sum"]),
        green(4),
    ]);
    assert_eq!(loaded.subjects, ["c5", "c6"]);
    assert!(loaded.notices[0].ends_with("Some failures weren't in run #8, which built the same commit, so no commit is to blame for those."));
}

#[test]
fn no_commit_is_to_blame_if_the_same_one_has_passed() {
    let loaded = logged_in(&[red(9, &["Sum"]), green(8).with("head_sha", hash(9))]);
    assert_eq!((loaded.subjects.len(), &*loaded.ends()), (0, "c9..c9"));
    assert!(loaded.notices[0].starts_with(
        "No commit is to blame: run #8 passed, and run #9 has no commit that it lacked."
    ));
    assert_eq!(loaded.failures(), ["TestSum: New"]);
}

#[test]
fn a_push_that_skipped_the_nightly_job_does_not_clear_its_commit() {
    let push = |number| made(number, 9, "success").job("test", "skipped", "");
    let nightly = |made: Made| made.with("event", "schedule");
    let loaded = logged_in(&[
        nightly(red(9, &["Sum"])),
        push(8),
        push(7),
        nightly(green(6)),
    ]);
    assert_eq!(loaded.subjects, ["c7", "c8", "c9"]);
}

#[test]
fn a_job_that_has_never_run_before_starts_at_the_last_success_with_a_doubt() {
    let loaded = logged_in(&[
        red(9, &["Sum"]),
        made(7, 7, "success").job("lint", "success", PASSING),
    ]);
    assert_eq!(loaded.subjects, ["c8", "c9"]);
    assert_eq!(
        loaded.notices[0],
        "This list may be incomplete: it starts at run #7, which passed but didn't run “test”."
    );
}

#[test]
fn with_no_earlier_success_a_branch_gets_its_own_commits_and_otherwise_the_history() {
    const GAP: &str = "This list may be incomplete: no earlier run that passed was found, so its start is a guess.";
    let server = github(&[red(9, &["Sum"]), green(8).for_fork()]);
    let loaded = Loaded::of(&server, PAGE);
    assert_eq!(
        (&loaded.subjects[..], &*loaded.ends()),
        (&["c9".into(), "c8".into()][..], "..c9")
    );
    assert_eq!(
        loaded.notices,
        [format!(
            "{GAP} These are the newest commits up to c9eeeeeeee."
        )]
    );
    let loaded = Loaded::of(
        &server.ok(&comparison("main", 9), json!({"commits": commits([9])})),
        PAGE,
    );
    assert_eq!(
        loaded.notices,
        [format!("{GAP} These are the commits that main lacks.")]
    );
}

#[test]
fn a_success_that_was_force_pushed_away_leaves_an_incomplete_list() {
    for (status, answer, subjects) in [
        (
            200,
            json!({"status": "diverged", "commits": commits([9])}),
            &["c9"][..],
        ),
        (
            200,
            json!({"status": "behind", "commits": []}),
            &["c9", "c8"],
        ),
        (404, json!({}), &["c9", "c8"]),
    ] {
        let server = github(&[red(9, &["Sum"]), green(5)]).answer(
            &comparison(&hash(5), 9),
            head(status, &[]),
            answer,
        );
        let loaded = Loaded::of(&server, PAGE);
        assert_eq!(loaded.subjects, subjects);
        assert_eq!(loaded.ends(), "..c9");
        assert!(loaded.notices[0].starts_with(
            "This list may be incomplete: the last good run, #5, built c5eeeeeeee, which isn't in"
        ));
    }
}

#[test]
fn a_fork_s_request_on_a_branch_called_main_gets_its_own_commits_and_the_base_s_run_as_baseline() {
    let pull = |number, day, head| json!({"number": number, "created_at": format!("2025-01-{day}T00:00:00Z"), "head": {"sha": hash(head)}, "base": {"ref": "main", "sha": hash(6)}});
    let runs = [
        red(9, &["Old", "Sum"]).for_fork(),
        green(8).for_fork(),
        red(6, &["Old"]),
        green(5),
    ];
    // In the second case, more has been pushed since, and the branch has been used again.
    for (head, subjects) in [(9, &["c8", "c9"][..]), (12, &["c7", "c8", "c9"])] {
        let server = github(&runs)
            .ok(
                &format!("{API}/pulls?state=all&head=ann%3Amain&per_page=100"),
                json!([pull(31, "20", 15), pull(30, "08", head)]),
            )
            .ok(
                &format!("{API}/pulls/30/commits?per_page=100"),
                commits([8, 9]),
            );
        let loaded = Loaded::of(&server.logged_in(), PAGE);
        assert_eq!(loaded.subjects, subjects);
        assert_eq!(
            loaded.failures(),
            ["TestOld: AlreadyFailing", "TestSum: New"]
        );
        assert_eq!(
            loaded.notices,
            ["These are the commits that request #30 adds to main, as run #9 built them."]
        );
        assert_eq!(loaded.range.unwrap().request.unwrap(), "30");
    }
}

#[test]
fn a_request_is_known_from_the_run_or_the_url_or_a_merge_queue_s_branch() {
    let pull = |repository, base| json!({"number": 30, "head": {"sha": hash(12)}, "base": {"ref": "main", "sha": hash(base), "repo": {"id": repository}}});
    let of_request = red(9, &["Sum"]).with("event", "pull_request");
    let queued = red(9, &["Sum"]).with(
        "head_branch",
        format!("gh-readonly-queue/main/pr-30-{}", hash(7)),
    );
    for (run, url) in [
        (
            of_request
                .clone()
                .with("pull_requests", json!([pull(2, 1), pull(1, 7)])),
            PAGE,
        ),
        (of_request.clone(), &format!("{PAGE}?pr=30")),
        (
            of_request,
            "https://github.com/o/r/pull/30/checks?check_run_id=1090",
        ),
        (queued, PAGE),
    ] {
        let server = github(&[run])
            .ok(&format!("{API}/pulls/30"), pull(1, 7))
            .ok(&format!("{API}/actions/jobs/1090"), json!({"run_id": 109}));
        assert_eq!(Loaded::of(&server, url).ends(), "c7..c9", "{url}");
    }
}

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
