//! The jobs that the worker has been given and hasn't finished, and what is needed should it die.

use std::{collections::VecDeque, rc::Rc};

use model::FileRef;
use protocol::{FileSummary, Progress};

#[derive(Default)]
pub struct Work {
    /// Oldest first, which is the order in which they end.
    pending: VecDeque<Activity>,
    progress: Option<Progress>,
    /// The files as they were when loading last ended. A new worker is given these.
    loaded: Rc<Vec<FileSummary>>,
    crashes: u32,
    /// The numbers of the dropped folders that the page is still looking through.
    pub scans: Vec<u32>,
}

/// What a job is for, which decides what is done with its report.
#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    OpeningLink,
    ChangingFiles,
    /// A part of loading whose report says nothing new, or is about a link that has since been left.
    Tidying,
    /// Reading paths or diffs from the open repository.
    Reading,
    Exporting,
    /// Storing a rule-out, or a step of a bisection.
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

    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn is_scanning(&self) -> bool {
        !self.scans.is_empty()
    }

    pub fn is_reading(&self) -> bool {
        self.pending.contains(&Activity::Reading)
    }

    pub fn is_deciding(&self) -> bool {
        self.pending.contains(&Activity::Deciding)
    }

    pub fn is_exporting(&self) -> bool {
        self.pending.contains(&Activity::Exporting)
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.progress.as_ref()
    }

    pub fn set_progress(&mut self, progress: Progress) {
        self.progress = Some(progress);
    }

    pub(super) fn begin(&mut self, activity: Activity) {
        self.pending.push_back(activity);
    }

    pub fn finish_oldest(&mut self) -> Option<Activity> {
        self.progress = None;
        self.pending.pop_front()
    }

    pub fn loaded(&self) -> Vec<FileRef> {
        self.loaded.iter().map(|file| file.file.clone()).collect()
    }

    pub fn note_loaded(&mut self, files: Rc<Vec<FileSummary>>) {
        self.loaded = files;
    }

    /// Drops the dead worker's jobs, and returns how many workers have died.
    pub fn note_crash(&mut self) -> u32 {
        (self.pending, self.progress) = Default::default();
        self.crashes += 1;
        self.crashes
    }

    /// The loads that are under way will still end, but their reports will be ignored.
    pub fn disown_loads(&mut self) {
        let loads = self.pending.iter_mut().filter(|job| job.is_loading());
        loads.for_each(|job| *job = Activity::Tidying);
    }
}
