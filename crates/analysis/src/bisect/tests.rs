use model::command;

use super::{
    Candidate,
    Outcome::{self, Bad, Good, Skipped},
    Standing, standing,
};

fn line(chances: &[f32], outcomes: &[(usize, Outcome)]) -> Vec<Candidate> {
    let candidate = |(at, &chance)| Candidate {
        chance,
        ruled_out: false,
        outcome: outcomes.iter().find(|it| it.0 == at).map(|it| it.1),
    };
    chances.iter().enumerate().map(candidate).collect()
}

fn next(candidates: &[Candidate]) -> Option<usize> {
    match standing(candidates) {
        Standing::Try { next, .. } => Some(next),
        _ => None,
    }
}

/// Bisects to the end, and gives what was found and how many builds it took.
fn play(mut candidates: Vec<Candidate>, culprit: usize) -> (Standing, usize) {
    let mut builds = 0;
    while let Some(next) = next(&candidates) {
        candidates[next].outcome = Some(if next < culprit { Good } else { Bad });
        builds += 1;
    }
    (standing(&candidates), builds)
}

#[test]
fn with_no_ranking_the_count_is_halved() {
    let expected = Standing::Try {
        range: 0..8,
        next: 3,
        chance_bad: 0.5,
    };
    assert_eq!(standing(&line(&[0.0; 8], &[])), expected);
}

#[test]
fn good_and_bad_builds_narrow_the_range() {
    let expected = Standing::Try {
        range: 2..6,
        next: 3,
        chance_bad: 0.5,
    };
    let outcomes = [(0, Good), (1, Good), (5, Bad), (7, Bad)];
    assert_eq!(standing(&line(&[0.0; 8], &outcomes)), expected);
}

#[test]
fn the_next_commit_halves_the_chance_and_not_the_count() {
    let chances = [0.0, 0.0, 0.0, 0.0, 0.0, 0.2, 0.3, 0.5];
    assert_eq!(next(&line(&chances, &[])), Some(6));
}

#[test]
fn a_likely_suspect_is_proved_in_two_builds() {
    let mut chances = [0.002; 40];
    chances[29] = 0.9;
    assert_eq!(play(line(&chances, &[]), 29), (Standing::Found(29), 2));
}

#[test]
fn any_culprit_is_found_in_few_builds_even_when_the_ranking_is_wrong() {
    let mut chances = [0.0; 64];
    chances[10] = 1.0;
    for culprit in 0..64 {
        let (found, builds) = play(line(&chances, &[]), culprit);
        assert_eq!(found, Standing::Found(culprit));
        assert!(builds <= 8, "{builds} builds to find {culprit}");
    }
}

#[test]
fn commits_that_are_ruled_out_count_for_next_to_nothing_but_can_still_be_found() {
    let mut candidates = line(&[0.0; 8], &[]);
    (0..4).for_each(|at| candidates[at].ruled_out = true);
    assert_eq!(next(&candidates), Some(5));
    assert_eq!(play(candidates, 1).0, Standing::Found(1));
}

#[test]
fn a_skipped_commit_is_not_offered_again() {
    assert_eq!(next(&line(&[0.0; 5], &[(1, Skipped)])), Some(2));
    let stuck = line(&[0.0; 4], &[(0, Good), (1, Skipped), (2, Bad)]);
    assert_eq!(standing(&stuck), Standing::Stuck(1..3));
}

#[test]
fn outcomes_that_leave_no_culprit_are_told_apart() {
    assert_eq!(
        standing(&line(&[0.0; 4], &[(1, Bad), (2, Good)])),
        Standing::Contradiction { good: 2, bad: 1 }
    );
    assert_eq!(standing(&line(&[0.0; 4], &[(3, Good)])), Standing::AllGood);
    assert_eq!(standing(&[]), Standing::AllGood);
}

#[test]
fn only_a_hash_goes_into_a_command() {
    assert_eq!(
        command::checkout("4f2a91c").unwrap(),
        "git checkout 4f2a91c"
    );
    assert_eq!(
        command::revert("4f2a91c", false).unwrap(),
        "git revert 4f2a91c"
    );
    assert_eq!(
        command::revert("4f2a91c", true).unwrap(),
        "git revert -m 1 4f2a91c"
    );
    for id in ["", "r1234", "--force", "4f2a91c; ls", "$(ls)"] {
        assert_eq!(
            (command::checkout(id), command::revert(id, false)),
            (None, None)
        );
    }
}

#[test]
fn a_subject_stays_one_word_to_the_shell() {
    assert_eq!(
        command::find("Don't expand $(PATH) or `CC`"),
        r#"git log --oneline -F --grep="Don't expand "'$(PATH) or `CC`'"#
    );
    assert_eq!(
        command::find("a\x1b[201~\rStrip the trailing \\"),
        r#"git log --oneline -F --grep="Strip the trailing \\""#
    );
}
