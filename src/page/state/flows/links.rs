//! Opening the link in the page's URL, whether it was followed or reached by Back, Forward or a reload.

use std::mem;

use model::{Problem, Topic, View};
use protocol::{Job, LinkFiles, Report, Request, Target, UrlContent};

use crate::state::{
    Effect, Navigation, Opening, Remote, State, Stop,
    parts::settings,
    shared::{Activity, Gesture},
};

#[derive(Clone, Debug, PartialEq)]
pub enum LinkAction {
    Navigated(Box<Navigation>),
    ApproveHost(String),
    /// Stops waiting for the link's files or hosts.
    GoWithout,
    Retry,
    /// Puts the reader's place in the tab's history, for Back and a reload.
    NotePlace,
}

impl State {
    pub(in crate::state) fn act_on_link(&mut self, action: LinkAction) {
        let shared = &mut self.shared;
        match action {
            LinkAction::Navigated(navigation) => self.navigate(*navigation),
            LinkAction::ApproveHost(host) => {
                for remote in self.opening.approve(&host) {
                    self.urls.load(remote, true, shared);
                }
            }
            LinkAction::GoWithout => self.opening.go_without(shared),
            LinkAction::Retry => shared.effect(Effect::ReadLocation),
            LinkAction::NotePlace => {
                // While a link is loading, the place that the history holds has yet to be reached.
                if !self.opening.is_loading() {
                    shared.history.set_place(self.list.place());
                }
                shared.skip_drawing();
            }
        }
    }

    fn navigate(&mut self, navigation: Navigation) {
        let (shared, is_revisit) = (&mut self.shared, navigation.is_revisit);
        let arrival = shared.history.arrive(&navigation);
        let is_same_visit = arrival.is_same_visit;
        // The user had already closed the facets, so this press of Back has yet to undo anything.
        if !self.overlays.close_facets() && arrival.leaves_spare {
            shared.effect(Effect::GoBack);
        }
        shared.gesture = Gesture::None;
        shared.notices.clear();
        shared.notices.hide_toast();
        self.urls.clear();
        self.overlays.close(shared);
        let link = match navigation.link {
            Ok(link) => link,
            Err(error) => {
                self.opening = Opening::Stopped(Stop::Unreadable);
                return shared.notices.add(Problem::from(error).about(Topic::Link));
            }
        };

        let was_loading = shared.is_loading();
        // Otherwise the view and the files are not yet those of the entry that is being left.
        let was_settled = self.opening.is_over() && !was_loading;
        if was_loading {
            shared.post(Request::Cancel);
            shared.work.disown_loads();
        }
        self.urls.stop_fetching(shared);

        let before = mem::replace(&mut shared.view, link.view);
        self.failure.arrive(link.failure_lines, is_revisit, shared);
        self.marks.set_sent(Vec::new(), shared);
        self.marks.add_from_link(link.marks, shared);
        if is_same_visit && !arrival.crosses_move && shared.history.place().is_none() {
            shared.history.set_place(self.list.place());
        }
        match shared.history.place() {
            Some(place) => shared.show(Target::Near(place.clone())),
            None if before.query == shared.view.query && !arrival.crosses_move => {
                shared.show(Target::Same)
            }
            None => self.list.start_over(shared),
        }

        let files = LinkFiles {
            files: link.files,
            data: link.data,
            corrections: shared.view.corrections.clone(),
            urls: navigation.remotes.iter().map(|it| it.url.clone()).collect(),
            held: Vec::new(),
            is_first_visit: !is_revisit,
        };
        let names_nothing = files.files.is_empty() && files.data.is_none() && files.urls.is_empty();
        let has_nothing = shared.is_empty() && was_settled && self.opening.missing().is_none();
        if !(names_nothing && navigation.logs.is_empty() && has_nothing) {
            self.open_files(files, Activity::OpeningLink);
        }
        if is_same_visit && was_settled {
            settings::store_changes_since(&before, &mut self.shared);
        }
        let has_logs =
            self.failure.has_log_of_view(self) && self.failure.has_baseline_of_view(self);
        if was_loading || !has_logs {
            self.failure.follow_log(&mut self.shared);
        }
        let remotes = self.still_to_load(navigation.remotes, navigation.logs, is_revisit);
        for remote in self.opening.start(remotes, is_revisit) {
            self.urls.load(remote, true, &mut self.shared);
        }
        self.settle();
        self.failure.recall_decisions(&mut self.shared);
    }

    /// Has the worker replace its files with these.
    pub(super) fn open_files(&mut self, mut files: LinkFiles, activity: Activity) {
        let blobs;
        (files.held, blobs) = self.held.clone().into_iter().unzip();
        self.shared.submit_with(Job::Open(files), blobs, activity);
    }

    /// A build brings its own log only into a view that has none, and not after Back or a reload,
    /// since the reader may have removed it.
    fn still_to_load(
        &self,
        mut files: Vec<Remote>,
        mut logs: Vec<Remote>,
        is_revisit: bool,
    ) -> Vec<Remote> {
        let loaded = &self.summary.files;
        files.retain(|new| loaded.iter().all(|old| old.url.as_ref() != Some(&new.url)));
        if is_revisit || self.view.failure.log.is_some() {
            for remote in &mut files {
                remote.wanted = UrlContent::Changes;
            }
        }
        logs.retain(|remote| !self.failure.has_of_view(remote.role, self));
        files.extend(logs);
        files
    }

    pub(super) fn take_link_report(&mut self, mut report: Report) {
        if !self.opening.is_loading() {
            return;
        }
        self.opening.take_report(&report);
        if let Some(refused) = &mut report.refused {
            // A link that has stopped has a "Try again" of its own.
            refused.retry.take_if(|_| report.failed);
        }
        self.urls.add_refusal(report.refused);
        let (before, shared) = (self.view.clone(), &mut self.shared);
        if let Some(saved) = report.saved_view {
            shared.view = before.clone().over(saved);
        }
        self.marks.add_from_link(report.sent_marks, shared);
        let brings_repository = !self.opening.is_revisit() && !shared.view.repository.is_empty();
        if shared.view != before || brings_repository {
            settings::store(Vec::new(), false, Activity::Tidying, shared);
        }
    }

    /// Called when no job is loading any more.
    pub(super) fn finish_opening(&mut self) {
        let is_given_up = matches!(
            self.opening,
            Opening::Stopped(Stop::Cancelled | Stop::Unreadable)
        );
        if self.opening.finish(&mut self.shared) {
            // After Back or a reload, the reader's own place comes before the commit that the link names.
            match self.history.place().cloned() {
                Some(place) if self.view.commit.as_ref() != Some(&place) => {
                    self.shared.show(Target::Near(place))
                }
                _ => self.show_named_commit(),
            }
        }
        let has_leftovers = self.view != View::default() || !self.marks.sent().is_empty();
        if is_given_up && self.is_empty() && has_leftovers {
            self.clear_view();
        }
    }
}
