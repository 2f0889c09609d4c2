//! Telling a log from a list of changes.

use crate::failure::is_log;

#[test]
fn one_pasted_error_is_a_log() {
    assert!(is_log("src/cart.c:41:7: error: 'tax' undeclared"));
    assert!(is_log(
        "  Shop :: Cart/total.test\n  Shop :: Cart/vat.test\n"
    ));
}

#[test]
fn a_console_is_known_by_its_start_long_before_anything_fails() {
    assert!(is_log(
        "Started by an SCM change\nBuilding remotely on linux-3\n"
    ));
    assert!(is_log(
        "2026-03-02T10:00:00.0000000Z Current runner version: '2.322.0'\n"
    ));
    assert!(is_log("\x1b[0KRunning with gitlab-runner 17.9.0\x1b[0;m\n"));
    assert!(is_log(
        "ninja check\n in dir /jobs/build (timeout 1200 secs)\n"
    ));
    assert!(is_log(
        &"[12/900] Building CXX object lib/cart.cpp.o\n".repeat(20)
    ));
}

#[test]
fn the_output_of_an_unknown_tool_is_known_by_its_sameness_or_by_how_it_ends() {
    assert!(is_log(&"weighing lib/cart.c on the big scale\n".repeat(50)));
    assert!(is_log(
        "./weigh --all\nThe scale is stuck\nFinished: FAILURE\n"
    ));
}

#[test]
fn a_message_that_quotes_an_error_is_not_a_log() {
    assert!(!is_log(
        "Fix the build with GCC\n\nIt said:\n\n  src/cart.c:41:7: error: 'tax' undeclared\n   \
         41 |   return tax;\n      |          ^~~\n\nDeclare it in the header.\n"
    ));
}

#[test]
fn subjects_that_start_like_progress_are_not_a_log() {
    assert!(!is_log(
        "Updating the docs\nChecking for null\nBuilding on Windows\nLinking less\n[2/3] Add a test\nCopying less\n"
    ));
    assert!(!is_log(
        "[X86] Fix an error in lib/cart.c\n[ARM] Fail early\n[docs] Explain retries\n"
    ));
    assert!(!is_log(""));
}
