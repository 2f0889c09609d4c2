//! The builds that a range spans, and the words that say why it starts and ends where it does.

use model::{Problem, Severity};

use super::{Build, Outcome, Request};

/// Why a build is taken for the last good one.
#[derive(Clone, PartialEq)]
pub enum Reason {
    Passed,
    /// It failed, but not in the jobs that fail now.
    JobsPassed,
    /// Its logs lack one of the failures.
    LackedFailure,
    /// It passed without running this job, and no earlier one was found that did run it.
    PassedWithout(String),
}

pub struct Span {
    /// What the service calls a build.
    pub noun: &'static str,
    /// The build that was asked for, and then earlier ones, newest first.
    pub builds: Vec<Build>,
    pub is_red: bool,
    /// An index into `builds`, as the next two are.
    pub first_bad: usize,
    pub good: Option<(usize, Reason)>,
    /// A build of the same commit that had only some of the failures.
    pub unsteady: Option<usize>,
    /// Each failed job has passed in another attempt.
    pub is_flaky: bool,
    /// A request is compared with its base, and not with its own earlier builds.
    pub request: Option<Request>,
}

impl Span {
    pub fn own(&self) -> &Build {
        &self.builds[0]
    }

    pub fn bad(&self) -> &Build {
        &self.builds[self.first_bad]
    }

    pub fn good(&self) -> Option<&Build> {
        self.good.as_ref().map(|(at, _)| &self.builds[*at])
    }

    /// The builds whose changes make up the range, newest first.
    pub fn suspect_builds(&self) -> &[Build] {
        let end = self.good.as_ref().map_or(self.builds.len(), |(at, _)| *at);
        &self.builds[self.first_bad..end]
    }

    pub fn has_same_commit(&self, earlier: usize, later: usize) -> bool {
        let commit = &self.builds[earlier].commit;
        let has_changes = self.builds[later..earlier].iter().any(|it| it.has_changes);
        commit.is_some() && *commit == self.builds[later].commit && !has_changes
    }

    /// Whether the very commit that failed has been good too.
    pub fn blames_nobody(&self) -> bool {
        let is_same = |(good, _): &(usize, _)| self.has_same_commit(*good, self.first_bad);
        self.is_flaky || self.good.as_ref().is_some_and(is_same)
    }

    fn name(&self, at: usize) -> String {
        format!("{} #{}", self.noun, self.builds[at].number)
    }

    /// Why the range may start too late.
    pub fn gap(&self) -> Option<String> {
        let noun = self.noun;
        match &self.good {
            _ if self.request.is_some() || self.is_flaky => None,
            Some((at, Reason::PassedWithout(job))) => Some(format!(
                "This list may be incomplete: it starts at {}, which passed but didn't run “{job}”.",
                self.name(*at)
            )),
            None if self.is_red => Some(format!(
                "This list may be incomplete: no earlier {noun} that passed was found, so its start is a guess."
            )),
            _ => None,
        }
    }

    /// Which builds the commits are from, and why.
    pub fn notes(&self, is_rewritten: bool) -> Vec<Problem> {
        let mut sentences = Vec::new();
        if self.own().outcome == Outcome::Passed && !self.is_red && self.good.is_some() {
            sentences.push(format!("This {} passed.", self.noun));
        }
        if let Some(request) = &self.request {
            let number = request.number.iter().map(|number| format!(" #{number}"));
            sentences.extend(request.base.as_ref().map(|base| {
                format!(
                    "These are the commits that {}{} adds to {}, as {} built them.",
                    request.noun,
                    number.collect::<String>(),
                    base.branch,
                    self.name(0)
                )
            }));
        } else if let Some((good, reason)) = self.good.as_ref().filter(|_| !is_rewritten) {
            let why = match reason {
                Reason::Passed | Reason::PassedWithout(_) => "the last that passed",
                Reason::JobsPassed => "where the jobs that now fail last passed",
                Reason::LackedFailure => {
                    "which failed too, but without a failure that is there now"
                }
            };
            let (good, bad) = (self.name(*good), self.name(self.first_bad));
            sentences.push(format!(
                "These are the commits after {good}, {why}, up to {bad}."
            ));
        }
        if self.first_bad > 0 {
            sentences.push(format!(
                "The logs show that {} already failed in this way, so later commits are left out.",
                self.name(self.first_bad)
            ));
        }
        sentences.extend(self.unsteady.map(|at| {
            format!(
                "Some failures weren't in {}, which built the same commit, so no commit is to blame for those.",
                self.name(at)
            )
        }));
        let note = (!sentences.is_empty()).then(|| sentences.join(" "));
        note.map(|note| Problem::new(Severity::Info, note))
            .into_iter()
            .collect()
    }

    pub fn why_no_commits(&self) -> Problem {
        const ADVICE: &str =
            "Look for a flaky test, or a change in the machine or the dependencies.";
        let cause = match &self.good {
            _ if self.is_flaky => format!(
                "No commit is to blame: what failed has passed in another attempt at {}. {ADVICE}",
                self.name(0)
            ),
            Some((good, reason)) if self.is_red => {
                let result = match reason {
                    Reason::Passed | Reason::PassedWithout(_) => "passed",
                    Reason::JobsPassed | Reason::LackedFailure => "didn't fail in this way",
                };
                format!(
                    "No commit is to blame: {} {result}, and {} has no commit that it lacked. {ADVICE}",
                    self.name(*good),
                    self.name(self.first_bad)
                )
            }
            _ => format!("There are no new commits in {}.", self.name(0)),
        };
        Problem::new(Severity::Info, cause)
    }
}
