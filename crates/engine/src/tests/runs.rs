//! A run of several jobs beside its baseline: who is blamed for what, and the comment that says so.

use std::rc::Rc;

use import::run::{Diagnosis, Packer, Run};
use model::{Outcome, Trial};

use super::*;

const TAX: &str = "_____ test_tax _____\nshop/tax.py:3: in gross\n    return net * RATES[land]\nE   KeyError: 'fr'\n\
    FAILED tests/test_tax.py::test_tax - KeyError: 'fr'\n";
const MAIL: &str = "_____ test_mail _____\nshop/mail.py:3: in greet\n    return salutation(customer)\n\
    E   NameError: name 'salutation' is not defined\nFAILED tests/test_mail.py::test_mail - NameError\n";
const FLAKE: &str = "tests/test_clock.py::test_clock RERUN [ 50%]\n";
const PASS: &str = "tests/test_tax.py::test_tax PASSED [100%]\n===== 1 passed in 0.01s =====\n";

/// Oldest first, each with an id, a subject, a path and the one line that it adds.
const COMMITS: [[&str; 4]; 6] = [
    [
        "a1",
        "Look rates up by land",
        "shop/tax.py",
        "return net * RATES[land]",
    ],
    ["b2", "Keep the lock", "shop/store.py", "lock = open_lock()"],
    [
        "c3",
        "Greet by name",
        "shop/mail.py",
        "return salutation(customer)",
    ],
    [
        "d4",
        "Open files in one way",
        "shop/files.py",
        "if sys.platform == 'win32': mode = 't'",
    ],
    [
        "e5",
        "Round halves up",
        "shop/money.py",
        "return floor(amount + 0.5)",
    ],
    ["f6", "Sort the menu", "shop/menu.py", "items.sort()"],
];

fn hash(id: &str) -> String {
    format!("{id:0<40}")
}

fn run(jobs: &[(&str, &str)]) -> Run {
    let mut packer = Packer::default();
    for (name, log) in jobs {
        packer.start(name).unwrap();
        packer.push(log.as_bytes()).unwrap();
    }
    Run::read(&packer.finish().unwrap()).unwrap()
}

fn red_run(commits: &[[&str; 4]], jobs: &[(&str, &str)], baseline: &[(&str, &str)]) -> Engine {
    let entry = |(at, [id, subject, path, line]): (usize, &[&str; 4])| {
        let parent = hash(at.checked_sub(1).map_or("99", |at| commits[at][0]));
        format!(
            "commit {} {parent}\nAuthor: Ann <a@example.org>\nDate:   Mon Mar 2 10:0{at}:00 2026 +0000\n\n    {subject}\n\n\
             diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n@@ -2,2 +2,2 @@\n def work():\n-    pass\n+    {line}\n\n",
            hash(id)
        )
    };
    let changes: String = commits.iter().enumerate().rev().map(entry).collect();
    let mut engine = engine(&[("changes", &changes)]);
    let baseline = (!baseline.is_empty()).then(|| run(baseline));
    engine.set_diagnosis(Some(Rc::new(Diagnosis::of(&run(jobs), baseline.as_ref()))));
    engine
}

/// With each chance as `N%`.
fn comment(engine: &mut Engine) -> String {
    let comment = engine.report(None).unwrap().markdown();
    let chance = regex::Regex::new(r"(&lt;)?\d+%(\)|\*|\.)").unwrap();
    chance.replace_all(&comment, "N%$2").into()
}

fn scored(engine: &mut Engine) -> Vec<serde_json::Value> {
    let mut out = Vec::new();
    engine.export_ranked(usize::MAX, &mut out).unwrap();
    let rows = serde_json::Deserializer::from_slice(&out).into_iter();
    rows.map(Result::unwrap).collect()
}

