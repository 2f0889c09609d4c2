//! The paths and diffs that are read as they are needed.

use model::Style;
use protocol::{Destination, repository::Scope};

use super::*;

#[test]
fn a_long_history_has_only_the_diffs_of_the_commits_that_are_opened() {
    let mut tab = tab_on(&LONG);
    assert_eq!(
        (tab.status(), tab.row("c2998").size),
        ("3000 of 3000".into(), None)
    );
    tab.act(RowAction::Toggle(tab.row("c2998").address.clone()));
    assert_eq!(
        tab.row("c2998").body.as_ref().unwrap().changed_files.len(),
        1
    );
    assert_eq!((tab.row("c2997").size, tab.folders()), (None, 0));

    tab.reload();
    assert_eq!(tab.found("path:d8/"), ["c2998"]);
    assert_eq!(
        tab.caveat(),
        "The changed paths of 2,999 commits aren't here, so the matches may be wrong. Drop their repository on the page to read them."
    );
    tab.drop_repository(&LONG);
    assert_eq!(
        (tab.status(), tab.caveat(), tab.folders()),
        ("300 of 3000".into(), "", 10)
    );
}

#[test]
fn a_history_without_tags_has_its_paths_read_for_their_colours() {
    let tab = tab_on(&long_history(""));
    let row = tab.row("c2998");
    assert_eq!(row.tags[0].guessed_path.as_deref(), Some("d8/"));
    assert_eq!((row.size, tab.folders(), tab.caveat()), (None, 10, ""));
}

#[test]
fn a_search_reads_the_diffs_of_just_the_commits_that_it_could_find() {
    let mut tab = tab_on(&LONG);
    assert_eq!(tab.found("range:v1..  added:\"line 2997\""), ["c2997"]);
    tab.filter("");
    assert_eq!(
        (tab.row("c2996").size.is_some(), tab.row("c2995").size),
        (true, None)
    );
}

#[test]
fn a_ranking_reads_the_diffs() {
    let mut tab = tab_on(&LONG);
    tab.add_log("build.log", "d3/f:1:1: error: expected ';'\n");
    assert_eq!(tab.state.list.window().start, 0);
    assert!(tab.state.summary.verdict.is_some() && tab.rows().iter().all(|row| row.size.is_some()));
}

#[test]
fn cancel_keeps_the_changes_read_so_far_and_says_that_matches_may_be_missing() {
    let mut tab = tab_on(&LONG);
    tab.limit_answers(Some(1));
    tab.filter("path:d8/");
    assert!(tab.state.is_reading_for_results());
    tab.act(WorkerAction::Cancel);
    tab.limit_answers(None);
    assert_eq!(tab.status(), "40 of 3000");
    assert_eq!(
        tab.caveat(),
        "The changed paths of 2,600 commits haven't been read yet, so the matches may be wrong."
    );
    let warning = "The changed paths of 2,600 commits weren't read, so the matches may be wrong.";
    assert_eq!(
        fresh(&tab.share(EXCERPT)).notices(),
        [format!("app main: {warning}")]
    );
    assert!(
        tab.copied(ExportAction::Matches(
            Style::Markdown,
            Destination::Clipboard
        ))
        .contains(warning)
    );
    tab.act(RepositoryAction::Read(Scope::View));
    assert_eq!((tab.status(), tab.caveat()), ("300 of 3000".into(), ""));
}

#[test]
fn an_export_waits_for_the_changes_and_another_range_does_not() {
    let mut tab = tab_on(&LONG);
    tab.limit_answers(Some(1));
    tab.filter("path:d8/");
    tab.act(ExportAction::Matches(Style::Jsonl, Destination::File));
    tab.limit_answers(None);
    assert_eq!(
        browser::bytes(&tab.downloaded().unwrap())
            .iter()
            .filter(|&&it| it == b'\n')
            .count(),
        300
    );

    tab.limit_answers(Some(0));
    tab.filter("diff:2998");
    tab.choose_range("v1..main", false);
    tab.limit_answers(Some(5));
    assert_eq!(
        (tab.subjects(), tab.state.work.is_idle()),
        (vec!["c2998".into()], true)
    );
}

#[test]
fn diffs_that_cannot_be_read_are_asked_for_once_and_stay_named() {
    let mut git = Git::empty("");
    (0..3).for_each(|at| {
        git.commit(
            &format!("c{at}"),
            &[("a.c", format!("line {at}\n").as_bytes())],
        )
    });
    let mut tab = tab_on(&git.cloned("--filter=blob:none").files());
    assert!(matches!(&tab.notices()[..], [only] if only.contains("partial clone")));
    assert_eq!(tab.found("path:a.c").len(), 3);
    assert_eq!(tab.found("diff:line"), NONE);
    assert_eq!(
        tab.caveat(),
        "The diffs of 3 commits can't be read, so the matches may be wrong."
    );
}

#[test]
fn picks_are_not_passed_off_as_all_found_while_diffs_are_missing() {
    let mut tab = tab_on(&SMALL);
    tab.choose_range("stable..main", true);
    let mut colleague = fresh(&tab.share(ALL));
    assert_eq!(colleague.found("is:picked"), NONE);
    assert!(
        colleague
            .caveat()
            .starts_with("The diffs of 4 commits aren't here, so the matches may be wrong.")
    );
}

#[test]
fn reading_all_paths_goes_on_after_making_way_for_another_job() {
    let mut tab = tab_on(&LONG);
    tab.limit_answers(Some(1));
    tab.act(RepositoryAction::Read(Scope::AllPaths));
    tab.add(&[("other.txt", "1234567 Another project's commit\n")]);
    tab.limit_answers(None);
    assert_eq!((tab.status(), tab.folders()), ("3001 of 3001".into(), 10));
    assert!(!tab.state.summary.to_read.has_more_paths);
}

#[test]
fn a_ranking_whose_reading_was_cancelled_is_not_started_again_by_typing() {
    let mut tab = tab_on(&LONG);
    tab.limit_answers(Some(1));
    tab.add_log("build.log", "d3/f:1:1: error: expected ';'\n");
    tab.act(WorkerAction::Cancel);
    tab.limit_answers(None);
    tab.filter("c29");
    assert_eq!(
        tab.caveat(),
        "The diffs of 2,950 commits haven't been read yet, so the ranking may be wrong."
    );
}

#[test]
fn an_export_with_a_field_for_paths_reads_them_or_says_that_it_lacks_them() {
    let export = ExportAction::Matches(Style::Csv, Destination::Clipboard);
    let mut tab = tab_on(&LONG);
    tab.filter("c2998");
    assert!(tab.copied(export.clone()).contains("d8/f"));
    tab.reload();
    tab.filter("c2997");
    assert!(!tab.copied(export).contains("d7/f"));
    assert!(matches!(&tab.notices()[..], [only] if only.contains("no paths for 1 commit")));
}

#[test]
fn a_diff_that_lacks_a_damaged_file_still_says_so_after_a_reload() {
    let mut git = Git::empty("");
    git.commit("Both", &[("a", b"spoilt\n"), ("b", b"whole\n")]);
    let (id, mut files) = (git.git("rev-parse HEAD:a"), git.files());
    files
        .iter_mut()
        .find(|(path, _)| path.ends_with(&id.trim()[2..]))
        .unwrap()
        .1
        .truncate(9);
    let mut tab = tab_on(&files);
    for _ in 0..2 {
        assert_eq!(tab.found("diff:whole"), ["Both"]);
        assert!(matches!(&tab.notices()[..], [only] if only.contains("The diff of a in commit")));
        tab.reload();
    }
}
