//! What a branch has of upstream, net of reverts, and the command that picks the rest.

use protocol::{NoCherryPick, Role};

use super::{
    relations::{branches, ids},
    *,
};

const LACKING: &str = "file:upstream -is:picked";
const UPSTREAM: [(&str, u8, &str); 3] = [
    ("aaa1111", 1, "Escape names in the report (#120)"),
    ("bbb2222", 2, "Keep the order of keys (#121)"),
    ("ccc3333", 3, "Add a quiet mode (#122)"),
];

/// What the branch lacks of `UPSTREAM`, if it has just this commit, by another author.
fn lacking_after(message: &str) -> Vec<String> {
    let branch = git_log(&[("ddd4444", 9, message)]).replace("A. Author", "B. Porter");
    let mut engine = engine(&[("upstream", &git_log(&UPSTREAM)), ("branch", &branch)]);
    ids(&mut engine, LACKING)
}

/// A log with parents. Each commit is an id, its parents' ids and a message, oldest first.
fn graph_log(commits: &[(&str, &[&str], &str)]) -> String {
    let one = |(day, &(id, parents, message)): (u8, &(&str, &[&str], &str))| {
        let merge = match parents {
            [first, second] => format!("Merge: {first} {second}\n"),
            _ => String::new(),
        };
        let parents: String = parents.iter().map(|id| format!(" {id:0<40}")).collect();
        git_log(&[(id, day, message)]).replacen('\n', &format!("{parents}\n{merge}"), 1)
    };
    let texts: Vec<_> = (1..).zip(commits).map(one).collect();
    texts.into_iter().rev().collect()
}

#[test]
fn a_backport_is_known_by_the_pull_request_that_it_names() {
    for message in [
        "Backport PR #120 on branch 2.x (Escape names) (#134)",
        "Escape them (backport #120) (#134)",
        "fix: backport #120, escape names (fixes #121) (#134)",
        "fix: port #120 to v2 (#134)",
        "fix: backport Escape names in the report (#120)",
        "[3.12] gh-99: Escape them (GH-120) (#134)",
        "[PR #120/0a1b2c3d backport][3.12] Escape them (#134)",
        "Escape them (#134)\n\nBackport of #120 to `2.x`.",
        "Escape them (#134)\n\n**This is a backport of PR #120 as merged into master.**",
        "Escape them (#134)\n\nIt was unsafe. This is an automated cherry-pick of\n#120.",
        "Escape them (#134)\n\nBackport 0a1b2c3d from #120.",
        "Escape them\n\nGithub-Pull: #120",
        "Escape them (#134)\n\nEscape names in the report (#120)\n\nCo-authored-by: C",
        "[2.x] Escape names in the report\n\nBackport of https://github.com/a/b/pull/120",
    ] {
        assert_eq!(lacking_after(message), ["bbb", "ccc"], "{message}");
    }
}

#[test]
fn one_backport_may_hold_several_pull_requests() {
    for message in [
        "Backport two fixes (#120) (#121) (#134)",
        "Backport #120 and #121 to 2.x",
        "Automated cherry pick of #120: Escape names #121: Keep the order",
        "Merge pull request #134 from b/automated-cherry-pick-of-#120-#121-upstream-release-1.30",
        "Auto merge of #134 - b:next, r=c\n\n[beta] backports\n\n- Escape names #120\n- #121\n- Mend the fix for #122",
        "Fixes (#134)\n\nBeta backports:\n\n* #120\n* Order (#121)\n\nNot backported:\n\n* #122",
        "Fixes (#134)\n\n* Escape names in the report (#120)\n\n* Keep the order of keys (#121)",
        "Fixes\n\nGithub-Pull: #122\nRebased-From: aaa1111 bbb2222",
    ] {
        assert_eq!(lacking_after(message), ["ccc"], "{message}");
    }
}

