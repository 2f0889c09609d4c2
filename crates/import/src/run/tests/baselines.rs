//! A run beside an earlier one.

use super::*;

fn lone(log: String) -> Run {
    Run::read(log.as_bytes()).unwrap()
}

#[test]
fn only_what_the_baseline_lacks_is_ranked_and_no_failure_changes_its_number() {
    let (red, earlier) = (
        lone(pytest(&["test_old", "test_tax"])),
        lone(pytest(&["test_old"])),
    );
    assert_eq!(
        found(&red, Some(&earlier)),
        ["test_old | already failing", "test_tax | new"]
    );
    let diagnosis = Diagnosis::of(&red, Some(&earlier));
    assert_eq!(diagnosis.ranked(None), [1]);
    assert_eq!(diagnosis.ranked(Some(0)), [0]);
    assert_eq!(Diagnosis::of(&red, None).ranked(None), [0, 1]);
}

#[test]
fn a_failure_that_has_spread_to_another_job_is_new() {
    let jobs = |linux| run(&[("windows", pytest(&["test_tax"])), ("linux", pytest(linux))]);
    assert_eq!(
        found(&jobs(&["test_tax"]), Some(&jobs(&[]))),
        ["test_tax | new | in both jobs"]
    );
    assert_eq!(
        found(&jobs(&[]), Some(&jobs(&["test_tax"]))),
        ["test_tax | already failing | only on Windows"]
    );
}

#[test]
fn an_old_error_is_known_on_another_line_and_does_not_cover_a_new_one() {
    let earlier = lone(github("/w/1/a.c:7:2: error: 'tax' undeclared\n", 2));
    let red = lone(github(
        "/w/2/a.c:19:2: error: 'tax' undeclared\n/w/2/b.c:7:2: error: 'sum' undeclared\n",
        2,
    ));
    assert_eq!(
        found(&red, Some(&earlier)),
        [
            "a.c:19:2: error: 'tax' undeclared | already failing",
            "b.c:7:2: error: 'sum' undeclared | new"
        ]
    );
}

#[test]
fn an_earlier_run_tells_only_if_it_got_far_enough() {
    let red = lone(pytest(&["test_tax"]));
    for (earlier, told) in [
        (pytest(&["test_tax", "test_sum"]), Told::HadThem),
        (pytest(&["test_sum"]), Told::LackedOne),
        (pytest(&[]), Told::LackedOne),
        (github("a.c:1:1: error: no tax\n", 2), Told::Nothing),
        (
            github("curl: (6) Could not resolve host: files.shop.dev\n", 6),
            Told::Nothing,
        ),
    ] {
        assert_eq!(red.told_by(&lone(earlier.clone())), told, "{earlier}");
    }
}

#[test]
fn another_error_in_an_earlier_run_may_have_hidden_this_one() {
    for [earlier, red] in [
        ["a.c:1:1: error: no tax\n", "b.c:1:1: error: no sum\n"],
        ["the bundle is too large\n", "the licence is missing\n"],
    ] {
        let [earlier, red] = [earlier, red].map(|output| lone(github(output, 2)));
        assert_eq!(red.told_by(&earlier), Told::Nothing);
    }
}

#[test]
fn an_error_that_a_passing_baseline_printed_too_gives_way_to_the_lines_that_it_lacks() {
    let probe = "conftest.c:3:10: fatal error: fastmath.h: No such file or directory\n";
    let earlier = lone(github(&format!("{probe}bundle is 90 kB\n"), 0));
    let red = lone(github(
        &format!("{probe}bundle is 111 kB\nthat is over its budget\n"),
        1,
    ));
    let lines = |baseline| {
        let diagnosis = Diagnosis::of(&red, baseline);
        let first = &diagnosis.failures[diagnosis.ranked(None)[0]].failure;
        Vec::from_iter(first.excerpt.iter().map(|line| line.text.clone()))
    };
    assert_eq!(lines(None)[0], probe.trim_end());
    assert_eq!(lines(Some(&earlier)), ["that is over its budget"]);
}

