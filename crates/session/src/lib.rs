//! What the worker does with the page's requests: it drives the engine, runs loads and exports one
//! at a time, and keeps the user's work in storage. It reaches the browser only through `Host` and
//! `Storage`, so tests run it as it is.

mod cache;
mod example;
mod exports;
mod failure;
mod fetched_diffs;
mod files;
mod forgetting;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod host;
mod keeper;
mod keeping;
mod later_changes;
mod links;
mod loading;
mod records;
mod refused;
mod repository;
mod slices;
mod storage;
mod urls;
mod wanted;
mod warm_up;

use std::{
    cell::{Cell, RefCell, RefMut},
    collections::VecDeque,
    rc::Rc,
};

use engine::{Engine, Library, Step};
use futures::{FutureExt, channel::oneshot, future::LocalBoxFuture};
use model::{Date, Fingerprint, MarkEdit, Notice, Zone};
use protocol::{Blob, Job, Progress, Reply, Report, Request};

use failure::FailureSession;
use keeper::{Forgotten, Keeper};
use keeping::MarkSync;
use wanted::Wanted;

pub use host::Host;
pub use storage::{Key, Storage, StorageError, Table, Write};

/// How long a search runs before newer requests get their turn.
const STEP_MILLISECONDS: f64 = 4.0;
const INDEX_MILLISECONDS: f64 = 2.0;
const PROGRESS_MILLISECONDS: f64 = 100.0;

/// No borrow of a field is held across an `await`, since a request can come in at each one.
pub struct Session<H: Host> {
    host: H,
    keeper: Keeper<H::Storage>,
    engine: RefCell<Engine>,
    /// The first job is the one that is running.
    jobs: RefCell<VecDeque<Queued>>,
    is_showing: Cell<bool>,
    next_progress: Cell<f64>,
    /// Wakes a load that waits for the page to paint.
    painted: Cell<Option<oneshot::Sender<()>>>,
    awaited_response: RefCell<Option<urls::AwaitedResponse>>,
    /// Wakes a job that waits for the reader.
    awaited_answer: Cell<Option<oneshot::Sender<()>>>,
    /// The hashes of the open commits whose diffs the open repository could give.
    awaiting_diffs: RefCell<Vec<String>>,
    located_logs: Cell<Option<urls::LocatedLogs>>,
    wanted: RefCell<Wanted>,
    refused: RefCell<refused::RefusedFiles>,
    failure: RefCell<FailureSession>,
    mark_sync: RefCell<MarkSync>,
    /// The files whose forgetting can be undone, the latest last.
    forgotten: RefCell<Vec<Forgotten>>,
    /// The files that this tab last set out to cache.
    cached: RefCell<Vec<Fingerprint>>,
}

struct Queued {
    /// `None` once the job has been started.
    work: Option<(Job, Vec<Blob>)>,
    is_cancelled: bool,
}

impl<H: Host> Session<H> {
    pub fn new(host: H, storage: H::Storage) -> Rc<Self> {
        let mut engine = Engine::default();
        let next_year = host.seconds_since_1970() + 366 * Date::DAY;
        engine.set_zone(Zone::sampled(next_year, |seconds| {
            host.utc_offset_at(seconds)
        }));
        Rc::new(Self {
            host,
            keeper: Keeper(storage),
            engine: RefCell::new(engine),
            jobs: RefCell::default(),
            is_showing: Cell::default(),
            next_progress: Cell::default(),
            painted: Cell::default(),
            awaited_response: RefCell::default(),
            awaited_answer: Cell::default(),
            awaiting_diffs: RefCell::default(),
            located_logs: Cell::default(),
            wanted: RefCell::default(),
            refused: RefCell::default(),
            failure: RefCell::default(),
            mark_sync: RefCell::default(),
            forgotten: RefCell::default(),
            cached: RefCell::default(),
        })
    }

