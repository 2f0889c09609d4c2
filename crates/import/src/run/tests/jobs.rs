//! One failure in several jobs, and where it is said to be.

use super::*;

/// Where `test_tax` fails, if it does so in the jobs that are marked with a star.
fn whereabouts(names: &[&str]) -> (String, Option<String>) {
    let job = |name: &&'_ str| match name.strip_suffix('*') {
        Some(_) => pytest(&["test_tax"]),
        None => pytest(&[]),
    };
    let jobs: Vec<_> = names
        .iter()
        .map(|it| (it.trim_end_matches('*'), job(it)))
        .collect();
    let [found] = &Diagnosis::of(&run(&jobs), None).failures[..] else {
        panic!("{names:?} has one failure");
    };
    (
        found.whereabouts.clone().unwrap(),
        found.only.clone().map(|only| only.name),
    )
}

#[test]
fn a_failure_says_where_it_is_and_what_sets_those_jobs_apart() {
    for (jobs, phrase, only) in [
        (&["a*", "b*"][..], "in both jobs", None),
        (&["a*", "b*", "c*"], "in all 3 jobs", None),
        (&["a*", "b*", "c"], "in 2 of 3 jobs", None),
        (&["lint", "test*"], "only in test", None),
        (
            &["lint", "test (a)*", "test (b)*", "test (c)*"],
            "in all 3 test jobs",
            None,
        ),
        (
            &["t (ubuntu)", "t (win64, 1)*", "t (windows, 2)*"],
            "only on Windows",
            Some("Windows"),
        ),
        (
            &["t (darwin)*", "t (linux)"],
            "only on macOS",
            Some("macOS"),
        ),
        (
            &["t (windows, x86)*", "t (windows, arm)"],
            "only in t (windows, x86)",
            Some("x86"),
        ),
        (
            &["unit (gcc, asan)*", "unit (clang, asan)*", "unit (gcc)"],
            "only in the 2 jobs with asan",
            Some("asan"),
        ),
    ] {
        assert_eq!(
            whereabouts(jobs),
            (phrase.into(), only.map(Into::into)),
            "{jobs:?}"
        );
    }
}

#[test]
fn a_job_that_was_cancelled_or_did_not_compile_is_no_sign_that_its_platform_is_spared() {
    let cancelled = github("collecting ...\n##[error]The operation was canceled.\n", 0);
    let jobs = |other| {
        run(&[
            ("t (windows)", pytest(&["test_tax"])),
            ("t (ubuntu)", other),
        ])
    };
    assert_eq!(
        found(&jobs(cancelled.clone()), None),
        ["test_tax | in t (windows)"]
    );
    let broken = github("a.c:1:1: error: no tax\n", 2);
    assert_eq!(
        found(&jobs(broken), None),
        [
            "test_tax | in t (windows)",
            "a.c:1:1: error: no tax | only on Linux"
        ]
    );
    // By itself it may have run out of time, which a commit can cause.
    assert_eq!(
        Diagnosis::of(&run(&[("t", cancelled)]), None).ranked(None),
        [0]
    );
}

#[test]
fn a_job_that_passed_adds_no_failure_whatever_it_printed() {
    let noisy = github("probe.c:1:1: error: no such header\nall done\n", 0);
    let jobs = [
        ("a", noisy),
        ("b", "built in 3 s\nall done\n".into()),
        ("c", pytest(&["test_tax"])),
    ];
    assert_eq!(found(&run(&jobs), None), ["test_tax | only in c"]);
    assert_eq!(found(&run(&[("a", pytest(&[]))]), None), [""; 0]);
}

#[test]
fn a_log_that_does_not_say_how_it_ended_has_failed_if_it_ends_in_a_complaint_and_is_named_if_in_doubt()
 {
    let run = run(&[
        ("a", "a.c:1:1: error: no tax\n".into()),
        (
            "b",
            "cp: writing 'shop': No space left on device\nmake: *** [all] Error 1\n".into(),
        ),
        ("c", "checked 12 files\nfinished with 0 errors\n".into()),
        ("d", "the bundle is 11 kB over its budget\n".into()),
    ]);
    assert_eq!(
        found(&run, None),
        [
            "a.c:1:1: error: no tax | only in a",
            "cp: writing 'shop': No space left on device | the machine's | only in b"
        ]
    );
    assert!(
        run.problems[0].cause.contains("how they ended: d."),
        "{:?}",
        run.problems
    );
}

