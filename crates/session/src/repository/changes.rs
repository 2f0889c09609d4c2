//! Reads paths and diffs from the open repository, for as long as the view needs more. The open commits come first.

use std::{collections::VecDeque, mem};

use foldhash::{HashMap, HashSet};
use import::read_list;
use model::{Commit, Notice};
use protocol::{
    Blob, Report,
    repository::{Detail, Question, Scope},
};

use super::Unanswered;
use crate::{Host, Session, report_of};

/// Few enough that a commit which is opened meanwhile doesn't wait long.
const DIFFS_AT_ONCE: usize = 50;
const PATHS_AT_ONCE: usize = 400;
/// What is stored together is read back in one piece.
const STORED_BYTES: u64 = 16 << 20;
const MOST_NOTICES: usize = 3;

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
struct Reading {
    /// The most that each commit has been asked for in this job.
    asked: HashMap<String, Detail>,
    queue: VecDeque<String>,
    detail: Option<Detail>,
    /// The engine's revision that the queue was made at.
    revision: Option<engine::Revision>,
    notices: Vec<Notice>,
}

impl Reading {
    fn is_new(&self, id: &str, detail: Detail) -> bool {
        self.asked.get(id) < Some(&detail)
    }
}

impl<H: Host> Session<H> {
    /// It makes way for any job but an export, which would lack what is still to be read. The page then asks again.
    pub(crate) async fn read_changes(&self, scope: Scope) -> Report {
        let Some(name) = self.repository_name() else {
            return Report::default();
        };
        let (mut reading, mut pending) = (Reading::default(), Pending::default());
        let mut report = loop {
            if self.is_waiting(|job| !job.is_export()) {
                break Report {
                    is_unfinished: true,
                    ..Report::default()
                };
            }
            self.show_all().await;
            let Some((ids, detail, are_open)) = self.next_commits(scope, &mut reading) else {
                break Report::default();
            };
            match self
                .read_some(&name, ids, detail, &mut reading, &mut pending)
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
            let is_due = are_open || bytes > STORED_BYTES || self.host.milliseconds() > pending.due;
            if is_due && !self.add_pending(&name, &mut pending).await {
                break report_of(true);
            }
        };
        report.failed |= !self.add_pending(&name, &mut pending).await;
        report
    }

    /// The commits to read next, how much of them, and whether they are open ones.
    fn next_commits(
        &self,
        scope: Scope,
        reading: &mut Reading,
    ) -> Option<(Vec<String>, Detail, bool)> {
        let mut open = self.awaiting_diffs.borrow().clone();
        open.retain(|id| reading.is_new(id, Detail::Diffs));
        if !open.is_empty() {
            self.report_progress("Reading the diff", 0);
            return Some((open, Detail::Diffs, true));
        }
        let engine = self.engine.borrow();
        if reading.revision.replace(engine.unread_revision()) != reading.revision {
            let (detail, ids) = engine.unread_commits(scope).unzip();
            (reading.detail, reading.queue) = (detail, ids.unwrap_or_default().into());
        }
        let detail = reading.detail?;
        while reading
            .queue
            .front()
            .is_some_and(|id| !reading.is_new(id, detail))
        {
            reading.queue.pop_front();
        }
        let (label, most) = match detail {
            Detail::Paths => ("Reading changed paths", PATHS_AT_ONCE),
            Detail::Diffs => ("Reading diffs", DIFFS_AT_ONCE),
        };
        let (done, left) = (reading.asked.len(), reading.queue.len());
        self.report_progress(label, (100 * done / (done + left).max(1)) as u8);
        let next = reading
            .queue
            .iter()
            .take(most)
            .filter(|id| reading.is_new(id, detail));
        (left > 0).then(|| (next.cloned().collect(), detail, false))
    }

    async fn read_some(
        &self,
        name: &str,
        mut ids: Vec<String>,
        detail: Detail,
        reading: &mut Reading,
        pending: &mut Pending,
    ) -> Result<(), Unanswered> {
        let heard = self
            .hear(
                self.host
                    .ask_reader(Question::Changes(ids.clone(), detail), &[]),
            )
            .await;
        let answer = self.checked(heard, name)?;
        for notice in answer
            .problems
            .into_iter()
            .map(|problem| problem.about(name))
        {
            if reading.notices.len() < MOST_NOTICES && !reading.notices.contains(&notice) {
                reading.notices.push(notice.clone());
                self.notify(notice);
            }
        }
        let commits = read_list(answer.text.as_bytes())
            .map(|list| list.commits)
            .unwrap_or_default();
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
        reading.asked.extend(ids.into_iter().map(|id| (id, detail)));
        pending.commits.extend(commits);
        pending.texts.push(self.host.blob(answer.text.as_bytes()));
        Ok(())
    }

    /// Showing takes longer as the list grows, so it is done more rarely then. Returns whether there was room for all.
    async fn add_pending(&self, name: &str, pending: &mut Pending) -> bool {
        let (
            start,
            Pending {
                commits,
                unreadable,
                texts,
                ..
            },
        ) = (self.host.milliseconds(), mem::take(pending));
        self.library().give_up_on(unreadable);
        let has_room = self
            .add_changes(commits, self.host.join(&texts), name)
            .await;
        self.show_all().await;
        let end = self.host.milliseconds();
        pending.due = end + (10.0 * (end - start)).max(700.0);
        has_room
    }
}
