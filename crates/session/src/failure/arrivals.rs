//! Decides what new logs are: the run, more jobs of it, or its baseline. No log is dropped or replaced
//! unless the user has said so, and where the logs don't decide it the user is asked.

use std::{mem::take, rc::Rc};

use foldhash::HashSet;
use import::run::{Job, job_name};
use model::{Problem, Severity};
use protocol::{
    Blob, Incoming, LogArrival, Reply, Report, RunQuestion, RunRole, UrlContent, UrlJob,
};

use super::{
    ReadRun,
    bundles::{Kind, path_of, split_folder},
};
use crate::{Host, Session, loading::Batch, report_of};

/// More zips than this are a run's artifacts, one for each job, and too many to choose a baseline from.
const MOST_CHOICES: usize = 4;

struct Newcomer {
    read: ReadRun,
    /// It is a few plain logs, which are likelier to be more jobs than a run by themselves.
    is_loose: bool,
    /// The baseline that was fetched along with it.
    baseline: Option<ReadRun>,
}

impl Newcomer {
    fn new(read: ReadRun, is_loose: bool) -> Self {
        Self {
            read,
            is_loose,
            baseline: None,
        }
    }
}

impl<H: Host> Session<H> {
    /// Takes the logs that a batch has set aside, with the files that only their company shows to be logs.
    /// A job that passed may have printed a line or two, which read just as well as commits.
    pub(crate) async fn take_logs_of(self: &Rc<Self>, batch: &mut Batch) {
        let mut logs = take(&mut batch.logs);
        let has_logs = !logs.is_empty();
        let is_named_log = |name: &str| has_logs && name.ends_with(".log");
        for added in take(&mut batch.added) {
            match added
                .blob
                .clone()
                .filter(|_| is_named_log(&added.file.name))
            {
                Some(blob) if !self.is_plainly_a_list(&blob).await => {
                    self.remove(&added.file);
                    self.reply(Reply::Outdated(added.file.name.clone()));
                    logs.push((Incoming::named(&added.file.name), blob));
                }
                _ => batch.added.push(added),
            }
        }
        let folder = |file: &Incoming| split_folder(file).map(|(folder, _)| folder.to_owned());
        let folders: HashSet<_> = logs.iter().filter_map(|(file, _)| folder(file)).collect();
        for (file, blob) in take(&mut batch.undecided) {
            if is_named_log(&file.name) || folder(&file).is_some_and(|it| folders.contains(&it)) {
                logs.push((file, blob));
            } else {
                self.ask_list_or_log(&file.name, blob);
                batch.failed = true;
            }
        }
        batch.failed |= !self.take_logs(logs, RunRole::Unsaid).await;
    }

    /// Takes files that the user has given as logs. Among several, one that is plainly a list is still that.
    pub(crate) async fn add_logs(
        self: &Rc<Self>,
        files: Vec<(Incoming, Blob)>,
        role: RunRole,
    ) -> Report {
        let (mut lists, mut logs, is_alone) = (Vec::new(), Vec::new(), files.len() == 1);
        for (file, blob) in files {
            match !is_alone && self.is_plainly_a_list(&blob).await {
                true => lists.push((file, blob)),
                false => logs.push((file, blob)),
            }
        }
        let failed = !self.take_logs(logs, role).await;
        let mut report = match lists.is_empty() {
            true => report_of(false),
            false => self.add_files(lists).await,
        };
        report.failed |= failed;
        report
    }

    /// Takes logs that came together. Returns whether they could all be read.
    async fn take_logs(self: &Rc<Self>, logs: Vec<(Incoming, Blob)>, role: RunRole) -> bool {
        let (mut newcomers, mut has_read_all) = (Vec::<Newcomer>::new(), true);
        for bundle in self.sort_into_bundles(logs).await {
            let is_loose = bundle.kind == Kind::Loose;
            match self.read_bundle(bundle).await {
                Some(read) if newcomers.iter().any(|other| other.read.is(&read)) => {}
                Some(read) if role == RunRole::Unsaid && self.take_known(&read).await => {}
                Some(read) => newcomers.push(Newcomer::new(read, is_loose)),
                None => has_read_all = false,
            }
        }
        let whole_runs = newcomers.iter().filter(|it| !it.is_loose).count();
        let newcomer = match newcomers.len() {
            0 | 1 => newcomers.pop(),
            _ if (2..=MOST_CHOICES).contains(&whole_runs) && is_open_to_baseline(role) => {
                self.ask_which_is_baseline(newcomers).await;
                None
            }
            _ => {
                let parts: Vec<_> = newcomers.into_iter().map(|it| it.read).collect();
                let joined = self.join_runs(&parts).await;
                has_read_all &= joined.is_some();
                joined.map(|joined| Newcomer::new(joined, false))
            }
        };
        match newcomer {
            Some(newcomer) => self.place(newcomer, role).await && has_read_all,
            None => has_read_all,
        }
    }

