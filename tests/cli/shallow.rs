//! A shallow clone, in which git shows the oldest commit as adding every file.

use serde_json::Value;

use crate::{checkout::Checkout, interface::outcome};

const LOG: &str = "src/parse.c:1:1: error: unknown type name 'int'\n";

/// The clone is in `shallow/`, and has two commits that change only documents.
fn with_shallow_clone() -> Checkout {
    let checkout = Checkout::new();
    for message in ["Add a README", "Reword the README"] {
        checkout.write("README", message);
        checkout.git(&["add", "."]);
        checkout.git(&["commit", "--quiet", "--message", message]);
    }
    checkout.git(&[
        "clone",
        "--quiet",
        "--depth=2",
        "--no-local",
        ".",
        "shallow",
    ]);
    checkout.write("make.log", LOG);
    checkout
}

fn best_score(rows: &str) -> f64 {
    let first: Value = serde_json::from_str(rows.lines().next().unwrap()).unwrap();
    first["score"].as_f64().unwrap()
}

#[test]
fn the_oldest_commit_of_a_range_has_no_known_changes_and_is_not_blamed() {
    let checkout = with_shallow_clone();
    let run = |arguments: &[&str]| {
        let mut command = checkout.changeline(arguments);
        command.current_dir(checkout.path().join("shallow"));
        outcome(command, "")
    };
    let arguments = ["suspects", "HEAD", "--failure", "../make.log"];
    let suspects = |format| run(&[&arguments[..], &["--format", format]].concat());
    let (_, rows, notice) = suspects("jsonl");
    assert!(
        best_score(&rows) < 0.25 && !rows.contains("parse.c"),
        "{rows}"
    );
    assert!(notice.contains("the clone is shallow"), "{notice}");
    assert!(rows.contains(r#""parents":null"#), "{rows}");
    let (_, report, _) = suspects("markdown");
    assert!(report.contains("the clone is shallow"), "{report}");
    assert!(
        !report.contains("None changes") && !report.contains("-p GOOD..BAD"),
        "{report}"
    );
    assert_eq!(run(&["list", "HEAD~1..HEAD"]).2, "");
}

#[test]
fn nor_is_it_blamed_in_a_log_that_does_not_mark_it() {
    let checkout = with_shallow_clone();
    checkout.git(&[
        "-C",
        "shallow",
        "log",
        "-p",
        "--no-decorate",
        "--output=../changes.txt",
    ]);
    let arguments = ["suspects", "changes.txt", "--failure", "make.log"];
    let (_, rows, _) = checkout.run(&[&arguments[..], &["--format", "jsonl"]].concat());
    assert!(best_score(&rows) < 0.25);
    let (_, report, _) = checkout.run(&arguments);
    assert!(report.contains("One commit seems to add every file"));
}
