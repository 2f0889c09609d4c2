//! Diffs and sizes, as each format gives them.

use model::diff::{ChangeKind, Size, files};

use super::*;

const DIFF: &str = "diff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n@@ -1,3 +1,3 @@\n \n-old \r\n+new\u{a0}\n commit 1a2b3c4\n";

fn diffs(file: &File) -> Vec<String> {
    let text = |commit: &Commit| commit.diff.as_ref().map(|diff| diff.text());
    file.commits.iter().filter_map(text).collect()
}

fn patch(diff: &str) -> String {
    format!(
        "From {HASH_A} Mon Sep 17 00:00:00 2001\nFrom: a@example.org\nSubject: [PATCH] One\n\n---\n{diff}-- \n2.47.3\n\n"
    )
}

#[test]
fn a_diff_keeps_its_own_white_space_and_loses_what_an_editor_added() {
    let log = format!(
        "{}{DIFF}\n{}{DIFF}",
        log_entry(1, "One"),
        log_entry(2, "Two")
    );
    for text in [
        log,
        patch(DIFF).repeat(2),
        format!("1a2b3c4 One\n{DIFF}2a2b3c4 Two\n{DIFF}"),
    ] {
        for ending in ["\n", "\r\n", "  \n", "\n\n"] {
            assert_eq!(
                diffs(&read(text.replace('\n', ending))),
                [DIFF; 2],
                "{ending:?} in {text}"
            );
        }
    }
}

#[test]
fn a_patch_too_long_to_hold_is_read_as_it_comes() {
    let lines = "+a line of the new file\n".repeat(100_000);
    let diff = format!(
        "diff --git a/big b/big\n--- /dev/null\n+++ b/big\n@@ -0,0 +1,100000 @@\n{lines}{DIFF}"
    );
    let file = read(patch(&diff) + &patch(DIFF));
    assert_eq!(
        file.rows(),
        ["a1a1a1a|a||big a.c||One", "a1a1a1a|a||a.c||One"]
    );
    assert_eq!(
        file.commits[0].size,
        Some(Size {
            added: 100_001,
            removed: 1
        })
    );
    assert!(diffs(&file) == [&diff, DIFF]);
    assert_eq!(file.problems, []);
}

#[test]
fn a_path_in_any_tools_diff_comes_out_unquoted() {
    let file = read(patch(
        "--- \"a/caf\\303\\251.c\"\n+++ \"b/caf\\303\\251.c\"\n@@ -1 +1 @@\n-a\n+b\n",
    ));
    assert_eq!(file.commits[0].paths, ["café.c"]);
}

#[test]
fn a_hunk_that_is_broken_off_gets_a_notice() {
    let file = read(log_entry(1, "One") + &DIFF.replace("+new", "+a long line that\nwas wrapped"));
    assert!(file.says(Severity::Info, "wrapped"));
}

#[test]
fn the_files_of_a_forge_become_one_diff() {
    let hunk = r"@@ -1 +1,2 @@\n-a\n+b\n+c";
    let github = format!(
        r#"{{"sha":"{HASH_A}","commit":{{"message":"One"}},"files":[
        {{"filename":"new \"x\".c","previous_filename":"old.c","status":"renamed","patch":"{hunk}"}},
        {{"filename":"big","status":"added","additions":9000,"deletions":0}}],"stats":{{"additions":9002,"deletions":1}}}}"#
    );
    let gitlab = format!(
        r#"{{"commits":[{{"id":"{HASH_A}","title":"One"}}],"diffs":[
        {{"new_path":"new \"x\".c","old_path":"old.c","renamed_file":true,"diff":"{hunk}\n"}},
        {{"new_path":"big","old_path":"big","new_file":true,"too_large":true,"diff":""}}]}}"#
    );
    for (json, added) in [(github, 9002), (gitlab, 2)] {
        let file = read(json);
        let text = &diffs(&file)[0];
        let changes: Vec<_> = files(text)
            .map(|file| (file.change.path, file.change.kind, file.change.size.added))
            .collect();
        assert_eq!(
            changes,
            [
                ("new \"x\".c".into(), ChangeKind::Renamed, 2),
                ("big".into(), ChangeKind::Added, 0)
            ]
        );
        assert_eq!(file.commits[0].paths, ["new \"x\".c", "big"]);
        assert_eq!(file.commits[0].size, Some(Size { added, removed: 1 }));
        assert!(file.says(Severity::Info, "large files"));
    }
}

#[test]
fn a_path_loses_a_prefix_that_ends_in_several_slashes() {
    let diff = DIFF
        .replace("a/a.c", "src://a b/c.c")
        .replace("b/a.c", "dst://a b/c.c");
    assert_eq!(
        read(log_entry(1, "One") + &diff).commits[0].paths,
        ["a b/c.c"]
    );
}

#[test]
fn a_submodule_that_git_sums_up_is_a_changed_path() {
    for summary in [
        "Submodule lib/my zip 1a2b3c4..5d6e7f8:\n  > Read faster\n",
        "Submodule lib/my zip 1a2b3c4..5d6e7f8 (rewind):\n  < Read faster\n",
        "Submodule lib/my zip 0000000...5d6e7f8 (new submodule)\n",
    ] {
        for (below, paths) in [
            (summary.to_owned(), &["lib/my zip"][..]),
            (format!("{summary}{DIFF}"), &["lib/my zip", "a.c"]),
            (format!("{DIFF}{summary}"), &["a.c", "lib/my zip"]),
        ] {
            let file = read(log_entry(1, "One") + &below + "\n" + &log_entry(2, "Two"));
            assert_eq!(file.messages(), ["One", "Two"], "{below}");
            assert_eq!(file.commits[0].paths, paths, "{below}");
        }
    }
}