#[test]
fn a_number_in_any_other_sense_makes_no_pick() {
    for message in [
        "Work around the bad names (#120)",
        "[2.x] Work around the bad names (#120)",
        "Test the escaping (#120) (#134)",
        "Backport the retry helper (#120)",
        "Backport a fix for #120",
        "Fix the regression in backport #120",
        "Prepare to backport #120",
        "[2.x] Partial backport of #120 (#134)",
        "Backport #120 (partially)",
        "Backport !120",
        "Backport other/lib#120",
        "Cherry-pick #120 from libuv",
        "Listen on port #120",
        "Revert \"Backport #120 (#134)\" (#135)",
        "Mend\n\nBackport of https://github.com/other/lib/pull/120",
        "Mend\n\nBackport of https://github.com/a/b/issues/120",
        "Mend\n\nWe should\nbackport #120 too.",
        "Mend\n\nThis is not a backport of #120.",
        "Mend\n\nTODO: backport #120",
        "Mend\n\nThe backport of #120 broke the build.",
        "Mend\n\n> Backport of #120",
        "Mend\n\nStill to backport:\n- #120",
        "Mend\n\nFollow-up to:\n\nEscape names in the report (#120)",
        "Release 2.1.0\n\n* Escape names in the report (#120)",
        "Revert \"Escape them\"\n\nThis reverts commit eee5555 which is\ncommit aaa1111 upstream.",
    ] {
        assert_eq!(lacking_after(message), ["aaa", "bbb", "ccc"], "{message}");
    }
}

#[test]
fn a_number_that_ends_several_subjects_is_an_issue_and_names_none_of_them() {
    let upstream = [("aaa1111", 1, "Lock (#55)"), ("bbb2222", 2, "Wait (#55)")];
    let mut engine = branches(&upstream, &[("ddd4444", 9, "Backport #55")]);
    assert_eq!(ids(&mut engine, LACKING), ["aaa", "bbb"]);
}

#[test]
fn the_commits_of_one_pull_request_are_told_apart_by_their_titles() {
    let [one, two, three, reworded] = [("Lock", 5), ("Wait", 5), ("Log", 6), ("Trace", 6)]
        .map(|(title, pull)| format!("{title}\n\nPR-URL: https://github.com/a/b/pull/{pull}"));
    let mut engine = branches(
        &[
            ("aaa1111", 1, &one),
            ("bbb2222", 2, &two),
            ("ccc3333", 3, &three),
        ],
        &[("ddd4444", 8, &one), ("eee5555", 9, &reworded)],
    );
    assert_eq!(ids(&mut engine, LACKING), ["bbb"]);
}

const MERGED: [(&str, &[&str], &str); 4] = [
    ("aaa1111", &["9999999"], "Start"),
    ("bbb2222", &["aaa1111"], "Add coupons"),
    ("ccc3333", &["bbb2222"], "Expire coupons"),
    (
        "ddd4444",
        &["aaa1111", "ccc3333"],
        "Merge pull request #7 from dev/coupons",
    ),
];

#[test]
fn a_backport_of_a_merged_pull_request_holds_its_commits_unless_it_names_just_some() {
    for (message, lacking) in [
        ("Backport #7", &["aaa"][..]),
        ("Coupons\n\n(cherry picked from commit ddd4444)", &["aaa"]),
        ("Add coupons\n\nGithub-Pull: #7", &["aaa", "ccc", "ddd"]),
        (
            "Backport #7\n\n(cherry picked from commit ccc3333)",
            &["aaa", "bbb", "ddd"],
        ),
    ] {
        let branch = git_log(&[("eee5555", 9, message)]);
        let mut engine = engine(&[("upstream", &graph_log(&MERGED)), ("branch", &branch)]);
        assert_eq!(ids(&mut engine, LACKING), lacking, "{message}");
    }
}

