//! `--failure` and `--baseline` with several logs, a folder and a zip.

use std::{fs, path::Path, process::Output};

use import::run::Packer;

use super::changeline;

const CHANGES: &str =
    "a1b2c3d Look the tax up by land\nb2c3d4e Greet the customer by mail\nc3d4e5f Sort the menu\n";

fn log(failing: &[&str]) -> String {
    let failure =
        |test: &&str| format!("FAILED tests/test_{test}.py::test_{test} - KeyError: '{test}'\n");
    let failures: String = failing.iter().map(failure).collect();
    format!(
        "===== test session starts =====\n{failures}===== {} failed in 0.01s =====\n",
        failing.len()
    )
}

/// A run whose tax test is newly red on Windows, as `red/` and `red.zip`, with its baseline in `earlier/`.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut packer = Packer::default();
    for (path, failing) in [
        ("red/linux.log", &["mail"][..]),
        ("red/windows.log", &["mail", "tax"]),
        ("earlier/linux.log", &["mail"]),
        ("earlier/windows.log", &["mail"]),
    ] {
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), log(failing)).unwrap();
        if path.starts_with("red") {
            packer.start(path).unwrap();
            packer.push(log(failing).as_bytes()).unwrap();
        }
    }
    fs::write(folder.path().join("red.zip"), packer.finish().unwrap()).unwrap();
    fs::write(folder.path().join("changes.txt"), CHANGES).unwrap();
    folder
}

fn suspects(folder: &Path, arguments: &str) -> (Option<i32>, String, String) {
    let mut command = changeline();
    command
        .current_dir(folder)
        .args(["suspects", "changes.txt", "--format", "markdown"]);
    let Output {
        status,
        stdout,
        stderr,
    } = command.args(arguments.split(' ')).output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (status.code(), stdout, stderr)
}

#[test]
fn repeated_logs_a_folder_and_a_zip_give_one_and_the_same_comment() {
    let folder = folder();
    let (code, comment, listed) = suspects(folder.path(), "--failure red.zip --baseline earlier");
    assert_eq!(code, Some(0));
    assert!(
        comment.starts_with("**1 new failure only on Windows**: `tests/test_tax.py::test_tax`\n"),
        "{comment}"
    );
    assert_eq!(
        listed,
        "changeline: There are 2 failures. --only N takes one:\n\
         changeline:   1. tests/test_mail.py::test_mail (already failing, in both jobs)\n\
         changeline:   2. tests/test_tax.py::test_tax (new, only on Windows)\n"
    );
    for arguments in [
        "--failure red --baseline earlier/",
        "--failure red/linux.log --failure red/windows.log --baseline earlier/linux.log --baseline earlier/windows.log",
    ] {
        assert_eq!(suspects(folder.path(), arguments).1, comment);
    }
}

#[test]
fn a_log_that_cannot_be_read_stops_the_ranking_and_is_named() {
    let folder = folder();
    for arguments in [
        "--failure red --failure gone.log",
        "--failure red --baseline gone.log",
    ] {
        let (code, comment, complaint) = suspects(folder.path(), arguments);
        assert_eq!((code, &*comment), (Some(2), ""));
        assert!(
            complaint.starts_with("changeline: gone.log: It can't be read"),
            "{complaint}"
        );
    }
}