    /// Takes what a URL has given: the logs of a run and of its baseline, each with the path that names its
    /// job. There must be one of the run's at least. Returns whether the run could be read.
    pub(crate) async fn take_fetched_run(
        self: &Rc<Self>,
        job: &UrlJob,
        name: &str,
        run: Vec<(String, Blob)>,
        baseline: Vec<(String, Blob)>,
    ) -> bool {
        let Incoming { name, url } = Incoming::fetched(name.into(), &job.url);
        let Some(mut read) = self.read_together(&name, run).await else {
            return false;
        };
        let baseline = match job.role {
            RunRole::Baseline => None,
            _ => {
                self.read_together(&format!("before {name}"), baseline)
                    .await
            }
        };
        read.source.url = url;
        read.source.own_baseline = baseline.as_ref().map(|it| it.source.file.clone());
        self.hold_runs(baseline.as_slice());

        let is_in_link = job.is_for_link && job.wanted == UrlContent::Log;
        let arrival = match self.wanted.borrow().is_first_visit {
            true => LogArrival::Linked,
            false => LogArrival::Refetched,
        };
        // The user may have added logs while the link's host was waiting for approval.
        match (self.run_and_baseline(), job.role) {
            ((run, None), RunRole::Baseline) if is_in_link => {
                self.set_runs(run, Some(read), arrival).await
            }
            ((None, loaded), RunRole::Unsaid) if is_in_link => {
                let takes_own = {
                    let failure = self.failure.borrow();
                    failure.named_baseline.is_none() && !failure.declines_baseline
                };
                let baseline = loaded.or(baseline.filter(|_| takes_own));
                self.set_runs(Some(read), baseline, arrival).await
            }
            (_, role) => {
                let role = if is_in_link { RunRole::Unsaid } else { role };
                if role == RunRole::Unsaid && baseline.is_none() && self.take_known(&read).await {
                    return true;
                }
                let is_loose = baseline.is_none() && read.run.jobs[0].name.is_empty();
                let newcomer = Newcomer {
                    read,
                    is_loose,
                    baseline,
                };
                return self.place(newcomer, role).await;
            }
        }
        true
    }

    /// Takes a log that never joins the run that is loaded.
    pub(crate) async fn add_lone_log(self: &Rc<Self>, name: &str, bytes: &[u8]) {
        if let Some(read) = self.read_run(name, self.host.blob(bytes)).await
            && !self.take_known(&read).await
        {
            let newcomer = Newcomer::new(read, false);
            self.place(newcomer, RunRole::Unsaid).await;
        }
    }

    /// Deals with a file that is loaded already, or that a link is waiting for. Returns whether it was one.
    async fn take_known(self: &Rc<Self>, new: &ReadRun) -> bool {
        let (run, baseline) = self.run_and_baseline();
        let awaited = self.failure.borrow().awaited_baseline();
        if awaited.is_some_and(|file| file.fingerprint == new.run.fingerprint) {
            let arrival = LogArrival::Linked;
            self.set_runs(run, Some(new.clone()), arrival).await;
            return true;
        }
        let Some(holder) = run.iter().chain(&baseline).find(|it| includes(it, new)) else {
            return false;
        };
        let is_same_name = holder.name() == new.name() || shares_a_name(holder, new);
        if !is_same_name {
            let cause = format!("It is loaded already, in {}.", holder.name());
            self.notify(Problem::new(Severity::Info, cause).about(new.name()));
        }
        // It may have been forgotten since it was loaded.
        self.hold_runs(std::slice::from_ref(holder));
        self.keep_runs(std::slice::from_ref(holder)).await;
        true
    }

