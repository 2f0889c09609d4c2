//! Bisecting the loaded history, as the page does it.

use model::{
    BisectRole, Bisection, Decision,
    Outcome::{self, Bad, Good, Skipped},
};

use super::*;
use crate::timeline::GIVES_PARENTS;

/// Three branches start at `a0`, which isn't listed. Each has an id and its parents, oldest first, and
/// the branches' commits are mixed as they are in a log by date.
const BRANCHES: [(&str, &[&str]); 9] = [
    ("b1", &["a0"]),
    ("c1", &["a0"]),
    ("d1", &["a0"]),
    ("b2", &["b1"]),
    ("c2", &["c1"]),
    ("d2", &["d1"]),
    ("e1", &["a0", "b2"]),
    ("e2", &["e1", "c2"]),
    ("e3", &["e2", "d2"]),
];

/// `git log --parents`, or a log that names no parents at all.
fn list(commits: &[(&str, &[&str])], has_parents: bool) -> String {
    let line = |(id, parents): &(&str, &[&str])| {
        let (header, subject) = match parents {
            [first, other] => (
                format!("Merge: {first:0<7} {other:0<7}\n"),
                format!("Merge branch '{other}'"),
            ),
            _ => (String::new(), format!("Change {id}")),
        };
        let named: String = parents.iter().map(|it| format!(" {it:0<40}")).collect();
        let parents = if has_parents {
            format!("{named}\n{header}")
        } else {
            "\n".into()
        };
        format!("commit {id:0<40}{parents}Author: A. Author <a@example.org>\n\n    {subject}\n\n")
    };
    commits.iter().rev().map(line).collect()
}

fn descends(id: &str, ancestor: &str) -> bool {
    let parents = BRANCHES.iter().filter(|it| it.0 == id).flat_map(|it| it.1);
    id == ancestor || parents.into_iter().any(|parent| descends(parent, ancestor))
}

/// What a build gives if `culprit` broke it. The address may be that of a first parent.
fn build(address: &Address, culprit: &str) -> Outcome {
    let named = address.to_string();
    let id = match address.child() {
        Some(_) => BRANCHES.iter().find(|it| it.0 == &named[..2]).unwrap().1[0],
        None => &named[..2],
    };
    if descends(id, culprit) { Bad } else { Good }
}

struct Game {
    engine: Engine,
    view: View,
}

impl Game {
    fn of(list: &str) -> Self {
        let (engine, mut view) = (engine(&[("changes", list)]), View::default());
        view.failure.apply(&Decision::StartBisecting);
        Self { engine, view }
    }

    fn bisection(&mut self) -> Bisection {
        // Showing another view first makes the engine send its summary again.
        look(&mut self.engine, query("other"), Target::Top);
        let (summary, _) = look(&mut self.engine, self.view.clone(), Target::Top);
        summary.unwrap().verdict.unwrap().bisection.unwrap()
    }

    fn record(&mut self, address: &str, outcome: Outcome) {
        let address = Address::parse(address);
        self.view.failure.apply(&Decision::Record(address, outcome));
    }

    fn play(&mut self, build: impl Fn(&Address) -> Outcome) -> Bisection {
        for _ in 0..20 {
            let bisection = self.bisection();
            let Some((address, _)) = bisection
                .commit
                .as_ref()
                .filter(|_| bisection.awaits_outcome)
            else {
                return bisection;
            };
            self.record(&address.to_string(), build(address));
        }
        panic!("the bisection doesn't end");
    }

    fn last_built(&self) -> String {
        let trials = self.view.failure.trials.iter().flatten();
        trials.last().unwrap().commit.to_string()
    }
}

/// The first two digits of the commit that is said to be the first bad one.
fn accused(bisection: &Bisection) -> Option<&str> {
    let is_proof = bisection.standing == "The first bad commit is";
    is_proof.then(|| &bisection.commit.as_ref().unwrap().1[..2])
}

#[test]
fn with_three_merged_branches_each_culprit_is_proved() {
    for (culprit, _) in BRANCHES {
        let ending = Game::of(&list(&BRANCHES, true)).play(|it| build(it, culprit));
        assert_eq!(accused(&ending), Some(culprit));
    }
}

