//! Fetches diffs from a code host when the user asks for them.

use super::{Host, Session};
use crate::{
    engine::MissingDiff,
    import::Reader,
    model::{Commit, Problem, Severity, counted},
    protocol::{DiffsJob, Job, Refused, Reply, Report},
    remote::{self, Failure, Url},
};

impl<H: Host> Session<H> {
    /// Stops at the first refusal, which would most likely be repeated. The diffs before it are kept.
    pub(super) async fn fetch_diffs(&self, job: DiffsJob) -> Report {
        let mut missing = self.engine.borrow().missing_diffs(job.commit.as_ref());
        missing.retain(|diff| diff.host() == job.host);
        let (mut fetched, mut report) = (Vec::new(), Report::default());
        for (done, diff) in missing.iter().enumerate() {
            let label = format!("Fetching diff {} of {}", done + 1, missing.len());
            self.show_fetching(label, done, missing.len());
            match self.fetch_commit(diff).await {
                Ok(commit) => fetched.push(commit),
                Err(failure) if failure.is_cancelled() => break,
                Err(failure) => {
                    let ids: Vec<_> = missing[done..]
                        .iter()
                        .map(|diff| diff.id.as_str())
                        .collect();
                    let context = self.refusal_context(&job.page_origin);
                    report.refused =
                        context
                            .diff_refusal(&diff.project, &ids, &failure)
                            .map(|refusal| Refused {
                                refusal,
                                retry: Some(Job::FetchDiffs(job.clone())),
                            });
                    break;
                }
            }
        }
        self.add_diffs(fetched, &job.host);
        report
    }

    async fn fetch_commit(&self, diff: &MissingDiff) -> Result<Commit<'static>, Failure> {
        let api = Url::parse(&diff.project.api()).ok_or(Failure::NotTheApi)?;
        let json = remote::commit_with_diff(&self.client(&api), &diff.project, &diff.id).await?;
        let (mut reader, mut found) = (Reader::default(), None);
        let mut keep = |commit: &Commit| found = Some(commit.clone().into_owned());
        let summary = reader
            .push(&json, &mut keep)
            .and_then(|()| reader.finish(&mut keep));
        // The importer says when the host has left out a file's patch, as it does for a large one.
        for problem in summary.map_err(|_| Failure::NotTheApi)?.problems {
            self.reply(Reply::Notice(
                problem.about(format!("Diff of {:.10}", diff.id)),
            ));
        }
        found.ok_or(Failure::NotTheApi)
    }

    fn add_diffs(&self, fetched: Vec<Commit<'static>>, host: &str) {
        let notify = |severity, cause: String| {
            self.reply(Reply::Notice(Problem::new(severity, cause).about(host)))
        };
        let (with_diff, empty): (Vec<_>, Vec<_>) = fetched
            .into_iter()
            .partition(|commit| commit.diff.is_some());
        if !empty.is_empty() {
            notify(
                Severity::Info,
                format!(
                    "It shows no changes for {}.",
                    counted(empty.len(), "commit")
                ),
            );
        }
        let mut engine = self.engine.borrow_mut();
        if !with_diff.into_iter().all(|commit| engine.add_diff(commit)) {
            notify(
                Severity::Warning,
                "The memory for diffs is full. Remove a file that has diffs, and try again.".into(),
            );
        }
        engine.settle();
    }
}
