//! Small histories, in which `abc1234|…` gives a commit an id and `---` starts the next file.

mod histories;
mod targets;

use model::{CommitId, SourceId};
use proptest::{prelude::*, sample::select};
use testing::seeded;

use super::{Chains, HistoryCommit, pair};
use crate::message::{Action, Subject};

fn landed<'a>(id: Option<&'a str>, message: &'a str, source: u32) -> HistoryCommit<'a> {
    let mut subject = Subject::default();
    subject.read(message.split('\n').next().unwrap());
    HistoryCommit::new(
        id.map(CommitId::new),
        message,
        subject.action,
        SourceId::from_raw(source),
    )
}

fn chains(commits: &[&str]) -> Chains {
    let files = (0..).zip(commits.split(|commit| *commit == "---"));
    let history: Vec<_> = files
        .flat_map(|(source, file)| {
            file.iter().map(move |commit| match commit.split_once('|') {
                Some((id, message)) => landed(Some(id), message, source),
                None => landed(None, commit, source),
            })
        })
        .collect();
    pair(&history)
}

fn pairs(chains: &Chains, action: Action) -> Vec<(u32, u32)> {
    let wanted = chains.pairs.iter().filter(|pair| pair.action == action);
    wanted.map(|pair| (pair.later, pair.earlier)).collect()
}

#[track_caller]
fn assert_outcome(commits: &[&str], reverted: &[u32], cancelled: &[u32]) {
    let chains = chains(commits);
    assert_eq!(
        (&chains.reverted[..], &chains.cancelled[..]),
        (reverted, cancelled),
        "{commits:?}"
    );
}

const LAND: &str = "[X86] Fold the loads of constants";
const REVERT: &str = "Revert \"[X86] Fold the loads of constants\"";
const RELANDS: [&str; 7] = [
    "Reland \"[X86] Fold the loads of constants\"",
    "Reapply [X86] Fold the loads of constants (#9)",
    "Revert \"Revert \"[X86] Fold the loads of constants\"\"",
    "[X86] Reland: Fold the loads of constants",
    "[X86] Fold the loads of constants",
    "[X86] Fold the loads of constants (take 2)",
    "[x86] fold the load of constants.",
];

#[test]
fn a_change_and_its_revert_cancel() {
    assert_outcome(&[LAND, "Other", REVERT], &[0], &[0, 2]);
}

#[test]
fn of_land_revert_and_reland_only_the_reland_is_left() {
    for reland in RELANDS {
        assert_outcome(&[LAND, REVERT, reland], &[], &[0, 1]);
        let chains = chains(&[LAND, REVERT, reland]);
        assert_eq!(chains.relands, [2]);
        assert_eq!(pairs(&chains, Action::Revert), [(1, 0), (2, 1)]);
        assert_eq!(pairs(&chains, Action::Reland), [(2, 0)]);
    }
}

#[test]
fn a_reland_that_is_reverted_leaves_the_change_out() {
    for reland in RELANDS {
        for revert in [REVERT, &format!("Revert \"{reland}\"")] {
            assert_outcome(&[LAND, REVERT, reland, revert], &[0, 2], &[0, 1, 2, 3]);
        }
    }
}

#[test]
fn a_revert_of_an_absent_target_stays_until_a_reland_cancels_it() {
    assert_outcome(&[REVERT], &[], &[]);
    for reland in [RELANDS[0], RELANDS[2], LAND] {
        assert_outcome(&[REVERT, reland], &[], &[0, 1]);
        assert_outcome(&[REVERT, reland, REVERT], &[1], &[0, 1]);
    }
    assert_outcome(
        &["Revert r123456", "Reapply r123456 with a fix"],
        &[],
        &[0, 1],
    );
}

#[test]
fn a_reland_whose_past_is_absent_can_be_reverted() {
    assert_outcome(&[RELANDS[0], REVERT], &[0], &[0, 1]);
}

#[test]
fn a_revert_that_names_a_revert_is_a_reland() {
    let commits = [
        "100001|Add",
        "100002|Revert r100001",
        "100003|Revert r100002",
    ];
    assert_outcome(&commits, &[], &[0, 1]);
    assert_eq!(chains(&commits).relands, [2]);
}

#[test]
fn a_partial_revert_is_paired_but_takes_nothing_out() {
    let reverts = [
        "Partially revert abc1234",
        "Revert part of abc1234",
        "Revert the test change from abc1234",
        "Revert the ARM parts of \"Add it\"",
        "Revert \"Add it\" (partially)",
        "Revert \"Add it\"\n\nThis partially reverts commit abc1234.",
    ];
    for revert in reverts {
        assert_outcome(&["abc1234|Add it", revert], &[], &[]);
        assert_eq!(
            pairs(&chains(&["abc1234|Add it", revert]), Action::Revert),
            [(1, 0)],
            "{revert}"
        );
    }
}

#[test]
fn a_revert_stays_while_one_of_its_targets_is_absent() {
    assert_outcome(&["abc1234|Add", "Revert abc1234 and def5678"], &[0], &[0]);
}