#[test]
fn a_pick_survives_another_date_or_a_mailing_lists_name_for_its_author() {
    let is_picked = |original: &str, day, author: &str, copy: &str| {
        let upstream = git_log(&[("aaa1111", 1, original)]);
        let branch = git_log(&[("ddd4444", day, copy)]).replacen("A. Author", author, 1);
        let mut engine = engine(&[("upstream", &upstream), ("branch", &branch)]);
        ids(&mut engine, LACKING).is_empty()
    };
    let (long, short) = ("db: Free the lock on close", "db: Fix leak");
    let [explained, otherwise, short_explained] = [
        format!("{long}\n\nThe lock was kept."),
        format!("{long}\n\nThe new reader has one too."),
        format!("{short}\n\nThe lock was kept."),
    ];
    let credited = format!("{long} (#9)\n\nCo-authored-by: A. Author <a@example.org>");
    assert!(is_picked(short, 1, "A. Author via dev", short));
    assert!(is_picked(long, 9, "A. Author", long));
    assert!(is_picked(long, 9, "trop[bot]", &credited));
    assert!(is_picked(
        &short_explained,
        9,
        "A. Author via dev",
        &short_explained
    ));
    assert!(!is_picked(short, 9, "A. Author", short));
    assert!(!is_picked(&explained, 9, "A. Author", &otherwise));
    assert!(!is_picked(&explained, 9, "B. Other via dev", &explained));
    let routine = "Update all the dependencies";
    assert!(!is_picked(routine, 9, "A. Author", routine));
}

#[test]
fn a_title_that_recurs_upstream_identifies_no_change() {
    let title = "Mend the flaky test again";
    let upstream = [("aaa1111", 1, title), ("bbb2222", 2, title)];
    let mut engine = branches(&upstream, &[("ddd4444", 9, title)]);
    assert_eq!(ids(&mut engine, LACKING), ["aaa", "bbb"]);
}

#[test]
fn a_fix_that_the_branch_picked_and_reverted_is_lacking_until_it_is_relanded() {
    let upstream = [
        ("aaa1111", 1, "Add reuse (#10)"),
        ("bbb2222", 2, "Free it (#11)\n\nFixes: aaa1111"),
    ];
    let feature = ("ccc3333", 5, "Backport #10");
    for (day, fix) in [
        (6, "Free it\n\n(cherry picked from commit bbb2222)"),
        (6, "Backport #11"),
        (6, upstream[1].2),
    ] {
        for named in ["commit ddd4444", "commit bbb2222", "a/b#11"] {
            let revert = format!("Revert \"Freeing\"\n\nThis reverts {named}.");
            let mut branch = vec![feature, ("ddd4444", day, fix), ("eee5555", 7, &revert)];
            let mut engine = branches(&upstream, &branch);
            assert_eq!(ids(&mut engine, LACKING), ["bbb"], "{fix} {named}");
            assert_eq!(ids(&mut engine, "is:needed"), ["bbb"], "{fix} {named}");
            assert_eq!(ids(&mut engine, "is:unfixed"), ["ccc"], "{fix} {named}");
            for reland in ["Reapply \"Freeing\"\n\nThis reverts commit eee5555.", fix] {
                branch.truncate(3);
                branch.push(("fff6666", 8, reland));
                let mut engine = branches(&upstream, &branch);
                let wrong = format!("({LACKING}) OR is:needed OR is:unfixed");
                assert_eq!(ids(&mut engine, &wrong), [""; 0], "{fix} {named} {reland}");
            }
        }
    }
}

#[test]
fn a_revert_may_quote_the_title_of_the_backports_pull_request() {
    let revert = ("eee5555", 9, "Revert \"Add a quiet mode (backport #122)\"");
    let mut engine = branches(&UPSTREAM, &[("ddd4444", 3, "Add a quiet mode"), revert]);
    assert_eq!(ids(&mut engine, LACKING), ["aaa", "bbb", "ccc"]);
}

