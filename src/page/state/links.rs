//! The files that the page has or waits for, and the address that stands for them and the view.

use std::{mem, rc::Rc};

use web_sys::Blob;

use super::{Effect, Remote, State};
use crate::{
    link::{COMFORTABLE_LENGTH, Link},
    model::{FileRef, Problem, Severity, View},
    protocol::{Incoming, Request, Target},
};

/// A worker that dies this often is being killed by the view that it is given back.
const MOST_RESTARTS: u32 = 3;

/// What the address bar should hold.
#[derive(Debug, PartialEq)]
pub struct Location {
    pub fragment: String,
    /// A sender's marks, as a fragment of their own. They stay with the tab but out of the address.
    pub sent_marks: String,
}

impl State {
    pub(super) fn open_link(&mut self, link: Result<Link, Problem>, remotes: Vec<Remote>) {
        (self.next_address_is_a_step, self.is_typing, self.dialog) = (false, false, None);
        (self.notices, self.missing) = Default::default();
        self.keeps_address = link.is_err();
        let Link {
            mut view,
            mut files,
            data,
            marks,
            ..
        } = match link {
            Ok(link) => link,
            Err(problem) => return self.notify(problem.about("Link")),
        };
        let is_wanted = |url: &String| remotes.iter().any(|remote| remote.url == *url);
        let fetched = self
            .summary
            .files
            .iter()
            .filter(|file| file.url.as_ref().is_some_and(is_wanted));
        files.extend(fetched.map(|file| file.file.clone()));
        self.ask_for(remotes);

        if view.query != self.view.query {
            self.cursor = None;
        }
        mem::swap(&mut self.view, &mut view);
        self.sent_marks = marks;
        self.post(Request::SetSentMarks(self.sent_marks.clone()));
        self.show(if view.query == self.view.query {
            Target::Same
        } else {
            Target::Top
        });
        if self.is_loading() && self.progress.is_some() {
            self.post(Request::CancelLoading);
        }
        if !(files.is_empty() && data.is_none() && self.is_empty() && !self.is_loading()) {
            self.open_files(files, data);
        }
        self.awaits_commit = self.view.commit.is_some();
    }

    fn open_files(&mut self, files: Vec<FileRef>, data: Option<String>) {
        let (held, blobs) = self.held.iter().cloned().unzip();
        self.post_with(Request::Open { files, data, held }, blobs);
    }

    /// The page's own site is asked at once, and any other only after a click.
    fn ask_for(&mut self, remotes: Vec<Remote>) {
        let mut unapproved = Vec::new();
        self.fetching.clear();
        self.follows_urls = !remotes.is_empty();
        for remote in remotes {
            if self
                .summary
                .files
                .iter()
                .any(|file| file.url.as_ref() == Some(&remote.url))
            {
                continue;
            }
            match remote.host {
                None => self.notify(
                    Problem::error("Only http and https addresses can be loaded.")
                        .about(remote.url),
                ),
                Some(_) if remote.is_same_origin => self.fetch(remote),
                Some(_) => unapproved.push(remote),
            }
        }
        self.unapproved = Rc::new(unapproved);
    }

    pub(super) fn approve(&mut self, host: &str) {
        let is_on_host = |remote: &Remote| remote.host.as_deref() == Some(host);
        let (approved, others): (Vec<_>, _) = self.unapproved.iter().cloned().partition(is_on_host);
        self.unapproved = Rc::new(others);
        approved.into_iter().for_each(|remote| self.fetch(remote));
    }

    /// One at a time, so that files load in the link's order.
    fn fetch(&mut self, remote: Remote) {
        if self.fetching.is_empty() {
            self.effects.push(Effect::Fetch(remote.clone()));
        }
        self.fetching.push(remote);
    }

    pub(super) fn fetched(&mut self, remote: Remote, result: Result<Blob, Problem>) {
        if self.fetching.first() != Some(&remote) {
            return;
        }
        self.fetching.remove(0);
        self.effects
            .extend(self.fetching.first().cloned().map(Effect::Fetch));

        match result {
            Ok(blob) => self.post_with(
                Request::Load(vec![Incoming {
                    name: remote.name,
                    url: Some(remote.url),
                }]),
                vec![blob],
            ),
            Err(problem) => self.notify(problem.about(remote.url)),
        }
    }

    pub(super) fn add_files(&mut self, request: Request, blobs: Vec<Blob>) {
        // Files that a link asked for complete its step of the history.
        if self.missing.is_empty() {
            self.step();
        }
        if self.is_empty() {
            self.notices = Rc::default();
        }
        self.post_with(request, blobs);
    }

