//! Adding, removing and forgetting the user's own files.

use std::{collections::HashSet, mem};

use model::{FileRef, Fingerprint, LinkPattern, Order, Topic, View, WayOut};
use protocol::{Blob, Example, Incoming, Job, Report, Target, query};

use crate::state::{
    Action, Dialog, Effect, PreferenceAction, State, parts::settings, shared::Activity,
};

#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    Choose,
    ChooseFolder,
    /// A folder has been dropped or chosen. `Scanned` follows, with the same number and what is to be done.
    Scanning(u32),
    Scanned(u32, Vec<Action>),
    /// Runs a job that adds files or a log.
    Load(Job, Vec<Blob>),
    TryExample(Example),
    OpenKept(FileRef),
    Remove(FileRef),
    Forget(Fingerprint),
    Unforget,
    ForgetEverything,
}

impl FileAction {
    /// Takes each file's name and contents.
    pub fn add(files: Vec<(String, Blob)>) -> Self {
        let incoming = |(name, blob)| (Incoming { name, url: None }, blob);
        let (files, blobs) = files.into_iter().map(incoming).unzip();
        Self::Load(Job::Load(files), blobs)
    }

    pub fn load(job: Job) -> Self {
        Self::Load(job, Vec::new())
    }
}

impl State {
    pub(in crate::state) fn act_on_files(&mut self, action: FileAction) {
        let shared = &mut self.shared;
        match action {
            FileAction::Choose => shared.effect(Effect::ChooseFiles),
            FileAction::ChooseFolder => shared.effect(Effect::ChooseFolder),
            FileAction::Scanning(scan) => shared.work.scans.push(scan),
            FileAction::Scanned(scan, actions) => {
                // One that has been cancelled is no longer among them.
                if let Some(at) = shared.work.scans.iter().position(|&it| it == scan) {
                    shared.work.scans.remove(at);
                    actions.into_iter().for_each(|action| shared.then(action));
                }
            }
            FileAction::Load(job, blobs) => match (job, self.overlays.dialog()) {
                // Files that are dropped on the dialog that asks for logs are its answer.
                (Job::Load(files), Some(&Dialog::Failure(role))) => {
                    self.overlays.close(shared);
                    self.load(Job::LoadLogs(files, role), blobs)
                }
                (job, _) => self.load(job, blobs),
            },
            FileAction::TryExample(example) => self.try_example(example),
            FileAction::OpenKept(file) => {
                let kept = shared.kept.iter().find(|kept| kept.file == file);
                match kept.and_then(|kept| kept.ranking.clone()) {
                    Some(fragment) => self.failure.open_kept_ranking(&fragment, shared),
                    None => self.load(Job::OpenKept(file), Vec::new()),
                }
            }
            FileAction::Remove(file) => self.remove(file),
            FileAction::Forget(file) => {
                shared.held.remove(&file);
                shared.notices.withdraw_about(Topic::Storage);
                shared.submit(Job::Forget(file), Activity::Other);
            }
            FileAction::Unforget => shared.submit(Job::Unforget, Activity::Other),
            FileAction::ForgetEverything => {
                shared.held.clear();
                shared.notices.withdraw_about(Topic::Storage);
                shared.notices.hide_toast();
                shared.then(PreferenceAction::SetViews(Vec::new()));
                shared.submit(Job::ForgetEverything, Activity::Other);
            }
        }
    }

    /// Loads the example, and goes on to the answer to its job.
    fn try_example(&mut self, example: Example) {
        self.load(Job::LoadExample(example), Vec::new());
        let shared = &mut self.shared;
        match example {
            Example::Branches => {
                shared.view.query = query::lacked_by_others(Example::UPSTREAM);
                shared.show(Target::Top);
            }
            Example::ReleaseNotes => shared.then(Dialog::ReleaseNotes(None)),
            Example::Timeline | Example::RedBuild => {}
        }
    }

