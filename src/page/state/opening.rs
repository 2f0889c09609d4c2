//! How far the link in the page's URL has got.

use std::{mem, rc::Rc};

use model::View;
use protocol::{ABOUT_LINK, Job, LinkFiles, Missing, Report, Target, UrlContent};

use super::{Access, Navigation, Remote, State, urls::take_on_host, work::Activity};

#[derive(Debug, Default, PartialEq)]
pub enum Opening {
    /// No link is being opened, so the URL follows the state.
    #[default]
    Idle,
    /// Its files are being read or fetched, or a host waits for approval.
    Loading(Loading),
    /// The user is being asked for files that it names, and that this browser lacks.
    Missing(Missing),
    /// It stays in the URL, to be tried again, until the user does something else.
    Stopped(Stop),
}

#[derive(Debug, Default, PartialEq)]
pub struct Loading {
    unapproved: Vec<Remote>,
    missing: Option<Missing>,
    failure: Option<Stop>,
    /// The user has come to this entry of the history before.
    is_revisit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Cancelled,
    Unreadable,
    /// The user is advised to download the file and drop it in, so the link's view waits for it.
    Unfetched,
}

impl Opening {
    pub fn unapproved(&self) -> &[Remote] {
        match self {
            Self::Loading(loading) => &loading.unapproved,
            _ => &[],
        }
    }
}

impl State {
    pub(super) fn navigate(&mut self, navigation: Navigation) {
        let is_same_visit = self.history.arrive(&navigation);
        self.urls.unapproved.clear();
        self.urls.refused.clear();
        (self.filter.is_typing, self.overlays.toast) = (false, None);
        self.close_dialog();
        self.notices = Rc::default();
        (self.filter.holds_facets, self.filter.range_end) = (false, None);
        let link = match navigation.link {
            Ok(link) => link,
            Err(problem) => {
                self.opening = Opening::Stopped(Stop::Unreadable);
                return self.notify(problem.about(ABOUT_LINK));
            }
        };
        let was_loading = self.is_loading();
        let was_settled = self.opening_is_over();
        self.abandon_loading();
        let before = mem::replace(&mut self.view, link.view);
        self.set_sent_marks(Vec::new());
        self.add_marks_of_link(link.marks);
        if is_same_visit && self.history.place.is_none() {
            self.history.place = self.reading();
        }
        match self.history.place.clone() {
            Some(place) => self.show(Target::Near(place)),
            None if before.query == self.view.query => self.show(Target::Same),
            None => {
                self.list.cursor = None;
                self.show(Target::Top);
            }
        }
        let files = LinkFiles {
            files: link.files,
            data: link.data,
            corrections: self.view.corrections.clone(),
            urls: navigation
                .remotes
                .iter()
                .map(|remote| remote.url.clone())
                .collect(),
            held: Vec::new(),
            is_first_visit: !navigation.is_revisit,
        };
        let names_nothing = files.files.is_empty() && files.data.is_none() && files.urls.is_empty();
        if !(names_nothing
            && self.is_empty()
            && was_settled
            && !matches!(self.opening, Opening::Missing(_)))
        {
            self.submit_open(files, Activity::OpeningLink);
        }
        if is_same_visit && was_settled {
            self.keep_changes_since(&before);
        }
        if was_loading || !self.has_log_of_view() {
            self.follow_log();
        }
        let remotes = self.still_to_load(navigation.remotes, navigation.log, navigation.is_revisit);
        self.start_loading(remotes, navigation.is_revisit);
        self.settle();
    }

    /// Whether the view and the files are those of the entry of the history that is being left.
    fn opening_is_over(&self) -> bool {
        matches!(self.opening, Opening::Idle | Opening::Missing(_)) && !self.is_loading()
    }

    /// A build brings its own log only into a view that has none, and not after Back or a reload,
    /// since the reader may have removed it.
    fn still_to_load(
        &self,
        mut files: Vec<Remote>,
        log: Option<Remote>,
        is_revisit: bool,
    ) -> Vec<Remote> {
        let loaded = &self.summary.files;
        files.retain(|remote| {
            loaded
                .iter()
                .all(|file| file.url.as_ref() != Some(&remote.url))
        });
        if is_revisit || self.view.failure.log.is_some() {
            files
                .iter_mut()
                .for_each(|remote| remote.wanted = UrlContent::Changes);
        }
        files.extend(log.filter(|_| !self.has_log_of_view()));
        files
    }

