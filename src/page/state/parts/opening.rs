//! How far the link in the page's URL has got.

use model::Topic;
use protocol::{Job, Missing, Report};

use crate::state::{Access, Remote, Shared, remote::take_on_host, shared::Activity};

#[derive(Debug, Default, PartialEq)]
pub enum Opening {
    /// No link is being opened, so the URL follows the state.
    #[default]
    Idle,
    /// The link's files are being read or fetched, or a host waits for approval.
    Loading(Loading),
    /// The user is being asked for files that the link names, and that this browser lacks.
    Missing(Missing),
    /// The link stays in the URL, to be tried again, until the user does something else.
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
    pub fn is_loading(&self) -> bool {
        matches!(self, Self::Loading(_))
    }

    pub fn is_revisit(&self) -> bool {
        matches!(self, Self::Loading(loading) if loading.is_revisit)
    }

    /// Whether the URL can follow the state, since no link is loading or waiting to be tried again.
    pub fn is_over(&self) -> bool {
        matches!(self, Self::Idle | Self::Missing(_))
    }

    pub fn missing(&self) -> Option<&Missing> {
        match self {
            Self::Missing(missing) => Some(missing),
            _ => None,
        }
    }

    pub fn unapproved(&self) -> &[Remote] {
        match self {
            Self::Loading(loading) => &loading.unapproved,
            _ => &[],
        }
    }

    /// Returns the URLs that need no approval. Any site but the page's own is asked only after a click.
    pub fn start(&mut self, remotes: Vec<Remote>, is_revisit: bool) -> Vec<Remote> {
        let has_bad_url = remotes.iter().any(|it| it.access == Access::NotHttp);
        let (unapproved, others) = remotes.into_iter().partition(|it| it.host().is_some());
        *self = Self::Loading(Loading {
            unapproved,
            missing: None,
            failure: has_bad_url.then_some(Stop::Unreadable),
            is_revisit,
        });
        others
    }

    /// Returns the URLs that were waiting for this host.
    pub fn approve(&mut self, host: &str) -> Vec<Remote> {
        match self {
            Self::Loading(loading) => take_on_host(&mut loading.unapproved, host),
            _ => Vec::new(),
        }
    }

    pub fn take_report(&mut self, report: &Report) {
        if let Self::Loading(loading) = self {
            let stop = match report.refused {
                Some(_) => Stop::Unfetched,
                None => Stop::Unreadable,
            };
            loading.failure = loading.failure.or(report.failed.then_some(stop));
            loading.missing.clone_from(&report.missing);
        }
    }

    /// Notes which of the link's files are still missing, after the user has added or removed some.
    pub fn set_missing(&mut self, missing: Option<Missing>) {
        match self {
            Self::Loading(loading) => loading.missing = missing,
            Self::Missing(_) => *self = missing.map_or(Self::Idle, Self::Missing),
            Self::Idle | Self::Stopped(_) => {}
        }
    }

    /// Called when no job is loading any more. Returns whether that has opened the link.
    pub fn finish(&mut self, shared: &mut Shared) -> bool {
        match self {
            Self::Loading(loading) if loading.unapproved.is_empty() => match loading.failure {
                Some(stop) => self.stop(stop, shared),
                None => {
                    *self = loading.missing.take().map_or(Self::Idle, Self::Missing);
                    return true;
                }
            },
            _ => {}
        }
        false
    }

    /// Stops waiting for the link's files or hosts.
    pub fn go_without(&mut self, shared: &mut Shared) {
        match self {
            Self::Missing(_) if !shared.is_empty() => {
                shared.step();
                *self = Self::Idle;
                shared.submit(Job::GoWithout, Activity::Other);
            }
            Self::Missing(_) => {
                *self = Self::Stopped(Stop::Cancelled);
                shared.submit(Job::GoWithout, Activity::Tidying);
            }
            _ => self.stop(Stop::Cancelled, shared),
        }
    }

    /// Does nothing unless a link is loading.
    pub fn stop(&mut self, stop: Stop, shared: &mut Shared) {
        if self.is_loading() {
            *self = Self::Stopped(stop);
            shared.submit(Job::GoWithout, Activity::Tidying);
        }
    }

    /// The user has done something else, so a link that had stopped is given up.
    pub fn move_on(&mut self, shared: &mut Shared) {
        if let Self::Stopped(_) = self {
            *self = Self::Idle;
            shared.notices.withdraw_about(Topic::Link);
        }
    }
}
