//! Fetches diffs from a code host when the user asks for them, and keeps them with their file.

use engine::MissingDiff;
use import::read_list;
use model::{Commit, FileRef, Problem, Severity, counted, remote::Url};
use protocol::{DiffsJob, Job, Refused, Report};

use super::{Host, Session, records::FileRecord};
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
        let notify = |severity, cause: &str| self.notify(Problem::new(severity, cause).about(host));
        let (with_diff, empty): (Vec<_>, Vec<_>) = fetched
            .into_iter()
            .partition(|fetched| fetched.commit.diff.is_some());
        if !empty.is_empty() {
            let commits = counted(empty.len(), "commit");
            notify(
                Severity::Info,
                &format!("It shows no changes for {commits}."),
            );
        }
        let mut to_keep = Vec::new();
        for Fetched { commit, json } in with_diff {
            let id = commit.id.as_deref().unwrap_or_default().to_owned();
            match self.library().add_diff(commit) {
                Ok(file) => {
                    to_keep.extend(file.map(|file| (file, id, self.host.blob(json.as_bytes()))))
                }
                Err(_) => notify(
                    Severity::Warning,
                    "The memory for diffs is full. Remove a file that has diffs, and try again.",
                ),
            }
        }
        self.engine.borrow_mut().settle();
        for (file, id, blob) in to_keep {
            let written = self.keeper.keep_diff(file, id, blob).await;
            self.announce(
                &written,
                "these diffs won't be kept. After a reload, load them again.",
            );
        }
    }

    /// Gives files that have just been loaded the diffs that were fetched for them before. A URL's answer
    /// can change from one day to the next, so those of a file with the same name are tried too.
    pub(super) async fn restore_diffs(&self, files: &[FileRef]) {
        let is_for_these = |record: &FileRecord| {
            let is_it = |file: &FileRef| {
                file.name == record.name || file.fingerprint.to_string() == record.fingerprint
            };
            !record.fetched_diffs.is_empty() && files.iter().any(is_it)
        };
        let records = self.keeper.all::<FileRecord>().await.unwrap_or_default();
        let mut commits = Vec::new();
        for record in records.into_iter().filter(is_for_these) {
            for (_, blob) in self.keeper.blobs(record.diff_keys()).await {
                let json = self.host.read(&blob, 0..self.host.size(&blob)).await;
                commits.extend(json.and_then(|json| read_commit(&json)));
            }
        }
        let mut engine = self.engine.borrow_mut();
        // A diff that there is no room for is offered again.
        commits
            .into_iter()
            .for_each(|(commit, _)| _ = engine.library.add_diff(commit));
        engine.settle();
    }
}

fn read_commit(json: &[u8]) -> Option<(Commit<'static>, Vec<Problem>)> {
    let mut list = read_list(json).ok()?;
    Some((list.commits.pop()?, list.summary.problems))
}
