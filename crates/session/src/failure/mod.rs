//! The failing run and its baseline: holding them, keeping them, and giving the engine their diagnosis.
//!
//! New logs are sorted into `bundles`, each of which is read as one file. `arrivals` decides what that file
//! is to be, or asks. `shown` is what the page is told.

mod arrivals;
mod bundles;
mod shown;

use std::rc::Rc;

use engine::Source;
use import::run::{Diagnosis, Run};
use model::{
    FailureView, FileRef, Fingerprint, Fullness, LogSource, Origin, Problem, Severity, counted,
};
use protocol::{Arrangement, Blob, Extent, LoadedLogs, LogArrival, Reply, Report, RunFile};

use super::{Host, Session, keeper::FileToKeep, records::FileRecord, report_of};

#[derive(Default)]
pub struct FailureSession {
    run: Option<ReadRun>,
    baseline: Option<ReadRun>,
    /// The files of the latest question, so that its answer needn't read them again.
    asked_about: Vec<ReadRun>,
    /// What the page's view says of the baseline, as in `FailureView`.
    named_baseline: Option<LogSource>,
    declines_baseline: bool,
}

#[derive(Clone)]
struct ReadRun {
    source: RunFile,
    blob: Blob,
    run: Rc<Run>,
}

impl ReadRun {
    fn name(&self) -> &str {
        &self.source.file.name
    }

    fn is(&self, other: &Self) -> bool {
        self.run.fingerprint == other.run.fingerprint
    }
}

impl FailureSession {
    pub fn follow_view(&mut self, view: &FailureView) {
        self.named_baseline.clone_from(&view.baseline);
        self.declines_baseline = view.declines_baseline;
    }

    fn in_use(&self) -> impl Iterator<Item = &ReadRun> {
        self.run.iter().chain(&self.baseline)
    }

    /// The baseline that a link names, and that this browser lacks.
    fn awaited_baseline(&self) -> Option<FileRef> {
        match (&self.named_baseline, &self.baseline) {
            (Some(LogSource::Kept(file)), None) => Some(file.clone()),
            _ => None,
        }
    }
}

impl<H: Host> Session<H> {
    fn run_and_baseline(&self) -> (Option<ReadRun>, Option<ReadRun>) {
        let failure = self.failure.borrow();
        (failure.run.clone(), failure.baseline.clone())
    }

    /// `held` are the blobs that the page still has, in case storage doesn't.
    pub(super) async fn arrange(
        self: &Rc<Self>,
        wanted: Arrangement,
        held: &[(Fingerprint, Blob)],
    ) -> Report {
        // A view may name files that this browser never had, which the page will say.
        let is_users = wanted.arrival != LogArrival::Reopened;
        let mut found = Vec::new();
        for source in wanted.run.iter().chain(&wanted.baseline) {
            let read = self.find_run(source, held).await;
            if read.is_none() && is_users {
                if !self.is_cancelled() {
                    let problem = Problem::error("It is no longer at hand. Add it again.");
                    self.notify(problem.about(&source.file.name));
                }
                return report_of(true);
            }
            found.push(read);
        }
        let baseline = wanted.baseline.and_then(|_| found.pop()?);
        let mut parts: Vec<_> = found.into_iter().flatten().collect();
        let run = match parts.len() {
            0 | 1 => parts.pop(),
            _ => match self.join_runs(&parts).await {
                None => return report_of(true),
                joined => joined,
            },
        };
        self.set_runs(run, baseline, wanted.arrival).await;
        Report::default()
    }

    async fn find_run(&self, source: &RunFile, held: &[(Fingerprint, Blob)]) -> Option<ReadRun> {
        let (wanted, source) = (source.fingerprint(), source.clone());
        let known = {
            let failure = self.failure.borrow();
            let mut all = failure.in_use().chain(&failure.asked_about);
            all.find(|read| read.run.fingerprint == wanted).cloned()
        };
        let read = match known {
            Some(read) => read,
            None => {
                let held = held.iter().find(|(file, _)| *file == wanted);
                let stored = self.keeper.blob(wanted).await;
                let blob = stored.or(held.map(|(_, blob)| blob.clone()))?;
                self.read_run(&source.file.name, blob).await?
            }
        };
        Some(ReadRun { source, ..read })
    }

    /// Opens a run from Recent, with the baseline that it last had.
    pub(super) async fn open_kept_run(self: &Rc<Self>, file: FileRef, record: &FileRecord) {
        let records = self.keeper.files().await.unwrap_or_default();
        let baseline = record.baseline.as_ref().and_then(|it| records.get(it));
        let wanted = Arrangement {
            run: vec![RunFile::kept(file)],
            baseline: baseline.and_then(FileRecord::file).map(RunFile::kept),
            arrival: LogArrival::Added,
        };
        self.arrange(wanted, &[]).await;
    }

