//! Makes examples from the cases: builds of several sizes, with their culprit and without one.

use analysis::suspects::{
    clues::Clues,
    examine::{Change, Examiner, Findings},
    kind::Kind,
    scale::{Scale, Values},
    signal::Detail,
    weights::USUAL_COUNT,
};
use foldhash::HashSet;

use super::cases::{Case, CaseCommit};

/// Each number of commits, and one in how many of the cases is tried at it.
const SIZES: [(usize, usize); 4] = [(USUAL_COUNT, 1), (10, 1), (200, 5), (1500, 9)];

#[derive(Clone, Copy, PartialEq)]
pub enum Truth {
    /// At this position.
    Culprit(usize),
    /// The failure is the project's own, but its culprit has been taken out.
    Absent,
    /// The failure is another project's.
    Unrelated,
}

pub struct Example<'a> {
    pub case: &'a Case,
    /// As in `SIZES`.
    pub size: usize,
    pub truth: Truth,
    pub kind: Kind,
    /// With diffs.
    findings: Vec<Findings>,
}

impl Example<'_> {
    /// The commits' values, supposing that each is known only in the detail that `detail_of` gives
    /// for its position.
    pub fn values(&self, detail_of: impl Fn(usize) -> Detail) -> Vec<Values> {
        let all = self.findings.iter().enumerate();
        let reduced: Vec<_> = all
            .map(|(position, findings)| findings.reduced_to(detail_of(position)))
            .collect();
        let scale = Scale::of(reduced.iter());
        reduced
            .iter()
            .map(|findings| scale.values(findings))
            .collect()
    }
}

pub fn examples(cases: &[Case]) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    for (size, stride) in SIZES {
        for (index, case) in cases.iter().enumerate().step_by(stride) {
            let commits = build(cases, index, size);
            let culprit = commits.iter().position(|commit| commit.id == case.culprit);
            let Some(culprit) = culprit.filter(|_| commits.len() == size) else {
                continue;
            };
            let example = |truth, of: &Case, findings| Example {
                case,
                size,
                truth,
                kind: Kind::of(&of.failures),
                findings,
            };
            let own = examine(case, &commits);
            let mut without = own.clone();
            without.remove(culprit);
            examples.extend([
                example(Truth::Culprit(culprit), case, own),
                example(Truth::Absent, case, without),
            ]);
            // A log from the same set is likelier to be in the same language, and so harder to tell apart.
            let is_unrelated =
                |other: &&Case| other.project != case.project && other.is_made() == case.is_made();
            let others: Vec<_> = cases.iter().filter(is_unrelated).collect();
            if let Some(other) = others.get(index * 37 % others.len().max(1)) {
                examples.push(example(Truth::Unrelated, other, examine(other, &commits)));
            }
        }
    }
    examples
}

/// A build, newest commit first. A small one is a stretch of the case's own. A large one is filled
/// up with the commits of the nearest cases from the same repository.
fn build(cases: &[Case], index: usize, size: usize) -> Vec<&CaseCommit> {
    let case = &cases[index];
    if size < case.commits.len() {
        let mut stretches = case.commits.chunks(size);
        let stretch =
            stretches.find(|commits| commits.iter().any(|commit| commit.id == case.culprit));
        return stretch.unwrap_or_default().iter().rev().collect();
    }
    let mut nearest: Vec<_> = (0..cases.len()).collect();
    nearest.retain(|&other| cases[other].repository == case.repository);
    nearest.sort_by_key(|other| other.abs_diff(index));
    let mut seen = HashSet::from_iter([&case.repair]);
    let commits = nearest
        .into_iter()
        .flat_map(|other| cases[other].commits.iter().rev());
    commits
        .filter(|commit| seen.insert(&commit.id))
        .take(size)
        .collect()
}

fn examine(failed: &Case, commits: &[&CaseCommit]) -> Vec<Findings> {
    let mut examiner = Examiner::new(Clues::of(&failed.failures));
    let findings = commits.iter().map(|commit| {
        examiner.examine(&Change {
            message: &commit.message,
            paths: Some(commit.paths.iter().map(String::as_str).collect()),
            diff: Some(commit.diff.as_str().into()),
        })
    });
    findings.collect()
}