    /// The page's own site is asked at once, and any other only after a click.
    fn start_loading(&mut self, remotes: Vec<Remote>, is_revisit: bool) {
        let mut loading = Loading {
            is_revisit,
            ..Loading::default()
        };
        for remote in remotes {
            match remote.access {
                Access::Free => self.load_link_url(remote),
                Access::Host(_) => loading.unapproved.push(remote),
                Access::NotHttp => {
                    loading.failure = Some(Stop::Unreadable);
                    self.refuse_scheme(remote);
                }
            }
        }
        self.opening = Opening::Loading(loading);
    }

    pub(super) fn approve(&mut self, host: &str) {
        if let Opening::Loading(loading) = &mut self.opening {
            for remote in take_on_host(&mut loading.unapproved, host) {
                self.load_link_url(remote);
            }
        }
    }

    pub(super) fn take_link_report(&mut self, report: Report) {
        let Opening::Loading(loading) = &mut self.opening else {
            return;
        };
        loading.missing = report.missing;
        let stop = match report.refused {
            Some(_) => Stop::Unfetched,
            None => Stop::Unreadable,
        };
        loading.failure = loading.failure.or(report.failed.then_some(stop));
        if let Some(mut refused) = report.refused {
            // A link that has stopped has a "Try again" of its own.
            refused.retry.take_if(|_| report.failed);
            self.urls.refused.push(refused);
        }
        let (before, is_revisit) = (self.view.clone(), loading.is_revisit);
        if let Some(saved) = report.saved_view {
            self.view = mem::take(&mut self.view).over(saved);
        }
        self.add_marks_of_link(report.sent_marks);
        if self.view != before || !is_revisit && !self.view.repository.is_empty() {
            self.keep_settings(Vec::new(), false, Activity::Tidying);
        }
    }

    /// For when nothing is loading any more.
    pub(super) fn finish_opening(&mut self) {
        if let Opening::Loading(loading) = &mut self.opening {
            if !loading.unapproved.is_empty() {
                return;
            }
            if let Some(stop) = loading.failure {
                return self.stop_opening(stop);
            }
            self.opening = loading
                .missing
                .take()
                .map_or(Opening::Idle, Opening::Missing);
            self.return_to_place();
        }
        let is_given_up = matches!(
            self.opening,
            Opening::Stopped(Stop::Cancelled | Stop::Unreadable)
        );
        if is_given_up
            && self.is_empty()
            && (self.view != View::default() || !self.sent_marks.is_empty())
        {
            self.clear_view();
        }
    }

    /// After the user has added or removed files.
    pub(super) fn update_missing(&mut self, missing: Option<Missing>) {
        match &mut self.opening {
            Opening::Loading(loading) => loading.missing = missing,
            Opening::Missing(_) => {
                self.opening = missing.map_or(Opening::Idle, Opening::Missing);
                self.show_named_commit();
            }
            Opening::Idle | Opening::Stopped(_) => {}
        }
    }

    /// After Back or a reload, the reader's own place comes before the commit that the link names.
    fn return_to_place(&mut self) {
        match self.history.place.clone() {
            Some(place) if self.view.commit.as_ref() != Some(&place) => {
                self.show(Target::Near(place))
            }
            _ => self.show_named_commit(),
        }
    }

    fn show_named_commit(&mut self) {
        if self.view.commit.is_some() && !self.is_empty() {
            self.show_from_start();
        }
    }

    pub(super) fn go_without(&mut self) {
        match self.opening {
            Opening::Missing(_) if !self.is_empty() => {
                self.step();
                self.opening = Opening::Idle;
                self.submit(Job::GoWithout, Activity::Other);
            }
            Opening::Missing(_) => {
                self.opening = Opening::Stopped(Stop::Cancelled);
                self.submit(Job::GoWithout, Activity::Tidying);
            }
            _ => self.stop_opening(Stop::Cancelled),
        }
    }

    /// Does nothing unless a link is loading.
    pub(super) fn stop_opening(&mut self, stop: Stop) {
        if matches!(self.opening, Opening::Loading(_)) {
            self.opening = Opening::Stopped(stop);
            self.submit(Job::GoWithout, Activity::Tidying);
        }
    }
}
