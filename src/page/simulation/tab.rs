//! One tab: the page's state, its worker and its history. Each call returns once all is quiet.

use std::{mem, rc::Rc, task::Waker};

use futures::{
    executor::{LocalPool, block_on},
    task::LocalSpawnExt,
};
use model::{
    Correction, FileRef, MarkEdit,
    remote::{Head, Response},
};
use protocol::{Blob, Content, Heading, Item, Row, RunRole};
use session::Session;

use super::{
    File,
    browser::{Browser, Line, Worker, blob},
};
use crate::{
    folders::{self, Chosen},
    share::{Candidate, candidates},
    state::*,
};

const BASE: &str = "https://example.org/";

pub struct Tab {
    pub browser: Browser,
    pub state: State,
    /// What the page has asked of the browser, other than to do with its worker.
    pub effects: Vec<Effect>,
    history: Vec<Location>,
    position: usize,
    tasks: LocalPool,
    line: Rc<Line>,
    session: Rc<Session<Worker>>,
    /// The browser's count of writes when this tab last read storage.
    news: Option<u64>,
}

impl Tab {
    pub fn new(browser: Browser, fragment: &str) -> Self {
        Self::at(browser, vec![followed(fragment)], 0)
    }

    fn at(browser: Browser, history: Vec<Location>, position: usize) -> Self {
        let (tasks, line) = (LocalPool::new(), Rc::<Line>::default());
        let worker = Worker {
            browser: browser.clone(),
            line: line.clone(),
            spawner: tasks.spawner(),
        };
        let mut tab = Self {
            session: Session::new(worker, browser.clone()),
            state: State::new(BASE.into(), Preferences::default(), Width::Medium),
            effects: Vec::new(),
            news: None,
            browser,
            history,
            position,
            tasks,
            line,
        };
        tab.navigate();
        tab
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.catch_up();
        self.state.act(action);
        self.catch_up();
    }

    /// Runs the page and the worker until neither has anything left to do.
    pub fn catch_up(&mut self) {
        loop {
            let effects = self.state.take_effects();
            let is_quiet = effects.is_empty();
            for effect in effects {
                match effect {
                    Effect::Post(request, blobs) => self.session.take(request, blobs),
                    Effect::Show(target) => self
                        .session
                        .take(self.state.show_request(target), Vec::new()),
                    Effect::AwaitPaint => _ = self.state.act(WorkerAction::Painted),
                    Effect::ReadLocation => _ = self.state.act(self.navigation()),
                    Effect::GoBack if self.position > 0 => {
                        self.position -= 1;
                        self.state.act(self.navigation());
                    }
                    other => self.effects.push(other),
                }
            }
            self.write_location();
            let news = Some(self.browser.0.news.get());
            if mem::replace(&mut self.news, news) != news {
                let session = self.session.clone();
                let read = async move { session.read_storage().await };
                self.tasks.spawner().spawn_local(read).unwrap();
            }
            self.tasks.run_until_stalled();
            let reply = self.line.replies.borrow_mut().pop_front();
            match reply {
                Some((reply, blobs)) => _ = self.state.hear(reply, blobs),
                None if is_quiet => return,
                None => {}
            }
        }
    }

    fn write_location(&mut self) {
        let current = &self.history[self.position];
        if let Some(location) = self.state.location().filter(|location| location != current) {
            if self.state.take_step(&location, current) {
                self.push(location);
            } else {
                self.history[self.position] = location;
            }
        }
    }

    fn push(&mut self, location: Location) {
        self.position += 1;
        self.history.truncate(self.position);
        self.history.push(location);
    }

    fn navigation(&self) -> LinkAction {
        let resolve = |url: &str| Remote::new(url, BASE);
        let navigation = Navigation::new(self.location(), self.browser.tick(), resolve);
        LinkAction::Navigated(navigation.into())
    }

    fn navigate(&mut self) {
        self.state.act(self.navigation());
        self.catch_up();
    }

    pub fn location(&self) -> &Location {
        &self.history[self.position]
    }

    pub fn follow(&mut self, fragment: &str) {
        self.push(followed(fragment));
        self.navigate();
    }

    /// Back for -1, and Forward for 1.
    pub fn go(&mut self, steps: isize) {
        let to = self.position.checked_add_signed(steps);
        if let Some(position) = to.filter(|&to| to < self.history.len()) {
            self.position = position;
            self.navigate();
        }
    }

    pub fn reload(&mut self) {
        *self = Self::at(self.browser.clone(), self.history.clone(), self.position);
    }

