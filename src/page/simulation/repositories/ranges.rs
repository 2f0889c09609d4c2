//! Which ranges are listed, and what is kept and shared of them.

use super::*;

/// The repository with `stable` deleted.
fn without_stable() -> Files {
    let others = SMALL
        .iter()
        .filter(|(path, _)| !path.ends_with("refs/heads/stable"));
    others.cloned().collect()
}

#[test]
fn a_dropped_checkout_shows_its_current_branch_with_diffs_and_links() {
    let mut tab = tab_on(&SMALL);
    assert_eq!(
        tab.subjects(),
        ["Add the docs", "Fix the parser", "Add the parser", "Start"]
    );
    assert_eq!(
        (tab.file_names(), tab.notices().len()),
        (vec!["app main"], 0)
    );
    assert!(
        tab.row("Start")
            .id_link
            .as_ref()
            .unwrap()
            .starts_with("https://github.com/o/app/commit/")
    );
    assert_eq!(tab.found("added:depth"), ["Fix the parser"]);
    assert_eq!(tab.found("range:v2"), ["Add the docs", "Fix the parser"]);
}

#[test]
fn a_chosen_range_replaces_the_list_and_back_brings_that_back() {
    let mut tab = tab_on(&SMALL);
    tab.add(&[("other.txt", "1234567 Another project's commit\n")]);
    tab.mark("Fix the parser", MarkEdit::Star(true));
    tab.choose_range("v1..v2", false);
    assert_eq!(tab.file_names(), ["other.txt", "app v1..v2"]);
    assert_eq!(
        (tab.status(), tab.starred()),
        ("3 of 3".into(), vec!["Fix the parser".into()])
    );
    tab.go(-1);
    assert_eq!(
        (tab.status(), tab.chosen_range().unwrap()),
        ("5 of 5".into(), "main".into())
    );
    tab.go(1);
    assert_eq!(tab.chosen_range().unwrap(), "v1..v2");
}

#[test]
fn a_name_that_is_no_commit_loses_nothing_and_an_empty_range_says_why() {
    let mut tab = tab_on(&SMALL);
    tab.choose_range("abc1234..main", false);
    assert_eq!(
        (tab.status(), tab.chosen_range().unwrap()),
        ("4 of 4".into(), "main".into())
    );
    assert_eq!(
        tab.notices(),
        ["app: abc1234 is no branch, tag or hash of a commit in this repository."]
    );
    tab.choose_range("v2..v1", false);
    assert_eq!(
        tab.notices(),
        ["app v2..v1: This range has no commits: all that “To” has is in “From” too."]
    );
    tab.choose_range("v1..v2", false);
    assert_eq!((tab.status(), tab.notices().len()), ("2 of 2".into(), 0));
}

#[test]
fn comparing_two_branches_finds_a_pick_by_its_diff() {
    let mut tab = tab_on(&SMALL);
    tab.choose_range("stable..main", true);
    assert_eq!(tab.file_names(), ["app stable..main", "app main..stable"]);
    assert_eq!(
        tab.found("is:picked"),
        ["Fix the parser", "Limit the depth"]
    );
    assert_eq!(tab.found("file:main -is:picked"), ["Add the docs"]);
    assert!(tab.state.repository.choice(&tab.state).unwrap().compares);
}

#[test]
fn what_was_read_is_kept_and_dropping_the_repository_again_keeps_the_range() {
    let mut tab = tab_on(&SMALL);
    tab.choose_range("v1..v2", false);
    tab.reload();
    assert_eq!(
        (tab.found("added:depth"), tab.chosen_range()),
        (vec!["Fix the parser".into()], None)
    );
    assert_eq!((tab.caveat(), tab.notices().len()), ("", 0));
    tab.drop_repository(&SMALL);
    assert_eq!(
        (tab.file_names(), tab.status()),
        (vec!["app v1..v2"], "1 of 2".into())
    );
    assert_eq!(
        tab.reopened(&["app main"]).found("path:docs/"),
        ["Add the docs"]
    );

    ["app main", "app v1..v2"]
        .iter()
        .for_each(|name| tab.forget(name));
    assert_eq!(tab.browser.0.blobs.borrow().len(), 0);
}

