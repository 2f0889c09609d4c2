//! The jobs that the worker has been given, and what the page needs should the worker die.

use std::collections::{HashMap, VecDeque};

use model::{FileRef, Fingerprint, Problem, Severity};
use protocol::{Blob, Job, LinkFiles, Progress, Report, Request, Target};

use super::{Effect, State, Stop};

/// A worker that dies this often is being killed by the view that it is given back.
const MOST_RESTARTS: u32 = 3;

#[derive(Default)]
pub struct Work {
    /// Oldest first, which is the order in which they end.
    pending: VecDeque<Activity>,
    pub progress: Option<Progress>,
    /// Files to give the worker again, after Back or a crash, should storage not have them.
    pub(super) held: HashMap<Fingerprint, Blob>,
    /// The files as they were when nothing was last loading.
    settled_files: Vec<FileRef>,
    crashes: u32,
}

/// What a job is for, which decides what its report does.
#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    OpeningLink,
    ChangingFiles,
    /// A part of loading whose report says nothing new, or is about a link that has since been left.
    Tidying,
    Exporting,
    /// Storage doesn't have the reader's latest decision yet.
    Deciding,
    Other,
}

impl Activity {
    fn is_loading(self) -> bool {
        matches!(
            self,
            Self::OpeningLink | Self::ChangingFiles | Self::Tidying
        )
    }
}

impl Work {
    pub fn is_loading(&self) -> bool {
        self.pending.iter().any(|activity| activity.is_loading())
    }

    pub(super) fn is_deciding(&self) -> bool {
        self.pending.contains(&Activity::Deciding)
    }

    pub fn is_exporting(&self) -> bool {
        self.pending.contains(&Activity::Exporting)
    }
}

impl State {
    pub(super) fn submit(&mut self, job: Job, activity: Activity) {
        self.submit_with(job, Vec::new(), activity);
    }

    pub(super) fn submit_with(&mut self, job: Job, blobs: Vec<Blob>, activity: Activity) {
        if activity.is_loading() {
            self.overlays.edit_share(|share| share.data = None);
        }
        self.work.pending.push_back(activity);
        self.effects.push(Effect::Post(Request::Job(job), blobs));
    }

    pub(super) fn submit_open(&mut self, mut link: LinkFiles, activity: Activity) {
        let blobs;
        (link.held, blobs) = self
            .work
            .held
            .iter()
            .map(|(&file, blob)| (file, blob.clone()))
            .unzip();
        self.submit_with(Job::Open(link), blobs, activity);
    }

    pub(super) fn finish_job(&mut self, report: Report) {
        self.work.progress = None;
        let Some(activity) = self
            .work
            .pending
            .pop_front()
            .filter(|activity| activity.is_loading())
        else {
            return;
        };
        match activity {
            Activity::OpeningLink => self.take_link_report(report),
            Activity::ChangingFiles => self.take_files_report(report),
            _ => {}
        }
        self.settle();
    }

    /// Does what has waited for loading to be over, if it is.
    pub(super) fn settle(&mut self) {
        if !self.is_loading() {
            self.work.settled_files = self
                .summary
                .files
                .iter()
                .map(|file| file.file.clone())
                .collect();
            self.finish_opening();
            self.recall_decisions();
            self.fill_dialog();
        }
    }

    pub(super) fn cancel(&mut self) {
        self.post(Request::Cancel);
        self.stop_fetching();
        self.stop_opening(Stop::Cancelled);
    }

    /// For when the user has gone on to another link.
    pub(super) fn abandon_loading(&mut self) {
        if self.work.is_loading() {
            self.post(Request::Cancel);
        }
        self.stop_fetching();
        let loads = self
            .work
            .pending
            .iter_mut()
            .filter(|activity| activity.is_loading());
        loads.for_each(|activity| *activity = Activity::Tidying);
    }

    pub(super) fn recover(&mut self) {
        self.work.crashes += 1;
        self.work.progress = None;
        self.work.pending.clear();
        self.stop_fetching();
        if self.work.crashes > MOST_RESTARTS {
            let cause = "The part of the page that reads files keeps stopping, or can't be downloaded. \
                Check the connection, then reload the page.";
            return self.notify(Problem::error(cause).about("changeline"));
        }
        let cause = "The part of the page that reads files stopped, perhaps for lack of memory. It has been \
            restarted with the files that had finished loading.";
        self.notify(Problem::new(Severity::Warning, cause).about("changeline"));
        self.effects.push(Effect::RestartWorker);
        self.set_sent_marks(self.sent_marks.clone());
        self.show(Target::Same);
        let files = LinkFiles {
            files: self.work.settled_files.clone(),
            ..LinkFiles::default()
        };
        self.submit_open(files, Activity::Tidying);
        if self.failure.log.is_some() {
            self.follow_log();
        }
        self.stop_opening(Stop::Unreadable);
    }
}