    fn load(&mut self, job: Job, blobs: Vec<Blob>) {
        let shared = &mut self.shared;
        // Files that a link asked for complete that link's step of the history.
        if self.opening.missing().is_none() {
            shared.step();
        }
        if shared.is_empty() {
            self.urls.clear_refusals();
        }
        match &job {
            // The other notices stay, since their files may be read anyway too.
            Job::ReadAnyway(name) | Job::ReadAsLog(name) => shared.notices.withdraw_about(name),
            // What was said of the files as they came still holds.
            Job::Arrange(..) => {}
            // A question stays, since the commits may be added before it is answered.
            _ if shared.is_empty() => shared
                .notices
                .withdraw(|it| it.problem.way_out != Some(WayOut::SayWhich)),
            Job::Load(files) | Job::LoadLogs(files, _) => {
                let names: HashSet<_> = files.iter().map(|file| &file.name).collect();
                shared
                    .notices
                    .withdraw(|it| names.iter().any(|&name| it.about == name.into()));
            }
            _ => {}
        }
        self.rows.reset_zoom();
        shared.submit_with(job, blobs, Activity::ChangingFiles);
    }

    /// A saved file's view replaces the current one, but for the settings that it says nothing of.
    pub(super) fn take_files_report(&mut self, report: Report) {
        self.urls.add_refusal(report.refused);
        let before = self.view.clone();
        let mut restored = Vec::new();
        if let Some(mut saved) = report.saved_view {
            restored.extend(saved.corrections.iter().map(|correction| correction.at));
            let mut earlier = before.clone();
            earlier.corrections.retain(|it| !restored.contains(&it.at));
            saved.corrections.splice(..0, earlier.corrections);
            fill_links(&mut saved, earlier.repository, earlier.link_patterns);
            let failure = mem::replace(&mut saved.failure, earlier.failure);
            self.shared.view = saved;
            self.failure.take_saved(failure, &mut self.shared);
            self.shared.show(start_of(&self.shared.view));
        }
        let (view, mut kept) = (&mut self.shared.view, report.kept_corrections);
        kept.retain(|new| view.corrections.iter().all(|old| old.at != new.at));
        view.corrections.extend(kept);
        let repository = report.kept_repository.unwrap_or_default();
        fill_links(view, repository, report.kept_link_patterns);
        self.marks.add_sent(report.sent_marks, &mut self.shared);
        if self.view != before || !self.view.repository.is_empty() {
            settings::store(restored, false, Activity::Tidying, &mut self.shared);
        }
        if self.opening.missing().is_some() {
            self.show_named_commit();
        }
        self.opening.set_missing(report.missing);
    }

    /// The file's corrections leave the view with it. They stay in storage, for when it is next added.
    fn remove(&mut self, file: FileRef) {
        self.shared.step();
        self.shared.notices.withdraw_about(&file.name);
        self.rows.reset_zoom();
        let (loaded, head) = (self.summary.files.clone(), file.fingerprint.head);
        let mut others = loaded.iter().filter(|other| other.file != file).peekable();
        if others.peek().is_none() && self.opening.missing().is_none() {
            self.clear_view();
        } else if others.all(|other| other.file.fingerprint.head != head) {
            self.shared.view.corrections.retain(|it| it.at.head != head);
            self.shared.show(Target::Same);
        }
        self.shared
            .submit(Job::Remove(file), Activity::ChangingFiles);
    }

    /// With no files the filter isn't shown, so nothing of the view may linger.
    pub(super) fn clear_view(&mut self) {
        let shared = &mut self.shared;
        let failure = mem::take(&mut shared.view).failure;
        // The log is still shown, and waits for other changes.
        if self.failure.log().is_some() && failure.log.is_some() {
            (shared.view.failure, shared.view.order) = (failure, Order::Suspects);
        }
        self.marks.set_sent(Vec::new(), shared);
        self.list.start_over(shared);
    }

    pub(super) fn show_named_commit(&mut self) {
        if self.view.commit.is_some() && !self.is_empty() {
            self.shared.show(start_of(&self.shared.view));
        }
    }
}

/// The commit that the view names, or else the top.
fn start_of(view: &View) -> Target {
    match &view.commit {
        Some(_) => Target::Step(view.commit.clone(), 0),
        None => Target::Top,
    }
}

/// Gives the view this repository if it has none, and likewise the patterns.
fn fill_links(view: &mut View, repository: String, patterns: Vec<LinkPattern>) {
    if view.repository.is_empty() {
        view.repository = repository;
    }
    if view.link_patterns.is_empty() {
        view.link_patterns = patterns;
    }
}
