//! Words the end of a bisection: the proof, or why there is none.

use analysis::bisect::{Progress, Standing};
use model::{Outcome, command, counted};

use super::{Error, Search, tester::Flakiness};

const MOST_LISTED: usize = 50;

pub struct Report {
    pub text: String,
    pub is_proof: bool,
}

pub fn of(Progress { standing, left }: &Progress, search: &Search) -> Result<Report, Error> {
    let range = search.range;
    let (headline, commits): (String, Vec<&str>) = match *standing {
        Standing::Proved(culprit) => return proof(culprit, search),
        Standing::AllGood => (
            "The bad commit passes. The culprit is not in this range, or the test is flaky.".into(),
            vec![&range.bad],
        ),
        Standing::ParentFails(parent) => (
            "A commit from before the range fails too. The culprit is not in this range, or the test is flaky.".into(),
            vec![range.id(parent.child), search.witness(parent)],
        ),
        Standing::Contradiction { good, bad } => (
            "A commit passes although its ancestor fails. The test is flaky, or a commit between them mended it.".into(),
            vec![range.id(good), range.id(bad)],
        ),
        Standing::ParentSkipped(parent) => (
            "The builds point to one commit, but its parent can't be tested.".into(),
            vec![range.id(parent.child), search.witness(parent)],
        ),
        Standing::ParentsUnknown(at) => (
            "The oldest commit of this shallow clone fails. Run git fetch --unshallow, and try again.".into(),
            vec![range.id(at)],
        ),
        Standing::Stuck => (
            format!("Skipped commits hide the culprit. {} could be it.", counted(left.len(), "commit")),
            left.iter().rev().map(|&at| range.id(at)).collect(),
        ),
        Standing::Try { .. } | Standing::TryParent(_) => unreachable!("the search has ended"),
    };
    let mut lines = vec![format!("Nothing is proved. {headline}")];
    for id in commits.iter().take(MOST_LISTED) {
        lines.push(evidence(id, search)?);
    }
    if commits.len() > MOST_LISTED {
        lines.push(format!("  and {} more", commits.len() - MOST_LISTED));
    }
    Ok(Report {
        text: lines.join("\n") + "\n",
        is_proof: false,
    })
}

fn proof(culprit: u32, search: &Search) -> Result<Report, Error> {
    let (range, id) = (search.range, search.range.id(culprit));
    let parent_count = range.parents(culprit).unwrap_or_default().len();
    let claim = match parent_count {
        0 => "This commit, which has no parent, fails, and the good commit passes",
        1 => "This commit fails, and its parent passes",
        _ => "This merge fails, and each of its parents passes",
    };
    let builds = counted(search.tester.run_count, "build");
    let mut lines = vec![
        format!("Proved in {builds}. {claim}:"),
        evidence(id, search)?,
    ];
    for witness in range.witnesses(culprit).unwrap_or_default() {
        lines.push(evidence(witness, search)?);
    }
    lines.extend(search.tester.flakiness.map(|flakiness| {
        let rule = match flakiness {
            Flakiness::FalseFailures => {
                "It can fail on the good commit, so one pass made a commit good."
            }
            Flakiness::FalsePasses => {
                "It can pass on the bad commit, so one failure made a commit bad."
            }
            Flakiness::Unclear => "Where runs disagreed, the majority decided.",
        };
        format!("The test is flaky. {rule}")
    }));
    lines
        .extend(command::revert(id, parent_count > 1).map(|it| format!("\nTo undo it:\n  {it}\n")));
    let subject = search.repository.subject(id)?;
    lines.push(format!("{id} is the first bad commit: {subject}\n"));
    Ok(Report {
        text: lines.join("\n"),
        is_proof: true,
    })
}

/// A line that says what was seen of a commit.
fn evidence(id: &str, search: &Search) -> Result<String, Error> {
    let seen = match search.tested.get(id) {
        None => "untested".into(),
        Some((Outcome::Skipped, _)) => "skipped".into(),
        Some((outcome, runs)) => {
            let (word, count) = match outcome {
                Outcome::Good => ("passed", runs.passed),
                _ => ("failed", runs.failed),
            };
            match runs.passed + runs.failed {
                1 => word.into(),
                all => format!("{word} {count} of {all}"),
            }
        }
    };
    Ok(format!("  {seen:7}  {}", search.repository.name(id)?))
}