#[test]
fn two_compilers_that_stop_at_one_line_have_one_failure() {
    let jobs = [
        (
            "gcc",
            github("/home/ci/src/Cart.c:7:2: error: ‘tax’ undeclared\n", 2),
        ),
        (
            "cl",
            github(
                "D:\\a\\src\\cart.c(7,2): error C2065: 'tax': undeclared identifier\n",
                2,
            ),
        ),
    ];
    assert_eq!(
        found(&run(&jobs), None),
        ["Cart.c:7:2: error: ‘tax’ undeclared | in both jobs"]
    );
}

#[test]
fn a_report_adds_what_the_logs_lack_and_counts_as_no_job() {
    let case = |name| {
        format!(
            r#"<testcase classname="tests.test_cart" name="{name}"><failure message="no"/></testcase>"#
        )
    };
    let report = format!(
        "<testsuite>{}{}</testsuite>",
        case("test_tax"),
        case("test_sum")
    );
    let jobs = [
        ("a", pytest(&["test_tax"])),
        ("b", pytest(&["test_tax"])),
        ("results.xml", report),
    ];
    assert_eq!(
        found(&run(&jobs), None),
        ["test_tax | in both jobs", "tests.test_cart.test_sum"]
    );
}

#[test]
fn a_test_that_passed_on_a_retry_is_flaky_in_each_runners_words() {
    for (output, test) in [
        (
            "tests/test_a.py::test_clock RERUN [ 50%]\ntests/test_a.py::test_clock PASSED [ 50%]\n",
            "test_clock",
        ),
        (
            "[gw0] [ 50%] RERUN tests/test_a.py::test_clock\n",
            "test_clock",
        ),
        ("PASS shop/cart.TestClock (re-run 1) (0.00s)\n", "TestClock"),
        ("   FLAKY 2/3 [   0.012s] shop cart::clock\n", "clock"),
        (
            "[WARNING] Flakes: \n[WARNING] shop.CartTest.clock\n\n",
            "shop.CartTest.clock",
        ),
        (
            "    Start 1: clock\n1/1 Test #1: clock ....***Failed    0.01 sec\n    Start 1: clock\n    Test #1: clock ....   Passed    0.01 sec\n",
            "clock",
        ),
    ] {
        assert_eq!(
            found(&run(&[("a", github(output, 0))]), None),
            [format!("{test} | flaky")]
        );
    }
    let report = r#"<testsuite name="s"><testcase name="clock"><flakyFailure message="late"/></testcase></testsuite>"#;
    assert_eq!(
        found(&run(&[("a.xml", report.into())]), None),
        ["s.clock | flaky"]
    );
}

#[test]
fn a_test_that_failed_every_retry_is_flaky_only_if_it_passed_a_retry_elsewhere() {
    let retry = "tests/test_cart.py::test_tax RERUN [ 50%]\n";
    let failed = github(
        &format!("{retry}FAILED tests/test_cart.py::test_tax - assert 1 == 2\n"),
        1,
    );
    assert_eq!(found(&run(&[("a", failed.clone())]), None), ["test_tax"]);
    let jobs = [("a", failed), ("b", github(retry, 0))];
    assert_eq!(
        found(&run(&jobs), None),
        ["test_tax | flaky | in both jobs"]
    );
}

#[test]
fn a_test_that_passes_later_in_its_log_is_flaky_only_if_that_was_a_retry() {
    let log = |between: &str| {
        let output = format!(
            "FAILED tests/test_a.py::test_tax - assert 1 == 2\n{between}\ntests/test_a.py::test_tax PASSED [100%]\n"
        );
        found(&run(&[("a", github(&output, 1))]), None)
    };
    assert_eq!(log("+ pytest -v --lf"), ["test_tax | flaky"]);
    assert_eq!(log("Attempt 1 failed"), ["test_tax | flaky"]);
    assert_eq!(log("py312: commands[0]> pytest -v"), ["test_tax"]);
}

#[test]
fn attempts_at_a_job_are_one_job_and_what_only_one_of_them_has_is_flaky() {
    let jobs = [
        ("unit-attempt1.log", pytest(&["test_clock", "test_tax"])),
        ("unit-attempt2.log", pytest(&["test_tax"])),
    ];
    assert_eq!(found(&run(&jobs), None), ["test_clock | flaky", "test_tax"]);
}
