//! Loads from URLs. `remote` decides which requests to make, and the page makes each of them,
//! because only a document can stop a redirect to a host that the user hasn't approved.

use std::rc::Rc;

use engine::Provenance;
use futures::channel::oneshot;
use model::{
    counted,
    remote::{Head, NetworkError, Response, Target, Url},
    thousands,
};
use protocol::{Blob, Incoming, Job, Progress, Refused, Reply, Report, UrlContent, UrlJob};

use super::{Host, Session, report_of};
use remote::{Content, Context, Failure, Http, LogLocation, Nothing};

/// A request that the page is making.
pub struct AwaitedResponse {
    url: String,
    /// Dropping it cancels the load.
    answer: oneshot::Sender<Result<Response<Blob>, NetworkError>>,
}

/// A link names a build twice, for its commits and then for its logs. This is the URL, and what the first load found.
pub type LocatedLogs = (String, LogLocation<Blob>);

struct FetchedLogs {
    /// `None` if there are none.
    was_read: Option<bool>,
    /// Why they are only stand-ins, or missing.
    withheld: Option<Failure>,
}

/// Makes requests through the page, to one origin only.
pub(super) struct Client<'a, H: Host> {
    session: &'a Session<H>,
    approved_origin: String,
}

impl<H: Host> Http for Client<'_, H> {
    type Body = Blob;

    async fn get(&self, url: &str) -> Result<Response<Blob>, NetworkError> {
        if self.session.is_cancelled() {
            return Err(NetworkError::Cancelled);
        }
        if Url::parse(url).is_none_or(|url| url.origin() != self.approved_origin) {
            return Err(NetworkError::Redirected);
        }
        let (answer, answered) = oneshot::channel();
        let awaited = AwaitedResponse {
            url: url.into(),
            answer,
        };
        self.session.awaited_response.replace(Some(awaited));
        self.session.reply(Reply::Get(url.into()));
        answered.await.unwrap_or(Err(NetworkError::Cancelled))
    }

    async fn bytes(&self, body: &Blob) -> Result<Vec<u8>, NetworkError> {
        const LARGEST_ANSWER: u64 = 256 << 20;
        let host = &self.session.host;
        if host.size(body) > LARGEST_ANSWER {
            return Err(NetworkError::TooLarge);
        }
        host.read(body, 0..host.size(body))
            .await
            .ok_or(NetworkError::Broken)
    }

    fn progress(&self, commits: usize, total: Option<usize>) {
        let label = match total {
            Some(total) => format!(
                "Fetched {} of {}",
                thousands(commits),
                counted(total, "commit")
            ),
            None => format!("Fetched {}", counted(commits, "commit")),
        };
        self.session
            .show_fetching(label, commits, total.unwrap_or(0));
    }
}

