//! The page's URL and its entry in the tab's history. Both are worked out from the state.

use std::mem;

use super::{Opening, Remote, State, Switch};
use crate::{
    link::{COMFORTABLE_LENGTH, Link},
    model::{Address, LogSource, Problem},
    protocol::ABOUT_LINK,
};

#[derive(Default)]
pub struct History {
    /// The page's own URL, without a fragment.
    pub base: String,
    /// The commit that was being read when the reader last came to rest.
    pub(super) place: Option<Address>,
    /// Names the run of entries that began when a link was opened. Between two entries of one run
    /// there are only the reader's own changes.
    visit: Option<u64>,
    /// The next change of the URL is to be a new entry, which Back undoes.
    is_step_due: bool,
}

/// An entry of the tab's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Location {
    pub fragment: String,
    /// What stays with the tab and out of the URL: the visit, the place and a sender's marks. It is `None`
    /// for an entry that the page hasn't written, as when a link has just been followed.
    pub tab_state: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Navigation {
    pub link: Result<Link, Problem>,
    /// The URLs of the link's files.
    pub remotes: Vec<Remote>,
    pub log: Option<Remote>,
    /// It is by Back, Forward or a reload.
    pub is_revisit: bool,
    visit: u64,
    place: Option<Address>,
}

const VISIT_KEY: &str = "&visit=";
const PLACE_KEY: &str = "&at=";

impl Navigation {
    /// `new_visit` must differ from every one that this tab has used. `resolve` reads a URL.
    pub fn new(location: &Location, new_visit: u64, resolve: impl Fn(&str) -> Remote) -> Self {
        let tab_state = location.tab_state.as_deref().unwrap_or_default();
        let (sent, visit) = tab_state.split_once(VISIT_KEY).unwrap_or((tab_state, ""));
        let (visit, place) = visit.split_once(PLACE_KEY).unwrap_or((visit, ""));
        let mut log = None;
        let link = Link::from_fragment(&location.fragment).map(|mut link| {
            if let Some(LogSource::Url(url)) = &mut link.view.failure.log {
                // The view must spell the URL as the loaded log will.
                url.clone_from(&log.insert(resolve(url).for_log()).url);
            }
            link.marks
                .extend(Link::from_fragment(sent).unwrap_or_default().marks);
            link
        });
        Self {
            remotes: link
                .iter()
                .flat_map(|link| &link.urls)
                .map(|url| resolve(url))
                .collect(),
            link,
            log,
            is_revisit: location.tab_state.is_some(),
            visit: visit.parse().unwrap_or(new_visit),
            place: (!place.is_empty()).then(|| Address::parse(place)),
        }
    }
}

impl History {
    pub(super) fn new(base: String) -> Self {
        Self {
            base,
            ..Self::default()
        }
    }

    /// Returns whether the entry is of the same visit as the one that has been left.
    pub(super) fn arrive(&mut self, navigation: &Navigation) -> bool {
        self.is_step_due = false;
        self.place.clone_from(&navigation.place);
        self.visit.replace(navigation.visit) == Some(navigation.visit)
    }
}

impl State {
    /// Makes the next change of the URL one that Back undoes.
    pub(super) fn step(&mut self) {
        self.history.is_step_due = true;
        self.filter.is_typing = false;
        (self.filter.holds_facets, self.filter.range_end) = (false, None);
        if matches!(self.opening, Opening::Stopped(_)) {
            self.opening = Opening::Idle;
            self.drop_notices(|about| about == ABOUT_LINK);
        }
    }

    /// Whether the change of the URL that is now being made is one for Back to undo.
    pub fn take_step(&mut self) -> bool {
        mem::take(&mut self.history.is_step_due)
    }

    /// `None` while the URL is best left as it is.
    pub fn location(&self) -> Option<Location> {
        if self.is_loading() || matches!(self.opening, Opening::Loading(_) | Opening::Stopped(_)) {
            return None;
        }
        let with_data = || {
            self.link_with_data()
                .filter(|_| self.preferences.is_on(Switch::TextInUrl))
        };
        let mut link = self
            .link_by_url()
            .or_else(with_data)
            .unwrap_or_else(|| self.link_to_view());
        link.failure_lines = self.failure.sent_lines();
        let written = |link: Link| {
            if link == Link::default() {
                String::new()
            } else {
                link.to_fragment()
            }
        };
        let sent = written(Link {
            marks: self.sent_marks.clone(),
            ..Link::default()
        });
        let place = self
            .history
            .place
            .as_ref()
            .map(|place| format!("{PLACE_KEY}{place}"));
        Some(Location {
            fragment: written(link),
            tab_state: Some(format!(
                "{sent}{VISIT_KEY}{}{}",
                self.history.visit.unwrap_or_default(),
                place.unwrap_or_default()
            )),
        })
    }

    /// Whether the URL would carry the commits, if the user lets it.
    pub fn data_fits_url(&self) -> bool {
        self.link_with_data().is_some()
    }

    fn link_with_data(&self) -> Option<Link> {
        let is_usable = !self.is_empty() && !self.lacks_files() && self.link_by_url().is_none();
        let link = Link {
            view: self.view_to_share(),
            data: Some(self.summary.data.clone().filter(|_| is_usable)?),
            ..Link::default()
        };
        (link.to_url(&self.history.base).len() <= COMFORTABLE_LENGTH).then_some(link)
    }

    fn lacks_files(&self) -> bool {
        matches!(self.opening, Opening::Missing(_))
    }

    /// Only if every file came from a URL.
    pub fn link_by_url(&self) -> Option<Link> {
        let urls: Vec<_> = self
            .summary
            .files
            .iter()
            .map(|file| file.url.clone())
            .collect::<Option<_>>()?;
        (!urls.is_empty() && !self.lacks_files()).then(|| Link {
            view: self.view_to_share(),
            urls,
            ..Link::default()
        })
    }

    /// It still names the files that the open link lacks.
    pub fn link_to_view(&self) -> Link {
        let wanted = match &self.opening {
            Opening::Missing(missing) => &missing.of[..],
            _ => &[],
        };
        let loaded = self.summary.files.iter().map(|file| &file.file);
        let others = loaded.filter(|file| !wanted.contains(file));
        Link {
            view: self.view_to_share(),
            files: wanted.iter().chain(others).cloned().collect(),
            ..Link::default()
        }
    }
}
