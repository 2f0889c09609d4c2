//! The user's own files: adding, removing and forgetting them.

use std::{collections::HashSet, mem, rc::Rc};

use model::{FileRef, Fingerprint, Order};
use protocol::{ABOUT_STORAGE, Blob, Job, Report, Target};

use super::{Opening, State, work::Activity};

impl State {
    pub(super) fn add_files(&mut self, job: Job, blobs: Vec<Blob>) {
        // Files that a link asked for complete that link's step of the history.
        if !matches!(self.opening, Opening::Missing(_)) {
            self.step();
        }
        if self.is_empty() {
            self.notices = Rc::default();
            self.urls.refused.clear();
        }
        if let Job::Load(files) = &job {
            let names: HashSet<_> = files.iter().map(|file| file.name.as_str()).collect();
            self.drop_notices(|about| names.contains(about));
        }
        self.list.zoom = None;
        self.submit_with(job, blobs, Activity::ChangingFiles);
    }

    pub(super) fn open_kept(&mut self, file: FileRef) {
        let kept = self.kept.iter().find(|kept| kept.file == file);
        match kept.and_then(|kept| kept.ranking.clone()) {
            Some(fragment) => self.open_kept_ranking(&fragment),
            None => self.add_files(Job::OpenKept(file), Vec::new()),
        }
    }

    pub(super) fn read_anyway(&mut self, name: String) {
        // On the empty page, adding files clears the notices, but the others may be wanted too.
        let mut notices = self.notices.clone();
        Rc::make_mut(&mut notices).retain(|notice| notice.about != name);
        self.add_files(Job::ReadAnyway(name), Vec::new());
        self.notices = notices;
    }

    /// A saved file's view replaces this one, but for corrections to other places.
    pub(super) fn take_files_report(&mut self, report: Report) {
        self.urls.refused.extend(report.refused);
        let before = self.view.clone();
        let mut restored = Vec::new();
        if let Some(saved) = report.saved_view {
            restored.extend(saved.corrections.iter().map(|correction| correction.at));
            let mut earlier = mem::replace(&mut self.view, saved);
            earlier
                .corrections
                .retain(|correction| !restored.contains(&correction.at));
            let saved = mem::replace(&mut self.view.failure, earlier.failure);
            self.take_saved_failure(saved);
            self.view.corrections.splice(..0, earlier.corrections);
            if self.view.repository.is_empty() {
                self.view.repository = earlier.repository;
            }
            if self.view.link_patterns.is_empty() {
                self.view.link_patterns = earlier.link_patterns;
            }
            self.show_from_start();
        }
        self.add_corrections(report.kept_corrections);
        if self.view.repository.is_empty() {
            self.view.repository = report.kept_repository.unwrap_or_default();
        }
        if self.view.link_patterns.is_empty() {
            self.view.link_patterns = report.kept_link_patterns;
        }
        if !report.sent_marks.is_empty() {
            self.set_sent_marks([self.sent_marks.clone(), report.sent_marks].concat());
        }
        if self.view != before || !self.view.repository.is_empty() {
            self.keep_settings(restored, false, Activity::Tidying);
        }
        self.update_missing(report.missing);
    }

    /// The file's corrections leave the view with it. They stay in storage, for when it is next added.
    pub(super) fn remove_file(&mut self, file: FileRef) {
        self.step();
        self.drop_notices(|about| about == file.name);
        self.list.zoom = None;
        let mut others = self
            .summary
            .files
            .iter()
            .map(|other| &other.file)
            .filter(|other| **other != file)
            .peekable();
        if others.peek().is_none() && !matches!(self.opening, Opening::Missing(_)) {
            self.clear_view();
        } else if others.all(|other| other.fingerprint.head != file.fingerprint.head) {
            self.view
                .corrections
                .retain(|correction| correction.at.head != file.fingerprint.head);
            self.show(Target::Same);
        }
        self.submit(Job::Remove(file), Activity::ChangingFiles);
    }

    /// With no files the filter isn't shown, so nothing of the view may linger.
    pub(super) fn clear_view(&mut self) {
        let failure = mem::take(&mut self.view).failure;
        self.list.cursor = None;
        // The log is still shown, and waits for other changes.
        if self.failure.log.is_some() && failure.log.is_some() {
            (self.view.failure, self.view.order) = (failure, Order::Suspects);
        }
        self.set_sent_marks(Vec::new());
        self.show(Target::Top);
    }

    /// At the commit that the view names, or else at the top.
    pub(super) fn show_from_start(&mut self) {
        let named = self
            .view
            .commit
            .clone()
            .map(|commit| Target::Step(Some(commit), 0));
        self.show(named.unwrap_or(Target::Top));
    }

    pub(super) fn forget(&mut self, file: Fingerprint) {
        self.work.held.remove(&file);
        self.drop_notices(|about| about == ABOUT_STORAGE);
        self.submit(Job::Forget(file), Activity::Other);
    }

    pub(super) fn forget_everything(&mut self) {
        self.overlays.dialog = None;
        self.work.held.clear();
        self.drop_notices(|about| about == ABOUT_STORAGE);
        self.set_views(Rc::default());
        self.submit(Job::ForgetEverything, Activity::Other);
    }
}
