//! How a run and its baseline come back: from storage, from a link, and from a URL.

use serde_json::json;

use super::*;

const BUILD: &str = "https://example.org/job/app/812";

/// Answers as a Jenkins job would whose build 812 is red, and whose build 811 is green.
fn serve_builds(tab: &mut Tab) {
    while let Some(url) = tab.fetching() {
        let change = json!({"commitId": "abc1234", "comment": CULPRIT});
        let answer = match (url.starts_with(BUILD), url.ends_with("consoleText")) {
            (true, true) => SOCKET_LOG.1.into(),
            (false, true) => PASSING.1.into(),
            (true, false) => {
                json!({"number": 812, "result": "FAILURE", "changeSet": {"items": [change]}})
                    .to_string()
            }
            (false, false) => json!({"number": 811, "result": "SUCCESS"}).to_string(),
        };
        tab.serve(blob(answer));
    }
}

#[test]
fn the_baseline_comes_back_with_a_reload_back_a_restart_and_recent() {
    let mut tab = compared();
    tab.reload();
    assert_eq!(standings(&tab), ["new", "already failing"]);
    assert_eq!(names(&tab.reopened(&["red.zip"])), ["red.zip", "green.zip"]);
    tab.act(FailureAction::RemoveBaseline);
    assert_eq!(standings(&tab), ["", ""]);
    assert_eq!(names(&tab.reopened(&["red.zip"])), ["red.zip", ""]);
    tab.go(-1);
    assert_eq!(names(&tab), ["red.zip", "green.zip"]);
    tab.go(1);
    assert_eq!(names(&tab), ["red.zip", ""]);
}

#[test]
fn with_storage_full_a_question_is_answered_and_back_works_all_the_same() {
    let mut tab = fresh("");
    tab.browser.0.is_full.set(true);
    tab.act(FileAction::add(vec![file(CHANGES), red(), green()]));
    tab.choose("green.zip");
    tab.act(FailureAction::Remove);
    assert_eq!(names(&tab), ["", ""]);
    tab.go(-1);
    assert_eq!(names(&tab), ["red.zip", "green.zip"]);
}

#[test]
fn a_link_that_names_both_takes_them_in_either_order_and_asks_nothing() {
    let link = compared().location().fragment.clone();
    let drops = [
        vec![vec![green(), red()]],
        vec![vec![red()], vec![green()]],
        vec![vec![green()], vec![red()]],
    ];
    for drops in drops {
        let mut tab = fresh(&link);
        tab.add(&[CHANGES]);
        (drops.into_iter()).for_each(|files| tab.act(FileAction::add(files)));
        assert_eq!(names(&tab), ["red.zip", "green.zip"]);
        assert_eq!((tab.notices(), questions(&tab)), (vec![], vec![]));
    }
    let mut tab = fresh(&link);
    tab.act(FileAction::add(vec![file(CHANGES), red()]));
    assert!(tab.notices()[0].starts_with("green.zip: This browser doesn't have the baseline"));
}

#[test]
fn a_link_without_the_logs_shows_the_ranking_and_the_new_failures_lines() {
    let mut tab = compared();
    tab.act(Dialog::share(None));
    tab.act(OverlayAction::ToggleExtra(Extra::FailureLines));
    let link = tab::fragment(&tab.offered().unwrap()[0]);
    assert!(!link.contains("baseline"));
    let colleague = fresh(&link);
    assert_eq!(
        (&*first(&colleague), lines(&colleague)),
        (CULPRIT, vec![NEW])
    );
    assert_eq!(colleague.notices(), NONE);
}

#[test]
fn a_link_fetches_its_baseline_and_forgets_a_url_that_holds_a_secret() {
    for (query, key) in [("", "baselinesrc=https"), ("?token=a1", "&baseline=")] {
        let mut tab = fresh(&format!(
            "logsrc=https://example.org/red.zip&baselinesrc=https://example.org/green.zip{query}"
        ));
        for _ in 0..2 {
            tab.serve(red().1);
            if tab.fetching().is_some() {
                tab.serve(green().1);
            }
            assert_eq!(standings(&tab), ["new", "already failing"]);
            let fragment = &tab.location().fragment;
            assert!(
                fragment.contains(key) && !fragment.contains("token"),
                "{fragment}"
            );
            tab.reload();
        }
    }
}

#[test]
fn a_runs_url_alone_brings_its_baseline_back_until_that_is_removed() {
    let mut tab = fresh(&format!("src={BUILD}"));
    serve_builds(&mut tab);
    assert!(!tab.location().fragment.contains("baseline"));
    let both = ["app #812 log", "before app #812 log"];
    assert_eq!(names(&tab.reopened(&["app #812 log"])), both);
    tab.reload();
    serve_builds(&mut tab);
    assert_eq!(names(&tab), both);

    tab.act(FailureAction::RemoveBaseline);
    tab.reload();
    serve_builds(&mut tab);
    assert_eq!(names(&tab), ["app #812 log", ""]);
    tab.go(-1);
    assert_eq!((names(&tab), tab.fetching()), (both, None));
}

#[test]
fn a_baseline_of_the_users_own_is_not_replaced_by_that_of_the_runs_url() {
    let mut tab = fresh(&format!("src={BUILD}"));
    serve_builds(&mut tab);
    tab.act(FileAction::add(vec![green()]));
    tab.choose("Replace the baseline");
    tab.reload();
    serve_builds(&mut tab);
    assert_eq!(names(&tab), ["app #812 log", "green.zip"]);
}

#[test]
fn a_log_that_is_added_while_a_links_host_waits_for_approval_is_not_replaced() {
    let mut tab = fresh("logsrc=https://ci.example.net/socket.log");
    tab.add(&[CACHE_LOG]);
    tab.act(LinkAction::ApproveHost("ci.example.net".into()));
    tab.serve(blob(SOCKET_LOG.1));
    assert_eq!(jobs(&tab), ["cache", "socket"]);
}