    pub fn take(self: &Rc<Self>, request: Request, blobs: Vec<Blob>) {
        let engine = || self.engine.borrow_mut();
        match request {
            Request::Job(job) => self.queue(job, blobs),
            Request::Cancel => {
                for job in self.jobs.borrow_mut().iter_mut() {
                    job.is_cancelled = true;
                }
                self.painted.take();
                self.awaited_response.take();
                self.awaited_answer.take();
            }
            Request::Got { url, head } => self.take_response(&url, head, blobs.into_iter().next()),
            Request::WarmUp => self.host.spawn(self.clone().warm_up()),
            Request::Painted => _ = self.painted.take(),
            Request::Show(showing) => {
                self.failure.borrow_mut().follow_view(&showing.view.failure);
                engine().show(*showing);
            }
            Request::LogLines(job, numbers) => self.send_log_lines(job, numbers),
            Request::Complete(completion) => {
                let suggestions = engine().suggest(&completion);
                self.reply(Reply::Suggestions(completion, suggestions));
            }
            Request::Mark(address, edit) => self.keep_marks(engine().edit_marks(&[address], edit)),
            Request::ReviewMatches(tick) => {
                let addresses = engine().matches_with_tick(!tick);
                self.keep_marks(engine().edit_marks(&addresses, MarkEdit::Review(tick)));
                self.reply(Reply::Reviewed(addresses, tick));
            }
            Request::Review(addresses, tick) => {
                self.keep_marks(engine().edit_marks(&addresses, MarkEdit::Review(tick)))
            }
            Request::SetSentMarks(marks) => self.library().marks.set_sent(marks),
            Request::KeepSentMarks => self.keep_marks(engine().keep_sent_marks()),
            Request::CopyMessage(address) => {
                if let Some(text) = engine().message(&address).map(Into::into) {
                    self.reply(Reply::Copy {
                        text,
                        name: "Message".into(),
                    });
                }
            }
        }
        self.show_soon();
    }

    fn queue(self: &Rc<Self>, job: Job, blobs: Vec<Blob>) {
        let mut jobs = self.jobs.borrow_mut();
        jobs.push_back(Queued {
            work: Some((job, blobs)),
            is_cancelled: false,
        });
        if jobs.len() == 1 {
            self.host.spawn(self.clone().run_jobs());
        }
    }

    async fn run_jobs(self: Rc<Self>) {
        let next = || self.jobs.borrow_mut().front_mut()?.work.take();
        while let Some((job, blobs)) = next() {
            let report = self.run(job, blobs).await;
            self.show_all().await;
            let missing = self.wanted.borrow().missing(self.library().sources());
            self.jobs.borrow_mut().pop_front();
            self.reply(Reply::Done(Box::new(Report { missing, ..report })));
        }
        self.host.spawn(self.clone().work_while_idle());
    }

    /// Makes the search index, and then the cache. A job or a search comes first, and this goes on after it.
    async fn work_while_idle(self: Rc<Self>) {
        loop {
            self.host.pause().await;
            if !self.jobs.borrow().is_empty() || self.is_showing.get() {
                return;
            }
            if self.library().index(self.timer(INDEX_MILLISECONDS)) {
                break;
            }
        }
        self.write_cache().await;
    }

