//! Makes the loaded files those of a link.

use std::rc::Rc;

use engine::{Provenance, saved};
use foldhash::HashMap;
use model::{Problem, Topic};
use protocol::{Blob, Incoming, LinkFiles, Report};

use super::{Host, Session, report_of, wanted::Wanted};

impl<H: Host> Session<H> {
    /// A copy that this browser already has is used before the link's data, since it may have the
    /// e-mail addresses and diffs that a link leaves out.
    pub(super) async fn open_link(self: &Rc<Self>, link: LinkFiles, held: Vec<Blob>) -> Report {
        let unpacked = link.data.as_deref().map(|data| {
            let bytes = saved::from_link_data(data)?;
            saved::list_files(&bytes).map(|files| (files, bytes))
        });
        let (files, data) = match unpacked {
            None => (link.files, None),
            Some(Ok((files, bytes))) => (files, Some(bytes)),
            Some(Err(error)) => {
                self.wanted.take();
                self.notify(Problem::from(error).about(Topic::Link));
                return report_of(true);
            }
        };
        self.wanted.replace(Wanted {
            files,
            urls: link.urls,
            is_first_visit: link.is_first_visit,
        });
        self.wanted.borrow().remove_others(&mut self.library());

        let lacking = || self.wanted.borrow().missing(self.library().sources());
        let mut batch = self.new_batch();
        if let Some(missing) = lacking() {
            let records = self.keeper.files().await.unwrap_or_default();
            let held: HashMap<_, _> = link.held.iter().zip(&held).collect();
            let mut found = Vec::new();
            for file in missing.files {
                // A copy of unknown origin may have a sender's corrections made in it.
                let record = records.get(&file.fingerprint.to_string());
                let is_usable =
                    record.is_some_and(|record| data.is_none() || record.fullness().is_some());
                let stored = match is_usable {
                    true => self.keeper.blob(file.fingerprint).await,
                    false => None,
                };
                let in_memory = held.get(&file.fingerprint).copied();
                if let Some(blob) =
                    stored.or(in_memory.filter(|_| is_usable || record.is_none()).cloned())
                {
                    found.push((file, blob));
                }
            }
            self.load_kept(found, &mut batch).await;
        }
        if let Some(data) = data.filter(|_| lacking().is_some()) {
            let file = (Incoming::named("Link"), self.host.blob(&data));
            let provenance = Provenance::Link(link.corrections);
            self.load_all(&[file], &provenance, &mut batch).await;
        }
        self.wanted.borrow_mut().line_up(&mut self.library());
        self.finish_batch(batch.added, link.is_first_visit).await;
        report_of(batch.failed)
    }

    /// The marks in a fetched saved file are its maker's, as those in the link itself are.
    pub(super) async fn add_fetched(self: &Rc<Self>, file: Incoming, blob: Blob) -> Report {
        let mut batch = self.new_batch();
        self.load_all(&[(file, blob)], &Provenance::Outside, &mut batch)
            .await;
        self.take_logs_of(&mut batch).await;
        self.wanted.borrow().order_by_url(&mut self.library());
        let is_first_visit = self.wanted.borrow().is_first_visit;
        self.finish_batch(batch.added, is_first_visit).await;
        let saved = batch.saved.pop().unwrap_or_default();
        Report {
            failed: batch.failed,
            saved_view: Some(saved.view),
            sent_marks: [saved.marks, saved.sent_marks].concat(),
            ..Report::default()
        }
    }
}
