//! Decides which candidates are a log's failures, and which of them comes first.

use foldhash::HashSet;

use super::{
    candidates::Candidate, drafts::MOST_FAILURES, found::Log, scorer::Weights, steps::Found,
};

/// Where no reader is sure, a candidate whose score is this close to the best is a failure too.
const CLOSE: f32 = 1.0;
const MOST_RUNNERS_UP: usize = 2;

/// The best candidate comes first, and the others stay in the order of the log.
pub fn failures(
    Found {
        candidates,
        left_out,
    }: Found,
) -> Log {
    let weights = Weights::trained();
    let scores: Vec<f32> = candidates
        .iter()
        .map(|it| weights.score(&it.values))
        .collect();
    let mut ranked: Vec<_> = (0..candidates.len())
        .filter(|&at| candidates[at].may_lead)
        .collect();
    ranked.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let Some(&best) = ranked.first() else {
        return Log::default();
    };
    let is_close = |at: &usize| scores[best] - scores[*at] <= CLOSE;
    let has_sure = candidates.iter().any(|candidate| candidate.is_sure);
    let runners_up = if has_sure { 0 } else { MOST_RUNNERS_UP };
    let chosen: Vec<_> = ranked
        .into_iter()
        .take(1 + runners_up)
        .filter(is_close)
        .collect();

    let mut kept: Vec<(usize, Candidate)> = candidates.into_iter().enumerate().collect();
    kept.retain(|(at, candidate)| candidate.is_sure || chosen.contains(at));
    kept.sort_by_key(|(at, candidate)| (*at != best, candidate.draft.first_line()));
    let mut shown = HashSet::default();
    kept.retain(|(_, candidate)| {
        let numbers = || candidate.draft.lines.iter().map(|line| line.number);
        let is_new = candidate.is_sure || !numbers().any(|number| shown.contains(&number));
        shown.extend(numbers());
        is_new
    });
    let left_out = left_out + kept.len().saturating_sub(MOST_FAILURES);
    let kept = kept.into_iter().take(MOST_FAILURES);
    Log {
        failures: kept
            .map(|(_, it)| it.draft.into_failure(&it.excerpt))
            .collect(),
        left_out,
        line_count: 0,
    }
}