    /// Each job is boxed, so that it stays a function of its own. A browser compiles a whole function before it runs
    /// any of it, and all the jobs in one would hold up the first by 20 ms.
    fn run<'a>(self: &'a Rc<Self>, job: Job, blobs: Vec<Blob>) -> LocalBoxFuture<'a, Report> {
        fn unreported<'a>(work: impl Future<Output = ()> + 'a) -> LocalBoxFuture<'a, Report> {
            Box::pin(work.map(|()| Report::default()))
        }
        let engine = || self.engine.borrow_mut();
        match job {
            Job::Load(files) => Box::pin(self.add_files(files.into_iter().zip(blobs).collect())),
            Job::Paste { text, html } => Box::pin(self.paste(text, html)),
            Job::LoadExample(example) => Box::pin(self.add_example(example)),
            Job::ReadAnyway(name) => Box::pin(self.read_anyway(name)),
            Job::ReadAsLog(name) => Box::pin(self.read_as_log(name)),
            Job::OpenKept(file) => Box::pin(self.open_kept(file)),
            Job::Open(link) => Box::pin(self.open_link(link, blobs)),
            Job::FetchDiffs(job) => Box::pin(self.fetch_diffs(job)),
            Job::LoadUrl(job) => Box::pin(self.load_url(job)),
            Job::OpenRepository(folder) => Box::pin(self.open_repository(folder, blobs)),
            Job::ListRanges(ranges) => Box::pin(self.list_ranges(ranges)),
            Job::ReadChanges(scope) => Box::pin(self.read_from_repository(scope)),
            Job::GoWithout => unreported(async { self.wanted.borrow_mut().files.clear() }),
            Job::LoadLogs(files, role) => {
                Box::pin(self.add_logs(files.into_iter().zip(blobs).collect(), role))
            }
            Job::Arrange(wanted, held) => {
                let held: Vec<_> = held.into_iter().zip(blobs).collect();
                Box::pin(async move { self.arrange(*wanted, &held).await })
            }
            Job::Remove(file) => unreported(async move { self.remove(&file) }),
            Job::KeepSettings(settings) => unreported(self.keep_settings(settings)),
            Job::KeepDecisions(decided) => unreported(self.keep_decisions(decided)),
            Job::Forget(file) => unreported(self.forget(file)),
            Job::Unforget => unreported(self.unforget()),
            Job::ForgetEverything => unreported(self.forget_everything()),
            Job::Share => {
                unreported(async move { self.reply(Reply::ShareData(engine().share_data())) })
            }
            Job::Preview => {
                unreported(async move { self.reply(Reply::Preview(engine().preview())) })
            }
            Job::Export(style, destination) => unreported(self.export(style, destination)),
            Job::Report => unreported(self.copy_report()),
            Job::Save { with_diffs } => unreported(self.save(with_diffs)),
        }
    }

    /// Jobs that read or write whole files check this between pieces. The other jobs are short, and always finish.
    fn is_cancelled(&self) -> bool {
        self.jobs
            .borrow()
            .front()
            .is_some_and(|job| job.is_cancelled)
    }

    /// Shows what has changed, after the requests that are already waiting.
    fn show_soon(self: &Rc<Self>) {
        if self.is_showing.replace(true) {
            return;
        }
        let session = self.clone();
        self.host.spawn(async move {
            session.host.pause().await;
            session.show_all().await;
            session.is_showing.set(false);
            session.work_while_idle().await;
        });
    }

    /// Returns once the page has been sent the result of its latest view.
    async fn show_all(&self) {
        loop {
            let step = self.engine.borrow_mut().step(self.timer(STEP_MILLISECONDS));
            match step {
                Step::Idle => return,
                Step::Working => self.host.pause().await,
                Step::FirstRows(window) => {
                    self.reply(Reply::FirstRows(window));
                    self.host.pause().await
                }
                Step::Done(summary, window) => {
                    self.awaiting_diffs.replace(window.awaiting_diffs());
                    self.reply(Reply::Shown(summary, window));
                    if !self.engine.borrow().is_ranking() {
                        return;
                    }
                }
            }
        }
    }

    /// Says whether less than this time has passed since now.
    fn timer(&self, milliseconds: f64) -> impl Fn() -> bool {
        let deadline = self.host.milliseconds() + milliseconds;
        move || self.host.milliseconds() < deadline
    }

    fn report_progress(&self, label: &str, percent: u8) {
        let now = self.host.milliseconds();
        if now >= self.next_progress.get() {
            self.next_progress.set(now + PROGRESS_MILLISECONDS);
            let label = label.into();
            self.reply(Reply::Progress(Progress { label, percent }));
        }
    }

    fn library(&self) -> RefMut<'_, Library> {
        RefMut::map(self.engine.borrow_mut(), |engine| &mut engine.library)
    }

    fn notify(&self, notice: Notice) {
        self.reply(Reply::Notice(notice));
    }

    fn reply(&self, reply: Reply) {
        self.host.reply(reply, &[]);
    }
}

/// The report of a job that has nothing to say but whether it failed.
fn report_of(failed: bool) -> Report {
    Report {
        failed,
        ..Report::default()
    }
}
