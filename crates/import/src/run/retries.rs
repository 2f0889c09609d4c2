//! Finds the retries that a script or a CI system has made, of which the test runner knows nothing.

use foldhash::HashSet;

use super::Job;
use crate::{
    failure::{Failure, Log, Transcript},
    pattern::Pattern,
};

/// A retry is looked for this many lines past the first failing test.
const MOST_LINES: u32 = 50_000;

/// Without such a line, a test that passes later in the log may have run on another interpreter or build.
static RETRY: Pattern = Pattern::new(
    r"(?i)\bretry(?:ing)?\b | \bre-?running\b | \battempt\s\#?\d | run-last-failure
      | --(?:lf|last-failed|only-?failures|rerun-failed)\b",
);
static PASSED: Pattern = Pattern::new(
    r"\sPASSED\b | ^\s*(?:PASSED\s | ---\sPASS: | \[\s+OK\s+\] | ok\s\d | \xE2\x9C[\x93\x94]) | \.\.\.\sok$",
);
static ATTEMPT: Pattern =
    Pattern::new(r"(?i)[\s(_-]*\b(?:attempt|retry|rerun)[\s_\#-]*\d+\)? | _attempt_?\d+");

/// The indexes of the failures whose tests pass further down, in a retry.
pub fn passed_later(log: &Log, transcript: &Transcript) -> HashSet<usize> {
    let ends = |failure: &Failure| failure.lines.iter().map(|line| line.number).max();
    let tests = (log.failures.iter().enumerate()).filter_map(|(at, failure)| {
        Some((
            at,
            failure.tests.iter().max_by_key(|it| it.len())?,
            ends(failure)?,
        ))
    });
    let tests: Vec<_> = tests.collect();
    let mut passed = HashSet::default();
    let Some(first) = tests.iter().map(|(.., end)| *end).min() else {
        return passed;
    };
    let (mut number, mut last_retry) = (first, 0);
    transcript.visit(first..first.saturating_add(MOST_LINES), |line| {
        if !PASSED.matches(line) {
            last_retry = if RETRY.matches(line) {
                number
            } else {
                last_retry
            };
        } else if last_retry > 0 {
            // It may have failed again since.
            let is_over = |name| {
                tests
                    .iter()
                    .all(|(_, other, end)| *other != name || *end < last_retry)
            };
            let named = tests
                .iter()
                .filter(|(_, name, _)| names(line, name) && is_over(*name));
            passed.extend(named.map(|(at, ..)| *at));
        }
        number = number.saturating_add(1);
    });
    passed
}

fn names(line: &str, test: &str) -> bool {
    let line = format!(" {line} ");
    line.contains(&format!(" {test} "))
}

/// Whether the two are attempts at one job, as `test` and `test (attempt 2)` are.
pub fn are_attempts(one: &Job, other: &Job) -> bool {
    let without_attempt = |name: &str| match ATTEMPT.find(name) {
        Some(found) => format!("{}{}", &name[..found.start], &name[found.end..]),
        None => name.to_owned(),
    };
    one.name != other.name && without_attempt(&one.name) == without_attempt(&other.name)
}

pub fn is_attempt(job: &Job) -> bool {
    ATTEMPT.matches(&job.name)
}
