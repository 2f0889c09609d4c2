//! Which of a step's complaints are its failures.

use super::{numbered, titles};
use crate::failure::read;

/// Lines that are neither noise nor routine, so that the scorer has to choose.
fn chatter(count: u8) -> String {
    let word = |number: u8| [b'a' + number / 26, b'a' + number % 26].map(char::from);
    (0..count)
        .map(|it| format!("{} is warming up\n", String::from_iter(word(it))))
        .collect()
}

#[test]
fn an_unknown_tools_complaint_is_found_far_above_the_end() {
    let log = format!(
        "{}FAILED rule 7: till.cfg:12 names no drawer\n{}",
        chatter(90),
        chatter(40)
    );
    assert_eq!(
        titles(&log)[0],
        "FAILED rule 7: till.cfg:12 names no drawer"
    );
}

#[test]
fn a_failing_test_comes_before_an_earlier_probe_which_stays_a_failure() {
    let test = "--- FAIL: TestChange (0.00s)\n    change_test.go:14: got 30, want 20\nFAIL\n";
    let log = format!(
        "ld: cannot find -lcoins\n+ make check\n{}{test}",
        chatter(200)
    );
    assert_eq!(titles(&log), ["TestChange", "ld: cannot find -lcoins"]);
}

#[test]
fn a_test_that_passed_on_its_retry_is_no_failure() {
    let surefire = "\
[ERROR] till.ClockTest.ticks -- Time elapsed: 0.2 s <<< FAILURE!\njava.lang.AssertionError: late
[ERROR] till.CoinTest.adds -- Time elapsed: 0.1 s <<< FAILURE!\njava.lang.AssertionError: short
[WARNING] Flakes:\n[WARNING] till.ClockTest.ticks\n[ERROR]   Run 1: ClockTest.ticks:9 late";
    assert_eq!(titles(surefire), ["till.CoinTest.adds"]);
    let ctest = "\
1/2 Test #1: clock ....***Failed    0.1 sec\n    Start 1: clock\n    Test #1: clock ....   Passed    0.1 sec
2/2 Test #2: coins ....***Failed    0.1 sec";
    assert_eq!(titles(ctest), ["coins"]);
    let playwright = "\
  1) [webkit] › clock.spec.ts:3:1 › ticks ───\n    Error: late\n  2) [webkit] › coin.spec.ts:5:1 › adds ───\n    Error: short
  1 flaky\n    [webkit] › clock.spec.ts:3:1 › ticks ───\n  4 passed (2.1s)";
    assert_eq!(titles(playwright), ["coin.spec.ts:5:1 › adds"]);
}

#[test]
fn a_test_that_failed_after_it_passed_is_a_failure() {
    let log = "\
1/2 Test #1: coins ....***Failed    0.1 sec\n2/2 Test #2: clock ....   Passed    0.1 sec
2/2 Test #2: clock ....***Failed    0.1 sec";
    assert_eq!(titles(log), ["coins", "clock"]);
}

#[test]
fn many_tests_that_fail_alike_each_keep_their_values() {
    let log = numbered("  ● adds {n}\n\n    Expected: {n}\n    Received: 0\n", 80);
    let failures = read(&log).failures;
    assert_eq!(failures.len(), 80);
    assert_eq!(failures[79].lines[2].text, "    Expected: 79");
}

#[test]
fn tests_that_are_all_named_first_still_get_their_output() {
    let names = numbered("till.py::test_{n} FAILED", 150);
    let log = read(&(names + &numbered("___ test_{n} ___\nE   assert {n} == -1", 150)));
    assert_eq!((log.failures.len(), log.left_out), (100, 50));
    assert_eq!(log.failures[99].lines[2].text, "E   assert 99 == -1");
}

#[test]
fn a_go_test_that_never_ends_is_named_with_its_panic() {
    let log = "=== RUN   TestWait\n    wait_test.go:8: waiting\npanic: test timed out after 1s\n";
    let failure = &read(log).failures[0];
    assert_eq!((&*failure.title, failure.lines.len()), ("TestWait", 3));
}

#[test]
fn the_shell_and_formatters_say_what_failed() {
    let lines = [
        "run.sh: line 2: 311 Killed  ./count",
        "sh: 1: count: not found",
        "would reformat till/change.py",
        "till.py:3:1: F401 'os' imported but unused",
    ];
    for line in lines {
        assert_eq!(titles(&format!("{}{line}\n", chatter(90))), [line]);
    }
}

#[test]
fn a_gradle_task_is_one_failure_with_its_reason() {
    let log = "> Task :till:check FAILED\n> Task :web:jar\nFAILURE: Build failed\nExecution failed for task ':till:check'.\n> Two files are unformatted";
    let failures = read(log).failures;
    assert_eq!((failures.len(), failures[0].lines.len()), (1, 3));
}

#[test]
fn a_complaint_that_ends_a_short_step_comes_before_an_earlier_probe() {
    let progress = numbered("checking for coin{n}... yes", 40);
    let cause = "ERROR: till.sym:4: refund is exported but missing";
    let log = format!("ld: cannot find -lcoins\n{progress}{cause}\nFinished: FAILURE");
    assert_eq!(titles(&log)[0], cause);
}

#[test]
fn a_listed_tests_bare_name_heads_its_output() {
    let log = "  ✘ [fail]: till › opens\n  ✘ [fail]: till › counts\n\n  till › opens\n  - 1\n  + 2\n\n  till › counts\n  › file://test/till.js:9:4";
    let failures = read(log).failures;
    assert_eq!(titles(log), ["till › opens", "till › counts"]);
    assert!(failures[0].lines.iter().any(|line| line.text == "  + 2"));
    assert_eq!(failures[1].places[0].line, Some(9));
}

#[test]
fn junits_console_gives_a_test_with_its_frames_and_without_the_counts() {
    let log = "\
  JUnit Jupiter:TillTest:givesChange()
    => org.opentest4j.AssertionFailedError: expected: <30> but was: <70>
       org.example.TillTest.givesChange(TillTest.java:17)
[         0 containers aborted    ]";
    let failure = &read(log).failures[0];
    assert_eq!(failure.tests, ["TillTest:givesChange()"]);
    assert_eq!(failure.places[0].path, "org/example/TillTest.java");
    assert_eq!(failure.lines.len(), 3);
}
