//! What is stored matches what the reader did, and nothing is lost unasked.

use std::io::BufRead;

use model::Style;
use protocol::{Blob, Destination};
use session::Table;

use super::{
    browser::{blob, bytes},
    files::*,
    *,
};

/// It takes more than one slice to read, and more than one piece to write.
fn long_log() -> Blob {
    let line = |number: u32| {
        format!(
            "{:07x}f Change {number}{}\n",
            number + 0xa00_0000,
            " of the code".repeat(50)
        )
    };
    blob((0..4000).map(line).collect::<String>())
}

#[test]
fn a_senders_join_is_not_stored_with_the_file() {
    let mut sender = tab_with(&[MONDAY]);
    let plain = sender.share(ALL);
    sender.join("Add a test");
    let mut reader = fresh(&sender.share(ALL));
    assert_eq!(reader.status(), "4 of 4");
    assert_eq!(reader.browser.open(&plain).status(), "5 of 5");
    assert_eq!(reader.reopened(&["monday.txt"]).status(), "5 of 5");
    reader.act(SettingAction::UndoCorrection);
    assert_eq!(reader.status(), "5 of 5");
}

#[test]
fn a_link_leaves_the_readers_own_corrections_alone() {
    let mut reader = tab_with(&[MONDAY]);
    reader.join("Add a test");
    reader.follow(&tab_with(&[MONDAY]).share(ALL));
    assert_eq!(reader.status(), "5 of 5");
    reader.go(-1);
    reader.go(1);
    assert_eq!(reader.reopened(&["monday.txt"]).status(), "4 of 4");
}

#[test]
fn back_and_forward_undo_and_redo_a_correction_in_storage_too() {
    let mut tab = tab_with(&[MONDAY]);
    tab.join("Add a test");
    for (steps, status) in [(0, "4 of 4"), (-1, "5 of 5"), (1, "4 of 4")] {
        tab.go(steps);
        assert_eq!(
            [tab.status(), tab.reopened(&["monday.txt"]).status()],
            [status; 2]
        );
    }
}

#[test]
fn a_removed_files_corrections_leave_the_view_and_come_back_with_it() {
    let mut tab = tab_with(&[MONDAY, LOG]);
    tab.join("Add a test");
    tab.remove("monday.txt");
    assert_eq!(tab.state.view.corrections, []);
    tab.go(-1);
    tab.go(1);
    tab.add(&[MONDAY]);
    assert_eq!(tab.status(), "7 of 7");
    assert_eq!(tab.state.view.corrections.len(), 1);
}

#[test]
fn back_does_not_store_a_forgotten_file_again() {
    let mut tab = tab_with(&[MONDAY]);
    tab.act(PreferenceAction::Flip(Switch::TextInUrl));
    tab.remove("monday.txt");
    tab.forget("monday.txt");
    tab.go(-1);
    tab.reload();
    assert_eq!(tab.status(), "5 of 5");
    assert_eq!(tab.browser.count(Table::Files), 0);
    assert!(tab.browser.0.blobs.borrow().is_empty());
}

#[test]
fn a_reopened_file_has_the_repository_that_it_was_shown_with() {
    const REPOSITORY: &str = "https://example.org/team/project";
    let mut tab = tab_with(&[LOG]);
    tab.act(SettingAction::SetRepository(REPOSITORY.into()));
    tab.add(&[SHORT_LOG]);
    let reader = fresh(&tab.share(ALL));
    for (tab, name) in [(&tab, "log.txt"), (&tab, "short.txt"), (&reader, "log.txt")] {
        assert_eq!(tab.reopened(&[name]).state.view.repository, REPOSITORY);
    }
}

#[test]
fn forgetting_a_file_takes_only_its_own_marks_and_can_be_undone() {
    let mut tab = tab_with(&[LOG]);
    tab.mark("Align", MarkEdit::note("", "only in the log"));
    tab.mark("Cache", MarkEdit::Star(true));
    tab.add(&[SHORT_LOG]);
    let before = tab.browser.0.records.borrow().clone();
    tab.forget("log.txt");
    assert!(tab.row("Align").mark.is_empty());
    assert!(tab.row("Cache").mark.starred);

    assert_eq!(tab.toast(), "Forgot log.txt and 1 mark");
    tab.undo();
    assert_eq!(*tab.browser.0.records.borrow(), before);
    assert_eq!(
        tab.reopened(&["log.txt"]).row("Align").mark.note,
        "only in the log"
    );
}

#[test]
fn the_file_itself_replaces_a_links_copy_of_it_but_never_the_other_way_round() {
    let link = tab_with(&[LOG]).share(ALL);
    let has_emails = |tab: &Tab| {
        let mut later = tab.reopened(&["log.txt"]);
        later.filter("vendor.example");
        later.status() == "1 of 3"
    };
    let reader = fresh(&link);
    assert!(!has_emails(&reader));
    reader.browser.open("").add(&[LOG]);
    reader.browser.open(&link);
    assert!(has_emails(&reader));
}

#[test]
fn share_save_and_export_wait_for_a_load_to_end() {
    let mut tab = fresh("");
    tab.limit_reading(Some(1 << 20));
    tab.add_blob("long.txt", long_log());
    assert!(tab.state.is_loading() && (1..4000).contains(&tab.state.summary.total));
    tab.act(ExportAction::Matches(Style::Text, Destination::File));
    tab.act(Dialog::share(None));
    assert_eq!((tab.offered(), tab.downloaded()), (None, None));

    tab.limit_reading(None);
    let exported = tab.downloaded().unwrap();
    assert_eq!(bytes(&exported).lines().count(), 4000);
    let view_only = tab::fragment(tab.offered().unwrap().last().unwrap());
    assert_eq!(tab.browser.open(&view_only).status(), "4000 of 4000");
    assert_eq!(restored(tab.save(false)).status(), "4000 of 4000");
}

#[test]
fn loading_is_not_over_until_the_file_is_in_storage() {
    let mut tab = fresh("");
    tab.browser.0.is_slow.set(true);
    tab.add(&[LOG]);
    assert_eq!((tab.rows().len(), tab.state.is_loading()), (3, true));
    tab.browser.speed_up();
    tab.catch_up();
    assert_eq!(tab.status(), "3 of 3");
    assert_eq!(tab.browser.count(Table::Files), 1);
}
