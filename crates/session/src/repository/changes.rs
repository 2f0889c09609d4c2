//! Reads paths and diffs from the open repository, for as long as the view needs more. The open commits come first.

use std::{collections::VecDeque, mem};

use foldhash::{HashMap, HashSet};
use model::{Commit, Notice};
use protocol::{
    Blob, Job, Report,
    repository::{Detail, Question, Scope},
};

use super::Unanswered;
use crate::{
    Host, Session,
    later_changes::{BATCH_BYTES, MOST_NOTICES, read_changes},
    report_of,
};

/// Few enough that a commit which is opened meanwhile doesn't wait long.
const DIFFS_AT_ONCE: usize = 50;
const PATHS_AT_ONCE: usize = 400;

/// What has been read, and not yet shown or stored.
#[derive(Default)]
struct Pending {
    commits: Vec<Commit<'static>>,
    unreadable: Vec<String>,
    texts: Vec<Blob>,
    /// When to show it.
    due: f64,
}

#[derive(Default)]
struct Work {
    /// The most that each commit has been asked for in this job.
    asked: HashMap<String, Detail>,
    queue: VecDeque<String>,
    detail: Option<Detail>,
    /// The engine's revision that the queue was made at.
    revision: Option<engine::Revision>,
    notices: Vec<Notice>,
}

impl Work {
    fn is_new(&self, id: &str, detail: Detail) -> bool {
        self.asked.get(id) < Some(&detail)
    }
}

impl<H: Host> Session<H> {
    /// It makes way for other jobs, and the page then asks again. But an export waits, since it would lack the rest.
    pub(crate) async fn read_from_repository(&self, scope: Scope) -> Report {
        let Some(name) = self.repository_name() else {
            return Report::default();
        };
        let (mut work, mut pending) = (Work::default(), Pending::default());
        let mut report = loop {
            let is_for_export = scope == Scope::PathsOfMatches || self.is_waiting(Job::is_export);
            if !is_for_export && self.is_waiting(|_| true) {
                break Report {
                    is_unfinished: true,
                    ..Report::default()
                };
            }
            self.show_all().await;
            let Some((ids, detail, are_open)) = self.next_commits(scope, &mut work) else {
                break Report::default();
            };
            match self
                .read_some(&name, ids, detail, &mut work, &mut pending)
                .await
            {
                Ok(()) => {}
                Err(Unanswered::Cancelled) => break Report::default(),
                Err(Unanswered::Failed) => {
                    self.close_repository();
                    break report_of(true);
                }
            }
            let bytes: u64 = pending.texts.iter().map(|text| self.host.size(text)).sum();
            let is_due = are_open || bytes > BATCH_BYTES || self.host.milliseconds() > pending.due;
            if is_due && !self.add_pending(&name, &mut pending).await {
                let rest = self
                    .engine
                    .borrow()
                    .unread_commits(scope)
                    .map(|(_, ids)| ids);
                self.library().give_up_on(rest.unwrap_or_default());
                break report_of(true);
            }
        };
        report.failed |= !self.add_pending(&name, &mut pending).await;
        report
    }

    /// The commits to read next, how much of them, and whether they are open ones.
    fn next_commits(&self, scope: Scope, work: &mut Work) -> Option<(Vec<String>, Detail, bool)> {
        let mut open = self.awaiting_diffs.borrow().clone();
        open.retain(|id| work.is_new(id, Detail::Diffs));
        if !open.is_empty() {
            self.report_progress("Reading the diff", 0);
            return Some((open, Detail::Diffs, true));
        }
        let engine = self.engine.borrow();
        let revision = Some(engine.unread_revision());
        if mem::replace(&mut work.revision, revision) != revision {
            let (detail, ids) = engine.unread_commits(scope).unzip();
            (work.detail, work.queue) = (detail, ids.unwrap_or_default().into());
        }
        let detail = work.detail?;
        while work
            .queue
            .front()
            .is_some_and(|id| !work.is_new(id, detail))
        {
            work.queue.pop_front();
        }
        let (label, most) = match detail {
            Detail::Paths => ("Reading changed paths", PATHS_AT_ONCE),
            Detail::Diffs => ("Reading diffs", DIFFS_AT_ONCE),
        };
        let (done, left) = (work.asked.len(), work.queue.len());
        self.report_progress(label, (100 * done / (done + left).max(1)) as u8);
        let next = work
            .queue
            .iter()
            .take(most)
            .filter(|id| work.is_new(id, detail));
        (left > 0).then(|| (next.cloned().collect(), detail, false))
    }

    async fn read_some(
        &self,
        name: &str,
        mut ids: Vec<String>,
        detail: Detail,
        work: &mut Work,
        pending: &mut Pending,
    ) -> Result<(), Unanswered> {
        let heard = self
            .hear(
                self.host
                    .ask_reader(Question::Changes(ids.clone(), detail), &[]),
            )
            .await;
        let answer = self.checked(heard, name)?;
        let (commits, problems) = read_changes(answer.text.as_bytes());
        for notice in problems.into_iter().map(|problem| problem.about(name)) {
            if work.notices.len() < MOST_NOTICES && !work.notices.contains(&notice) {
                work.notices.push(notice.clone());
                self.notify(notice);
            }
        }
        let is_enough =
            |it: &&Commit| detail == Detail::Paths || it.diff.is_some() || it.paths.is_empty();
        let given: HashSet<_> = commits
            .iter()
            .filter(is_enough)
            .filter_map(|it| it.id.as_deref())
            .collect();
        ids.truncate(answer.commits);
        pending.unreadable.extend(
            ids.iter()
                .filter(|id| !given.contains(id.as_str()))
                .cloned(),
        );
        work.asked.extend(ids.into_iter().map(|id| (id, detail)));
        pending.commits.extend(commits);
        pending.texts.push(self.host.blob(answer.text.as_bytes()));
        Ok(())
    }

    /// Showing takes longer as the list grows, so it is done more rarely then. Returns whether there was room for all.
    async fn add_pending(&self, name: &str, pending: &mut Pending) -> bool {
        let (start, read) = (self.host.milliseconds(), mem::take(pending));
        self.library().give_up_on(read.unreadable);
        let has_room = self
            .add_changes(vec![(self.host.join(&read.texts), read.commits)], name)
            .await;
        let end = self.host.milliseconds();
        pending.due = end + (10.0 * (end - start)).max(700.0);
        has_room
    }
}
