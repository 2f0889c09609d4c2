//! What counts as a failure, and what doesn't.

use proptest::prelude::*;

use super::{numbered, titles};
use crate::failure::{Tool, is_log, read};

fn paths(log: &str) -> Vec<String> {
    let places = read(log).failures.into_iter().flat_map(|it| it.places);
    places.map(|place| place.path).collect()
}

#[test]
fn a_build_that_passed_has_no_failure() {
    let log = numbered("[{n}/50] Building C object error{n}.c.o", 50) + "Finished: SUCCESS\n";
    assert_eq!(titles(&log), [""; 0]);
    assert_eq!(titles(""), [""; 0]);
}

#[test]
fn warnings_count_only_when_there_is_no_error() {
    let warning = "a.c:1:2: warning: unused\n";
    assert_eq!(titles(warning), ["a.c:1:2: warning: unused"]);
    assert_eq!(paths(&format!("{warning}b.c:3:4: error: no\n")), ["b.c"]);
}

#[test]
fn a_new_kind_of_warning_stands_out_from_those_that_the_build_always_prints() {
    let habit = numbered("unit{n}.c:1:2: warning: unused variable 'spare'", 40);
    let log = format!("{habit}cart.c:7:1: warning: division by zero\n{habit}");
    assert_eq!(paths(&log), ["cart.c"]);
}

#[test]
fn an_error_in_a_header_is_one_failure_however_many_files_include_it() {
    let log = numbered(
        "In file included from u{n}.c:1:\na.h:5:1: error: no\n[{n}/9] Next",
        9,
    );
    assert_eq!(titles(&log), ["a.h:5:1: error: no"]);
}

#[test]
fn an_error_goes_on_after_another_jobs_progress() {
    let log = "a.c:5:1: error: no\n[2/9] Building C object b.c.o\nc.h:2:1: note: declared here\n";
    assert_eq!(paths(log), ["a.c", "c.h"]);
}

#[test]
fn a_message_that_was_wrapped_keeps_its_place() {
    let failures =
        read("e:\\src\\tests\\cart.cpp(108)\n: error C3861: 'tax': not found\n").failures;
    let place = &failures[0].places[0];
    assert_eq!(
        (&*place.path, place.line),
        ("src/tests/cart.cpp", Some(108))
    );
}

#[test]
fn unknown_output_falls_back_on_the_lines_that_are_not_routine() {
    let noise = numbered("weighing crate{n}.box on scale {n}", 200);
    let failures = read(&format!(
        "{noise}The scale in scales/big.toml is stuck\n{noise}"
    ))
    .failures;
    assert_eq!(failures.len(), 1);
    assert_eq!(failures[0].tool, Tool::Unknown);
    assert_eq!(failures[0].lines.len(), 1);
    assert_eq!(failures[0].lines[0].number, 201);
    assert_eq!(failures[0].places[0].path, "scales/big.toml");
}

#[test]
fn past_a_hundred_failures_the_rest_are_counted() {
    let log = read(&numbered("unit{n}.c:1:1: error: no", 130));
    assert_eq!((log.failures.len(), log.left_out), (100, 30));
}

#[test]
fn an_endless_line_is_cut_and_the_next_is_read() {
    let log = read(&("é".repeat(100_000) + "\na.c:1:1: error: no"));
    assert_eq!(log.line_count, 2);
    assert_eq!(log.failures[0].lines[0].number, 2);
}

const PIECES: &str = "(\n|\r| |é|‘|:|1|\\(|\\)|\"|/|\\\\|\\.c|a|\x1b|\\[|\\]|error: |note: |#0 0x1 |FAIL: | :: \
    |\\[ RUN      \\] |\\[       OK \\] |--> |File \"|, line |<testcase name='|'>|<failure>|&|;|C:)*";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_place_is_on_a_line_of_its_failure(start in "(<testsuite>)?", rest in PIECES) {
        let text = start + &rest;
        is_log(&text);
        for failure in read(&text).failures {
            for place in &failure.places {
                prop_assert!(failure.lines.iter().any(|line| line.number == place.log_line));
            }
        }
    }
}

#[test]
fn a_status_of_mozillas_harnesses_is_read_behind_a_name_or_a_count() {
    for line in [
        "REFTEST TEST-UNEXPECTED-FAIL | till/sum.html | the pictures differ",
        "41 INFO TEST-UNEXPECTED-FAIL | till/sum.html | too slow",
        "PROCESS-CRASH | till/sum.html | application crashed",
        "PROCESS-CRASH | application crashed [@ Till::Sum] | till/sum.html",
    ] {
        let log = format!("40 INFO TEST-PASS | till/a.js:3: error is thrown\n{line}\n");
        let failures = crate::failure::read(&log).failures;
        let tests: Vec<_> = failures.into_iter().map(|it| it.tests).collect();
        assert_eq!(tests, [["till/sum.html"]], "{line}");
    }
}

#[test]
fn a_traceback_that_is_only_named_in_a_setting_is_no_error() {
    let log = "watching for ['Traceback (most recent call last)']\na.c:1:1: error: no\n";
    assert_eq!(super::titles(log), ["a.c:1:1: error: no"]);
}