#[test]
fn of_two_changes_reverted_together_one_may_come_back() {
    assert_outcome(
        &[
            "abc1234|One",
            "def5678|Two",
            "Revert abc1234 and def5678",
            "Reland \"Two\"",
        ],
        &[0],
        &[0, 1, 2],
    );
}

#[test]
fn a_commit_that_reverts_only_in_its_body_stays_among_the_net_changes() {
    assert_outcome(
        &[
            "abc1234|Add",
            "Use a set instead\n\nThis reverts commit abc1234.",
        ],
        &[0],
        &[0],
    );
    assert_outcome(
        &[
            "abc1234|Add",
            "Use a set instead\n\nThis essentially reverts abc1234.",
        ],
        &[],
        &[],
    );
}

#[test]
fn a_body_can_reland_under_a_new_subject() {
    for body in [
        "This relands abc1234.",
        "This reverts commit def5678.",
        "This is a corrected revert of the removal:\n\n - def5678",
    ] {
        assert_outcome(
            &[
                "abc1234|Add",
                "def5678|Revert abc1234",
                &format!("Try anew\n\n{body}"),
            ],
            &[],
            &[0, 1],
        );
    }
}

#[test]
fn a_short_subject_long_after_its_revert_is_another_change() {
    let commits = [
        &["Bump LLVM", "Revert \"Bump LLVM\""],
        &["Other"; 1001][..],
        &["Bump LLVM"],
    ]
    .concat();
    assert_outcome(&commits, &[0], &[0, 1]);
}

#[test]
fn a_subject_that_is_only_nearly_the_same_relands_only_soon_after_its_own_revert() {
    let commits = [
        &[LAND, REVERT],
        &["Other"; 50][..],
        &["Revert r123456", RELANDS[6]],
    ]
    .concat();
    assert_outcome(&commits, &[0], &[0, 1]);
}

#[test]
fn a_target_may_be_in_an_earlier_file_or_in_one_loaded_out_of_order() {
    assert_outcome(&[LAND, "---", REVERT], &[0], &[0, 1]);
    assert_outcome(&[REVERT, "---", LAND], &[1], &[0, 1]);
    assert_outcome(&["Revert abc1234", "---", "abc1234ff|Add"], &[1], &[0, 1]);
    assert_outcome(&["Revert abc1234aa", "---", "abc1234ff|Add"], &[], &[]);
}

#[test]
fn files_that_overlap_leave_no_copy_behind() {
    assert_outcome(&[LAND, "---", LAND, REVERT], &[0, 1], &[0, 1, 2]);
    assert_outcome(&[LAND, REVERT, "---", REVERT], &[0], &[0, 1, 2]);
    assert_outcome(&[LAND, REVERT, "---", LAND, REVERT], &[0, 2], &[0, 1, 2, 3]);
}

#[test]
fn a_copy_in_an_overlapping_file_is_no_reland() {
    let twice = [LAND, REVERT, "---", LAND, REVERT];
    assert_eq!(chains(&twice).relands, [0; 0]);
    assert_eq!(chains(&[LAND, REVERT, "---", LAND]).relands, [2]);
    for reland in RELANDS {
        let commits = [&twice[..], &[reland]].concat();
        assert_eq!(chains(&commits).relands, [4], "{reland}");
        assert_outcome(&commits, &[], &[0, 1, 2, 3]);
    }
}

#[test]
fn fifty_thousand_reverts_of_one_subject_each_find_their_own_target() {
    let chains = chains(&[vec![LAND; 50_000], vec![REVERT; 50_000]].concat());
    assert_eq!(
        (
            chains.pairs.len(),
            chains.reverted.len(),
            chains.cancelled.len()
        ),
        (50_000, 50_000, 100_000)
    );
    assert!(
        chains
            .pairs
            .iter()
            .all(|pair| pair.later + pair.earlier == 99_999)
    );
}

