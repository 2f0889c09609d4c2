//! The labels that backports put around a subject.

use super::subjects::tags;
use crate::message::without_backport;

#[test]
fn a_backports_label_hides_no_tag() {
    for label in [
        "[Backport v2-dev] ",
        "[backport] ",
        "[Backport to the-old-line] ",
        "[Backport release/1.2] ",
        "[backport -> release/3.4.x] ",
        "[1.2] ",
        "[v1.2.x] ",
        "[v2] ",
        "[8.x] [Backport] ",
        "[release/1.2] ",
        "[stable24] ",
        "[support/1.x] ",
        "[cherry-pick] ",
        "[CP] ",
        "(backport) ",
        "(1.2) ",
        "🍒 [1.2] ",
        "Backport: ",
        "backport(1.2): ",
        "chore(backport): ",
        "Backport #12 to 1.2: ",
        "cherry-pick(#12): ",
        "Automated cherry pick of #12: ",
        "release-2.1: ",
        "release/18.x: ",
        "UPSTREAM: ",
        "[3.12] gh-12: ",
    ] {
        let subject = format!("{label}docs(cart): keep it");
        assert!(tags(&subject).ends_with(&["docs", "cart"]), "{label}");
        assert_eq!(
            tags(without_backport(&subject)),
            ["docs", "cart"],
            "{label}"
        );
    }
    assert_eq!(
        tags("[legacy] fix(cart): keep it"),
        ["legacy", "fix", "cart"]
    );
}

#[test]
fn a_backport_that_wraps_its_subject_gives_it_back() {
    for subject in [
        "Backport \"fix: keep it\" to 3.3 LTS",
        "Backport PR #12 on branch v3.9.x (fix: keep it)",
        "Backport of fix: keep it into release/1.2.x",
        "Backport fix: keep it",
        "fix: keep it (backport #12)",
    ] {
        assert_eq!(without_backport(subject), "fix: keep it", "{subject}");
    }
}

#[test]
fn a_component_or_a_sentence_is_no_backports_label() {
    for subject in [
        "cherry-pick: add --empty",
        "release: v7.0.0",
        "[v8] Roll the engine",
        "branch: free the name",
        "Backport strings.Cut",
        "Release the lock in 1.2 mode: it hangs",
        "[1.2]",
    ] {
        assert_eq!(without_backport(subject), subject);
    }
}
