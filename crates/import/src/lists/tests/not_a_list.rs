//! Text that is no list of changes, and messages that only quote such text.

use super::*;

const OTHERS: [(&str, &str); 10] = [
    (
        "name: Test\n\non:\n  push:\n    branches: [main]\njobs:\n  test:\n    runs-on: linux\n",
        "settings",
    ),
    (
        "Copyright 2026 Build team\n\nIt comes with NO WARRANTY.\n",
        "a licence",
    ),
    (
        "import os\n\ndef size(path):\n    if not path:\n        return 0\n    return os.stat(path).st_size\n",
        "source code",
    ),
    ("#!/bin/sh\nset -e\nmake all\n", "source code"),
    (
        "#pragma once\nint size(const char *path);\nvoid reset(void);\n",
        "source code",
    ),
    (
        "# Limits\n[cache]\nsize = 12\nfolder = \"/var/cache\"\n",
        "settings",
    ),
    ("PORT=8080\nHOST=example.org\n", "settings"),
    (
        "Lantern\n=======\n\nIt compiles.\n\nBuilding\n--------\n\nRun make.\n",
        "a README",
    ),
    ("<project>\n  <name>lantern</name>\n</project>\n", "XML"),
    (
        "12:00:01 INFO Starting\n12:00:02 WARN The cache is cold\n12:00:09 INFO Done\n",
        "the log of",
    ),
];

#[test]
fn other_text_is_refused_by_name_and_can_be_read_anyway() {
    for (text, name) in OTHERS {
        let problem = try_read(text).unwrap_err();
        assert!(
            problem.cause.contains(name) && problem.way_out == Some(model::WayOut::ReadAnyway),
            "{text}: {problem:?}"
        );

        let words = read_as(ReadAs::DetectedOrMessages, text)
            .messages()
            .join(" ");
        assert!(
            words.split_whitespace().eq(text.split_whitespace()),
            "{text}"
        );
    }
}

#[test]
fn a_known_format_is_read_as_messages_only_on_request() {
    for (way, format) in [
        (ReadAs::DetectedOrMessages, "git log"),
        (ReadAs::Messages, "Bare messages"),
    ] {
        assert_eq!(read_as(way, "1a2b3c4 Fix the build\n").format, format);
    }
}

#[test]
fn a_message_may_quote_any_of_it() {
    for (text, _) in OTHERS {
        let file = read(format!(
            "Explain the cache\n\nIt is set up like this:\n\n{text}\nAdd a test for it\n"
        ));
        assert_eq!(file.format, "Bare messages", "{text}");
    }
}

#[test]
fn a_subject_may_have_the_tag_that_jenkins_pipelines_print() {
    assert_eq!(
        read("[Pipeline] Add a stage\n\nIt runs the linter.\n").format,
        "Bare messages"
    );
    assert_eq!(
        read("[Pipeline] Add a stage\n[Pipeline] Drop a stage\n")
            .messages()
            .len(),
        2
    );
    assert_refused(
        "[Pipeline] Start of Pipeline\n[Pipeline] node\n",
        "the log of",
    );
}

#[test]
fn subjects_with_scopes_are_no_function_calls() {
    let file = read(
        "fix(cache): drop old entries (#12)\n\nchore(deps): update the linter (#13)\n\ndocs(cli): explain it (#14)\n",
    );
    assert_eq!(file.format, "Bare messages");
}

#[test]
fn times_that_git_prints_make_no_log() {
    let file = read("2026-06-01T10:00:00Z Fix the build\n2026-06-01T11:00:00Z Add a test\n");
    assert_eq!(file.messages(), ["Fix the build", "Add a test"]);
}
