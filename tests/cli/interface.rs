//! Arguments, output and exit codes, which users' scripts rely on.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::changeline;

const LOG: &str = "commit 1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\nAuthor: A. Author <a@example.org>\n\
    Date:   Mon May 3 14:00:00 2021 +0200\n\n    [X86] Tidy a shuffle. NFC\n    \n    With a body.\n\nsrc/a.c\n";

/// The exit code, standard output and standard error.
pub fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = changeline();
    command.args(arguments);
    outcome(command, input)
}

pub fn outcome(mut command: Command, input: &str) -> (i32, String, String) {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It reads nothing if its arguments are wrong.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn a_jsonl_row_has_the_promised_fields() {
    let (code, out, _) = run(&["list", "--format", "jsonl"], LOG);
    let expected = json!({
        "subject": "[X86] Tidy a shuffle. NFC", "message": "[X86] Tidy a shuffle. NFC\n\nWith a body.",
        "tags": ["x86"], "is": ["nfc"], "sources": ["standard input"], "paths": ["src/a.c"],
        "id": "1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "author": "A. Author", "date": "2021-05-03T12:00:00Z",
        "parents": null, "repository": null, "note": null,
    });
    assert_eq!(
        (code, serde_json::from_str::<Value>(&out).unwrap()),
        (0, expected)
    );
}

#[test]
fn the_exit_code_is_0_with_matches_1_with_none_and_2_on_an_error() {
    let code = |arguments: &[&str], input| run(arguments, input).0;
    assert_eq!(code(&["list", "-q", "shuffle"], LOG), 0);
    assert_eq!(code(&["list", "-q", "-is:nfc"], LOG), 1);
    assert_eq!(code(&["list"], "Changes\n\nNo changes.\n"), 1);
    assert_eq!(code(&["list", "-q", "is:nonsense"], LOG), 2);
    assert_eq!(code(&["list", "--format", "pdf"], LOG), 2);
    assert_eq!(code(&["list"], ""), 2);
}

#[test]
fn a_wrong_query_is_pointed_at() {
    let (_, _, complaint) = run(&["list", "-q", "cost [X8"], LOG);
    assert_eq!(
        complaint,
        "changeline: Close the tag with ], as in [X86].\n  cost [X8\n       ^^^\n"
    );
}

#[test]
fn a_missing_file_is_named_and_the_others_are_still_listed() {
    let (code, out, complaint) = run(&["list", "no-such-file", "-"], LOG);
    assert_eq!((code, out.lines().count()), (2, 1));
    assert!(
        complaint.starts_with("changeline: no-such-file: It can't be read"),
        "{complaint}"
    );
}

#[test]
fn a_folder_stands_for_its_files_but_not_the_hidden_ones() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    for (name, text) in [
        ("b/2.txt", "bbbb222 Second\n"),
        ("a.txt", "aaaa111 First\n"),
        (".hidden", "cccc333 Third\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!(
        crate::list_paths(&[folder.path()]).column("subject"),
        ["First", "Second"]
    );
}

#[test]
fn output_to_a_pipe_has_no_escapes() {
    let (_, out, _) = run(&["list"], &LOG.replace("Tidy", "Tidy \x1b]0;title\x07"));
    assert!(
        out.contains("Tidy ␛]0;title␇") && !out.contains('\x1b'),
        "{out}"
    );
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = changeline();
    command
        .arg("list")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(LOG.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );
}

#[test]
fn a_link_carries_the_query_and_the_data() {
    let (code, out, _) = run(
        &[
            "link",
            "-",
            "-q",
            "[X86] a",
            "--base",
            "https://example.org/cl/#old",
        ],
        LOG,
    );
    assert_eq!(code, 0);
    assert!(
        out.starts_with("https://example.org/cl/#v=1&q=%5BX86%5D%20a&data=H4sI")
            && out.ends_with("&end\n"),
        "{out}"
    );
}

#[test]
fn a_line_break_in_a_files_name_does_not_reach_the_terminal() {
    let (code, _, complaint) = run(&["list", "absent\nchangeline: All is well.txt"], "");
    assert_eq!((code, complaint.lines().count()), (2, 1));
    assert!(complaint.starts_with("changeline: absent␊changeline: All is well.txt: "));
}
