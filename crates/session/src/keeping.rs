//! Keeps storage and the other tabs up to date with the user's work, and says what can't be kept.

use std::{cmp::Reverse, collections::BTreeMap, rc::Rc};

use engine::{Source, StoredEdit};
use model::{Date, Mark, Origin, Precision, Problem, Severity, Topic};
use protocol::{Decided, Extent, KeptFile, Reply, Settings};

use super::{Host, Session, records::FileRecord, storage::StorageError};

/// What is needed to keep this tab's marks in step with those in storage.
#[derive(Default)]
pub struct MarkSync {
    /// How many times this tab has edited marks.
    edits: u32,
    /// Edits that storage refused. They last as long as the tab does.
    pub(super) refused: Vec<StoredEdit>,
    has_stored_one: bool,
}

impl<H: Host> Session<H> {
    /// Takes in what is stored, at the start and whenever another tab has written.
    pub async fn read_storage(self: &Rc<Self>) {
        loop {
            let edits = self.mark_sync.borrow().edits;
            let Ok(stored) = self.keeper.marks().await else {
                return;
            };
            let sync = self.mark_sync.borrow();
            // If this tab has made an edit meanwhile, what was read lacks it, and is read again.
            if edits == sync.edits {
                let mut marks: BTreeMap<_, Mark> = stored.into_iter().collect();
                for StoredEdit { address, edit, .. } in &sync.refused {
                    marks.entry(address.clone()).or_default().apply(edit);
                }
                marks.retain(|_, mark| !mark.is_empty());
                self.library().marks.set_own(marks);
                break;
            }
        }
        self.show_soon();
        self.list_kept_files().await;
    }

    pub(super) async fn list_kept_files(&self) {
        let mut records = self.keeper.all::<FileRecord>().await.unwrap_or_default();
        // A list with no commits, such as a half-picked range, is stored only so that a reload finds it.
        records.retain(|record| record.is_log || record.commits > 0);
        records.sort_by_key(|record| (Reverse(record.opened), record.name.clone()));
        let kept = |record: FileRecord| {
            Some(KeptFile {
                decisions: record.decisions(),
                file: record.file()?,
                ranking: record.ranking,
                commits: record.commits,
                is_log: record.is_log,
                is_original: record.origin == Some(Origin::Original),
                extent: Extent::of(record.incomplete, record.excerpt),
                description: record.description,
                day: Date::new(record.opened, Precision::Day)?.to_string(),
            })
        };
        self.reply(Reply::Kept(records.into_iter().filter_map(kept).collect()));
    }

    /// This doesn't wait for a job that is under way, so a mark made during a long load is safe.
    pub(super) fn keep_marks(self: &Rc<Self>, edits: Vec<StoredEdit>) {
        if edits.is_empty() {
            return;
        }
        self.mark_sync.borrow_mut().edits += 1;
        let session = self.clone();
        self.host.spawn(async move {
            let written = session.keeper.edit_marks(&edits).await;
            let mut sync = session.mark_sync.borrow_mut();
            if written.is_ok() || sync.refused.is_empty() {
                let loss = "your marks won't be kept once this tab is closed or reloaded. To keep them, \
                    save a file from Export.";
                session.announce(&written, loss);
            }
            match written {
                Err(StorageError) => sync.refused.extend(edits),
                Ok(()) if !std::mem::replace(&mut sync.has_stored_one, true) => session.reply(Reply::MarkStored),
                Ok(()) => {}
            }
        });
    }

    pub(super) async fn keep_settings(&self, settings: Settings) {
        let fingerprint = |source: &Source| source.fingerprint;
        let files: Vec<_> = self.library().sources().iter().map(fingerprint).collect();
        // If this fails, the URL still holds the settings, and the user has been told about the files.
        _ = self.keeper.keep_settings(&files, &settings).await;
    }

    pub(super) async fn keep_decisions(&self, decided: Decided) {
        let now = self.host.seconds_since_1970();
        let written = self.keeper.keep_decisions(decided, now).await;
        self.announce(
            &written,
            "what you rule out or bisect is kept only in the page's URL.",
        );
        self.list_kept_files().await;
    }

    /// Tells the other tabs of a write, or tells the user of its failure and what is lost by it.
    pub(super) fn announce<T>(&self, written: &Result<T, StorageError>, loss: &str) {
        match written {
            Ok(_) => self.host.tell_other_tabs(),
            Err(StorageError) => {
                let cause = format!("This browser's storage is full or turned off, so {loss}");
                self.notify(Problem::new(Severity::Warning, cause).about(Topic::Storage));
            }
        }
    }
}