#[test]
fn the_comment_opens_with_what_is_new_and_folds_the_flake_and_the_old_failure() {
    let (first, other) = (format!("{FLAKE}{MAIL}{TAX}"), format!("{MAIL}{TAX}"));
    let jobs = [("a", &*first), ("b", &other), ("c", &other)];
    let comment = comment(&mut red_run(
        &COMMITS,
        &jobs,
        &[("a", MAIL), ("b", MAIL), ("c", MAIL)],
    ));
    let (open, folded) = comment.split_once("<details>").unwrap();
    let expected = format!(
        "**1 new failure in all 3 jobs**: `test_tax`\n\n```text\n{TAX}```\n\n\
         **Likely cause (N%):** a100000000 Look rates up by land (Ann)\n\
         - changed `tax.py` line 3, which is on the stack\n- added a line that the log shows\n\n\
         ```diff\n  def work():\n-     pass\n+     return net * RATES[land]\n```\n\n\
         **Next:** To be sure, try again without it: `git revert {}`\n\n",
        hash("a1")
    );
    assert_eq!(open, expected);
    assert!(
        folded.ends_with(
            "**Already failing**\n\n- `test_mail`, in all 3 jobs\n\n\
             **Flaky**\n\n- `tests/test_clock.py::test_clock`, only in a\n\n</details>\n"
        ),
        "{folded}"
    );
}

#[test]
fn unrelated_failures_of_one_log_each_get_their_own_suspect() {
    let mut engine = red_run(&COMMITS, &[("a", &format!("{TAX}{MAIL}"))], &[]);
    let rows = scored(&mut engine);
    let mut blamed: Vec<_> = (rows.iter().filter(|row| row["score"].as_f64() > Some(0.5)))
        .map(|row| format!("{} {}", row["subject"], row["failures"]))
        .collect();
    blamed.sort();
    assert_eq!(
        blamed,
        ["\"Greet by name\" [2]", "\"Look rates up by land\" [1]"]
    );
    let comment = comment(&mut engine);
    let (first, second) = comment.split_once("\n---\n").unwrap();
    assert!(
        first.contains("test_tax")
            && first.contains("cause (N%):** a1")
            && !first.contains("Greet")
    );
    assert!(second.contains("test_mail") && second.contains("cause (N%):** c3"));
}

#[test]
fn failures_that_point_to_one_commit_are_ranked_together() {
    let other = TAX
        .replace("test_tax", "test_invoice")
        .replace("tax.py:3", "tax.py:2");
    let rows = scored(&mut red_run(
        &COMMITS,
        &[("a", &format!("{TAX}{other}"))],
        &[],
    ));
    assert_eq!(rows[0]["subject"], "Look rates up by land");
    assert_eq!(rows[0]["failures"], serde_json::json!([1, 2]));
}

#[test]
fn a_reason_names_the_line_in_its_own_jobs_log() {
    let other = format!(
        "\n\n{}",
        TAX.replace("test_tax", "test_invoice")
            .replace("tax.py:3", "money.py:3")
    );
    let other = other.replace("net * RATES[land]", "floor(amount + 0.5)");
    let mut engine = red_run(&COMMITS, &[("a", TAX), ("b", &other)], &[]);
    let rows = scored(&mut engine);
    let money = rows.iter().find(|row| row["subject"] == "Round halves up");
    assert_eq!(money.unwrap()["evidence"][0]["job"], "b");
    let text = engine.report(None).unwrap().text();
    assert!(
        text.contains("`tax.py` line 3, which is on the stack (line 2 of a)"),
        "{text}"
    );
    assert!(
        text.contains("`money.py` line 3, which is on the stack (line 4 of b)"),
        "{text}"
    );
}

#[test]
fn a_failure_that_is_only_on_windows_points_to_code_for_windows() {
    let failure = "_____ test_save _____\nE   assert 1 == 2\nFAILED tests/test_save.py::test_save - assert 1 == 2\n";
    let top = |linux| {
        scored(&mut red_run(
            &COMMITS,
            &[("windows", failure), ("linux", linux)],
            &[],
        ))
        .remove(0)
    };
    let (only, everywhere) = (top(PASS), top(failure));
    assert_eq!(only["subject"], "Open files in one way");
    assert_eq!(
        only["reasons"][0],
        "changed code for `Windows`, and the failure is only there"
    );
    assert!(only["score"].as_f64().unwrap() > 1.5 * everywhere["score"].as_f64().unwrap());
}

#[test]
fn nobody_is_blamed_for_the_machine_for_an_old_failure_or_for_a_flake() {
    let full = "shop/tax.py:3: error: No space left on device\n";
    for (log, baseline, verdict) in [
        (
            full,
            PASS,
            "**This failure looks like the machine's, so no commit is blamed.** It looks as if the disk was full.",
        ),
        (TAX, TAX, "**Nothing new fails.**"),
        (
            &format!("{FLAKE}{PASS}"),
            PASS,
            "**Only flaky tests failed, so no commit is blamed.**",
        ),
    ] {
        let mut engine = red_run(&COMMITS, &[("a", log)], &[("a", baseline)]);
        let scores: Vec<_> = scored(&mut engine)
            .iter()
            .map(|row| row["score"].as_f64())
            .collect();
        assert_eq!(scores, [Some(0.0); 6]);
        let comment = comment(&mut engine);
        assert!(
            comment.contains(verdict) && !comment.contains("Look rates"),
            "{comment}"
        );
    }
}

