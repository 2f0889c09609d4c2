//! The reader's work, and the fullest copy of each file, are never lost.

use session::Table;

use super::{files::*, *};

const STARRED: &str = "Cache the feature bits";

#[test]
fn a_mark_stays_while_any_kept_file_has_its_commit_even_one_not_opened_since() {
    let mut tab = tab_with(&[LOG]);
    tab.follow("");
    tab.add(&[SHORT_LOG]);
    tab.mark(STARRED, MarkEdit::Star(true));
    tab.mark("delay slot", MarkEdit::Star(true));
    tab.forget("short.txt");
    assert_eq!(tab.toast(), "Forgot short.txt and 1 mark");
    assert_eq!(tab.reopened(&["log.txt"]).starred(), [STARRED]);
    tab.forget("log.txt");
    assert_eq!(tab.browser.count(Table::Marks), 0);
}

#[test]
fn each_of_several_forgets_can_be_undone() {
    let mut tab = tab_with(&[LOG, SHORT_LOG]);
    tab.mark(STARRED, MarkEdit::Star(true));
    tab.forget("log.txt");
    tab.forget("short.txt");
    tab.undo();
    tab.undo();
    assert_eq!(tab.reopened(&["log.txt"]).starred(), [STARRED]);
    assert_eq!(tab.state.kept.len(), 2);
}

#[test]
fn marks_that_outlast_every_file_are_counted_on_the_first_screen() {
    let mut tab = tab_with(&[LOG]);
    tab.forget("log.txt");
    tab.mark(STARRED, MarkEdit::Star(true));
    let later = tab.browser.open("");
    assert_eq!(later.state.kept.len(), 0);
    assert_eq!(later.state.summary.own_marks, 1);
}

#[test]
fn a_saved_file_without_diffs_leaves_the_kept_copy_that_has_them() {
    let mut tab = fresh("");
    for with_diffs in [false, true, false] {
        tab.follow("");
        tab.add_blob("saved", saved(PATCHES, with_diffs));
    }
    assert!(tab.reopened(&["patches.txt"]).state.summary.has_diffs);
}

#[test]
fn the_real_file_takes_the_place_of_a_links_copy_and_not_the_other_way_round() {
    let mut tab = fresh(&tab_with(&[LOG]).share(ALL));
    tab.add(&[LOG]);
    tab.add_blob("saved", saved(LOG, false));
    assert_eq!((tab.file_names(), tab.notices()), (vec!["log.txt"], vec![]));
    for mut tab in [tab.reopened(&["log.txt"]), tab] {
        tab.filter("vendor.example");
        assert_eq!(tab.status(), "1 of 3");
    }
}

#[test]
fn undoing_a_forget_keeps_a_fuller_copy_that_has_come_since() {
    let mut tab = fresh(&tab_with(&[PATCHES]).share(ALL));
    tab.forget("patches.txt");
    tab.browser.open("").add(&[PATCHES]);
    tab.undo();
    assert!(tab.reopened(&["patches.txt"]).state.summary.has_diffs);
}

fn type_note(tab: &mut Tab, text: &str) {
    tab.act(Dialog::note(&tab.row(STARRED)));
    tab.act(OverlayAction::TypeNote(text.into()));
}

#[test]
fn a_typed_note_is_saved_however_its_editor_closes_and_that_can_be_undone() {
    let mut tab = tab_with(&[LOG]);
    tab.filter("[X86]");
    type_note(&mut tab, "first");
    tab.go(-1);
    type_note(&mut tab, "second");
    tab.act(OverlayAction::Close);
    assert_eq!(tab.reopened(&["log.txt"]).row(STARRED).mark.note, "second");
    tab.undo();
    assert_eq!(tab.row(STARRED).mark.note, "first");
}

#[test]
fn a_note_that_is_too_long_can_be_opened_again_after_its_editor_closes() {
    let (mut tab, long) = (tab_with(&[LOG]), "n".repeat(10_001));
    type_note(&mut tab, &long);
    tab.act(OverlayAction::Close);
    assert_eq!(tab.row(STARRED).mark.note, "");
    tab.undo();
    assert!(
        matches!(tab.state.overlays.dialog(), Some(Dialog::Note(draft)) if draft.typed == long)
    );
}

#[test]
fn an_editor_that_was_left_open_keeps_what_another_tab_has_saved() {
    let mut tab = tab_with(&[LOG]);
    type_note(&mut tab, "mine");
    tab.reopened(&["log.txt"])
        .mark(STARRED, MarkEdit::note("", "the other tab's"));
    tab.act(OverlayAction::Close);
    assert_eq!(
        tab.reopened(&["log.txt"]).row(STARRED).mark.note,
        "mine · the other tab's"
    );
}

#[test]
fn after_keep_neither_back_nor_a_reload_shows_the_senders_marks_again() {
    let mut sender = tab_with(&[LOG]);
    sender.mark(STARRED, MarkEdit::Star(true));
    for reloads in [false, true] {
        let mut tab = fresh(&sender.share(ALL));
        tab.filter("[X86]");
        tab.act(MarkAction::KeepSent);
        if reloads {
            tab.reload();
        }
        tab.go(-1);
        assert_eq!(tab.status(), "3 of 3");
        assert_eq!(tab.state.summary.sent_marks, 0);
    }
}

#[test]
fn link_patterns_come_back_with_their_file() {
    let pattern = model::LinkPattern::parse("T-{n}=https://example.org/{n}").unwrap();
    let mut tab = tab_with(&[LOG]);
    tab.act(SettingAction::SetLinkPatterns(vec![pattern.clone()]));
    assert_eq!(
        tab.reopened(&["log.txt"]).state.view.link_patterns,
        [pattern]
    );
}
