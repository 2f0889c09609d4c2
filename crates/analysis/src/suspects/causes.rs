//! Sorts a run's failures by cause, and ranks the commits for each cause apart.
//!
//! ```text
//! failures → groups that look alike → a ranking for each → groups that agree are joined → a ranking for each cause
//! ```
//!
//! One slip often breaks tests that have nothing to do with each other, so looks alone would split far
//! too much. Two groups are kept apart only if they point to different commits, or fail in different jobs.

use foldhash::HashSet;
use import::{
    failure::{Failure, Role},
    run::{Diagnosis, RunFailure},
};
use model::LIKELY;

use super::{
    examine::Change,
    files::FilePath,
    kind::{Kind, is_frame},
    ranking::{Inquiry, Ranking, chances},
};

/// Each costs as much as ranking once. The groups after these are taken as one.
const MOST_GROUPS: usize = 5;
/// Of this few groups, two are parted if each has a likely culprit of its own. Among more, one is bound to
/// favour some other commit by chance.
const FEW_GROUPS: usize = 3;
/// The odds that two groups have one cause, before the commits are looked at, if they fail in the same
/// jobs and in the same phase of the build.
const ODDS_IF_ALIKE: f64 = 1.5;
const ODDS_IF_UNLIKE: f64 = 0.5;

/// Failures that seem to have one cause.
pub struct Cause {
    /// Their indexes in the diagnosis, in order.
    pub failures: Vec<usize>,
    pub ranking: Ranking,
}

/// The work under way. It goes through the commits once or twice, one at a time, so its caller can
/// pause between any two.
pub struct Inquest {
    /// This round's inquiries, each with its failures. There is at least one.
    open: Vec<(Vec<usize>, Inquiry)>,
    /// `None` until the groups have been compared.
    settled: Option<Vec<Cause>>,
}

pub enum Round {
    /// The commits must be added again.
    Again(Inquest),
    /// In the order of their first failures. There is at least one.
    Done(Vec<Cause>),
}

impl Inquest {
    /// `ranked` has the indexes of the failures to explain.
    pub fn new(diagnosis: &Diagnosis, ranked: &[usize]) -> Self {
        Self {
            open: open(diagnosis, groups(diagnosis, ranked)),
            settled: None,
        }
    }

    /// How many commits have been added in this round, which is also the position of the next.
    pub fn count(&self) -> usize {
        self.open[0].1.count()
    }

    /// As [`Inquiry::add`].
    pub fn add(&mut self, change: &Change, is_candidate: bool) {
        for (_, inquiry) in &mut self.open {
            inquiry.add(change, is_candidate);
        }
    }

    pub fn finish(self, diagnosis: &Diagnosis) -> Round {
        let finish = |(failures, inquiry): (_, Inquiry)| Cause {
            failures,
            ranking: inquiry.finish(),
        };
        let mut causes: Vec<_> = self.open.into_iter().map(finish).collect();
        match self.settled {
            Some(settled) => causes.extend(settled),
            None => {
                let mut joined = joined(diagnosis, &causes);
                causes.retain(|cause| joined.contains(&cause.failures));
                joined.retain(|failures| causes.iter().all(|it| it.failures != *failures));
                if !joined.is_empty() {
                    return Round::Again(Self {
                        open: open(diagnosis, joined),
                        settled: Some(causes),
                    });
                }
            }
        }
        causes.sort_by_key(|cause| cause.failures.first().copied());
        Round::Done(causes)
    }
}

fn open(diagnosis: &Diagnosis, groups: Vec<Vec<usize>>) -> Vec<(Vec<usize>, Inquiry)> {
    let open = |group: Vec<usize>| {
        let inquiry = Inquiry::of_run(group.iter().map(|&at| &diagnosis.failures[at]));
        (group, inquiry)
    };
    groups.into_iter().map(open).collect()
}

/// Failures are of one group if they share a mark, also through a third. There is always a group.
fn groups(diagnosis: &Diagnosis, ranked: &[usize]) -> Vec<Vec<usize>> {
    let mut groups: Vec<(Vec<usize>, HashSet<Mark>)> = Vec::new();
    for &at in ranked {
        let (mut members, mut all) = (vec![at], marks(&diagnosis.failures[at]));
        let own = all.clone();
        for (others, marks) in groups.extract_if(.., |(_, marks)| !marks.is_disjoint(&own)) {
            members.extend(others);
            all.extend(marks);
        }
        groups.push((members, all));
    }
    let mut groups: Vec<_> = groups.into_iter().map(|(members, _)| members).collect();
    groups.sort_by_key(|members| members.iter().min().copied());
    let kept = groups.len().saturating_sub(1).min(MOST_GROUPS - 1);
    let rest = groups.split_off(kept).concat();
    groups.push(rest);
    groups.iter_mut().for_each(|members| members.sort());
    groups
}

