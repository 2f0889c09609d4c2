//! Picks, follow-ups and missing fixes, across files.

use super::*;

const ADD: (&str, u8, &str) = ("aaa1111", 1, "tls: add session reuse for clients");
const FIX: (&str, u8, &str) = (
    "bbb2222",
    2,
    "tls: free the session\n\nFixes: aaa1111 (\"tls: add session reuse for clients\")",
);
const OTHER: (&str, u8, &str) = ("ccc3333", 3, "docs: mend a link");

/// The first three digits of each match's id, sorted.
pub fn ids(engine: &mut Engine, filter: &str) -> Vec<String> {
    let rows = rows(engine, query(filter));
    let mut ids: Vec<String> = rows
        .iter()
        .map(|row| row.short_id.as_ref().unwrap()[..3].into())
        .collect();
    ids.sort();
    ids
}

pub fn branches(upstream: &[(&str, u8, &str)], branch: &[(&str, u8, &str)]) -> Engine {
    engine(&[
        ("upstream", &git_log(upstream)),
        ("branch", &git_log(branch)),
    ])
}

#[test]
fn a_pick_is_known_by_what_it_says_or_by_its_subject_author_and_date() {
    let upstream = [
        (
            "aaa1111",
            1,
            "Add session reuse (#10)\n\nChange-Id: I0123456789",
        ),
        OTHER,
    ];
    for (day, message) in [
        (9, "Reuse\n\n(cherry picked from commit aaa1111)"),
        (9, "Reuse\n\ncommit aaa1111 upstream."),
        (9, "Reuse\n\n[ Upstream commit aaa1111 ]"),
        (9, "Reuse\n\nChange-Id: I0123456789"),
        (1, "Add session reuse"),
        (1, "[3.12] Add session reuse (#12)"),
        (9, "[3.12] Add session reuse (GH-10) (#12)"),
    ] {
        let mut engine = branches(&upstream, &[("ddd4444", day, message)]);
        assert_eq!(ids(&mut engine, "is:picked"), ["aaa", "ddd"], "{message}");
        assert_eq!(ids(&mut engine, "file:upstream -is:picked"), ["ccc"]);
        assert_eq!(ids(&mut engine, "only:upstream"), ["aaa", "ccc"]);
    }
}

#[test]
fn a_subject_alone_a_shared_hash_or_a_copy_in_the_same_file_is_no_pick() {
    let again = ("eee5555", 4, "Again\n\n(cherry picked from commit aaa1111)");
    let by_another = git_log(&[("ddd4444", 9, ADD.2)]).replace("A. Author", "B. Other");
    let mut engine = engine(&[
        ("upstream", &git_log(&[ADD, OTHER, again])),
        ("branch", &(by_another + &git_log(&[OTHER]))),
    ]);
    assert_eq!(ids(&mut engine, "is:picked"), [""; 0]);
}

#[test]
fn a_subject_with_a_tickets_key_is_enough_where_the_date_is_new() {
    let mut engine = branches(
        &[("aaa1111", 1, "SHOP-7: Keep the coupon (#10)")],
        &[("ddd4444", 9, "SHOP-7: Keep the coupon (#12)")],
    );
    assert_eq!(ids(&mut engine, "is:picked"), ["aaa", "ddd"]);
}

#[test]
fn equal_patches_are_picks_wherever_their_lines_are() {
    let with_diff = |commit, line: u32, added: &str| {
        let diff = format!(
            "diff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n@@ -{line},2 +{line},2 @@\n open();\n-old();\n+{added}\n\n"
        );
        git_log(&[commit]) + &diff
    };
    let upstream = with_diff(ADD, 10, "new();") + &with_diff(OTHER, 10, "other();");
    let branch = with_diff(("ddd4444", 9, "Reworded"), 70, "new();");
    let mut engine = engine(&[("upstream", &upstream), ("branch", &branch)]);
    assert_eq!(ids(&mut engine, "is:picked"), ["aaa", "ddd"]);
}