    pub(super) fn remove_file(&mut self, file: FileRef) {
        self.step();
        Rc::make_mut(&mut self.notices).retain(|notice| notice.about != file.name);
        if self.summary.files.len() == 1 {
            (self.view, self.cursor) = (View::default(), None);
            self.show(Target::Top);
        }
        self.post(Request::Remove(file));
    }

    /// Strikes off the files that a link was waiting for, and warns of any that only look like one.
    pub(super) fn check_arrivals(&mut self, known: &[FileRef]) {
        let summary = self.summary.clone();
        let arrived: Vec<_> = summary
            .files
            .iter()
            .map(|file| &file.file)
            .filter(|file| !known.contains(file))
            .collect();
        let wanted = mem::take(Rc::make_mut(&mut self.missing));
        let is_wanted = |file: &FileRef| {
            wanted
                .iter()
                .any(|wanted| wanted.fingerprint == file.fingerprint)
        };
        let has_arrived = |wanted: &&FileRef| {
            arrived
                .iter()
                .any(|file| file.fingerprint == wanted.fingerprint)
        };
        let mut missing: Vec<_> = wanted
            .iter()
            .filter(|wanted| !has_arrived(wanted))
            .cloned()
            .collect();
        for stranger in arrived.iter().filter(|file| !is_wanted(file)) {
            let namesake = missing
                .iter()
                .position(|wanted| wanted.name == stranger.name);
            let cause = match namesake.or((missing.len() == 1).then_some(0)) {
                Some(index) => format!(
                    "This is a different file from the {} that the link was made with",
                    missing.remove(index).name
                ),
                None if missing.is_empty() => continue,
                None => "This is a different file from those that the link was made with".into(),
            };
            let cause = cause
                + ", so you may not see what the sender saw. The view is applied to it all the same.";
            self.notify(Problem::new(Severity::Warning, cause).about(&stranger.name));
        }
        self.missing = Rc::new(missing);
    }

    pub(super) fn recover(&mut self) {
        self.crashes += 1;
        self.progress = None;
        self.changes_asked = 0;
        Rc::make_mut(&mut self.summary).changes_done = 0;
        if self.crashes > MOST_RESTARTS {
            let cause = "The part of the page that reads files keeps stopping, or can't be downloaded. \
                Check the connection, then reload the page.";
            return self.notify(Problem::error(cause).about("changeline"));
        }
        let cause = "The part of the page that reads files stopped, perhaps for lack of memory. It has been \
            restarted with the files that had finished loading.";
        self.notify(Problem::new(Severity::Warning, cause).about("changeline"));
        self.effects.push(Effect::RestartWorker);
        self.post(Request::SetSentMarks(self.sent_marks.clone()));
        self.show(Target::Same);
        self.open_files(self.settled_files.clone(), None);
    }

    /// Whether the address would carry the commits, if the user lets it.
    pub fn data_fits_address(&self) -> bool {
        self.link_with_data().is_some()
    }

    fn link_with_data(&self) -> Option<Link> {
        let is_usable =
            !self.is_empty() && self.missing.is_empty() && self.link_by_address().is_none();
        let link = Link {
            view: self.view.clone(),
            data: Some(self.summary.data.clone().filter(|_| is_usable)?),
            ..Link::default()
        };
        (link.to_url(&self.base).len() <= COMFORTABLE_LENGTH).then_some(link)
    }

    /// Only if every file came from a URL.
    pub fn link_by_address(&self) -> Option<Link> {
        let urls = self
            .summary
            .files
            .iter()
            .map(|file| file.url.clone())
            .collect::<Option<Vec<_>>>()?;
        (!urls.is_empty()).then(|| Link {
            view: self.view.clone(),
            urls,
            ..Link::default()
        })
    }

    pub fn link_to_view(&self) -> Link {
        let files = self
            .summary
            .files
            .iter()
            .map(|file| &file.file)
            .chain(self.missing.iter());
        Link {
            view: self.view.clone(),
            files: files.cloned().collect(),
            ..Link::default()
        }
    }

    /// `None` while the address is best left as it is.
    pub fn location(&self) -> Option<Location> {
        if self.is_loading() || self.keeps_address || !self.unapproved.is_empty() {
            return None;
        }
        let with_data = || self.link_with_data().filter(|_| self.text_in_address);
        let link = self
            .link_by_address()
            .or_else(with_data)
            .unwrap_or_else(|| self.link_to_view());
        let written = |link: Link| {
            if link == Link::default() {
                String::new()
            } else {
                link.to_fragment()
            }
        };
        Some(Location {
            fragment: written(link),
            sent_marks: written(Link {
                marks: self.sent_marks.clone(),
                ..Link::default()
            }),
        })
    }

    /// Whether the change of address now being made is one for Back to undo.
    pub fn take_step(&mut self) -> bool {
        mem::take(&mut self.next_address_is_a_step)
    }
}
