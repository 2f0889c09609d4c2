//! The tab's history: what an entry holds, and when a change makes a new one.

use std::{collections::HashSet, mem};

use model::{Address, LogSource};
use protocol::{
    RunRole,
    link::{Link, LinkError},
};

use crate::state::Remote;

#[derive(Default)]
pub struct History {
    /// The commit that was being read when the reader last came to rest.
    place: Option<Address>,
    /// A visit is the run of entries that began when a link was opened. Between two entries of one
    /// visit there are only the reader's own changes.
    visit: Option<u64>,
    /// The visits in which the sender's marks were kept or hidden. Back must not offer them again.
    settled_visits: HashSet<Option<u64>>,
    /// The next change of the URL will be a new entry, which Back undoes.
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

/// An entry that the tab has arrived at, as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Navigation {
    pub link: Result<Link, LinkError>,
    /// The URLs of the link's files.
    pub remotes: Vec<Remote>,
    /// Those of its run and its baseline.
    pub logs: Vec<Remote>,
    /// The user came by Back, Forward or a reload.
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
        let mut logs = Vec::new();
        let link = Link::from_fragment(&location.fragment).map(|mut link| {
            let sources = link.view.failure.sources_mut().into_iter();
            for (source, role) in sources.zip([RunRole::Unsaid, RunRole::Baseline]) {
                if let Some(LogSource::Url(url)) = source {
                    let remote = resolve(url).for_log(role);
                    // The view must spell the URL as the loaded log will.
                    url.clone_from(&remote.url);
                    logs.push(remote);
                }
            }
            let sent = Link::from_fragment(sent).unwrap_or_default();
            link.marks.extend(sent.marks);
            link.failure_lines.extend(sent.failure_lines);
            link
        });
        let urls = link.iter().flat_map(|link| &link.urls);
        Self {
            remotes: urls.map(|url| resolve(url)).collect(),
            link,
            logs,
            is_revisit: location.tab_state.is_some(),
            visit: visit.parse().unwrap_or(new_visit),
            has_settled_marks: sent.ends_with(SETTLED_KEY),
            place: (!place.is_empty()).then(|| Address::parse(place)),
        }
    }
}

impl History {
    /// Returns whether the entry is of the same visit as the one that has been left.
    pub fn arrive(&mut self, navigation: &Navigation) -> bool {
        self.is_step_due = false;
        self.place.clone_from(&navigation.place);
        let is_same_visit = self.visit.replace(navigation.visit) == Some(navigation.visit);
        if navigation.has_settled_marks {
            self.settle_marks(true);
        }
        is_same_visit
    }

    /// The entry for a link. `sent` holds the sender's marks and failing lines.
    pub fn entry(&self, link: Link, sent: Link) -> Location {
        let [fragment, mut tab_state] = [link, sent].map(|link| match link == Link::default() {
            true => String::new(),
            false => link.to_fragment(),
        });
        if self.has_settled_marks() {
            tab_state += SETTLED_KEY;
        }
        tab_state += &format!("{VISIT_KEY}{}", self.visit.unwrap_or_default());
        tab_state.extend(self.place().map(|place| format!("{PLACE_KEY}{place}")));
        Location {
            fragment,
            tab_state: Some(tab_state),
        }
    }

    pub fn place(&self) -> Option<&Address> {
        self.place.as_ref()
    }

    pub fn set_place(&mut self, place: Option<Address>) {
        self.place = place;
    }

    pub(super) fn step(&mut self) {
        self.is_step_due = true;
    }

    pub fn take_step(&mut self) -> bool {
        mem::take(&mut self.is_step_due)
    }

    pub fn has_settled_marks(&self) -> bool {
        self.settled_visits.contains(&self.visit)
    }

    pub fn settle_marks(&mut self, is_settled: bool) {
        match is_settled {
            true => self.settled_visits.insert(self.visit),
            false => self.settled_visits.remove(&self.visit),
        };
    }
}