    /// The one place where the run and the baseline change.
    async fn set_runs(
        self: &Rc<Self>,
        run: Option<ReadRun>,
        mut baseline: Option<ReadRun>,
        arrival: LogArrival,
    ) {
        baseline.take_if(|baseline| run.as_ref().is_some_and(|run| run.is(baseline)));
        let both: Vec<_> = run.iter().chain(&baseline).cloned().collect();
        let before = {
            let mut failure = self.failure.borrow_mut();
            failure.baseline = baseline.clone();
            failure.asked_about.clear();
            std::mem::replace(&mut failure.run, run.clone())
        };
        // What was said of a run that is replaced, such as that it has only annotations, no longer holds.
        let is_gone = |before: &ReadRun| both.iter().all(|it| it.name() != before.name());
        if let Some(before) = before
            .filter(is_gone)
            .filter(|_| arrival == LogArrival::Added)
        {
            self.reply(Reply::Outdated(before.name().into()));
        }
        if matches!(arrival, LogArrival::Added | LogArrival::Regrouped) {
            self.drop_copies_of(&both).await;
        }
        let earlier = baseline.as_ref().map(|baseline| &*baseline.run);
        let diagnosis = (run.as_ref()).map(|run| Rc::new(Diagnosis::of(&run.run, earlier)));
        let both_known = run.as_ref().zip(diagnosis.as_deref());
        let loaded = LoadedLogs {
            run: both_known.map(|(run, diagnosis)| shown::summary(run, diagnosis)),
            baseline: baseline.as_ref().map(|baseline| baseline.source.clone()),
            arrival,
        };
        let explained = diagnosis.filter(|diagnosis| !diagnosis.failures.is_empty());
        self.engine.borrow_mut().set_diagnosis(explained);
        self.reply(Reply::Log(Box::new(loaded)));
        self.hold_runs(&both);
        if matches!(arrival, LogArrival::Refetched | LogArrival::Reopened) {
            return;
        }
        self.keep_runs(&both).await;
        // A link doesn't take away the baseline that the reader has given the same run.
        if let Some(run) = run.filter(|_| baseline.is_some() || arrival != LogArrival::Linked) {
            let baseline = baseline.map(|baseline| baseline.run.fingerprint);
            // Should this fail, the notice about the files is enough.
            _ = (self.keeper.keep_baseline(run.run.fingerprint, baseline)).await;
        }
    }

    fn hold_runs(&self, runs: &[ReadRun]) {
        let held = |read: &ReadRun| (read.run.fingerprint, read.blob.clone());
        let (files, blobs): (_, Vec<_>) = runs.iter().map(held).unzip();
        self.host.reply(Reply::Hold(files), &blobs);
    }

    async fn keep_runs(&self, runs: &[ReadRun]) {
        let to_keep = |read: &ReadRun| FileToKeep {
            file: read.source.file.clone(),
            commits: 0,
            description: match read.run.jobs.len() {
                1 => String::new(),
                count => counted(count, "log"),
            },
            is_log: true,
            blob: read.blob.clone(),
            extent: Extent::Whole,
            fullness: Fullness {
                diffs: 0,
                origin: Origin::Original,
            },
            was_kept: false,
        };
        let files: Vec<_> = runs.iter().map(to_keep).collect();
        let now = self.host.seconds_since_1970();
        let written = self.keeper.keep_files(&files, now).await;
        let loss = "this log won't be kept. After a reload you will need it again.";
        self.announce(&written, loss);
        self.list_kept_files().await;
    }

    pub(super) fn is_copy_of_log(&self, list: Fingerprint) -> bool {
        let failure = self.failure.borrow();
        failure.in_use().any(|read| read.run.copies.include(list))
    }

    /// Where a log's own text has been read as a list, it would be blamed for itself, and go into links.
    /// Forgetting it can be undone, in case it really is a list.
    async fn drop_copies_of(self: &Rc<Self>, runs: &[ReadRun]) {
        let is_copy = |list| runs.iter().any(|read| read.run.copies.include(list));
        let loaded: Vec<_> = self.library().sources().iter().map(Source::file).collect();
        for copy in loaded.iter().filter(|file| is_copy(file.fingerprint)) {
            self.remove(copy);
            self.reply(Reply::Outdated(copy.name.clone()));
            let cause = "It is now the log, so it was taken out of the commits.";
            self.notify(Problem::new(Severity::Info, cause).about(&copy.name));
        }
        let records = self.keeper.files().await.unwrap_or_default().into_values();
        let lists = records.filter(|record| !record.is_log);
        let kept = lists.filter_map(|record| Fingerprint::parse(&record.fingerprint));
        for copy in kept.filter(|&list| is_copy(list)) {
            self.forget(copy).await;
        }
    }
}
