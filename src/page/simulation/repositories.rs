//! A dropped repository: its ranges, the changes that are read as they are needed, and what is kept of it.

use std::{fmt::Write, sync::LazyLock};

use model::Style;
use protocol::{
    Destination, List as Facet,
    repository::{Range, Scope},
};
use testing::Repository as Git;

use super::{browser::blob, *};

type Files = Vec<(String, Vec<u8>)>;

/// `main` has "Start", "Add the parser" (v1), "Fix the parser" and "Add the docs" (v2).
/// `stable` has v1, the fix under another title, and "Bump the version".
static SMALL: LazyLock<Files> = LazyLock::new(|| {
    let mut git = Git::empty("");
    git.git("remote add origin https://ci:hunter2@github.com/o/app.git");
    git.commit("Start", &[("README", b"app\n")]);
    git.commit("Add the parser", &[("src/parse.c", b"int parse(void);\n")]);
    git.git("tag v1");
    let fixed: [(_, &[u8]); 1] = [("src/parse.c", b"int parse(int depth);\n")];
    git.commit("Fix the parser", &fixed);
    git.commit("Add the docs", &[("docs/guide.md", b"Guide\n")]);
    git.git("tag -am v2 v2");
    git.git("checkout -qb stable v1");
    git.commit("Limit the depth", &fixed);
    git.commit("Bump the version", &[("VERSION", b"1.1\n")]);
    git.git("checkout -q main");
    git.files()
});

/// Too long for its diffs to be read unasked. Commit `c7` writes `line 7` to `d7/f`, and `c17` writes there next.
static LONG: LazyLock<Files> = LazyLock::new(|| {
    let (git, mut script) = (Git::empty(""), String::new());
    for at in 0..3000 {
        let (date, folder, body) = (1_600_000_000 + at, at % 10, "Words. ".repeat(40));
        _ = writeln!(
            script,
            "commit refs/heads/main\ncommitter A <a@example.org> {date} +0000"
        );
        _ = writeln!(
            script,
            "data <<END\nc{at}\n\n{body}\nEND\nM 644 inline d{folder}/f\ndata <<END\nline {at}\nEND"
        );
    }
    git.git_with_input("fast-import --quiet", script);
    git.git("tag v1 main~4");
    git.files()
});

impl Tab {
    fn drop_repository(&mut self, files: &Files) {
        self.add_tree(&Vec::from_iter(
            files
                .iter()
                .map(|(path, bytes)| (format!("app/{path}"), blob(bytes))),
        ));
    }

    fn choose_range(&mut self, range: &str, compares: bool) {
        let range = Range::of_source(&format!("app {range}"), "app").unwrap();
        self.act(RepositoryAction::Choose(Choice { range, compares }));
    }

    fn chosen_range(&self) -> Option<String> {
        Some(self.state.repository.choice(&self.state)?.range.to_string())
    }

    fn found(&mut self, query: &str) -> Vec<String> {
        self.filter(query);
        self.subjects()
    }

    fn caveat(&self) -> &str {
        self.state.summary.caveat.as_deref().unwrap_or_default()
    }

    fn folders(&self) -> usize {
        self.state.summary.lists[Facet::Paths as usize].distinct
    }
}

fn tab_on(files: &Files) -> Tab {
    let mut tab = fresh("");
    tab.drop_repository(files);
    tab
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

/// The repository with `stable` deleted.
fn without_stable() -> Files {
    let others = SMALL
        .iter()
        .filter(|(path, _)| !path.ends_with("refs/heads/stable"));
    others.cloned().collect()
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
