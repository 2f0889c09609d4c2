mod failing_tests;
mod names;

use import::failure;
use model::{HunkRef, Reason, percent};
use proptest::prelude::*;
use testing::seeded;

use super::*;

/// A made-up commit: its message and its diff.
type Made = (String, String);

fn edit(path: &str, start: u32, lines: &str) -> String {
    let count = |left_out| {
        lines
            .lines()
            .filter(|line| !line.starts_with(left_out))
            .count()
    };
    let (old, new) = (count('+'), count('-'));
    format!(
        "diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n\
         @@ -{start},{old} +{start},{new} @@\n{lines}\n"
    )
}

fn commit(message: &str, path: &str, start: u32, lines: &str) -> Made {
    (message.into(), edit(path, start, lines))
}

/// The given commits, newest first, and then enough bystanders to make `count`.
fn among(mut commits: Vec<Made>, count: usize) -> Vec<Made> {
    let bystander = |number| {
        let (message, path) = (
            format!("Tune gadget {number}"),
            format!("gadgets/g{number}.c"),
        );
        commit(
            &message,
            &path,
            10,
            &format!(" a = 0;\n-b = 1;\n+b = {number};"),
        )
    };
    commits.extend((commits.len()..count).map(bystander));
    commits
}

fn rank_with(log: &str, commits: &[Made], has_diff: impl Fn(usize) -> bool) -> Ranking {
    let mut inquiry = Inquiry::new(&failure::read(log).failures);
    for (position, (message, diff)) in commits.iter().enumerate() {
        let paths = diff.lines().filter_map(|line| line.strip_prefix("+++ b/"));
        let change = Change {
            message,
            paths: Some(paths.collect()),
            diff: has_diff(position).then(|| diff.into()),
        };
        inquiry.add(&change, true);
    }
    inquiry.finish()
}

fn rank(log: &str, commits: &[Made]) -> Ranking {
    rank_with(log, commits, |_| true)
}

/// The position of the likeliest commit, and its chance.
fn best(ranking: &Ranking) -> (usize, f32) {
    let chances = chances(ranking.odds(), |_| false).into_iter().enumerate();
    chances
        .max_by(|one, other| one.1.total_cmp(&other.1))
        .unwrap()
}

fn texts(ranking: &Ranking, position: usize) -> Vec<String> {
    ranking
        .reasons(position)
        .into_iter()
        .map(|reason| reason.text)
        .collect()
}

const C_ERROR: &str = "\
[1/2] Building C object net/socket.c.o
/jobs/shop/net/socket.c:41:9: error: 'retry_limit' undeclared (first use in this function)
   41 |   if (tries > retry_limit) return -1;
";

fn two_edits_of_the_socket() -> Vec<Made> {
    vec![
        commit("Log the peer", "net/socket.c", 300, " open();\n+log(peer);"),
        commit(
            "Give up in the end",
            "net/socket.c",
            40,
            " tries++;\n+if (tries > retry_limit) return -1;",
        ),
    ]
}

#[test]
fn the_commit_that_wrote_the_failing_line_is_first_and_leads_to_its_hunk_and_the_log() {
    let ranking = rank(C_ERROR, &among(two_edits_of_the_socket(), 40));
    assert!(matches!(best(&ranking), (1, 0.9..)), "{:?}", best(&ranking));
    let reason = Reason {
        text: "changed `socket.c` line 41, where the error is".into(),
        hunk: Some(HunkRef {
            path: "net/socket.c".into(),
            line: Some(41),
        }),
        log_line: Some(2),
        job: 0,
    };
    assert_eq!(ranking.reasons(1)[0], reason);
    assert!(texts(&ranking, 1).contains(&"added a line that the log shows".into()));
    assert_eq!(texts(&ranking, 20), [""; 0]);
}

