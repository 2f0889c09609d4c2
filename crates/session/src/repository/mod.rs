//! Opens a dropped repository. The reader, which is a worker of its own, writes text of it when it is asked:
//! `listing` loads that as a source, and `changes` adds paths and diffs to the source's commits.

mod changes;
mod listing;

use std::rc::Rc;

use futures::{channel::oneshot, future::Either};
use model::{Problem, Severity};
use protocol::{
    Blob, Job, Reply, Report,
    repository::{Answer, Folder, Question, Range},
};

use super::{Host, Session, report_of};

const NO_READER: &str = "The part of the page that reads repositories has stopped, perhaps for lack of memory, or \
    can't be downloaded. Check the connection, and drop the repository again.";

/// Why there is no answer. The user has been told of a failure.
#[derive(PartialEq)]
enum Unanswered {
    Cancelled,
    Failed,
}

impl<H: Host> Session<H> {
    /// Shows the current branch, unless ranges of this repository are loaded or are what a link waits for.
    pub(super) async fn open_repository(
        self: &Rc<Self>,
        folder: Folder,
        files: Vec<Blob>,
    ) -> Report {
        let dropped = folder.name.clone();
        self.reply(Reply::Outdated(dropped.clone()));
        self.report_progress(&format!("Opening {dropped}"), 0);
        let answer = self
            .hear(self.host.ask_reader(Question::Open(folder), &files))
            .await;
        // After a cancellation the reader goes on, and so may no longer have the repository that it had.
        if answer
            .as_ref()
            .is_err_and(|why| *why == Unanswered::Cancelled)
        {
            self.close_repository();
        }
        let (repository, problems) = match self.checked(answer, &dropped) {
            Ok(Answer {
                opened: Some(repository),
                problems,
                ..
            }) => (repository, problems),
            other => return report_of(other.is_err_and(|why| why == Unanswered::Failed)),
        };
        let (name, head) = (repository.name.clone(), repository.head.clone());
        self.library().set_open_repository(Some(name.clone()));
        self.reply(Reply::Repository(Some(repository)));

        let wanted = self.wanted.borrow().files.clone();
        let mut ranges: Vec<_> = wanted
            .iter()
            .filter_map(|file| Range::of_source(&file.name, &name))
            .collect();
        if ranges.is_empty() {
            ranges = self
                .loaded_ranges()
                .into_iter()
                .map(|(range, _)| range)
                .collect();
        }
        let mut report = match ranges.is_empty() {
            true => None,
            false => self.try_ranges(ranges).await,
        };
        if report.is_none() {
            report = self
                .try_ranges(vec![Range {
                    from: None,
                    to: head,
                }])
                .await;
        }
        problems
            .into_iter()
            .for_each(|problem| self.notify(problem.about(&name)));
        report.unwrap_or(report_of(true))
    }

    fn close_repository(&self) {
        self.library().set_open_repository(None);
        self.reply(Reply::Repository(None));
    }

    fn repository_name(&self) -> Option<String> {
        self.library().open_repository().map(|it| it.name.clone())
    }

    /// Waits for the reader's answer, or for Cancel. `None` stands for a reader that has stopped.
    async fn hear(
        &self,
        coming: impl Future<Output = Option<Answer>>,
    ) -> Result<Option<Answer>, Unanswered> {
        if self.is_cancelled() {
            return Err(Unanswered::Cancelled);
        }
        let (waker, woken) = oneshot::channel();
        self.awaited_answer.set(Some(waker));
        match futures::future::select(std::pin::pin!(coming), woken).await {
            Either::Left((answer, _)) => Ok(answer),
            // Dropping the sender is the signal.
            Either::Right(_) => Err(Unanswered::Cancelled),
        }
    }

    /// Tells the user of a failure. The answer that is given back has only warnings.
    fn checked(
        &self,
        heard: Result<Option<Answer>, Unanswered>,
        name: &str,
    ) -> Result<Answer, Unanswered> {
        let Some(mut answer) = heard? else {
            self.close_repository();
            self.notify(Problem::error(NO_READER).about(name));
            return Err(Unanswered::Failed);
        };
        match answer.problems.pop_if(|it| it.severity == Severity::Error) {
            None => Ok(answer),
            Some(error) => {
                self.notify(error.about(name));
                Err(Unanswered::Failed)
            }
        }
    }

    /// Whether such a job waits behind the one that is running.
    fn is_waiting(&self, is_such: impl Fn(&Job) -> bool) -> bool {
        let jobs = self.jobs.borrow();
        jobs.iter()
            .filter_map(|it| it.work.as_ref())
            .any(|(job, _)| is_such(job))
    }
}