    async fn place(self: &Rc<Self>, newcomer: Newcomer, role: RunRole) -> bool {
        let Newcomer {
            read: new,
            is_loose,
            baseline: own_baseline,
        } = newcomer;
        let (run, baseline) = self.run_and_baseline();
        let (run, baseline, arrival) = match (run, role) {
            (Some(run), RunRole::Baseline) if run.is(&new) => {
                let problem = Problem::error("This is the run itself. Give an earlier one.");
                self.notify(problem.about(new.name()));
                return false;
            }
            (run, RunRole::Baseline) => (run, Some(new), LogArrival::Added),
            (Some(_), RunRole::Replacement) => {
                (Some(new), own_baseline.or(baseline), LogArrival::Added)
            }
            (None, _) => (Some(new), baseline.or(own_baseline), LogArrival::Added),
            (Some(run), _) if includes(&new, &run) => {
                (Some(new), baseline.or(own_baseline), LogArrival::Regrouped)
            }
            (Some(run), RunRole::Part) if includes(&run, &new) => return true,
            (Some(run), _) if role == RunRole::Part || is_loose && !shares_a_name(&run, &new) => {
                let baseline = baseline.or(own_baseline);
                return self.join(run, new, baseline, role == RunRole::Unsaid).await;
            }
            (Some(_), _) => {
                let question = RunQuestion::Another(new.source.clone());
                let files = [new].into_iter().chain(own_baseline).collect();
                self.keep_and_ask(question, files).await;
                return true;
            }
        };
        self.set_runs(run, baseline, arrival).await;
        true
    }

    async fn join(
        self: &Rc<Self>,
        earlier: ReadRun,
        added: ReadRun,
        baseline: Option<ReadRun>,
        is_guess: bool,
    ) -> bool {
        let parts = [earlier, added];
        let Some(joined) = self.join_runs(&parts).await else {
            return false;
        };
        let question = RunQuestion::Joined {
            earlier: parts[0].source.clone(),
            added: parts[1].source.clone(),
            together: joined.run.fingerprint,
        };
        self.set_runs(Some(joined), baseline, LogArrival::Regrouped)
            .await;
        if is_guess {
            self.ask(question, parts.into());
        }
        true
    }

    async fn ask_which_is_baseline(&self, newcomers: Vec<Newcomer>) {
        let sources = |is_loose| {
            let fitting = newcomers.iter().filter(move |it| it.is_loose == is_loose);
            fitting.map(|it| it.read.source.clone())
        };
        let question = RunQuestion::WhichBaseline {
            runs: sources(false).collect(),
            loose: sources(true).next(),
        };
        let files = newcomers.into_iter().map(|it| it.read).collect();
        self.keep_and_ask(question, files).await;
    }

    /// The files are in Recent even if the question is never answered.
    async fn keep_and_ask(&self, question: RunQuestion, files: Vec<ReadRun>) {
        self.keep_runs(&files).await;
        self.ask(question, files);
    }

    fn ask(&self, question: RunQuestion, files: Vec<ReadRun>) {
        self.hold_runs(&files);
        self.failure.borrow_mut().asked_about = files;
        self.reply(Reply::Ask(Box::new(question)));
    }
}

/// Whether a baseline may be among logs that have this role.
fn is_open_to_baseline(role: RunRole) -> bool {
    matches!(role, RunRole::Unsaid | RunRole::Replacement)
}

/// Whether each log of `part` is in `whole`, line for line.
fn includes(whole: &ReadRun, part: &ReadRun) -> bool {
    let is_there = |job: &Job| (whole.run.jobs.iter()).any(|it| it.transcript == job.transcript);
    part.run.jobs.iter().all(is_there)
}

fn shares_a_name(one: &ReadRun, other: &ReadRun) -> bool {
    let taken = job_names(one);
    job_names(other).iter().any(|name| taken.contains(name))
}

/// The names that its jobs would have among others.
fn job_names(read: &ReadRun) -> Vec<String> {
    let name = |job: &Job| match job.name.is_empty() {
        true => job_name(&path_of(read)).to_owned(),
        false => job.name.clone(),
    };
    read.run.jobs.iter().map(name).collect()
}
