//! What the page does with a file that isn't simply a list of changes.

use protocol::Job;

use super::{files::*, *};

const README: File = (
    "README.md",
    include_str!("../../../tests/fixtures/formats/refused/readme.md"),
);
const SETTINGS: File = (
    "server.yml",
    include_str!("../../../tests/fixtures/formats/refused/settings.txt"),
);
const MAIL: File = (
    "mail.txt",
    include_str!("../../../tests/fixtures/formats/build-mail/jenkins.txt"),
);

#[test]
fn a_refused_file_can_be_read_anyway_and_stays_so_after_a_reload() {
    let mut tab = tab_with(&[README, SETTINGS]);
    assert_eq!((tab.file_names().len(), tab.notices().len()), (0, 2));

    tab.act(FileAction::load(Job::ReadAnyway("README.md".into())));
    let subjects = tab.subjects();
    assert_eq!(subjects[0], "# Lantern");
    let notices = tab.notices().join("\n");
    assert!(
        notices.contains("settings") && !notices.contains("a README"),
        "{notices}"
    );

    tab.reload();
    assert_eq!(tab.subjects(), subjects);
    assert_eq!(fresh(&tab.share(ALL)).subjects(), subjects);
}

#[test]
fn a_refusal_loses_nothing_that_is_loaded() {
    let mut tab = tab_with(&[LOG]);
    tab.add(&[README]);
    assert_eq!(tab.file_names(), ["log.txt"]);
    tab.act(FileAction::load(Job::ReadAnyway("README.md".into())));
    assert_eq!(tab.file_names(), ["log.txt", "README.md"]);
    tab.go(-1);
    assert_eq!(tab.file_names(), ["log.txt"]);
}

#[test]
fn a_mail_brings_its_commits_and_its_failure() {
    let mut tab = tab_with(&[MAIL]);
    for _ in 0..2 {
        assert_eq!(tab.status(), "5 of 5");
        assert!(tab.rows()[0].suspect.is_some());
        assert!(tab.subjects()[0].starts_with("Keep the frame pointer"));
        tab.reload();
    }
}
