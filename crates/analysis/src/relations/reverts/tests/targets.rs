//! Which commit a revert is paired with.

use super::{LAND, REVERT, chains, pairs};
use crate::message::Action;

/// What the last commit reverts.
#[track_caller]
fn assert_targets(commits: &[&str], expected: &[u32]) {
    let found = pairs(&chains(commits), Action::Revert).into_iter();
    let of_last = found.filter(|&(later, _)| later as usize == commits.len() - 1);
    assert_eq!(
        of_last.map(|(_, earlier)| earlier).collect::<Vec<_>>(),
        expected,
        "{commits:?}"
    );
}

#[test]
fn a_hash_beats_the_nearest_subject_whichever_is_shorter() {
    assert_targets(
        &[
            "abc1234ff|Add",
            "def5678|Add",
            "Revert \"Add\"\n\nThis reverts commit abc1234.",
        ],
        &[0],
    );
    assert_targets(
        &[
            "abc1234|Add",
            "def5678|Add",
            "Revert \"Add\"\n\nThis reverts commit abc1234ff.",
        ],
        &[0],
    );
    assert_targets(&["abc1234|Add", "def5678|Add", "Revert \"Add\""], &[1]);
}

#[test]
fn every_hash_that_is_named_as_reverted_is_paired() {
    let bodies = [
        "This reverts commit abc1234.\nThis reverts commit def5678.",
        "This reverts commits abc1234 (one, 2021-05-01) and\ndef5678 (two (or so), 2021-05-02).",
        "This reverts the following commits:\n\n - abc1234 One\n - def5678 Two",
        "Also reverts def5678, which needs it.",
        "Revert \"Two\"",
    ];
    for body in bodies {
        assert_targets(
            &[
                "abc1234|One",
                "def5678|Two",
                &format!("Revert \"One\"\n\n{body}"),
            ],
            &[0, 1],
        );
    }
}

#[test]
fn other_hashes_in_the_body_are_not_targets() {
    let bodies = [
        "This reverts commit abc1234, reversing\nchanges made to def5678.",
        "This reverts commit abc1234 because def5678 is enough.",
        "If that fails we could also\nrevert def5678.",
        "> Fine. This reverts commit def5678.",
        "Original commit message:\nThis reverts commit def5678.",
    ];
    for body in bodies {
        assert_targets(
            &[
                "abc1234|One",
                "def5678|Two",
                &format!("Revert \"One\"\n\n{body}"),
            ],
            &[0],
        );
    }
}

#[test]
fn a_hash_that_is_not_loaded_falls_back_only_on_a_subject_that_is_distinctive() {
    let (land, revert) = (
        format!("abc1234|{LAND}"),
        format!("{REVERT}\n\nThis reverts commit 9999aaa."),
    );
    assert_targets(&[LAND, &revert], &[0]);
    assert_targets(&[&land, &revert], &[0]);
    assert_targets(&[&format!("def5678|{LAND}"), &land, &revert], &[]);
    assert_targets(
        &[
            "abc1234|Bump LLVM",
            "Revert \"Bump LLVM\"\n\nThis reverts commit 9999aaa.",
        ],
        &[],
    );
}

#[test]
fn a_revision_is_found_by_its_id_or_by_a_mirror_line() {
    let commits = [
        "123456|One",
        "abc1234|Two\n\nllvm-svn: 123457",
        "def5678|Three\n\ngit-svn-id: https://a.org/svn/trunk@123458 9117-3b80",
    ];
    assert_targets(
        &[
            &commits[..],
            &["Revert r123456, 123457 and rL123458 since they broke"],
        ]
        .concat(),
        &[0, 1, 2],
    );
}

#[test]
fn a_pull_request_number_may_stand_inside_the_quotes_or_after_them() {
    assert_targets(&["Add (#1)", "Revert \"Add (#1)\" (#2)"], &[0]);
    assert_targets(&["Add (#1)", "Revert \"Add\" (#2)"], &[0]);
    assert_targets(
        &[
            "Add (#1)",
            "Revert \"Add (#1)\" (#2)",
            "Revert \"Revert \"Add (#1)\" (#2)\" (#3)",
        ],
        &[1],
    );
    assert_targets(&["fix: add (#1)", "fix: revert #1, fix #7 (#2)"], &[0]);
    assert_targets(&["fix: add (#1)", "revert: the addition (#1) (#2)"], &[0]);
}

#[test]
fn a_pull_request_number_tells_equal_subjects_apart() {
    assert_targets(&["Bump (#1)", "Bump (#2)", "Revert \"Bump (#1)\""], &[0]);
    assert_targets(&["Bump (#2)", "Revert \"Bump (#1)\""], &[]);
}

#[test]
fn a_quotation_may_be_cut_or_wrapped() {
    for revert in [
        "Revert \"[X86] Fold the loads of con… (#2)",
        "Revert \"[X86] Fold the loads of...\"",
        "Revert \"[X86] Fold the loads of constants (#…",
        "Revert \"[X86] Fold the loads of\nconstants\"",
    ] {
        assert_targets(&[LAND, "[X86] Fold the loads twice", revert], &[0]);
    }
    assert_targets(&["[X86] Fold the loads of\nconstants", REVERT], &[0]);
    assert_targets(&[LAND, "Revert \"[X86] Fold the loads of\""], &[]);
}

#[test]
fn a_quotation_may_drop_the_tags_but_not_change_them() {
    assert_targets(
        &[LAND, "[X86] Revert \"Fold the loads of constants\""],
        &[0],
    );
    assert_targets(&[LAND, "Revert \"[ARM] Fold the loads of constants\""], &[]);
}

#[test]
fn a_subject_may_be_given_in_other_ways() {
    for revert in [
        "Revert r123456 - [X86] Fold the loads of constants.",
        "Revert \"r123456 - [X86] Fold the loads of constants\"",
        "Revert “[X86] Fold the loads of constants”, it broke",
        "Revert r123456 (again), \"[X86] Fold the loads of constants\"",
        "Revert r123456 as it broke\n\nOriginal commit message:\n  [X86] Fold the loads of constants",
    ] {
        assert_targets(&[LAND, revert], &[0]);
    }
    assert_targets(
        &["Add one", "Add two", "Revert \"Add one\" and \"Add two\""],
        &[0, 1],
    );
}

#[test]
fn an_id_of_four_digits_is_found_by_the_hash_that_it_starts() {
    let revert = "Revert it\n\nThis reverts commit abc1234def5678.";
    assert_targets(&["abc1|One", "abc2|Two", revert], &[0]);
}

#[test]
fn hashes_that_only_start_alike_are_different_commits() {
    let revert = "Revert it\n\nThis reverts commit abc1234def5678.";
    assert_targets(&["abc1999|One", revert], &[]);
    assert_targets(&[revert, "Reland commit abc1999"], &[]);
    assert_targets(&[revert, "Reland commit abc1234"], &[0]);
}
