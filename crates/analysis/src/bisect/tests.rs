use model::command;
use proptest::{collection::vec, prelude::*, sample::Index};
use testing::seeded;

use super::{
    Candidate,
    Outcome::{self, Bad, Good, Skipped},
    Parent, Progress, Standing, progress,
};
use crate::graph::Graph;

/// A bisection in which each commit with no parent in the graph has the same one outside it, the base.
struct Game {
    graph: Graph,
    candidates: Vec<Candidate>,
    base: Option<Outcome>,
    builds: usize,
}

impl Game {
    fn of(parents: &[impl AsRef<[u32]>]) -> Self {
        let mut graph = Graph::default();
        (parents.iter()).for_each(|parents| graph.push(parents.as_ref().iter().copied()));
        Self {
            candidates: vec![Candidate::default(); graph.len()],
            graph,
            base: None,
            builds: 0,
        }
    }

    fn line(count: u32) -> Self {
        let parents = (0..count).map(|at| Vec::from_iter(at.checked_sub(1)));
        Self::of(&parents.collect::<Vec<_>>())
    }

    fn ranked(mut self, chances: &[f32]) -> Self {
        for (candidate, &chance) in self.candidates.iter_mut().zip(chances) {
            candidate.chance = chance;
        }
        self
    }

    fn after(mut self, outcomes: &[(usize, Outcome)]) -> Self {
        for &(at, outcome) in outcomes {
            self.candidates[at].outcome = Some(outcome);
        }
        self
    }

    fn progress(&self) -> Progress {
        let outcome = |&at: &u32| self.candidates[at as usize].outcome;
        progress(&self.graph, &self.candidates, |at| {
            Some(match self.graph.parents(at) {
                [] => vec![self.base],
                parents => parents.iter().map(outcome).collect(),
            })
        })
    }

    fn standing(&self) -> Standing {
        self.progress().standing
    }

    fn next(&self) -> Option<u32> {
        match self.standing() {
            Standing::Try { next, .. } => Some(next),
            _ => None,
        }
    }

    /// Builds whatever is asked for, to the end. `None` stands for the base.
    fn play(&mut self, build: impl Fn(Option<u32>) -> Outcome) -> Standing {
        loop {
            let next = match self.standing() {
                Standing::Try { next, .. } => Some(next),
                Standing::TryParent(Parent { child, index }) => {
                    self.graph.parents(child).get(index).copied()
                }
                ending => return ending,
            };
            let slot = next.map_or(&mut self.base, |at| {
                &mut self.candidates[at as usize].outcome
            });
            assert_eq!(slot.replace(build(next)), None, "{next:?} is built twice");
            self.builds += 1;
        }
    }

    /// What builds give if this commit broke itself and all its descendants.
    fn broken_by(&self, culprit: u32) -> impl Fn(Option<u32>) -> Outcome + use<> {
        let mut fails = Vec::new();
        for at in 0..self.graph.len() as u32 {
            let parents = self.graph.parents(at);
            fails.push(at == culprit || parents.iter().any(|&it| fails[it as usize]));
        }
        move |at| match at.is_some_and(|at| fails[at as usize]) {
            true => Bad,
            false => Good,
        }
    }

    /// How it ends, and after how many builds.
    fn find(mut self, culprit: u32) -> (Standing, usize) {
        (self.play(self.broken_by(culprit)), self.builds)
    }
}

/// Three branches of two commits start at 0, and are merged by 3, 6 and 9.
const BRANCHES: [&[u32]; 10] = [
    &[],
    &[0],
    &[1],
    &[0, 2],
    &[0],
    &[4],
    &[3, 5],
    &[0],
    &[7],
    &[6, 8],
];

fn parent(child: u32, index: usize) -> Parent {
    Parent { child, index }
}

#[test]
fn with_no_ranking_the_count_is_halved() {
    let expected = Standing::Try {
        next: 3,
        chance_bad: 0.5,
    };
    assert_eq!(Game::line(8).standing(), expected);
}

#[test]
fn good_and_bad_builds_narrow_the_range() {
    let game = Game::line(8).after(&[(0, Good), (1, Good), (5, Bad), (7, Bad)]);
    assert_eq!(game.progress().left, [2, 3, 4, 5]);
    assert_eq!(game.next(), Some(3));
}

