//! Bisecting with no log, and answers that come faster than the worker does.

use model::{BisectRole, Decision, Outcome};

use super::{
    failures::{CHANGES, SOCKET_LOG, bisection},
    *,
};

const OTHER: File = (
    "other.txt",
    "commit eeee000000000000000000000000000000000000\nAuthor: A. Author <a@example.org>\n\n    Add a flag\n",
);

fn answer(tab: &Tab, outcome: Outcome) -> FailureAction {
    FailureAction::Answer(bisection(tab).commit.unwrap().0, outcome)
}

/// "Limit the retries" has been built and is good, and "Tune the cache" is next.
fn one_build_in() -> Tab {
    let mut tab = tab_with(&[CHANGES]);
    tab.filter("e");
    tab.act(FailureAction::decide(Decision::StartBisecting));
    tab.act(answer(&tab, Outcome::Good));
    tab
}

fn asks_for(tab: &Tab) -> Option<String> {
    let verdict = tab.state.summary.verdict.clone()?;
    Some(verdict.bisection?.commit?.1)
}

fn next_is_the_cache() -> Option<String> {
    Some("cccc000 Tune the cache".into())
}

#[test]
fn a_list_alone_is_bisected_to_a_proof_and_keeps_its_order() {
    let mut tab = one_build_in();
    tab.act(answer(&tab, Outcome::Bad));
    let proof = bisection(&tab).detail.unwrap();
    assert_eq!(
        proof,
        "It failed, and its parent bbbb000 passed. That took 2 builds."
    );
    let culprit = tab.row("Tune the cache").suspect.clone().unwrap();
    assert_eq!(culprit.bisect, Some(BisectRole::FirstBad));
    assert_eq!(tab.subjects()[0], "Mend a typo");
}

#[test]
fn it_survives_back_a_reload_a_restart_links_and_a_saved_file() {
    let mut tab = one_build_in();
    tab.go(-1);
    assert_eq!(
        (&*tab.state.view.query, asks_for(&tab)),
        ("", next_is_the_cache())
    );
    tab.reload();
    for other in [
        tab.reopened(&["changes.txt"]),
        fresh(&tab.share(ALL)),
        restored(tab.save(false)),
        tab,
    ] {
        assert_eq!(asks_for(&other), next_is_the_cache());
        assert_eq!(other.state.view.ranking, None);
    }
}

#[test]
fn a_receiver_keeps_it_once_they_answer_and_a_link_can_leave_it_out() {
    let mut sender = one_build_in();
    let mut receiver = fresh(&sender.share(ALL));
    receiver.act(answer(&receiver, Outcome::Bad));
    let later = receiver.reopened(&["changes.txt"]);
    assert_eq!(bisection(&later).standing, "The first bad commit is");

    sender.act(Dialog::share(None));
    sender.act(OverlayAction::ToggleExtra(Extra::Ranking));
    let plain = fresh(&tab::fragment(&sender.offered().unwrap()[0]));
    assert_eq!(plain.state.summary.verdict, None);
}

#[test]
fn it_goes_with_its_own_list_in_any_order_and_with_no_other() {
    let mut tab = one_build_in();
    let mut other = tab.browser.open("");
    other.add(&[OTHER]);
    tab.follow(&other.location().fragment);
    assert_eq!(tab.state.view.failure.trials, None);
    let both = tab.reopened(&["other.txt", "changes.txt"]);
    assert_eq!(both.state.view.failure.trials.as_ref().unwrap().len(), 1);
}

#[test]
fn a_log_starts_clean_and_taking_it_away_brings_the_bisection_back() {
    let mut tab = one_build_in();
    tab.add(&[SOCKET_LOG]);
    assert_eq!(asks_for(&tab), None);
    tab.act(FailureAction::Remove);
    assert_eq!(asks_for(&tab), next_is_the_cache());
}

#[test]
fn stopping_leaves_a_plain_list_for_good_unless_it_is_undone() {
    let mut tab = one_build_in();
    tab.flip_ruling("Mend a typo");
    tab.act(FailureAction::StopBisecting);
    assert!(!tab.state.failure.is_present(&tab.state));
    assert_eq!(tab.state.view.failure, Default::default());
    assert_eq!(tab.reopened(&["changes.txt"]).state.summary.verdict, None);
    tab.undo();
    assert_eq!(asks_for(&tab), next_is_the_cache());
    assert_eq!(tab.ruled_out(), ["Mend a typo"]);
}

#[test]
fn a_second_press_before_the_worker_has_replied_does_nothing() {
    let mut tab = one_build_in();
    let presses = [Outcome::Good, Outcome::Bad].map(|outcome| answer(&tab, outcome));
    tab.state.act(presses[0].clone());
    let view = tab.state.view.clone();
    tab.state.take_effects();
    for press in presses {
        tab.state.act(press);
        assert!(tab.state.take_effects().is_empty());
        assert_eq!(tab.state.view, view);
    }
}
