//! What new logs become, and that none is lost by them.

use protocol::{Job, RunRole};

use super::*;

const MAIL: &str = "See <https://ci.example.org/job/app/31/display/redirect?page=changes>\n\nChanges:\n\n\
    [A. Author] Tune the cache\n\n\n------------------------------------------\n\
    store/cache.c:8:9: error: 'size' undeclared\nBuild step 'Execute shell' marked build as failure\n";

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
fn a_later_log_joins_the_run_and_keeps_what_was_ruled_out() {
    let mut tab = tab_with(&[CHANGES, SOCKET_LOG]);
    tab.flip_ruling("Mend a typo");
    tab.add(&[CACHE_LOG]);
    assert_eq!(
        questions(&tab),
        ["cache.log: It was added to the run. A baseline is a good run to compare with."]
    );
    assert_eq!(jobs(&tab), ["cache", "socket"]);
    assert_eq!(tab.ruled_out(), ["Mend a typo"]);
    let mut later = tab.reopened(&["2 logs", "changes.txt"]);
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
        assert_eq!(names(&tab), expected);
        assert_eq!(tab.ruled_out().len(), ruled_out);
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
            assert_eq!(
                questions(&tab),
                [format!(
                    "{name}: What is it to red.zip? A baseline is a good run to compare with."
                )]
            );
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
    let mail = |tab: &mut Tab| tab.add(&[("mail.txt", MAIL)]);
    let example = |tab: &mut Tab| tab.act(FileAction::TryExample(protocol::Example::RedBuild));
    let saved = |tab: &mut Tab| tab.add_blob("saved", tab_with(&[CHANGES, CACHE_LOG]).save(false));
    let routes = [
        (paste as fn(&mut Tab), 1),
        (fetch, 1),
        (mail, 1),
        (example, 1),
        (saved, 0),
    ];
    for (route, asked) in routes {
        let mut tab = tab_with(&[SOCKET_LOG]);
        route(&mut tab);
        let failures = &tab.state.failure.log().unwrap().failures;
        let mut lines = failures.iter().flat_map(|failure| &failure.lines);
        assert!(lines.any(|line| line.text.starts_with("net/socket.c:41:9")));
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
