//! The failing build's log: reading it, keeping it, and giving the engine the failures to explain.

use std::{ops::Range, rc::Rc};

use engine::Source;
use import::{
    Intake, ReadAs, Refusal,
    failure::Failure,
    run::{Diagnosis, Run},
};
use model::{FileRef, Fingerprint, Fullness, LogLine, Origin, Problem, Severity, visible};
use protocol::{Blob, Extent, Incoming, LogArrival, LogSummary, Reply, Report, ShownFailure};

use super::{Host, Session, keeper::FileToKeep, report_of};

#[derive(Default)]
pub struct FailureSession {
    file: Option<Run>,
}

impl<H: Host> Session<H> {
    pub(super) async fn add_log(
        self: &Rc<Self>,
        file: Incoming,
        mut blobs: Vec<Blob>,
        arrival: LogArrival,
    ) -> Report {
        report_of(match blobs.pop() {
            Some(blob) => !self.load_log(file, blob, arrival).await,
            None => true,
        })
    }

    /// Returns whether it could be read. If not, the log that was there stays.
    pub(super) async fn load_log(
        self: &Rc<Self>,
        incoming: Incoming,
        blob: Blob,
        arrival: LogArrival,
    ) -> bool {
        let Incoming { name, url } = incoming;
        let mut read = match self.read_log(&name, &blob).await {
            Ok(read) => read,
            Err(refusal) => {
                self.notify(Problem::from(refusal).about(name));
                return false;
            }
        };
        for problem in read.problems.drain(..) {
            self.notify(problem.about(&name));
        }
        let file = FileRef {
            name,
            fingerprint: read.fingerprint,
        };
        let diagnosis = Diagnosis::of(&read, None);
        let summary = LogSummary {
            file: file.clone(),
            url,
            line_count: read.jobs[0].transcript.line_count(),
            failures: (diagnosis.failures.iter().map(|it| shown(&it.failure))).collect(),
            left_out: diagnosis.left_out,
        };
        self.failure.borrow_mut().file = Some(read);
        if arrival == LogArrival::Added {
            self.drop_copies_of_log().await;
        }
        self.explain_failures();
        self.reply(Reply::Log(Some(Box::new(summary)), arrival));
        self.host.reply(
            Reply::Hold(vec![file.fingerprint]),
            std::slice::from_ref(&blob),
        );
        if arrival != LogArrival::Reopened {
            let kept = FileToKeep {
                file,
                commits: 0,
                description: String::new(),
                is_log: true,
                blob,
                extent: Extent::Whole,
                fullness: Fullness {
                    diffs: 0,
                    origin: Origin::Original,
                },
                was_kept: false,
            };
            let now = self.host.seconds_since_1970();
            let written = self.keeper.keep_files(&[kept], now).await;
            let loss = "this log won't be kept. After a reload you will need it again.";
            self.announce(&written, loss);
            self.list_kept_files().await;
        }
        true
    }

    pub(super) fn is_copy_of_log(&self, list: Fingerprint) -> bool {
        let log = &self.failure.borrow().file;
        log.as_ref().is_some_and(|log| log.copies.include(list))
    }

    /// Where the log's own text has been read as a list, it would be blamed for itself, and go into links.
    /// Forgetting it can be undone, in case it really is a list.
    async fn drop_copies_of_log(self: &Rc<Self>) {
        let loaded: Vec<_> = self.library().sources().iter().map(Source::file).collect();
        for copy in loaded
            .iter()
            .filter(|file| self.is_copy_of_log(file.fingerprint))
        {
            self.remove(copy);
            self.reply(Reply::Outdated(copy.name.clone()));
            let cause = "It is now the log, so it was taken out of the commits.";
            self.notify(Problem::new(Severity::Info, cause).about(&copy.name));
        }
        let records = self.keeper.files().await.unwrap_or_default().into_values();
        let lists = records.filter(|record| !record.is_log);
        let kept = lists.filter_map(|record| Fingerprint::parse(&record.fingerprint));
        for copy in kept.filter(|&list| self.is_copy_of_log(list)) {
            self.forget(copy).await;
        }
    }

    async fn read_log(&self, name: &str, blob: &Blob) -> Result<Run, Refusal> {
        let mut intake = Intake::new(self.host.size(blob), ReadAs::Log);
        let (slices, label) = (self.slices(blob).await, format!("Reading {name}"));
        self.read_slices(slices, &label, async |bytes, _| intake.push_log(bytes))
            .await?;
        intake.finish_log()
    }

    /// Opens the log that a view names. It comes from storage, or else from the blob that the page has held.
    pub(super) async fn open_log(self: &Rc<Self>, wanted: Option<FileRef>, held: Option<Blob>) {
        let loaded = self
            .failure
            .borrow()
            .file
            .as_ref()
            .map(|file| file.fingerprint);
        if loaded.is_some() && loaded == wanted.as_ref().map(|file| file.fingerprint) {
            return;
        }
        self.failure.borrow_mut().file = None;
        if let Some(file) = wanted
            && let Some(blob) = self.keeper.blob(file.fingerprint).await.or(held)
            && self
                .load_log(Incoming::named(&file.name), blob, LogArrival::Reopened)
                .await
        {
            return;
        }
        self.explain_failures();
        self.reply(Reply::Log(None, LogArrival::Reopened));
    }

    fn explain_failures(&self) {
        let run = &self.failure.borrow().file;
        let diagnosis = run.as_ref().map(|run| Diagnosis::of(run, None));
        let diagnosis = diagnosis.filter(|it| !it.failures.is_empty());
        self.engine
            .borrow_mut()
            .set_diagnosis(diagnosis.map(Rc::new));
    }

    /// The made-up example, with the log of its red build.
    pub(super) async fn add_example(self: &Rc<Self>) -> Report {
        let report = self
            .add_text("made-up example", include_str!("example.txt"))
            .await;
        let log = self.host.blob(include_bytes!("example.log"));
        self.load_log(Incoming::named("made-up log"), log, LogArrival::Added)
            .await;
        report
    }

    pub(super) async fn copy_report(&self) {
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

    pub(super) fn send_log_lines(&self, numbers: Range<u32>) {
        let Some(run) = &self.failure.borrow().file else {
            return;
        };
        let (log, transcript) = (&run.jobs[0].log, &run.jobs[0].transcript);
        let failing = log.failures.iter().flat_map(|failure| &failure.lines);
        let errors = failing.filter(|line| line.is_error && numbers.contains(&line.number));
        let errors: Vec<u32> = errors.map(|line| line.number).collect();
        let line = |(number, text): (u32, String)| LogLine {
            number,
            text: visible(&text).into(),
            is_error: errors.contains(&number),
        };
        let lines = numbers.clone().zip(transcript.lines(numbers));
        self.reply(Reply::LogLines(lines.map(line).collect()));
    }
}

fn shown(failure: &Failure) -> ShownFailure {
    let line = |line: &LogLine| LogLine {
        text: visible(&line.text).into(),
        ..*line
    };
    ShownFailure {
        title: visible(&failure.title).into(),
        is_guess: failure.is_guess(),
        lines: failure.excerpt.iter().map(line).collect(),
    }
}