    /// Holds any load at this offset of its file, until the limit is `None`.
    pub fn limit_reading(&mut self, limit: Option<u64>) {
        self.line.read_limit.set(limit);
        self.line.reader.take().into_iter().for_each(Waker::wake);
        self.catch_up();
    }

    /// Holds back the answers about a repository after this many more, until the limit is `None`.
    pub fn limit_answers(&mut self, limit: Option<usize>) {
        self.line.answer_limit.set(limit);
        self.limit_reading(None);
    }

    pub fn add(&mut self, files: &[File]) {
        let files = files.iter().map(|&(name, text)| (name.into(), blob(text)));
        self.act(FileAction::add(files.collect()));
    }

    /// Drops the folders and files that these paths are in.
    pub fn add_tree(&mut self, files: &[(String, Blob)]) {
        self.act(FileAction::Scanning(0));
        self.act(FileAction::Scanned(
            0,
            block_on(folders::sort(Chosen::all(files))),
        ));
    }

    pub fn add_blob(&mut self, name: &str, blob: Blob) {
        self.act(FileAction::add(vec![(name.into(), blob)]));
    }

    /// Gives a text in the dialog that takes logs, in place of any run.
    pub fn add_log(&mut self, name: &str, text: &str) {
        let files = vec![(name.into(), blob(text))];
        self.act(FailureAction::Add(files, RunRole::Replacement));
    }

    /// Presses the button with this label in the newest question about logs.
    pub fn choose(&mut self, label: &str) {
        let answers = self.state.failure.questions().last().unwrap().answers;
        let found = answers.iter().find(|answer| answer.0 == label);
        let labels = || Vec::from_iter(answers.iter().map(|answer| &answer.0));
        let (_, action) = found.unwrap_or_else(|| panic!("{label:?} isn't among {:?}", labels()));
        self.act(action.clone());
    }

    pub fn remove(&mut self, name: &str) {
        let mut files = self.state.summary.files.iter().map(|it| &it.file);
        let file = files.find(|file| file.name == name).unwrap();
        self.act(FileAction::Remove(file.clone()));
    }

    fn kept(&self, name: &str) -> FileRef {
        let kept = self.state.kept.iter().find(|kept| kept.file.name == name);
        kept.unwrap().file.clone()
    }

    pub fn open_kept(&mut self, name: &str) {
        self.act(FileAction::OpenKept(self.kept(name)));
    }

    pub fn forget(&mut self, name: &str) {
        self.act(FileAction::Forget(self.kept(name).fingerprint));
    }

    /// Another tab, in which these files have been opened from the recent ones.
    pub fn reopened(&self, names: &[&str]) -> Tab {
        let mut later = self.browser.open("");
        names.iter().for_each(|name| later.open_kept(name));
        later
    }

    /// The URL that the page is fetching.
    pub fn fetching(&self) -> Option<&str> {
        let mut effects = self.effects.iter().rev();
        match effects.find(|effect| matches!(effect, Effect::Fetch(_) | Effect::AbortFetch))? {
            Effect::Fetch(url) => Some(url),
            _ => None,
        }
    }

    /// Answers the fetch that is under way.
    pub fn answer(&mut self, status: u16, body: Blob) {
        let url = self.fetching().expect("nothing is being fetched").into();
        self.effects
            .retain(|effect| !matches!(effect, Effect::Fetch(_)));
        let head = Head {
            status,
            headers: Vec::new(),
        };
        self.act(UrlAction::Fetched(url, Ok(Response { head, body })));
    }

    pub fn serve(&mut self, blob: Blob) {
        self.answer(200, blob);
    }

    pub fn filter(&mut self, query: &str) {
        self.act(FilterAction::Set(query.into()));
    }

    pub fn mark(&mut self, subject: &str, edit: MarkEdit) {
        self.act(MarkAction::Edit(self.row(subject).address.clone(), edit));
    }

    pub fn flip_ruling(&mut self, subject: &str) {
        self.unfold();
        self.act(FailureAction::flip_ruling(&self.row(subject)));
    }

    pub fn headings(&self) -> Vec<Heading> {
        let items = self.state.list.window().items.iter();
        let heading = |item: &Item| match &item.content {
            Content::Heading(heading) => Some(heading.clone()),
            _ => None,
        };
        items.filter_map(heading).collect()
    }

    /// Clicks each folded heading.
    pub fn unfold(&mut self) {
        for heading in self.headings().into_iter().filter(|it| it.folded) {
            self.act(RowAction::Fold(heading));
        }
    }