#[test]
fn what_a_test_prints_when_it_passes_too_is_no_part_of_its_failure() {
    let chatter = "loaded the rates from rates/europe.toml in 12 ms\n";
    let test = |end: &str| format!("[ RUN      ] Cart.Tax\n{chatter}{end}");
    let earlier = lone(github(&test("[       OK ] Cart.Tax (1 ms)\n"), 0));
    let red = lone(github(
        &test("cart_test.cc:9: Failure\nExpected: 12\n[  FAILED  ] Cart.Tax (2 ms)\n"),
        1,
    ));
    let has_chatter = |baseline| {
        let failure = &Diagnosis::of(&red, baseline).failures[0].failure;
        assert!(failure.lines.iter().any(|line| line.text == "Expected: 12"));
        failure
            .lines
            .iter()
            .any(|line| line.text.contains("europe"))
    };
    assert!(has_chatter(None) && !has_chatter(Some(&earlier)));
}

#[test]
fn a_job_keeps_its_failure_if_the_baseline_printed_every_line_of_it() {
    let [earlier, red] = [0, 1].map(|code| lone(github("a.c:1:1: error: no tax\n", code)));
    assert_eq!(
        found(&red, Some(&earlier)),
        ["a.c:1:1: error: no tax | new"]
    );
}

#[test]
fn a_test_is_not_its_namesake_in_another_file() {
    let in_pytest = |file: &str| {
        [
            format!(
                "_____ test_basic _____\nE   assert 1 == 2\ntests/test_{file}.py:3: AssertionError\n"
            ),
            format!("FAILED tests/test_{file}.py::test_basic - assert 1 == 2\n"),
        ]
    };
    let in_node = |file: &str| {
        let failure = format!(
            "✖ test_basic (2.5ms)\n  AssertionError [ERR_ASSERTION]: 1 == 2\n      at TestContext.<anonymous> (/ci/{file}.test.js:1:90)\n\n"
        );
        [failure.clone(), failure]
    };
    for printed in [in_pytest, in_node] {
        let [dates, tax] = ["dates", "tax"].map(printed);
        let red = lone(github(
            &[&*dates[0], &tax[0], &dates[1], &tax[1]].concat(),
            1,
        ));
        let earlier = lone(github(&dates.concat(), 1));
        assert_eq!(
            found(&red, Some(&earlier)),
            ["test_basic | already failing", "test_basic | new"]
        );
    }
}

#[test]
fn a_runner_that_stopped_early_tells_only_of_the_tests_that_it_ran() {
    let red = lone(pytest(&["test_tax"]));
    let failed = "FAILED tests/test_a.py::test_sum - assert 1 == 2\n";
    let stopped = format!("{failed}!!!!! stopping after 1 failures !!!!!\n");
    for (output, told) in [
        (
            "ERROR tests/test_a.py\n!!!!! Interrupted: 1 error during collection !!!!!\n",
            Told::Nothing,
        ),
        (&stopped, Told::Nothing),
        (
            "--- FAIL: TestSum (0.00s)\n    sum_test.go:9: got 1\n",
            Told::Nothing,
        ),
        (
            &format!("tests/test_cart.py::test_tax PASSED [ 9%]\n{stopped}"),
            Told::LackedOne,
        ),
    ] {
        assert_eq!(red.told_by(&lone(github(output, 1))), told, "{output}");
    }
}

#[test]
fn a_test_that_flaked_in_the_baseline_is_flaky_now_only_if_it_has_passed_somewhere() {
    let earlier = lone(github("tests/test_cart.py::test_tax RERUN [ 50%]\n", 0));
    assert_eq!(
        found(&lone(pytest(&["test_tax"])), Some(&earlier)),
        ["test_tax | new"]
    );
    let jobs = run(&[("a", pytest(&["test_tax"])), ("b", pytest(&[]))]);
    assert_eq!(
        found(&jobs, Some(&earlier)),
        ["test_tax | flaky | only in a"]
    );
}
