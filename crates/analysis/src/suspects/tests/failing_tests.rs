//! Rankings for tests, where the last editor of the failing line is often innocent.

use super::*;
use crate::suspects::kind::Kind;

/// Bystanders that change the product, in the language of the failure.
fn among_others(mut commits: Vec<Made>, extension: &str) -> Vec<Made> {
    let bystander = |number| {
        let path = format!("gadgets/g{number}.{extension}");
        let lines = format!(" a = 0\n-b = 1\n+b = {number}");
        commit(&format!("Tune gadget {number}"), &path, 10, &lines)
    };
    commits.extend((commits.len()..40).map(bystander));
    commits
}

fn with_test((message, diff): Made, path: &str, start: u32, lines: &str) -> Made {
    (message, diff + &edit(path, start, lines))
}

const ASSERTION: &str = "\
=================================== FAILURES ===================================
_________________________________ test_receipt _________________________________
tests/test_till.py:12: in test_receipt
    assert printed() == 'Sum: 12 crowns'
E   AssertionError: assert 'Altogether: 12 crowns' == 'Sum: 12 crowns'
=========================== short test summary info ============================
";

#[test]
fn the_commit_that_changed_what_a_test_receives_outranks_the_last_editor_of_the_test() {
    let reworded =
        " def line(n):\n-    return 'Sum: %d crowns' % n\n+    return 'Altogether: %d crowns' % n";
    let commits = vec![
        commit(
            "Sort the imports",
            "tests/test_till.py",
            1,
            "-import os\n+import abc",
        ),
        commit("Be more polite", "shop/paper.py", 30, reworded),
    ];
    let ranking = rank(ASSERTION, &among_others(commits, "py"));
    assert_eq!(best(&ranking).0, 1);
    assert_eq!(
        texts(&ranking, 1)[0],
        "added `Altogether`, which only one side of a failed comparison has"
    );
}

#[test]
fn a_missing_name_is_blamed_on_the_commit_that_removed_it_and_not_on_the_one_that_added_it() {
    let log = "# example.org/shop [example.org/shop.test]\n./till_test.go:41:12: undefined: ErrNoChange\n";
    let definition = "var ErrNoChange = errors.New(\"no change\")";
    let added = commit(
        "Add ErrNoChange",
        "till.go",
        8,
        &format!(" )\n+{definition}"),
    );
    let commits = vec![
        commit(
            "Always round down",
            "till.go",
            8,
            &format!(" )\n-{definition}"),
        ),
        with_test(
            added,
            "till_test.go",
            40,
            " err := pay(3)\n+if err != ErrNoChange {",
        ),
    ];
    let ranking = rank(log, &among_others(commits, "go"));
    let chances = chances(ranking.odds(), |_| false);
    assert!(chances[0] > 0.5 && chances[1] < 0.3, "{:?}", &chances[..2]);
    assert_eq!(
        texts(&ranking, 0)[0],
        "removed the definition of `ErrNoChange`, which the error is about"
    );
}

#[test]
fn a_commit_that_adds_the_failing_test_with_its_feature_is_first() {
    let feature = commit(
        "Print receipts",
        "shop/paper.py",
        30,
        " pass\n+def printed():",
    );
    let test = " \n+def test_receipt():\n+    assert printed() == 'Sum: 12 crowns'";
    let commits = vec![with_test(feature, "tests/test_till.py", 10, test)];
    let ranking = rank(ASSERTION, &among_others(commits, "py"));
    assert_eq!(best(&ranking).0, 0);
    assert_eq!(
        texts(&ranking, 0)[0],
        "added a test that fails, in `test_till.py`"
    );
}

#[test]
fn code_that_only_moved_is_no_change() {
    let log = "Traceback (most recent call last):\n  File \"/ci/shop/till.py\", line 11, in pay\n    \
        return coins[wanted] - paid\nKeyError: 7\n";
    let line = "return coins[wanted] - paid";
    let commits = vec![
        commit(
            "Indent with tabs",
            "shop/till.py",
            10,
            &format!(" x\n-    {line}\n+\t{line}"),
        ),
        commit(
            "Count the change",
            "shop/till.py",
            10,
            &format!(" x\n+    {line}"),
        ),
    ];
    let ranking = rank(log, &among_others(commits, "py"));
    assert_eq!(best(&ranking).0, 1);
    assert_eq!(
        texts(&ranking, 1)[0],
        "changed `till.py` line 11, which is on the stack"
    );
}

#[test]
fn a_file_that_usually_changes_with_the_test_is_likelier_than_one_that_never_does() {
    let change = |path| commit("Adjust", path, 5, " a\n-b = 1\n+b = 2");
    let together = || with_test(change("shop/paper.py"), "tests/test_till.py", 90, " a\n+b");
    let commits = vec![
        change("shop/doors.py"),
        change("shop/paper.py"),
        together(),
        together(),
    ];
    let ranking = rank(ASSERTION, &among_others(commits, "py"));
    assert!(ranking.odds()[1] > 1.5 * ranking.odds()[0]);
}

#[test]
fn a_word_in_common_with_another_projects_test_blames_nobody_and_leads_to_bisecting() {
    for extension in ["py", "go"] {
        let commits = vec![commit(
            "Mail the receipt",
            &format!("post/box.{extension}"),
            5,
            " a\n+b = 2",
        )];
        let chances = chances(
            rank(ASSERTION, &among_others(commits, extension)).odds(),
            |_| false,
        );
        assert!(chances[0] < 0.5, "{extension}: {}", chances[0]);
        assert!(advice_to_bisect(&chances).unwrap().contains("`bisect`"));
    }
    assert_eq!(advice_to_bisect(&[0.6, 0.1]), None);
}

#[test]
fn neither_the_verdict_nor_a_reason_makes_much_of_what_is_usual() {
    let commits = vec![
        commit("Rename what is printed", "shop/words.py", 5, " a\n+b = 2"),
        commit("Sort the imports", "tests/test_till.py", 1, "+import abc"),
    ];
    let ranking = rank(ASSERTION, &among_others(commits, "py"));
    assert_eq!(texts(&ranking, 0), [""; 0]);
    let why = ranking.verdict(&chances(ranking.odds(), |at| at < 2)).why;
    assert!(why.unwrap().starts_with("None has much more in common"));
}

#[test]
fn a_failure_has_a_kind() {
    let crash = "Traceback (most recent call last):\n  File \"/ci/shop/till.py\", line 3, in pay\nKeyError: 7\n";
    let logs = [
        (C_ERROR, Kind::BuildInC),
        (
            "till.c:9: pay: Assertion `coins > 0' failed.\n",
            Kind::RunInC,
        ),
        ("./till.go:4:2: undefined: coins\n", Kind::Build),
        (crash, Kind::Crash),
        (ASSERTION, Kind::Test),
    ];
    for (log, kind) in logs {
        assert_eq!(Kind::of(&failure::read(log).failures), kind, "{log}");
    }
}