#[test]
fn the_proof_of_a_merge_names_both_parents() {
    let ending = Game::of(&list(&BRANCHES, true)).play(|it| build(it, "e1"));
    let proof = "It failed, and its parents a000000 and b200000 passed. That took 4 builds.";
    assert_eq!(ending.detail.unwrap(), proof);
    assert_eq!(
        ending.command.unwrap(),
        format!("git revert -m 1 {:0<40}", "e1")
    );
}

#[test]
fn all_good_or_all_bad_asks_for_that_end_and_then_blames_nobody() {
    for (outcome, end) in [(Good, "e3"), (Bad, "a0")] {
        let mut game = Game::of(&list(&BRANCHES, true));
        let ending = game.play(|_| outcome);
        assert_eq!(game.last_built(), format!("{end:0<40}"));
        assert_eq!(accused(&ending), None);
        assert!(
            ending
                .detail
                .unwrap()
                .contains("not in this range, or the test is flaky")
        );
    }
}

#[test]
fn each_of_several_tips_is_searched() {
    for culprit in ["b2", "c1", "d2"] {
        let ending = Game::of(&list(&BRANCHES[..6], true)).play(|it| build(it, culprit));
        assert_eq!(accused(&ending), Some(culprit));
    }
}

#[test]
fn without_parents_only_the_real_culprit_is_ever_named_and_otherwise_the_command_is() {
    let mut proved = Vec::new();
    for (culprit, _) in BRANCHES {
        let mut game = Game::of(&list(&BRANCHES, false));
        assert!(game.bisection().detail.unwrap().ends_with(GIVES_PARENTS));
        let ending = game.play(|it| build(it, culprit));
        match accused(&ending) {
            Some(accused) => proved.push((accused.to_owned(), culprit)),
            None => assert!(ending.detail.unwrap().ends_with(GIVES_PARENTS)),
        }
    }
    assert!(!proved.is_empty() && proved.iter().all(|(accused, culprit)| accused == culprit));
}

#[test]
fn without_parents_a_good_build_clears_no_other_commit() {
    let mut game = Game::of(&list(&BRANCHES, false));
    game.record("c200000", Good);
    let rows = rows(&mut game.engine, game.view);
    let mut suspects = rows.iter().map(|row| row.suspect.as_ref().unwrap());
    assert!(suspects.all(|it| it.cleared.is_none() && it.bisect != Some(BisectRole::OutOfRange)));
}

#[test]
fn answers_still_count_once_the_parents_are_loaded() {
    let mut game = Game::of(&list(&BRANCHES, false));
    game.record("c200000", Bad);
    game.record("c200000^", Good);
    game.engine = engine(&[("changes", &list(&BRANCHES, true))]);
    assert_eq!(accused(&game.bisection()), Some("c2"));
}

#[test]
fn the_oldest_commit_of_a_line_is_proved_by_its_unlisted_parent() {
    let line = || Game::of(&git_log(&[("a1", 1, "First"), ("b2", 2, "Second")]));
    let mut game = line();
    game.record("a100000", Bad);
    let asked = game.bisection();
    assert_eq!(asked.commit.unwrap().1, "the parent of a100000 First");
    assert_eq!(
        asked.command.unwrap(),
        format!("git checkout {:0<40}~", "a1")
    );
    assert_eq!(accused(&game.play(|_| Good)), Some("a1"));
    let skipped = line().play(|it| if it.child().is_some() { Skipped } else { Bad });
    assert_eq!(
        skipped.standing,
        "Nothing is proved, but the builds point to"
    );
}

#[test]
fn a_list_with_no_ids_is_bisected_by_its_subjects() {
    let mut game = Game::of(PAGE);
    let ending = game.play(|it| if it.child().is_some() { Good } else { Bad });
    assert_eq!(ending.standing, "The first bad commit is");
    assert_eq!(ending.commit.unwrap().1, "[X86] Add a shuffle");
    assert_eq!(
        ending.detail.unwrap(),
        "It failed, and its parent passed. That took 2 builds."
    );
}

#[test]
fn a_good_descendant_of_a_bad_commit_is_called_flaky_but_a_good_sibling_is_not() {
    let mut game = Game::of(&list(&BRANCHES, true));
    game.record("b100000", Bad);
    game.record("d200000", Good);
    assert!(game.bisection().awaits_outcome);
    game.record("e200000", Good);
    let standing = game.bisection().standing;
    assert_eq!(standing, "b100000 is bad, yet a descendant of it is good:");
}
