//! In each CI system's frame, only the step that failed counts.

use crate::failure::read;

const HARMLESS: &str = "probe.c:1:1: error: no such header";
const CAUSE: &str = "The till is 3 coins short";

/// The excerpts of all the failures.
fn shown(log: &str) -> Vec<String> {
    let log = log.replace("HARMLESS", HARMLESS).replace("CAUSE", CAUSE);
    let lines = read(&log).failures.into_iter().flat_map(|it| it.excerpt);
    lines.map(|line| line.text).collect()
}

const GITHUB: &str = "\
##[group]Run ./probe
\x1b[36;1m./probe\x1b[0m
##[endgroup]
HARMLESS
##[group]Run ./count
\x1b[36;1m./count\x1b[0m
\x1b[36;1mecho 'HARMLESS' >spare\x1b[0m
shell: /usr/bin/bash -e {0}
##[endgroup]
CAUSE
##[error]Process completed with exit code 1.
Post job cleanup.
HARMLESS
";

#[test]
fn github_actions_raw_and_through_its_command_line() {
    assert_eq!(shown(GITHUB), [CAUSE]);
    let columns = |line: &str| format!("test\tUNKNOWN STEP\t2026-03-02T10:00:00.1234567Z {line}\n");
    let viewed: String = GITHUB.replace('\x1b', "^[").lines().map(columns).collect();
    assert_eq!(shown(&viewed), [CAUSE]);
}

#[test]
fn a_scripts_own_group_is_no_step_even_if_its_title_starts_with_run() {
    let log =
        "##[group]Run the count\nCAUSE\n##[endgroup]\n##[error]Process completed with exit code 1.";
    assert_eq!(shown(log), [CAUSE]);
}

#[test]
fn an_action_fails_by_marking_its_message() {
    let log = "HARMLESS\n##[group]Run till/count@v1\nwith:\n  coins: 3\n##[endgroup]\n##[error]CAUSE\nPost job cleanup.\nBye";
    assert_eq!(shown(log), [CAUSE]);
}

#[test]
fn a_step_that_fails_in_silence_is_known_by_its_command() {
    assert_eq!(
        shown(&GITHUB.replace("CAUSE\n", "")),
        ["./count", "Process completed with exit code 1."]
    );
}

#[test]
fn the_errors_of_every_failed_step_are_failures() {
    let steps = ["a.c:1:1: error: no", "b.c:2:1: error: no"].map(|it| GITHUB.replace("CAUSE", it));
    assert_eq!(
        shown(&steps.concat()),
        ["a.c:1:1: error: no", "b.c:2:1: error: no"]
    );
}

#[test]
fn gitlab_with_a_line_that_is_continued() {
    let lines = [
        "00O section_start:1:step_script\r\x1b[0K",
        "01O \x1b[32;1m$ ./probe\x1b[0;m",
        "01O HARMLESS",
        "01O \x1b[32;1m$ ./count\x1b[0;m",
        "01E The till is 3 co",
        "01E+ins short",
        "00O section_start:2:after_script\r\x1b[0K",
        "01O \x1b[32;1m$ ./tidy\x1b[0;m",
        "01O HARMLESS",
        "00O \x1b[31;1mERROR: Job failed: exit code 1",
    ];
    let log = lines.map(|line| format!("2026-03-02T10:00:00.123456Z {line}\n"));
    assert_eq!(shown(&log.concat()), [CAUSE]);
}

#[test]
fn a_jenkins_pipeline_and_a_freestyle_job() {
    let pipeline = "\
[Pipeline] { (Probe)\n[Pipeline] sh\n+ ./probe\nHARMLESS\n[Pipeline] }
[Pipeline] { (Count)\n[Pipeline] sh\n+ ./count\nCAUSE\n[Pipeline] }
[Pipeline] { (Ship)\nStage \"Ship\" skipped due to earlier failure(s)\n[Pipeline] }
[Pipeline] { (Declarative: Post Actions)\nArchiving artifacts\n[Pipeline] End of Pipeline
ERROR: script returned exit code 1\nFinished: FAILURE";
    assert_eq!(shown(pipeline), [CAUSE]);
    let freestyle = "\
[till] $ /bin/sh -xe /tmp/jenkins11.sh\nHARMLESS\n[till] $ /bin/sh -xe /tmp/jenkins12.sh\nCAUSE
Build step 'Execute shell' marked build as failure\nArchiving artifacts\nFinished: FAILURE";
    assert_eq!(shown(freestyle), [CAUSE]);
}

#[test]
fn buildbot() {
    let step = |command, output, code| {
        format!(
            "{command}\n in dir /b/build (timeout 1200 secs)\n environment:\n  ON_ERROR=stop\n using PTY: False\n\
             {output}\nprogram finished with exit code {code}\nelapsedTime=0.5\n"
        )
    };
    let log = step("./probe", HARMLESS, 0) + &step("./count", CAUSE, 1);
    assert_eq!(shown(&log), [CAUSE]);
}

#[test]
fn azure_pipelines() {
    let rule = "=".repeat(78);
    let log = format!(
        "##[section]Starting: Probe\nHARMLESS\n##[section]Finishing: Probe
##[section]Starting: Count\n{rule}\nTask         : Bash\nVersion      : 3.227.0\n{rule}
Generating script.\nScript contents:\n./count || echo 'HARMLESS'
========================== Starting Command Output ===========================
CAUSE\n##[error]Bash exited with code '1'.\n##[section]Finishing: Count"
    );
    assert_eq!(shown(&log), [CAUSE]);
}

#[test]
fn travis_with_a_command_of_one_line_or_of_several() {
    for command in ["./count", "./count \\\n  --all"] {
        let log = format!(
            "travis_time:start:01\r\x1b[0K$ ./probe\nHARMLESS\n\x1b[32;1mThe command \"./probe\" exited with 0.
travis_time:start:02\r\x1b[0K$ ./count\nCAUSE\n\x1b[31;1mThe command \"{command}\" exited with 1.
HARMLESS\nDone. Your build exited with 1."
        );
        assert_eq!(shown(&log), [CAUSE]);
    }
}

#[test]
fn circleci() {
    let log = "\
#!/bin/bash -eo pipefail\n./probe\nHARMLESS\nCircleCI received exit code 0
#!/bin/bash -eo pipefail\n./count\nCAUSE\n\nExited with code exit status 1\nCircleCI received exit code 1";
    assert_eq!(shown(log), [CAUSE]);
}

#[test]
fn taskcluster_with_a_loggers_time_and_level() {
    let log = "\
HARMLESS\n[taskcluster 2026-03-02 10:00:03.120Z] === Task Starting ===
[task 2026-03-02T10:01:00.450Z] 10:01:00     INFO - CAUSE
[taskcluster 2026-03-02 10:02:00.001Z] Unsuccessful task run with exit code: 1 completed in 9 seconds";
    assert_eq!(shown(log), [CAUSE]);
}

#[test]
fn programs_that_write_side_by_side_are_read_apart() {
    for [one, other] in [["till:test: ", "web:build: "], ["till-1  | ", "web-1   | "]] {
        let log = format!("{one}a.c:1:1: error: no\n{other}listening\n{one}  int coins;\n");
        assert_eq!(shown(&log), ["a.c:1:1: error: no", "  int coins;"]);
    }
}

#[test]
fn the_events_of_go_test_are_read_as_their_output() {
    let log = r#"{"Action":"run","Test":"TestA"}
{"Action":"output","Test":"TestA","Output":"    a_test.go:4: got 1\n"}
{"Action":"output","Test":"TestB","Output":"    b_test.go:9: all is well\n"}
{"Action":"output","Test":"TestB","Output":"--- PASS: TestB (0.00s)\n"}
{"Action":"output","Test":"TestA","Output":"--- FAIL: TestA (0.00s)\n"}"#;
    assert_eq!(
        shown(log),
        ["    a_test.go:4: got 1", "--- FAIL: TestA (0.00s)"]
    );
}

#[test]
fn each_failed_step_has_a_failure_even_if_no_reader_knows_its_tool() {
    let log = GITHUB.replace("CAUSE", "a.c:1:1: error: no") + GITHUB;
    assert_eq!(shown(&log), ["a.c:1:1: error: no", CAUSE]);
}

#[test]
fn circleci_echoes_a_script_at_least_until_it_is_complete() {
    for script in [
        "if [ -f till ]; then\n  for it in a b; do echo 'HARMLESS'; done\n\n  ./count\nfi",
        "./count \\\n  --all &&\n  ./ship",
        "if [ -f till ]; then ./count; fi",
    ] {
        let log =
            format!("#!/bin/bash -eo pipefail\n{script}\nCAUSE\nExited with code exit status 1");
        assert_eq!(shown(&log), [CAUSE]);
    }
}

#[test]
fn an_azure_task_that_is_pasted_without_its_header() {
    let log = "====== Starting Command Output ======\nCAUSE\n##[error]Bash exited with code '1'.";
    assert_eq!(shown(log), [CAUSE]);
}

#[test]
fn a_script_that_jenkins_runs_after_the_build_is_no_step() {
    let log = "CAUSE\nPerforming Post build task...\n[till] $ /bin/sh -xe /tmp/jenkins12.sh\nSwept up\nFinished: FAILURE";
    assert_eq!(shown(log), [CAUSE]);
}

#[test]
fn taskcluster_has_not_failed_while_it_tries_again() {
    let log = "\
[taskcluster:error] Error downloading \"till.tar\". Next Attempt in: 900 ms.
[taskcluster 2026-03-02 10:00:03.120Z] === Task Starting ===\nCAUSE
[taskcluster:error] Aborting task...\n[taskcluster:error] Task aborted - max run time exceeded";
    assert_eq!(
        shown(log),
        [
            CAUSE,
            "[taskcluster:error] Task aborted - max run time exceeded"
        ]
    );
}

#[test]
fn a_test_that_fails_with_exit_code_0_counts_only_if_no_step_has_failed() {
    let passed = "\
========= Started count (results: 1, elapsed: 2 secs) =========
not ok 1 - counts the till\nprogram finished with exit code 0
========= Finished count (results: 1, elapsed: 2 secs) =========\n";
    assert_eq!(shown(passed), ["not ok 1 - counts the till"]);
    let failed = format!("{passed}CAUSE\nprogram finished with exit code 1\n");
    assert_eq!(shown(&failed), [CAUSE]);
}