#[test]
fn a_huge_message_of_claims_is_read_in_one_go() {
    for piece in [
        "Reverted\n",
        "Revert:\n",
        "This reverts commit abc1234. ",
        "Revert \"",
        ". ",
        "(#1) ",
        "-",
        "\n",
    ] {
        let text = piece.repeat(200_000);
        assert_outcome(
            &[&format!("Revert {text}"), &format!("Other\n\n{text}")],
            &[],
            &[],
        );
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn turns_of_one_change_leave_one_commit_if_it_is_in_and_none_if_it_is_out(relands in prop::collection::vec(select(&RELANDS[..]), 0..6), ends_out: bool) {
        let mut commits = vec![LAND];
        commits.extend(relands.into_iter().flat_map(|reland| [REVERT, reland]));
        commits.extend(ends_out.then_some(REVERT));
        let chains = chains(&commits);
        prop_assert_eq!(chains.cancelled.len(), commits.len() - usize::from(!ends_out));
        prop_assert_eq!(chains.reverted.contains(&0), ends_out);
    }

    #[test]
    fn any_history_gives_indices_within_it(commits in prop::collection::vec(awkward_commit(), 0..10)) {
        let commits: Vec<_> = commits.iter().map(String::as_str).collect();
        let chains = chains(&commits);
        let ends = chains.pairs.iter().flat_map(|pair| [&pair.later, &pair.earlier]);
        prop_assert!(ends.chain(&chains.reverted).chain(&chains.cancelled).all(|&at| (at as usize) < commits.len()));
    }
}

fn awkward_commit() -> impl Strategy<Value = String> {
    let starts = vec![
        "",
        "Revert ",
        "Reland ",
        "[Revert]",
        "abc1234|",
        "abc1234|Revert ",
        "12345|",
        "---",
    ];
    let pieces: Vec<_> = "a¦\"¦“¦é¦…¦ ¦(¦)¦ (#1)¦:\n¦\n\n¦, ¦abc1234¦r12345¦Revert ¦ of ¦This reverts ¦Original message:¦ again".split('¦').collect();
    (select(starts), prop::collection::vec(select(pieces), 0..6))
        .prop_map(|(start, pieces)| start.to_owned() + &pieces.concat())
}

#[test]
fn a_change_that_comes_back_under_a_new_subject_is_found_by_its_pull_request() {
    let before = [
        "Fuse padded loads (#310)",
        "Revert \"Fuse padded loads (#310)\" (#312)",
    ];
    for again in [
        "Fuse static loads (#340)\n\nReland PR https://github.com/a/b/pull/310",
        "Fuse static loads (#340)\n\nA second attempt of #310.",
        "Fuse static loads (#340)\n\nThis was reverted in #312, and is now safe.",
        "Reland \"Fuse loads #310\" (#340)",
    ] {
        assert_outcome(&[before[0], before[1], again], &[], &[0, 1]);
    }
    assert_outcome(
        &[before[0], before[1], "Add a test (#340)\n\nSee #310."],
        &[0],
        &[0, 1],
    );
    assert_eq!(
        chains(&[before[0], "Fuse more (#340)\n\nA second attempt of #310."]).pairs,
        []
    );
}

#[test]
fn a_routine_subject_is_no_reland_unless_it_names_the_version() {
    for (subject, reverted) in [
        ("Bump the actions group with 2 updates", &[0][..]),
        ("Update translations", &[0]),
        ("Bump zlib from 1.2 to 1.3", &[]),
    ] {
        assert_outcome(
            &[subject, &format!("Revert \"{subject}\""), subject],
            reverted,
            &[0, 1],
        );
    }
}

#[test]
fn a_target_may_be_named_in_a_remark_a_footer_or_a_forges_way() {
    assert_outcome(
        &[
            "dfc7b32|chore: raise it",
            "chore: lower it (reverts dfc7b32)",
        ],
        &[0],
        &[0, 1],
    );
    assert_outcome(
        &[
            "8c995e5|feat: add",
            "07aad5f|fix: centre",
            "revert: out\n\nRefs: 8c995e5, 07aad5f",
        ],
        &[0, 1],
        &[0, 1, 2],
    );
    assert_outcome(
        &[
            "Merged PR 412: Add it",
            "Merged PR 420: Revert the size\n\nReverts !412",
        ],
        &[0],
        &[0, 1],
    );
}

#[test]
fn a_reland_may_be_worded_in_the_body_alone() {
    let reverted_after = |body: &str| {
        let again = format!("Keep connections open (#95)\n\n{body}");
        let revert = "Revert \"Pool connections (#88)\" (#90)";
        chains(&["Pool connections (#88)", revert, &again]).reverted
    };
    for body in [
        "This brings back the pooling from #88, with a lock.",
        "It is safe now. Brings the pooling of #88 back.",
        "Bring #88 back with a fix.",
        "This PR restores the pooling that was added in\nhttps://github.com/a/b/pull/88.",
        "Re-introduces the pool that #88 added.",
        "This adds back the pool removed in #90.",
        "This is a re-application of #88.",
    ] {
        assert_eq!(reverted_after(body), [0; 0], "{body}");
    }
    for body in [
        "A later change will bring back the pooling from #88.",
        "This doesn't bring back the pooling from #88.",
        "With this we can reland #88.",
        "This brings back the tests from #88.",
        "This brings back part of #88.",
        "This restores the behaviour from before #88.",
        "This restores the timeout, which was changed by #88.",
        "This brings back the pooling from #87.",
    ] {
        assert_eq!(reverted_after(body), [0], "{body}");
    }
}

#[test]
fn a_revert_that_names_a_pull_request_finds_its_merge() {
    for merge in [
        "Merge pull request #7 from dev/coupons\n\nAdd coupons",
        "Auto merge of #7 - dev:coupons, r=b\n\nAdd coupons",
        "Merge shop/shop#7: Add coupons",
        "Merged in coupons (pull request #7)",
        "Merge branch 'coupons' into 'main'\n\nAdd coupons\n\nSee merge request shop/shop!7",
    ] {
        let revert = "Revert \"Add coupons\" (#9)\n\nReverts shop/shop#7";
        assert_outcome(&["Add coupons", merge, revert], &[1], &[1, 2]);
    }
}