#[test]
fn the_next_commit_halves_the_chance_and_not_the_count() {
    let chances = [0.0, 0.0, 0.0, 0.0, 0.0, 0.2, 0.3, 0.5];
    assert_eq!(Game::line(8).ranked(&chances).next(), Some(6));
}

#[test]
fn a_likely_suspect_is_proved_in_two_builds() {
    let mut chances = [0.002; 40];
    chances[29] = 0.9;
    let game = Game::line(40).ranked(&chances);
    assert_eq!(game.find(29), (Standing::Proved(29), 2));
}

#[test]
fn any_culprit_is_found_in_few_builds_even_when_the_ranking_is_wrong() {
    let mut chances = [0.0; 64];
    chances[10] = 1.0;
    for culprit in 0..64 {
        let (found, builds) = Game::line(64).ranked(&chances).find(culprit);
        assert_eq!(found, Standing::Proved(culprit));
        let of_an_end = usize::from(culprit == 0 || culprit == 63);
        assert!(builds <= 8 + of_an_end, "{builds} builds to find {culprit}");
    }
}

#[test]
fn commits_that_are_ruled_out_count_for_next_to_nothing_but_can_still_be_found() {
    let mut game = Game::line(8);
    (0..4).for_each(|at| game.candidates[at].ruled_out = true);
    assert_eq!(game.next(), Some(5));
    assert_eq!(game.find(1).0, Standing::Proved(1));
}

#[test]
fn a_good_branch_clears_no_other_branch() {
    let game = Game::of(&BRANCHES).after(&[(5, Good), (6, Bad)]);
    assert_eq!(game.progress().left, [1, 2, 3, 6]);
}

#[test]
fn a_merge_is_the_culprit_only_once_both_its_parents_have_passed() {
    let game = Game::of(&BRANCHES).after(&[(3, Good), (6, Bad)]);
    assert_eq!(game.progress().left, [4, 5, 6]);
    assert_eq!(game.after(&[(5, Good)]).standing(), Standing::Proved(6));
}

#[test]
fn a_parent_is_built_even_though_a_descendant_of_it_has_passed() {
    let game = || Game::of(&BRANCHES).after(&[(3, Good), (4, Bad)]);
    let ending = |outcome| game().after(&[(0, outcome)]).standing();
    assert_eq!(game().standing(), Standing::TryParent(parent(4, 0)));
    assert_eq!(ending(Good), Standing::Proved(4));
    assert_eq!(ending(Skipped), Standing::ParentSkipped(parent(4, 0)));
    assert_eq!(ending(Bad), Standing::Contradiction { good: 3, bad: 0 });
}

#[test]
fn all_good_or_all_bad_ends_with_a_build_of_that_end_and_no_culprit() {
    let mut game = Game::line(8);
    assert_eq!(game.play(|_| Good), Standing::AllGood);
    assert_eq!(game.candidates[7].outcome, Some(Good));
    let mut game = Game::line(8);
    assert_eq!(game.play(|_| Bad), Standing::ParentFails(parent(0, 0)));
    assert_eq!((game.base, game.progress().left), (Some(Bad), vec![]));
    assert_eq!(Game::line(0).standing(), Standing::AllGood);
}

#[test]
fn of_two_branches_that_each_fail_one_is_followed_to_its_culprit() {
    let mut game = Game::of(&BRANCHES).after(&[(5, Bad), (8, Bad)]);
    let build = |at: Option<u32>| if at > Some(3) { Bad } else { Good };
    assert_eq!(game.play(build), Standing::Proved(4));
    let game = Game::of(&BRANCHES).after(&[(2, Bad), (7, Good), (8, Bad)]);
    assert_eq!(game.standing(), Standing::Proved(8));
}

#[test]
fn a_skipped_commit_is_not_offered_again() {
    assert_eq!(Game::line(5).after(&[(1, Skipped)]).next(), Some(2));
    let stuck = Game::line(4).after(&[(0, Good), (1, Skipped), (2, Bad)]);
    let Progress { standing, left } = stuck.progress();
    assert_eq!((standing, left), (Standing::Stuck, vec![1, 2]));
}

#[test]
fn a_long_run_that_cannot_be_tested_is_left_in_a_few_builds() {
    for culprit in [100, 349, 651, 900] {
        let mut game = Game::line(1000);
        let honest = game.broken_by(culprit);
        let build = |at| match at {
            Some(350..650) => Skipped,
            _ => honest(at),
        };
        assert_eq!(game.play(build), Standing::Proved(culprit));
        assert!(game.builds <= 45, "{} builds for {culprit}", game.builds);
    }
}

