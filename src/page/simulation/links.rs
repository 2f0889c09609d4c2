//! A link shows its receiver what its sender saw, and isn't lost if it can't be opened at once.

use super::{browser::blob, files::*, tab::fragment, *};
use crate::share::Candidate;

/// Its rows depend on both the names and the order of its files.
fn two_file_sender() -> Tab {
    let mut sender = tab_with(&[MONDAY, LOG]);
    sender.filter("file:log.txt OR row:1..2");
    assert_eq!(sender.status(), "5 of 8");
    sender
}

#[test]
fn share_warns_of_a_filter_on_email_addresses_and_its_excerpt_has_the_same_rows() {
    let mut sender = tab_with(&[LOG]);
    sender.filter("vendor.example");
    let difference = sender.candidate(ALL, false).difference.unwrap();
    assert!(difference.ends_with("0, where you see 1."));
    assert_eq!(
        fresh(&sender.share(EXCERPT)).subjects(),
        ["Cache the feature bits"]
    );
    sender.filter("C. Author");
    assert_eq!(sender.candidate(ALL, false).difference, None);
}

#[test]
fn a_half_typed_filter_shows_the_receiver_the_same_rows() {
    for half in ["[ARM] \"sta", "[ARM] /(/", "[ARM] after:202"] {
        let mut sender = tab_with(&[LOG]);
        for text in ["[ARM]", half] {
            sender.act(FilterAction::Type(text.into(), None));
        }
        sender.reload();
        assert_eq!(sender.subjects(), ["Align the stack"], "{half}");
        for link in [sender.share(ALL), sender.share(EXCERPT)] {
            assert_eq!(fresh(&link).subjects(), ["Align the stack"], "{half}");
        }
    }
}

#[test]
fn share_warns_of_a_filter_on_marks_that_are_left_out() {
    let mut sender = tab_with(&[LOG]);
    sender.mark("Align", MarkEdit::note("", "flaky"));
    sender.mark("Align", MarkEdit::Star(true));
    for query in ["is:starred", "note:flaky"] {
        sender.filter(query);
        let warns =
            |all: Vec<Candidate>| Vec::from_iter(all.iter().map(|it| it.difference.is_some()));
        assert_eq!(warns(sender.candidates(false)), [true, false, true]);
        assert_eq!(warns(sender.candidates(true)), [false; 3]);
        for link in [
            sender.share(ALL),
            fragment(&sender.candidate(EXCERPT, false)),
        ] {
            assert_eq!(fresh(&link).subjects(), ["Align the stack"]);
        }
    }
}

#[test]
fn a_view_only_link_takes_its_files_renamed_and_in_any_order() {
    let mut sender = two_file_sender();
    let mut reader = fresh(&sender.share(VIEW_ONLY));
    reader.add(&[("first.txt", LOG.1)]);
    reader.add(&[("log.txt", MONDAY.1)]);
    assert_eq!(reader.subjects(), sender.subjects());
    assert_eq!(reader.notices(), NONE);
    assert_eq!(reader.file_names(), sender.file_names());
    assert_eq!(reader.state.opening, Opening::Idle);
}

#[test]
fn a_view_only_link_keeps_its_view_when_its_files_come_in_a_saved_file() {
    let mut saver = tab_with(&[LOG, TUESDAY, MONDAY]);
    saver.filter("[docs]");
    let mut sender = two_file_sender();
    let mut reader = fresh(&sender.share(VIEW_ONLY));
    reader.add_blob("saved", saver.save(false));
    assert_eq!(reader.subjects(), sender.subjects());
    assert_eq!(
        reader.notices(),
        ["tuesday.txt: It is in the saved file but not in the link, so it was left out."]
    );
}

#[test]
fn with_one_of_two_files_kept_a_view_only_link_asks_for_the_other() {
    let mut sender = two_file_sender();
    let link = sender.share(VIEW_ONLY);
    let mut reader = tab_with(&[LOG]).browser.open(&link);
    reader.reload();
    let Opening::Missing(missing) = &reader.state.opening else {
        panic!("nothing is asked for");
    };
    assert_eq!(missing.files.len(), 1);
    assert_eq!(missing.files[0].name, "monday.txt");
    assert_eq!(reader.notices(), NONE);
    assert_eq!(reader.location().fragment, link);
    reader.add(&[MONDAY]);
    assert_eq!(reader.subjects(), sender.subjects());
}

#[test]
fn a_different_file_is_used_with_a_warning() {
    let mut reader = fresh(&tab_with(&[MONDAY]).share(VIEW_ONLY));
    reader.add(&[TUESDAY]);
    assert!(
        reader.notices()[0]
            .starts_with("tuesday.txt: This is a different file from the monday.txt")
    );
    assert_eq!(reader.status(), "3 of 3");
    assert_eq!(reader.state.opening, Opening::Idle);
}

#[test]
fn an_excerpt_counts_a_commit_that_is_in_two_files_once() {
    let mut sender = tab_with(&[LOG, SHORT_LOG]);
    sender.filter("[X86]");
    let reader = fresh(&sender.share(EXCERPT));
    assert_eq!(reader.state.summary.excerpts[0].1, 1);
}

#[test]
fn a_declined_link_stays_in_the_url_and_leaves_no_filter_behind() {
    const LINK: &str = "src=https://ci.example.org/log.txt&q=[ARM]";
    let mut tab = fresh(LINK);
    tab.act(LinkAction::GoWithout);
    assert_eq!(tab.state.opening, Opening::Stopped(Stop::Cancelled));
    assert_eq!(tab.location().fragment, LINK);
    tab.add(&[MONDAY]);
    assert_eq!(tab.status(), "5 of 5");

    tab.go(-1);
    tab.act(LinkAction::ApproveHost("ci.example.org".into()));
    tab.act(WorkerAction::Cancel);
    assert_eq!(tab.location().fragment, LINK);
    assert_eq!(tab.state.view.query, "");
    tab.act(LinkAction::Retry);
    tab.act(LinkAction::ApproveHost("ci.example.org".into()));
    tab.serve(blob(LOG.1));
    assert_eq!(tab.subjects(), ["Align the stack"]);
}

#[test]
fn cancelling_the_reopening_of_kept_files_keeps_the_link() {
    let mut sender = two_file_sender();
    let link = sender.share(VIEW_ONLY);
    let mut tab = sender.browser.open("");
    tab.limit_reading(Some(0));
    tab.follow(&link);
    tab.act(WorkerAction::Cancel);
    tab.limit_reading(None);
    assert_eq!(tab.status(), "0 of 0");
    assert_eq!(tab.location().fragment, link);
    assert_eq!(tab.state.view.query, "");
    tab.act(LinkAction::Retry);
    assert_eq!(tab.status(), "5 of 8");
}

#[test]
fn files_from_several_hosts_end_up_in_the_links_order() {
    let mut tab = fresh("src=https://ci.example.org/monday.txt&src=https://example.org/log.txt");
    tab.serve(blob(LOG.1));
    tab.act(LinkAction::ApproveHost("ci.example.org".into()));
    tab.serve(blob(MONDAY.1));
    assert_eq!(tab.file_names(), ["monday.txt", "log.txt"]);
}
