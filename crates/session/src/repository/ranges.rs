//! Loads ranges of the open repository in place of those that are loaded. Each is a source, stored as the reader wrote it.

use std::{collections::VecDeque, iter, rc::Rc};

use engine::{Provenance, Source};
use model::{FileRef, counted, repository_text::GAP};
use protocol::{
    Incoming, Job, Reply, Report,
    repository::{Question, Range},
};

use super::Unanswered;
use crate::{Host, Session, loading::Batch, report_of};

/// The lists that are loaded stay until this much of the new one has come, which is enough to show rows.
const FIRST_BYTES: usize = 160 << 10;
/// The reader writes this many more pieces while one is parsed and its rows are painted.
const PIECES_AHEAD: usize = 4;
const CANCELLED: &str =
    "This list is incomplete: reading was cancelled, so its older commits are missing.";
const STOPPED: &str = "This list is incomplete: reading stopped, so its older commits are missing.";

impl<H: Host> Session<H> {
    pub(crate) async fn list_ranges(self: &Rc<Self>, ranges: Vec<Range>) -> Report {
        self.try_ranges(ranges).await.unwrap_or(report_of(true))
    }

    /// `None` if the first range can't be listed. What is loaded then stays.
    pub(super) async fn try_ranges(self: &Rc<Self>, ranges: Vec<Range>) -> Option<Report> {
        let repository = self.repository_name()?;
        // What there was no room for may fit now.
        self.library().set_open_repository(Some(repository.clone()));
        let (mut batch, mut outdated) = (self.new_batch(), self.loaded_ranges());
        for range in ranges {
            match self
                .list(&repository, range, &mut outdated, &mut batch)
                .await
            {
                Ok(()) => {}
                Err(Unanswered::Failed) if batch.added.is_empty() => return None,
                Err(_) => break,
            }
        }
        if self.is_superseded() {
            self.finish_batch(batch.added, false).await;
            return Some(Report::default());
        }
        Some(self.finish_own(batch).await)
    }

    pub(super) fn loaded_ranges(&self) -> Vec<(Range, FileRef)> {
        let library = self.library();
        let with_range = |source: &Source| {
            Some((
                source.range_in(&library.open_repository()?.name)?,
                source.file(),
            ))
        };
        library.sources().iter().filter_map(with_range).collect()
    }

    /// The user has chosen another range since.
    fn is_superseded(&self) -> bool {
        self.is_waiting(|job| matches!(job, Job::ListRanges(_)))
    }

    async fn list(
        self: &Rc<Self>,
        repository: &str,
        range: Range,
        outdated: &mut Vec<(Range, FileRef)>,
        batch: &mut Batch,
    ) -> Result<(), Unanswered> {
        let name = range.source_name(repository);
        let heading = self
            .hear(self.host.ask_reader(Question::List(range), &[]))
            .await;
        let heading = self.checked(heading, repository)?;
        let (mut text, mut parts, mut load) = (heading.text, Vec::new(), None);
        let (mut commits, mut is_last, mut fed) = (0, false, Ok(()));
        let ask = || self.host.ask_reader(Question::More, &[]);
        let mut coming: VecDeque<_> = iter::repeat_with(ask).take(PIECES_AHEAD).collect();
        while !is_last && fed.is_ok() {
            coming.push_back(ask());
            let heard = match coming.pop_front().filter(|_| !self.is_superseded()) {
                Some(next) => self.hear(next).await,
                None => Err(Unanswered::Cancelled),
            };
            match self.checked(heard, repository) {
                Ok(answer) => {
                    text.push_str(&answer.text);
                    (commits, is_last) = (commits + answer.commits, answer.is_last);
                }
                Err(why) if load.is_none() => return Err(why),
                Err(why) => {
                    let cause = match why {
                        Unanswered::Cancelled => CANCELLED,
                        Unanswered::Failed => STOPPED,
                    };
                    text.extend([GAP, cause, "\n"]);
                    is_last = true;
                }
            }
            self.report_progress(&format!("Reading {}", counted(commits, "commit")), 0);
            if load.is_none() && !is_last && text.len() < FIRST_BYTES {
                continue;
            }
            let load = load.get_or_insert_with(|| {
                self.take_out(repository, outdated);
                self.library()
                    .begin(Incoming::named(&name), 0, Provenance::Outside)
            });
            fed = self.library().feed(load, text.as_bytes());
            parts.push(self.host.blob(text.as_bytes()));
            text.clear();
            if !is_last {
                self.show_rows_so_far(batch).await;
            }
        }
        if let Some(load) = load {
            let loaded = self.library().finish(load, fed);
            self.add_to_batch(loaded, self.host.join(&parts), false, batch);
        }
        heading
            .problems
            .into_iter()
            .for_each(|it| self.notify(it.about(repository)));
        Ok(())
    }

    fn take_out(&self, repository: &str, outdated: &mut Vec<(Range, FileRef)>) {
        for (_, file) in outdated.drain(..) {
            self.library().retain(|_, source| source.file() != file);
            self.reply(Reply::Outdated(file.name));
            self.reply(Reply::Outdated(repository.into()));
        }
    }
}
