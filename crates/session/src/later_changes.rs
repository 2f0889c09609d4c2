//! Adds the paths and diffs that come after their commits, from a code host or a repository. The text that they
//! came in is stored with the commits' file, and read again whenever that is.

use std::mem;

use import::read_list;
use model::{Commit, FileRef, Problem, Severity};
use protocol::Blob;

use super::{Host, Session, records::FileRecord};

/// About this much text is added at a time.
pub const BATCH_BYTES: u64 = 16 << 20;
/// A damaged pack can spoil thousands of diffs.
pub const MOST_NOTICES: usize = 3;
const MEMORY_IS_FULL: &str =
    "The memory for diffs is full. Remove a file that has diffs, or choose a shorter range.";

impl<H: Host> Session<H> {
    /// Takes each text with the commits that were read from it. Returns whether there was room for all.
    pub(super) async fn add_changes(
        &self,
        texts: Vec<(Blob, Vec<Commit<'static>>)>,
        giver: &str,
    ) -> bool {
        let (mut to_keep, mut has_room) = (Vec::new(), true);
        for (text, commits) in texts {
            // A commit's paths and its diff can each be the first of a text.
            let first = commits.first().and_then(|it| it.id.as_deref());
            let name = format!("{}-{}", first.unwrap_or_default(), self.host.size(&text));
            let completed = self.library().add_changes(commits);
            has_room &= !completed.is_memory_full;
            to_keep.extend(
                completed
                    .files
                    .into_iter()
                    .map(|file| (file, name.clone(), text.clone())),
            );
        }
        if !has_room {
            self.notify(Problem::new(Severity::Warning, MEMORY_IS_FULL).about(giver));
        }
        self.engine.borrow_mut().settle();
        self.show_all().await;
        for (file, name, text) in to_keep {
            let written = self.keeper.keep_changes(file, name, text).await;
            self.announce(
                &written,
                "these diffs won't be kept. After a reload, load them again.",
            );
        }
        has_room
    }

    /// Gives files that have just been loaded the changes that were added to them before. A URL's answer or a branch
    /// can change from one day to the next, so those of a file with the same name are tried too.
    pub(super) async fn restore_changes(&self, files: &[FileRef]) {
        let is_for_these = |record: &FileRecord| {
            let is_it = |file: &FileRef| {
                file.name == record.name || file.fingerprint.to_string() == record.fingerprint
            };
            files.iter().any(is_it)
        };
        let records = self.keeper.all::<FileRecord>().await.unwrap_or_default();
        let mut texts = Vec::new();
        for record in records.into_iter().filter(is_for_these) {
            let blobs = self.keeper.blobs(record.change_keys()).await;
            texts.extend(
                blobs
                    .into_iter()
                    .map(|(_, blob)| (record.name.clone(), blob)),
            );
        }
        let (mut commits, mut notices, mut bytes) = (Vec::new(), Vec::new(), 0);
        for (done, (name, blob)) in texts.iter().enumerate() {
            self.report_progress("Reading kept diffs", (100 * done / texts.len()) as u8);
            if let Some(text) = self.host.read(blob, 0..self.host.size(blob)).await {
                let (more, problems) = read_changes(&text);
                commits.extend(more);
                notices.extend(problems.into_iter().map(|it| it.about(name)));
            }
            bytes += self.host.size(blob);
            if bytes > BATCH_BYTES {
                bytes = 0;
                // A diff that there is no room for is offered again.
                if self
                    .library()
                    .add_changes(mem::take(&mut commits))
                    .is_memory_full
                    || self.is_cancelled()
                {
                    break;
                }
            }
        }
        self.library().add_changes(commits);
        self.engine.borrow_mut().settle();
        notices.dedup();
        notices
            .into_iter()
            .take(MOST_NOTICES)
            .for_each(|it| self.notify(it));
    }
}

/// The commits of such a text, and its warnings of what it lacks.
pub fn read_changes(text: &[u8]) -> (Vec<Commit<'static>>, Vec<Problem>) {
    let (commits, mut problems) = match read_list(text) {
        Ok(list) => (list.commits, list.summary.problems),
        Err(refusal) => (Vec::new(), vec![refusal.into()]),
    };
    problems.retain(|it| it.severity != Severity::Info);
    (commits, problems)
}
