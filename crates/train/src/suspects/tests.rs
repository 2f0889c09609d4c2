//! Holds the shipped ranker to floors on the outside cases, from the log's text to the chances.

use analysis::suspects::{Change, Inquiry, chances, signal::Detail};
use testing::outside;

use super::{
    cases::{self, Case},
    examples::Truth,
    tally::Tally,
};

fn rank(build: &Case, failed: &Case, detail: Detail) -> Vec<f64> {
    let mut inquiry = Inquiry::new(&failed.failures);
    for commit in build.commits.iter().rev() {
        let paths = commit.paths.iter().map(String::as_str);
        let change = Change {
            message: &commit.message,
            paths: (detail >= Detail::Paths).then(|| paths.collect()),
            diff: (detail == Detail::Diff).then(|| commit.diff.as_str().into()),
        };
        inquiry.add(&change, true);
    }
    let chances = chances(inquiry.finish().odds(), |_| false);
    chances.into_iter().map(f64::from).collect()
}

/// Each build is ranked against its own failure, and against another project's.
fn tally(cases: &[Case], detail: Detail) -> Tally {
    let mut tally = Tally::default();
    for (case, other) in cases.iter().zip(cases.iter().cycle().skip(cases.len() / 2)) {
        let culprit = case
            .commits
            .iter()
            .rev()
            .position(|it| it.id == case.culprit);
        tally.add(&rank(case, case, detail), Truth::Culprit(culprit.unwrap()));
        if other.project != case.project {
            tally.add(&rank(case, other, detail), Truth::Unrelated);
        }
    }
    tally
}

/// The floors are for the culprit first, in the top three, and first when the best chance is 70% or more.
#[track_caller]
fn assert_floors(tally: &Tally, floors: [f64; 3]) {
    let found = [&tally.first, &tally.top_three, &tally.right_when_sure];
    assert!(
        found
            .iter()
            .zip(floors)
            .all(|(mean, floor)| mean.value() >= floor),
        "{tally}"
    );
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn the_culprits_of_failing_tests_are_found_from_paths() {
    let tally = tally(&cases::load(&outside("red-builds")).unwrap(), Detail::Paths);
    assert_floors(&tally, [0.48, 0.70, 0.80]);
    assert!(tally.blamed_for_unrelated.value() <= 0.03, "{tally}");
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn the_culprits_of_real_failures_are_found_from_messages_and_from_paths() {
    let cases = cases::load(&outside("failures")).unwrap();
    assert_floors(&tally(&cases, Detail::Message), [0.46, 0.69, 0.78]);
    let tally = tally(&cases, Detail::Paths);
    assert_floors(&tally, [0.67, 0.85, 0.90]);
    assert!(tally.blamed_for_unrelated.value() <= 0.03, "{tally}");
}

mod with_clones {
    use super::*;

    #[test]
    #[ignore = "needs CHANGELINE_CLONES"]
    fn the_culprits_of_both_sets_are_found_from_diffs() {
        for (set, floors) in [
            ("red-builds", [0.65, 0.82, 0.85]),
            ("failures", [0.80, 0.90, 0.90]),
        ] {
            let mut cases = cases::load(&outside(set)).unwrap();
            for case in &mut cases {
                case.add_diffs(&testing::clones()).unwrap();
            }
            let tally = tally(&cases, Detail::Diff);
            assert_floors(&tally, floors);
            assert!(tally.sure.value() >= 0.35, "{tally}");
            assert!(tally.blamed_for_unrelated.value() <= 0.03, "{tally}");
        }
    }
}
