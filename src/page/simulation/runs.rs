//! A run of several logs and its baseline: how they arrive, that none is lost, and how they come back.

use import::run::Packer;
use protocol::{Job, RunRole};

use super::{
    browser::blob,
    failures::{CHANGES, SOCKET_LOG, TWO_FAILURES, first, lines},
    *,
};

const OLD: &str =
    "FAILED tests/test_words.py::test_sorted - AssertionError: lang/words.c is out of order";
const NEW: &str = "net/socket.c:41:9: error: 'retries' undeclared";
const CULPRIT: &str = "Limit the retries";

pub const PASSING: File = (
    "passing.log",
    "[1/2] Building C object net/socket.c.o\n[2/2] Linking C executable app\nFinished: SUCCESS\n",
);
pub const CACHE_LOG: File = (
    "cache.log",
    "[1/2] Building C object a.c.o\nstore/cache.c:1:5: error: redefinition of 'size'\n",
);

fn failing_test() -> String {
    format!("=== short test summary info ===\n{OLD}\n=== 1 failed, 3 passed in 0.12s ===\n")
}

fn red_logs() -> [(&'static str, String); 2] {
    let build = format!("[1/2] Building C object net/socket.c.o\n{NEW}\n");
    [("build.txt", build), ("test.txt", failing_test())]
}

/// The run before, which had the failing test already.
fn earlier_logs() -> [(&'static str, String); 2] {
    [
        ("build.txt", PASSING.1.into()),
        ("test.txt", failing_test()),
    ]
}

pub fn zip(logs: &[(&str, impl AsRef<[u8]>)]) -> Blob {
    let mut packer = Packer::default();
    for (path, text) in logs {
        packer.start(path).unwrap();
        packer.push(text.as_ref()).unwrap();
    }
    blob(packer.finish().unwrap())
}

fn red() -> (String, Blob) {
    ("red.zip".into(), zip(&red_logs()))
}

fn green() -> (String, Blob) {
    ("green.zip".into(), zip(&earlier_logs()))
}

fn file((name, text): File) -> (String, Blob) {
    (name.into(), blob(text))
}

fn folder(name: &str, logs: [(&str, String); 2]) -> Vec<(String, Blob)> {
    let in_folder = |(path, text)| (format!("{name}/{path}"), blob(text));
    logs.map(in_folder).into()
}

fn dropped(files: Vec<(String, Blob)>) -> Tab {
    let mut tab = fresh("");
    tab.act(FileAction::add(files));
    tab
}

fn compared() -> Tab {
    let mut tab = dropped(vec![file(CHANGES), red(), green()]);
    tab.choose("green.zip");
    tab
}

/// The names of the run and of its baseline.
fn names(tab: &Tab) -> [&str; 2] {
    let failure = &tab.state.failure;
    let both = [failure.log().map(|log| &log.source), failure.baseline()];
    both.map(|run| run.map_or("", |run| &run.file.name))
}

fn jobs(tab: &Tab) -> Vec<&str> {
    let jobs = tab.state.failure.log().unwrap().jobs.iter();
    jobs.map(|job| &*job.name).collect()
}

fn standings(tab: &Tab) -> Vec<&'static str> {
    let listed = tab.state.failure.listed(&tab.state).into_iter();
    listed.map(|it| it.failure.standing.label()).collect()
}

fn questions(tab: &Tab) -> Vec<String> {
    let asked = tab.state.failure.questions();
    asked
        .map(|it| format!("{}: {}", it.about, it.text))
        .collect()
}

fn kept_names(tab: &Tab) -> Vec<&str> {
    let mut names: Vec<_> = tab.state.kept.iter().map(|it| &*it.file.name).collect();
    names.sort();
    names
}

#[test]
fn logs_that_come_together_are_one_run_in_any_order() {
    let tab = tab_with(&[SOCKET_LOG, CHANGES, CACHE_LOG, PASSING]);
    assert_eq!(names(&tab), ["3 logs", ""]);
    assert_eq!(jobs(&tab), ["cache", "passing", "socket"]);
    assert_eq!(kept_names(&tab), ["3 logs", "changes.txt"]);
    assert_eq!((tab.notices().len(), questions(&tab).len()), (0, 0));
    let reordered = tab_with(&[PASSING, CACHE_LOG, SOCKET_LOG, CHANGES]);
    assert_eq!(reordered.location().fragment, tab.location().fragment);
}

#[test]
fn a_folder_names_its_run_and_takes_in_what_only_could_be_a_log() {
    let mut files = folder("night", red_logs());
    files.push(file((
        "night/notes.txt",
        "Cannot open socket.c\nLogin failed on a retry\n",
    )));
    files.push(file(("night/changes.txt", CHANGES.1)));
    let tab = dropped(files);
    assert_eq!((names(&tab), &*tab.status()), (["night", ""], "4 of 4"));
    assert_eq!(jobs(&tab), ["build", "notes", "test"]);
    assert_eq!(tab.notices(), NONE);
}

#[test]
fn a_quiet_jobs_log_is_no_commit_and_a_list_is_no_job_whatever_its_name() {
    let quiet = ("lint.log", "All checks passed!\n");
    let tab = tab_with(&[quiet, ("upstream.log", CHANGES.1), SOCKET_LOG]);
    assert_eq!(
        (jobs(&tab), &*tab.status()),
        (vec!["lint", "socket"], "4 of 4")
    );
    assert_eq!(kept_names(&tab), ["2 logs", "upstream.log"]);
    assert_eq!(tab.notices(), NONE);
}

#[test]
fn a_log_beside_a_zip_is_one_more_of_its_jobs() {
    let tab = dropped(vec![red(), file(CACHE_LOG)]);
    assert_eq!(names(&tab), ["red.zip + cache.log", ""]);
    assert_eq!(jobs(&tab), ["build", "test", "cache"]);
}

#[test]
fn a_drop_and_one_click_lead_to_a_report_on_the_new_failure() {
    let folders = [folder("green", earlier_logs()), folder("red", red_logs())].concat();
    for (runs, baseline) in [(vec![red(), green()], "green.zip"), (folders, "green")] {
        let mut tab = dropped([runs, vec![file(CHANGES)]].concat());
        assert_eq!(
            questions(&tab),
            ["2 runs: Which is the baseline (the last good run)?"]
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
        let choice = tab.state.failure.listed(&tab.state)[1].choice;
        tab.act(FailureAction::Choose(choice));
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
fn a_later_log_joins_the_run_and_keeps_what_was_ruled_out() {
    let mut tab = tab_with(&[CHANGES, SOCKET_LOG]);
    tab.flip_ruling("Mend a typo");
    tab.add(&[CACHE_LOG]);
    assert_eq!(questions(&tab), ["cache.log: It was added to the run."]);
    assert_eq!(jobs(&tab), ["cache", "socket"]);
    assert_eq!(tab.ruled_out(), ["Mend a typo"]);
    let later = tab.reopened(&["2 logs", "changes.txt"]);
    assert_eq!(later.ruled_out(), ["Mend a typo"]);
    tab.go(-1);
    assert_eq!(
        (names(&tab), questions(&tab).len()),
        (["socket.log", ""], 0)
    );
}

#[test]
fn what_was_decided_about_one_failure_follows_it_when_a_job_joins() {
    let mut tab = tab_with(&[CHANGES, TWO_FAILURES]);
    for (failure, innocent) in [(0, "Mend a typo"), (1, CULPRIT)] {
        tab.act(FailureAction::Choose(Some(failure)));
        tab.flip_ruling(innocent);
    }
    tab.add(&[SOCKET_LOG]);
    assert_eq!(lines(&tab), ["store/cache.c:7:1: error: no"]);
    assert_eq!(tab.ruled_out(), [CULPRIT]);
    tab.act(FailureAction::Choose(Some(1)));
    assert_eq!(lines(&tab), ["lang/words.c:3:1: error: no"]);
    assert_eq!(tab.ruled_out(), ["Mend a typo"]);
}

#[test]
fn one_click_makes_a_log_that_has_joined_the_baseline_or_the_run() {
    for (label, expected, ruled_out) in [
        ("Make it the baseline", ["socket.log", "passing.log"], 1),
        ("Replace the run", ["passing.log", ""], 0),
    ] {
        let mut tab = tab_with(&[CHANGES, SOCKET_LOG]);
        tab.add(&[PASSING]);
        tab.flip_ruling("Mend a typo");
        tab.choose(label);
        tab.reload();
        assert_eq!((names(&tab), tab.ruled_out().len()), (expected, ruled_out));
    }
}

#[test]
fn a_second_zip_or_a_log_with_a_jobs_name_changes_nothing_until_it_is_answered_for() {
    for (name, contents) in [green(), file(("build.log", PASSING.1))] {
        let joined = format!("red.zip + {name}");
        for (label, expected) in [
            ("Make it the baseline", ["red.zip", &name]),
            ("Add it to the run", [&joined, ""]),
            ("Replace the run", [&name, ""]),
        ] {
            let mut tab = dropped(vec![red()]);
            tab.add_blob(&name, contents.clone());
            assert_eq!(questions(&tab), [format!("{name}: What is it to red.zip?")]);
            assert_eq!(names(&tab), ["red.zip", ""]);
            assert_eq!(kept_names(&tab), [&name, "red.zip"]);
            tab.choose(label);
            assert_eq!((names(&tab), questions(&tab).len()), (expected, 0));
        }
    }
}

#[test]
fn the_same_file_twice_changes_nothing() {
    let mut tab = compared();
    tab.add(&[CACHE_LOG]);
    let before = (tab.location().clone(), questions(&tab));
    for files in [vec![red()], vec![green(), red()], vec![file(CACHE_LOG)]] {
        tab.act(FileAction::add(files));
        assert_eq!((tab.location().clone(), questions(&tab)), before);
    }
    assert_eq!(tab.notices(), NONE);
}

#[test]
fn no_route_replaces_a_log_unasked() {
    let paste = |tab: &mut Tab| {
        let (text, html) = (CACHE_LOG.1.into(), String::new());
        tab.act(FileAction::load(Job::Paste { text, html }));
    };
    let fetch = |tab: &mut Tab| {
        let remote = Remote::new("https://example.org/ci.log", "https://example.org/");
        tab.act(UrlAction::Add(vec![remote]));
        tab.serve(blob(CACHE_LOG.1));
    };
    let example = |tab: &mut Tab| tab.act(FileAction::load(Job::LoadExample));
    let saved = |tab: &mut Tab| tab.add_blob("saved", tab_with(&[CHANGES, CACHE_LOG]).save(false));
    let routes = [
        (paste as fn(&mut Tab), 1),
        (fetch, 1),
        (example, 1),
        (saved, 0),
    ];
    for (route, asked) in routes {
        let mut tab = tab_with(&[SOCKET_LOG]);
        route(&mut tab);
        assert!(lines(&tab).contains(&"net/socket.c:41:9: error: token SECRET undeclared"));
        assert_eq!(questions(&tab).len(), asked);
    }
}

#[test]
fn the_dialog_takes_several_files_and_tells_a_list_among_them() {
    let mut tab = fresh("");
    let files = vec![file(SOCKET_LOG), file(CHANGES), file(("words", "It broke"))];
    tab.act(FailureAction::Add(files, RunRole::Unsaid));
    assert_eq!(
        (jobs(&tab), &*tab.status()),
        (vec!["socket", "words"], "4 of 4")
    );
    tab.act(Dialog::Failure(RunRole::Baseline));
    tab.add(&[PASSING]);
    assert_eq!(names(&tab), ["2 logs", "passing.log"]);
    assert_eq!(tab.state.overlays.dialog(), None);
}

#[test]
fn a_zip_that_cannot_be_read_leaves_the_run_and_its_baseline() {
    let mut tab = compared();
    tab.add_blob("cut.zip", blob(&browser::bytes(&red().1)[..60]));
    assert!(tab.notices()[0].starts_with("cut.zip: This zip archive is cut short"));
    assert_eq!(names(&tab), ["red.zip", "green.zip"]);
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