    pub fn toast(&self) -> &str {
        &self.state.notices.toast().unwrap().text
    }

    /// Presses Undo in the toast.
    pub fn undo(&mut self) {
        assert!(self.state.notices.toast().unwrap().undo.is_some());
        self.act(NoticeAction::Undo);
    }

    pub fn join(&mut self, subject: &str) {
        let at = self.row(subject).address.place().unwrap();
        self.act(SettingAction::Correct(Correction { at, starts: false }));
    }

    /// What the Share dialog offers, with or without the reader's marks.
    pub fn candidates(&mut self, with_marks: bool) -> Vec<Candidate> {
        self.act(Dialog::share(None));
        if with_marks {
            self.act(OverlayAction::ToggleExtra(Extra::OwnMarks));
        }
        let candidates = self.offered().unwrap();
        self.act(OverlayAction::Close);
        candidates
    }

    /// `None` while the open Share dialog is waiting.
    pub fn offered(&self) -> Option<Vec<Candidate>> {
        let Some(Dialog::Share(dialog)) = self.state.overlays.dialog() else {
            panic!("the Share dialog isn't open");
        };
        Some(candidates(&self.state, dialog, dialog.data.as_ref()?))
    }

    pub fn candidate(&mut self, title: &str, with_marks: bool) -> Candidate {
        self.candidates(with_marks)
            .into_iter()
            .find(|candidate| candidate.title == title)
            .unwrap()
    }

    /// The fragment of that kind of link, with the reader's marks.
    pub fn share(&mut self, title: &str) -> String {
        fragment(&self.candidate(title, true))
    }

    pub fn save(&mut self, with_diffs: bool) -> Blob {
        self.act(ExportAction::SavedFile { with_diffs });
        self.downloaded().unwrap()
    }

    pub fn downloaded(&mut self) -> Option<Blob> {
        let mut newest_first = self.effects.drain(..).rev();
        newest_first.find_map(|effect| match effect {
            Effect::Download(_, blob) => Some(blob),
            _ => None,
        })
    }

    pub fn rows(&self) -> Vec<Rc<Row>> {
        let items = self.state.list.window().items.iter();
        items.filter_map(|item| item.row()).cloned().collect()
    }

    /// The first row whose subject has this text.
    pub fn row(&self, part: &str) -> Rc<Row> {
        let mut rows = self.rows().into_iter();
        let found = rows.find(|row| subject(row).contains(part));
        found.unwrap_or_else(|| panic!("no row has {part:?} among {:?}", self.subjects()))
    }

    pub fn subjects(&self) -> Vec<String> {
        self.rows().iter().map(|row| subject(row)).collect()
    }

    pub fn ruled_out(&mut self) -> Vec<String> {
        self.unfold();
        let rows = self.rows().into_iter().filter(|row| row.is_ruled_out());
        rows.map(|row| subject(&row)).collect()
    }

    pub fn starred(&self) -> Vec<String> {
        let rows = self.rows().into_iter().filter(|row| row.mark.starred);
        rows.map(|row| subject(&row)).collect()
    }

    /// The text that the action puts on the clipboard.
    pub fn copied(&mut self, action: ExportAction) -> String {
        self.act(action);
        match self.effects.pop() {
            Some(Effect::Copy { text, .. }) => text,
            other => panic!("{other:?} is no copy"),
        }
    }

    pub fn message(&mut self, row: &Row) -> String {
        self.copied(ExportAction::CopyMessage(row.address.clone()))
    }

    pub fn status(&self) -> String {
        assert!(!self.state.is_loading());
        let summary = &self.state.summary;
        format!("{} of {}", summary.matches, summary.total)
    }

    pub fn file_names(&self) -> Vec<&str> {
        let files = self.state.summary.files.iter();
        files.map(|file| file.file.name.as_str()).collect()
    }

    pub fn notices(&self) -> Vec<String> {
        let notices = self.state.notices.all().iter();
        notices.map(ToString::to_string).collect()
    }
}

pub fn fragment(candidate: &Candidate) -> String {
    let url = candidate.url.as_ref().unwrap();
    url.split_once('#').unwrap().1.into()
}

fn subject(row: &Row) -> String {
    row.subject.iter().map(|span| span.text.as_str()).collect()
}

fn followed(fragment: &str) -> Location {
    Location {
        fragment: fragment.into(),
        tab_state: None,
    }
}
