//! Opens a repository, and chooses what of it to show first.

use std::rc::Rc;

use engine::Source;
use model::{Origin, Problem, Severity, given_name};
use protocol::{
    Blob, Reply, Report,
    repository::{Answer, Folder, Question, Range, Repository},
};

use super::Unanswered;
use crate::{Host, Session, report_of};

impl<H: Host> Session<H> {
    pub(crate) async fn open_repository(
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
        if matches!(answer, Err(Unanswered::Cancelled)) {
            self.close_repository();
        }
        let (repository, problems) = match self.checked(answer, &dropped) {
            Ok(Answer {
                opened: Some(repository),
                problems,
                ..
            }) => (repository, problems),
            other => return report_of(matches!(other, Err(Unanswered::Failed))),
        };
        let report = match self.show_links_ranges(&repository).await {
            None => self.show_own_ranges(repository).await,
            shown => shown,
        };
        let name = self.repository_name().unwrap_or(dropped);
        problems
            .into_iter()
            .for_each(|it| self.notify(it.about(&name)));
        report.unwrap_or(report_of(true))
    }

    /// Lists the ranges that a link waits for. The repository takes the name that the sender's folder had.
    async fn show_links_ranges(self: &Rc<Self>, repository: &Repository) -> Option<Report> {
        let wanted = self.wanted.borrow().files.clone();
        let name = wanted.iter().find_map(|file| {
            let (name, range) = given_name(&file.name).rsplit_once(' ')?;
            (name == repository.name || range.contains("..")).then(|| name.to_owned())
        })?;
        self.announce_open(repository.clone(), &name);
        let ranges = wanted
            .iter()
            .filter_map(|it| Range::of_source(&it.name, &name));
        self.try_ranges(ranges.collect()).await
    }

    /// Lists the loaded ranges afresh, or else the current branch.
    async fn show_own_ranges(self: &Rc<Self>, repository: Repository) -> Option<Report> {
        let (name, to) = (
            self.free_name(&repository.name).await,
            repository.head.clone(),
        );
        self.announce_open(repository, &name);
        // The same names may mean other commits here, so a list that was sent stays, and only gains its diffs.
        let is_sent =
            |it: &Source| it.range_in(&name).is_some() && it.fullness.origin != Origin::Original;
        if self.library().sources().iter().any(is_sent) {
            return Some(Report::default());
        }
        let (ranges, _): (Vec<_>, Vec<_>) = self.loaded_ranges().into_iter().unzip();
        let first = ranges.first().cloned();
        if first.is_some()
            && let Some(report) = self.try_ranges(ranges).await
        {
            return Some(report);
        }
        let report = self.try_ranges(vec![Range { from: None, to }]).await?;
        if let Some(first) = first {
            let cause = format!(
                "{first} can't be listed now, so the current branch is shown. Back returns to what was read."
            );
            self.notify(Problem::new(Severity::Info, cause).about(name));
        }
        Some(report)
    }

    /// The folder's name, with a number if a list of another repository has that name.
    async fn free_name(&self, folder: &str) -> String {
        let mut name = folder.to_owned();
        for number in 2.. {
            let Some(hash) = self.library().newest_commit_from(&name) else {
                break;
            };
            match self
                .hear(self.host.ask_reader(Question::Count(hash), &[]))
                .await
            {
                Ok(Some(Answer { commits: 0, .. })) => name = format!("{folder}-{number}"),
                _ => break,
            }
        }
        name
    }

    fn announce_open(&self, mut repository: Repository, name: &str) {
        name.clone_into(&mut repository.name);
        self.library().set_open_repository(Some(name.into()));
        self.reply(Reply::Repository(Some(repository)));
    }
}
