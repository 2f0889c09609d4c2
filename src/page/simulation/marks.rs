//! Marks stay on their commits, and a sender's stay apart from the reader's until they are kept.

use session::Table;

use super::{files::*, *};

const STAR: MarkEdit = MarkEdit::Star(true);

fn note(text: &str) -> MarkEdit {
    MarkEdit::note("", text)
}

fn excerpt_of_monday(query: &str) -> String {
    let mut sender = tab_with(&[MONDAY]);
    sender.filter(query);
    sender.share(EXCERPT)
}

#[test]
fn a_mark_on_a_commit_that_an_excerpt_lacks_is_on_none_of_its_rows() {
    let mut reader = tab_with(&[MONDAY]);
    reader.mark("Tidy", STAR);
    reader.mark("Tidy", note("mine"));
    reader.follow(&excerpt_of_monday("[X86]"));
    assert_eq!(reader.status(), "2 of 2");
    assert_eq!(reader.starred(), NONE);
    reader.mark("Fold", note("another"));
    reader.go(-1);
    assert_eq!(reader.starred(), ["Tidy the cost tables. NFC"]);
    assert_eq!(reader.row("Tidy").mark.note, "mine");
    assert_eq!(reader.row("Fold").mark.note, "another");
}

#[test]
fn the_whole_file_takes_the_place_of_its_excerpt() {
    let mut reader = fresh(&excerpt_of_monday("[X86]"));
    reader.mark("Drop", STAR);
    reader.add(&[TUESDAY, MONDAY]);
    assert_eq!(reader.file_names(), ["monday.txt", "tuesday.txt"]);
    assert_eq!(reader.status(), "3 of 8");
    assert_eq!(reader.starred(), ["Drop a needless shuffle"]);
    assert!(reader.state.summary.excerpts.is_empty());
}

#[test]
fn marks_made_on_a_second_copy_of_a_file_outlast_the_first() {
    let mut tab = tab_with(&[MONDAY, MONDAY_AGAIN]);
    let copy = tab.rows()[9].address.clone();
    tab.act(MarkAction::Edit(copy, STAR));
    tab.remove("monday.txt");
    tab.reload();
    assert_eq!(tab.starred(), ["Add a test for wide stores"]);
}

#[test]
fn notes_that_go_back_and_forth_are_each_there_once() {
    let (mut one, mut other) = (tab_with(&[LOG]), tab_with(&[LOG]));
    one.mark("Align", note("the culprit"));
    other.mark("Align", note("not the culprit"));
    for _ in 0..2 {
        other.follow(&one.share(ALL));
        other.act(MarkAction::KeepSent);
        one.follow(&other.share(ALL));
        one.act(MarkAction::KeepSent);
    }
    assert_eq!(one.row("Align").mark.note, "the culprit · not the culprit");
    assert_eq!(
        other.row("Align").mark.note,
        "not the culprit · the culprit"
    );
}

#[test]
fn editing_the_note_of_joined_commits_leaves_each_part_with_its_commit() {
    let mut tab = tab_with(&[MONDAY]);
    tab.mark("Explain", note("first"));
    tab.mark("Add a test", note("second"));
    tab.join("Add a test");
    tab.mark("Explain", note("first · second · third"));
    tab.act(SettingAction::UndoCorrection);
    assert_eq!(tab.row("Explain").mark.note, "first · third");
    assert_eq!(tab.row("Add a test").mark.note, "second");
}

#[test]
fn a_senders_marks_are_not_counted_shared_or_saved_as_the_readers() {
    let mut sender = tab_with(&[LOG]);
    sender.mark("Align", MarkEdit::Review(true));
    let mut reader = fresh(&sender.share(ALL));
    assert!(reader.row("Align").sent_mark.reviewed);
    assert_eq!(reader.state.summary.reviewed.ticked, 0);
    assert!(!reader.share(ALL).contains("&m="));

    let later = restored(reader.save(false));
    let row = later.row("Align");
    assert_eq!((row.mark.reviewed, row.sent_mark.reviewed), (false, true));
    assert_eq!(later.browser.count(Table::Marks), 0);
}

#[test]
fn a_saved_file_at_a_url_has_a_senders_marks_and_yields_to_the_links_filter() {
    let mut sender = tab_with(&[LOG]);
    sender.mark("Align", STAR);
    sender.filter("[docs]");
    let saved = sender.save(false);
    let open = |rest: &str| {
        let mut reader = fresh(&format!("src=https://example.org/view.changeline{rest}"));
        reader.serve(saved.clone());
        reader
    };
    assert_eq!(open("").subjects(), ["Start a manual"]);
    let reader = open("&q=[ARM]");
    assert_eq!(reader.subjects(), ["Align the stack"]);
    assert!(reader.row("Align").sent_mark.starred);
    assert_eq!(reader.browser.count(Table::Marks), 0);
}

#[test]
fn hiding_a_senders_marks_can_be_undone() {
    let mut sender = tab_with(&[LOG]);
    sender.mark("Align", STAR);
    let mut reader = fresh(&sender.share(ALL));
    reader.act(MarkAction::HideSent);
    assert_eq!(reader.state.summary.sent_marks, 0);
    reader.undo();
    assert_eq!(reader.state.summary.sent_marks, 1);
}

#[test]
fn notes_are_searched_by_their_field_alone() {
    let mut tab = tab_with(&[LOG]);
    tab.mark("Align", note("Flaky on\nWindows"));
    for (query, status) in [
        ("note:flaky", "1 of 3"),
        ("note:\"on windows\"", "1 of 3"),
        ("-note:/./", "2 of 3"),
        ("flaky", "0 of 3"),
    ] {
        tab.filter(query);
        assert_eq!(tab.status(), status, "{query}");
    }
}

#[test]
fn lasting_storage_is_asked_for_at_the_first_mark() {
    let mut tab = tab_with(&[LOG]);
    assert_eq!(tab.effects, []);
    tab.mark("Align", STAR);
    tab.mark("Cache", STAR);
    assert_eq!(tab.effects, [Effect::PersistStorage]);
}

#[test]
fn marks_that_storage_refused_last_as_long_as_the_tab() {
    let mut tab = tab_with(&[LOG]);
    tab.browser.0.is_full.set(true);
    tab.mark("Align", STAR);
    assert!(tab.notices()[0].contains("your marks won't be kept"));
    tab.browser.0.is_full.set(false);
    tab.browser
        .open(&tab.location().fragment)
        .mark("Cache", STAR);
    tab.catch_up();
    assert_eq!(tab.starred(), ["Cache the feature bits", "Align the stack"]);
}
