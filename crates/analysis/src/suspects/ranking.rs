//! A ranking, from the first commit examined to the chances and the verdict.

use foldhash::HashMap;
use import::{failure::Failure, run::RunFailure};
use model::{LIKELY, Reason, Verdict, command::LOG};

use super::{
    clues::Clues,
    examine::{Change, Examiner, Findings, is_test_code},
    reasons::reasons,
    scale::Scale,
    signal::{Detail, Signal},
    variant::{self, Variant},
    weights::Model,
};

/// Below this, no commit is worth trying first.
pub const WORTH_TRYING: f32 = 0.25;
/// From this chance on, diffs would seldom change the answer.
const SURE: f32 = 0.8;

/// A ranking under way. It takes one commit at a time, so its caller can pause between any two.
pub struct Inquiry {
    examiner: Examiner,
    /// `None` for a commit that is no candidate.
    findings: Vec<Option<Findings>>,
    variant: Option<Variant>,
    /// By position, the commits that touch the variant.
    for_variant: HashMap<usize, Reason>,
    logs: Logs,
}

/// The clues know a line by its number alone. So the lines of several jobs' logs are numbered on from
/// one log to the next, and this has each log's offset and job.
#[derive(Default)]
struct Logs(Vec<(u32, u32)>);

impl Logs {
    fn put_back(&self, reason: &mut Reason) {
        if let Some(number) = &mut reason.log_line
            && let Some((offset, job)) = self.0.iter().rfind(|(offset, _)| offset < number)
        {
            (*number, reason.job) = (*number - offset, *job);
        }
    }
}

impl Inquiry {
    pub fn new(failures: &[Failure]) -> Self {
        Self {
            examiner: Examiner::new(Clues::of(failures)),
            findings: Vec::new(),
            variant: None,
            for_variant: HashMap::default(),
            logs: Logs::default(),
        }
    }

    /// For failures that may be from several jobs' logs.
    pub fn of_run<'a>(found: impl Iterator<Item = &'a RunFailure> + Clone) -> Self {
        let (mut failures, mut logs, mut last) = (Vec::new(), Logs::default(), 0);
        for RunFailure { failure, job, .. } in found.clone() {
            if logs.0.last().is_none_or(|&(_, above)| above != *job as u32) {
                logs.0.push((last, *job as u32));
            }
            let (mut failure, offset) = (failure.clone(), logs.0[logs.0.len() - 1].0);
            let lines = failure.lines.iter_mut().map(|line| &mut line.number);
            for number in lines.chain(failure.places.iter_mut().map(|it| &mut it.log_line)) {
                *number = number.saturating_add(offset);
                last = last.max(*number);
            }
            failures.push(failure);
        }
        let shared =
            (found.map(|it| it.only.as_ref())).reduce(|all, own| all.filter(|_| all == own));
        Self {
            variant: shared.flatten().and_then(Variant::new),
            logs,
            ..Self::new(&failures)
        }
    }

    /// How many commits have been added, which is also the position of the next.
    pub fn count(&self) -> usize {
        self.findings.len()
    }

    /// Commits must be added newest first. One that is no candidate is still needed, since its diff
    /// shifts line numbers.
    pub fn add(&mut self, change: &Change, is_candidate: bool) {
        let findings = self.examiner.examine(change);
        if let Some(reason) = self.variant.as_ref().and_then(|it| it.reason(change)) {
            self.for_variant.insert(self.count(), reason);
        }
        self.findings.push(is_candidate.then_some(findings));
    }

    pub fn finish(self) -> Ranking {
        let candidates = self.findings.iter().flatten();
        let scale = Scale::of(candidates.clone());
        let values = candidates.map(|findings| (findings.detail, scale.values(findings)));
        let mut odds = Model::built_in()
            .odds(self.examiner.clues.kind, values)
            .into_iter();
        let of_commit = |findings: &Option<_>| findings.as_ref().and_then(|_| odds.next());
        let odds = self.findings.iter().map(of_commit);
        let mut odds: Vec<f64> = odds.map(Option::unwrap_or_default).collect();
        for &position in self.for_variant.keys() {
            odds[position] *= variant::ODDS;
        }
        Ranking {
            odds,
            for_variant: self.for_variant,
            logs: self.logs,
            scale,
            clues: self.examiner.clues,
            findings: self.findings,
        }
    }
}

/// Commits are known by their positions: the order in which they were added.
pub struct Ranking {
    clues: Clues,
    findings: Vec<Option<Findings>>,
    scale: Scale,
    odds: Vec<f64>,
    for_variant: HashMap<usize, Reason>,
    logs: Logs,
}

impl Ranking {
    /// Each commit's odds against "none of these".
    pub fn odds(&self) -> &[f64] {
        &self.odds
    }

