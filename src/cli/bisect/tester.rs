//! Tests one commit: runs the command on it as often as was asked, and reads the exit codes as
//! `git bisect run` does.

use std::{
    cmp::Ordering,
    io::{self, ErrorKind},
};

use model::Outcome;

use super::{Error, Options, Range, Signals, WorkTree, repository::short};
use crate::complain;

const SKIP: i32 = 125;
/// A shell gives these for a program that it can't run, and for one that it can't find.
const NOT_RUNNABLE: i32 = 126;
const NOT_FOUND: i32 = 127;
/// To see how a test is flaky, each end of the range gets up to this many times `--repeat` runs.
const ROUNDS_ON_ENDS: usize = 3;

/// How the runs on one commit went.
#[derive(Clone, Copy, Default)]
pub struct Runs {
    pub passed: usize,
    pub failed: usize,
    skipped: usize,
}

/// Which result a flaky test gives by chance.
#[derive(Clone, Copy)]
pub enum Flakiness {
    /// The good commit fails now and then, so one pass makes a commit good.
    FalseFailures,
    /// The bad commit passes now and then, so one failure makes a commit bad.
    FalsePasses,
    /// The ends showed neither, or both, so the majority decides.
    Unclear,
}

pub struct Tester<'a> {
    work_tree: &'a WorkTree<'a>,
    range: &'a Range,
    options: &'a Options,
    signals: &'a Signals,
    /// `None` until the runs on some commit disagree.
    pub flakiness: Option<Flakiness>,
    /// The command has been seen to start on the good commit.
    starts_on_good: bool,
    /// How often the command has been run, for any reason.
    pub run_count: usize,
}

impl<'a> Tester<'a> {
    pub fn new(
        work_tree: &'a WorkTree,
        range: &'a Range,
        options: &'a Options,
        signals: &'a Signals,
    ) -> Self {
        Self {
            work_tree,
            range,
            options,
            signals,
            flakiness: None,
            starts_on_good: false,
            run_count: 0,
        }
    }

    pub fn test(&mut self, id: &str) -> Result<(Outcome, Runs), Error> {
        let mut runs = Runs::default();
        self.add_runs(id, self.options.repeat.get(), &mut runs)?;
        if runs.skipped == 0 && runs.passed > 0 && runs.failed > 0 {
            match self.flakiness()? {
                Flakiness::FalseFailures => return Ok((Outcome::Good, runs)),
                Flakiness::FalsePasses => return Ok((Outcome::Bad, runs)),
                Flakiness::Unclear if runs.passed == runs.failed => {
                    self.add_runs(id, 1, &mut runs)?
                }
                Flakiness::Unclear => {}
            }
        }
        let outcome = match runs.passed.cmp(&runs.failed) {
            _ if runs.skipped > 0 => Outcome::Skipped,
            Ordering::Greater => Outcome::Good,
            _ => Outcome::Bad,
        };
        Ok((outcome, runs))
    }

    /// A commit that both passes and fails may be good or bad. The user has said which the ends of the
    /// range are, so a wrong result on one of them shows which result not to trust.
    fn flakiness(&mut self) -> Result<Flakiness, Error> {
        if let Some(known) = self.flakiness {
            return Ok(known);
        }
        complain(
            "The runs disagree. Testing both ends of the range, to see which result to trust.",
        );
        let (range, count) = (self.range, self.options.repeat.get());
        let (mut good, mut bad) = (Runs::default(), Runs::default());
        for _ in 0..ROUNDS_ON_ENDS {
            if good.failed + bad.passed == 0 {
                self.add_runs(&range.good, count, &mut good)?;
                self.add_runs(&range.bad, count, &mut bad)?;
            }
        }
        Ok(*self.flakiness.insert(match (good.failed, bad.passed) {
            (1.., 0) => Flakiness::FalseFailures,
            (0, 1..) => Flakiness::FalsePasses,
            _ => Flakiness::Unclear,
        }))
    }

    /// It stops at a run that skips the commit.
    fn add_runs(&mut self, id: &str, count: usize, runs: &mut Runs) -> Result<(), Error> {
        for _ in 0..count {
            match self.exit_code(id)? {
                0 => runs.passed += 1,
                SKIP => {
                    runs.skipped += 1;
                    break;
                }
                code => {
                    if matches!(code, NOT_RUNNABLE | NOT_FOUND) {
                        self.check_that_it_starts(id, code)?;
                    }
                    runs.failed += 1;
                }
            }
        }
        Ok(())
    }

    /// A commit may have broken the program under test, or the command may be mistyped. As in git, a
    /// run on the good commit tells which.
    fn check_that_it_starts(&mut self, id: &str, code: i32) -> Result<(), Error> {
        let good = &self.range.good;
        if self.starts_on_good {
            return Ok(());
        }
        if id != good {
            let good = short(good);
            complain(&format!(
                "Exit code {code} may mean that the command didn't start. Trying it on {good}."
            ));
        }
        if id == good || matches!(self.exit_code(good)?, NOT_RUNNABLE | NOT_FOUND) {
            return Err(Error::NeverRuns);
        }
        self.starts_on_good = true;
        Ok(())
    }

    /// Runs the command once, on a fresh checkout. The code is below 128.
    fn exit_code(&mut self, id: &str) -> Result<i32, Error> {
        self.signals.check()?;
        self.work_tree.check_out(id)?;
        self.signals.check()?;
        self.run_count += 1;
        let mut command = self.work_tree.command(&self.options.command);
        // Standard output is kept for the result.
        let child = match command.stdout(io::stderr()).spawn() {
            Ok(child) => child,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(NOT_FOUND),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => return Ok(NOT_RUNNABLE),
            Err(error) => return Err(Error::Command(error)),
        };
        let status = self.signals.wait_for(child)?;
        let code = status.code().filter(|code| (0..=NOT_FOUND).contains(code));
        code.ok_or(Error::Aborted(status))
    }
}
