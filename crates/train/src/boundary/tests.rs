//! What the weights that are built in must get right.

use std::fs;

use import::boundary::{Decision, decide};
use testing::outside;

use super::{
    histories,
    score::{self, BUILD_PAGE, Score},
};

/// The first line of each commit found in the text.
fn subjects(text: &str) -> Vec<String> {
    let paragraphs = histories::paragraphs(text);
    let paragraphs: Vec<&str> = paragraphs.iter().map(String::as_str).collect();
    let decided = paragraphs.iter().zip(decide(&paragraphs));
    decided
        .filter(|(_, decision)| decision.starts)
        .map(|(paragraph, _)| paragraph.lines().next().unwrap().to_owned())
        .collect()
}

/// Each message alone is one commit, and all of them on a page, in either order, come apart again.
#[track_caller]
fn assert_recovered(messages: &[&str]) {
    let reversed: Vec<&str> = messages.iter().rev().copied().collect();
    for page in messages.chunks(1).chain([messages, &reversed]) {
        let first_lines = page.iter().map(|message| message.lines().next().unwrap());
        assert_eq!(
            subjects(&page.join("\n\n")),
            first_lines.collect::<Vec<_>>()
        );
    }
}

#[test]
fn one_line_subjects_are_a_commit_each() {
    assert_recovered(&[
        "Add a dark theme",
        "Fix crash on empty input",
        "Update the README",
    ]);
    assert_recovered(&["first commit", "add tests", "fix typo"]);
    assert_recovered(&["[X86] Fix a crash", "[ARM] Add a test"]);
    assert_recovered(&["feat: add search", "fix(ui): align the icons", "v1.2.0"]);
}

#[test]
fn a_prose_body_stays_with_its_subject() {
    assert_recovered(&[
        "Fix crash on empty input\n\nThe parser read past the end of the buffer.",
        "Update the README",
        "Cache the parsed config\n\n\
         Reading it on every request was slow, and it never changes\nwhile the server runs.\n\n\
         This halves the time of a typical request.",
    ]);
}

#[test]
fn a_squash_merge_is_one_commit() {
    assert_recovered(&[
        "Add retry support to the uploader (#412)\n\n\
         * Add a retry loop\n\n\
         * address review comments\n\nThe delay now doubles after each attempt.\n\n\
         * fix(upload): handle timeouts\n\n\
         * [CI] Update the workflow\n\n\
         ---------\n\nCo-authored-by: A. Author <a@example.org>",
        "Drop Python 3.8 (#415)",
        "[docs] Explain the cache (#416)\n\n* Explain the cache\n\n* Fix typo",
    ]);
}

#[test]
fn a_dependency_update_keeps_its_notes() {
    assert_recovered(&[
        "build(deps): bump the tools group with 2 updates (#417)\n\n\
         Bumps the tools group with 2 updates: [lint](https://example.org/lint) and [pack](https://example.org/pack).\n\n\
         Updates `lint` from 3 to 4\n- [Release notes](https://example.org/lint/releases)\n\n\
         Updates `pack` from 1.2.0 to 1.3.0\n- [Commits](https://example.org/pack/commits)\n\n\
         ---\nupdated-dependencies:\n- dependency-name: lint\n  dependency-type: indirect\n...\n\n\
         Signed-off-by: dependabot[bot] <bot@example.org>",
        "fix: close the socket on error (#418)\n\nCloses #401",
    ]);
}

#[test]
fn headings_and_fenced_code_stay_in_the_body() {
    assert_recovered(&[
        "[mlir] Fold a double transpose (#101251)\n\n## Summary\n\nBefore:\n\n\
         ```mlir\n%0 = transpose %a\n\nreturn %0\n```\n\nFixes #100987",
        "[gn build] Port 1a2b3c4d5e6f",
        "Revert \"[clang] Diagnose unused captures\" (#101240)\n\nReverts llvm/llvm-project#99887",
    ]);
}

#[test]
fn a_merge_keeps_the_title_of_its_request() {
    assert_recovered(&[
        "Merge pull request #88 from author/login\n\nFix the login redirect",
        "Add a logout button",
    ]);
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn the_real_pages_come_out_exactly() {
    let folder = outside("changes-pages");
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: serde_json::Value = serde_json::from_slice(&expected).unwrap();
    for name in ["2020-08.txt", "2021-05.txt", "2021-11.txt"] {
        let page = fs::read_to_string(folder.join(name)).unwrap();
        let commits = expected[name].as_array().unwrap().iter();
        let expected: Vec<_> = commits
            .map(|commit| commit["subject"].as_str().unwrap())
            .collect();
        assert_eq!(subjects(page.split_once("Changes").unwrap().1), expected);
    }
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn the_histories_keep_their_scores_and_few_marks_cover_most_mistakes() {
    let folder = outside("histories");
    let floors = [
        ("llvm", 0.96),
        ("zorg", 0.93),
        ("circt", 0.975),
        ("buildbot", 0.98),
        ("git", 0.99),
        ("vite", 0.995),
    ];
    let whole = floors.map(|(name, _)| histories::load(&folder, name).unwrap());
    let tests = whole
        .each_ref()
        .map(|all| histories::training_and_test(all).1);
    for ((name, floor), test) in floors.into_iter().zip(tests) {
        for sizes in [1..=3, BUILD_PAGE, 800..=800] {
            let f1 = Score::of(score::pages(test, sizes.clone()), decide).f1();
            assert!(f1 >= floor, "{name} has F1 {f1} on pages of {sizes:?}");
        }
    }
    let pages = tests.iter().flat_map(|test| score::pages(test, BUILD_PAGE));
    let all = Score::of(pages, decide);
    assert!(all.marked() <= 0.05, "{} marked", all.marked());
    assert!(all.covered() >= 0.7, "{} covered", all.covered());
}

#[test]
fn a_score_counts_only_commits_with_both_ends_right() {
    let page = ["a\n\nb", "c", "d\n\ne"].map(histories::paragraphs);
    let decided = [
        (true, false),
        (true, true),
        (true, false),
        (true, false),
        (false, false),
    ];
    let decided = decided.map(|(starts, doubtful)| Decision { starts, doubtful });
    let score = Score::of([&page[..]].into_iter(), |_| decided.to_vec());
    assert_eq!(
        (score.f1(), score.marked(), score.covered()),
        (4.0 / 7.0, 0.25, 1.0)
    );
}
