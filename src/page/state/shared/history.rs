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
    /// How many of the entries up to this one were made for a move that leaves the URL as it is.
    moves: u32,
    due: Option<Step>,
    /// This entry was made only so that Back closes the facets. The next step takes its place.
    is_spare: bool,
}

/// Why the next change of the location will be a new entry, which Back undoes.
#[derive(PartialEq)]
enum Step {
    Change,
    Spare,
}

/// How an entry that the tab has arrived at stands to the one that it has left.
pub struct Arrival {
    pub is_same_visit: bool,
    /// A move through the list lies between them, so the reader's present place is not the one to keep.
    pub crosses_move: bool,
    /// Back has left an entry that was made for the facets.
    pub leaves_spare: bool,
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
    moves: u32,
    place: Option<Address>,
    has_settled_marks: bool,
}

const SETTLED_KEY: &str = "&settled";
const VISIT_KEY: &str = "&visit=";
const MOVES_KEY: &str = "&moves=";
const PLACE_KEY: &str = "&at=";

impl Location {
    fn moves(&self) -> u32 {
        let moves = || {
            let (_, rest) = self.tab_state.as_ref()?.split_once(MOVES_KEY)?;
            rest.split('&').next()?.parse().ok()
        };
        moves().unwrap_or_default()
    }
}

impl Navigation {
    /// `new_visit` must differ from every one that this tab has used. `resolve` reads a URL.
    pub fn new(location: &Location, new_visit: u64, resolve: impl Fn(&str) -> Remote) -> Self {
        let tab_state = location.tab_state.as_deref().unwrap_or_default();
        let (sent, visit) = tab_state.split_once(VISIT_KEY).unwrap_or((tab_state, ""));
        let (visit, place) = visit.split_once(PLACE_KEY).unwrap_or((visit, ""));
        let (visit, _) = visit.split_once(MOVES_KEY).unwrap_or((visit, ""));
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
            moves: location.moves(),
            has_settled_marks: sent.ends_with(SETTLED_KEY),
            place: (!place.is_empty()).then(|| Address::parse(place)),
        }
    }
}

impl History {
    pub fn arrive(&mut self, navigation: &Navigation) -> Arrival {
        self.due = None;
        let moves = mem::replace(&mut self.moves, navigation.moves);
        let was_spare = mem::take(&mut self.is_spare);
        self.place.clone_from(&navigation.place);
        let is_same_visit = self.visit.replace(navigation.visit) == Some(navigation.visit);
        if navigation.has_settled_marks {
            self.settle_marks(true);
        }
        Arrival {
            is_same_visit,
            crosses_move: is_same_visit && moves != self.moves,
            leaves_spare: is_same_visit && was_spare && moves == self.moves + 1,
        }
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
        tab_state.extend((self.moves > 0).then(|| format!("{MOVES_KEY}{}", self.moves)));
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
        self.due = Some(Step::Change);
    }

    /// Makes the step that is due an entry of its own, though the URL stays the same.
    pub fn count_move(&mut self) {
        self.moves += 1;
    }

    /// Makes an entry whose only use is that Back can leave it.
    pub fn add_spare(&mut self) {
        if !self.is_spare {
            self.due = Some(Step::Spare);
            self.count_move();
        }
    }

    /// Whether `new` is written as an entry after `current`, and not in its place.
    pub fn take_step(&mut self, new: &Location, current: &Location) -> bool {
        let is_same_url = new.fragment == current.fragment;
        let differs = !is_same_url || new.moves() != current.moves();
        let Some(step) = self.due.take().filter(|_| differs) else {
            // The entry now holds a place or an open row of its own, which the next step must not replace.
            self.is_spare = false;
            return false;
        };
        !mem::replace(&mut self.is_spare, step == Step::Spare && is_same_url)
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
