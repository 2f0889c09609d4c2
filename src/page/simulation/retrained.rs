//! Links that were made while an earlier boundary model split the same file in another way.

use model::Place;

use super::{files::MONDAY, *};

/// Follows a link to Monday's file. In `settings`, `SUBJECT` stands for the place of "Drop a needless
/// shuffle", and `BODY` for that of the paragraph below it.
fn follow(settings: &str) -> Tab {
    let mut tab = tab_with(&[MONDAY]);
    let subject = tab.row("Drop").address.place().unwrap();
    let body = Place {
        number: subject.number + 1,
        ..subject
    };
    let settings = settings
        .replace("SUBJECT", &subject.to_string())
        .replace("BODY", &body.to_string());
    let link = tab.share(VIEW_ONLY);
    tab.follow(&link.replace("v=1", &format!("v=1&{settings}")));
    tab
}

#[test]
fn a_mark_on_a_body_that_was_taken_for_a_commit_is_on_the_commit_that_holds_it() {
    let tab = follow("m=BODY:s:why");
    assert_eq!(tab.status(), "5 of 5");
    assert_eq!(tab.row("Drop").sent_mark.note, "why");
}

#[test]
fn corrections_that_the_model_no_longer_needs_change_nothing() {
    let tab = follow("split=SUBJECT&join=BODY&m=SUBJECT:s:why");
    assert_eq!(tab.status(), "5 of 5");
    assert_eq!(tab.row("Drop").sent_mark.note, "why");
}

#[test]
fn corrections_that_differ_from_the_model_still_hold() {
    let tab = follow("join=SUBJECT&split=BODY&m=SUBJECT:s:joined&m=BODY:s:split");
    assert_eq!(tab.row("Tidy").sent_mark.note, "joined");
    assert_eq!(tab.row("It was left over").sent_mark.note, "split");
}
