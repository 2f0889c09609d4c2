//! What only the whole program shows of the formats.

use serde_json::json;
use testing::fixture;

use crate::{changeline, list_paths};

#[test]
fn a_jobs_reverts_are_paired_in_the_order_of_its_builds() {
    for page in [
        "jenkins-text/job.txt",
        "jenkins-text/job-cards.txt",
        "jenkins-html/job.html",
    ] {
        let rows = list_paths(&[fixture("formats").join(page)]).rows;
        assert_eq!(rows[1]["is"], json!(["revert", "cancelled"]), "{page}");
        assert_eq!(rows[3]["is"], json!(["reverted", "cancelled"]), "{page}");
    }
}

#[test]
fn a_refusal_names_the_option_that_reads_the_file_anyway() {
    let list = |options: &[&str]| {
        let mut command = changeline();
        command
            .arg("list")
            .arg(fixture("formats/refused/readme.md"));
        command.args(options).output().unwrap()
    };
    let refused = list(&[]);
    let notice = String::from_utf8(refused.stderr).unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(
        notice.contains("a README") && notice.contains("--as messages"),
        "{notice}"
    );

    let read = list(&["--as", "messages"]);
    assert!(read.status.success());
    assert!(
        String::from_utf8(read.stdout)
            .unwrap()
            .contains("# Lantern")
    );
}

#[test]
fn an_exported_table_reads_back_as_the_same_commits() {
    let log = fixture("formats/git-log/name-status.txt");
    let table = changeline()
        .args(["list", "--format", "csv"])
        .arg(&log)
        .output()
        .unwrap();
    let keys = ["id", "message", "author", "date", "paths"];
    let again = crate::list(&[table.stdout]);
    assert_eq!(again.notices, "");
    assert_eq!(again.values(&keys), list_paths(&[log]).values(&keys));
}
