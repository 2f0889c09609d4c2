//! Where the range of a run starts and ends.

use super::*;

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
        text_of(&logs_alone(&server, PAGE).baseline[0].1),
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
fn a_run_with_no_failed_job_says_so() {
    let notice = |run| logged_in(&[run, green(8)]).notices.remove(0);
    assert!(notice(green(9)).starts_with("This run passed. These are the commits after run #8"));
    assert!(
        notice(made(9, 9, "startup_failure"))
            .starts_with("No job of this run has a failure to read.")
    );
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
            ["These are the commits that pull request #30 adds to main, as run #9 built them."]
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
