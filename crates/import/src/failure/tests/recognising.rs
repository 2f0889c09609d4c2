//! Telling a log from a list of changes.

use crate::failure::{Seems, is_log, seems};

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
fn what_is_pasted_from_any_tool_is_a_log() {
    for text in [
        "npm ERR! code ERESOLVE\nnpm ERR! Could not resolve the tree, so nothing was installed\n",
        "docker: Error response from daemon: no such image.\nSee 'docker run --help'.\n",
        "Step 3/9 : RUN make\n ---> Running in 1a2b3c4d5e6f\nThe command returned a non-zero code: 2\n",
        "1a2b3c4d5e6f: Pulling fs layer\nERROR: failed to solve: shop:2: not found\n",
        "web-1  | Listening\nweb-1  | TypeError: rate is undefined\nweb-1 exited with code 1\n",
        "Weighing the carts\n  cart one (12 ms)\n  cart two (3 ms)\n2 passed, 1 failed\n",
        "Your tests ran.\nThe command \"make check\" exited with 2.\nDone. Your build exited with 1.\n",
    ] {
        assert!(is_log(text), "{text}");
    }
}

#[test]
fn advice_and_the_names_of_tests_describe_no_changes() {
    for text in [
        "warning: use of an old name\nhint: remove this line\n --> src/cart.rs:4:1\n",
        "PASS tests/cart.test.js\nPASS tests/tax.test.js\nFAIL tests/fee.test.js\n",
        "cart.py:3:1: Remove the unused import\ntax.py:9:1: Add a docstring\n",
    ] {
        assert!(is_log(text), "{text}");
    }
}

#[test]
fn a_bare_complaint_or_a_log_under_a_title_could_be_either() {
    for text in [
        "Cannot connect to the daemon. Is it running?",
        "Could not find the package in any of the sources.\nRun the installer to fetch what is missing.\n",
        "Release build\n\nStarted by user A. Author\n+ make\nFinished: FAILURE\n",
        "denied: access to the resource is not allowed\n",
        "Nightly run\n\ncart.c:4:1: error: no tax\ncart.c:9:1: error: no fee\n",
    ] {
        assert_eq!(seems(text), Seems::Either, "{text}");
    }
}

#[test]
fn a_message_may_quote_many_lines_of_a_log() {
    let errors = "src/cart.c:41:7: error: 'tax' undeclared\n".repeat(80);
    for text in [
        format!("Fix the build with GCC\n\n{errors}"),
        format!("cart: declare the tax\n\n{errors}"),
        "The tax was never declared in any header\n\nGCC has now begun to notice that:\n\n  \
         src/cart.c:41:7: error: 'tax' undeclared\n"
            .into(),
    ] {
        assert_eq!(seems(&text), Seems::NoLog, "{text}");
    }
}

#[test]
fn subjects_are_no_log_even_if_they_look_like_progress_or_errors() {
    for text in [
        "Updating the docs\nChecking for null\nBuilding on Windows\nLinking less\n[2/3] Add a test\nCopying less\n",
        "[X86] Fix an error in lib/cart.c\n[ARM] Fail early\n[docs] Explain retries\n",
        "1a2b3c4 cart.c:41: error: no tax\n2b3c4d5 ERROR is now a level\n",
        "\x1b[33m1a2b3c4\x1b[m Quieter tests\n\x1b[33m2b3c4d5\x1b[m Faster carts\n",
        &"Bump shop from 1.2.3 to 1.2.4\n".repeat(50),
        "",
    ] {
        assert_eq!(seems(text), Seems::NoLog, "{text}");
    }
}

#[test]
fn subjects_in_other_languages_are_no_log() {
    for text in [
        "Die Steuer wird jetzt richtig gerundet\nTippfehler\nNeue Tests für den leeren Warenkorb\n",
        "修复购物车的税率\n更新文档\n",
        "Исправлен расчёт налога\nНовые тесты\n",
    ] {
        assert_eq!(seems(&text.repeat(12)), Seems::NoLog, "{text}");
    }
}

#[test]
fn a_run_of_releases_is_not_taken_for_a_log() {
    assert!(!is_log(&"Shop 2.30.7\nShop 2.31.6\n".repeat(10)));
}

#[test]
fn a_change_that_failed_or_is_needed_is_no_subject() {
    for text in [
        "go: updates to go.mod needed",
        "go: updates to go.mod needed; to update it:\n\tgo mod tidy\n",
        "go: shop.example/cart@v1.2.0: missing go.sum entry\n",
    ] {
        assert!(is_log(text), "{text}");
    }
    assert_eq!(seems("Merge failed: the trees differ"), Seems::Either);
    for text in [
        "go: bump the toolchain",
        "go: updates to the parser",
        "go: update go.mod as needed",
        "Remove failed jobs from the queue",
    ] {
        assert_eq!(seems(text), Seems::NoLog, "{text}");
    }
}

#[test]
fn a_step_of_circleci_is_a_log_though_it_starts_as_a_script() {
    assert!(is_log(
        "#!/bin/bash -eo pipefail\n./weigh\nThe scale is stuck\n\nExited with code exit status 1\n"
    ));
}