#[test]
fn a_link_and_a_saved_file_carry_the_commits_and_no_credentials() {
    let mut tab = tab_on(&SMALL);
    tab.choose_range("v1..v2", false);
    let mut colleague = fresh(&tab.share(ALL));
    assert_eq!(colleague.found("path:src/"), ["Fix the parser"]);
    assert_eq!(colleague.found("added:depth"), NONE);
    assert!(
        colleague
            .caveat()
            .starts_with("The diffs of 2 commits aren't here")
    );
    assert_eq!(
        restored(tab.save(true)).found("added:depth"),
        ["Fix the parser"]
    );

    let stored = tab.browser.0.blobs.borrow().clone();
    assert!(
        stored
            .values()
            .all(|it| !String::from_utf8_lossy(browser::bytes(it)).contains("hunter2"))
    );
}

#[test]
fn a_link_with_only_a_view_is_completed_by_dropping_the_repository_under_any_name() {
    let mut tab = tab_on(&SMALL);
    tab.choose_range("v1..v2", false);
    tab.filter("added:depth");
    let mut colleague = fresh(&tab.share(VIEW_ONLY));
    let in_fork = |(path, bytes): &(String, _)| (format!("fork/{path}"), blob(bytes));
    colleague.add_tree(&Vec::from_iter(SMALL.iter().map(in_fork)));
    assert_eq!(
        (colleague.status(), colleague.notices().len()),
        ("1 of 2".into(), 0)
    );
}

#[test]
fn a_list_that_is_cancelled_keeps_its_newest_commits_and_stays_incomplete() {
    let mut tab = fresh("");
    tab.limit_answers(Some(3));
    tab.drop_repository(&LONG);
    tab.act(WorkerAction::Cancel);
    tab.reload();
    assert_eq!(tab.status(), "600 of 600");
    assert!(
        tab.state.summary.files[0]
            .gap
            .as_ref()
            .unwrap()
            .cause
            .contains("reading was cancelled")
    );
}

#[test]
fn a_list_that_was_sent_stays_when_the_repository_is_dropped_and_gains_its_diffs() {
    let mut tab = tab_on(&SMALL);
    tab.choose_range("main..stable", false);
    let mut colleague = fresh(&tab.share(ALL));
    colleague.drop_repository(&without_stable());
    assert_eq!(colleague.found("added:1.1"), ["Bump the version"]);
    assert_eq!(
        (colleague.file_names(), colleague.notices().len()),
        (vec!["app main..stable"], 0)
    );
}

#[test]
fn a_range_that_is_gone_from_the_repository_is_named() {
    let mut tab = tab_on(&SMALL);
    tab.choose_range("main..stable", false);
    tab.drop_repository(&without_stable());
    assert_eq!(tab.file_names(), ["app main"]);
    assert!(
        matches!(&tab.notices()[..], [only] if only.starts_with("app: main..stable can't be listed now"))
    );
    tab.go(-1);
    assert_eq!(tab.file_names(), ["app main..stable"]);
}

#[test]
fn another_repository_in_a_folder_of_the_same_name_is_added_beside_the_first() {
    let mut tab = tab_on(&SMALL);
    for _ in 0..2 {
        tab.drop_repository(&LONG);
        assert_eq!(
            (tab.file_names(), tab.status()),
            (vec!["app main", "app-2 main"], "3004 of 3004".into())
        );
    }
}

#[test]
fn an_empty_range_is_not_among_the_recent_files_but_outlasts_a_reload() {
    let mut tab = tab_on(&SMALL);
    tab.choose_range("v2..v1", false);
    tab.reload();
    assert_eq!(tab.file_names(), ["app v2..v1"]);
    let recent = Vec::from_iter(tab.state.kept.iter().map(|kept| &kept.file.name));
    assert_eq!(recent, ["app main"]);
}