    pub fn reasons(&self, position: usize) -> Vec<Reason> {
        let Some(findings) = &self.findings[position] else {
            return Vec::new();
        };
        let mut reasons = reasons(findings, &self.clues, &self.scale);
        reasons.iter_mut().for_each(|it| self.logs.put_back(it));
        // It goes after the weightiest of the others, which is as a rule more exact.
        let at = reasons.len().min(1);
        reasons.splice(at..at, self.for_variant.get(&position).cloned());
        reasons
    }

    /// `chances` are those that [`chances`] gave.
    pub fn verdict(&self, chances: &[f32]) -> Verdict {
        let mut verdict = verdict_on(chances);
        let left = self
            .findings
            .iter()
            .zip(chances)
            .filter(|(_, chance)| **chance > 0.0);
        let left = left.filter_map(|(findings, chance)| Some((findings.as_ref()?, *chance)));
        if !verdict.stands_out {
            verdict.why = Some(self.why_none(left.clone().map(|(findings, _)| findings)));
        }
        let best = left.max_by(|one, other| one.1.total_cmp(&other.1));
        let lacks_diff = |&(findings, chance): &(&Findings, f32)| {
            findings.detail < Detail::Diff && chance < SURE && !self.clues.is_empty()
        };
        let goes_by = |(findings, _): (&Findings, f32)| match findings.detail {
            Detail::Message => "messages alone".into(),
            _ => "messages and paths".into(),
        };
        verdict.goes_by = best.filter(lacks_diff).map(goes_by);
        verdict.advice = verdict.goes_by.as_ref().map(|known| {
            format!(
                "This goes by {known}. Diffs would make it surer: \
                 add the output of `{LOG} -p GOOD..BAD`."
            )
        });
        verdict
    }

    fn why_none<'a>(&self, left: impl Iterator<Item = &'a Findings> + Clone) -> String {
        let changes_file = |findings: &&Findings| {
            findings
                .hits
                .iter()
                .any(|hit| hit.signal == Signal::FileName)
        };
        let knows_paths = left
            .clone()
            .all(|findings| findings.detail >= Detail::Paths);
        // That nobody changed a failing test is usual, and no sign that the cause is elsewhere.
        let main_file = (self.clues.main_file())
            .map(|id| self.clues.files.get(id))
            .filter(|file| !is_test_code(&file.about.path, &self.clues))
            .map(|file| &file.text);
        let were_others = self
            .findings
            .iter()
            .flatten()
            .any(|findings| changes_file(&findings));
        const ELSEWHERE: &str =
            "The cause may be an earlier commit, a flaky test, or a change to the machine.";
        match (left.clone().filter(changes_file).count(), main_file) {
            _ if left.clone().next().is_none() => {
                format!("Every commit is ruled out or reverted. {ELSEWHERE}")
            }
            _ if self.clues.is_empty() => {
                "The log names no file, symbol or test to look for. It may be cut short, or be \
                 that of a step that passed."
                    .to_owned()
            }
            (0, Some(_)) if were_others => {
                format!("The commits that changed the failure's files are ruled out. {ELSEWHERE}")
            }
            (0, Some(name)) if knows_paths => {
                let name = name.replace('`', "'");
                format!("None changes `{name}` or another file that the failure names. {ELSEWHERE}")
            }
            (count @ 2.., _) => {
                format!("{count} commits change the failure's files, and little tells them apart.")
            }
            _ => {
                format!("None has much more in common with the failure than the rest. {ELSEWHERE}")
            }
        }
    }
}

/// Each commit's chance. Those that are ruled out have none, and leave their share to the others
/// and to "none of these".
pub fn chances(odds: &[f64], is_ruled_out: impl Fn(usize) -> bool) -> Vec<f32> {
    let left = |(position, &odds): (usize, &f64)| if is_ruled_out(position) { 0.0 } else { odds };
    let odds: Vec<_> = odds.iter().enumerate().map(left).collect();
    let total = 1.0 + odds.iter().sum::<f64>();
    odds.iter().map(|odds| (odds / total) as f32).collect()
}

/// What to do when several commits are left, and none is likelier than not.
pub fn advice_to_bisect(chances: &[f32]) -> Option<&'static str> {
    let left = chances.iter().filter(|chance| **chance > 0.0);
    (left.clone().count() > 1 && left.clone().all(|chance| *chance < LIKELY))
        .then_some("The evidence is weak, so use `bisect` to be sure.")
}

/// What can be said from the chances alone.
pub fn verdict_on(chances: &[f32]) -> Verdict {
    let best = chances.iter().copied().fold(0.0, f32::max);
    let headline = match best {
        LIKELY.. => "One commit stands out.",
        WORTH_TRYING.. => "There is a lead, but no clear culprit.",
        _ => "No commit stands out.",
    };
    let total: f64 = chances.iter().copied().map(f64::from).sum();
    Verdict {
        stands_out: best >= WORTH_TRYING,
        headline: headline.to_owned(),
        none_chance: (1.0 - total as f32).max(0.0),
        ..Verdict::default()
    }
}
