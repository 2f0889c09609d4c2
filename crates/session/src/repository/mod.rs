//! A dropped repository. The reader, which is a worker of its own, writes text of it when it is asked:
//! `ranges` loads that as a source, and `changes` adds paths and diffs to the source's commits.

mod changes;
mod opening;
mod ranges;

use futures::{channel::oneshot, future::Either};
use model::{Problem, Severity};
use protocol::{Job, Reply, repository::Answer};

use super::{Host, Session};

const NO_READER: &str = "The part of the page that reads repositories has stopped, perhaps for lack of memory, or \
    can't be downloaded. Check the connection, and drop the repository again.";

/// Why there is no answer. The user has been told of a failure.
enum Unanswered {
    Cancelled,
    Failed,
}

impl<H: Host> Session<H> {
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