#[test]
fn a_line_is_followed_back_through_later_commits() {
    let header = format!(" top\n{}", "+// Licence.\n".repeat(100));
    let commits = vec![
        commit("Add the licence", "net/socket.c", 1, header.trim_end()),
        commit("One change", "net/socket.c", 19, " a();\n+b();"),
        commit("Another change", "net/socket.c", 119, " c();\n+d();"),
    ];
    let ranking = rank(
        "net/socket.c:120:1: error: too few arguments\n",
        &among(commits, 40),
    );
    let reason = &ranking.reasons(1)[0];
    assert_eq!(
        reason.text,
        "changed `socket.c` line 120, where the error is"
    );
    assert_eq!(reason.hunk.as_ref().unwrap().line, Some(20));
    assert_eq!(best(&ranking).0, 1);
}

#[test]
fn a_clear_culprit_stays_clear_among_few_commits_or_many() {
    for count in [3, 15, 1500] {
        let found = best(&rank(C_ERROR, &among(two_edits_of_the_socket(), count)));
        assert!(matches!(found, (1, 0.8..)), "{count}: {found:?}");
    }
}

#[test]
fn another_projects_failure_blames_nobody_and_says_why() {
    for count in [1, 15, 1500] {
        let ranking = rank(C_ERROR, &among(Vec::new(), count));
        let verdict = ranking.verdict(&chances(ranking.odds(), |_| false));
        assert_eq!(verdict.headline, "No commit stands out.", "{count}");
        assert!(
            verdict
                .why
                .unwrap()
                .starts_with("None changes `socket.c` or another file")
        );
        assert!(
            verdict.none_chance > 0.4,
            "{count}: {}",
            verdict.none_chance
        );
    }
}

#[test]
fn ruling_a_commit_out_leaves_its_chance_to_the_rest() {
    let ranking = rank(C_ERROR, &among(two_edits_of_the_socket(), 40));
    let (before, after) = (
        chances(ranking.odds(), |_| false),
        chances(ranking.odds(), |position| position == 1),
    );
    assert_eq!(after[1], 0.0);
    assert!(after[0] > 5.0 * before[0]);
    let verdict = ranking.verdict(&chances(ranking.odds(), |_| true));
    assert!(
        verdict
            .why
            .unwrap()
            .starts_with("Every commit is ruled out")
    );
}

#[test]
fn diffs_are_asked_for_only_while_the_best_suspect_lacks_one() {
    let commits = among(two_edits_of_the_socket(), 40);
    let advice = |ranking: Ranking| ranking.verdict(&chances(ranking.odds(), |_| false)).advice;
    assert!(
        advice(rank_with(C_ERROR, &commits, |_| false))
            .unwrap()
            .contains("git log --parents --format=fuller --decorate -p")
    );
    let partly = rank_with(C_ERROR, &commits, |position| position < 2);
    assert_eq!(best(&partly).0, 1);
    assert_eq!(advice(partly), None);
}

#[test]
fn messages_alone_can_point_to_a_commit() {
    let mut inquiry = Inquiry::new(&failure::read(C_ERROR).failures);
    for message in [
        "Tune the cache",
        "net: Add retry_limit to sockets",
        "Mend the docs",
    ] {
        inquiry.add(
            &Change {
                message,
                ..Change::default()
            },
            true,
        );
    }
    let ranking = inquiry.finish();
    assert_eq!(best(&ranking).0, 1);
    assert_eq!(
        texts(&ranking, 1)[0],
        "has a message with `retry_limit`, which the log names"
    );
}

