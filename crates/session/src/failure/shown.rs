//! What the page is sent of a run: its jobs and failures, the lines that the viewer asks for, and the report.

use std::ops::Range;

use import::run::{Diagnosis, Job, RunFailure};
use model::{LogLine, visible};
use protocol::{LogSummary, Reply, ShownFailure, ShownJob};

use super::ReadRun;
use crate::{Host, Session};

impl<H: Host> Session<H> {
    pub(crate) async fn copy_report(&self) {
        // This finishes the ranking in steps, which the report would otherwise do in one.
        self.show_all().await;
        let mut engine = self.engine.borrow_mut();
        let report = engine.report(None);
        let text = report.map(|report| report.markdown()).unwrap_or_default();
        self.reply(Reply::Copy {
            text,
            name: "Report".into(),
        });
    }

    pub(crate) fn send_log_lines(&self, index: u32, numbers: Range<u32>) {
        let failure = self.failure.borrow();
        let Some(job) = (failure.run.as_ref()).and_then(|it| it.run.jobs.get(index as usize))
        else {
            return;
        };
        let errors: Vec<_> = errors(job).filter(|line| numbers.contains(line)).collect();
        let line = |(number, text): (u32, String)| LogLine {
            number,
            text: visible(&text).into(),
            is_error: errors.contains(&number),
        };
        let lines = numbers.clone().zip(job.transcript.lines(numbers));
        self.reply(Reply::LogLines(index, lines.map(line).collect()));
    }
}

pub fn summary(read: &ReadRun, diagnosis: &Diagnosis) -> LogSummary {
    let in_focus = diagnosis.in_focus(None).into_iter();
    LogSummary {
        source: read.source.clone(),
        jobs: read.run.jobs.iter().map(shown_job).collect(),
        failures: diagnosis.failures.iter().map(shown_failure).collect(),
        in_focus: in_focus.map(|index| index as u32).collect(),
        left_out: diagnosis.left_out,
    }
}

/// The numbers of the lines that state an error.
fn errors(job: &Job) -> impl Iterator<Item = u32> {
    let lines = job.log.failures.iter().flat_map(|failure| &failure.lines);
    lines.filter(|line| line.is_error).map(|line| line.number)
}

fn shown_job(job: &Job) -> ShownJob {
    let line_count = job.transcript.line_count();
    ShownJob {
        name: visible(&job.name).into(),
        line_count,
        start: errors(job).next().unwrap_or(line_count),
    }
}

fn shown_failure(found: &RunFailure) -> ShownFailure {
    let line = |line: &LogLine| LogLine {
        text: visible(&line.text).into(),
        ..*line
    };
    ShownFailure {
        title: visible(&found.failure.title).into(),
        is_test: found.failure.tests.contains(&found.failure.title),
        is_guess: found.failure.is_guess(),
        key_line: found.failure.key_line().as_ref().map(line),
        lines: found.failure.excerpt.iter().map(line).collect(),
        job: found.job as u32,
        standing: found.standing,
        whereabouts: found.whereabouts.as_deref().map(|it| visible(it).into()),
    }
}