#[test]
fn a_follow_up_is_paired_by_hash_pull_request_or_subject() {
    let first = ("aaa1111", 1, "Add reuse (#10)");
    for message in [
        "Mend\n\nFixes: aaa1111 (\"Add reuse\")",
        "Mend\n\nFollow-up to aaa1111",
        "Mend\n\nThis is a follow up for\ncommit aaa1111.",
        "Mend\n\nRegression from #10",
        "Mend\n\nFixes #10",
        "Mend\n\nThe bug was introduced in https://github.com/a/b/pull/10.",
        "Mend\n\naaa1111 broke the build.",
        "Fix the build after aaa1111",
        "fixup! Add reuse",
    ] {
        let mut engine = engine(&[("log", &git_log(&[first, ("bbb2222", 2, message)]))]);
        assert_eq!(ids(&mut engine, "is:followup"), ["bbb"], "{message}");
        assert_eq!(ids(&mut engine, "is:fixed"), ["aaa"], "{message}");
    }
    for message in [
        "Mend\n\nFixes #11",
        "Mend\n\nFixes other/project#10",
        "Use the helper added in aaa1111",
        "Mend\n\nSee aaa1111.",
        "Mend\n\n> Follow-up to aaa1111",
        "Revert \"Other\"\n\nBroken by aaa1111.",
    ] {
        let mut engine = engine(&[("log", &git_log(&[first, ("bbb2222", 2, message)]))]);
        assert_eq!(
            ids(&mut engine, "is:followup OR is:fixed"),
            [""; 0],
            "{message}"
        );
    }
}

#[test]
fn a_branch_that_has_a_commit_and_lacks_its_fix_is_flagged() {
    let picked = ("ddd4444", 9, "Reuse\n\n(cherry picked from commit aaa1111)");
    for (upstream, has, flagged) in [
        (&[ADD, FIX][..], picked, "ddd"),
        (&[FIX], picked, "ddd"),
        (&[ADD, FIX], ADD, "aaa"),
    ] {
        let mut engine = branches(upstream, &[has]);
        assert_eq!(ids(&mut engine, "is:unfixed"), [flagged]);
        assert_eq!(ids(&mut engine, "is:needed"), ["bbb"]);
    }
    let mut engine = branches(&[ADD, FIX], &[picked, ("eee5555", 2, FIX.2)]);
    assert_eq!(ids(&mut engine, "is:unfixed OR is:needed"), [""; 0]);
    assert_eq!(ids(&mut engine, "is:fixed"), ["aaa", "ddd"]);
}

#[test]
fn a_revert_upstream_is_a_fix_that_the_branch_lacks_and_its_pick_is_no_reland() {
    let revert = (
        "bbb2222",
        2,
        "Revert \"tls: add session reuse for clients\"\n\nThis reverts commit aaa1111.",
    );
    let picked = format!("{}\n\n(cherry picked from commit aaa1111)", ADD.2);
    let mut engine = branches(&[ADD, revert, OTHER], &[("ddd4444", 9, &picked)]);
    assert_eq!(ids(&mut engine, "is:reverted"), ["aaa"]);
    assert_eq!(ids(&mut engine, "is:reland"), [""; 0]);
    assert_eq!(ids(&mut engine, "is:unfixed"), ["ddd"]);
    assert_eq!(ids(&mut engine, "is:needed"), ["bbb"]);
}

#[test]
fn a_branch_that_takes_back_its_pick_leaves_the_original_unflagged() {
    let picked = ("ddd4444", 8, "Reuse\n\n(cherry picked from commit aaa1111)");
    let revert = (
        "eee5555",
        9,
        "Revert \"Reuse\"\n\nThis reverts commit ddd4444.",
    );
    let mut engine = branches(&[ADD], &[picked, revert]);
    assert_eq!(ids(&mut engine, "is:reverted"), ["ddd"]);
    assert_eq!(ids(&mut engine, "is:unfixed"), [""; 0]);
}

#[test]
fn a_reland_in_a_later_file_of_the_same_branch_is_no_pick() {
    let land = ("aaa1111", 1, "Add reuse\n\nChange-Id: I0123456789");
    let revert = (
        "bbb2222",
        2,
        "Revert \"Add reuse\"\n\nThis reverts commit aaa1111.",
    );
    let mut engine = branches(&[land, revert], &[("ddd4444", 9, land.2)]);
    assert_eq!(ids(&mut engine, "is:reland"), ["ddd"]);
    assert_eq!(ids(&mut engine, "is:picked"), [""; 0]);
}
