//! Says where in a run a failure shows, and what sets those jobs apart from the ones that it spares.

use std::collections::BTreeSet;

use super::{Job, platform::Platform, retries};
use crate::failure::Failure;

/// What the jobs with a failure have in common, and the others lack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Only {
    /// Such as "Windows" or "asan".
    pub name: String,
    /// What code for such jobs would mention, in lower case.
    pub words: Vec<String>,
}

#[derive(Default)]
pub struct Whereabouts {
    /// Such as "in all 6 jobs" or "only on Windows".
    pub phrase: Option<String>,
    pub only: Option<Only>,
    /// Some job that got as far doesn't have it.
    pub spares_a_job: bool,
}

/// `failing` has the indexes of the jobs with the failure, in order.
pub fn of(failure: &Failure, failing: &[usize], jobs: &[Job]) -> Whereabouts {
    // A report repeats what a console log says, so it is a job only if no console log has the failure.
    let is_in_reports = failing.iter().all(|&at| jobs[at].log.is_report);
    let peers = (jobs.iter().enumerate()).filter(|(_, job)| job.log.is_report == is_in_reports);
    let (with, without): (Vec<_>, Vec<_>) =
        peers.partition(|(at, _)| failing.binary_search(at).is_ok());
    let [mut with, mut without] =
        [with, without].map(|all| all.into_iter().map(|(_, job)| job).collect::<Vec<_>>());
    // The attempts at a job count as one.
    for attempt in jobs.iter().filter(|job| retries::is_attempt(job)) {
        let is_other_attempt = |job: &&Job| retries::are_attempts(job, attempt);
        let is_it = |job: &&Job| std::ptr::eq(*job, attempt);
        if with.iter().any(is_other_attempt) {
            with.retain(|job| !is_it(job));
            without.retain(|job| !is_it(job));
        } else if with.iter().any(is_it) {
            without.retain(|job| !is_other_attempt(job));
        } else if without.iter().any(is_other_attempt) {
            without.retain(|job| !is_it(job));
        }
    }
    // Maven writes a report for each class, and those are no jobs.
    let is_one_of_many_reports = is_in_reports && with.len() == 1 && with[0].platform.is_none();
    if with.len() + without.len() == 1 || is_one_of_many_reports {
        return Whereabouts::default();
    }
    // That the linter's job has passed says nothing of where a test fails.
    let matrix =
        matrix_of(with[0]).filter(|&name| with.iter().all(|job| matrix_of(job) == Some(name)));
    let is_in_matrix = |job: &&Job| matrix_of(job) == matrix;
    let mut noun = "jobs".to_owned();
    if let Some(name) = matrix
        && (with.len() > 1 || without.iter().any(is_in_matrix))
        && !without.iter().all(is_in_matrix)
    {
        without.retain(is_in_matrix);
        noun = format!("{name} jobs");
    }
    let total = with.len() + without.len();
    let spared: Vec<_> = without
        .into_iter()
        .filter(|job| job.would_show(failure))
        .collect();
    let platform = shared_platform(&with, &spared);
    let word = shared_word(&with, &spared);
    let phrase = match (&with[..], platform, &word) {
        ([_, _], ..) if total == 2 => format!("in both {noun}"),
        _ if with.len() == total => format!("in all {total} {noun}"),
        (_, Some(platform), _) => format!("only on {}", platform.name()),
        ([job], ..) if spared.is_empty() => format!("in {}", job.name),
        ([job], ..) => format!("only in {}", job.name),
        (_, _, Some(word)) => format!("only in the {} {noun} with {word}", with.len()),
        _ => format!("in {} of {total} {noun}", with.len()),
    };
    let of_platform = platform.map(|platform| Only {
        name: platform.name().into(),
        words: (platform.words_in_code().iter().map(|&word| word.into())).collect(),
    });
    let of_word = word.map(|name| Only {
        words: vec![name.clone()],
        name,
    });
    Whereabouts {
        phrase: Some(phrase),
        only: of_platform.or(of_word),
        spares_a_job: !spared.is_empty(),
    }
}

/// GitHub names the jobs of a matrix `test (a, b)`, and GitLab `test: [a, b]`.
fn matrix_of(job: &Job) -> Option<&str> {
    let (name, _) = job.name.split_once(['(', '['])?;
    Some(name.trim_end_matches([' ', ':'])).filter(|name| !name.is_empty())
}

fn shared_platform(with: &[&Job], spared: &[&Job]) -> Option<Platform> {
    let platform = with[0].platform.filter(|_| !spared.is_empty())?;
    let is_elsewhere = |job: &&Job| job.platform.is_some_and(|other| other != platform);
    let is_shared = with.iter().all(|job| job.platform == Some(platform));
    (is_shared && spared.iter().all(is_elsewhere)).then_some(platform)
}

/// The one word of the jobs' names, such as `asan` or `3.9`, that tells the two groups apart.
fn shared_word(with: &[&Job], spared: &[&Job]) -> Option<String> {
    let words = |job: &&Job| -> BTreeSet<String> {
        let name = job.name.to_lowercase();
        let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '.');
        words
            .filter(|word| word.len() > 1)
            .map(Into::into)
            .collect()
    };
    let mut shared = with.iter().map(words).reduce(|all, own| &all & &own)?;
    // Names that share no word, such as `build` and `lint`, are of different work and not of its variants.
    let is_variant = |job| !words(job).is_disjoint(&shared);
    spared.iter().any(is_variant).then_some(())?;
    for job in spared {
        shared = &shared - &words(job);
    }
    shared.pop_first().filter(|_| shared.is_empty())
}