/// Something that failures with one cause tend to share, together with the jobs that they fail in.
type Mark<'a> = (&'a [usize], String);

fn marks(found: &RunFailure) -> HashSet<Mark<'_>> {
    let Failure { places, tests, .. } = &found.failure;
    let is_product = |path: &str| {
        let path = FilePath::new(path);
        !path.is_test() && !path.is_foreign()
    };
    let errors = places
        .iter()
        .filter(|place| place.role == Role::Error && tests.is_empty());
    let frames = places
        .iter()
        .filter(|place| is_frame(place) && is_product(&place.path));
    let innermost = frames.min_by_key(|place| match place.role {
        Role::Frame { depth } => depth,
        _ => 0,
    });
    // A test's cases and subtests.
    let functions = tests
        .iter()
        .filter_map(|test| test.rsplit("::").next()?.split(['[', '/']).next());
    let mut marks: Vec<String> = functions.map(Into::into).collect();
    marks.extend(errors.take(1).map(|place| place.path.clone()));
    marks.extend(innermost.map(|place| format!("{}:{:?}", place.path, place.line)));
    let test_file = places
        .iter()
        .find(|place| FilePath::new(&place.path).is_test());
    marks.extend(test_file.map(|place| FilePath::new(&place.path).name().into()));
    // The guesses at why a step failed are no failures of their own.
    if found.failure.is_guess() {
        marks = vec![String::new()];
    }
    marks
        .into_iter()
        .map(|mark| (&found.jobs[..], mark))
        .collect()
}

/// The failures of each cause. The groups that are surest of their culprit go first, and each other
/// joins the one that it agrees with best. A vague group would otherwise tie two sure ones together.
fn joined(diagnosis: &Diagnosis, groups: &[Cause]) -> Vec<Vec<usize>> {
    let mut beliefs: Vec<_> = groups.iter().map(|it| Belief::of(diagnosis, it)).collect();
    beliefs.sort_by(|one, other| other.best.total_cmp(&one.best));
    let mut causes: Vec<(&Belief, Vec<usize>)> = Vec::new();
    let are_few = beliefs.len() <= FEW_GROUPS;
    for belief in &beliefs {
        let odds = causes
            .iter_mut()
            .filter(|(first, _)| !(are_few && first.has_other_favourite_than(belief)))
            .map(|(first, failures)| (first.odds_of_one_cause(belief), failures));
        match odds.max_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((1.0.., failures)) => failures.extend(belief.failures),
            _ => causes.push((belief, belief.failures.to_vec())),
        }
    }
    let mut causes: Vec<_> = causes.into_iter().map(|(_, failures)| failures).collect();
    causes.iter_mut().for_each(|failures| failures.sort());
    causes
}

/// What a group's ranking says of the culprit.
struct Belief<'a> {
    failures: &'a [usize],
    /// By position. The chance of "none of these" is shared out evenly, since it favours no commit.
    chances: Vec<f64>,
    best: f64,
    jobs: &'a [usize],
    /// `None` for a guess.
    has_run: Option<bool>,
}

impl<'a> Belief<'a> {
    fn of(diagnosis: &'a Diagnosis, group: &'a Cause) -> Self {
        let chances = chances(group.ranking.odds(), |_| false);
        let chances = chances.iter().map(|&chance| f64::from(chance));
        let share = (1.0 - chances.clone().sum::<f64>()) / chances.len() as f64;
        let first = group.failures.first().map(|&at| &diagnosis.failures[at]);
        let known = first.filter(|found| !found.failure.is_guess());
        Self {
            failures: &group.failures,
            best: chances.clone().fold(0.0, f64::max),
            chances: chances.map(|chance| chance + share).collect(),
            jobs: first.map_or(&[], |found| &found.jobs),
            has_run: known.map(|it| Kind::of(std::slice::from_ref(&it.failure)).has_run()),
        }
    }

    fn has_other_favourite_than(&self, other: &Self) -> bool {
        let favourite =
            |belief: &Self| belief.chances.iter().position(|&it| it > f64::from(LIKELY));
        favourite(self)
            .zip(favourite(other))
            .is_some_and(|(own, other)| own != other)
    }

    fn odds_of_one_cause(&self, other: &Self) -> f64 {
        let both = self
            .chances
            .iter()
            .zip(&other.chances)
            .map(|(own, other)| own * other);
        // This is 1 if either ranking says nothing, and above that if they agree.
        let agreement = both.sum::<f64>() * self.chances.len() as f64;
        let is_other_phase = self
            .has_run
            .zip(other.has_run)
            .is_some_and(|(own, other)| own != other);
        match self.jobs != other.jobs || is_other_phase {
            true => agreement * ODDS_IF_UNLIKE,
            false => agreement * ODDS_IF_ALIKE,
        }
    }
}
