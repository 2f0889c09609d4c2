//! Adds and removes the user's own files: dropped, pasted, or kept from before.

use std::rc::Rc;

use engine::Provenance;
use import::html_gives_more;
use model::{FileRef, Problem};
use protocol::{Blob, Incoming, Report};

use super::{
    Host, Session,
    loading::{Added, Batch},
    report_of,
};

impl<H: Host> Session<H> {
    pub(super) async fn add_files(self: &Rc<Self>, files: Vec<(Incoming, Blob)>) -> Report {
        let mut batch = self.new_batch();
        self.load_all(&files, &Provenance::Outside, &mut batch)
            .await;
        self.finish_own(batch).await
    }

    pub(super) async fn add_text(self: &Rc<Self>, name: &str, text: &str) -> Report {
        let file = (Incoming::named(name), self.host.blob(text.as_bytes()));
        self.add_files(vec![file]).await
    }

    pub(super) async fn paste(self: &Rc<Self>, text: String, html: String) -> Report {
        let richer = if html_gives_more(&html, &text) {
            html
        } else {
            text
        };
        self.add_text("pasted text", &richer).await
    }

    pub(super) async fn open_kept(self: &Rc<Self>, file: FileRef) -> Report {
        let mut batch = self.new_batch();
        let records = self.keeper.files().await.unwrap_or_default();
        let record = records.get(&file.fingerprint.to_string());
        match (self.keeper.blob(file.fingerprint).await, record) {
            (Some(_), Some(record)) if record.is_log => self.open_kept_run(file, record).await,
            (Some(blob), _) => self.load_kept(vec![(file, blob)], &mut batch).await,
            (None, _) => self.notify(Problem::error("It is no longer kept.").about(file.name)),
        }
        self.finish_own(batch).await
    }

    pub(super) fn remove(&self, file: &FileRef) {
        self.wanted
            .borrow_mut()
            .files
            .retain(|wanted| wanted != file);
        self.library().retain(|_, source| source.file() != *file);
        self.engine.borrow_mut().settle();
    }

    /// Files that a link was waiting for are shown in the link's view. Any others bring what was
    /// stored with them, and a saved file brings its own view.
    pub(super) async fn finish_own(self: &Rc<Self>, mut batch: Batch) -> Report {
        self.take_logs_of(&mut batch).await;
        let mut report = report_of(batch.failed);
        let is_for_link = !self.wanted.borrow().files.is_empty();
        if is_for_link {
            let added = (batch.added.iter()).map(|added| (&added.file, added.blob.is_none()));
            let notices = self.wanted.borrow_mut().take_in(added, &mut self.library());
            notices.into_iter().for_each(|notice| self.notify(notice));
        } else {
            let records = self.keeper.files().await.unwrap_or_default();
            let record_of = |added: &Added| records.get(&added.file.fingerprint.to_string());
            for record in batch.added.iter().filter_map(record_of) {
                report.kept_corrections.extend(record.corrections());
                let repository = Some(record.repository.clone()).filter(|url| !url.is_empty());
                report.kept_repository = report.kept_repository.or(repository);
                if report.kept_link_patterns.is_empty() {
                    report.kept_link_patterns = record.link_patterns();
                }
            }
        }
        self.engine.borrow_mut().settle();
        for saved in batch.saved {
            self.keep_marks(self.engine.borrow_mut().add_marks(saved.marks));
            report.sent_marks.extend(saved.sent_marks);
            report.saved_view = Some(saved.view).filter(|_| !is_for_link);
        }
        self.finish_batch(batch.added, true).await;
        report
    }
}