#[test]
fn a_removed_definition_is_found_in_any_language_though_the_error_is_in_another_file() {
    let logs_and_definitions = [
        (
            "/usr/bin/ld: cart.o: in function `total':\ncart.c:(.text+0x1a): undefined reference to `vat_rate'",
            "lib/money.c",
            "int vat_rate(void)",
            "vat_rate",
        ),
        (
            "Traceback (most recent call last):\n  File \"/ci/shop/cart.py\", line 3, in <module>\n    \
          from shop.money import vat_rate\nImportError: cannot import name 'vat_rate' from 'shop.money'",
            "shop/money.py",
            "def vat_rate(country):",
            "vat_rate",
        ),
        (
            "# example.org/shop/cart\ncart/cart.go:12:15: undefined: money.VatRate",
            "money/rates.go",
            "func VatRate(country string) int {",
            "VatRate",
        ),
        (
            "src/main/java/shop/Cart.java:12: error: cannot find symbol\n    return m.vatRate();\n            ^\n  \
          symbol:   method vatRate()",
            "src/main/java/shop/Money.java",
            "    public int vatRate() {",
            "vatRate",
        ),
        (
            "error[E0425]: cannot find function `vat_rate` in module `money`\n --> src/cart.rs:12:12",
            "src/money.rs",
            "pub fn vat_rate() -> u32 {",
            "vat_rate",
        ),
        (
            "src/cart.ts(2,10): error TS2305: Module '\"./money\"' has no exported member 'vatRate'.",
            "src/money.ts",
            "export function vatRate(): number {",
            "vatRate",
        ),
    ];
    for (log, path, definition, name) in logs_and_definitions {
        let commits = vec![
            commit("Round to cents", path, 90, " x = 1;\n+y = 2;"),
            commit(
                "Drop dead code",
                path,
                5,
                &format!(" x = 1;\n-{definition}"),
            ),
        ];
        let ranking = rank(log, &among(commits, 40));
        assert_eq!(best(&ranking).0, 1, "{path}");
        let expected = format!("removed the definition of `{name}`, which the error is about");
        assert!(
            texts(&ranking, 1).contains(&expected),
            "{path}: {:?}",
            texts(&ranking, 1)
        );
    }
}

#[test]
fn the_innermost_frame_of_the_project_counts_most_however_the_stack_is_printed() {
    let python = "Traceback (most recent call last):\n  File \"/ci/app/outer.py\", line 5, in a\n    b()\n  \
        File \"/ci/app/inner.py\", line 5, in b\n    c()\nKeyError: 7\n";
    let java = "Exception in thread \"main\" java.lang.IllegalStateException\n\
        \tat java.util.Objects.check(Objects.java:9)\n\tat app.inner.b(inner.java:5)\n\tat app.outer.a(outer.java:5)\n";
    for (log, extension) in [(python, "py"), (java, "java")] {
        let change = |name| commit("Tidy up", &format!("app/{name}.{extension}"), 4, " x\n+y");
        let ranking = rank(log, &among(vec![change("outer"), change("inner")], 40));
        assert_eq!(best(&ranking).0, 1, "{extension}");
    }
}

#[test]
fn no_reason_gives_away_what_only_the_log_has() {
    let log = format!("{C_ERROR}net/socket.c:42:1: error: bad token 'socketHunter2Secret'\n");
    let ranking = rank(&log, &among(two_edits_of_the_socket(), 40));
    let said = (0..40)
        .flat_map(|position| texts(&ranking, position))
        .collect::<String>();
    assert!(
        said.contains("retry_limit") && !said.contains("Hunter"),
        "{said}"
    );
}

#[test]
fn a_chance_is_never_shown_as_certain() {
    assert_eq!(
        [0.0, 0.004, 0.816, 1.0].map(percent),
        ["<1%", "<1%", "82%", "99%"]
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_text_gives_chances_that_add_up_to_at_most_one(
        log in "(a\\.c:[0-9]{1,10}: error: |[a-c_é‘'`(. \n]{1,9}){0,12}",
        edits in prop::collection::vec(("[a-cA_é \n]{0,20}", any::<u32>(), "([-+ ][a-c_é(. ]{0,12}\n){1,4}"), 0..5),
    ) {
        let made = |(message, start, lines): &(String, u32, String)| commit(message, "a.c", *start, lines.trim_end_matches('\n'));
        let ranking = rank(&log, &edits.iter().map(made).collect::<Vec<_>>());
        let chances = chances(ranking.odds(), |_| false);
        prop_assert!(chances.iter().all(|chance| *chance > 0.0));
        prop_assert!(chances.iter().sum::<f32>() <= 1.0001);
        for position in 0..edits.len() {
            prop_assert!(texts(&ranking, position).iter().all(|text| text.matches('`').count() % 2 == 0));
        }
    }
}
