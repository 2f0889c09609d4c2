//! Fetches diffs from a code host when the user asks for them, and keeps them with their file.

use engine::MissingDiff;
use import::read_list;
use model::{Commit, Problem, Severity, counted, remote::Url};
use protocol::{DiffsJob, Job, Refused, Report};

use super::{Host, Session};
use remote::Failure;

struct Fetched {
    commit: Commit<'static>,
    /// The host's answer, which is what is stored.
    json: String,
}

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
                    let ids: Vec<_> = missing[done..].iter().map(|diff| &*diff.id).collect();
                    let context = self.refusal_context(&job.page_origin);
                    let refusal = context.diff_refusal(&diff.project, &ids, &failure);
                    let retry = Some(Job::FetchDiffs(job.clone()));
                    report.refused = refusal.map(|refusal| Refused { refusal, retry });
                    break;
                }
            }
        }
        self.add_diffs(fetched, &job.host).await;
        report
    }

    async fn fetch_commit(&self, diff: &MissingDiff) -> Result<Fetched, Failure> {
        let api = Url::parse(&diff.project.api()).ok_or(Failure::NotTheApi)?;
        let json = remote::commit_with_diff(&self.client(&api), &diff.project, &diff.id).await?;
        let (commit, problems) = read_commit(json.as_bytes()).ok_or(Failure::NotTheApi)?;
        // The importer says when the host has left out a file's patch, as it does for a large one.
        for problem in problems {
            self.notify(problem.about(format!("Diff of {:.10}", diff.id)));
        }
        Ok(Fetched { commit, json })
    }

    async fn add_diffs(&self, fetched: Vec<Fetched>, host: &str) {
        let (with_diff, empty): (Vec<_>, Vec<_>) = fetched
            .into_iter()
            .partition(|fetched| fetched.commit.diff.is_some());
        if !empty.is_empty() {
            let commits = counted(empty.len(), "commit");
            let cause = format!("It shows no changes for {commits}.");
            self.notify(Problem::new(Severity::Info, cause).about(host));
        }
        let with_text = |Fetched { commit, json }| (self.host.blob(json.as_bytes()), vec![commit]);
        self.add_changes(with_diff.into_iter().map(with_text).collect(), host)
            .await;
    }
}

fn read_commit(json: &[u8]) -> Option<(Commit<'static>, Vec<Problem>)> {
    let mut list = read_list(json).ok()?;
    Some((list.commits.pop()?, list.summary.problems))
}
