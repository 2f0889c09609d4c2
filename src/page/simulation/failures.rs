//! A failing build's log: where it goes, how it is kept, what links hold of it, and bisecting.

use model::{Address, BisectRole, Bisection, Decision, Order, Outcome};

use super::*;

pub const CHANGES: File = (
    "changes.txt",
    "commit dddd000000000000000000000000000000000000\nAuthor: A. Author <a@example.org>\n\n    Mend a typo\n\ndocs/using.md\n\n\
     commit cccc000000000000000000000000000000000000\nAuthor: A. Author <a@example.org>\n\n    Tune the cache\n\nstore/cache.c\n\n\
     commit bbbb000000000000000000000000000000000000\nAuthor: A. Author <a@example.org>\n\n    Limit the retries\n\nnet/socket.c\n\n\
     commit aaaa000000000000000000000000000000000000\nAuthor: A. Author <a@example.org>\n\n    Sort the table\n\nlang/words.c\n",
);
pub const SOCKET_LOG: File = (
    "socket.log",
    "[1/2] Building C object store/cache.c.o\nnet/socket.c:41:9: error: token SECRET undeclared\n",
);
pub const TWO_FAILURES: File = (
    "two.log",
    "lang/words.c:3:1: error: no\nstore/cache.c:7:1: error: no\n",
);

pub fn first(tab: &Tab) -> String {
    tab.subjects().remove(0)
}

pub fn lines(tab: &Tab) -> Vec<&str> {
    let lines = tab.state.failure.lines().iter();
    lines.map(|line| &*line.text).collect()
}

pub fn bisection(tab: &Tab) -> Bisection {
    let verdict = tab.state.summary.verdict.clone();
    verdict.unwrap().bisection.unwrap()
}

pub fn record(tab: &mut Tab, start: &str, outcome: Outcome) {
    let commit = Address::Hash(format!("{start:0<40}"));
    tab.act(FailureAction::decide(Decision::Record(commit, outcome)));
}

#[test]
fn a_log_among_the_files_becomes_the_failure_whichever_comes_first() {
    for files in [[CHANGES, SOCKET_LOG], [SOCKET_LOG, CHANGES]] {
        let tab = tab_with(&files);
        assert_eq!(tab.file_names(), ["changes.txt"]);
        assert_eq!(tab.notices(), NONE);
        assert_eq!(first(&tab), "Limit the retries");
        assert_eq!(
            lines(&tab),
            ["net/socket.c:41:9: error: token SECRET undeclared"]
        );
    }
}

#[test]
fn back_and_a_reload_go_through_each_log_and_each_choice() {
    let mut tab = tab_with(&[CHANGES]);
    tab.add(&[SOCKET_LOG]);
    tab.add_log(TWO_FAILURES.0, TWO_FAILURES.1);
    tab.act(FailureAction::Choose(Some(1)));
    tab.reload();
    assert_eq!(first(&tab), "Tune the cache");
    assert_eq!(lines(&tab), ["store/cache.c:7:1: error: no"]);
    tab.act(FailureAction::Remove);
    assert_eq!(first(&tab), "Mend a typo");
    assert_eq!(tab.state.view.order, Order::File);
    tab.go(-1);
    assert_eq!(first(&tab), "Tune the cache");
    tab.go(-2);
    assert_eq!(first(&tab), "Limit the retries");
    tab.go(-1);
    assert!(!tab.state.failure.is_present(&tab.state));
}

#[test]
fn a_kept_log_opens_again_as_a_log_and_waits_while_the_changes_are_swapped() {
    let mut tab = tab_with(&[CHANGES, SOCKET_LOG]);
    tab.act(FailureAction::Remove);
    tab.open_kept("socket.log");
    tab.remove("changes.txt");
    tab.add(&[CHANGES]);
    assert_eq!(first(&tab), "Limit the retries");
}

#[test]
fn a_link_carries_the_ranking_and_nothing_of_the_log() {
    let mut tab = tab_with(&[CHANGES, SOCKET_LOG]);
    assert!(!tab.location().fragment.contains("SECRET"));
    for kind in [ALL, VIEW_ONLY] {
        assert!(!tab.share(kind).contains("SECRET"));
    }
    let colleague = fresh(&tab.share(ALL));
    assert_eq!(first(&colleague), "Limit the retries");
    assert_eq!((lines(&colleague).len(), colleague.notices().len()), (0, 0));
}

#[test]
fn a_browser_that_lacks_the_log_says_so() {
    let tab = tab_with(&[CHANGES, SOCKET_LOG]);
    let stranger = fresh(&tab.location().fragment);
    assert!(stranger.notices().concat().contains("doesn't have the log"));
}

#[test]
fn bisecting_overrules_a_wrong_ranking() {
    let mut tab = tab_with(&[CHANGES, SOCKET_LOG]);
    tab.act(FailureAction::decide(Decision::StartBisecting));
    record(&mut tab, "bbbb", Outcome::Good);
    tab.unfold();
    let role = |tab: &Tab, subject| tab.row(subject).suspect.clone().unwrap().bisect.unwrap();
    assert_eq!(role(&tab, "Sort the table"), BisectRole::OutOfRange);
    assert_eq!(
        bisection(&tab).command.unwrap(),
        format!("git checkout {:0<40}", "cccc")
    );
    record(&mut tab, "cccc", Outcome::Good);
    assert_eq!(role(&tab, "Mend a typo"), BisectRole::Next);
    record(&mut tab, "dddd", Outcome::Bad);
    tab.reload();
    assert_eq!(first(&tab), "Mend a typo");
    assert_eq!(role(&tab, "Mend a typo"), BisectRole::FirstBad);
    assert_eq!(
        bisection(&tab).command.unwrap(),
        format!("git revert {:0<40}", "dddd")
    );
    tab.act(FailureAction::UndoTrial);
    tab.act(FailureAction::UndoTrial);
    assert_eq!(role(&tab, "Tune the cache"), BisectRole::Next);
    tab.act(FailureAction::StopBisecting);
    assert_eq!(first(&tab), "Limit the retries");
}
