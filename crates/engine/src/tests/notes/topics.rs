//! The notes of histories with merges: an item for each pull request or topic.

use super::*;

/// An id, the parents' ids, a tag, the author and the message.
type Node<'a> = (&'a str, &'a str, &'a str, &'a str, &'a str);

/// `git log --parents --decorate` of commits that are given oldest first.
fn graph(nodes: &[Node]) -> String {
    let one = |&(id, parents, tag, author, message): &Node| {
        let ids = [id].into_iter().chain(parents.split_whitespace());
        let ids: Vec<_> = ids.map(|id| format!("{id:0<40}")).collect();
        let merge = match &ids[..] {
            [_, first, second] => format!("Merge: {} {}\n", &first[..7], &second[..7]),
            _ => String::new(),
        };
        let tag = if tag.is_empty() {
            String::new()
        } else {
            format!(" (tag: {tag})")
        };
        let message = message.replace('\n', "\n    ");
        format!(
            "commit {}{tag}\n{merge}Author: {author} <x@example.org>\n\n    {message}\n\n",
            ids.join(" ")
        )
    };
    nodes.iter().rev().map(one).collect()
}

/// The lines of the notes, without blank ones and backslashes.
fn lines(log: &str, filter: &str) -> Vec<String> {
    let notes = notes_of(log, query(filter)).replace('\\', "");
    notes
        .lines()
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect()
}

#[rustfmt::skip]
const SHOP: [Node; 7] = [
    ("a1", "a0", "", "Ann", "fix: trim names (#6)"),
    ("b1", "a0", "", "Bob", "Start on coupons\n\nCloses #3"),
    ("a2", "a1", "v1.0", "Ann", "release: v1.0"),
    ("b2", "b1 a2", "", "Max", "Merge branch 'main' into coupons"),
    ("b3", "b2", "", "Cat", "Rename the discount\n\nBREAKING CHANGE: `off` is gone."),
    ("b4", "b3", "", "Bob", "Address feedback"),
    ("a3", "a2 b4", "v1.1", "Max", "Merge pull request #7 from bob/coupons\n\nAdd coupons"),
];

const COUPONS: [&str; 7] = [
    "## v1.1",
    "### Breaking changes",
    "- Add coupons (#7, #3) by Bob, Cat",
    "  - Rename the discount",
    "    `off` is gone.",
    "### Contributors",
    "Written by Bob, Cat.",
];

#[test]
fn a_pull_request_is_one_item_by_its_writers_under_the_release_that_merged_it() {
    let lines = lines(&graph(&SHOP), "");
    assert_eq!(lines[..7], COUPONS);
    assert_eq!(
        lines[7..10],
        ["## v1.0", "### Fixes", "- trim names (#6) by Ann"]
    );
}

#[test]
fn a_filter_that_matches_any_part_of_a_pull_request_gives_its_whole_item() {
    for filter in ["feedback", "author:Cat", "subject:bob/coupons"] {
        assert_eq!(lines(&graph(&SHOP), filter), COUPONS, "{filter}");
    }
}

#[test]
fn a_first_parent_list_has_an_item_for_each_merge_and_credits_no_merger() {
    assert_eq!(
        lines(&graph(&[SHOP[0], SHOP[2], SHOP[6]]), "")[..5],
        [
            "_The list lacks the commits that some merges brought, and so their authors and breaking changes. \
             Load the output of `git log --parents --format=fuller --decorate`._",
            "## v1.1",
            "### Features",
            "- Add coupons (#7)",
            "## v1.0",
        ]
    );
}

#[test]
fn without_parents_no_commit_is_filed_under_a_release_by_guess() {
    let log = "a300000 (tag: v1.1) Merge branch 'coupons'\na200000 (tag: v1.0) fix: trim names\nb100000 feat: add coupons\n";
    let lines = lines(log, "");
    assert_eq!(
        lines[0],
        "_The list has merges but not every commit's parents, so it doesn't show which release a commit is in. \
         Load the output of `git log --parents --format=fuller --decorate`._"
    );
    assert!(lines.iter().all(|line| !line.contains("v1.")), "{lines:?}");
    assert!(engine(&[("log", log)]).add_to_changelog("").is_err());
}

#[test]
fn a_merge_with_no_title_is_told_by_its_commits() {
    #[rustfmt::skip]
    let log = graph(&[
        ("b1", "a0", "", "Bob", "feat: add coupons"),
        ("b2", "b1", "", "Cat", "fix: round prices"),
        ("a1", "a0 b2", "", "Max", "Merge pull request #7 from bob/coupons"),
        ("c1", "a1", "", "Dan", "Draw a moon"),
        ("c2", "c1", "", "Dan", "Dim the lights"),
        ("a2", "a1 c2", "", "Max", "Merge branch 'night'"),
    ]);
    assert_eq!(
        lines(&log, "")[..8],
        [
            "## Features",
            "- add coupons (#7) by Bob",
            "## Fixes",
            "- round prices (#7) by Cat",
            "## Other changes",
            "- night (a200000) by Dan",
            "  - Draw a moon",
            "  - Dim the lights",
        ]
    );
}

