//! What the card lists and shows of a run, and what a click on a failure does.

use super::*;

fn click(tab: &mut Tab, position: usize) {
    let choice = tab.state.failure.listed(&tab.state)[position].choice;
    tab.act(FailureAction::Choose(choice));
}

#[test]
fn a_drop_and_one_click_lead_to_a_report_on_the_new_failure() {
    let folders = [folder("green", earlier_logs()), folder("red", red_logs())].concat();
    for (runs, baseline) in [(vec![red(), green()], "green.zip"), (folders, "green")] {
        let mut tab = dropped([runs, vec![file(CHANGES)]].concat());
        assert_eq!(
            questions(&tab),
            ["2 runs: Which is the good run, to compare the failing one with?"]
        );
        tab.choose(baseline);
        assert_eq!((names(&tab)[1], questions(&tab).len()), (baseline, 0));
        assert_eq!(standings(&tab), ["new", "already failing"]);
        assert_eq!((&*first(&tab), lines(&tab)), (CULPRIT, vec![NEW]));
        let report = tab.copied(ExportAction::CopyReport);
        assert!(report.contains(NEW) && report.contains(CULPRIT), "{report}");
    }
}

#[test]
fn a_click_ranks_an_old_failure_and_a_second_click_goes_back() {
    let mut tab = compared();
    for top in ["Sort the table", CULPRIT] {
        click(&mut tab, 1);
        assert_eq!(first(&tab), top);
    }
}

#[test]
fn the_viewer_is_sent_the_lines_of_the_job_that_it_asks_for() {
    let mut tab = compared();
    tab.act(FailureAction::ReadLines(1, 2..3));
    assert_eq!(tab.state.failure.viewer_lines(1)[0].text, OLD);
    assert_eq!(tab.state.failure.viewer_lines(0).len(), 0);
}

#[test]
fn unrelated_failures_each_keep_their_suspect_whichever_is_ranked() {
    let mut tab = tab_with(&[CHANGES, SOCKET_LOG, CACHE_LOG]);
    for top in ["Tune the cache", CULPRIT, "Tune the cache"] {
        let listed = tab.state.failure.listed(&tab.state);
        let suspects: Vec<_> = listed
            .iter()
            .map(|it| &it.suspect.unwrap().subject)
            .collect();
        assert_eq!(suspects, ["Tune the cache", CULPRIT]);
        assert_eq!((&*first(&tab), lines(&tab).len()), (top, 1));
        click(&mut tab, 1);
    }
}

#[test]
fn the_machines_failure_is_listed_last_and_blames_nobody() {
    let full = (
        "disk.log",
        "cp: error writing 'store/cache.c': No space left on device\nFinished: FAILURE\n",
    );
    let mut tab = tab_with(&[CHANGES, full, SOCKET_LOG]);
    assert_eq!(standings(&tab), ["", "the machine's"]);
    assert_eq!(first(&tab), CULPRIT);
    click(&mut tab, 1);
    assert!(lines(&tab).concat().contains("No space left"));
    let verdict = tab.state.summary.verdict.as_ref().unwrap();
    assert!(verdict.headline.contains("no commit is blamed"));
}
