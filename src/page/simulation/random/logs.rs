//! Dropping a log on a run, and answering the question that follows.

use protocol::LogSummary;

use super::{super::*, decisions::Decisions};

/// The titles of the failures in the tab's run.
fn failures(tab: &Tab) -> Vec<String> {
    let all = tab.state.failure.log().map_or(&[][..], |log| &log.failures);
    all.iter().map(|failure| failure.title.clone()).collect()
}

fn run_of(tab: &Tab) -> Option<LogSummary> {
    tab.state.failure.log().cloned()
}

/// Whatever the log becomes, the run loses no failure, no rule-out and not its baseline.
pub fn drop_log(tab: &mut Tab, log: File, browser: usize, decisions: &mut Decisions) {
    let (earlier, had) = (run_of(tab), failures(tab));
    let ruled_out = tab.state.view.failure.ruled_out.clone();
    let baseline = tab.state.failure.baseline().cloned();
    tab.add(&[log]);
    assert!(had.iter().all(|title| failures(tab).contains(title)));
    if earlier.is_some() {
        let kept = &tab.state.view.failure.ruled_out;
        assert!(ruled_out.iter().all(|commit| kept.contains(commit)));
        assert!(baseline.is_none() || baseline.as_ref() == tab.state.failure.baseline());
    }
    decisions.may_carry(browser, earlier, tab);
}

pub fn answer(
    tab: &mut Tab,
    answer: &proptest::sample::Index,
    browser: usize,
    decisions: &mut Decisions,
) {
    let Some(asked) = tab.state.failure.questions().last() else {
        return;
    };
    let (earlier, (label, action)) = (run_of(tab), answer.get(&asked.answers).clone());
    tab.act(action);
    decisions.may_carry(browser, earlier.filter(|_| label != "Replace the run"), tab);
}
