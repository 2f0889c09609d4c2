//! Hands each of the worker's replies to the part that it is for, and starts the worker again if it dies.

use std::{mem, rc::Rc};

use model::{Problem, Severity, counted, visible};
use protocol::{Blob, LinkFiles, Reply, Report, Request, Target};

use crate::state::{Effect, FileAction, Marks, State, Stop, shared::Activity};

/// A worker that dies this often is being killed by the view that it is given back.
const MOST_RESTARTS: u32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum WorkerAction {
    Painted,
    /// Gives up whatever is being loaded or exported.
    Cancel,
    Died,
}

impl State {
    pub(in crate::state) fn act_on_worker(&mut self, action: WorkerAction) {
        let shared = &mut self.shared;
        match action {
            WorkerAction::Painted => {
                shared.post(Request::Painted);
                shared.skip_drawing();
            }
            WorkerAction::Cancel => {
                shared.post(Request::Cancel);
                shared.work.scans.clear();
                self.repository.note_needs(&self.list, shared);
                self.urls.stop_fetching(shared);
                self.opening.stop(Stop::Cancelled, shared);
            }
            WorkerAction::Died => self.recover(),
        }
    }

    pub(in crate::state) fn take_reply(&mut self, reply: Reply, mut blobs: Vec<Blob>) {
        let shared = &mut self.shared;
        match reply {
            Reply::Shown(None, window) | Reply::FirstRows(window) => {
                self.list.take_window(window, false)
            }
            Reply::Shown(Some(summary), window) => {
                let is_same_filter = summary.query == shared.summary.query;
                self.list.take_window(window, is_same_filter);
                let earlier = mem::replace(&mut shared.summary, summary.into());
                self.failure.follow_summary(&earlier, shared);
            }
            Reply::Done(report) => self.finish_job(*report),
            Reply::Progress(progress) => shared.work.set_progress(progress),
            Reply::AwaitingPaint => shared.effect(Effect::AwaitPaint),
            Reply::Outdated(name) => shared.notices.withdraw_about(&name),
            Reply::Get(url) => self.urls.get(url, shared),
            Reply::Notice(notice) => shared.notices.add(notice),
            Reply::Hold(files) => shared.held.extend(files.into_iter().zip(blobs)),
            Reply::Kept(files) => {
                shared.kept = Rc::new(files);
                self.failure.recall_decisions(shared);
            }
            Reply::Repository(open) => self.repository.set_open(open),
            Reply::MarkStored => shared.effect(Effect::PersistStorage),
            Reply::Reviewed(commits, ticked) => {
                Marks::offer_to_undo_review(commits, ticked, shared)
            }
            Reply::Forgot { name, marks } => {
                let mut text = format!("Forgot {}", visible(&name));
                text.extend((marks > 0).then(|| format!(" and {}", counted(marks, "mark"))));
                shared.say(text, Some(FileAction::Unforget.into()));
            }
            Reply::Suggestions(asked, found) => self.filter.suggest(asked, found, shared),
            Reply::Log(loaded) => self.failure.take_logs(*loaded, shared),
            Reply::Ask(question) => self.failure.take_question(*question),
            Reply::LogLines(job, lines) => self.failure.take_viewer_lines(job, lines),
            Reply::Preview(preview) => self.overlays.set_preview(preview),
            Reply::ShareData(data) => self.overlays.set_share_data(Some(data)),
            Reply::Copy { text, name } => shared.effect(Effect::Copy { text, name }),
            Reply::Download(name) => {
                if let Some(blob) = blobs.pop() {
                    shared.effect(Effect::Download(name, blob));
                }
            }
        }
    }

    fn finish_job(&mut self, report: Report) {
        match self.shared.work.finish_oldest() {
            Some(Activity::OpeningLink) => self.take_link_report(report),
            Some(Activity::ChangingFiles) => self.take_files_report(report),
            Some(Activity::Tidying) => {}
            Some(Activity::Reading) => return self.repository.finish_reading(report.is_unfinished),
            _ => return,
        }
        self.settle();
    }

    /// If loading is over, does what has waited for that.
    pub(super) fn settle(&mut self) {
        if !self.is_loading() {
            let files = self.summary.files.clone();
            self.shared.work.note_loaded(files);
            self.repository.finish_loading();
            self.finish_opening();
            self.failure.recall_decisions(&mut self.shared);
            // What a dialog shows is written once the changes that it depends on have been read.
            self.repository.follow_needs(&self.list, &mut self.shared);
            self.overlays.fill_dialog(&mut self.shared);
        }
    }

    fn recover(&mut self) {
        let shared = &mut self.shared;
        self.repository.set_open(None);
        self.urls.stop_fetching(shared);
        if shared.work.note_crash() > MOST_RESTARTS {
            let cause = "The part of the page that reads files keeps stopping, or can't be downloaded. \
                Check the connection, then reload the page.";
            return shared
                .notices
                .add(Problem::error(cause).about("changeline"));
        }
        let cause = "The part of the page that reads files stopped, perhaps for lack of memory. It has been \
            restarted with the files that had finished loading.";
        let notice = Problem::new(Severity::Warning, cause).about("changeline");
        shared.notices.add(notice);
        shared.effect(Effect::RestartWorker);
        self.marks.set_sent(self.marks.sent().clone(), shared);
        shared.show(Target::Same);
        let files = LinkFiles {
            files: shared.work.loaded(),
            ..LinkFiles::default()
        };
        self.open_files(files, Activity::Tidying);
        if self.failure.log().is_some() || self.failure.baseline().is_some() {
            self.failure.follow_log(&mut self.shared);
        }
        self.opening.stop(Stop::Unreadable, &mut self.shared);
    }
}
