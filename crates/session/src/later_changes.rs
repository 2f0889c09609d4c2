//! Adds the paths and diffs that come after their commits, from a code host or a repository. The text that they
//! came in is stored with the commits' file, and read again whenever that is.

use import::read_list;
use model::{Commit, FileRef, Problem, Severity};
use protocol::Blob;

use super::{Host, Session, records::FileRecord};

const MEMORY_IS_FULL: &str =
    "The memory for diffs is full. Remove a file that has diffs, or choose a shorter range.";

impl<H: Host> Session<H> {
    /// `text` is what the commits were read from, and `giver` where that came from. Returns whether there was room for all.
    pub(super) async fn add_changes(
        &self,
        commits: Vec<Commit<'static>>,
        text: Blob,
        giver: &str,
    ) -> bool {
        let Some(first) = commits.first().and_then(|it| it.id.as_deref()) else {
            return true;
        };
        // A commit's paths and its diff can each be the first of a text.
        let name = format!("{first}-{}", self.host.size(&text));
        let completed = self.library().add_changes(commits);
        if completed.is_memory_full {
            self.notify(Problem::new(Severity::Warning, MEMORY_IS_FULL).about(giver));
        }
        self.engine.borrow_mut().settle();
        self.show_all().await;
        for file in completed.files {
            let written = self
                .keeper
                .keep_diff(file, name.clone(), text.clone())
                .await;
            self.announce(
                &written,
                "these diffs won't be kept. After a reload, load them again.",
            );
        }
        !completed.is_memory_full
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
        let keys = records
            .into_iter()
            .filter(is_for_these)
            .flat_map(|it| it.diff_keys());
        let texts = self.keeper.blobs(keys.collect()).await;
        let mut commits = Vec::new();
        for (done, (_, blob)) in texts
            .iter()
            .enumerate()
            .take_while(|_| !self.is_cancelled())
        {
            self.report_progress("Reading kept diffs", (100 * done / texts.len()) as u8);
            let text = self.host.read(blob, 0..self.host.size(blob)).await;
            commits.extend(
                text.and_then(|text| read_list(&text).ok())
                    .into_iter()
                    .flat_map(|list| list.commits),
            );
        }
        if !commits.is_empty() {
            // A diff that there is no room for is offered again.
            self.library().add_changes(commits);
            self.engine.borrow_mut().settle();
        }
    }
}
