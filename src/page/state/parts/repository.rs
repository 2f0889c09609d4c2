//! The open repository: which range of it is shown, and when to have paths and diffs read from it.

use std::rc::Rc;

use model::{FileRef, repository_text};
use protocol::{
    Job,
    repository::{self, Detail, Need, Range, Scope},
};

use super::List;
use crate::state::{FileAction, Shared, shared::Activity};

#[derive(Default)]
pub struct Repository {
    open: Option<Rc<repository::Repository>>,
    /// What the user has chosen, until it has loaded.
    chosen: Option<Choice>,
    /// The needs that have been asked for, or cancelled. They aren't asked for again until they change.
    asked_for_view: Option<ViewsNeed>,
    asked_for_open: Vec<String>,
    /// The user has asked for all the paths, and the job has yet to end of itself.
    wants_all_paths: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub range: Range,
    /// What only its `from` has is listed too.
    pub compares: bool,
}

#[derive(PartialEq)]
struct ViewsNeed {
    needed: (Need, Detail),
    files: Vec<FileRef>,
    /// The query, if that is the reason.
    query: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RepositoryAction {
    Choose(Choice),
    Read(Scope),
}

impl Repository {
    pub fn open(&self) -> Option<&Rc<repository::Repository>> {
        self.open.as_ref()
    }

    /// `None` unless some range of the open repository is loaded. The sources' names say which, so Back needs no more.
    pub fn choice(&self, shared: &Shared) -> Option<Choice> {
        let name = &self.open.as_ref()?.name;
        let own = shared
            .summary
            .files
            .iter()
            .filter(|it| it.format == repository_text::FORMAT);
        let mut ranges = own.filter_map(|it| Range::of_source(&it.file.name, name));
        let range = ranges.next()?;
        let compares = ranges.any(|other| Some(other) == range.reversed());
        self.chosen.clone().or(Some(Choice { range, compares }))
    }

    pub(in crate::state) fn act(&mut self, action: RepositoryAction, shared: &mut Shared) {
        match action {
            RepositoryAction::Choose(choice) => {
                let other_side = choice.range.reversed().filter(|_| choice.compares);
                let ranges = [choice.range.clone()].into_iter().chain(other_side);
                shared.then(FileAction::load(Job::ListRanges(ranges.collect())));
                self.chosen = Some(choice);
            }
            RepositoryAction::Read(scope) => {
                self.wants_all_paths |= scope == Scope::AllPaths;
                shared.submit(Job::ReadChanges(scope), Activity::Reading);
            }
        }
    }

    pub(in crate::state) fn set_open(&mut self, open: Option<repository::Repository>) {
        *self = Self {
            open: open.map(Rc::new),
            ..Self::default()
        };
    }

    pub(in crate::state) fn finish_loading(&mut self) {
        self.chosen = None;
    }

    /// A job that has made way for others is asked for again.
    pub(in crate::state) fn finish_reading(&mut self, is_unfinished: bool) {
        match is_unfinished {
            true => (self.asked_for_view, self.asked_for_open) = Default::default(),
            false => self.wants_all_paths = false,
        }
    }

    /// Asks for what the view lacks, once the worker has nothing else to do.
    pub(in crate::state) fn follow_needs(&mut self, list: &List, shared: &mut Shared) {
        if self.open.is_none() || !shared.work.is_idle() {
            return;
        }
        let scope = match self.wants_all_paths {
            true => Some(Scope::AllPaths),
            false => self.note_needs(list, shared),
        };
        if let Some(scope) = scope {
            shared.submit(Job::ReadChanges(scope), Activity::Reading);
        }
    }

    /// Takes the present needs as asked for. Returns the scope that would meet those that are new.
    pub(in crate::state) fn note_needs(&mut self, list: &List, shared: &Shared) -> Option<Scope> {
        let (summary, open) = (&shared.summary, list.window().awaiting_diffs());
        let need = summary.to_read.needed.map(|needed| ViewsNeed {
            needed,
            files: summary.files.iter().map(|it| it.file.clone()).collect(),
            query: (needed.0 == Need::Search).then(|| summary.query.clone()),
        });
        let scope = match () {
            () if need.is_some() && need != self.asked_for_view => Some(Scope::View),
            () if !open.is_empty() && open != self.asked_for_open => Some(Scope::OpenCommits),
            () => None,
        };
        (self.asked_for_view, self.asked_for_open) = (need, open);
        scope
    }
}
