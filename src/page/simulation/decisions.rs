//! Rule-outs and a bisection's answers belong to one failure, and last as long as it is kept.

use model::Outcome;

use super::{
    failures::{CHANGES, SOCKET_LOG, TWO_FAILURES, bisection, first, record},
    *,
};

const CULPRIT: &str = "Limit the retries";

fn red_build_without_its_culprit() -> Tab {
    let mut tab = tab_with(&[CHANGES, SOCKET_LOG]);
    tab.flip_ruling(CULPRIT);
    tab
}

fn answers(tab: &Tab) -> Option<usize> {
    tab.state.view.failure.trials.as_ref().map(Vec::len)
}

#[test]
fn a_tick_rules_nothing_out_and_a_rule_out_ticks_nothing() {
    let mut tab = tab_with(&[CHANGES]);
    tab.mark(CULPRIT, MarkEdit::Review(true));
    tab.add(&[SOCKET_LOG]);
    assert_eq!(first(&tab), CULPRIT);
    tab.flip_ruling("Tune the cache");
    tab.filter("is:reviewed");
    assert_eq!(tab.subjects(), [CULPRIT]);
}

#[test]
fn they_come_back_from_recent_in_either_order_and_another_log_starts_clean() {
    let mut tab = red_build_without_its_culprit();
    record(&mut tab, "cccc", Outcome::Good);
    record(&mut tab, "dddd", Outcome::Bad);
    tab.add_log(TWO_FAILURES.0, TWO_FAILURES.1);
    assert_eq!((tab.ruled_out(), answers(&tab)), (vec![], None));
    tab.go(-1);
    assert_eq!(tab.ruled_out(), [CULPRIT]);
    for names in [["changes.txt", "socket.log"], ["socket.log", "changes.txt"]] {
        let mut later = tab.reopened(&names);
        assert_eq!(later.ruled_out(), [CULPRIT]);
        assert_eq!(bisection(&later).standing, "The first bad commit is");
    }
}

#[test]
fn back_undoes_the_filter_and_no_decision() {
    let mut tab = red_build_without_its_culprit();
    tab.filter("the");
    tab.flip_ruling(CULPRIT);
    tab.flip_ruling("Tune the cache");
    tab.go(-1);
    assert_eq!(tab.status(), "4 of 4");
    assert_eq!(tab.ruled_out(), ["Tune the cache"]);
}

#[test]
fn what_is_decided_for_one_of_a_logs_failures_does_not_hold_for_the_other() {
    let mut tab = tab_with(&[CHANGES, TWO_FAILURES]);
    tab.flip_ruling("Mend a typo");
    tab.act(FailureAction::Choose(Some(0)));
    tab.flip_ruling("Tune the cache");
    record(&mut tab, "aaaa", Outcome::Good);
    tab.act(FailureAction::Choose(Some(1)));
    assert_eq!(tab.ruled_out(), ["Mend a typo"]);
    assert_eq!(answers(&tab), None);

    let mut later = tab.browser.open("");
    later.add(&[CHANGES, TWO_FAILURES]);
    assert_eq!((later.ruled_out().len(), answers(&later)), (2, Some(1)));
}

#[test]
fn they_travel_with_the_ranking_in_a_link_and_a_saved_file() {
    let mut sender = red_build_without_its_culprit();
    record(&mut sender, "aaaa", Outcome::Good);
    let from_file = restored(sender.save(false));
    let from_link = fresh(&tab::fragment(&sender.candidate(ALL, false)));
    let mut by_url = fresh("src=https://example.org/view.changeline");
    by_url.serve(sender.save(false));
    for mut receiver in [from_link, from_file, by_url] {
        assert_eq!(receiver.ruled_out(), [CULPRIT]);
        assert_eq!(answers(&receiver), Some(1));
    }

    sender.act(Dialog::share(None));
    sender.act(OverlayAction::ToggleExtra(Extra::Ranking));
    assert!(!tab::fragment(&sender.offered().unwrap()[0]).contains("bbbb"));
}

#[test]
fn a_receivers_own_decisions_come_back_from_recent_with_that_ranking_alone() {
    let link = red_build_without_its_culprit().share(ALL);
    let mut receiver = fresh(&link);
    receiver.flip_ruling("Mend a typo");
    assert_eq!(receiver.browser.open(&link).ruled_out().len(), 2);
    for names in [
        ["changes.txt", "Suspects in changes.txt"],
        ["Suspects in changes.txt", "changes.txt"],
    ] {
        assert_eq!(receiver.reopened(&names).ruled_out().len(), 2);
    }
    receiver.follow(&tab_with(&[CHANGES, TWO_FAILURES]).share(ALL));
    assert_eq!(receiver.ruled_out(), NONE);
}

#[test]
fn two_logs_that_give_the_same_ranking_share_no_decision() {
    let link = |text| {
        let mut sender = tab_with(&[CHANGES]);
        sender.add_log("log", text);
        sender.share(ALL)
    };
    let mut receiver = fresh(&link("Killed"));
    receiver.flip_ruling(CULPRIT);
    receiver.follow(&link("Aborted"));
    assert_eq!(receiver.ruled_out(), NONE);
}

#[test]
fn giving_a_links_log_keeps_its_choice_and_decisions_with_that_log() {
    let mut sender = tab_with(&[CHANGES, TWO_FAILURES]);
    sender.act(FailureAction::Choose(Some(1)));
    sender.flip_ruling(CULPRIT);
    let mut receiver = fresh(&sender.share(ALL));
    receiver.add(&[TWO_FAILURES]);
    let mut later = receiver.reopened(&["two.log", "changes.txt"]);
    assert_eq!(later.state.view.failure.chosen, Some(1));
    assert_eq!(later.ruled_out(), [CULPRIT]);
}

#[test]
fn an_excerpt_without_the_commit_that_was_built_still_clears_what_that_cleared() {
    let mut sender = tab_with(&[CHANGES, SOCKET_LOG]);
    record(&mut sender, "cccc", Outcome::Good);
    sender.filter("Limit OR typo");
    assert_eq!(fresh(&sender.share(EXCERPT)).ruled_out(), [CULPRIT]);
}

#[test]
fn a_url_that_now_gives_another_log_starts_clean() {
    let mut tab = tab_with(&[CHANGES]);
    let link = tab.location().fragment.clone();
    tab.follow(&link.replace("&end", "&logsrc=https://example.org/ci.log&end"));
    tab.serve(browser::blob(SOCKET_LOG.1));
    tab.flip_ruling(CULPRIT);
    for (log, ruled_out) in [(SOCKET_LOG, 1), (TWO_FAILURES, 0)] {
        tab.reload();
        tab.serve(browser::blob(log.1));
        assert_eq!(tab.ruled_out().len(), ruled_out);
    }
}

#[test]
fn stopping_a_bisection_can_be_undone() {
    let mut tab = tab_with(&[CHANGES, SOCKET_LOG]);
    record(&mut tab, "aaaa", Outcome::Good);
    tab.act(FailureAction::StopBisecting);
    assert_eq!(answers(&tab), None);
    tab.undo();
    tab.reload();
    assert_eq!(answers(&tab), Some(1));
}

#[test]
fn with_storage_full_the_url_still_holds_them() {
    let mut tab = fresh("");
    tab.browser.0.is_full.set(true);
    tab.add(&[CHANGES, SOCKET_LOG]);
    tab.flip_ruling(CULPRIT);
    tab.filter("the");
    tab.go(-1);
    assert_eq!(tab.ruled_out(), [CULPRIT]);
}
