//! The verdict on a run with no failure to blame a commit for, and the warning on one that is ranked all the same.

use import::run::Diagnosis;
use model::{Standing, Verdict};

/// For a run of which no failure is ranked.
pub fn verdict(diagnosis: &Diagnosis, chosen: Option<u32>) -> Verdict {
    let first = diagnosis.in_focus(chosen).into_iter().next();
    let (headline, why, advice) = match first.map(|at| diagnosis.failures[at].standing) {
        Some(Standing::Machine(trouble)) => (
            "This failure looks like the machine's, so no commit is blamed.",
            format!("It looks as if {}.", trouble.description()),
            "Run the job again.",
        ),
        Some(Standing::AlreadyFailing) => (
            "Nothing new fails.",
            "Whatever fails now failed in the baseline too, so no commit since then is blamed."
                .into(),
            "To find what broke it, compare with the last run that passed, and list the commits since that.",
        ),
        Some(Standing::Flaky) => (
            "Only flaky tests failed, so no commit is blamed.",
            "Each of them has also passed with this code.".into(),
            "If the job is still red, run it again.",
        ),
        _ => (
            "Nothing in this log says what failed.",
            "It holds only progress and passing tests, or is of a job that passed.".into(),
            "Give the log of the step that failed.",
        ),
    };
    Verdict {
        headline: headline.into(),
        why: Some(why),
        advice: Some(advice.into()),
        blames_nobody: true,
        none_chance: 1.0,
        ..Verdict::default()
    }
}

/// For a failure that is ranked only because the user has chosen it.
pub fn caveat(standing: Standing) -> Option<&'static str> {
    match standing {
        Standing::AlreadyFailing => Some(
            "The baseline had this failure too, so no commit that came after the baseline caused it.",
        ),
        Standing::Flaky => {
            Some("This test has passed on a retry, so it may have been flaky all along.")
        }
        _ => None,
    }
}