impl<H: Host> Session<H> {
    pub(super) fn client(&self, approved: &Url) -> Client<'_, H> {
        Client {
            session: self,
            approved_origin: approved.origin(),
        }
    }

    /// An answer to a request that was cancelled may still arrive, and is ignored.
    pub(super) fn take_response(
        &self,
        url: &str,
        head: Result<Head, NetworkError>,
        body: Option<Blob>,
    ) {
        let awaited = self
            .awaited_response
            .borrow_mut()
            .take_if(|awaited| awaited.url == url);
        if let Some(AwaitedResponse { answer, .. }) = awaited {
            let body = body.ok_or(NetworkError::Broken);
            _ = answer.send(head.and_then(|head| Ok(Response { head, body: body? })));
        }
    }

    /// Unlike `report_progress` this is never skipped, since the next one may be a long way off.
    pub(super) fn show_fetching(&self, label: String, done: usize, total: usize) {
        let percent = (100 * done).checked_div(total).unwrap_or(0).min(100) as u8;
        self.reply(Reply::Progress(Progress { label, percent }));
    }

    pub(super) fn refusal_context<'a>(&self, origin: &'a str) -> Context<'a> {
        Context {
            origin,
            now: self.host.seconds_since_1970(),
        }
    }

    pub(super) async fn load_url(self: &Rc<Self>, job: UrlJob) -> Report {
        let Some(target) = Target::parse(&job.url) else {
            return Report::default();
        };
        self.show_fetching(format!("Fetching {}", target.name()), 0, 0);
        let result = match job.wanted {
            UrlContent::Log => self.load_only_log(&job, &target).await,
            _ => self.load_changes(&job, &target).await,
        };
        result.unwrap_or_else(|failure| Report {
            failed: true,
            refused: self.refused(&job, &target, failure),
            ..Report::default()
        })
    }

    /// Cancelling is not a refusal, and gives `None`.
    fn refused(&self, job: &UrlJob, target: &Target, failure: Failure) -> Option<Refused> {
        let retry = Job::LoadUrl(UrlJob {
            is_for_link: false,
            ..job.clone()
        });
        let mut refusal = self
            .refusal_context(&job.page_origin)
            .refusal(target, &failure);
        if job.wanted == UrlContent::Log {
            refusal.about = format!("Log from {}", refusal.about);
        }
        (!failure.is_cancelled()).then(|| Refused {
            refusal,
            retry: (!matches!(failure, Failure::Nothing(_) | Failure::Locked(_))).then_some(retry),
        })
    }

    async fn load_changes(
        self: &Rc<Self>,
        job: &UrlJob,
        target: &Target,
    ) -> Result<Report, Failure> {
        let changes = remote::changes(&self.client(&target.contacted()), target).await?;
        // What was said of an earlier load of this URL, such as that it was incomplete, no longer holds.
        self.reply(Reply::Outdated(changes.name.clone()));
        for note in changes.notes {
            self.notify(note.about(&changes.name));
        }
        let file = Incoming::fetched(changes.name.clone(), &job.url);
        let mut report = match changes.content.map(|content| self.blob_of(content)) {
            Some(blob) if job.is_for_link => self.add_fetched(file, blob).await,
            Some(blob) => self.add_own_url(file, blob).await,
            None => Report::default(),
        };
        report.refused = changes
            .interruption
            .and_then(|failure| self.refused(job, target, failure));
        match changes.log.filter(|_| !report.failed) {
            Some(location) if job.wanted == UrlContent::All => {
                self.show_fetching("Fetching the log".into(), 0, 0);
                let fetched = self.fetch_logs(job, target, &changes.name, location).await;
                let failure = fetched.map_or_else(Some, |fetched| fetched.withheld);
                let log_job = UrlJob {
                    wanted: UrlContent::Log,
                    ..job.clone()
                };
                // Trying the commits again brings the logs too.
                report.refused =
                    (report.refused).or_else(|| self.refused(&log_job, target, failure?));
            }
            Some(location) if job.is_for_link => {
                self.located_logs.set(Some((job.url.clone(), location)));
            }
            _ => {}
        }
        Ok(report)
    }

    async fn load_only_log(
        self: &Rc<Self>,
        job: &UrlJob,
        target: &Target,
    ) -> Result<Report, Failure> {
        let location = match self.located_logs.take() {
            Some((url, location)) if url == job.url && job.is_for_link => location,
            _ => LogLocation::of(target)?,
        };
        let FetchedLogs { was_read, withheld } = self
            .fetch_logs(job, target, &target.name(), location)
            .await?;
        match was_read {
            Some(was_read) => Ok(Report {
                refused: withheld.and_then(|failure| self.refused(job, target, failure)),
                ..report_of(!was_read)
            }),
            None => Err(withheld.unwrap_or(Failure::Nothing(Nothing::NoFailedStep))),
        }
    }

    async fn fetch_logs(
        self: &Rc<Self>,
        job: &UrlJob,
        target: &Target,
        name: &str,
        location: LogLocation<Blob>,
    ) -> Result<FetchedLogs, Failure> {
        let logs = remote::logs(&self.client(&target.contacted()), location).await?;
        let name = match target.is_file() {
            true => name.into(),
            false => format!("{name} log"),
        };
        let blob = |(path, content)| (path, self.blob_of(content));
        let [run, baseline]: [Vec<_>; 2] =
            [logs.run, logs.baseline].map(|it| it.into_iter().map(blob).collect());
        let was_read = match run.is_empty() {
            true => None,
            false => Some(self.take_fetched_run(job, &name, run, baseline).await),
        };
        for note in logs.notes {
            self.notify(note.about(&name));
        }
        Ok(FetchedLogs {
            was_read,
            withheld: logs.withheld,
        })
    }

    fn blob_of(&self, content: Content<Blob>) -> Blob {
        match content {
            Content::File(blob) => blob,
            Content::Bytes(bytes) => self.host.blob(&bytes),
        }
    }

    /// A URL that is loaded again replaces what it gave before, once the new answer has been read.
    async fn add_own_url(self: &Rc<Self>, file: Incoming, blob: Blob) -> Report {
        let earlier_count = self.library().sources().len();
        let mut batch = self.new_batch();
        self.load_all(&[(file.clone(), blob)], &Provenance::Outside, &mut batch)
            .await;
        if let [added] = &mut batch.added[..] {
            let mut library = self.library();
            let count = library.sources().len();
            library.retain(|id, source| {
                id >= earlier_count || file.url.is_none() || source.url != file.url
            });
            let sources = library.sources();
            if sources.len() < count && sources.iter().all(|source| source.name != file.name) {
                let newest = sources.last_idx();
                library.rename(newest, &file.name);
                added.file.name = file.name;
            }
        }
        self.finish_own(batch).await
    }
}
