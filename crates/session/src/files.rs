//! Adds and removes the user's own files: dropped, pasted, or kept from before.

use std::rc::Rc;

use import::html_gives_more;
use model::{FileRef, Problem};
use protocol::{Blob, Incoming, LogArrival, Reply, Report};

use super::{
    Host, Session,
    loading::{Batch, Supply},
};

impl<H: Host> Session<H> {
    pub(super) async fn add_files(self: &Rc<Self>, files: Vec<(Incoming, Blob)>) -> Report {
        let mut batch = self.new_batch();
        self.load_all(&files, Supply::Outside, &mut batch).await;
        self.finish_own(batch).await
    }

    pub(super) async fn add_text(self: &Rc<Self>, name: &str, text: &str) -> Report {
        self.add_files(vec![(
            Incoming::named(name),
            self.host.blob(text.as_bytes()),
        )])
        .await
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
        let is_log = records
            .get(&file.fingerprint.to_string())
            .is_some_and(|record| record.is_log);
        match self.keeper.blob(file.fingerprint).await {
            Some(blob) if is_log => {
                _ = self
                    .load_log(Incoming::named(&file.name), blob, LogArrival::Added)
                    .await
            }
            Some(blob) => {
                self.load(Incoming::named(&file.name), blob, Supply::Kept, &mut batch)
                    .await
            }
            None => self.reply(Reply::Notice(
                Problem::error("It is no longer kept.").about(file.name),
            )),
        }
        self.finish_own(batch).await
    }

    pub(super) fn remove(&self, file: &FileRef) {
        self.wanted
            .borrow_mut()
            .files
            .retain(|wanted| wanted != file);
        let mut engine = self.engine.borrow_mut();
        let sources = engine.sources().iter_enumerated();
        let others: Vec<_> = sources
            .filter(|(_, source)| source.file() != *file)
            .map(|(id, _)| id)
            .collect();
        engine.arrange(&others);
        engine.settle();
    }

    /// Files that a link was waiting for are shown in the link's view. Any others bring what was
    /// stored with them, and a saved file brings its own view.
    pub(super) async fn finish_own(self: &Rc<Self>, batch: Batch) -> Report {
        let mut report = Report {
            failed: batch.failed,
            ..Report::default()
        };
        let is_for_link = !self.wanted.borrow().files.is_empty();
        if is_for_link {
            let added = batch
                .added
                .iter()
                .map(|added| (&added.file, added.is_from_saved_file()));
            let notices = self
                .wanted
                .borrow_mut()
                .take_in(added, &mut self.engine.borrow_mut());
            notices
                .into_iter()
                .for_each(|notice| self.reply(Reply::Notice(notice)));
        } else {
            let records = self.keeper.files().await.unwrap_or_default();
            for record in batch
                .added
                .iter()
                .filter_map(|added| records.get(&added.file.fingerprint.to_string()))
            {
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