#[test]
fn an_old_failure_that_is_chosen_is_ranked_with_a_warning() {
    let mut engine = red_run(&COMMITS, &[("a", TAX)], &[("a", TAX)]);
    let mut view = View::default();
    view.failure.chosen = Some(0);
    engine.show_view(view);
    let comment = comment(&mut engine);
    assert!(
        comment.contains("Look rates") && comment.contains("The baseline had this failure too"),
        "{comment}"
    );
}

#[test]
fn after_a_bisection_the_comment_gives_the_proof_and_lists_no_cleared_commit() {
    let mut engine = red_run(&COMMITS, &[("a", TAX)], &[]);
    let trial = |id, outcome| Trial {
        commit: Address::Hash(hash(id)),
        outcome,
    };
    let mut view = View::default();
    view.failure.trials = Some(vec![trial("e5", Outcome::Bad), trial("d4", Outcome::Good)]);
    engine.show_view(view);
    let comment = comment(&mut engine);
    let proof = "**Proved by bisecting:** e500000000 Round halves up (Ann)\n- It failed, and its parent d400000 passed. That took 2 builds.\n";
    assert!(
        comment.contains(proof) && !comment.contains("Sort the menu"),
        "{comment}"
    );
    let text = engine.report(None).unwrap().text();
    assert!(
        text.contains("That took 2 builds.\n\nproved  e500000000"),
        "{text}"
    );
    assert!(!comment.contains('%') && !text.contains('%'));
    assert!(comment.ends_with(&format!(
        "**Next:** Fix it, or revert it: `git revert {}`\n",
        hash("e5")
    )));
}

#[test]
fn neither_a_hunk_nor_a_jobs_name_can_leak_a_secret_or_become_markup() {
    let token = format!("ghp_{}", "a1B2c3".repeat(6));
    let line = format!("return net * RATES[land] # ``` {token}");
    let commits = [["a1", "Look rates up", "shop/tax.py", &line], COMMITS[1]];
    let comment = comment(&mut red_run(
        &commits,
        &[(&format!("<b> @all {token}"), TAX), ("b", PASS)],
        &[],
    ));
    assert!(
        comment.starts_with("**1 failure only in &lt;b&gt; `@all` \\[masked\\]**"),
        "{comment}"
    );
    assert!(
        comment.contains("````diff\n") && comment.contains("# ``` [masked]\n````\n"),
        "{comment}"
    );
}

#[test]
fn a_link_names_the_suspects_of_the_causes_that_it_does_not_rank_by() {
    let mut engine = red_run(&COMMITS, &[("a", &format!("{TAX}{MAIL}"))], &[]);
    let mut link = Link::default();
    link.view.ranking = engine.ranking_to_send();
    engine.set_diagnosis(None);
    engine.show_view(Link::from_fragment(&link.to_fragment()).unwrap().view);
    let comment = comment(&mut engine);
    assert!(
        comment.contains("Unrelated ones point to c300000 Greet by name (N%)."),
        "{comment}"
    );
}

#[test]
fn the_key_lines_are_of_the_failure_that_the_suspect_is_blamed_for() {
    let vague = "_____ test_odd _____\nE   assert 1 == 2\nFAILED tests/test_odd.py::test_odd - assert 1 == 2\n";
    let comment = comment(&mut red_run(
        &COMMITS,
        &[("a", &format!("{vague}{TAX}"))],
        &[],
    ));
    assert!(
        comment.starts_with("**2 failures**: `test_tax` and 1 more\n\n```\nshop/tax.py:3"),
        "{comment}"
    );
}

#[test]
fn with_weak_evidence_the_next_step_is_a_command_that_bisects_these_commits() {
    let comment = comment(&mut red_run(&COMMITS, &[("a", "error: it broke\n")], &[]));
    assert!(
        comment.contains("`changeline bisect 9900000..f600000 -- TEST-COMMAND`"),
        "{comment}"
    );
}
