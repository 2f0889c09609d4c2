//! Keeps what was found in the steps that failed, and lets go of the rest.

use super::{
    assembler::Assembler,
    candidates::{self, Candidate, Step},
    draft::Draft,
    drafts::MOST_FAILURES,
    found::Outcome,
    frame::Cleaned,
    held::{Held, Recognition},
};

/// An action fails with no exit code, by marking a message as an error. Output goes on for longer
/// than this after a mere annotation.
const MOST_LINES_AFTER_MARK: u32 = 30;
/// Once failed steps have given this many candidates, the failures of later ones are only counted.
const ENOUGH_CANDIDATES: usize = 300;
const MOST_SUSPECT_STEPS: usize = 4;

#[derive(Default)]
pub struct Steps {
    /// Reads the current step.
    pub assembler: Assembler,
    command: Option<Held>,
    /// The number of the step's last line.
    last_line: u32,
    /// The number and text of its last line that was marked as an error.
    last_marked: Option<(u32, String)>,
    /// Some line of any step was marked as an error.
    has_marks: bool,
    failed: Found,
    /// Steps that ended with no verdict. They count only if no step is known to have failed.
    with_errors: Vec<Step>,
    last_without_errors: Option<Step>,
    /// The first step in which a test failed though the exit code was 0. Buildbot can fail a step by its
    /// output, so it counts if no other step has errors.
    passed_with_failing_test: Option<Step>,
}

#[derive(Default)]
pub struct Found {
    pub candidates: Vec<Candidate>,
    /// How many failures there was no room for.
    pub left_out: usize,
    pub outcome: Outcome,
    /// The tests that were run again, in any step.
    pub retried: Vec<Draft>,
}

impl Found {
    fn add(&mut self, step: Step) {
        self.left_out += step.drafts.left_out();
        if self.candidates.len() >= ENOUGH_CANDIDATES {
            self.left_out += step.drafts.error_count();
        } else {
            let is_first = self.candidates.is_empty();
            self.candidates.extend(candidates::of(step, is_first));
        }
    }
}

impl Steps {
    pub fn push(&mut self, number: u32, line: Cleaned) {
        self.last_line = number;
        if line.is_marked {
            self.has_marks = true;
            self.last_marked = Some((number, line.text.into()));
        }
        self.assembler.push(number, line);
    }

    /// A line of the frame has come between two of the output.
    pub fn interrupt(&mut self) {
        self.assembler.interrupt();
    }

    pub fn start(&mut self, command: Option<(u32, &str)>) {
        self.end_without_verdict();
        self.command = command.map(|(number, text)| Held::new(number, text, Recognition::Unread));
    }

    pub fn pass(&mut self) {
        let step = self.take();
        if step.drafts.has_failing_test() {
            self.passed_with_failing_test.get_or_insert(step);
        }
    }

    pub fn fail(&mut self, number: u32, verdict: &str) {
        let mut step = self.take();
        // Some systems give a verdict twice.
        if step.command.is_some() || !step.is_silent() {
            step.verdict = Some(Held::new(number, verdict, Recognition::Unread));
            step.has_failed = true;
            self.failed.add(step);
        }
        self.note_failure(verdict);
    }

    /// The log has reached the end of its job, so the job has passed unless a step has failed.
    pub fn end_job(&mut self) {
        self.end_without_verdict();
        if self.failed.outcome == Outcome::Unsaid && !self.has_marks {
            self.failed.outcome = Outcome::Passed;
        }
    }

    fn note_failure(&mut self, verdict: &str) {
        if !matches!(self.failed.outcome, Outcome::Failed(_)) {
            self.failed.outcome = Outcome::Failed(verdict.into());
        }
    }

    pub fn fail_job(&mut self, number: u32, verdict: &str) {
        if self.failed.candidates.is_empty() {
            self.fail(number, verdict);
        }
    }

    pub fn finish(mut self) -> Found {
        self.end_without_verdict();
        if self.failed.candidates.is_empty() {
            let passed = self
                .passed_with_failing_test
                .filter(|_| self.with_errors.is_empty());
            for step in self
                .with_errors
                .into_iter()
                .chain(passed)
                .chain(self.last_without_errors)
            {
                self.failed.add(step);
            }
        }
        self.failed
    }

    fn end_without_verdict(&mut self) {
        let is_near_end = |marked: u32| self.last_line - marked <= MOST_LINES_AFTER_MARK;
        let marked = self.last_marked.take().filter(|it| is_near_end(it.0));
        let mut step = self.take();
        if marked.is_some() {
            step.has_failed = true;
            self.failed.add(step);
            self.note_failure(&marked.map(|(_, text)| text).unwrap_or_default());
        } else if step.drafts.error_count() > 0 {
            if self.with_errors.len() == MOST_SUSPECT_STEPS {
                self.with_errors.remove(0);
            }
            self.with_errors.push(step);
            self.last_without_errors = None;
        } else if !step.is_silent() {
            self.last_without_errors = Some(step);
        }
    }

    fn take(&mut self) -> Step {
        self.last_marked = None;
        let mut step = std::mem::take(&mut self.assembler).finish();
        self.failed.retried.append(&mut step.drafts.retried);
        self.failed.retried.truncate(MOST_FAILURES);
        Step {
            command: self.command.take(),
            last_line: self.last_line,
            ..step
        }
    }
}
