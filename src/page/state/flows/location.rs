//! Works out the page's URL from the state, and the other links that the Share dialog offers.

use protocol::link::{COMFORTABLE_LENGTH, Link};

use crate::state::{Location, State, Switch};

impl State {
    /// `None` while the URL is best left as it is.
    pub fn location(&self) -> Option<Location> {
        if self.is_loading() || !self.opening.is_over() {
            return None;
        }
        let link = self.link_by_url().or_else(|| self.link_with_data());
        let sent = Link {
            marks: self.marks.sent().clone(),
            failure_lines: self.failure.sent_lines(),
            ..Link::default()
        };
        let link = link.unwrap_or_else(|| self.link_to_view());
        Some(self.history.entry(link, sent))
    }

    /// Whether the location that is now being written is a new entry of the history.
    pub fn take_step(&mut self, new: &Location, current: &Location) -> bool {
        self.shared.history.take_step(new, current)
    }

    fn link_with_data(&self) -> Option<Link> {
        let is_usable = self.preferences.is_on(Switch::TextInUrl) && self.has_all_files();
        let link = Link {
            data: Some(self.summary.data.clone().filter(|_| is_usable)?),
            view: self.view_to_share(),
            ..Link::default()
        };
        (link.to_url(&self.base).len() <= COMFORTABLE_LENGTH).then_some(link)
    }

    /// `None` unless every file came from a URL.
    pub fn link_by_url(&self) -> Option<Link> {
        let urls = self.summary.files.iter().map(|file| file.url.clone());
        let urls = urls.collect::<Option<_>>()?;
        self.has_all_files().then(|| Link {
            view: self.view_to_share(),
            urls,
            ..Link::default()
        })
    }

    /// Names the loaded files, and those that the open link still lacks.
    pub fn link_to_view(&self) -> Link {
        let wanted = self.opening.missing().map_or(&[][..], |it| &it.of);
        let loaded = self.summary.files.iter().map(|file| &file.file);
        let others = loaded.filter(|file| !wanted.contains(file));
        Link {
            view: self.view_to_share(),
            files: wanted.iter().chain(others).cloned().collect(),
            ..Link::default()
        }
    }

    fn has_all_files(&self) -> bool {
        !self.is_empty() && self.opening.missing().is_none()
    }
}
