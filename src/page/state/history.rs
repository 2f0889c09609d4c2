//! The page's URL and its entry in the tab's history. Both are worked out from the state.

use std::mem;

use model::{Address, LogSource, Problem};
use protocol::{
    ABOUT_LINK,
    link::{COMFORTABLE_LENGTH, Link},
};

use super::{Opening, Remote, State, Switch};

#[derive(Default)]
pub struct History {
    /// The page's own URL, without a fragment.
    pub base: String,
    /// The commit that was being read when the reader last came to rest.
    pub(super) place: Option<Address>,
    /// Names the run of entries that began when a link was opened. Between two entries of one run
    /// there are only the reader's own changes.
    visit: Option<u64>,
    /// The visits whose sender's marks have been kept or hidden. Their earlier entries still hold them.
    settled_visits: Vec<u64>,
    /// The next change of the URL is to be a new entry, which Back undoes.
    is_step_due: bool,
}

/// An entry of the tab's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Location {
    pub fragment: String,
    /// What stays with the tab and out of the URL: the visit, the place, and a sender's marks and failing
    /// lines. It is `None` for an entry that the page hasn't written, as when a link has just been followed.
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
    has_settled_marks: bool,
}

const SETTLED_KEY: &str = "&settled";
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
            let sent = Link::from_fragment(sent).unwrap_or_default();
            link.marks.extend(sent.marks);
            link.failure_lines.extend(sent.failure_lines);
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
            has_settled_marks: sent.ends_with(SETTLED_KEY),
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
        let is_same_visit = self.visit.replace(navigation.visit) == Some(navigation.visit);
        if navigation.has_settled_marks {
            self.settle_marks(true);
        }
        is_same_visit
    }

    pub(super) fn has_settled_marks(&self) -> bool {
        self.visit
            .is_some_and(|visit| self.settled_visits.contains(&visit))
    }

    pub(super) fn settle_marks(&mut self, is_settled: bool) {
        self.settled_visits
            .retain(|&visit| Some(visit) != self.visit);
        self.settled_visits
            .extend(self.visit.filter(|_| is_settled));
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
        let link = self.link_by_url().or_else(|| self.link_with_data());
        let link = link.unwrap_or_else(|| self.link_to_view());
        let written = |link: Link| {
            if link == Link::default() {
                String::new()
            } else {
                link.to_fragment()
            }
        };
        let mut sent = written(Link {
            marks: self.sent_marks.clone(),
            failure_lines: self.failure.sent_lines(),
            ..Link::default()
        });
        if self.history.has_settled_marks() {
            sent += SETTLED_KEY;
        }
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

    fn link_with_data(&self) -> Option<Link> {
        let is_usable =
            self.preferences.is_on(Switch::TextInUrl) && !self.is_empty() && !self.lacks_files();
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