#[test]
fn a_good_descendant_of_a_bad_commit_is_a_contradiction() {
    assert_eq!(
        Game::line(4).after(&[(1, Bad), (2, Good)]).standing(),
        Standing::Contradiction { good: 2, bad: 1 }
    );
}

#[test]
fn a_hundred_thousand_commits_with_branches_that_start_far_back_are_halved() {
    // Each third commit merges the two before it. They start up to 20,000 commits further back.
    let parents = (0..100_000u32).map(|at| match at % 3 {
        _ if at == 0 => vec![],
        1 => vec![(at - 1).saturating_sub(at * 7919 % 6667 * 3)],
        2 => vec![at - 1],
        _ => vec![at - 3, at - 1],
    });
    let game = Game::of(&parents.collect::<Vec<_>>());
    let ancestors = game.graph.ancestors(game.next());
    let count = ancestors.iter().filter(|&&it| it).count();
    assert!((49_999..=50_001).contains(&count), "{count}");
}

/// Each commit has up to three parents and a chance. There may be several roots and several tips.
fn any_game() -> impl Strategy<Value = Vec<(Vec<Index>, u8)>> {
    vec((vec(any::<Index>(), 0..4), 0..20u8), 1..200)
}

fn game_of(commits: &[(Vec<Index>, u8)]) -> Game {
    let parents = commits.iter().enumerate().map(|(at, (picks, _))| {
        let near = |pick: &Index| (at - 1 - pick.index(at.min(8))) as u32;
        picks.iter().filter(|_| at > 0).map(near).collect()
    });
    let chance = |(_, size): &(_, u8)| f32::from(*size) / 4096.0;
    let chances: Vec<_> = commits.iter().map(chance).collect();
    Game::of(&parents.collect::<Vec<Vec<_>>>()).ranked(&chances)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_commit_halves_the_chance_better_than_the_one_chosen(commits in any_game(), good: Index) {
        let game = game_of(&commits).after(&[(good.index(commits.len().div_ceil(2)), Good)]);
        let chance = |at: u32| f64::from(game.candidates[at as usize].chance);
        let unranked = 1.0 - (0..commits.len() as u32).map(chance).sum::<f64>();
        let weight = |&at: &u32| chance(at) + unranked / commits.len() as f64;
        let left = game.progress().left;
        let half = left.iter().map(weight).sum::<f64>() / 2.0;
        let miss = |at: u32| {
            let is_below = game.graph.ancestors([at]);
            let below = left.iter().filter(|&&it| is_below[it as usize]);
            (below.map(weight).sum::<f64>() - half).abs()
        };
        for &other in &left {
            prop_assert!(miss(game.next().unwrap()) <= miss(other) + 1e-9);
        }
    }

    #[test]
    fn honest_builds_prove_the_culprit_or_leave_it_among_the_skipped(
        commits in any_game(),
        culprit: Index,
        skips in vec(0..200u32, 0..30),
    ) {
        let (mut game, culprit) = (game_of(&commits), culprit.index(commits.len()) as u32);
        let honest = game.broken_by(culprit);
        let is_skipped = |at: &u32| skips.contains(at);
        let ending = game.play(|at| at.filter(is_skipped).map_or(honest(at), |_| Skipped));
        if is_skipped(&culprit) || game.graph.parents(culprit).iter().any(is_skipped) {
            prop_assert!(matches!(ending, Standing::Stuck | Standing::ParentSkipped(_)));
            prop_assert!(game.progress().left.contains(&culprit));
        } else {
            prop_assert_eq!(ending, Standing::Proved(culprit));
        }
    }

    #[test]
    fn whatever_builds_give_a_proof_has_a_bad_commit_and_good_parents(
        commits in any_game(),
        answers in vec(prop_oneof![Just(Good), Just(Bad), Just(Skipped)], 201),
    ) {
        let mut game = game_of(&commits);
        if let Standing::Proved(culprit) = game.play(|at| answers[at.unwrap_or(200) as usize]) {
            let outcome = |at: u32| game.candidates[at as usize].outcome;
            prop_assert_eq!(outcome(culprit), Some(Bad));
            for &parent in game.graph.parents(culprit) {
                prop_assert_eq!(outcome(parent), Some(Good));
            }
        }
    }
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