#[test]
fn a_change_that_both_branches_reverted_is_not_lacking() {
    let revert = "Revert \"Reuse\"\n\nThis reverts commit aaa1111.";
    let mut engine = branches(
        &[("aaa1111", 1, "Reuse"), ("bbb2222", 2, revert)],
        &[("ccc3333", 1, "Reuse"), ("ddd4444", 2, revert)],
    );
    assert_eq!(ids(&mut engine, LACKING), [""; 0]);
    assert_eq!(ids(&mut engine, "is:reverted"), ["aaa", "ccc"]);
}

#[test]
fn a_squash_of_two_changes_does_not_make_them_one() {
    let mut engine = engine(&[
        ("upstream", &git_log(&UPSTREAM)),
        ("one", &git_log(&[("ddd4444", 8, "Backport #120, #121")])),
        ("two", &git_log(&[("eee5555", 9, "Backport #120")])),
    ]);
    assert_eq!(ids(&mut engine, LACKING), ["ccc"]);
    let timeline = &engine.library.timeline;
    let related = |row: usize| {
        timeline
            .relations_of(timeline.rows[row])
            .collect::<Vec<_>>()
    };
    assert_eq!(related(1), [(Role::PickedAs, timeline.rows[3])]);
    assert_eq!(
        related(4),
        [
            (Role::PickedFrom, timeline.rows[2]),
            (Role::SameAs, timeline.rows[3])
        ]
    );
}

#[test]
fn a_hundred_branches_are_all_compared() {
    let logs: Vec<_> = (100..200)
        .map(|branch| {
            let (feature, fix) = (format!("{branch}aaaa"), format!("{branch}bbbb"));
            let commits = [(&*feature, 1, "Add"), (&*fix, 2, "Free\n\nFixes: 100aaaa")];
            let kept = if branch == 199 { 1 } else { 2 };
            (format!("{branch}.log"), git_log(&commits[..kept]))
        })
        .collect();
    let files: Vec<_> = logs.iter().map(|(name, log)| (&**name, &**log)).collect();
    let mut engine = engine(&files);
    assert_eq!(ids(&mut engine, "-is:picked"), [""; 0]);
    assert_eq!(ids(&mut engine, "is:unfixed"), ["199"]);
    assert_eq!(ids(&mut engine, "is:needed"), ["100"]);
}

#[test]
fn a_merge_is_picked_whole_only_if_none_of_its_commits_is() {
    let first_parents = [MERGED[0], MERGED[3]];
    for (commits, filter, picked) in [
        (&MERGED[..], "", "aaa1111 bbb2222 ccc3333"),
        (&MERGED, "subject:merge", "-m 1 ddd4444"),
        (&first_parents, "", "-m 1 aaa1111 ddd4444"),
    ] {
        let mut engine = engine(&[("log", &graph_log(commits))]);
        look(&mut engine, query(filter), Target::Top);
        let line = engine.preview().cherry_pick.unwrap().command.line;
        let short = line.replace(&"0".repeat(33), "");
        assert_eq!(short, format!("git cherry-pick -x {picked}"));
    }
}

#[test]
fn a_long_cherry_pick_command_reads_a_file_and_a_missing_one_has_a_reason() {
    let command_for = |count: u32, filter| {
        let line = |number| format!("{number:040x} Change it\n");
        let log: String = (0xa000..0xa000 + count).rev().map(line).collect();
        let mut engine = engine(&[("log", &log)]);
        look(&mut engine, query(filter), Target::Top);
        engine.preview().cherry_pick.map(|pick| pick.command)
    };
    let command = command_for(800, "").unwrap();
    assert_eq!(command.line, "git cherry-pick -x --stdin < picks.txt");
    let list = command.list.unwrap().replace(&"0".repeat(36), "");
    assert!(list.starts_with("a000\na001\n") && list.ends_with("a31f\n"));
    assert_eq!(list.lines().count(), 800);
    assert_eq!(
        command_for(10_001, ""),
        Err(NoCherryPick::TooMany { most: 10_000 })
    );
    assert_eq!(command_for(2, "absent"), Err(NoCherryPick::NothingToPick));
}
