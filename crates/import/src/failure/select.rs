//! Decides which candidates are a log's failures, and which of them comes first.

use foldhash::HashSet;

use super::{
    candidates::Candidate,
    draft::Strength,
    drafts::{MOST_FAILURES, is_same_test},
    excerpt::Row,
    found::{Failure, Log},
    scorer::Weights,
    steps::Found,
};

/// Where no reader is sure, a candidate whose score is this close to the best is a failure too.
const CLOSE: f32 = 1.0;
const MOST_RUNNERS_UP: usize = 2;
const MOST_SPARES: usize = 10;

/// The best candidate comes first, and the others stay in the order of the log.
pub fn failures(found: Found) -> Log {
    let chosen = choose(&found.candidates);
    let (mut kept, mut spares): (Vec<_>, Vec<_>) = (found.candidates.into_iter().enumerate())
        .partition(|(at, candidate)| candidate.is_sure || chosen.contains(at));
    kept.sort_by_key(|(at, it)| (Some(at) != chosen.first(), it.draft.first_line()));
    // With nothing else to show, a step offers what it has excused. A test that has passed since is flaky instead.
    kept.retain(|(_, Candidate { draft, .. })| {
        let is_retried = |test: &String| {
            found
                .retried
                .iter()
                .any(|it| it.test.as_ref() == Some(test))
        };
        draft.strength != Strength::Excused || !draft.tests().iter().any(is_retried)
    });
    let mut shown = HashSet::default();
    kept.retain(|(_, candidate)| {
        let numbers = || candidate.draft.lines.iter().map(|line| line.number);
        let is_new = candidate.is_sure || !numbers().any(|number| shown.contains(&number));
        shown.extend(numbers());
        is_new
    });
    let left_out = found.left_out + kept.len().saturating_sub(MOST_FAILURES);
    let has_errors = (kept.iter()).any(|(_, it)| it.draft.strength >= Strength::Step);
    let score = |candidate: &Candidate| Weights::trained().score(&candidate.values);
    spares.sort_by(|(_, one), (_, other)| score(other).total_cmp(&score(one)));
    let failure = |(_, it): (usize, Candidate)| it.draft.into_failure(&it.excerpt);
    let failures: Vec<_> = kept.into_iter().take(MOST_FAILURES).map(failure).collect();
    // A runner also says that it retries a test which then fails for good.
    let has_passed = |retried: &Failure| {
        let mut failed = failures.iter().flat_map(|failure| &failure.tests);
        !failed.any(|test| is_same_test(test, &retried.tests[0]))
    };
    let retried = found
        .retried
        .into_iter()
        .map(|it| it.into_failure(&[Row::Line(0)]));
    Log {
        flaky: retried.filter(has_passed).collect(),
        failures,
        spares: spares.into_iter().take(MOST_SPARES).map(failure).collect(),
        left_out,
        outcome: found.outcome,
        has_errors,
        ..Log::default()
    }
}

/// The indexes of the candidates that are failures by their scores, the best first.
fn choose(candidates: &[Candidate]) -> Vec<usize> {
    let score = |at: usize| Weights::trained().score(&candidates[at].values);
    let mut ranked: Vec<_> = (0..candidates.len())
        .filter(|&at| candidates[at].may_lead)
        .collect();
    ranked.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
    let sure = candidates.iter().filter(|candidate| candidate.is_sure);
    let mut explained: HashSet<_> = sure.map(|candidate| candidate.failed_step).collect();
    let runners_up = if explained.is_empty() {
        MOST_RUNNERS_UP
    } else {
        0
    };
    let is_chosen = |&(rank, &at): &(usize, &usize)| {
        // Each step that failed has a reason.
        let step = candidates[at].failed_step;
        let is_best_of_step = step.is_some() && explained.insert(step);
        is_best_of_step || rank <= runners_up && score(ranked[0]) - score(at) <= CLOSE
    };
    let chosen = ranked.iter().enumerate().filter(is_chosen);
    chosen.map(|(_, &at)| at).collect()
}