#[test]
fn a_topic_that_a_maintenance_release_had_first_is_listed_only_there() {
    let title = "Merge branch 'ab/leak'\n\nA leak in the cart\nhas been fixed.\n\n* ab/leak:\n  cart: free it";
    let to_maint = title.replacen('\n', " into maint-1.0\n", 1);
    #[rustfmt::skip]
    let log = graph(&[
        ("b1", "a0", "", "Bob", "cart: free it"),
        ("a1", "a0", "", "Ann", "feat: add a menu"),
        ("a2", "a1 b1", "", "Max", title),
        ("c1", "a0 b1", "v1.0.1", "Max", &to_maint),
        ("a3", "a2 c1", "v1.1", "Max", "Sync with 1.0.1"),
    ]);
    let mut lines = lines(&log, "");
    lines.retain(|line| line.starts_with("## ") || line.starts_with('-'));
    assert_eq!(
        lines,
        [
            "## v1.1",
            "- add a menu (a100000)",
            "## v1.0.1",
            "- A leak in the cart has been fixed (ab/leak, c100000) by Bob",
        ]
    );
}

#[rustfmt::skip]
const MERGED: [Node; 3] = [
    ("b1", "a0", "", "Bob", "Start on it"),
    ("b2", "b1", "", "Bob", "Finish it"),
    ("a1", "a0 b2", "", "Max", "Merge pull request #7 from bob/coupons\n\nAdd coupons"),
];

fn items_after(later: &[Node]) -> Vec<String> {
    let mut lines = lines(&graph(&[&MERGED, later].concat()), "");
    lines.retain(|line| line.starts_with(['-', '_']));
    lines
}

#[test]
fn a_reverted_pull_request_cancels_out_until_it_comes_back() {
    let revert = format!(
        "Revert \"Merge pull request #7 from bob/coupons\"\n\nThis reverts commit {:0<40}.",
        "a1"
    );
    let reapply = format!(
        "Reapply \"Merge pull request #7 from bob/coupons\"\n\nThis reverts commit {:0<40}.",
        "a2"
    );
    #[rustfmt::skip]
    let by_git = [("a2", "a1", "", "Max", &*revert), ("a3", "a2", "", "Max", &*reapply)];
    #[rustfmt::skip]
    let by_button = [
        ("c1", "a1", "", "Max", "Revert \"Add coupons\""),
        ("a2", "a1 c1", "", "Max", "Merge pull request #8 from max/revert-7-coupons\n\nRevert \"Add coupons\""),
        ("d1", "a2", "", "Max", "Revert \"Revert \"Add coupons\"\""),
        ("a3", "a2 d1", "", "Max", "Merge pull request #9 from max/revert-8-revert-7-coupons\n\nRevert \"Revert \"Add coupons\"\""),
    ];
    let left_out = |count| format!("_Not listed separately: {count} commits that cancel out._");
    let item = "- Add coupons (#7) by Bob".to_owned();
    assert_eq!(items_after(&by_git[..1]), [left_out(4)]);
    assert_eq!(items_after(&by_button[..2]), [left_out(5)]);
    assert_eq!(items_after(&by_git), [item.clone(), left_out(2)]);
    assert_eq!(items_after(&by_button), [item, left_out(4)]);

    let next_release = [
        ("a4", "a1", "v1.0", "Max", "release: v1.0"),
        ("a2", "a4", "", "Max", &*revert),
    ];
    assert_eq!(
        items_after(&next_release)[..2],
        [
            "- Revert \"Add coupons\" (#7, a200000)",
            "- Add coupons (#7) by Bob"
        ]
    );
}

#[test]
fn a_bots_pull_request_is_a_bump_whoever_merges_it() {
    #[rustfmt::skip]
    let later = [
        ("c1", "a1", "", "renovate[bot]", "Update actions/cache action to v4"),
        ("a2", "a1 c1", "", "Max", "Merge pull request #8 from shop/renovate/cache\n\nUpdate actions/cache action to v4"),
    ];
    assert_eq!(
        items_after(&later),
        [
            "- Add coupons (#7) by Bob",
            "_Not listed separately: 1 dependency bump (#8)._"
        ]
    );
}

#[test]
fn a_range_that_starts_inside_a_pull_request_lacks_nothing() {
    let merge = "Merge pull request #8 from max/ship\n\nRelease 1.0";
    assert_eq!(
        lines(&graph(&[("a1", "a0 b1", "", "Max", merge)]), ""),
        ["_Not listed separately: 1 release commit._"]
    );
}
